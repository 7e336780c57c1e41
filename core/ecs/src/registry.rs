//! The types that a world may hold, under stable names.

use std::any::{Any, TypeId, type_name};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::event::EventQueue;
use crate::hierarchy::{CHILDREN, PARENT};
use crate::hooks::{AnyHooks, Hooks};
use crate::name::NAME;
use crate::resource::AnyResource;
use crate::schema::Schema;
use crate::state::{Canonical, HashMode};
use crate::storage::{AnyColumn, Column, Shared, Slots};
use crate::type_map::TypeMap;
use crate::{Children, ComponentHook, Error, ErrorKind, Name, Parent, Value, from_value, to_value};

/// What a component, resource or event must be. Every such type has this trait already.
pub trait Component: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Component for T {}

pub(crate) type Constants = TypeMap<Arc<dyn Any + Send + Sync>>;

/// The types that a [`World`](crate::World) may hold. Mistakes, such as a name used twice, are reported by
/// [`World::new`](crate::World::new).
///
/// Names go into hashes and saves, so keep them stable. The order of registration, and types that are never used,
/// affect neither.
pub struct Registry {
    components: Vec<Entry<ComponentInfo>>,
    resources: Vec<Entry<ResourceInfo>>,
    constants: Vec<Entry<Arc<dyn Any + Send + Sync>>>,
    hooks: Vec<Entry<Box<dyn AnyHooks>>>,
    first_error: Option<Error>,
}

pub(crate) struct Entry<I> {
    pub(crate) name: &'static str,
    /// The type that is stored: for an event, its queue.
    id: TypeId,
    pub(crate) type_name: &'static str,
    pub(crate) info: I,
}

pub(crate) struct ComponentInfo {
    pub(crate) empty: Box<dyn AnyColumn>,
    pub(crate) default: Option<Value>,
    pub(crate) hooks: Option<Box<dyn AnyHooks>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Resource,
    Event,
    Cache,
}

impl Role {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Resource => "resource",
            Self::Event => "event",
            Self::Cache => "cache",
        }
    }
}

pub(crate) struct ResourceInfo {
    pub(crate) role: Role,
    pub(crate) initial: Box<dyn AnyResource>,
    /// Whatever still has this hash is left out of the world's hash.
    pub(crate) initial_hash: Option<u64>,
    pub(crate) initial_exact_hash: Option<u64>,
    pub(crate) end_tick: Option<fn(&mut dyn AnyResource, bool)>,
}

impl ResourceInfo {
    fn new(role: Role, mut initial: Box<dyn AnyResource>, end_tick: Option<fn(&mut dyn AnyResource, bool)>) -> Self {
        initial.seal();
        let initial_hash = initial.hash(&mut Canonical::new(HashMode::Fresh));
        let initial_exact_hash = initial.hash(&mut Canonical::new(HashMode::Exact));
        Self { role, initial, initial_hash, initial_exact_hash, end_tick }
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// A registry with the built-in components `name`, `parent` and `children`.
    pub fn new() -> Self {
        let mut registry = Self {
            components: Vec::new(),
            resources: Vec::new(),
            constants: Vec::new(),
            hooks: Vec::new(),
            first_error: None,
        };
        registry.component::<Name>(NAME).component::<Parent>(PARENT).component::<Children>(CHILDREN);
        registry.resource("verbatick.switches", crate::system::Switches::default());
        registry.resource("verbatick.watchers", crate::watch::Watchers::default());
        registry
    }

    /// Registers a component. A tag is a component with no fields.
    pub fn component<T: Component>(&mut self, name: &'static str) -> &mut Self {
        self.add_component::<T>(name, None)
    }

    /// Registers a component whose [`Value`]s may be partial: the missing fields come from its default.
    pub fn component_with_defaults<T: Component + Default>(&mut self, name: &'static str) -> &mut Self {
        let default = self.round_trip(name, &T::default());
        self.add_component::<T>(name, default)
    }

    fn add_component<T: Component>(&mut self, name: &'static str, default: Option<Value>) -> &mut Self {
        let info = ComponentInfo { empty: Box::new(Column::<T>::new()), default, hooks: None };
        self.components.push(Entry { name, id: TypeId::of::<T>(), type_name: type_name::<T>(), info });
        self
    }

    /// Calls `hook` whenever an entity gains a `T`, once the rest of the bundle is on it too. Replacing a value is not
    /// gaining one, and a restore calls no hook.
    pub fn on_add<T: Component>(&mut self, hook: ComponentHook<T>) -> &mut Self {
        self.hooks_of().on_add.push(hook);
        self
    }

    /// Calls `hook` just before an entity loses a `T`, by removal or by despawning. A restore calls no hook.
    pub fn on_remove<T: Component>(&mut self, hook: ComponentHook<T>) -> &mut Self {
        self.hooks_of().on_remove.push(hook);
        self
    }

    fn hooks_of<T: Component>(&mut self) -> &mut Hooks<T> {
        let (id, name) = (TypeId::of::<T>(), type_name::<T>());
        let number = self.hooks.iter().position(|entry| entry.id == id).unwrap_or_else(|| {
            self.hooks.push(Entry { name, id, type_name: name, info: Box::new(Hooks::<T>::new()) });
            self.hooks.len() - 1
        });
        (&mut *self.hooks[number].info as &mut dyn Any).downcast_mut().expect("hooks keep their type")
    }

    /// Registers a resource: a value of which the world has exactly one.
    pub fn resource<T: Component>(&mut self, name: &'static str, initial: T) -> &mut Self {
        self.round_trip(name, &initial);
        self.add_resource(name, type_name::<T>(), Role::Resource, initial, None)
    }

    /// Registers a resource that can be rebuilt from the rest of the state. It is in snapshots, bytes and exact
    /// comparisons, but not in the hash or the value tree.
    pub fn cache<T: Component>(&mut self, name: &'static str, initial: T) -> &mut Self {
        self.add_resource(name, type_name::<T>(), Role::Cache, initial, None)
    }

    /// Registers an event.
    pub fn event<T: Component>(&mut self, name: &'static str) -> &mut Self {
        self.add_resource(name, type_name::<T>(), Role::Event, EventQueue::<T>::new(), Some(EventQueue::<T>::end_tick))
    }

    fn add_resource<T: Component>(
        &mut self,
        name: &'static str,
        type_name: &'static str,
        role: Role,
        initial: T,
        end_tick: Option<fn(&mut dyn AnyResource, bool)>,
    ) -> &mut Self {
        let info = ResourceInfo::new(role, Box::new(Shared::new(initial)), end_tick);
        self.resources.push(Entry { name, id: TypeId::of::<T>(), type_name, info });
        self
    }

    /// Registers a value that systems read like a resource, but that is not state: it is in no hash or save, and a
    /// restore leaves it alone.
    pub fn constant<T: Send + Sync + 'static>(&mut self, value: T) -> &mut Self {
        let name = type_name::<T>();
        self.constants.push(Entry { name, id: TypeId::of::<T>(), type_name: name, info: Arc::new(value) });
        self
    }

