use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

use super::{Buses, Sound};
use crate::{Handle, Symbol};

/// Repeats a file for as long as its entity has this component, and then fades it out. Change its fields as it plays.
///
/// It follows slow motion and holds in a pause, unless the entity has [`RealTime`](crate::RealTime).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct SoundLoop {
    /// The asset.
    pub file: Handle<Sound>,
    /// The bus that it plays on.
    pub bus: Symbol,
    /// Multiplies its samples; from 0 to 16.
    pub volume: f32,
    /// Its speed, so 2 is an octave up; from 1/16 to 16.
    pub pitch: f32,
    /// From −1, the left, to 1, the right. It is added to the pan that a position gives.
    pub pan: f32,
    /// Whether it comes from where its entity is. One without a [`Transform`](crate::Transform) is heard everywhere.
    pub positional: bool,
    /// The distance at which it has faded to nothing; the view's diagonal if absent.
    pub range: Option<f32>,
}

impl Default for SoundLoop {
    fn default() -> Self {
        Self::new(Handle::default())
    }
}

impl SoundLoop {
    /// The file as it is, from where the entity is, on the effects bus.
    pub fn new(file: impl Into<Handle<Sound>>) -> Self {
        let (file, bus) = (file.into(), Buses::EFFECTS.into());
        Self { file, bus, volume: 1.0, pitch: 1.0, pan: 0.0, positional: true, range: None }
    }

    /// At this volume.
    pub fn with_volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// At this pitch.
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// With this pan.
    pub fn with_pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Heard up to this far from its entity.
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// On this bus.
    pub fn with_bus(self, bus: impl Into<Symbol>) -> Self {
        Self { bus: bus.into(), ..self }
    }

    /// Heard alike wherever its entity is, as rain is.
    pub fn everywhere(self) -> Self {
        Self { positional: false, ..self }
    }

    pub(super) fn as_sound(&self, position: Option<Vec2>) -> Sound {
        let Self { file, bus, volume, pitch, pan, positional, range } = *self;
        Sound { file, bus, volume, pitch, pan, position: position.filter(|_| positional), range }
    }
}
