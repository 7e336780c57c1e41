//! Lowers a draw list to a frame.

mod cache;
mod effects;
mod geometry;
mod images;
mod layers;
mod material;
mod mesh;
mod passes;
mod primitives;
mod raster;
mod scopes;
mod shape;
mod sprite;
mod target;
mod text;
mod triangle;

use std::fmt;

use verbatick_draw::{Command, DrawList, Effect, ImageId, Images, MAX_IMAGE_SIDE, Pass};
use verbatick_math::UVec2;

use self::effects::Effects;
use self::images::ImageTable;
use self::layers::LayerPool;
use self::material::Programs;
use self::primitives::Primitives;
use self::scopes::Scopes;
use self::target::{Ink, Target};
use self::text::TextCaches;
use crate::counters::timed;
use crate::{DrawError, Frame, MAX_COMMANDS};

/// Lowers draw lists to frames. Keep one from frame to frame: it reuses its memory, text layouts and masks, none of
/// which ever changes a picture.
pub struct Preparer {
    frame: Frame,
    pool: LayerPool,
    lowering: Lowering,
}

impl fmt::Debug for Preparer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preparer").finish_non_exhaustive()
    }
}

impl Preparer {
    /// A preparer with empty caches.
    pub fn new() -> Self {
        let lowering = Lowering {
            images: ImageTable::new(),
            text: TextCaches::new(),
            primitives: Primitives::new(),
            effects: Effects::new(),
            programs: Programs::new(),
        };
        Self { frame: Frame::default(), pool: LayerPool::default(), lowering }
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

        let (lowered, time) = timed(|| {
            self.frame.begin(size, list.background.premultiplied());
            self.pool.begin_frame();
            self.lowering.images.begin_frame();
            self.lowering.text.begin_frame(&list.fonts);
            let lowered = self.lower_passes(Inputs { list, images });
            self.frame.end_stages();
            self.lowering.end_frame();
            lowered
        });
        (self.frame.commands, self.frame.prepare_time) = (list.command_count(), time);
        lowered.map(|()| &self.frame)
    }

    /// The bytes that its caches hold. Beyond what the latest frame shows, each keeps to a fixed budget.
    #[doc(hidden)]
    pub fn cached_bytes(&self) -> usize {
        let Lowering { images, text, primitives, effects, programs } = &self.lowering;
        text.bytes() + primitives.bytes() + effects.bytes() + programs.bytes() + images.remade.bytes()
    }
}

impl Default for Preparer {
    fn default() -> Self {
        Self::new()
    }
}

/// What commands refer to.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    list: &'a DrawList,
    images: &'a Images,
}

/// What each kind of command keeps from frame to frame.
struct Lowering {
    images: ImageTable,
    text: TextCaches,
    primitives: Primitives,
    effects: Effects,
    programs: Programs,
}

impl Lowering {
    fn end_frame(&mut self) {
        self.text.end_frame();
        self.primitives.end_frame();
        self.effects.end_frame();
        self.programs.end_frame();
        self.images.remade.end_frame();
    }

    fn lower_pass(&mut self, index: usize, pass: &Pass, inputs: Inputs, to: &mut Target) -> Result<(), DrawError> {
        let mut scopes = Scopes::default();
        for (number, command) in pass.commands.iter().enumerate() {
            let lowered = match command {
                Command::Sprite(sprite) => sprite::lower(sprite, inputs.images, &mut self.images, to),
                Command::PushClip(clip) => scopes.push_clip(number, clip, to, |mask, to| self.draw(mask, inputs, to)),
                Command::PushGroup(group) => scopes.push_group(number, *group, to),
                Command::PushTransform(transform) => scopes.push_transform(number, *transform, to),
                Command::PopClip => scopes.pop("clip", to),
                Command::PopGroup => scopes.pop("group", to),
                Command::PopTransform => scopes.pop("transform", to),
                _ => self.draw(command, inputs, to),
            };
            lowered.and_then(|()| to.check_size()).map_err(|fault| fault.at(index, number))?;
        }
        scopes.unclosed().map_or(Ok(()), |(push, kind)| Err(Fault::Unbalanced(kind).at(index, push)))
    }

    /// Lowers a command that is neither a push nor a pop.
    fn draw(&mut self, command: &Command, Inputs { images, .. }: Inputs, to: &mut Target) -> Result<(), Fault> {
        match command {
            Command::Sprite(sprite) => sprite::lower(sprite, images, &mut self.images, to),
            Command::Shape(shape) => shape::lower_shape(shape, to),
            Command::Line(line) => shape::lower_line(line, to),
            Command::Text(text) => self.text.lower(text, to),
            Command::Mesh(mesh) => mesh::lower(mesh, images, &mut self.images, to),
            Command::Material(sprite) => self.programs.lower_sprite(sprite, images, &mut self.images, to),
            Command::Effect(effect) => match &**effect {
                Effect::Material(material) => self.programs.lower_effect(material, images, &mut self.images, to),
                effect => self.effects.lower(effect, &mut self.images, to),
            },
            _ => self.primitives.lower(command, images, &mut self.images, to),
        }
    }
}

/// What is wrong with a command, before its place is known.
enum Fault {
    NonFinite(&'static str),
    /// Any other reason, in words for the game's author.
    Invalid(String),
    StaleImage(ImageId),
    Unbalanced(&'static str),
    TooDeep,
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
            Self::StaleImage(image) => DrawError::StaleImage { pass, command, image },
            Self::Unbalanced(kind) => DrawError::Unbalanced { pass, command, kind },
            Self::TooDeep => DrawError::TooDeep { pass, command },
            Self::TooLarge => DrawError::FrameTooLarge { pass, command },
            Self::Unknown => DrawError::UnknownCommand { pass, command },
        }
    }
}