    /// Finds out at start-up, rather than at the first load, if a type cannot read what it writes.
    fn round_trip<T: Component>(&mut self, name: &str, sample: &T) -> Option<Value> {
        match to_value(sample).and_then(|value| from_value::<T>(&value).map(|_| value)) {
            Ok(value) => Some(value),
            Err(error) => {
                let message = format!("`{}` cannot be saved and loaded: {}", type_name::<T>(), error.within(name));
                self.first_error.get_or_insert(Error::new(ErrorKind::Registration, message));
                None
            }
        }
    }

    pub(crate) fn finish(mut self) -> Result<(Schema, Constants)> {
        if let Some(error) = self.first_error {
            return Err(error);
        }
        self.components.sort_by_key(|entry| entry.name);
        self.resources.sort_by_key(|entry| (entry.name, entry.info.role));
        let column_numbers = number(&self.components, |_| "component")?;
        // A cache is read like a resource, so the two share their names.
        let resource_numbers =
            number(&self.resources, |info| if info.role == Role::Event { "event" } else { "resource" })?;
        let mut constants = Constants::default();
        for Entry { name, id, info, .. } in self.constants {
            if resource_numbers.get(id).is_some() || constants.insert(id, info).is_some() {
                let message = format!("the type `{name}` is registered twice, at least once as a constant");
                return Err(Error::new(ErrorKind::Registration, message));
            }
        }
        let built_in = |name| self.components.partition_point(|entry| entry.name < name);
        let (parent_column, children_column) = (built_in(PARENT), built_in(CHILDREN));
        let mut hooked = 0;
        for Entry { name, id, info, .. } in self.hooks {
            let column = *column_numbers.get(id).ok_or_else(|| Error::unregistered("component", name))?;
            if column == parent_column || column == children_column {
                let message = format!("`{name}` takes no hooks; watch it with `Added`, `Changed` or `Removed`");
                return Err(Error::new(ErrorKind::Registration, message));
            }
            self.components[column].info.hooks = Some(info);
            hooked |= Slots::hint(column);
        }
        let mut plain_columns = TypeMap::default();
        for (column, entry) in self.components.iter().enumerate() {
            if entry.info.hooks.is_none() && column != parent_column && column != children_column {
                plain_columns.insert(entry.id, column);
            }
        }
        let (components, resources) = (self.components, self.resources);
        Ok((
            Schema {
                components,
                resources,
                column_numbers,
                plain_columns,
                resource_numbers,
                parent_column,
                children_column,
                hooked,
            },
            constants,
        ))
    }
}

/// Maps each type to its place in `entries`, refusing repeated types, and names repeated within a kind.
fn number<I>(entries: &[Entry<I>], kind_of: impl Fn(&I) -> &'static str) -> Result<TypeMap<usize>> {
    let mut numbers = TypeMap::default();
    for (index, Entry { name, id, type_name, info }) in entries.iter().enumerate() {
        let kind = kind_of(info);
        let namesake = entries[..index].iter().find(|other| other.name == *name && kind_of(&other.info) == kind);
        let message = if name.is_empty() {
            format!("the {kind} `{type_name}` has an empty name")
        } else if let Some(other) = numbers.insert(*id, index) {
            format!("the {kind} `{type_name}` is registered twice, as {:?} and {name:?}", entries[other].name)
        } else if let Some(other) = namesake {
            format!("the {kind} name {name:?} is used by both `{}` and `{type_name}`", other.type_name)
        } else {
            continue;
        };
        return Err(Error::new(ErrorKind::Registration, message));
    }
    Ok(numbers)
}
