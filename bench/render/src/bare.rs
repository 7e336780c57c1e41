//! The least that a wgpu program does to draw sprites: fill one instance buffer, and make one draw call.

use bench_harness::cpu_ms;
use verbatick_draw::Color;
use verbatick_math::{UVec2, Vec2};

const SHADER: &str = "
    struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f, @location(1) tint: vec4f }

    @vertex fn vertex(
        @builtin(vertex_index) index: u32, @location(0) axes: vec4f, @location(1) center: vec2f,
        @location(2) source: vec4f, @location(3) tint: vec4f,
    ) -> Corner {
        let corner = vec2f(f32(index & 1u), f32(index >> 1u));
        let position = center + mat2x2(axes.xy, axes.zw) * (corner - 0.5);
        return Corner(vec4(position / vec2(960.0, 540.0) - 1.0, 0.0, 1.0), mix(source.xy, source.zw, corner), tint);
    }

    @fragment fn fragment(corner: Corner) -> @location(0) vec4f { return corner.tint * corner.uv.xyxy; }";

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Two axes, a centre, a source rectangle and a tint.
type Instance = [u32; 11];

pub struct Placed {
    pub position: Vec2,
    pub angle: f32,
    pub size: Vec2,
    pub image: u32,
    pub tint: Color,
}

pub struct Bare {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    target: wgpu::TextureView,
    buffer: wgpu::Buffer,
    instances: Vec<Instance>,
}

impl Bare {
    pub fn new(size: UVec2, sprites: usize) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).unwrap();
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x4, 3 => Unorm8x4],
        };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(layout)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (sprites * size_of::<Instance>()) as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { target: target.create_view(&Default::default()), device, queue, pipeline, buffer, instances: Vec::new() }
    }

    /// Draws the sprites, and gives the CPU time up to the submission.
    pub fn frame(&mut self, sprites: &[Placed]) -> f64 {
        let time = cpu_ms(|| self.submit(sprites));
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        time
    }

    fn submit(&mut self, sprites: &[Placed]) {
        self.instances.clear();
        self.instances.extend(sprites.iter().map(|Placed { position, angle, size, image, tint }| {
            let ((sin, cos), left) = (angle.sin_cos(), *image as f32 / 16.0);
            let axes = [cos * size.x, sin * size.x, -sin * size.y, cos * size.y];
            let [a, b, c, d] = axes.map(f32::to_bits);
            let [x, y, u, v, s, t] = [position.x, position.y, left, 0.0, left + 0.0625, 1.0].map(f32::to_bits);
            [a, b, c, d, x, y, u, v, s, t, u32::from_le_bytes(tint.to_array())]
        }));
        self.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.instances));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..4, 0..sprites.len() as u32);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}
