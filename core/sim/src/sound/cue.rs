use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use verbatick_ecs::World;
use verbatick_math::Vec2;

use super::{Buses, Heard};
use crate::{Handle, Symbol, Time};

/// The event that plays a WAV or Ogg file once: `commands.send(Sound::new("coin.wav").at(position))`.
///
/// It plays to its end, through pauses and slow motion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[must_use = "a sound plays when it is sent"]
pub struct Sound {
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
    /// Where it is in the world. Without a position it is heard alike everywhere.
    pub position: Option<Vec2>,
    /// The distance at which it has faded to nothing; the view's diagonal if absent.
    pub range: Option<f32>,
}

impl Default for Sound {
    fn default() -> Self {
        Self::new(Handle::default())
    }
}

impl Sound {
    /// The file as it is, in the middle, on the effects bus.
    pub fn new(file: impl Into<Handle<Sound>>) -> Self {
        let (file, bus) = (file.into(), Buses::EFFECTS.into());
        Self { file, bus, volume: 1.0, pitch: 1.0, pan: 0.0, position: None, range: None }
    }

    /// At a place in the world, which pans it and fades it with distance.
    pub fn at(self, position: Vec2) -> Self {
        Self { position: Some(position), ..self }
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

    /// Heard up to this far from its position.
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// On this bus.
    pub fn with_bus(self, bus: impl Into<Symbol>) -> Self {
        Self { bus: bus.into(), ..self }
    }
}

/// The cues from before the last tick, each with the tick that sent it. A rollback runs ticks again where no mixer
/// sees them, and this is how a cue that it adds is still heard.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct RecentSounds(pub(super) VecDeque<(u64, Sound)>);

impl RecentSounds {
    /// How many ticks a cue is kept for: half a second, after which it is too late to play.
    pub(super) fn span(time: Time) -> u64 {
        time.tick_rate().div_ceil(2).into()
    }

    /// Takes in the last tick's cues, and forgets the old ones.
    pub(super) fn update(world: &mut World) {
        let time = Time::of(world);
        let expired = |(tick, _): &(u64, Sound)| time.tick().saturating_sub(*tick) > Self::span(time);
        if world.events::<Sound>().len() == 0 && !world.resource::<Self>().0.front().is_some_and(expired) {
            return;
        }
        let mut recent = std::mem::take(&mut world.resource_mut::<Self>().0);
        recent.retain(|cue| !expired(cue));
        recent.extend(
            world.events::<Sound>().take(Heard::EARLIER_CUES).map(|sound| (time.tick().saturating_sub(1), *sound)),
        );
        recent.drain(..recent.len().saturating_sub(Heard::EARLIER_CUES));
        world.resource_mut::<Self>().0 = recent;
    }
}
