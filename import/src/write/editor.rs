//! Makes the entities' changes in the file's lists of objects and joints.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::{Error, FromScene, Joint, Scene, Transform};
use verbatick_ecs::{Entity, Value, World};

use super::changes::{Changes, relinked};
use super::document::{Document, Nest};
use super::twins::{Origin, Twins};
use crate::scene::OBJECT_KEY;

/// What an object is listed under: a layer of the file, or another object.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Layer(usize),
    Parent(Entity),
}

pub(super) struct Editor<'a> {
    world: &'a World,
    twins: Twins<'a>,
    /// For each layer of the scene, that of the file: a map's layers all stand for the one that includes it.
    file_layers: Vec<usize>,
    changes: BTreeMap<Entity, Changes>,
    /// Those that the file does not have yet.
    new_ids: BTreeMap<Entity, String>,
    /// Objects on their way to another list.
    moving: BTreeMap<Holder, Vec<(Document, Entity)>>,
    pub(super) left_out: Vec<String>,
}

impl<'a> Editor<'a> {
    pub(super) fn new(world: &'a World, scene: &'a Scene) -> Result<Self, Error> {
        let own = scene.layers.iter().map(|layer| usize::from(layer.included_from.is_none()));
        let file_layers = own.scan(0, |count, own| Some(std::mem::replace(count, *count + own))).collect();
        let (twins, (changes, new_ids, moving, left_out)) = (Twins::new(world, scene)?, Default::default());
        let mut editor = Self { world, twins, file_layers, changes, new_ids, moving, left_out };
        for entity in editor.twins.pairs.keys().copied().collect::<Vec<_>>() {
            let changes = Changes::of(entity, world, &mut editor.twins)?;
            for name in &changes.dangling {
                editor.leave_out(entity, &format!("{name} refers to an entity that is not in the level"));
            }
            match editor.twins.pairs[&entity].origin {
                Origin::Elsewhere if changes.is_empty() => {}
                Origin::Elsewhere => editor.leave_out(entity, "it has changed, and belongs to a prefab or a map"),
                _ => _ = editor.changes.insert(entity, changes),
            }
        }
        let fresh = &editor.twins.fresh;
        let gone_alone =
            |entity: &&Entity| fresh.parent(**entity).is_none_or(|it| editor.twins.living.contains_key(&it));
        for entity in editor.twins.missing.iter().filter(gone_alone) {
            let name = fresh.name(*entity).unwrap_or_default();
            editor.left_out.push(format!("{name:?} is gone, and belongs to a prefab or a map"));
        }
        editor.write_references_by_id();
        Ok(editor)
    }

    fn leave_out(&mut self, entity: Entity, cause: &str) {
        let name = self.world.name(entity).map_or_else(String::new, |name| format!(" {name:?}"));
        self.left_out.push(format!("entity {entity}{name}: {cause}"));
    }

    /// Gives an id to each object that is referred to and has none.
    fn write_references_by_id(&mut self) {
        let (world, twins) = (self.world, &self.twins);
        let mut taken: BTreeSet<_> = twins.pairs.values().filter_map(|twin| twin.id.clone()).collect();
        for (entity, _) in twins.pairs.iter().filter(|(_, twin)| matches!(twin.origin, Origin::New)) {
            let own = world.get::<FromScene>(*entity).and_then(|origin| Some(origin.id.as_ref()?.to_string()));
            self.new_ids.extend(own.filter(|id| taken.insert(id.clone())).map(|id| (*entity, id)));
        }
        // Numbers, since an id that is text would rename the entity.
        let free = (1_u32..).map(|number| number.to_string());
        let free = RefCell::new(free.filter(|id| !taken.contains(id) && !twins.dead_ids.contains(id)));
        let (new_ids, unreachable) = (RefCell::new(&mut self.new_ids), RefCell::new(BTreeSet::new()));
        for (entity, changes) in &mut self.changes {
            let by_id = |target: Entity| {
                let id = twins.pairs[&target].id.clone().or_else(|| {
                    let mut new_ids = new_ids.borrow_mut();
                    let next = || free.borrow_mut().next().unwrap_or_default();
                    twins.is_object(target).then(|| new_ids.entry(target).or_insert_with(next).clone())
                });
                unreachable.borrow_mut().extend(id.is_none().then_some(*entity));
                Some(Value::Map(vec![(Value::Text(OBJECT_KEY.into()), id_value(&id?))]))
            };
            changes.components.retain_mut(|(_, value)| relinked(value, &by_id).map(|linked| *value = linked).is_some());
        }
        for entity in unreachable.into_inner() {
            self.leave_out(entity, "it refers to a joint or a prefab's child, which have no id");
        }
    }

