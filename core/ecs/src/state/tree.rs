//! The state as a value tree, and single components and resources by name.

use super::{Canonical, HashMode, State};
use crate::error::Result;
use crate::name::NAME;
use crate::registry::Role;
use crate::schema::Schema;
use crate::storage::Slots;
use crate::{Entity, Error, Label, Value, World, from_value};

const VERSION: u64 = 1;
const FIELDS: [&str; 6] = ["tick", "resources", "entities", "events", "free", "version"];

impl World {
    /// The state as a tree that names every type and field, and so outlives changes to the code:
    ///
    /// ```json
    /// {"tick": 90, "resources": {"score": 3}, "entities": [{"id": "0v1", "components": {"name": "bee"}}],
    ///  "events": {}, "free": ["1v3"], "version": 1}
    /// ```
    ///
    /// `free` holds the ids that the freed slots will give next. Caches are left out, and so are resources that still
    /// have their initial value, unless a schedule has [claimed](crate::Schedule::claim_resources) them.
    pub fn to_value(&self) -> Result<Value> {
        self.tree(false)
    }

    /// With `every_resource`, those at their initial value are included too.
    pub(super) fn tree(&self, every_resource: bool) -> Result<Value> {
        let slots = &self.state.slots;
        let mut components = vec![Vec::new(); slots.used() as usize];
        for (entry, column) in self.schema.components.iter().zip(self.state.any_columns()) {
            for slot in column.slots() {
                let entity = slots.entity(slot);
                let place = |error: Error| error.within(entry.name).on_entity(entity, self.name(entity));
                let value = column.value(slot).transpose().map_err(place)?;
                components[slot as usize].extend(value.map(|value| (Label::from(entry.name), value)));
            }
        }
        let (mut entities, mut free) = (Vec::new(), Vec::new());
        for (entity, components) in (0..).map(|slot| slots.entity(slot)).zip(components) {
            if self.contains(entity) {
                entities.push(Value::record([("id", entity.into()), ("components", Value::Struct(components))]));
            } else {
                free.push(entity.into());
            }
        }
        let values = [
            Value::UInt(self.tick()),
            self.singles(Role::Resource, every_resource)?,
            Value::List(entities),
            self.singles(Role::Event, every_resource)?,
            Value::List(free),
            Value::UInt(VERSION),
        ];
        Ok(Value::record(FIELDS.into_iter().zip(values)))
    }

    fn singles(&self, role: Role, every_one: bool) -> Result<Value> {
        let mut canonical = Canonical::new(HashMode::Exact);
        let mut fields = Vec::new();
        for (entry, resource) in self.schema.resources.iter().zip(&self.state.resources) {
            let mut is_initial =
                || resource.hash(&mut canonical).is_some_and(|hash| Some(hash) == entry.info.initial_exact_hash);
            if entry.info.role == role && (every_one || !is_initial()) {
                fields.push((entry.name, resource.value().map_err(|error| error.within(entry.name))?));
            }
        }
        Ok(Value::record(fields))
    }

    /// Replaces the state with a tree from [`to_value`](Self::to_value), wholly or not at all. The caches, and the
    /// resources that it leaves out, return to their initial values.
    ///
    /// A field that the tree lacks comes from the resource's initial value, or from the component's default if it was
    /// registered with one.
    pub fn restore_value(&mut self, tree: &Value) -> Result<()> {
        let version: u64 = read(tree, "version", from_value)?;
        if version != VERSION {
            return Err(Error::data(format_args!("the state has format {version}, and this build reads {VERSION}")));
        }
        only_fields(tree, &FIELDS)?;
        self.load(|schema, state| {
            state.tick = read(tree, "tick", from_value)?;
            let entities = read(tree, "entities", read_entities)?;
            state.slots = read_slots(&entities, &read(tree, "free", from_value::<Vec<Entity>>)?)?;
            for (entity, components) in entities {
                let name = components.get(NAME).and_then(Value::as_str);
                restore_components(schema, state, entity, components).map_err(|error| error.on_entity(entity, name))?;
            }
            read(tree, "resources", |values| restore_singles(schema, state, Role::Resource, values))?;
            read(tree, "events", |values| restore_singles(schema, state, Role::Event, values))
        })
    }

