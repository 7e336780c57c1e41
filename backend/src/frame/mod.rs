//! A draw list, lowered to what a backend draws.

mod effect;
mod mask;
#[cfg(feature = "materials")]
mod material;
mod quad;
mod rounded_box;
mod triangle;

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use verbatick_draw::{Image, ImageId};
use verbatick_math::UVec2;

pub use self::effect::{Convolve, EffectPaint, Mix, Recolor, Shrink};
pub use self::mask::Mask;
#[cfg(feature = "materials")]
pub use self::material::MaterialPaint;
pub use self::quad::{ImagePaint, MaskPaint, Paint, Quad, QuadBlend, ShapePaint, Texture};
pub use self::rounded_box::RoundedBox;
pub use self::triangle::Triangle;
use crate::DrawError;

/// A set of things that a frame may hold. Each level includes those below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureLevel(u32);

impl FeatureLevel {
    /// Quads painted solid, from an image, through a mask or as a shape, and blended over the output.
    pub const QUADS: Self = Self(1);

    /// Layers, every [`QuadBlend`], masked images, triangles and effects.
    pub const LAYERS: Self = Self(2);

    /// Materials.
    pub const MATERIALS: Self = Self(3);

    /// The level with this number.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }
}

impl fmt::Display for FeatureLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Quads that are drawn into one layer, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// An index into [`Frame::layers`].
    pub layer: u32,
    /// Indices into [`Frame::quads`].
    pub quads: Range<usize>,
}

/// A draw list, lowered for one output size. To draw it, fill the output with [`Frame::background`], then draw each of
/// [`Frame::stages`] in order.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub(crate) size: UVec2,
    pub(crate) background: [u8; 4],
    pub(crate) layers: Vec<UVec2>,
    pub(crate) stages: Vec<Stage>,
    pub(crate) quads: Vec<Quad>,
    /// Whether some quad has a blend other than [`QuadBlend::Over`].
    pub(crate) has_other_blends: bool,
    pub(crate) images: Vec<(ImageId, Image)>,
    pub(crate) masks: Vec<Mask>,
    pub(crate) mask_bytes: usize,
    pub(crate) boxes: Vec<RoundedBox>,
    pub(crate) masked_images: Vec<(ImagePaint, MaskPaint)>,
    pub(crate) triangles: Vec<Triangle>,
    pub(crate) effects: Vec<EffectPaint>,
    #[cfg(feature = "materials")]
    pub(crate) materials: Vec<MaterialPaint>,
    pub(crate) words: Vec<u32>,
    pub(crate) material_errors: Vec<String>,
    pub(crate) commands: usize,
    pub(crate) prepare_time: Duration,
}

impl Frame {
    /// Empties it, and keeps its memory.
    pub(crate) fn begin(&mut self, size: UVec2, background: [u8; 4]) {
        (self.size, self.background, self.has_other_blends, self.mask_bytes) = (size, background, false, 0);
        self.layers.clear();
        self.layers.push(size);
        self.stages.clear();
        self.stages.push(Stage { layer: 0, quads: 0..0 });
        self.quads.clear();
        self.images.clear();
        self.masks.clear();
        self.boxes.clear();
        self.masked_images.clear();
        self.triangles.clear();
        self.effects.clear();
        #[cfg(feature = "materials")]
        self.materials.clear();
        self.words.clear();
        self.material_errors.clear();
    }

    /// The size of the output in pixels. A side is zero while a window is minimised.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The lowest level at which a backend can draw it.
    pub fn feature_level(&self) -> FeatureLevel {
        #[cfg(feature = "materials")]
        if !self.materials.is_empty() {
            return FeatureLevel::MATERIALS;
        }
        let plain = self.layers.len() == 1 && self.masked_images.is_empty() && self.triangles.is_empty();
        if plain && !self.has_other_blends { FeatureLevel::QUADS } else { FeatureLevel::LAYERS }
    }

    /// Refuses a frame that a backend of the level `supported` cannot draw, or that has no pixels.
    /// Every backend calls this first.
    pub fn check(&self, supported: FeatureLevel) -> Result<(), DrawError> {
        if self.feature_level() > supported {
            Err(DrawError::FeatureLevel { needed: self.feature_level(), supported })
        } else if self.is_empty() {
            Err(DrawError::OutputSize { width: self.size.x, height: self.size.y })
        } else {
            Ok(())
        }
    }

    /// Whether the output has no pixels.
    pub fn is_empty(&self) -> bool {
        self.size.min_element() == 0
    }

    /// The premultiplied colour that every pixel of the output starts with.
    pub fn background(&self) -> [u8; 4] {
        self.background
    }

    /// The size of each layer. The first is the output. The others may start with anything, since whatever of them
    /// reaches the output has first been replaced.
    pub fn layers(&self) -> &[UVec2] {
        &self.layers
    }

    /// The stages, in order. The first draws the output, and at [`FeatureLevel::QUADS`] it is the only one.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The quads of all stages, in painting order.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The images that the quads read, each once. An id whose [`Image::revision`] has changed was replaced.
    pub fn images(&self) -> &[(ImageId, Image)] {
        &self.images
    }

    /// The masks that the quads read, each once.
    pub fn masks(&self) -> &[Mask] {
        &self.masks
    }

    /// The shapes that the quads draw.
    pub fn boxes(&self) -> &[RoundedBox] {
        &self.boxes
    }

    /// The images that the quads draw through masks.
    pub fn masked_images(&self) -> &[(ImagePaint, MaskPaint)] {
        &self.masked_images
    }

    /// The triangles that the quads draw.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The effects that the quads draw.
    pub fn effects(&self) -> &[EffectPaint] {
        &self.effects
    }

    /// The materials that the quads draw.
    #[cfg(feature = "materials")]
    pub fn materials(&self) -> &[MaterialPaint] {
        &self.materials
    }

    /// The numbers that the materials read.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// Why each material that is drawn as magenta failed: its name, a line and a column, and the cause.
    pub fn material_errors(&self) -> &[String] {
        &self.material_errors
    }
}
