//! Lowers a draw list to a frame.

mod cache;
mod clip;
mod geometry;
mod images;
mod primitives;
mod raster;
mod shape;
mod sprite;
mod target;
mod text;

use verbatick_draw::{Color, Command, DrawList, Images, MAX_IMAGE_SIDE, Pass, Viewport};
use verbatick_math::UVec2;

use self::clip::Region;
use self::geometry::{Transform, pixels_between, point};
use self::images::ImageTable;
use self::primitives::Primitives;
use self::target::{Ink, Target};
use self::text::TextCaches;
use crate::{DrawError, Frame, MAX_CLIP_DEPTH, MAX_COMMANDS, Paint, PixelRect, Quad, QuadBlend};

/// Lowers draw lists to frames. Keep one from frame to frame: it reuses its memory, text layouts and glyph masks,
/// none of which ever changes a picture.
pub struct Preparer {
    frame: Frame,
    images: ImageTable,
    text: TextCaches,
    primitives: Primitives,
}

impl Preparer {
    /// A preparer with empty caches.
    pub fn new() -> Self {
        let (quads, images, masks, boxes) = Default::default();
        let frame = Frame { size: UVec2::ZERO, background: [0; 4], quads, images, masks, mask_bytes: 0, boxes };
        Self { frame, images: ImageTable::new(), text: TextCaches::new(), primitives: Primitives::new() }
    }

    /// Lowers `list` for an output of `size` pixels, into which its view is fitted between black bars.
    /// A size of zero gives an empty frame, which a window skips.
    pub fn prepare(&mut self, list: &DrawList, images: &Images, size: UVec2) -> Result<&Frame, DrawError> {
        if size.max_element() > MAX_IMAGE_SIDE {
            return Err(DrawError::OutputSize { width: size.x, height: size.y });
        }
        if !(list.view_size.is_finite() && list.view_size.min_element() > 0.0) {
            return Err(DrawError::ViewSize { width: list.view_size.x, height: list.view_size.y });
        }
        if list.command_count() > MAX_COMMANDS {
            return Err(DrawError::TooManyCommands { count: list.command_count() });
        }

        let viewport = Viewport::fit(list.view_size, size);
        let (scale, corner) = (f64::from(viewport.scale()), point(viewport.rect().min));
        let to_output = Transform { x_axis: [scale, 0.0], y_axis: [0.0, scale], origin: corner };
        let view = pixels_between(corner, point(viewport.rect().max), PixelRect::of_size(size));

        self.begin_frame(size, list.background, view);
        let lowered = (list.passes.iter().enumerate())
            .try_for_each(|(index, pass)| self.lower_pass(index, pass, images, &to_output, view));
        self.text.end_frame();
        self.primitives.end_frame();
        self.images.remade.end_frame();
        lowered.map(|()| &self.frame)
    }

    /// The bytes that its caches hold. Beyond what the latest frame shows, each keeps to a fixed budget.
    pub fn cached_bytes(&self) -> usize {
        self.text.bytes() + self.primitives.bytes() + self.images.remade.bytes()
    }

    fn begin_frame(&mut self, size: UVec2, background: Color, view: PixelRect) {
        let frame = &mut self.frame;
        (frame.size, frame.background) = (size, background.premultiplied());
        frame.quads.clear();
        frame.images.clear();
        frame.masks.clear();
        frame.mask_bytes = 0;
        frame.boxes.clear();
        self.images.begin_frame();

        let output = PixelRect::of_size(size);
        let bars = [
            PixelRect { bottom: view.top, ..output },
            PixelRect { top: view.bottom, ..output },
            PixelRect { left: 0, right: view.left, ..view },
            PixelRect { left: view.right, right: output.right, ..view },
        ];
        let black =
            |bounds| Quad { bounds, color: Color::BLACK.premultiplied(), blend: QuadBlend::Over, paint: Paint::Solid };
        frame.quads.extend(bars.into_iter().filter(|bar| !bar.is_empty()).map(black));
    }

    fn lower_pass(
        &mut self,
        index: usize,
        pass: &Pass,
        images: &Images,
        to_output: &Transform,
        view: PixelRect,
    ) -> Result<(), DrawError> {
        if !pass.transform.is_finite() {
            return Err(DrawError::NonFiniteCamera { pass: index });
        }
        let camera = to_output.after(&pass.transform.into());
        let mut target = Target { frame: &mut self.frame, camera, region: Region::new(view) };
        // For each clip in force, the command that pushed it and the region before it.
        let mut outer: Vec<(usize, Region)> = Vec::new();

        for (number, command) in pass.commands.iter().enumerate() {
            let lowered = match command {
                Command::Sprite(sprite) => sprite::lower(sprite, images, &mut self.images, &mut target),
                Command::Shape(shape) => shape::lower_shape(shape, &mut target),
                Command::Line(line) => shape::lower_line(line, &mut target),
                Command::Text(text) => self.text.lower(text, &mut target),
                Command::Path(_)
                | Command::Shadow(_)
                | Command::NineSlice(_)
                | Command::TiledSprite(_)
                | Command::Tiles(_)
                | Command::Particles(_) => self.primitives.lower(command, images, &mut self.images, &mut target),
                Command::PushClip(_) if outer.len() == MAX_CLIP_DEPTH => Err(Fault::ClipDepth),
                Command::PushClip(clip) => match clip.shape {
                    verbatick_draw::ClipShape::Rect(rect) if !rect.is_finite() => Err(Fault::NonFinite("clip")),
                    verbatick_draw::ClipShape::Rect(rect) => {
                        outer.push((number, target.region));
                        target.region = target.region.narrowed(rect, &camera);
                        Ok(())
                    }
                    _ => Err(Fault::Unknown),
                },
                Command::PopClip => outer.pop().map(|(_, region)| target.region = region).ok_or(Fault::UnbalancedClip),
                _ => Err(Fault::Unknown),
            };
            lowered.and_then(|()| target.check_size()).map_err(|fault| fault.at(index, number))?;
        }
        outer.last().map_or(Ok(()), |(push, _)| Err(Fault::UnbalancedClip.at(index, *push)))
    }
}

impl Default for Preparer {
    fn default() -> Self {
        Self::new()
    }
}

/// What is wrong with a command, before its place is known.
enum Fault {
    NonFinite(&'static str),
    /// Any other reason, in words for the game's author.
    #[allow(dead_code)]
    Invalid(String),
    UnbalancedClip,
    ClipDepth,
    TooLarge,
    /// It comes from a later version of the draw list than this crate.
    Unknown,
}

impl Fault {
    #[cold]
    fn at(self, pass: usize, command: usize) -> DrawError {
        match self {
            Self::NonFinite(kind) => DrawError::NonFiniteGeometry { pass, command, kind },
            Self::Invalid(reason) => DrawError::InvalidCommand { pass, command, reason },
            Self::UnbalancedClip => DrawError::UnbalancedClip { pass, command },
            Self::ClipDepth => DrawError::ClipDepth { pass, command },
            Self::TooLarge => DrawError::FrameTooLarge { pass, command },
            Self::Unknown => DrawError::UnknownCommand { pass, command },
        }
    }
}
