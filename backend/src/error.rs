use verbatick_draw::{ImageId, MAX_IMAGE_SIDE};

use crate::FeatureLevel;

/// The most commands in a draw list.
pub const MAX_COMMANDS: usize = 4_000_000;

/// The most quads that a draw list may come to. Each visible glyph is one.
pub const MAX_QUADS: usize = 2 * MAX_COMMANDS;

/// The most clips, groups and transforms in force at once.
pub const MAX_NESTING: usize = 64;

/// The most stages in a frame. A group takes two, and a clip that is not an upright rectangle takes five.
pub const MAX_STAGES: usize = 1 << 16;

/// The most bytes of layers that one frame may use, apart from the output.
pub const MAX_LAYER_BYTES: usize = 1 << 30;

/// The most bytes of masks and of materials' numbers that one frame may hold.
pub const MAX_MASK_BYTES: usize = 256 << 20;

/// Why a frame was not drawn. Passes and commands are numbered from zero.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The view has no area, or is not finite.
    #[error("the view is {width}×{height} units; each side must be finite and above zero")]
    ViewSize {
        /// Its width.
        width: f32,
        /// Its height.
        height: f32,
    },
    /// A side of the output is zero, or longer than [`MAX_IMAGE_SIDE`].
    #[error("the output is {width}×{height} pixels; each side must be from 1 to {MAX_IMAGE_SIDE}")]
    OutputSize {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
    },
    /// A pass's transform or viewport holds a NaN or an infinity.
    #[error("passes[{pass}]: the camera holds a NaN or an infinity")]
    NonFiniteCamera {
        /// Which pass.
        pass: usize,
    },
    /// The world's scale is not above zero, or gives it a side longer than [`MAX_IMAGE_SIDE`].
    #[error("the world's scale is {0}; it must be above zero, and give at most {MAX_IMAGE_SIDE} pixels a side")]
    WorldScale(f32),
    /// A pass cannot be drawn as it stands.
    #[error("passes[{pass}]: {reason}")]
    InvalidPass {
        /// Which pass.
        pass: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// A command holds a NaN or an infinity.
    #[error("passes[{pass}].commands[{command}]: the {kind} holds a NaN or an infinity")]
    NonFiniteGeometry {
        /// Which pass.
        pass: usize,
        /// Which of its commands.
        command: usize,
        /// What the command is, such as "sprite".
        kind: &'static str,
    },
    /// A command cannot be drawn as it stands.
    #[error("passes[{pass}].commands[{command}]: {reason}")]
    InvalidCommand {
        /// Which pass.
        pass: usize,
        /// Which of its commands.
        command: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// A command reads an image that has been removed, or a render target that is not drawn yet.
    #[error(
        "passes[{pass}].commands[{command}]: {image:?} is stale: it was removed, or is a render target that this pass \
         or only a later one draws"
    )]
    StaleImage {
        /// Which pass.
        pass: usize,
        /// Which of its commands.
        command: usize,
        /// Which image.
        image: ImageId,
    },
    /// A pop does not match the latest push, or a push has no pop in its pass.
    #[error("passes[{pass}].commands[{command}]: unbalanced {kind}; pushes and pops must nest, within one pass")]
    Unbalanced {
        /// Which pass.
        pass: usize,
        /// The push or pop that lacks a partner.
        command: usize,
        /// "clip", "group" or "transform".
        kind: &'static str,
    },
    /// More than [`MAX_NESTING`] clips, groups and transforms are in force.
    #[error("passes[{pass}].commands[{command}]: clips, groups and transforms are nested more than {MAX_NESTING} deep")]
    TooDeep {
        /// Which pass.
        pass: usize,
        /// The push that is one too many.
        command: usize,
    },
    /// The list has more than [`MAX_COMMANDS`] commands.
    #[error("the draw list has {count} commands; the limit is {MAX_COMMANDS}")]
    TooManyCommands {
        /// How many it has.
        count: usize,
    },
    /// The list comes to more than [`MAX_QUADS`], [`MAX_STAGES`], [`MAX_MASK_BYTES`] or [`MAX_LAYER_BYTES`].
    #[error(
        "passes[{pass}].commands[{command}]: the frame needs more than {MAX_QUADS} quads, {MAX_STAGES} stages, {} MiB \
         of masks or {} MiB of layers",
        MAX_MASK_BYTES >> 20,
        MAX_LAYER_BYTES >> 20
    )]
    FrameTooLarge {
        /// Which pass.
        pass: usize,
        /// The command that passed the limit.
        command: usize,
    },
    /// A command comes from a later version of `verbatick-draw` than this crate knows.
    #[error("passes[{pass}].commands[{command}]: this version of verbatick-backend does not know the command")]
    UnknownCommand {
        /// Which pass.
        pass: usize,
        /// Which of its commands.
        command: usize,
    },
    /// The frame holds something that the backend does not know.
    #[error("the frame needs feature level {needed}, but the backend draws only level {supported}")]
    FeatureLevel {
        /// The frame's level.
        needed: FeatureLevel,
        /// The backend's level.
        supported: FeatureLevel,
    },
    /// The frame is valid, but too much for this device.
    #[error("{0}")]
    DeviceLimit(String),
    /// The device or the window cannot be used.
    #[error("{0}")]
    Device(String),
}
