//! Where two states differ.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::tree::{read, read_entities};
use super::{Canonical, HashMode};
use crate::error::Result;
use crate::name::NAME;
use crate::registry::Role;
use crate::value::Step;
use crate::{Entity, Label, Value, World};

/// How closely to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exactness {
    /// As [`World::hash`] does: −0.0 equals 0.0, and caches are ignored.
    Logical,
    /// As [`World::hash_exact`] does.
    Exact,
}

/// One field in which two states differ. It prints as `entity 17v3 "bee"   health.current   40 != 35`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The entity, or `None` for the rest of the state.
    pub entity: Option<Entity>,
    /// The entity's name, if it has one.
    pub name: Option<String>,
    /// On an entity, the component and field, as in `health.current`; or empty, if only one side has the entity.
    /// Otherwise the way from the root of the tree, as in `resources.score`, `caches.contacts[3]` or `tick`.
    pub path: String,
    /// The value in the first state, if it has one.
    pub left: Option<Value>,
    /// The value in the second state, if it has one.
    pub right: Option<Value>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(entity) = self.entity {
            write!(f, "entity {entity}")?;
            self.name.iter().try_for_each(|name| write!(f, " {name:?}"))?;
            f.write_str("   ")?;
        }
        if !self.path.is_empty() {
            write!(f, "{}   ", self.path)?;
        }
        write!(f, "{} != {}", brief(self.left.as_ref()), brief(self.right.as_ref()))
    }
}

/// A value, cut short if it would flood the line.
fn brief(value: Option<&Value>) -> String {
    let mut text = value.map_or_else(|| "(absent)".to_owned(), Value::to_string);
    if let Some((cut, _)) = text.char_indices().nth(100) {
        text.replace_range(cut.., "…");
    }
    text
}

impl World {
    /// Each field in which the worlds differ: the tick, then resources, entities in slot order, events, the allocator
    /// and caches. A state that will not serialise shows as a difference whose value is the error.
    pub fn diff(&self, other: &World, exactness: Exactness) -> Vec<Difference> {
        let mut differ = Differ::new(exactness);
        match [self, other].map(|world| world.tree(true)) {
            [Ok(left), Ok(right)] => differ.states(&left, &right),
            failed => {
                let [left, right] = failed.map(|tree| tree.err().map(|error| Value::Text(error.to_string())));
                differ.within(Step::Field("error"), |differ| differ.report(left.as_ref(), right.as_ref()));
            }
        }
        if exactness == Exactness::Exact {
            let (left, right) = (self.caches_unlike(other), other.caches_unlike(self));
            differ.within(Step::Field("caches"), |differ| differ.compare(Some(&left), Some(&right)));
        }
        differ.found
    }

    /// The caches whose hash differs from `other`'s. The rest are not worth expanding, for caches are large.
    fn caches_unlike(&self, other: &World) -> Value {
        let mut canonical = Canonical::new(HashMode::Exact);
        canonical.allow_nan = true;
        let mut fields = Vec::new();
        for (entry, cache) in self.schema.resources.iter().zip(&self.state.resources) {
            if entry.info.role != Role::Cache {
                continue;
            }
            let theirs = other.schema.resource_named(Role::Cache, entry.name).ok();
            if cache.hash(&mut canonical)
                != theirs.and_then(|number| other.state.resources[number].hash(&mut canonical))
            {
                let value = cache.value().unwrap_or_else(|error| Value::Text(error.to_string()));
                fields.push((Label::from(entry.name), value));
            }
        }
        Value::Struct(fields)
    }
}

/// Each field in which two trees differ. Trees from [`World::to_value`] are compared entity by entity; there, a
/// resource that has its initial value on one side only is absent on that side.
pub fn diff_values(left: &Value, right: &Value, exactness: Exactness) -> Vec<Difference> {
    let mut differ = Differ::new(exactness);
    differ.states(left, right);
    differ.found
}

struct Differ {
    exactness: Exactness,
    entity: Option<(Entity, Option<String>)>,
    path: String,
    found: Vec<Difference>,
}

impl Differ {
    fn new(exactness: Exactness) -> Self {
        Self { exactness, entity: None, path: String::new(), found: Vec::new() }
    }

