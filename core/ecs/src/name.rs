//! Names for entities.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{CompositeParam, Entity, ParamItem, Query, World};

pub(crate) const NAME: &str = "name";

/// The built-in component `name`. Errors and diffs show it beside the entity's id. Names need not be unique.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Name(Arc<str>);

impl Name {
    /// Makes a name.
    pub fn new(name: impl AsRef<str>) -> Self {
        Self(name.as_ref().into())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl World {
    /// The entity's [`Name`], if it has one.
    pub fn name(&self, entity: Entity) -> Option<&str> {
        self.get::<Name>(entity).map(Name::as_str)
    }

    /// The first entity, in slot order, that has this [`Name`]. It looks through all the named entities.
    pub fn find(&self, name: &str) -> Option<Entity> {
        Names(self.query()).find(name)
    }

    /// The first of the entity's children that has this [`Name`].
    pub fn find_child(&self, parent: Entity, name: &str) -> Option<Entity> {
        self.children(parent).iter().copied().find(|&child| self.name(child) == Some(name))
    }
}

/// A system parameter that finds entities by [`Name`]. It looks through all the named entities.
pub struct Names<'w>(Query<'w, (Entity, &'static Name)>);

impl CompositeParam for Names<'_> {
    type Parts = Query<'static, (Entity, &'static Name)>;
    type Item<'w> = Names<'w>;

    fn assemble<'w>(names: ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Names(names)
    }
}

impl<'w> Names<'w> {
    /// The first entity, in slot order, that has this name.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.find_all(name).next()
    }

    /// The entities that have this name, in slot order.
    pub fn find_all(&self, name: &str) -> impl Iterator<Item = Entity> {
        self.0.iter().filter(move |(_, other)| other.as_str() == name).map(|(entity, _)| entity)
    }

    /// The entity's name, if it has one.
    pub fn of(&self, entity: Entity) -> Option<&'w str> {
        self.0.get(entity).map(|(_, name)| name.as_str())
    }
}
