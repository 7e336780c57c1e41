use serde::{Deserialize, Serialize};
use verbatick_math::{Rect, Vec2};

use crate::{Color, Path, Shape, Sprite, Text};

/// A region to which drawing is confined. It changes nothing else: blending and effects within it still meet what was
/// drawn before it.
///
/// ```
/// # use verbatick_draw::*;
/// # use verbatick_math::*;
/// # let (mut pass, panel) = (Pass::new(PassKind::Ui, Affine2::IDENTITY), Rect::new(8.0, 8.0, 96.0, 64.0));
/// pass.push_clip(Clip::rounded_rect(panel, 6.0)).push(Blur::new(4.0)).pop_clip();
/// let keyhole = Sprite::new(ImageId::of("keyhole.png"), panel);
/// pass.push_clip(Clip::from(keyhole).inverted(true)).push(Shape::rect(panel, Color::BLACK)).pop_clip();
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clip {
    /// The region.
    pub shape: ClipShape,
    /// Whether drawing is confined to what lies outside the region instead.
    pub inverted: bool,
}

/// The region of a [`Clip`]. Apart from a rectangle, it is a command that is not shown: each pixel is admitted as far
/// as that command would cover it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClipShape {
    /// While it is upright on screen, it admits the pixels whose centres it holds and costs nothing.
    /// Turned, it has smooth edges.
    Rect(Rect),
    /// A rounded rectangle or a circle.
    Shape(Shape),
    /// A path.
    Path(Path),
    /// A sprite's alpha.
    Sprite(Sprite),
    /// The glyphs of a text.
    Text(Text),
}

impl Clip {
    /// A rectangle.
    pub fn rect(rect: Rect) -> Self {
        rect.into()
    }

    /// A rectangle with round corners.
    pub fn rounded_rect(rect: Rect, radius: f32) -> Self {
        Shape::rounded_rect(rect, radius, Color::WHITE).into()
    }

    /// A circle.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Shape::circle(center, radius, Color::WHITE).into()
    }

    setters!(inverted: bool);
}

macro_rules! clips_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Clip {
            fn from(shape: $kind) -> Self {
                Self { shape: ClipShape::$kind(shape), inverted: false }
            }
        }
    )*};
}

clips_from!(Rect, Shape, Path, Sprite, Text);
