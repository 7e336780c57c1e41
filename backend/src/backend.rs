use verbatick_draw::{DrawList, Image, Images};
use verbatick_math::UVec2;

use crate::{Counters, DrawError, FeatureLevel, Frame, Preparer};

/// Something that turns frames into pixels.
pub trait Backend {
    /// A short name for messages, such as "software".
    fn name(&self) -> &str;

    /// The highest level of which it draws everything.
    fn feature_level(&self) -> FeatureLevel;

    /// Draws a frame off screen. The picture depends on nothing that was drawn before.
    fn render(&mut self, frame: &Frame) -> Result<Image, DrawError>;

    /// What the latest frame took.
    fn counters(&self) -> Counters;
}

/// A backend that also has a window.
pub trait Presenter: Backend {
    /// Shows a frame that was prepared at the window's size in pixels. It follows changes of size by itself.
    fn present(&mut self, frame: &Frame) -> Result<Presented, DrawError>;

    /// Asks it to wait for the display before each frame, as it does at first, or not to.
    fn set_vsync(&mut self, vsync: bool);
}

/// What became of a frame that was offered to a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presented {
    /// It is on its way to the screen.
    Shown,
    /// The window is minimised, hidden or busy, so nothing was drawn. Offer the next frame as usual.
    Skipped,
}

/// Draws a list off screen at `size` pixels. For more than one frame, keep a [`Preparer`] and its caches.
pub fn render(backend: &mut dyn Backend, list: &DrawList, images: &Images, size: UVec2) -> Result<Image, DrawError> {
    let mut preparer = Preparer::new();
    let frame = preparer.prepare(list, images, size)?;
    frame.check(backend.feature_level())?;
    backend.render(frame)
}
