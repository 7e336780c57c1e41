//! What a tween from a file, or from a slip in code, can get wrong.

use verbatick_ecs::{Value, from_value};

use super::Tween;
use super::amount::Amount;
use super::field::Fields;
use crate::Vocabulary;

/// A saved tween of this depth still fits the value tree.
const MOST_DEPTH: u32 = 32;

impl Vocabulary {
    /// Says what is wrong with a scene's tween. One that is only some changes to a prefab's is checked when it starts.
    pub(crate) fn check_tween(&self, written: &Value) -> Result<(), String> {
        let tween: Tween = from_value(written).map_err(|error| error.to_string())?;
        let moves = tween.to.is_some() || tween.by.is_some() || !tween.keys.is_empty();
        let partial = tween.field.is_some() != moves || (tween.from.is_some() && !moves);
        if self.ignore_unknown || partial { Ok(()) } else { tween.check(self.world.resource()) }
    }
}

impl Tween {
    /// Gives the path to the first mistake, and its cause.
    pub(super) fn check(&self, fields: &Fields) -> Result<(), String> {
        self.check_at(fields, 0).map_err(|cause| format!("tween{cause}"))
    }

    fn check_at(&self, fields: &Fields, depth: u32) -> Result<(), String> {
        if depth > MOST_DEPTH {
            return Err(format!(": it is nested more than {MOST_DEPTH} deep"));
        }
        for (name, seconds) in [("seconds", self.seconds), ("delay", self.delay)] {
            if !(seconds >= 0.0 && seconds.is_finite()) {
                return Err(format!(".{name}: {seconds} is not a time; give 0 or more seconds"));
            }
        }
        let jobs = [self.to.is_some(), self.by.is_some(), !self.keys.is_empty()];
        let parts = [("sequence", &self.sequence), ("parallel", &self.parallel)];
        let moves = jobs.iter().filter(|given| **given).count();
        let groups = parts.iter().filter(|(_, parts)| !parts.is_empty()).count();
        if moves + groups > 1 {
            return Err(": give only one of `to`, `by`, `keys`, `sequence` and `parallel`".into());
        } else if self.seconds > 0.0 && (groups > 0 || !self.keys.is_empty()) {
            return Err(".seconds: its parts or keys say how long it takes".into());
        }
        match self.field {
            Some(_) if moves == 0 => return Err(": a `field` needs `to`, `by` or `keys`".into()),
            Some(name) => self.check_values(fields, &name)?,
            None if moves > 0 || self.from.is_some() => return Err(": it has a value but no `field`".into()),
            None => {}
        }
        for (list, parts) in parts {
            for (index, part) in parts.iter().enumerate() {
                part.check_at(fields, depth + 1).map_err(|cause| format!(".{list}[{index}]{cause}"))?;
            }
        }
        Ok(())
    }

    fn check_values(&self, fields: &Fields, name: &str) -> Result<(), String> {
        let kind = fields.find(name).map_err(|cause| format!(".field: {cause}"))?.kind;
        let ends = [("from", self.from), ("to", self.to), ("by", self.by)];
        for (place, value) in ends.into_iter().chain(self.keys.iter().map(|key| ("keys", Some(key.value)))) {
            match value {
                Some(value) if value.kind() != kind => {
                    return Err(format!(".{place}: {name:?} takes {kind}, not {}", value.kind()));
                }
                Some(value) if !value.is_finite() => return Err(format!(".{place}: the value is not finite")),
                _ => {}
            }
        }
        if matches!(self.by, Some(Amount::Color(_))) {
            return Err(".by: a colour has no offset; give `to`".into());
        }
        let mut earliest = 0.0;
        for (index, key) in self.keys.iter().enumerate() {
            if !(key.at >= earliest && key.at.is_finite()) {
                return Err(format!(".keys[{index}].at: {} is out of order; give {earliest} or more seconds", key.at));
            }
            earliest = key.at;
        }
        Ok(())
    }
}
