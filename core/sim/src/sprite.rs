use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_draw::{Blend, Color, Filter, Image, Material, Uniform};
use verbatick_math::{Rect, Vec2};

use crate::{Handle, Symbol};

/// An image drawn at an entity's [`Transform`](crate::Transform).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprite {
    /// What to draw. An image that is missing draws magenta and is logged once; no image at all draws the tint.
    pub image: Option<Handle<Image>>,
    /// The pixels of the image to use; all of them if absent.
    pub source: Option<Rect>,
    /// How an atlas trimmed and turned the source. The size, anchor, flips and tiling are then of the whole picture.
    pub packing: Option<SpritePacking>,
    /// In world units; the picture's own size if absent.
    pub size: Option<Vec2>,
    /// The point that sits on the entity, from (0, 0) at the top left to (1, 1) at the bottom right.
    pub anchor: Vec2,
    /// Multiplies every pixel.
    pub tint: Color,
    /// Higher layers draw over lower ones.
    pub layer: i32,
    /// Within a layer, a greater depth draws on top. At one depth, sprites draw in entity order.
    pub depth: f32,
    /// Adds the entity's Y to its depth, so that what stands lower on the screen is in front.
    pub y_sort: bool,
    /// Mirrors the picture left to right, in place.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom, in place.
    pub flip_y: bool,
    /// Repeats the source over a size that is larger than it, instead of stretching.
    pub tiled: bool,
    /// Whether it is drawn.
    pub visible: bool,
    /// How it is sampled when scaled or turned; the game's default if absent.
    pub filter: Option<Filter>,
    /// How it combines with what is under it.
    pub blend: Blend,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            image: None,
            source: None,
            packing: None,
            size: None,
            anchor: Vec2::splat(0.5),
            tint: Color::WHITE,
            layer: 0,
            depth: 0.0,
            y_sort: false,
            flip_x: false,
            flip_y: false,
            tiled: false,
            visible: true,
            filter: None,
            blend: Blend::Alpha,
        }
    }
}

impl Sprite {
    /// The whole of an image, centred, at its own size.
    pub fn new(image: impl Into<Handle<Image>>) -> Self {
        Self { image: Some(image.into()), ..Self::default() }
    }

    /// A plain rectangle, for when there is no art yet.
    pub fn solid(color: Color, size: Vec2) -> Self {
        Self { tint: color, size: Some(size), ..Self::default() }
    }

    /// Showing only these pixels of the image.
    #[must_use]
    pub fn with_source(self, source: Rect) -> Self {
        Self { source: Some(source), packing: None, ..self }
    }

    /// Stretched to `size`.
    #[must_use]
    pub fn with_size(self, size: Vec2) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Repeated over `size`, from the top left.
    #[must_use]
    pub fn tiled_over(self, size: Vec2) -> Self {
        Self { size: Some(size), tiled: true, ..self }
    }

    /// With this anchor.
    #[must_use]
    pub fn with_anchor(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    /// With this tint.
    #[must_use]
    pub fn with_tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// On this layer.
    #[must_use]
    pub fn with_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// At this depth.
    #[must_use]
    pub fn with_depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// Sorted by its entity's Y.
    #[must_use]
    pub fn y_sorted(self) -> Self {
        Self { y_sort: true, ..self }
    }

    /// With this filter.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// With this blend.
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }
}

/// How a [`Sprite`]'s source was packed into an atlas. Animations and [`Sheet::sprite`](crate::Sheet::sprite) set it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpritePacking {
    /// Where the source's top-left corner lies in the whole picture, once it is upright.
    pub offset: Vec2,
    /// The size of the picture before its clear edges were trimmed.
    pub whole_size: Vec2,
    /// Whether the source is stored a quarter turn clockwise.
    pub rotated: bool,
}

impl SpritePacking {
    pub(crate) fn upright(stored_size: Vec2, rotated: bool) -> Vec2 {
        if rotated { Vec2::new(stored_size.y, stored_size.x) } else { stored_size }
    }
}

/// Has a WGSL function colour the entity's [`Sprite`], which is then stretched and never tiled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpriteMaterial {
    /// The file with the function.
    pub shader: Handle<Material>,
    /// Its uniforms, by name. The rest are zero.
    pub uniforms: BTreeMap<Symbol, Uniform>,
    /// Its textures, by name.
    pub textures: BTreeMap<Symbol, Handle<Image>>,
}

impl SpriteMaterial {
    /// The material in a file.
    pub fn new(shader: impl Into<Handle<Material>>) -> Self {
        Self { shader: shader.into(), ..Self::default() }
    }

    /// Sets a uniform.
    pub fn set(&mut self, name: &str, value: impl Into<Uniform>) {
        self.uniforms.insert(name.into(), value.into());
    }

    /// With a uniform set.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Uniform>) -> Self {
        self.set(name, value);
        self
    }

    /// With a texture set.
    #[must_use]
    pub fn with_texture(mut self, name: &str, image: impl Into<Handle<Image>>) -> Self {
        self.textures.insert(name.into(), image.into());
        self
    }
}
