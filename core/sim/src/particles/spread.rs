use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Deserializer, Serialize};
use verbatick_math::{lerp, max};

/// The two numbers between which each particle draws its own. It is made from a range or from one number, and a scene
/// writes it as `[2, 5]` or as `3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread(pub f32, pub f32);

impl Spread {
    #[inline(always)]
    pub(super) fn at(self, share: f32) -> f32 {
        lerp(self.0, self.1, share)
    }

    /// The furthest from 0 that it gets.
    pub(super) fn most(self) -> f32 {
        max(self.0.abs(), self.1.abs())
    }
}

impl From<f32> for Spread {
    fn from(always: f32) -> Self {
        Self(always, always)
    }
}

impl From<Range<f32>> for Spread {
    fn from(range: Range<f32>) -> Self {
        Self(range.start, range.end)
    }
}

impl From<RangeInclusive<f32>> for Spread {
    fn from(range: RangeInclusive<f32>) -> Self {
        Self(*range.start(), *range.end())
    }
}

impl<'de> Deserialize<'de> for Spread {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a number, or the least and the most as in [2, 5]")]
        enum Readable {
            One(f32),
            Two(f32, f32),
        }

        if !from.is_human_readable() {
            return Deserialize::deserialize(from).map(|(least, most)| Self(least, most));
        }
        Ok(match Readable::deserialize(from)? {
            Readable::One(always) => always.into(),
            Readable::Two(least, most) => Self(least, most),
        })
    }
}
