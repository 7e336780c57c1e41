//! Numbers that a game sets on an entity, and the tests that transitions make of them.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Symbol, suggest};

/// A number, which a scene may also write as `true` or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub(super) struct Parameter(pub(super) f32);

impl<'de> Deserialize<'de> for Parameter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(NumberOrFlag).map(Self)
        } else {
            f32::deserialize(deserializer).map(Self)
        }
    }
}

struct NumberOrFlag;

impl Visitor<'_> for NumberOrFlag {
    type Value = f32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true or false")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<f32, E> {
        Ok(flag.into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f32, E> {
        Ok(number as f32)
    }
}

type Comparison = fn(&f32, &f32) -> bool;

/// The longer signs come first, since the shorter are parts of them.
const COMPARISONS: [(&str, Comparison); 6] =
    [("<=", f32::le), (">=", f32::ge), ("==", f32::eq), ("!=", f32::ne), ("<", f32::lt), (">", f32::gt)];

pub(super) struct Test {
    name: Symbol,
    default: f32,
    compare: Comparison,
    number: f32,
}

impl Test {
    pub(super) fn parse(text: &str, declared: &BTreeMap<Symbol, f32>) -> Result<Self, String> {
        let malformed = || format!(r#"{text:?} is not a test such as "grounded", "!grounded" or "speed > 0.1""#);
        let split = COMPARISONS.iter().find_map(|(sign, compare)| Some((text.split_once(sign)?, *compare)));
        let (name, compare, number): (_, Comparison, _) = match (split, text.trim().strip_prefix('!')) {
            (Some(((name, number), compare)), _) => {
                let number = number.trim().parse().ok().filter(|number: &f32| number.is_finite());
                (name.trim(), compare, number.ok_or_else(malformed)?)
            }
            (None, Some(name)) => (name.trim(), f32::eq, 0.0),
            (None, None) => (text.trim(), f32::ne, 0.0),
        };
        if name.contains(['=', '&', '|', '!']) {
            return Err(malformed());
        }
        let name = Symbol::new(name);
        Ok(Self { name, default: default_of(name, declared)?, compare, number })
    }

    pub(super) fn holds(&self, set: &BTreeMap<Symbol, Parameter>) -> bool {
        (self.compare)(&set.get(&self.name).map_or(self.default, |value| value.0), &self.number)
    }
}

pub(super) fn default_of(name: Symbol, declared: &BTreeMap<Symbol, f32>) -> Result<f32, String> {
    let names = declared.keys().map(|name| name.as_str());
    declared.get(&name).copied().ok_or_else(|| format!("no parameter {name:?}{}", suggest(&name, names)))
}
