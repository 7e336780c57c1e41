//! Gives every object its entity before any is finished, so that each can refer to any other.

use std::collections::BTreeMap;

use verbatick_ecs::{Entity, MAX_ENTITIES, MAX_HIERARCHY_DEPTH, Name, World};

use super::{FromScene, ObjectId, Prefab, Scene, SceneObject};
use crate::{Problem, Transform, suggest};

/// The id by which a child refers to its parent.
const PARENT: &str = "..";

/// An object that has an entity with a name and a transform.
pub(super) struct Placed<'a> {
    pub(super) object: &'a SceneObject,
    pub(super) prefab: Option<&'a Prefab>,
    pub(super) entity: Entity,
    pub(super) layer: u32,
    /// Its place in the list that it stands in.
    index: usize,
    parent: Option<usize>,
    /// The object whose prefab it is part of.
    owner: Option<usize>,
}

pub(super) struct Plan<'a> {
    scene: &'a Scene,
    pub(super) placed: Vec<Placed<'a>>,
    /// By the owner within which each is known.
    ids: BTreeMap<(Option<usize>, String), Entity>,
    /// Whether the objects are those of the file.
    numbered: bool,
}

impl<'a> Plan<'a> {
    /// Places `roots`, each with its layer and index, and all their children.
    pub(super) fn place(
        world: &mut World,
        scene: &'a Scene,
        roots: impl Iterator<Item = (u32, usize, &'a SceneObject)> + Clone,
        numbered: bool,
    ) -> Result<Self, Problem> {
        let mut census = Census { scene, known: BTreeMap::new() };
        let count = census.of(roots.clone().map(|(.., object)| object), 0);
        if count.map_err(|cause| Problem::new(&scene.file, cause))? > MAX_ENTITIES.saturating_sub(world.len()) {
            return Err(Problem::new(&scene.file, format!("its objects would be more than {MAX_ENTITIES} entities")));
        }
        let mut plan = Self { scene, placed: Vec::new(), ids: BTreeMap::new(), numbered };
        for (layer, index, object) in roots {
            plan.add(world, object, (layer, index), None, None)?;
        }
        let mut next = 0;
        while let Some(&Placed { prefab, layer, .. }) = plan.placed.get(next) {
            for (index, child) in prefab.iter().flat_map(|prefab| &prefab.children).enumerate() {
                plan.add(world, child, (layer, index), Some(next), Some(next))?;
            }
            next += 1;
        }
        Ok(plan)
    }

    fn add(
        &mut self,
        world: &mut World,
        object: &'a SceneObject,
        (layer, index): (u32, usize),
        parent: Option<usize>,
        owner: Option<usize>,
    ) -> Result<(), Problem> {
        let number = self.placed.len();
        let name = match (&object.name, &object.id) {
            (Some(name), _) | (_, Some(ObjectId::Text(name))) => name,
            _ => &object.prefab,
        };
        let start = object.path.as_ref().and_then(|path| path.points.first()).unwrap_or(&object.position);
        let prefab = self.scene.prefabs.get(&object.prefab);
        let origin = FromScene {
            id: object.id.clone().filter(|_| owner.is_none()),
            layer: self.numbered.then_some(layer),
            prefab: prefab.map(|_| object.prefab.as_str().into()),
            number: self.numbered.then_some(number as u32),
        };
        let entity = world.spawn((origin, Transform::at(*start).with_angle(object.angle)));
        if !name.is_empty() {
            world.insert(entity, Name::new(name));
        }
        let map = self.map_of(layer).filter(|_| owner.is_none());
        for id in object.id.iter().map(ObjectId::to_string).chain(map.and(object.name.clone())) {
            self.ids.entry((owner, map.map_or_else(|| id.clone(), |map| format!("{map}#{id}")))).or_insert(entity);
        }
        self.placed.push(Placed { object, prefab, entity, layer, index, parent, owner });
        if prefab.is_none() && !object.prefab.is_empty() {
            return Err(self.problem(number, format!("no prefab {:?}", object.prefab)));
        }
        if let Some(parent) = parent.map(|parent| self.placed[parent].entity) {
            world.set_parent(entity, Some(parent)).map_err(|error| self.problem(number, error.to_string()))?;
        }
        let mut children = object.children.iter().enumerate();
        children.try_for_each(|(index, child)| self.add(world, child, (layer, index), Some(number), owner))
    }

    /// An included map's objects are known as `MAP#ID` and `MAP#NAME`, so that their ids clash with no others.
    fn map_of(&self, layer: u32) -> Option<&'a str> {
        self.scene.layers.get(layer as usize)?.included_from.as_deref()
    }

