//! What drawing backends share. A [`Preparer`] lowers a draw list to a [`Frame`] of quads, settling every question of
//! geometry in integers, and a [`Backend`] only colours their pixels. That is why all backends draw the same picture.
//!
//! ```
//! use verbatick_backend::{Paint, Preparer};
//! use verbatick_draw::{Color, DrawList, Images, PassKind, Shape};
//! use verbatick_math::{Affine2, Rect, uvec2, vec2};
//!
//! let mut list = DrawList::new(vec2(320.0, 180.0), Color::BLACK);
//! list.add_pass(PassKind::Ui, Affine2::IDENTITY).push(Shape::rect(Rect::new(10.0, 10.0, 5.0, 5.0), Color::RED));
//!
//! let mut preparer = Preparer::new();
//! let frame = preparer.prepare(&list, &Images::new(), uvec2(640, 360))?;
//! let quad = &frame.quads()[0];
//! assert_eq!((quad.bounds.left, quad.bounds.width(), quad.paint), (20, 10, Paint::Solid));
//! # Ok::<(), verbatick_backend::DrawError>(())
//! ```

mod axis;
mod backend;
mod compare;
mod counters;
mod error;
mod frame;
mod pixel_rect;
mod prepare;
mod tolerance;

pub use axis::Axis;
pub use backend::{Backend, Presented, Presenter, render};
pub use compare::{Difference, Mismatch, compare, difference_image};
pub use counters::Counters;
pub use error::{DrawError, MAX_COMMANDS, MAX_LAYER_BYTES, MAX_MASK_BYTES, MAX_NESTING, MAX_QUADS, MAX_STAGES};
#[cfg(feature = "materials")]
pub use frame::MaterialPaint;
pub use frame::{
    Convolve, EffectPaint, FeatureLevel, Frame, ImagePaint, Mask, MaskPaint, Mix, Paint, Quad, QuadBlend, Recolor,
    RoundedBox, ShapePaint, Shrink, Stage, Texture, Triangle,
};
pub use pixel_rect::PixelRect;
pub use prepare::Preparer;
pub use tolerance::Tolerance;
