//! A pipeline for each shader, blend and format, made when it is first needed.

use hashbrown::HashMap;
use verbatick_backend::QuadBlend;
use verbatick_material::Program;
use wgpu::BlendFactor::{One, OneMinusDstAlpha, OneMinusSrc, OneMinusSrcAlpha, Src, Zero};

use crate::bindings::Bindings;
use crate::gpu::Gpu;
use crate::instances::{Instance, TriangleInstance};

const SOURCE: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/quad.wgsl"),
    include_str!("shaders/triangle.wgsl"),
    include_str!("shaders/effects.wgsl"),
);

const MATERIAL_PRELUDE: &str = concat!(include_str!("shaders/common.wgsl"), include_str!("shaders/material.wgsl"));

/// A game that rewrites its materials as it runs leaves old ones behind, so only this many pipelines are kept.
const MAX_PIPELINES: usize = 512;

/// A fragment function. The paints of [`FeatureLevel::QUADS`](verbatick_backend::FeatureLevel::QUADS) share one, so
/// that they share a draw call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    Quad,
    MaskedImage,
    Triangle,
    Shrink,
    Convolve,
    Recolor,
    Mix,
    /// The program with this id.
    Material(u64),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub(crate) shader: Shader,
    pub(crate) blend: QuadBlend,
}

pub(crate) struct Pipelines {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    material_layout: wgpu::PipelineLayout,
    made: HashMap<(Style, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, bindings: &Bindings) -> Self {
        let [layout, material_layout] = [2, 3].map(|groups| {
            let bind_group_layouts = &bindings.layouts().map(Some)[..groups];
            gpu.device
                .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
        });
        Self { module: compile(gpu, SOURCE), layout, material_layout, made: HashMap::new() }
    }

    /// `program` is that of the style's material, if it has one.
    pub(crate) fn get(
        &mut self,
        gpu: &Gpu,
        style: Style,
        program: Option<&Program>,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        if self.made.len() > MAX_PIPELINES {
            self.made.retain(|(style, _), _| !matches!(style.shader, Shader::Material(_)));
        }
        self.made.entry((style, format)).or_insert_with(|| match program {
            Some(program) => {
                let module = compile(gpu, &[MATERIAL_PRELUDE, program.wgsl()].concat());
                create(gpu, &module, &self.material_layout, style, format)
            }
            None => create(gpu, &self.module, &self.layout, style, format),
        })
    }
}

fn compile(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

fn create(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    Style { shader, blend }: Style,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let (vertex, instances) = match shader {
        Shader::Triangle => ("triangle_corner", TriangleInstance::LAYOUT),
        _ => ("quad_corner", Instance::LAYOUT),
    };
    let fragment = match shader {
        Shader::Quad => "shade_quad",
        Shader::MaskedImage => "shade_masked_image",
        Shader::Triangle => "shade_triangle",
        Shader::Shrink => "shade_shrink",
        Shader::Convolve => "shade_convolve",
        Shader::Recolor => "shade_recolor",
        Shader::Mix => "shade_mix",
        Shader::Material(_) => "shade_material",
    };
    let target = wgpu::ColorTargetState { format, blend: blend_state(blend), write_mask: wgpu::ColorWrites::ALL };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[Some(instances)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// Each has one product to round. To multiply, the shader gives the whole factor.
fn blend_state(blend: QuadBlend) -> Option<wgpu::BlendState> {
    let factors = match blend {
        QuadBlend::Over => [(One, OneMinusSrcAlpha); 2],
        QuadBlend::Multiply => [(Zero, Src), (Zero, One)],
        QuadBlend::Screen => [(One, OneMinusSrc), (One, OneMinusSrcAlpha)],
        QuadBlend::Light => [(OneMinusDstAlpha, One), (Zero, Zero)],
        _ => return None,
    };
    let operation = wgpu::BlendOperation::Add;
    let [color, alpha] =
        factors.map(|(src_factor, dst_factor)| wgpu::BlendComponent { src_factor, dst_factor, operation });
    Some(wgpu::BlendState { color, alpha })
}
