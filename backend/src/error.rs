use verbatick_draw::MAX_IMAGE_SIDE;

use crate::FeatureLevel;

/// The most commands in a draw list.
pub const MAX_COMMANDS: usize = 4_000_000;

/// The most quads that a draw list may come to. Each visible glyph is one.
pub const MAX_QUADS: usize = 2 * MAX_COMMANDS;

/// The most clips in force at once.
pub const MAX_CLIP_DEPTH: usize = 64;

/// The most bytes of masks that one frame may show.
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
    /// A pass's transform holds a NaN or an infinity.
    #[error("passes[{pass}]: the camera holds a NaN or an infinity")]
    NonFiniteCamera {
        /// Which pass.
        pass: usize,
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
    /// A pop has no push before it, or a push has no pop in its pass.
    #[error("passes[{pass}].commands[{command}]: unbalanced clip; each push needs one pop later in the same pass")]
    UnbalancedClip {
        /// Which pass.
        pass: usize,
        /// The push or pop that lacks a partner.
        command: usize,
    },
    /// More than [`MAX_CLIP_DEPTH`] clips are in force.
    #[error("passes[{pass}].commands[{command}]: clips are nested more than {MAX_CLIP_DEPTH} deep")]
    ClipDepth {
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
    /// The list comes to more than [`MAX_QUADS`] quads or [`MAX_MASK_BYTES`] of masks.
    #[error(
        "passes[{pass}].commands[{command}]: the frame needs more than {MAX_QUADS} quads or {} MiB of masks",
        MAX_MASK_BYTES >> 20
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
