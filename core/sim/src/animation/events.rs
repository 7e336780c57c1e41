use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;

use crate::Symbol;

/// The event that an animation came to a frame that its clip marks with
/// [`AnimationClip::event`](crate::AnimationClip::event).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AnimationEvent {
    /// Whose animation it is.
    pub entity: Entity,
    /// The clip that is playing.
    pub clip: Symbol,
    /// Which of the clip's frames it came to, from 0.
    pub frame: u32,
    /// What the clip calls the event.
    pub name: Symbol,
}

/// The event that a clip that does not loop came to its end, or to its start when played backward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AnimationFinished {
    /// Whose animation it is.
    pub entity: Entity,
    /// The clip that finished.
    pub clip: Symbol,
}
