use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use verbatick_ecs::{Value, from_value};
use verbatick_math::Vec2;

use crate::{Shape, Symbol};

/// The named values that an editor gave to a map, a layer, a tile or an object. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Properties(Arc<BTreeMap<String, Value>>);

impl Properties {
    /// A property, if there is one of that name and it reads as a `T`: a `bool`, a number, a `String`, a `Color`, a
    /// `Handle` for a file, an `Entity` for an object, a struct for a class, or a `Vec` for a list.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        from_value(self.0.get(name)?).ok()
    }

    /// Every property, by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// Of two with one name, the later is kept.
impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(properties: I) -> Self {
        Self(Arc::new(properties.into_iter().collect()))
    }
}

/// What a [`MapPart`] is to its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MapRole {
    /// The map itself, or a level of a world.
    Map,
    /// A layer or a group of layers.
    Layer,
    /// An object.
    Object,
}

/// What a map says of an entity. The map itself, each of its layers and each of its objects has one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MapPart {
    /// Which of those it is.
    pub role: MapRole,
    /// The index of its layer in the level.
    pub layer: u32,
    /// Its class; empty if it has none.
    pub class: Symbol,
    /// The width and height of an object or a map.
    pub size: Vec2,
    /// An object's outline, about the entity. A point has none.
    pub shape: Option<Shape>,
    /// Its properties.
    pub properties: Properties,
}
