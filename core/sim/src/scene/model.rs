use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::Value;
use verbatick_math::Vec2;

use crate::{Body, Collider, Gravity, Joint, MapLayer, PathFollower, Shape, Sheet, Sprite, Transform, Trigger};

/// A level or a UI scene, as an [`AssetSource`](crate::AssetSource) hands it over. A source of your own gets one
/// from `Files`, which can read from any function.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// What errors call its file.
    pub file: String,
    /// Changes when the level's meaning does, and not with its file's layout.
    #[doc(hidden)]
    pub digest: u64,
    /// The text of a scene file, which saving edits.
    #[doc(hidden)]
    pub text: Option<String>,
    /// The world's width, which bounds cameras.
    pub width: Option<f32>,
    /// The world's height, which bounds cameras.
    pub height: Option<f32>,
    /// The pull on dynamic bodies.
    pub gravity: Gravity,
    /// Sprite sheets, by name.
    #[doc(hidden)]
    pub sheets: BTreeMap<String, Arc<Sheet>>,
    /// The files of the sounds that it uses, by name.
    #[doc(hidden)]
    pub sounds: BTreeMap<String, String>,
    /// The files of the fonts that it uses, by name.
    #[doc(hidden)]
    pub fonts: BTreeMap<String, String>,
    /// Kinds of object, by name.
    #[doc(hidden)]
    pub prefabs: BTreeMap<String, Prefab>,
    /// What is tiled behind everything.
    #[doc(hidden)]
    pub background: Option<Background>,
    /// From back to front.
    #[doc(hidden)]
    pub layers: Vec<SceneLayer>,
    /// What ties its objects together.
    #[doc(hidden)]
    pub joints: Vec<SceneJoint>,
    /// What it changes in registered resources, by name.
    #[doc(hidden)]
    pub resources: Vec<(String, Value)>,
    /// The systems' switches that it turns on or off, by label.
    #[doc(hidden)]
    pub switches: Vec<(String, bool)>,
    /// The trees of widgets of a UI scene, from back to front. A level has none.
    #[doc(hidden)]
    pub widgets: Vec<crate::ui::Node>,
}

/// One frame of a sheet, tiled behind the whole world.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Background {
    /// The sheet's name.
    pub sheet: String,
    /// The frame's column and row.
    pub cell: [u32; 2],
}

/// A kind of object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prefab {
    /// The size of those of its objects that give none.
    pub size: Vec2,
    /// The registered actor that finishes each object.
    pub actor: Option<String>,
    /// The name of the sheet that it is drawn from.
    pub sheet: Option<String>,
    /// The clip that it starts on; the sheet's first frame shows if absent.
    pub clip: Option<String>,
    /// Its body.
    pub body: Option<Body>,
    /// Its collider, whose shape is replaced by `form` at each object's size.
    pub collider: Option<Collider>,
    /// The form of its collider.
    pub form: ColliderForm,
    /// More colliders of its body, each of which becomes a child.
    pub parts: Vec<(Transform, Collider)>,
    /// Components that are taken away after the actor has run.
    pub without: Vec<String>,
    /// Registered components, by name.
    pub components: Vec<(String, Value)>,
    /// Objects that each of its objects gets as children. Their ids are known only within that object.
    pub children: Vec<SceneObject>,
}

impl Default for Prefab {
    fn default() -> Self {
        let (actor, sheet, clip, body, collider, form, parts, without, components, children) = Default::default();
        Self { size: Vec2::splat(32.0), actor, sheet, clip, body, collider, form, parts, without, components, children }
    }
}

/// A shape that takes its size from an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColliderForm {
    /// Fills the object.
    #[default]
    Box,
    /// As wide as the object.
    Circle,
    /// Fills the object, with its shorter sides round.
    Capsule,
    /// The collider's own shape, whatever the object's size.
    Given,
}

impl ColliderForm {
    /// The shape for an object of this size, unless it is [`ColliderForm::Given`].
    pub fn at_size(self, size: Vec2) -> Option<Shape> {
        match self {
            Self::Box => Some(Shape::rect(size.x, size.y)),
            Self::Circle => Some(Shape::circle(size.x * 0.5)),
            Self::Capsule => Some(Shape::capsule(size.x, size.y)),
            Self::Given => None,
        }
    }
}

/// A joint between two objects of a level, or between one and the world. It becomes an entity of its own.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SceneJoint {
    /// The entity's name.
    pub name: Option<String>,
    /// The line and column at which it stands in the file.
    pub place: Option<(u32, u32)>,
    /// The first object's id, as text.
    pub a: Option<String>,
    /// The second object's id, as text.
    pub b: String,
    /// The joint, whose bodies are replaced by those objects.
    pub joint: Joint,
    /// Registered components, by name.
    pub components: Vec<(String, Value)>,
}

/// Objects that are drawn together.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SceneLayer {
    /// What the file calls it.
    pub name: String,
    /// The map that it came in with, if a scene file includes that.
    pub included_from: Option<String>,
    /// Its tiles or its image, if it comes from a map.
    pub map: Option<MapLayer>,
    /// From back to front.
    pub objects: Vec<SceneObject>,
}

/// One thing in a level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SceneObject {
    /// What the file calls it.
    pub id: Option<ObjectId>,
    /// The line and column at which it stands in the file.
    pub place: Option<(u32, u32)>,
    /// The name of its entity, if that is to be neither its id nor its prefab's name.
    pub name: Option<String>,
    /// The name of its prefab; empty if it has none.
    pub prefab: String,
    /// Its centre, relative to its parent if it has one.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// In radians.
    pub angle: f32,
    /// The path that it moves along.
    pub path: Option<PathFollower>,
    /// What it sends when a body enters it.
    pub trigger: Option<Trigger>,
    /// Free-form values for its actor.
    pub properties: Vec<(String, Value)>,
    /// Components that are taken away, before its own are set.
    pub without: Vec<String>,
    /// Registered components, by name, applied after the prefab's.
    pub components: Vec<(String, Value)>,
    /// Its sprite, unless its prefab has a sheet.
    pub sprite: Option<Sprite>,
    /// Its collider. If its prefab has one too, only the shape is taken.
    pub collider: Option<Collider>,
    /// Objects that move with it.
    pub children: Vec<SceneObject>,
}

/// What a scene file calls an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObjectId {
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Number(f64),
    /// A name.
    Text(String),
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
