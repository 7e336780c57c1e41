//! A pipeline for each shader, blend and format, made when it is first needed.

use hashbrown::HashMap;
use verbatick_backend::QuadBlend;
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
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub(crate) shader: Shader,
    pub(crate) blend: QuadBlend,
}

pub(crate) struct Pipelines {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: HashMap<(Style, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, bindings: &Bindings) -> Self {
        let source = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(SOURCE.into()) };
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &bindings.layouts().map(Some), ..Default::default() };
        Self {
            module: gpu.device.create_shader_module(source),
            layout: gpu.device.create_pipeline_layout(&layout),
            made: HashMap::new(),
        }
    }

    pub(crate) fn get(&mut self, gpu: &Gpu, style: Style, format: wgpu::TextureFormat) -> &wgpu::RenderPipeline {
        self.made.entry((style, format)).or_insert_with(|| create(gpu, &self.module, &self.layout, style, format))
    }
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