    /// The object that `id` means to the object `from`: a child that its prefab gave it, or else the nearest outside.
    pub(super) fn find(&self, id: &str, from: Option<usize>, world: &World) -> Result<Entity, String> {
        if id == PARENT {
            let parent = from.and_then(|from| self.placed[from].parent).map(|parent| self.placed[parent].entity);
            return parent.ok_or_else(|| format!("it refers to {PARENT:?}, and has no parent"));
        }
        let mut scopes = std::iter::successors(Some(from), |scope| scope.map(|scope| self.placed[scope].owner));
        let mut in_level = world.query::<(Entity, &FromScene)>().into_iter().filter(|_| !self.numbered);
        let has_id = |origin: &FromScene| origin.id.as_ref().is_some_and(|known| known.to_string() == id);
        let in_map = from.and_then(|from| self.map_of(self.placed[from].layer)).map(|map| format!("{map}#{id}"));
        let found = scopes.find_map(|scope| {
            let own_map = in_map.clone().and_then(|id| self.ids.get(&(scope, id)));
            own_map.or_else(|| self.ids.get(&(scope, id.to_owned()))).copied()
        });
        found.or_else(|| in_level.find(|(_, origin)| has_id(origin)).map(|(entity, _)| entity)).ok_or_else(|| {
            format!("no object with the id {id:?}{}", suggest(id, self.ids.keys().map(|(_, known)| known.as_str())))
        })
    }

    pub(super) fn problem(&self, number: usize, cause: String) -> Problem {
        let (position, path) = (self.placed[number].object.place, self.path(number));
        let Placed { layer, owner, .. } = self.placed[number];
        let file = self.map_of(layer).filter(|_| owner.is_none()).unwrap_or(&self.scene.file);
        Problem { position, path, ..Problem::new(file, cause) }
    }

    fn path(&self, number: usize) -> String {
        let Placed { layer, index, parent, owner, object, .. } = self.placed[number];
        match parent {
            None if self.numbered => {
                let own = self.scene.layers[..layer as usize].iter().filter(|it| it.included_from.is_none()).count();
                match self.scene.layers[layer as usize].map {
                    Some(_) => format!(
                        "layer {:?}, object {}",
                        self.scene.layers[layer as usize].name,
                        object.id.as_ref().map_or(index.to_string(), ObjectId::to_string)
                    ),
                    None => format!("layers[{own}].objects[{index}]"),
                }
            }
            None => format!("prefabs.{}", object.prefab),
            Some(holder) if owner == parent => {
                format!("prefabs.{}.children[{index}]", self.placed[holder].object.prefab)
            }
            Some(parent) => format!("{}.children[{index}]", self.path(parent)),
        }
    }
}

/// Counts entities before any is made, since a few prefabs that each hold two of the next come to billions.
struct Census<'a> {
    scene: &'a Scene,
    known: BTreeMap<&'a str, usize>,
}

impl<'a> Census<'a> {
    fn of(&mut self, objects: impl IntoIterator<Item = &'a SceneObject>, depth: usize) -> Result<usize, String> {
        let mut count = 0_usize;
        for object in objects {
            if depth > MAX_HIERARCHY_DEPTH {
                return Err(format!("objects and prefabs hold each other more than {MAX_HIERARCHY_DEPTH} deep"));
            }
            let (own, of_prefab) = (self.of(&object.children, depth + 1)?, self.of_prefab(&object.prefab, depth)?);
            count = count.saturating_add(own).saturating_add(of_prefab).saturating_add(1);
        }
        Ok(count)
    }

    fn of_prefab(&mut self, name: &'a str, depth: usize) -> Result<usize, String> {
        let Some(prefab) = self.scene.prefabs.get(name) else { return Ok(0) };
        if let Some(count) = self.known.get(name) {
            return Ok(*count);
        }
        let count = self.of(&prefab.children, depth + 1)?.saturating_add(prefab.parts.len());
        self.known.insert(name, count);
        Ok(count)
    }
}
