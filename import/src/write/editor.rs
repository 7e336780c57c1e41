//! Makes the entities' changes in the file's lists of objects and joints.

use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::{Error, FromScene, Joint, PathFollower, Scene, Transform};
use verbatick_ecs::{Entity, Value, World};

use super::changes::{Changes, is_led};
use super::document::{Document, Nest};
use super::ids::{Ids, id_value};
use super::twins::{Origin, Twins};
use crate::scene::OBJECT_KEY;

/// The id by which a child refers to its parent.
const PARENT: &str = "..";

/// What an object is listed under: a layer of the file, or another object.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Layer(usize),
    Parent(Entity),
}

pub(super) struct Editor<'a> {
    pub(super) world: &'a World,
    pub(super) twins: Twins<'a>,
    /// For each layer of the scene, that of the file: a map's layers all stand for the one that includes it.
    file_layers: Vec<usize>,
    changes: BTreeMap<Entity, Changes>,
    pub(super) resources: Vec<(&'static str, Value)>,
    pub(super) ids: Ids,
    /// The id of what [`PARENT`] meant to each object that has left it, if that is still there.
    former_parents: BTreeMap<Entity, Option<String>>,
    /// Objects on their way to another list.
    moving: BTreeMap<Holder, Vec<(Document, Entity)>>,
    pub(super) left_out: Vec<String>,
}

impl<'a> Editor<'a> {
    /// `opened` is the world before any edit, if no tick has run since.
    pub(super) fn new(world: &'a World, scene: &'a Scene, opened: Option<&World>) -> Result<Self, Error> {
        let own = scene.layers.iter().map(|layer| usize::from(layer.included_from.is_none()));
        let file_layers = own.scan(0, |count, own| Some(std::mem::replace(count, *count + own))).collect();
        let twins = Twins::new(world, scene)?;
        let (ids, (changes, resources, former_parents, moving, left_out)) =
            (Ids::new(world, &twins), Default::default());
        let mut editor = Self { world, twins, file_layers, changes, resources, ids, former_parents, moving, left_out };
        for entity in editor.twins.pairs.keys().copied().collect::<Vec<_>>() {
            editor.note_entity(entity, opened)?;
        }
        let fresh = &editor.twins.fresh;
        let gone_alone =
            |entity: &&Entity| fresh.parent(**entity).is_none_or(|it| editor.twins.living.contains_key(&it));
        for entity in editor.twins.missing.iter().filter(gone_alone) {
            let name = fresh.name(*entity).unwrap_or_default();
            editor.left_out.push(format!("{name:?} is gone, and belongs to a prefab or a map"));
        }
        Ok(editor)
    }

    pub(super) fn leave_out(&mut self, entity: Entity, cause: &str) {
        let name = self.world.name(entity).map_or_else(String::new, |name| format!(" {name:?}"));
        self.left_out.push(format!("entity {entity}{name}: {cause}"));
    }

    fn note_entity(&mut self, entity: Entity, opened: Option<&World>) -> Result<(), Error> {
        let (world, is_led) = (self.world, is_led(entity, self.world, &self.twins, opened.is_none()));
        let mut changes = Changes::of(entity, world, &mut self.twins, is_led)?;
        for name in &changes.dangling {
            self.leave_out(entity, &format!("{name} refers to an entity that is not in the level"));
        }
        let place = |world: &World| world.get::<Transform>(entity).map(|it| it.position);
        let start = world.get::<PathFollower>(entity).and_then(|path| path.points.first().copied());
        if is_led && place(world) != start && opened.and_then(place).is_some_and(|was| Some(was) != place(world)) {
            self.leave_out(entity, "it has moved, but its path or its target says where it starts");
        }
        let (twin, former_parent) = (&self.twins.pairs[&entity], self.twins.former_parent(world, entity));
        let (origin, given) =
            (twin.origin, twin.object.iter().flat_map(|it| it.components.iter().chain(&it.properties)));
        if let Some(former) = former_parent
            && given.into_iter().any(|(_, value)| value.to_string().contains(PARENT))
        {
            self.former_parents.insert(entity, former.and_then(|parent| self.ids.of(parent, &self.twins)));
        }
        match origin {
            Origin::Elsewhere if changes.is_empty() && former_parent.is_none() => return Ok(()),
            Origin::Elsewhere => {
                self.leave_out(entity, "it has changed, and belongs to a prefab or a map");
                return Ok(());
            }
            Origin::Joint if former_parent.is_some() => self.leave_out(entity, "a joint is saved without a parent"),
            _ => {}
        }
        let mut is_whole = true;
        changes.components.retain_mut(|(_, value)| {
            let (linked, had_ids) = self.ids.link(value, &self.twins);
            is_whole &= had_ids;
            linked.map(|linked| *value = linked).is_some()
        });
        if !is_whole {
            self.leave_out(entity, "it refers to a joint or a prefab's child, which have no id");
        }
        self.changes.insert(entity, changes);
        Ok(())
    }

