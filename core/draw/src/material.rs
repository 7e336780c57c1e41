//! Materials as plain data. `verbatick-material` checks and runs them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, IVec2, Mat2, Rect, UVec2, Vec2};

use crate::{Color, ImageId, Sprite};

/// A WGSL function that colours pixels, with values for its uniforms and textures. Clones share the source.
///
/// ```
/// use verbatick_draw::{ImageId, Material, Sprite};
/// use verbatick_math::Rect;
///
/// const WAVES: &str = "
///     var<uniform> time: f32;
///
///     fn material(pixel: Pixel) -> vec4f {
///         let sway = 0.02 * sin(30.0 * pixel.uv.y + time);
///         return textureSample(source, bilinear, pixel.uv + vec2(sway, 0.0));
///     }";
///
/// let waves = Material::new("waves.wgsl", WAVES).uniform("time", 1.5);
/// let lake = Sprite::new(ImageId::of("lake.png"), Rect::new(0.0, 90.0, 320.0, 90.0)).material(waves);
/// ```
///
/// A material with a mistake in it draws magenta.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    name: Arc<str>,
    source: Arc<str>,
    values: Arc<Values>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Values {
    uniforms: Vec<(Arc<str>, Uniform)>,
    textures: Vec<(Arc<str>, ImageId)>,
}

impl Material {
    /// A material whose uniforms are all zero. Errors begin with `name`, which is usually that of the source's file.
    pub fn new(name: impl Into<Arc<str>>, source: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), source: source.into(), values: Arc::default() }
    }

    /// Sets the `var<uniform>` called `name`, or the member of that name in a uniform struct.
    #[must_use]
    pub fn uniform(mut self, name: &str, value: impl Into<Uniform>) -> Self {
        set(&mut Arc::make_mut(&mut self.values).uniforms, name, value.into());
        self
    }

    /// Sets the `texture_2d<f32>` called `name`. A texture that is not set, or whose image is absent, is magenta.
    #[must_use]
    pub fn texture(mut self, name: &str, image: impl Into<ImageId>) -> Self {
        set(&mut Arc::make_mut(&mut self.values).textures, name, image.into());
        self
    }

    /// Paints a rectangle with it. `source` is then white.
    pub fn over(self, rect: Rect) -> MaterialSprite {
        Sprite::new(MaterialSprite::WHITE, rect).material(self)
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its WGSL.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The uniforms that have been set.
    pub fn uniforms(&self) -> impl ExactSizeIterator<Item = (&str, &Uniform)> {
        self.values.uniforms.iter().map(|(name, value)| (&**name, value))
    }

    /// The textures that have been set.
    pub fn textures(&self) -> impl ExactSizeIterator<Item = (&str, ImageId)> {
        self.values.textures.iter().map(|(name, image)| (&**name, *image))
    }
}

fn set<T>(entries: &mut Vec<(Arc<str>, T)>, name: &str, value: T) {
    match entries.iter_mut().find(|(known, _)| **known == *name) {
        Some(entry) => entry.1 = value,
        None => entries.push((name.into(), value)),
    }
}

/// A sprite whose pixels a material colours. Its tint and blend apply to what the material returns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaterialSprite {
    /// Where it lies, and what the material reads as `source`.
    pub sprite: Sprite,
    /// What colours it.
    pub material: Material,
}

impl MaterialSprite {
    /// Stands for one white pixel, as the image of a material's sprite.
    pub const WHITE: ImageId = ImageId::of("verbatick::white");
}

impl Sprite {
    /// Has `material` colour its pixels.
    pub fn material(self, material: Material) -> MaterialSprite {
        MaterialSprite { sprite: self, material }
    }
}

/// The value of a uniform: its numbers in order, a matrix's by columns, with no padding.
///
/// It converts from numbers, vectors, matrices and colours, and from arrays and slices of them. An array uniform may be
/// given fewer elements than it has, and the rest are zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Uniform {
    /// For `f32` and whatever is made of it.
    Floats(Vec<f32>),
    /// For `i32`, `u32` and `f32`, and whatever is made of them.
    Integers(Vec<i64>),
    /// For `vec4f`, premultiplied, or `vec3f`, without alpha. Channels run from 0 to 1.
    Colors(Vec<Color>),
}

macro_rules! uniforms_from {
    ($($kind:ty => $variant:ident: |$value:ident| $numbers:expr;)*) => {$(
        impl From<&[$kind]> for Uniform {
            fn from(values: &[$kind]) -> Self {
                Self::$variant(values.iter().flat_map(|&$value| $numbers).collect())
            }
        }

        impl<const N: usize> From<[$kind; N]> for Uniform {
            fn from(values: [$kind; N]) -> Self {
                values[..].into()
            }
        }

        impl From<$kind> for Uniform {
            fn from(value: $kind) -> Self {
                [value].into()
            }
        }
    )*};
}

uniforms_from! {
    f32 => Floats: |number| [number];
    Vec2 => Floats: |vector| vector.to_array();
    Mat2 => Floats: |matrix| matrix.to_cols_array();
    Affine2 => Floats: |affine| affine.to_cols_array();
    Rect => Floats: |rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y];
    bool => Integers: |flag| [i64::from(flag)];
    i32 => Integers: |number| [i64::from(number)];
    u32 => Integers: |number| [i64::from(number)];
    IVec2 => Integers: |vector| vector.to_array().map(i64::from);
    UVec2 => Integers: |vector| vector.to_array().map(i64::from);
    Color => Colors: |color| [color];
}
