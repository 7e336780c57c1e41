//! One array texture that holds nearly every image and mask, so that changing between them breaks no batch.
//! The shader fetches single texels and clamps them itself, so neighbours need no gap.

use etagere::{AllocId, AtlasAllocator, size2};
use verbatick_math::{UVec2, uvec2};

use crate::gpu::{Gpu, extent, texture_from};

/// The side of a page. Every device allows this much.
pub(crate) const PAGE_SIDE: u32 = 2048;

/// A gibibyte of pages.
const MAX_PAGES: usize = 64;

pub(crate) struct Atlas {
    texture: wgpu::Texture,
    pages: Vec<AtlasAllocator>,
}

/// A rectangle that has been set aside.
#[derive(Clone, Copy)]
pub(crate) struct Plot {
    pub(crate) page: u32,
    pub(crate) corner: UVec2,
    id: AllocId,
}

impl Atlas {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { texture: pages_texture(gpu, 1), pages: vec![empty_page()] }
    }

    pub(crate) fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    pub(crate) fn bytes(&self) -> usize {
        self.pages.len() * (PAGE_SIDE * PAGE_SIDE * 4) as usize
    }

    pub(crate) fn allocate(&mut self, size: UVec2) -> Option<Plot> {
        self.pages.iter_mut().zip(0..).find_map(|(allocator, page)| {
            let allocation = allocator.allocate(size2(size.x as i32, size.y as i32))?;
            let corner = allocation.rectangle.min;
            Some(Plot { page, corner: uvec2(corner.x as u32, corner.y as u32), id: allocation.id })
        })
    }

    pub(crate) fn free(&mut self, plot: Plot) {
        self.pages[plot.page as usize].deallocate(plot.id);
    }

    /// Moves to a texture with more pages, unless it has the most already.
    pub(crate) fn grow(&mut self, gpu: &Gpu) {
        let count = (self.pages.len() * 2).min(MAX_PAGES);
        if count == self.pages.len() {
            return;
        }
        let larger = pages_texture(gpu, count as u32);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for page in 0..self.pages.len() as u32 {
            let [from, to] = [&self.texture, &larger].map(|texture| texture_from(texture, UVec2::ZERO, page));
            encoder.copy_texture_to_texture(from, to, extent(UVec2::splat(PAGE_SIDE)));
        }
        // At once, so that the copy comes before any later upload.
        gpu.queue.submit([encoder.finish()]);
        self.texture = larger;
        self.pages.resize_with(count, empty_page);
    }
}

fn empty_page() -> AtlasAllocator {
    AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32))
}

fn pages_texture(gpu: &Gpu, pages: u32) -> wgpu::Texture {
    use wgpu::TextureUsages as Usage;
    gpu.texture(UVec2::splat(PAGE_SIDE), Some(pages), Usage::TEXTURE_BINDING | Usage::COPY_DST | Usage::COPY_SRC)
}
