use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Rect, Vec2};

use crate::{Blend, Color, FillRule, Outline, Path, Shape, Sprite};

/// What casts a shadow. A [`Path`], [`Shape`], [`Sprite`], [`Outline`] or [`Rect`] converts into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Caster {
    /// All that a path covers, whatever its brush.
    Path(Path),
    /// The alpha of a sprite's image, whatever its tint. A render target casts the shadow of its rectangle.
    Sprite(Sprite),
}

impl From<Path> for Caster {
    fn from(path: Path) -> Self {
        Self::Path(path)
    }
}

impl From<Sprite> for Caster {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

impl From<Outline> for Caster {
    fn from(outline: Outline) -> Self {
        Path::fill(outline, Color::WHITE).into()
    }
}

impl From<Rect> for Caster {
    fn from(rect: Rect) -> Self {
        Outline::rect(rect).into()
    }
}

impl From<Shape> for Caster {
    fn from(shape: Shape) -> Self {
        let mut outline = Outline::rounded_rect(shape.rect, shape.radius);
        if let Some(width) = shape.outline {
            let (rect, half_side) = (Rect::from_corners(shape.rect.min, shape.rect.max), shape.rect.size().abs() / 2.0);
            if width <= 0.0 {
                outline = Outline::new();
            } else if width < half_side.min_element() {
                outline = outline.with(&Outline::rounded_rect(rect.grown(-width), shape.radius - width));
            }
        }
        Path::fill(outline, shape.color).rule(FillRule::EvenOdd).transform(shape.transform).into()
    }
}

/// The blurred silhouette of a path, a shape or a sprite. It does not draw its caster: push that after it.
///
/// ```
/// use verbatick_draw::{Color, Pass, PassKind, Shadow, Shape};
/// use verbatick_math::{Affine2, Rect, vec2};
///
/// let card = Shape::rounded_rect(Rect::new(10.0, 10.0, 80.0, 50.0), 6.0, Color::WHITE);
/// Pass::new(PassKind::Ui, Affine2::IDENTITY).push(Shadow::new(card, vec2(0.0, 3.0), 4.0)).push(card);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shadow {
    /// What casts it, placed by its own transform.
    pub caster: Caster,
    /// From the caster to the shadow. It does not turn with the caster.
    pub offset: Vec2,
    /// The standard deviation of the blur, which does not grow with the caster. The shadow reaches three times as far.
    pub blur: f32,
    /// Its colour where it is darkest. With a bright colour and additive blending, it is a glow.
    pub color: Color,
    /// From the coordinates of `offset` and `blur` to the pass's.
    pub transform: Affine2,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl Shadow {
    /// A shadow of half-transparent black.
    pub fn new(caster: impl Into<Caster>, offset: Vec2, blur: f32) -> Self {
        let (transform, blend) = Default::default();
        Self { caster: caster.into(), offset, blur, color: Color::BLACK.with_alpha(0.5), transform, blend }
    }

    setters!(color: Color, transform: Affine2, blend: Blend);
}
