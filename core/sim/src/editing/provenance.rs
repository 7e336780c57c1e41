//! Where the objects that an editor makes come from.

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, World};
use verbatick_math::Vec2;

use crate::scene::spawn_in_layer;
use crate::{Error, Scene, SceneObject};

/// How an object that is not in its level's file began. Saving tells by this what was edited since from what its actor
/// worked out.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The number of the level's object that it is a copy of.
    pub copy_of: Option<u32>,
    /// Where it, or its original, was made.
    pub position: Vec2,
    /// The size that it was made at, or zero for its prefab's.
    pub size: Vec2,
}

impl Scene {
    /// Its objects in the order of their numbers: as the file lists them, each before its children.
    #[doc(hidden)]
    pub fn listed(&self) -> impl Iterator<Item = &SceneObject> {
        let mut waiting: Vec<_> = self.layers.iter().rev().map(|layer| layer.objects.iter()).collect();
        std::iter::from_fn(move || {
            loop {
                let Some(object) = waiting.last_mut()?.next() else {
                    waiting.pop();
                    continue;
                };
                waiting.extend((!object.children.is_empty()).then(|| object.children.iter()));
                return Some(object);
            }
        })
    }

    /// The size for a new object of a prefab. Many prefabs leave it to their objects, and one frame is then the best guess.
    pub(super) fn usual_size(&self, name: &str) -> Vec2 {
        let unsaid = crate::Prefab::default().size;
        let Some(prefab) = self.prefabs.get(name) else { return unsaid };
        let sizes = || self.listed().filter(|object| object.prefab == name).map(|object| object.size);
        let is_meant = prefab.size != unsaid || sizes().any(|size| size == unsaid);
        let sheet = prefab.sheet.as_ref().and_then(|sheet| self.sheets.get(sheet)).filter(|_| !is_meant);
        sheet.map_or(prefab.size, |sheet| sheet.frame_size([0, 0]))
    }
}

impl SceneObject {
    /// Makes its entity as loading the present level would in this layer, but with no number.
    #[doc(hidden)]
    pub fn spawn(&self, world: &mut World, layer: u32) -> Result<Entity, Error> {
        spawn_in_layer(world, self, Some(layer))
    }
}
