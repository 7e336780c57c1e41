use verbatick_math::Vec2;

/// Why a call was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is not finite, or is outside its range.
    #[error("{what} is {value}, but must be {expected}")]
    #[non_exhaustive]
    OutOfRange {
        /// The field or argument.
        what: &'static str,
        /// The number that was given.
        value: f32,
        /// What is allowed there.
        expected: &'static str,
    },
    /// A shape has no area or length, crosses itself, or does not suit the call.
    #[error("bad shape: {0}")]
    BadShape(&'static str),
    /// A joint's settings do not go together.
    #[error("bad definition: {0}")]
    BadJoint(&'static str),
    /// The body was removed, or belongs to another world.
    #[error("no such body")]
    NoSuchBody,
    /// The collider was removed, or belongs to another world.
    #[error("no such collider")]
    NoSuchCollider,
    /// The joint was removed or broke, or belongs to another world.
    #[error("no such joint")]
    NoSuchJoint,
    /// The tile is outside its grid.
    #[error("the grid has no tile in column {column}, row {row}")]
    NoSuchTile {
        /// Counted from 0 at the left.
        column: u32,
        /// Counted from 0 at the top.
        row: u32,
    },
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// The greatest size of any number that a caller gives. Products of a few such numbers stay finite.
pub(crate) const LIMIT: f32 = 1e9;

pub(crate) fn require(holds: bool, what: &'static str, value: f32, expected: &'static str) -> Result {
    if holds { Ok(()) } else { Err(Error::OutOfRange { what, value, expected }) }
}

pub(crate) fn finite(what: &'static str, value: f32) -> Result {
    require(value.abs() <= LIMIT, what, value, "a finite number between -1e9 and 1e9")
}

pub(crate) fn finite_vector(what: &'static str, value: Vec2) -> Result {
    finite(what, value.x).and(finite(what, value.y))
}

pub(crate) fn positive(what: &'static str, value: f32) -> Result {
    require((1e-6..=LIMIT).contains(&value), what, value, "a positive number between 1e-6 and 1e9")
}

pub(crate) fn not_negative(what: &'static str, value: f32) -> Result {
    require((0.0..=LIMIT).contains(&value), what, value, "a number between 0 and 1e9")
}
