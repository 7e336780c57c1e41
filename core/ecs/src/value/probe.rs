//! Learns a type's shape from the deserialiser that it has already.
//!
//! A probe is put somewhere in a value. Reading stops there, with an error that says what the type asked for.

use super::Value;

const PROBE: &str = "verbatick::?";

/// What a type asked for where it met a [`Value::probe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// The type decides by what it is given.
    Any,
    /// Nothing.
    Unit,
    /// A truth value.
    Bool,
    /// A whole number, with the least and the most.
    Integer(i128, u128),
    /// A number with a fraction.
    Float,
    /// A string.
    Text,
    /// An `Option`.
    Option,
    /// Any number of items.
    List,
    /// This many items.
    Tuple(usize),
    /// Keys and values.
    Map,
    /// A struct, with its fields and their aliases.
    Struct(&'static [&'static str]),
    /// An enum, with its variants and their aliases.
    Enum(&'static [&'static str]),
}

impl Value {
    /// A value that no type takes, and whose error has [`Error::wanted`](crate::Error::wanted).
    #[doc(hidden)]
    pub fn probe() -> Self {
        Self::Variant(PROBE.into(), Box::new(Self::Unit))
    }

    #[inline]
    pub(super) fn is_probe(&self) -> bool {
        matches!(self, Self::Variant(name, _) if name == PROBE)
    }
}
