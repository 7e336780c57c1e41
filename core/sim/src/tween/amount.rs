//! The values that a tween can move.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use verbatick_draw::Color;
use verbatick_math::{Vec2, clamp, lerp};

/// A type that a [`Tween`](crate::Tween) can move: `f32`, `Vec2` or `Color`.
pub trait Tweenable: Sealed {}

pub trait Sealed: Copy + Default + 'static {
    fn wrap(self) -> Amount;
    fn unwrap(amount: Amount) -> Option<Self>;
}

macro_rules! tweenable {
    ($($variant:ident($type:ty))*) => {$(
        impl Tweenable for $type {}

        impl Sealed for $type {
            fn wrap(self) -> Amount {
                Amount::$variant(self)
            }

            fn unwrap(amount: Amount) -> Option<Self> {
                if let Amount::$variant(value) = amount { Some(value) } else { None }
            }
        }
    )*};
}

tweenable!(Number(f32) Vector(Vec2) Color(Color));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Number(f32),
    Vector(Vec2),
    Color(Color),
}

impl Amount {
    pub(super) fn kind(self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Vector(_) => "a vector",
            Self::Color(_) => "a colour",
        }
    }

    pub(super) fn is_finite(self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Vector(vector) => vector.is_finite(),
            Self::Color(_) => true,
        }
    }

    /// The share `t` of the way to `end`, which 1 gives exactly.
    pub(super) fn toward(self, end: Self, t: f32) -> Self {
        match (self, end) {
            _ if t == 1.0 => end,
            (Self::Number(from), Self::Number(to)) => Self::Number(lerp(from, to, t)),
            (Self::Vector(from), Self::Vector(to)) => Self::Vector(from + (to - from) * t),
            (Self::Color(from), Self::Color(to)) => Self::Color(blend(from, to, t)),
            _ => end,
        }
    }

    pub(super) fn plus(self, offset: Self, sign: f32) -> Self {
        match (self, offset) {
            (Self::Number(value), Self::Number(offset)) => Self::Number(value + offset * sign),
            (Self::Vector(value), Self::Vector(offset)) => Self::Vector(value + offset * sign),
            _ => self,
        }
    }
}

/// Each colour counts by its opacity, so a fade to transparent black does not darken on the way.
pub(crate) fn blend(from: Color, to: Color, t: f32) -> Color {
    let t = clamp(t, 0.0, 1.0);
    let (leaving, coming) = (f32::from(from.a) * (1.0 - t), f32::from(to.a) * t);
    let share = if leaving + coming > 0.0 { coming / (leaving + coming) } else { t };
    Color { a: (leaving + coming + 0.5) as u8, ..from.lerp(to, share) }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Amount")]
enum Positional {
    Number(f32),
    Vector(Vec2),
    Color(Color),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, a vector [x, y] or a colour \"#rrggbb\"")]
enum Readable {
    Number(f32),
    Vector(Vec2),
    Axes { x: f32, y: f32 },
    Color(Color),
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !to.is_human_readable() => Positional::serialize(self, to),
            Self::Number(number) => number.serialize(to),
            Self::Vector(vector) => vector.serialize(to),
            Self::Color(color) => color.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if !from.is_human_readable() {
            return Positional::deserialize(from);
        }
        Ok(match Readable::deserialize(from)? {
            Readable::Number(number) => Self::Number(number),
            Readable::Vector(vector) => Self::Vector(vector),
            Readable::Axes { x, y } => Self::Vector(Vec2::new(x, y)),
            Readable::Color(color) => Self::Color(color),
        })
    }
}
