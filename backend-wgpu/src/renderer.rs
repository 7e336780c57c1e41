//! Draws a frame into a texture, in as few batches as it can.

use std::ops::Range;

use verbatick_backend::{Counters, DrawError, Frame};
use verbatick_math::UVec2;

use crate::gpu::Gpu;
use crate::instances::Instance;
use crate::textures::Textures;

/// The most instances in one buffer, which keeps it well within every device's limit.
const INSTANCES_PER_BUFFER: usize = 1 << 20;

pub(crate) struct Renderer {
    shader: wgpu::ShaderModule,
    bindings: wgpu::BindGroupLayout,
    pipelines: Vec<(wgpu::TextureFormat, wgpu::RenderPipeline)>,
    output_size: wgpu::Buffer,
    /// Bound where a batch reads nothing outside the atlas.
    placeholder: wgpu::Texture,
    textures: Textures,
    instances: Vec<Instance>,
    buffers: Vec<wgpu::Buffer>,
}

/// Instances that one call draws.
struct Batch {
    buffer: usize,
    instances: Range<u32>,
    /// The one texture outside the atlas that they read.
    alone: Option<wgpu::Texture>,
}

impl Renderer {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let texture = |view_dimension| wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension,
            multisampled: false,
        };
        let uniform =
            wgpu::BindingType::Buffer { ty: Default::default(), has_dynamic_offset: false, min_binding_size: None };
        let entries = &[
            entry(0, wgpu::ShaderStages::VERTEX, uniform),
            entry(1, wgpu::ShaderStages::FRAGMENT, texture(wgpu::TextureViewDimension::D2Array)),
            entry(2, wgpu::ShaderStages::FRAGMENT, texture(wgpu::TextureViewDimension::D2)),
        ];
        Self {
            shader: gpu.device.create_shader_module(wgpu::include_wgsl!("quad.wgsl")),
            bindings: gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }),
            pipelines: Vec::new(),
            output_size: gpu.buffer(size_of::<[f32; 4]>(), wgpu::BufferUsages::UNIFORM),
            placeholder: gpu.texture(UVec2::ONE, None, wgpu::TextureUsages::TEXTURE_BINDING),
            textures: Textures::new(gpu),
            instances: Vec::new(),
            buffers: Vec::new(),
        }
    }

    /// Submits the drawing of a checked frame into a texture of its size.
    pub(crate) fn draw(&mut self, gpu: &Gpu, frame: &Frame, target: &wgpu::Texture) -> Result<Counters, DrawError> {
        let mut counters = Counters::default();
        self.textures.load(gpu, frame, &mut counters)?;
        let batches = self.write_instances(gpu, frame);
        let size = frame.size().as_vec2();
        gpu.queue.write_buffer(&self.output_size, 0, bytemuck::bytes_of(&[size.x, size.y, 0.0, 0.0]));

        let [r, g, b, a] = frame.background().map(|channel| f64::from(channel) / 255.0);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline(gpu, target.format()));
        let mut groups: Vec<(&wgpu::Texture, wgpu::BindGroup)> = Vec::new();
        for batch in &batches {
            let alone = batch.alone.as_ref().unwrap_or(&self.placeholder);
            let index = groups.iter().position(|(texture, _)| *texture == alone).unwrap_or_else(|| {
                groups.push((alone, self.bind_group(gpu, alone)));
                groups.len() - 1
            });
            pass.set_bind_group(0, &groups[index].1, &[]);
            pass.set_vertex_buffer(0, self.buffers[batch.buffer].slice(..));
            pass.draw(0..4, batch.instances.clone());
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        (counters.quads, counters.draw_calls) = (frame.quads().len(), batches.len());
        Ok(counters)
    }

    fn write_instances(&mut self, gpu: &Gpu, frame: &Frame) -> Vec<Batch> {
        let mut batches = Vec::new();
        for (buffer, quads) in frame.quads().chunks(INSTANCES_PER_BUFFER).enumerate() {
            let mut batch = Batch { buffer, instances: 0..quads.len() as u32, alone: None };
            self.instances.clear();
            self.instances.extend(quads.iter().zip(0..).map(|(quad, index)| {
                let (instance, alone) = Instance::new(quad, frame, &self.textures);
                if alone.is_some() && alone != batch.alone.as_ref() {
                    // The first such texture joins the batch. Only another one ends it.
                    if let Some(earlier) = std::mem::replace(&mut batch.alone, alone.cloned()) {
                        batches.push(Batch { buffer, instances: batch.instances.start..index, alone: Some(earlier) });
                        batch.instances.start = index;
                    }
                }
                instance
            }));
            batches.push(batch);

            let bytes: &[u8] = bytemuck::cast_slice(&self.instances);
            if self.buffers.get(buffer).is_none_or(|kept| kept.size() < bytes.len() as u64) {
                let capacity = quads.len().next_power_of_two() * size_of::<Instance>();
                self.buffers.truncate(buffer);
                self.buffers.push(gpu.buffer(capacity, wgpu::BufferUsages::VERTEX));
            }
            gpu.queue.write_buffer(&self.buffers[buffer], 0, bytes);
        }
        batches
    }

    fn bind_group(&self, gpu: &Gpu, alone: &wgpu::Texture) -> wgpu::BindGroup {
        let pages =
            wgpu::TextureViewDescriptor { dimension: Some(wgpu::TextureViewDimension::D2Array), ..Default::default() };
        let (atlas, alone) = (self.textures.atlas().create_view(&pages), alone.create_view(&Default::default()));
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: self.output_size.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&atlas) },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::TextureView(&alone) },
        ];
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.bindings, entries })
    }

    fn pipeline(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        if let Some((_, pipeline)) = self.pipelines.iter().find(|(known, _)| *known == format) {
            return pipeline.clone();
        }
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&self.bindings)], ..Default::default() };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("quads"),
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some("corner"),
                compilation_options: Default::default(),
                buffers: &[Some(Instance::LAYOUT)],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some("shade"),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
            }),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        self.pipelines.push((format, pipeline.clone()));
        pipeline
    }
}
