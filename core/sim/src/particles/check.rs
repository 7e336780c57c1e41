//! The bounds within which an effect can be worked out.

use verbatick_ecs::{Value, from_value};

use super::{Emitter, ParticleEffect, Spread};
use crate::Vocabulary;

const LONGEST_LIFE: f32 = 3_600.0;
const LARGEST: f32 = 1e9;
const LONGEST_LIST: usize = 1_024;

impl Vocabulary {
    /// Says what is wrong with a scene's emitter.
    pub(crate) fn check_emitter(written: &Value) -> Result<(), String> {
        let emitter: Emitter = from_value(written).map_err(|error| error.to_string())?;
        emitter.check_rate().and_then(|()| emitter.effect.check()).map_err(|cause| format!("emitter.{cause}"))
    }
}

impl ParticleEffect {
    /// Gives the first field that is wrong, and why.
    pub(super) fn check(&self) -> Result<(), String> {
        let lists = [("sizes", self.sizes.len()), ("colors", self.colors.len()), ("frames", self.frames.len())];
        if let Some((name, length)) = lists.into_iter().find(|(_, length)| *length > LONGEST_LIST) {
            return Err(format!("effect.{name} has {length} values; the most is {LONGEST_LIST}"));
        }
        let ends = |spread: Spread| [spread.0, spread.1];
        within("effect.life", ends(self.life), 0.0, LONGEST_LIFE)?;
        within("effect.size", ends(self.size), 0.0, LARGEST)?;
        within("effect.sizes", self.sizes.iter().copied(), 0.0, LARGEST)?;
        within("effect.drag", [self.drag], 0.0, LARGEST)?;
        within("effect.streak", [self.streak], 0.0, LONGEST_LIFE)?;
        within("effect.shape", [self.shape.reach()], 0.0, LARGEST)?;
        let corners = self.frames.iter().flat_map(|frame| [frame.min.x, frame.min.y, frame.max.x, frame.max.y]);
        within("effect.frames", corners, -LARGEST, LARGEST)?;
        let signed = [
            ("effect.speed", ends(self.speed)),
            ("effect.direction", ends(self.direction)),
            ("effect.angle", ends(self.angle)),
            ("effect.spin", ends(self.spin)),
            ("effect.gravity", self.gravity.to_array()),
            ("effect.inherit", [self.inherit; 2]),
            ("effect.depth", [self.depth; 2]),
        ];
        signed.into_iter().try_for_each(|(name, numbers)| within(name, numbers, -LARGEST, LARGEST))
    }
}

impl Emitter {
    pub(super) fn check_rate(&self) -> Result<(), String> {
        within("rate", [self.rate], 0.0, LARGEST)
    }
}

fn within(name: &str, numbers: impl IntoIterator<Item = f32>, least: f32, most: f32) -> Result<(), String> {
    let wrong = numbers.into_iter().find(|number| !(least..=most).contains(number));
    wrong.map_or(Ok(()), |number| Err(format!("{name} has {number}; it must be from {least} to {most}")))
}
