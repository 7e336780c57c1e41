//! Keeps a frame's images and masks on the GPU, and uploads only those that are not there yet.

use hashbrown::HashMap;
use verbatick_backend::{Counters, DrawError, Frame, Texture};
use verbatick_draw::ImageId;
use verbatick_math::UVec2;

use crate::atlas::{Atlas, PAGE_SIDE, Plot};
use crate::gpu::{Gpu, bytes_of, extent, texture_from};

/// When room is short, an image that has not been drawn for this many frames gives its place up.
/// A mask does so at once, being small and often never seen again.
const IDLE_IMAGE_FRAMES: u64 = 300;

/// Idle images give way at once while they take more than this, as when each frame makes a new one.
const IDLE_BYTES: usize = 64 << 20;

/// One of a frame's images, masks or layers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Image(u32),
    Mask(u32),
    Layer(u32),
}

impl From<Texture> for Slot {
    #[inline]
    fn from(texture: Texture) -> Self {
        match texture {
            Texture::Image(index) => Self::Image(index),
            Texture::Layer(index) => Self::Layer(index),
        }
    }
}

/// Where a shader finds texels.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) page: u8,
    pub(crate) corner: UVec2,
}

impl Place {
    /// In a slot, and not in the atlas.
    pub(crate) const ALONE: Self = Self { page: 255, corner: UVec2::ZERO };
}

/// Where an image or a mask is.
#[derive(Clone)]
enum Home {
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
    bytes: usize,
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
    images: Vec<Home>,
    /// The homes of the frame's masks, in its order.
    masks: Vec<Home>,
}

impl Textures {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let (residents, images, masks) = Default::default();
        Self { atlas: Atlas::new(gpu), residents, alone_bytes: 0, frame_number: 0, swept: false, images, masks }
    }

    pub(crate) fn atlas(&self) -> &wgpu::Texture {
        self.atlas.texture()
    }

    /// Where to read something, and what to bind for that if it is not in the atlas.
    #[inline]
    pub(crate) fn find(&self, slot: Slot) -> (Place, Option<Slot>) {
        match self.home(slot) {
            Some(Home::Atlas(plot)) => (Place { page: plot.page as u8, corner: plot.corner }, None),
            _ => (Place::ALONE, Some(slot)),
        }
    }

    /// The texture of an image or a mask that is not in the atlas.
    pub(crate) fn alone(&self, slot: Slot) -> Option<&wgpu::Texture> {
        if let Home::Alone(texture) = self.home(slot)? { Some(texture) } else { None }
    }

    #[inline]
    fn home(&self, slot: Slot) -> Option<&Home> {
        match slot {
            Slot::Image(index) => Some(&self.images[index as usize]),
            Slot::Mask(index) => Some(&self.masks[index as usize]),
            Slot::Layer(_) => None,
        }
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
        self.residents
            .insert(key, Resident { home, revision, bytes: size_of_val(texels), last_used: self.frame_number });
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
        let unused = self.residents.values().filter(|resident| resident.last_used != self.frame_number);
        let patient = unused.map(|resident| resident.bytes).sum::<usize>() <= IDLE_BYTES;
        let is_idle = |key: &Key, resident: &Resident| {
            let patience = if patient && matches!(key, Key::Image(_)) { IDLE_IMAGE_FRAMES } else { 0 };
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
