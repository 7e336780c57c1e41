//! Keeps a frame's images and masks on the GPU, and uploads only those that are not there yet.

use hashbrown::HashMap;
use verbatick_backend::{Counters, DrawError, Frame};
use verbatick_draw::ImageId;
use verbatick_math::UVec2;

use crate::atlas::{Atlas, PAGE_SIDE, Plot};
use crate::gpu::{Gpu, extent, texture_from};

/// When room is short, an image that has not been drawn for this many frames gives its place up.
/// A mask does so at once, being small and often never seen again.
const IDLE_IMAGE_FRAMES: u64 = 300;

/// Where an image or a mask is.
#[derive(Clone)]
pub(crate) enum Home {
    Atlas(Plot),
    /// It is larger than a page, or the atlas is full.
    Alone(wgpu::Texture),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Image(ImageId),
    Mask(u64),
}

struct Resident {
    home: Home,
    revision: u64,
    last_used: u64,
}

pub(crate) struct Textures {
    atlas: Atlas,
    residents: HashMap<Key, Resident>,
    /// The bytes of the textures outside the atlas.
    alone_bytes: usize,
    frame_number: u64,
    /// Whether idle residents have been evicted in this frame.
    swept: bool,
    /// The homes of the frame's images, in its order.
    pub(crate) images: Vec<Home>,
    /// The homes of the frame's masks, in its order.
    pub(crate) masks: Vec<Home>,
}

impl Textures {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let (residents, images, masks) = Default::default();
        Self { atlas: Atlas::new(gpu), residents, alone_bytes: 0, frame_number: 0, swept: false, images, masks }
    }

    pub(crate) fn atlas(&self) -> &wgpu::Texture {
        self.atlas.texture()
    }

    pub(crate) fn load(&mut self, gpu: &Gpu, frame: &Frame, counters: &mut Counters) -> Result<(), DrawError> {
        (self.frame_number, self.swept) = (self.frame_number + 1, false);
        self.images.clear();
        self.masks.clear();

        // First claim all that the frame needs, so that making room evicts none of it.
        let images = frame.images().iter().map(|(id, image)| (Key::Image(*id), image.revision()));
        for (key, revision) in images.chain(frame.masks().iter().map(|mask| (Key::Mask(mask.id()), 0))) {
            match self.residents.get_mut(&key) {
                Some(resident) if resident.revision == revision => resident.last_used = self.frame_number,
                Some(_) => self.evict(key),
                None => {}
            }
        }

        for (id, image) in frame.images() {
            let key = Key::Image(*id);
            if !self.residents.contains_key(&key) {
                self.upload(gpu, key, image.revision(), image.size(), image.pixels(), counters)?;
            }
            self.images.push(self.residents[&key].home.clone());
        }
        for mask in frame.masks() {
            let key = Key::Mask(mask.id());
            if !self.residents.contains_key(&key) {
                // As white of that opacity, so that the shader reads it like any image.
                let texels: Vec<_> = mask.coverage().iter().map(|coverage| [*coverage; 4]).collect();
                self.upload(gpu, key, 0, mask.size(), &texels, counters)?;
            }
            self.masks.push(self.residents[&key].home.clone());
        }
        counters.texture_bytes = self.atlas.bytes() + self.alone_bytes;
        Ok(())
    }

    fn upload(
        &mut self,
        gpu: &Gpu,
        key: Key,
        revision: u64,
        size: UVec2,
        texels: &[[u8; 4]],
        counters: &mut Counters,
    ) -> Result<(), DrawError> {
        let home = self.find_home(gpu, size)?;
        let target = match &home {
            Home::Atlas(plot) => texture_from(self.atlas.texture(), plot.corner, plot.page),
            Home::Alone(texture) => texture.as_image_copy(),
        };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x * 4), ..Default::default() };
        gpu.queue.write_texture(target, texels.as_flattened(), layout, extent(size));
        counters.uploads += 1;
        counters.uploaded_bytes += size_of_val(texels);
        self.residents.insert(key, Resident { home, revision, last_used: self.frame_number });
        Ok(())
    }

    fn find_home(&mut self, gpu: &Gpu, size: UVec2) -> Result<Home, DrawError> {
        if size.max_element() <= PAGE_SIDE {
            let mut plot = self.atlas.allocate(size);
            if plot.is_none() {
                self.evict_idle();
                plot = self.atlas.allocate(size);
            }
            if plot.is_none() {
                self.atlas.grow(gpu);
                plot = self.atlas.allocate(size);
            }
            if let Some(plot) = plot {
                return Ok(Home::Atlas(plot));
            }
        }
        gpu.check_size("an image", size)?;
        self.evict_idle();
        let texture = gpu.texture(size, None, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST);
        self.alone_bytes += bytes_of(&texture);
        Ok(Home::Alone(texture))
    }

    fn evict_idle(&mut self) {
        if std::mem::replace(&mut self.swept, true) {
            return;
        }
        let is_idle = |key: &Key, resident: &Resident| {
            let patience = if matches!(key, Key::Image(_)) { IDLE_IMAGE_FRAMES } else { 0 };
            self.frame_number - resident.last_used > patience
        };
        let idle = self.residents.iter().filter(|(key, resident)| is_idle(key, resident));
        for key in idle.map(|(key, _)| *key).collect::<Vec<_>>() {
            self.evict(key);
        }
    }

    fn evict(&mut self, key: Key) {
        match self.residents.remove(&key).map(|resident| resident.home) {
            Some(Home::Atlas(plot)) => self.atlas.free(plot),
            Some(Home::Alone(texture)) => self.alone_bytes -= bytes_of(&texture),
            None => {}
        }
    }
}

fn bytes_of(texture: &wgpu::Texture) -> usize {
    texture.width() as usize * texture.height() as usize * 4
}
