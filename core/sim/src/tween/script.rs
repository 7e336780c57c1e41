//! What a tween is to do, and how one is written.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Commands, Entity};

use super::amount::{Amount, Tweenable};
use super::play::Progress;
use super::{Ease, Field};
use crate::Symbol;

/// Moves fields of its entity over time. When it is over, it is removed and sends
/// [`TweenFinished`](crate::TweenFinished).
///
/// Each method applies to all that comes before it.
///
/// ```
/// # use verbatick_core::{Ease, Field, Tween};
/// let hop = Tween::by(Field::Y, -12.0, 0.3).ease(Ease::OutQuad).ping_pong().repeat(2);
/// let vanish = hop.then(Tween::to(Field::OPACITY, 0.0, 0.2)).despawn();
/// ```
///
/// A value must have its field's type.
///
/// ```compile_fail
/// # use verbatick_core::{Field, Tween};
/// Tween::to(Field::POSITION, 3.0, 1.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Tween {
    pub(super) field: Option<Symbol>,
    pub(super) from: Option<Amount>,
    pub(super) to: Option<Amount>,
    pub(super) by: Option<Amount>,
    pub(super) keys: Vec<Keyframe>,
    pub(super) seconds: f32,
    pub(super) sequence: Vec<Tween>,
    pub(super) parallel: Vec<Tween>,
    pub(super) ease: Option<Ease>,
    pub(super) delay: f32,
    pub(super) repeat: u32,
    pub(super) looping: bool,
    pub(super) ping_pong: bool,
    pub(super) name: Option<Symbol>,
    pub(super) despawn: bool,
    pub(super) progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Keyframe {
    pub(super) at: f32,
    pub(super) value: Amount,
    #[serde(default)]
    pub(super) ease: Option<Ease>,
}

impl Default for Tween {
    fn default() -> Self {
        Self::wait(0.0)
    }
}

/// # Steps
impl Tween {
    /// Moves a field from what it holds when this step starts to `value`.
    pub fn to<T: Tweenable>(field: Field<T>, value: T, seconds: f32) -> Self {
        Self { field: Some(field.name.into()), to: Some(value.wrap()), ..Self::wait(seconds) }
    }

    /// Moves a field from one value to another.
    pub fn between<T: Tweenable>(field: Field<T>, from: T, to: T, seconds: f32) -> Self {
        Self { from: Some(from.wrap()), ..Self::to(field, to, seconds) }
    }

    /// Moves a field by an offset. Repeats add up.
    pub fn by<T: Tweenable + Add>(field: Field<T>, offset: T, seconds: f32) -> Self {
        Self { field: Some(field.name.into()), by: Some(offset.wrap()), ..Self::wait(seconds) }
    }

    /// Moves a field through keyframes. Each has its seconds from the start, its value, and the easing that leads to it.
    pub fn keys<T: Tweenable>(field: Field<T>, keys: impl IntoIterator<Item = (f32, T, Ease)>) -> Self {
        let keys = keys.into_iter().map(|(at, value, ease)| Keyframe { at, value: value.wrap(), ease: Some(ease) });
        Self { field: Some(field.name.into()), keys: keys.collect(), ..Self::default() }
    }

    /// Does nothing for a while.
    pub fn wait(seconds: f32) -> Self {
        Self {
            field: None,
            from: None,
            to: None,
            by: None,
            keys: Vec::new(),
            seconds,
            sequence: Vec::new(),
            parallel: Vec::new(),
            ease: None,
            delay: 0.0,
            repeat: 1,
            looping: false,
            ping_pong: false,
            name: None,
            despawn: false,
            progress: Progress::default(),
        }
    }
}

/// # Joining
impl Tween {
    /// Followed by `next`.
    pub fn then(mut self, next: Self) -> Self {
        if self.sequence.is_empty() || !self.is_plain() {
            return Self { sequence: vec![self, next], ..Self::default() };
        }
        self.sequence.push(next);
        self
    }

    /// With `other` at the same time, until both are over. Where they move the same field, `other` wins.
    pub fn with(mut self, other: Self) -> Self {
        if self.parallel.is_empty() || !self.is_plain() {
            return Self { parallel: vec![self, other], ..Self::default() };
        }
        self.parallel.retain(|part| !part.progress.done);
        self.parallel.push(other);
        // The parts keep their places, and the whole is checked afresh.
        self.progress = Progress::default();
        self
    }

    /// Plays on `entity` beside the tween that it has, if any. Inserting a tween replaces that one.
    pub fn add_to(self, entity: Entity, commands: &mut Commands) {
        commands.run(move |world| {
            let joined = match world.remove::<Self>(entity) {
                Some(playing) => playing.with(self),
                None => self,
            };
            world.insert(entity, joined);
        });
    }

    /// Whether it is no more than its parts, so that another can join them.
    fn is_plain(&self) -> bool {
        let once = self.repeat == 1 && !self.looping && !self.ping_pong;
        once && self.ease.is_none() && self.delay == 0.0 && self.name.is_none() && !self.despawn
    }
}

/// # Manner
impl Tween {
    /// With this easing for every step that has none of its own.
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease: Some(ease), ..self }
    }

    /// Starting after `seconds`. Repeats do not wait again.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    /// Played this many times in all.
    pub fn repeat(self, times: u32) -> Self {
        Self { repeat: times, looping: false, ..self }
    }

    /// Repeated until it is removed.
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// Played forward and then backward, which counts as one time.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Sending a [`TweenFinished`](crate::TweenFinished) of this name when it ends, even as a part of a longer tween.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Despawning the entity when it ends.
    pub fn despawn(self) -> Self {
        Self { despawn: true, ..self }
    }
}