    /// The names of the registered components, in order.
    pub fn component_names(&self) -> impl Iterator<Item = &'static str> {
        self.schema.components.iter().map(|entry| entry.name)
    }

    /// The names of the registered resources, in order.
    pub fn resource_names(&self) -> impl Iterator<Item = &'static str> {
        self.schema.resources.iter().filter(|entry| entry.info.role == Role::Resource).map(|entry| entry.name)
    }

    /// The names of the registered events, in order.
    pub fn event_names(&self) -> impl Iterator<Item = &'static str> {
        self.schema.resources.iter().filter(|entry| entry.info.role == Role::Event).map(|entry| entry.name)
    }

    /// An entity's component by name, or `None` if it has none.
    pub fn get_value(&self, entity: Entity, name: &str) -> Result<Option<Value>> {
        let column = &self.state.columns[self.schema.column_named(name)?].column;
        let value = column.value(entity.index()).filter(|_| self.contains(entity));
        value.transpose().map_err(|error| error.within(name))
    }

    /// Adds or replaces a component by name. The value may be partial if the component was registered with defaults.
    /// An error names the field, and changes nothing.
    pub fn insert_value(&mut self, entity: Entity, name: &str, value: &Value) -> Result<()> {
        let number = self.schema.writable_column_named(name)?;
        if !self.contains(entity) {
            return Err(Error::no_entity(entity));
        }
        let merged = self.over_default(number, value);
        let value = merged.as_ref().unwrap_or(value);
        self.add_with_hooks(entity, [number], |world| world.state.insert_value(number, entity, value))
            .map_err(|error| error.within(name))
    }

    /// Takes a component off an entity by name. Returns whether the entity had it.
    pub fn remove_named(&mut self, entity: Entity, name: &str) -> Result<bool> {
        let number = self.schema.look_up_column(name).and_then(|_| self.schema.writable_column_named(name))?;
        let had = self.contains(entity) && self.state.has(number, entity.index());
        self.announce_removal(entity, number);
        if self.contains(entity) {
            self.state.columns[number].column.discard(entity.index());
        }
        Ok(had)
    }

    /// The names of an entity's components, in order.
    pub fn components_of(&self, entity: Entity) -> impl Iterator<Item = &'static str> {
        let has = move |column| self.contains(entity) && self.state.has(column, entity.index());
        self.component_names().enumerate().filter(move |(column, _)| has(*column)).map(|(_, name)| name)
    }

    /// The entities that have the component of this name, in slot order.
    pub fn entities_with(&self, name: &str) -> Result<Vec<Entity>> {
        let column = &self.state.columns[self.schema.look_up_column(name)?].column;
        Ok(column.slots().into_iter().map(|slot| self.state.slots.entity(slot)).collect())
    }

    /// As [`insert_value`](Self::insert_value), but if the entity has the component, the fields that the value lacks
    /// stay as they are.
    pub fn merge_value(&mut self, entity: Entity, name: &str, value: &Value) -> Result<()> {
        let merged = self.get_value(entity, name)?.map(|present| present.overlaid(value));
        self.insert_value(entity, name, merged.as_ref().unwrap_or(value))
    }

    /// Gives the error that [`insert_value`](Self::insert_value) would give for a living entity.
    pub fn check_value(&self, name: &str, value: &Value) -> Result<()> {
        let number = self.schema.writable_column_named(name)?;
        let merged = self.over_default(number, value);
        self.state.columns[number]
            .column
            .check_value(merged.as_ref().unwrap_or(value))
            .map_err(|error| error.within(name))
    }

    /// A resource by name.
    pub fn resource_value(&self, name: &str) -> Result<Value> {
        let resource = &self.state.resources[self.schema.resource_named(Role::Resource, name)?];
        resource.value().map_err(|error| error.within(name))
    }

    /// Says whether `value` is a whole value of the resource.
    #[doc(hidden)]
    pub fn check_resource(&self, name: &str, value: &Value) -> Result<()> {
        let entry = &self.schema.resources[self.schema.resource_named(Role::Resource, name)?];
        entry.info.initial.clone_box().set_value(value).map_err(|error| error.within(name))
    }

    /// What [`events`](Self::events) gives for every type, each with its registered name, in order of name.
    pub fn event_values(&self) -> Result<Vec<(&'static str, Value)>> {
        let mut events = Vec::new();
        for (entry, queue) in self.schema.resources.iter().zip(&self.state.resources) {
            if entry.info.role != Role::Event {
                continue;
            }
            let queue = queue.value().map_err(|error| error.within(entry.name))?;
            if let Some(Value::List(sent)) = queue.get("last_tick") {
                events.extend(sent.iter().filter_map(|sent| Some((entry.name, sent.get("event")?.clone()))));
            }
        }
        Ok(events)
    }

    /// The Rust type of the component of this name.
    #[doc(hidden)]
    pub fn component_type(&self, name: &str) -> Option<&'static str> {
        Some(self.schema.components[self.schema.column_named(name).ok()?].type_name)
    }

    /// The Rust type of the resource of this name.
    #[doc(hidden)]
    pub fn resource_type(&self, name: &str) -> Option<&'static str> {
        Some(self.schema.resources[self.schema.resource_named(Role::Resource, name).ok()?].type_name)
    }

    /// Changes the fields of a resource that `value` gives. An error names the field, and changes nothing.
    pub fn merge_resource(&mut self, name: &str, value: &Value) -> Result<()> {
        let resource = &mut self.state.resources[self.schema.resource_named(Role::Resource, name)?];
        resource.set_value(&resource.value()?.overlaid(value)).map_err(|error| error.within(name))
    }

    fn over_default(&self, column: usize, value: &Value) -> Option<Value> {
        self.schema.components[column].info.default.as_ref().map(|default| default.overlaid(value))
    }
}

