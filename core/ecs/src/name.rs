//! Names for entities.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Entity, World};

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
        self.query::<(Entity, &Name)>().iter().find(|(_, other)| other.as_str() == name).map(|(entity, _)| entity)
    }
}