    pub(super) fn write(&mut self, top: &mut Nest) {
        self.write_resources(top);
        let copied = self
            .twins
            .pairs
            .values()
            .filter_map(|twin| if let Origin::CopyOf(it) = twin.origin { Some((it, None)) } else { None });
        let (mut originals, mut count) = (copied.collect(), 0);
        nests(top.get("layers")).for_each(|layer| find_originals(layer.get("objects"), &mut count, &mut originals));

        let mut listed = std::mem::take(&mut self.twins.objects).into_iter();
        for (index, layer) in nests(top.get("layers")).enumerate() {
            self.edit_list(layer.get("objects"), Holder::Layer(index), &mut listed);
        }
        self.add_new_objects(&originals);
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

    fn write_resources(&mut self, top: &mut Nest) {
        self.resources.iter().for_each(|(name, value)| overlay(top.object("resources"), name, value));
        let Some(resources) = top.get("resources").and_then(Document::nest) else { return };
        resources.extract(|name, item| {
            let dangles = refers_to_any(&mut item.value, &self.twins.dead_ids);
            self.left_out.extend(dangles.then(|| format!("resource {name:?}: all of it, for an object in it is gone")));
            dangles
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

    fn add_new_objects(&mut self, originals: &BTreeMap<usize, Option<Nest>>) {
        let new = self.twins.pairs.iter().filter(|(_, twin)| twin.is_new());
        let texts = new.filter_map(|(entity, twin)| {
            if let Origin::CopyOf(index) = twin.origin {
                return Some((*entity, Document::Nest(originals[&index].clone()?)));
            }
            let object = twin.object.as_ref()?;
            let usual = self.twins.scene.prefabs.get(&object.prefab).map(|prefab| prefab.size);
            let size = [("width", object.size.x), ("height", object.size.y)];
            let size = size.into_iter().filter(|_| usual.is_some_and(|usual| usual != object.size));
            let numbers = [("x", object.position.x), ("y", object.position.y)].into_iter().chain(size);
            let prefab = usual.map(|_| ("prefab", Value::Text(object.prefab.clone())));
            let fields = prefab.into_iter().chain(numbers.map(|(key, number)| (key, Value::F32(number))));
            Some((*entity, Document::of(&Value::record(fields))))
        });
        for (entity, mut object) in texts.collect::<Vec<_>>() {
            object.nest().into_iter().for_each(|object| self.edit_object(object, entity));
            self.send(object, entity);
        }
    }

    fn send(&mut self, mut object: Document, entity: Entity) {
        // Only a child may leave these out.
        if let (Some(object), Holder::Layer(_)) = (object.nest(), self.holder_of(entity)) {
            for key in ["x", "y"] {
                if object.get(key).is_none() {
                    object.set(key, Document::of(&Value::Int(0)));
                }
            }
            if object.get("prefab").is_none() && object.get("children").is_none() {
                object.object("components");
            }
        }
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
        let Some(Changes { fields, without, components, .. }) = self.changes.remove(&entity) else { return };
        if let Some(id) = self.ids.new.get(&entity) {
            object.set("id", Document::of(&id_value(id)));
        }
        fields.numbers.into_iter().for_each(|(key, number)| object.set(key, Document::of(&Value::F32(number))));
        for (key, value) in fields.properties {
            match value {
                Some(value) => overlay(object.object("properties"), key, &value),
                None if object.object("properties").items.len() == 1 => _ = object.remove("properties"),
                None => _ = object.object("properties").remove(key),
            }
        }
        let former_parent = self.former_parents.remove(&entity);
        if let Some(Some(id)) = &former_parent {
            for key in ["components", "properties"] {
                object.get(key).into_iter().for_each(|given| name_parent(given, id));
            }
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
            let lost: BTreeSet<_> = former_parent.map(|_| PARENT.into()).into_iter().collect();
            let dangles =
                |value: &mut Document| refers_to_any(value, &self.twins.dead_ids) || refers_to_any(value, &lost);
            if !properties.extract(|_, item| dangles(&mut item.value)).is_empty() {
                self.leave_out(entity, "a property refers to an object that is gone");
            }
        }
    }
}

/// Gives each entry of `wanted` the text of the object with that place in the file, without its id and its children.
fn find_originals(list: Option<&mut Document>, count: &mut usize, wanted: &mut BTreeMap<usize, Option<Nest>>) {
    for object in nests(list) {
        if let Some(copy) = wanted.get_mut(count) {
            copy.insert(object.clone()).extract(|key, _| key == "id" || key == "children");
        }
        *count += 1;
        find_originals(object.get("children"), count, wanted);
    }
}

/// Puts an id in the place of each [`PARENT`].
fn name_parent(value: &mut Document, id: &str) {
    let Some(nest) = value.nest() else { return };
    match nest.get(OBJECT_KEY) {
        Some(given) if given.text().as_deref() == Some(PARENT) => *given = Document::of(&id_value(id)),
        _ => nest.items.iter_mut().for_each(|item| name_parent(&mut item.value, id)),
    }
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
