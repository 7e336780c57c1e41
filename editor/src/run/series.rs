//! A numeric field at every tick.

use std::ops::RangeInclusive;

use verbatick_ecs::{Value, World};

use crate::field::Field;

/// The ticks whose least and greatest values are kept, so that drawing a long run visits few of its values.
const BLOCK: usize = 64;
const NO_VALUES: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

pub(crate) struct Series {
    field: Field,
    first: u64,
    /// NaN where there is no such field, or it is no number.
    values: Vec<f64>,
    /// Of each whole block.
    bounds: Vec<[f64; 2]>,
}

impl Series {
    pub(super) fn new(field: Field, start: &World) -> Self {
        let mut series = Self { field, first: start.tick(), values: Vec::new(), bounds: Vec::new() };
        series.note(start);
        series
    }

    pub(crate) fn field(&self) -> &Field {
        &self.field
    }

    /// The last tick that it has.
    pub(crate) fn last(&self) -> u64 {
        self.first + self.values.len() as u64 - 1
    }

    /// Takes the value, if that is the next one.
    pub(super) fn note(&mut self, world: &World) {
        if world.tick() != self.first + self.values.len() as u64 {
            return;
        }
        let number = self.field.read(world).and_then(|value| match value {
            Value::Bool(truth) => Some(f64::from(u8::from(truth))),
            _ => value.as_f64(),
        });
        self.values.push(number.filter(|number| number.is_finite()).unwrap_or(f64::NAN));
        if self.values.len().is_multiple_of(BLOCK) {
            self.bounds.push(widest(self.values[self.values.len() - BLOCK..].iter().map(|value| [*value; 2])));
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.values.truncate((tick - self.first) as usize + 1);
        self.bounds.truncate(self.values.len() / BLOCK);
    }

    /// The least and the greatest value of these ticks, if they have any.
    pub(crate) fn bounds(&self, ticks: RangeInclusive<u64>) -> Option<[f64; 2]> {
        let end = (ticks.end().min(&self.last()).checked_sub(self.first)? + 1) as usize;
        let start = (ticks.start().saturating_sub(self.first) as usize).min(end);
        let blocks = start.div_ceil(BLOCK)..end / BLOCK;
        let (whole, loose): (&[_], [&[f64]; 2]) = match blocks.is_empty() {
            true => (&[], [&self.values[start..end], &[]]),
            false => {
                let ends = [&self.values[start..blocks.start * BLOCK], &self.values[blocks.end * BLOCK..end]];
                (&self.bounds[blocks], ends)
            }
        };
        let found = widest(loose.into_iter().flatten().map(|value| [*value; 2]).chain(whole.iter().copied()));
        (found != NO_VALUES).then_some(found)
    }
}

/// A NaN is neither less nor greater than anything, and so is passed over.
fn widest(bounds: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    bounds.fold(NO_VALUES, |[least, most], [low, high]| {
        [if low < least { low } else { least }, if high > most { high } else { most }]
    })
}