    pub(super) fn write(&mut self, top: &mut Nest) {
        let mut listed = std::mem::take(&mut self.twins.objects).into_iter();
        for (index, layer) in nests(top.get("layers")).enumerate() {
            self.edit_list(layer.get("objects"), Holder::Layer(index), &mut listed);
        }
        self.add_new_objects();
        let last =
            self.moving.keys().filter_map(|it| if let Holder::Layer(index) = it { Some(*index) } else { None }).max();
        while last.is_some_and(|last| top.list("layers").items.len() <= last) {
            top.list("layers").push(Document::of(&Value::Struct(Vec::new())), None);
        }
        for (index, layer) in nests(top.get("layers")).enumerate() {
            self.settle(layer, "objects", Holder::Layer(index));
        }

        let mut listed = std::mem::take(&mut self.twins.joints).into_iter();
        let Some(joints) = top.get("joints").and_then(Document::nest) else { return };
        joints.extract(|_, item| {
            let joint = listed.next().flatten().and_then(|entity| Some((entity, self.world.get::<Joint>(entity)?)));
            let whole =
                joint.filter(|(_, joint)| joint.a.iter().chain([&joint.b]).all(|end| self.world.contains(*end)));
            whole.zip(item.value.nest()).map(|((entity, _), joint)| self.edit_object(joint, entity)).is_none()
        });
    }

    /// Edits the objects of a list, and takes out those that are gone or belong in another.
    fn edit_list(
        &mut self,
        list: Option<&mut Document>,
        holder: Holder,
        listed: &mut dyn Iterator<Item = Option<Entity>>,
    ) {
        let Some(list) = list.and_then(Document::nest) else { return };
        let leaving = list.extract(|_, item| {
            item.entity = listed.next().flatten();
            let Some(object) = item.value.nest() else { return false };
            self.edit_list(object.get("children"), Holder::Parent(item.entity.unwrap_or(Entity::PLACEHOLDER)), listed);
            item.entity.is_none_or(|entity| {
                self.edit_object(object, entity);
                self.world.contains(entity) && self.holder_of(entity) != holder
            })
        });
        for (object, entity) in leaving.into_iter().filter_map(|item| Some((item.value, item.entity?))) {
            self.send(object, entity);
        }
    }

    fn add_new_objects(&mut self) {
        let new = self.twins.pairs.iter().filter(|(_, twin)| matches!(twin.origin, Origin::New));
        for entity in new.map(|(entity, _)| *entity).collect::<Vec<_>>() {
            let prefab = self.world.get::<FromScene>(entity).and_then(|origin| origin.prefab);
            let at = self.world.get::<Transform>(entity).copied().unwrap_or_default().position;
            let prefab = prefab.map(|prefab| ("prefab", Value::Text(prefab.to_string())));
            let fields = prefab.into_iter().chain([("x", Value::F32(at.x)), ("y", Value::F32(at.y))]);
            let mut object = Document::of(&Value::record(fields));
            if let Some(object) = object.nest() {
                self.edit_object(object, entity);
                if object.get("prefab").is_none() {
                    object.object("components");
                }
            }
            self.send(object, entity);
        }
    }

