//! Which kind of control a value gets.

use verbatick_core::Forms;
use verbatick_draw::Color;
use verbatick_ecs::{Entity, Label, Value, Wanted, World};

use super::spot::{Spot, Step};

const ASSET_TAG: &str = "verbatick::Asset";

#[derive(Clone, Copy)]
pub(super) enum Shown<'v> {
    Unit,
    Absent,
    Flag(bool),
    Number(&'v Value),
    Vector(&'v [Value]),
    Text(&'v str),
    Color(Color),
    Entity(Option<Entity>),
    Asset(&'v str),
    Variant(&'v Label, &'v Value),
    Tuple(&'v [Value]),
    List(&'v [Value]),
    Map(&'v [(Value, Value)]),
    Struct(&'v [(Label, Value)]),
}

/// A value as one row has it.
pub(super) struct Control<'v> {
    /// The options around it, each with whether it holds anything.
    pub(super) options: Vec<(Spot, bool)>,
    /// Where it is within those.
    pub(super) spot: Spot,
    pub(super) shown: Shown<'v>,
    /// Whether `spot` is itself an option of a reference, which is chosen with "none" among the rest.
    pub(super) may_be_none: bool,
}

impl<'v> Control<'v> {
    pub(super) fn of(mut value: &'v Value, mut spot: Spot, world: &World, forms: &mut Forms) -> Self {
        let (mut options, mut may_be_none) = (Vec::new(), false);
        let shown = loop {
            break match value {
                Value::Option(inner) => {
                    let within = spot.then(Step::Some);
                    let form = forms.at(world, &within.route());
                    let is_entity = form.is_some_and(|form| form.is_entity());
                    may_be_none = is_entity || form.is_some_and(|form| form.asset_kind().is_some());
                    if !may_be_none {
                        options.push((std::mem::replace(&mut spot, within), inner.is_some()));
                    }
                    match inner {
                        Some(inner) => {
                            value = inner;
                            continue;
                        }
                        None if is_entity => Shown::Entity(None),
                        None if may_be_none => Shown::Asset(""),
                        None => Shown::Absent,
                    }
                }
                Value::Tagged(tag, inner) => {
                    let text = inner.as_str().unwrap_or_default();
                    match (value.as_entity(), text.parse()) {
                        (Some(entity), _) => Shown::Entity(Some(entity)),
                        (_, Ok(color)) if tag == Color::SERDE_NAME => Shown::Color(color),
                        _ if tag == ASSET_TAG => Shown::Asset(text),
                        _ => {
                            value = inner;
                            continue;
                        }
                    }
                }
                Value::Bool(flag) => Shown::Flag(*flag),
                Value::Text(text) => Shown::Text(text),
                Value::Variant(name, content) => Shown::Variant(name, content),
                Value::Vector(parts) => Shown::Vector(parts),
                Value::List(items) => match forms.at(world, &spot.route()).map(|form| form.wanted) {
                    Some(Wanted::List) => Shown::List(items),
                    _ => Shown::Tuple(items),
                },
                Value::Map(entries) => Shown::Map(entries),
                Value::Struct(fields) => Shown::Struct(fields),
                _ if value.as_f64().is_some() => Shown::Number(value),
                _ => Shown::Unit,
            };
        };
        Self { options, spot, shown, may_be_none }
    }

    /// The numbers or flags that stand side by side on its row, if it is a vector or a short tuple of numbers.
    pub(super) fn abreast(&self) -> Vec<(Spot, &'v Value)> {
        let (parts, step): (_, fn(usize, usize) -> Step) = match self.shown {
            Shown::Vector(parts) => (parts, Step::Axis),
            Shown::Tuple(parts) if parts.len() <= 4 && parts.iter().all(is_bare_number) => (parts, Step::Part),
            _ => return Vec::new(),
        };
        parts.iter().enumerate().map(|(index, part)| (self.spot.then(step(index, parts.len())), part)).collect()
    }

    /// How many rows it has directly under it.
    pub(super) fn parts(&self) -> usize {
        match self.shown {
            Shown::Tuple(_) if !self.abreast().is_empty() => 0,
            Shown::Tuple(items) | Shown::List(items) => items.len(),
            Shown::Map(entries) => entries.len(),
            Shown::Struct(fields) => fields.len(),
            Shown::Variant(_, Value::Struct(fields)) => fields.len(),
            Shown::Variant(_, content) => usize::from(*content != Value::Unit),
            _ => 0,
        }
    }
}

fn is_bare_number(value: &Value) -> bool {
    value.as_f64().is_some() && !matches!(value, Value::Tagged(..))
}