    fn states(&mut self, left: &Value, right: &Value) {
        let by_id =
            |tree| -> Result<BTreeMap<_, _>> { Ok(read(tree, "entities", read_entities)?.into_iter().collect()) };
        let (Ok(left_entities), Ok(right_entities)) = (by_id(left), by_id(right)) else {
            return self.compare(Some(left), Some(right));
        };
        for (step, left, right) in pair_parts(left, right) {
            if !matches!(step, Step::Field("entities")) {
                self.within(step, |differ| differ.compare(left, right));
                continue;
            }
            let mut ids: Vec<_> = left_entities.keys().chain(right_entities.keys()).collect();
            ids.sort();
            ids.dedup();
            for id in ids {
                let (left, right) = (left_entities.get(id).copied(), right_entities.get(id).copied());
                let name = [left, right].into_iter().flatten().find_map(|components| components.get(NAME)?.as_str());
                self.entity = Some((*id, name.map(str::to_owned)));
                self.compare(left, right);
            }
            self.entity = None;
        }
    }

    fn within(&mut self, step: Step<'_>, inside: impl FnOnce(&mut Self)) {
        let len = self.path.len();
        let dot = if len > 0 && matches!(step, Step::Field(_)) { "." } else { "" };
        _ = write!(self.path, "{dot}{step}");
        inside(self);
        self.path.truncate(len);
    }

    fn report(&mut self, left: Option<&Value>, right: Option<&Value>) {
        let (entity, name) = self.entity.clone().unzip();
        let path = self.path.clone();
        self.found.push(Difference { entity, name: name.flatten(), path, left: left.cloned(), right: right.cloned() });
    }

    fn compare(&mut self, left: Option<&Value>, right: Option<&Value>) {
        let (Some(a), Some(b)) = (left, right) else { return self.report(left, right) };
        let same = match (a, b) {
            (Value::F32(a), Value::F32(b)) => self.same_float(f64::from(*a), f64::from(*b)),
            (Value::F64(a), Value::F64(b)) => self.same_float(*a, *b),
            (Value::Option(Some(a)), Value::Option(Some(b))) => return self.compare(Some(a), Some(b)),
            // An entity, asset or colour is shown whole.
            (Value::Tagged(tag, a), Value::Tagged(other, b)) => {
                tag == other && diff_values(a, b, self.exactness).is_empty()
            }
            (Value::Variant(name, _), Value::Variant(other, _)) if name != other => false,
            (Value::List(_), Value::List(_))
            | (Value::Vector(_), Value::Vector(_))
            | (Value::Map(_), Value::Map(_))
            | (Value::Struct(_), Value::Struct(_))
            | (Value::Variant(..), Value::Variant(..)) => return self.compare_parts(a, b),
            _ => a == b,
        };
        if !same {
            self.report(left, right);
        }
    }

    fn compare_parts(&mut self, left: &Value, right: &Value) {
        let before = self.found.len();
        for (step, left, right) in pair_parts(left, right) {
            self.within(step, |differ| differ.compare(left, right));
        }
        // The hash sees the order of a map, so the same entries in another order differ too.
        if let (Value::Map(a), Value::Map(b)) = (left, right)
            && self.found.len() == before
            && a.iter().zip(b).any(|((a, _), (b, _))| !diff_values(a, b, self.exactness).is_empty())
        {
            self.report(Some(left), Some(right));
        }
    }

    fn same_float(&self, a: f64, b: f64) -> bool {
        let same_sign = self.exactness == Exactness::Logical || a.is_sign_negative() == b.is_sign_negative();
        (a == b && same_sign) || (a.is_nan() && b.is_nan())
    }
}

type Pair<'a> = (Step<'a>, Option<&'a Value>, Option<&'a Value>);

/// Matches up the parts of two values by field, index or key.
fn pair_parts<'a>(left: &'a Value, right: &'a Value) -> Vec<Pair<'a>> {
    let (left, right) = (left.parts(), right.parts());
    let aligned = left.iter().zip(&right).take_while(|(a, b)| a.0 == b.0).count();
    let mut pairs: Vec<_> = left.iter().map(|&(step, value)| (step, Some(value), None)).collect();
    let mut unmatched: BTreeMap<_, _> = (aligned..left.len()).map(|index| (left[index].0.to_string(), index)).collect();
    for (index, (step, value)) in right.into_iter().enumerate() {
        match if index < aligned { Some(index) } else { unmatched.remove(&step.to_string()) } {
            Some(index) => pairs[index].2 = Some(value),
            None => pairs.push((step, None, Some(value))),
        }
    }
    pairs
}