    fn send(&mut self, object: Document, entity: Entity) {
        if self.world.parent(entity).is_some_and(|parent| !self.twins.is_object(parent)) {
            self.leave_out(entity, "its parent is not an object of the file, so it is saved without one");
        }
        self.moving.entry(self.holder_of(entity)).or_default().push((object, entity));
    }

    fn holder_of(&self, entity: Entity) -> Holder {
        let layer = self.world.get::<FromScene>(entity).and_then(|origin| origin.layer).unwrap_or(0) as usize;
        // Any layer past the last is one new layer.
        let layer = self.file_layers.get(layer).copied().unwrap_or(self.file_layers.last().map_or(0, |last| last + 1));
        self.world
            .parent(entity)
            .filter(|parent| self.twins.is_object(*parent))
            .map_or(Holder::Layer(layer), Holder::Parent)
    }

    /// Adds the objects that move to a layer or an object, and to those under it.
    fn settle(&mut self, nest: &mut Nest, key: &str, holder: Holder) {
        for (object, entity) in self.moving.remove(&holder).unwrap_or_default() {
            nest.list(key).push(object, Some(entity));
        }
        for item in nest.get(key).and_then(Document::nest).into_iter().flat_map(|list| &mut list.items) {
            if let (Some(object), Some(entity)) = (item.value.nest(), item.entity) {
                self.settle(object, "children", Holder::Parent(entity));
            }
        }
    }

    fn edit_object(&mut self, object: &mut Nest, entity: Entity) {
        let Some(Changes { place, without, components, .. }) = self.changes.remove(&entity) else { return };
        if let Some(id) = self.new_ids.get(&entity) {
            object.set("id", Document::of(&id_value(id)));
        }
        for (key, value) in ["x", "y", "angle"].into_iter().zip(place) {
            value.into_iter().for_each(|value| object.set(key, Document::of(&Value::F32(value))));
        }
        for name in without {
            let own = object.get("components").and_then(Document::nest).is_some_and(|given| given.remove(name));
            let listed = object.get("without").and_then(Document::nest);
            let listed =
                listed.is_some_and(|list| list.items.iter().any(|it| it.value.text().as_deref() == Some(name)));
            if !listed && (!own || object.get("prefab").is_some()) {
                object.list("without").push(Document::of(&Value::Text(name.into())), None);
            }
        }
        for (name, value) in &components {
            overlay(object.object("components"), name, value);
        }
        if let Some(properties) = object.get("properties").and_then(Document::nest) {
            let dead_ids = &self.twins.dead_ids;
            if !properties.extract(|_, item| refers_to_any(&mut item.value, dead_ids)).is_empty() {
                self.leave_out(entity, "a property refers to an object that is gone");
            }
        }
    }
}

fn id_value(id: &str) -> Value {
    id.parse().ok().filter(|number: &i64| number.to_string() == id).map_or_else(|| Value::Text(id.into()), Value::Int)
}

fn nests(list: Option<&mut Document>) -> impl Iterator<Item = &mut Nest> {
    list.and_then(Document::nest).into_iter().flat_map(|list| &mut list.items).filter_map(|item| item.value.nest())
}

/// Sets the fields that `value` gives, and keeps the others that the file has.
fn overlay(nest: &mut Nest, key: &str, value: &Value) {
    match value {
        Value::Struct(fields) if nest.get(key).is_some() => {
            fields.iter().for_each(|(name, value)| overlay(nest.object(key), name, value));
        }
        _ => nest.set(key, Document::of(value)),
    }
}

fn refers_to_any(value: &mut Document, ids: &BTreeSet<String>) -> bool {
    let Some(nest) = value.nest() else { return false };
    match nest.get(OBJECT_KEY) {
        Some(id) => ids.contains(&id.text().unwrap_or_else(|| id.to_string())),
        None => nest.items.iter_mut().any(|item| refers_to_any(&mut item.value, ids)),
    }
}
