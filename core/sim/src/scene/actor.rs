use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use verbatick_ecs::{Bundle, Component, Entity, World, from_value};
use verbatick_math::Vec2;

use super::{SceneObject, resolved};

pub(crate) struct Actors(pub(crate) BTreeMap<&'static str, fn(&mut Actor)>);

/// An object of a level that has its transform, sprite and body, for the game to finish.
/// See [`Game::actor`](crate::Game::actor).
pub struct Actor<'a> {
    pub(super) world: &'a mut World,
    pub(super) entity: Entity,
    pub(super) object: &'a SceneObject,
    pub(super) problems: &'a mut Vec<String>,
    pub(super) find: &'a dyn Fn(&str, &World) -> Result<Entity, String>,
}

impl Actor<'_> {
    /// The object's entity.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The object's centre.
    pub fn position(&self) -> Vec2 {
        self.object.position
    }

    /// The object's width and height.
    pub fn size(&self) -> Vec2 {
        self.object.size
    }

    /// Gives the entity a component.
    #[track_caller]
    pub fn insert<T: Component>(&mut self, component: T) {
        self.world.insert(self.entity, component);
    }

    /// Gives the entity a tuple of components.
    #[track_caller]
    pub fn insert_bundle(&mut self, bundle: impl Bundle) {
        self.world.insert_bundle(self.entity, bundle);
    }

    /// One of the entity's components, to change.
    #[track_caller]
    pub fn get_mut<T: Component>(&mut self) -> Option<&mut T> {
        self.world.get_mut(self.entity)
    }

    /// One of the object's `properties`, if it has it. A reference to an object reads as an [`Entity`]. A value of the
    /// wrong type refuses the level.
    pub fn property<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let (_, value) = self.object.properties.iter().find(|(known, _)| known == name)?;
        let value = resolved(value, &|id| (self.find)(id, self.world));
        let value = value.and_then(|value| from_value(&value).map_err(|error| error.to_string()));
        value.map_err(|error| self.problems.push(format!("properties.{name}: {error}"))).ok()
    }

    /// The whole world. Objects later in the file have only their names and transforms so far.
    pub fn world(&mut self) -> &mut World {
        self.world
    }
}
