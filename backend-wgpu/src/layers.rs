//! Keeps the textures of layers from frame to frame.

use verbatick_backend::DrawError;
use verbatick_math::{UVec2, uvec2};

use crate::gpu::{Gpu, bytes_of};

/// A texture that no frame has wanted for this many is freed. An effect that comes and goes finds its layers again.
const IDLE_FRAMES: u32 = 8;

/// Each texture, and how many frames have begun since one took it.
#[derive(Default)]
pub(crate) struct Layers(Vec<(wgpu::Texture, u32)>);

impl Layers {
    pub(crate) fn begin_frame(&mut self) {
        self.0.retain_mut(|(_, idle)| {
            *idle += 1;
            *idle <= IDLE_FRAMES
        });
    }

    /// A texture that this frame has not taken yet.
    pub(crate) fn take(&mut self, gpu: &Gpu, size: UVec2) -> Result<wgpu::Texture, DrawError> {
        let fits = |texture: &wgpu::Texture| uvec2(texture.width(), texture.height()) == size;
        if let Some((texture, idle)) = self.0.iter_mut().find(|(texture, idle)| *idle > 0 && fits(texture)) {
            *idle = 0;
            return Ok(texture.clone());
        }
        gpu.check_size("a layer", size)?;
        use wgpu::TextureUsages as Usage;
        let texture = gpu.texture(size, None, Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC);
        self.0.push((texture.clone(), 0));
        Ok(texture)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.iter().map(|(texture, _)| bytes_of(texture)).sum()
    }
}