impl State {
    fn insert_value(&mut self, column: usize, entity: Entity, value: &Value) -> Result<()> {
        self.slots.add_hints(entity.index(), Slots::hint(column));
        self.columns[column].column.insert_value(entity.index(), value)
    }
}

/// Reads a field that must be there.
pub(super) fn read<'a, T>(record: &'a Value, field: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
    let value = record.get(field).ok_or_else(|| Error::data(format_args!("missing field `{field}`")))?;
    read(value).map_err(|error| error.within(field))
}

fn only_fields(record: &Value, known: &[&str]) -> Result<()> {
    match record.fields()?.into_iter().find(|(name, _)| !known.contains(name)) {
        Some((name, _)) => Err(Error::data(format_args!("unknown field `{name}`"))),
        None => Ok(()),
    }
}

/// Each entity of a tree, with its components.
pub(super) fn read_entities(entities: &Value) -> Result<Vec<(Entity, &Value)>> {
    let Value::List(entities) = entities else { return Err(entities.mismatch("a list")) };
    let read_entity = |entity| {
        only_fields(entity, &["id", "components"])?;
        Ok((read(entity, "id", from_value)?, read(entity, "components", Ok)?))
    };
    let place = |index| move |error: Error| error.within(format_args!("[{index}]"));
    entities.iter().enumerate().map(|(index, entity)| read_entity(entity).map_err(place(index))).collect()
}

fn read_slots(entities: &[(Entity, &Value)], free: &[Entity]) -> Result<Slots> {
    let mut versions = vec![None; entities.len() + free.len()];
    let living = entities.iter().map(|&(entity, _)| (entity, entity.version()));
    for (entity, version) in living.chain(free.iter().map(|&entity| (entity, entity.version() - 1))) {
        match versions.get_mut(entity.index() as usize) {
            Some(slot @ None) => *slot = Some(version),
            Some(_) => return Err(Error::data(format_args!("the slot of entity {entity} is listed twice"))),
            None => return Err(Error::data(format_args!("a slot below entity {entity} is neither alive nor free"))),
        }
    }
    Slots::from_versions(&versions.into_iter().flatten().collect::<Vec<_>>())
}

fn restore_components(schema: &Schema, state: &mut State, entity: Entity, components: &Value) -> Result<()> {
    for (name, value) in components.fields()? {
        let number = schema.column_named(name)?;
        // A whole value is taken as it stands, so that the default cannot bring back a field that it skipped.
        let restored = state.insert_value(number, entity, value).or_else(|error| {
            let default = schema.components[number].info.default.as_ref().ok_or(error)?;
            state.insert_value(number, entity, &default.overlaid(value))
        });
        restored.map_err(|error| error.within(name))?;
    }
    Ok(())
}

fn restore_singles(schema: &Schema, state: &mut State, role: Role, values: &Value) -> Result<()> {
    for (name, value) in values.fields()? {
        let resource = &mut state.resources[schema.resource_named(role, name)?];
        let restored = resource.set_value(value).or_else(|_| resource.set_value(&resource.value()?.overlaid(value)));
        restored.map_err(|error| error.within(name))?;
    }
    Ok(())
}
