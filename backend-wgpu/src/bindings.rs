//! What the shaders bind: the size of the layer being drawn, the atlas, a few textures in slots, and materials' words.

use hashbrown::HashMap;
use verbatick_math::UVec2;

use crate::gpu::Gpu;
use crate::words::PAGE_BYTES;

/// How many textures outside the atlas one draw call can read.
pub(crate) const SLOTS: usize = verbatick_material::TEXTURE_SLOTS;

/// A window that is being resized has another size in each frame, so only this many are kept.
const MAX_SIZES: usize = 64;

pub(crate) struct Bindings {
    size_layout: wgpu::BindGroupLayout,
    textures_layout: wgpu::BindGroupLayout,
    words_layout: wgpu::BindGroupLayout,
    sizes: HashMap<UVec2, wgpu::BindGroup>,
    /// Bound in a slot that is not read.
    placeholder: wgpu::Texture,
}

impl Bindings {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = |visibility, types: &[wgpu::BindingType]| {
            let entry =
                |(ty, binding): (&_, _)| wgpu::BindGroupLayoutEntry { binding, visibility, ty: *ty, count: None };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let texture = |view_dimension| wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension,
            multisampled: false,
        };
        let uniform = |has_dynamic_offset| wgpu::BindingType::Buffer {
            ty: Default::default(),
            has_dynamic_offset,
            min_binding_size: None,
        };
        let mut textures = [texture(wgpu::TextureViewDimension::D2); 1 + SLOTS];
        textures[0] = texture(wgpu::TextureViewDimension::D2Array);
        Self {
            size_layout: layout(wgpu::ShaderStages::VERTEX, &[uniform(false)]),
            words_layout: layout(wgpu::ShaderStages::FRAGMENT, &[uniform(true)]),
            textures_layout: layout(wgpu::ShaderStages::FRAGMENT, &textures),
            sizes: HashMap::new(),
            placeholder: gpu.texture(UVec2::ONE, None, wgpu::TextureUsages::TEXTURE_BINDING),
        }
    }

    pub(crate) fn layouts(&self) -> [&wgpu::BindGroupLayout; 3] {
        [&self.size_layout, &self.textures_layout, &self.words_layout]
    }

    /// Group 0.
    pub(crate) fn size(&mut self, gpu: &Gpu, size: UVec2) -> &wgpu::BindGroup {
        if self.sizes.len() > MAX_SIZES {
            self.sizes.clear();
        }
        self.sizes.entry(size).or_insert_with(|| {
            let numbers = [size.x as f32, size.y as f32, 0.0, 0.0];
            let buffer = gpu.buffer(size_of_val(&numbers), wgpu::BufferUsages::UNIFORM);
            gpu.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&numbers));
            group(gpu, &self.size_layout, [buffer.as_entire_binding()])
        })
    }

    /// Group 1.
    pub(crate) fn textures(
        &self,
        gpu: &Gpu,
        atlas: &wgpu::Texture,
        slots: [Option<&wgpu::Texture>; SLOTS],
    ) -> wgpu::BindGroup {
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        let atlas = atlas.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        let slots = slots.map(|slot| slot.unwrap_or(&self.placeholder).create_view(&Default::default()));
        group(gpu, &self.textures_layout, [&atlas].into_iter().chain(&slots).map(wgpu::BindingResource::TextureView))
    }

    /// Group 2, which only materials have: one page, chosen by its offset.
    pub(crate) fn words(&self, gpu: &Gpu, buffer: &wgpu::Buffer) -> wgpu::BindGroup {
        let page = wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(PAGE_BYTES as u64) };
        group(gpu, &self.words_layout, [wgpu::BindingResource::Buffer(page)])
    }
}

fn group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        resources.into_iter().zip(0..).map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
