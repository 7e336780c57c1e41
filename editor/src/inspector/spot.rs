//! Places within a component or a resource.

use std::collections::BTreeMap;
use std::fmt::Write;

use verbatick_core::{Hint, Turn};
use verbatick_ecs::{Entity, Label, Value, World};

pub(super) const AXES: [&str; 4] = ["x", "y", "z", "w"];

pub(super) type Hints = BTreeMap<&'static str, Hint>;

/// A component or a resource.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Root {
    pub(super) name: &'static str,
    pub(super) is_resource: bool,
}

impl Root {
    /// Its value, with blocks of bytes as lists. An entity may have none.
    pub(super) fn read(self, world: &World, entity: Option<Entity>) -> Result<Option<Value>, String> {
        let value = match entity.filter(|_| !self.is_resource) {
            Some(entity) => world.get_value(entity, self.name),
            None => world.resource_value(self.name).map(Some),
        };
        let mut value = value.map_err(|error| error.to_string())?;
        value.iter_mut().for_each(|value| visit(value, &mut spell_out));
        Ok(value)
    }
}

fn spell_out(value: &mut Value) {
    if let Value::Bytes(bytes) = value {
        *value = Value::List(bytes.iter().map(|byte| Value::UInt((*byte).into())).collect());
    }
}

/// Shows a value, and then all that is in it, to `see`.
pub(super) fn visit(value: &mut Value, see: &mut impl FnMut(&mut Value)) {
    see(value);
    match value {
        Value::Option(Some(inner)) | Value::Tagged(_, inner) | Value::Variant(_, inner) => visit(inner, see),
        Value::List(items) => items.iter_mut().for_each(|item| visit(item, see)),
        Value::Struct(fields) => fields.iter_mut().for_each(|(_, field)| visit(field, see)),
        Value::Map(entries) => entries.iter_mut().for_each(|(_, item)| visit(item, see)),
        _ => {}
    }
}

#[derive(Clone)]
pub(super) enum Step {
    Field(Label),
    Variant(Label),
    Some,
    Item(usize),
    /// One part of a tuple of so many.
    Part(usize, usize),
    /// The same, of a vector.
    Axis(usize, usize),
    /// A map's key itself.
    Key(Value),
    /// What a map has for a key.
    Entry(Value),
}

#[derive(Clone)]
pub(super) struct Spot {
    pub(super) root: Root,
    pub(super) steps: Vec<Step>,
    /// As a `Difference` gives it.
    pub(super) path: String,
}

/// Follows steps into a value. It is a macro so as to serve both kinds of reference.
macro_rules! follow {
    ($value:expr, $steps:expr, $iter:ident) => {{
        let mut value = $value;
        for step in $steps {
            while let Value::Tagged(_, inner) = value {
                value = inner;
            }
            value = match (step, value) {
                (Step::Field(name), Value::Struct(fields)) => {
                    fields.$iter().find(|it| it.0 == *name).map(|(_, it)| it)?
                }
                (Step::Variant(name), Value::Variant(other, inner)) => match *name == *other {
                    true => inner,
                    false => return None,
                },
                (Step::Some, Value::Option(Some(inner))) => inner,
                (Step::Item(at) | Step::Part(at, _) | Step::Axis(at, _), Value::List(items) | Value::Vector(items)) => {
                    items.$iter().nth(*at)?
                }
                (Step::Key(key), Value::Map(entries)) => entries.$iter().find(|it| it.0 == *key).map(|(it, _)| it)?,
                (Step::Entry(key), Value::Map(entries)) => entries.$iter().find(|it| it.0 == *key).map(|(_, it)| it)?,
                _ => return None,
            };
        }
        Some(value)
    }};
}

pub(super) fn find_mut<'v>(whole: &'v mut Value, steps: &[Step]) -> Option<&'v mut Value> {
    follow!(whole, steps, iter_mut)
}

impl Spot {
    pub(super) fn of(root: Root) -> Self {
        Self { root, steps: Vec::new(), path: root.name.into() }
    }

    pub(super) fn then(&self, step: Step) -> Self {
        let mut next = self.clone();
        let is_plain = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        _ = match &step {
            Step::Some => Ok(()),
            Step::Field(name) | Step::Variant(name) => write!(next.path, ".{name}"),
            Step::Axis(axis, _) => write!(next.path, ".{}", AXES[*axis]),
            Step::Item(index) | Step::Part(index, _) => write!(next.path, "[{index}]"),
            Step::Key(Value::Text(key)) | Step::Entry(Value::Text(key)) if is_plain(key) => write!(next.path, ".{key}"),
            Step::Key(key) | Step::Entry(key) => write!(next.path, "[{key}]"),
        };
        next.steps.push(step);
        next
    }

    pub(super) fn find<'v>(&self, whole: &'v Value) -> Option<&'v Value> {
        follow!(whole, &self.steps, iter)
    }

    /// The way to its type.
    pub(super) fn route(&self) -> Vec<Turn> {
        let turns = self.steps.iter().map(|step| match step {
            Step::Field(name) => Turn::Field(name.clone()),
            Step::Variant(name) => Turn::Variant(name.clone()),
            Step::Some => Turn::Some,
            Step::Item(_) => Turn::Item,
            Step::Part(index, len) | Step::Axis(index, len) => Turn::Part(*index, *len),
            Step::Key(_) => Turn::Key,
            Step::Entry(_) => Turn::Entry,
        });
        let Root { name, is_resource } = self.root;
        [if is_resource { Turn::Resource(name) } else { Turn::Component(name) }].into_iter().chain(turns).collect()
    }

    /// The fields and variants on the way to it, which is what hints go by.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [self.root.name].into_iter().chain(self.steps.iter().filter_map(|step| match step {
            Step::Field(name) | Step::Variant(name) => Some(&**name),
            Step::Axis(axis, _) => Some(AXES[*axis]),
            _ => None,
        }))
    }

    pub(super) fn is_key(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Key(_)))
    }

    /// Its own label, and the nearest of each other part of a hint.
    pub(super) fn hint(&self, hints: &Hints) -> Hint {
        let (mut path, mut found) = (String::new(), Hint::new());
        for name in self.names().filter(|_| !self.is_key()) {
            path.extend([if path.is_empty() { "" } else { "." }, name]);
            let own = hints.get(&*path).copied().unwrap_or_default();
            (found.label, found.range, found.step) = (own.label, own.range.or(found.range), own.step.or(found.step));
            found.is_angle |= own.is_angle;
        }
        found
    }
}

/// The rest of `path`, if it is `above` or lies within that.
pub(super) fn within<'p>(path: &'p str, above: &str) -> Option<&'p str> {
    path.strip_prefix(above).filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}
