//! What a registered type looks like inside, learnt by showing probes to its deserialiser.

use std::collections::BTreeMap;

use verbatick_draw::Color;
use verbatick_ecs::{Entity, Error, Label, Value, Wanted, World};

/// A blank that would nest deeper than this is of a type that has no end.
const DEEPEST: usize = 24;

/// One step into a type. A route starts at a component or a resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    /// The component of this name.
    Component(&'static str),
    /// The resource of this name.
    Resource(&'static str),
    /// A struct's field.
    Field(Label),
    /// A variant's content.
    Variant(Label),
    /// An option's content.
    Some,
    /// Any item of a list.
    Item,
    /// One part of a tuple of so many.
    Part(usize, usize),
    /// Any key of a map.
    Key,
    /// Any value of a map.
    Entry,
}

/// What stands at the end of a route.
#[derive(Clone, Debug)]
pub struct Form {
    /// What it asks a deserialiser for.
    pub wanted: Wanted,
    newtype: &'static str,
    /// What errors call the place.
    path: String,
}

impl Form {
    /// Whether it is an [`Entity`].
    pub fn is_entity(&self) -> bool {
        matches!(Value::from(Entity::PLACEHOLDER), Value::Tagged(tag, _) if tag == self.newtype)
    }

    /// If it is a handle, the name of the type that it is a handle of, such as `Image`.
    pub fn asset_kind(&self) -> Option<&'static str> {
        let (handle, _) = std::any::type_name::<crate::Handle<()>>().split_once('<')?;
        self.newtype.strip_prefix(handle)?.strip_suffix('>')?.rsplit("::").next()
    }
}

/// What has been learnt of one game's types.
#[derive(Default)]
pub struct Forms {
    forms: BTreeMap<Vec<Turn>, Option<Form>>,
    blanks: BTreeMap<Vec<Turn>, Option<Value>>,
}

pub(super) fn further(route: &[Turn], turn: Turn) -> Vec<Turn> {
    route.iter().cloned().chain([turn]).collect()
}

impl Forms {
    /// What stands at `route`, if the type lets that be known.
    pub fn at(&mut self, world: &World, route: &[Turn]) -> Option<&Form> {
        if !self.forms.contains_key(route) {
            let form = self.read(world, route, Value::probe()).and_then(Result::err).and_then(|error| {
                error.wanted().map(|(wanted, newtype)| Form { wanted, newtype, path: error.path().into() })
            });
            self.forms.insert(route.into(), form);
        }
        self.forms[route].as_ref()
    }

    /// The plainest value that may stand at `route`. It leaves out the fields that have defaults.
    pub fn blank(&mut self, world: &World, route: &[Turn]) -> Option<Value> {
        if !self.blanks.contains_key(route) {
            let blank = (route.len() < DEEPEST).then(|| self.find_blank(world, route)).flatten();
            self.blanks.insert(route.into(), blank);
        }
        self.blanks[route].clone()
    }

    fn find_blank(&mut self, world: &World, route: &[Turn]) -> Option<Value> {
        let form = self.at(world, route)?.clone();
        let text = |text: &str| Value::Text(text.into());
        let tries = match form.wanted {
            _ if form.is_entity() => vec![Entity::PLACEHOLDER.into()],
            _ if form.newtype == Color::SERDE_NAME => vec![text("#ffffff")],
            Wanted::Unit => vec![Value::Unit],
            Wanted::Bool => vec![Value::Bool(false)],
            Wanted::Integer(..) => vec![Value::UInt(0), Value::UInt(1)],
            Wanted::Float => vec![Value::F32(0.0), Value::F32(1.0)],
            Wanted::Text => vec![text(""), text("a")],
            Wanted::Option => vec![Value::Option(None)],
            Wanted::List => vec![Value::List(Vec::new())],
            Wanted::Map => vec![Value::Map(Vec::new())],
            Wanted::Any => {
                vec![Value::UInt(0), text(""), text("a"), Value::List(Vec::new()), Value::Map(Vec::new()), Value::Unit]
            }
            Wanted::Tuple(len) => {
                let parts = (0..len).map(|part| self.blank(world, &further(route, Turn::Part(part, len))));
                return parts.collect::<Option<_>>().map(Value::List);
            }
            Wanted::Struct(fields) => return self.blank_struct(world, route, &form, fields),
            Wanted::Enum(variants) => return self.blank_variant(world, route, variants),
        };
        tries.into_iter().find(|value| self.fault(world, route, &form, value.clone()).is_none())
    }

    fn blank_struct(&mut self, world: &World, route: &[Turn], form: &Form, known: &[&'static str]) -> Option<Value> {
        let mut fields = Vec::new();
        for _ in known {
            let Some(fault) = self.fault(world, route, form, Value::Struct(fields.clone())) else { break };
            let missing = known.iter().find(|name| fault.message() == format!("missing field `{name}`"))?;
            fields.push((Label::from(*missing), self.blank(world, &further(route, Turn::Field((*missing).into())))?));
        }
        Some(Value::Struct(fields))
    }

    fn blank_variant(&mut self, world: &World, route: &[Turn], variants: &[&'static str]) -> Option<Value> {
        let mut routes =
            Vec::from_iter(variants.iter().map(|name| (*name, further(route, Turn::Variant((*name).into())))));
        // Within itself, an enum takes a variant that leads no deeper.
        if route.iter().any(|turn| matches!(turn, Turn::Variant(name) if variants.contains(&&**name))) {
            routes.sort_by_cached_key(|(_, inner)| {
                let wanted = self.at(world, inner).map(|form| form.wanted);
                (
                    route.contains(&inner[route.len()]),
                    matches!(wanted, Some(Wanted::Tuple(_) | Wanted::Struct(_) | Wanted::Enum(_))),
                )
            });
        }
        routes.iter().find_map(|(name, inner)| Some(Value::Variant((*name).into(), self.blank(world, inner)?.into())))
    }

    /// What is wrong with `value` itself. What surrounds it is incomplete, so faults elsewhere do not count.
    fn fault(&mut self, world: &World, route: &[Turn], form: &Form, value: Value) -> Option<Error> {
        let error = self.read(world, route, value)?.err()?;
        (error.wanted().is_none() && error.path().starts_with(&form.path)).then_some(error)
    }

    /// Has the type read `value` at `route`, with only as much around it as it takes to get there.
    fn read(&mut self, world: &World, route: &[Turn], value: Value) -> Option<Result<(), Error>> {
        let (last, above) = route.split_last()?;
        let around = match last {
            Turn::Component(name) => return Some(world.check_value(name, &value)),
            Turn::Resource(name) => return Some(world.check_resource(name, &value)),
            Turn::Field(name) => Value::Struct(vec![(name.clone(), value)]),
            Turn::Variant(name) => Value::Variant(name.clone(), value.into()),
            Turn::Some => Value::Option(Some(value.into())),
            Turn::Item => Value::List(vec![value]),
            Turn::Part(index, len) => {
                let before = (0..*index).map(|part| self.blank(world, &further(above, Turn::Part(part, *len))));
                let mut parts = before.chain([Some(value)]).collect::<Option<Vec<_>>>()?;
                parts.resize(*len, Value::probe());
                Value::List(parts)
            }
            Turn::Key => Value::Map(vec![(value, Value::probe())]),
            Turn::Entry => Value::Map(vec![(self.blank(world, &further(above, Turn::Key))?, value)]),
        };
        self.read(world, above, around)
    }
}
