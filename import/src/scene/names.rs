//! The names that one part of a scene may use for another, gathered before any part is read.

use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::{ObjectId, Vocabulary, suggest};
use verbatick_ecs::Value;

use super::values;
use crate::json::{Json, Node};
use crate::walk::At;

/// `{"$object": id}` stands for an object's entity.
pub(crate) const OBJECT_KEY: &str = "$object";
/// `{"$asset": name}` stands for the file of one of the scene's sounds or fonts.
const ASSET_KEY: &str = "$asset";

pub(super) struct Names<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) prefabs: BTreeSet<String>,
    /// Of every object, whichever others can see it.
    ids: BTreeSet<String>,
    files: BTreeMap<String, String>,
}

impl<'a> Names<'a> {
    pub(super) fn gather(root: &Node, vocabulary: &'a Vocabulary, files: BTreeMap<String, String>) -> Self {
        let mut names = Self { vocabulary, prefabs: BTreeSet::new(), ids: BTreeSet::new(), files };
        if let Some(Json::Object(prefabs)) = member(root, "prefabs").map(|node| &node.json) {
            names.prefabs = prefabs.iter().map(|prefab| prefab.key.to_string()).collect();
            prefabs.iter().for_each(|prefab| names.gather_ids(&prefab.value, "children"));
        }
        items(root, "layers").iter().for_each(|layer| names.gather_ids(layer, "objects"));
        names
    }

    fn gather_ids(&mut self, holder: &Node, key: &str) {
        for object in items(holder, key) {
            self.ids.extend(member(object, "id").and_then(values::id_of).as_ref().map(ObjectId::to_string));
            self.gather_ids(object, "children");
        }
    }

    /// An id that some object has. Whether a map has one is found when the level is spawned.
    pub(super) fn object(&self, at: &At) -> Option<ObjectId> {
        let id = values::object_id(at)?;
        let text = id.to_string();
        (text == ".." || text.contains('#') || at.known("object with the id", &text, &self.ids).is_some()).then_some(id)
    }

    /// Free-form JSON as a value tree. Keys are sorted, so that their order in the file never matters.
    pub(super) fn value(&self, at: &At) -> Option<Value> {
        Some(match &at.node.json {
            Json::Null => Value::Unit,
            Json::Bool(value) => Value::Bool(*value),
            Json::Integer(value) => Value::Int(*value),
            Json::Number(value) => Value::F64(*value),
            Json::Text(text) => Value::Text(text.to_string()),
            Json::List(_) => Value::List(all(at.list().map(|item| self.value(&item)))?),
            Json::Object(_) if member(at.node, OBJECT_KEY).is_some() => {
                self.object(&at.fields(&[OBJECT_KEY])?.get(OBJECT_KEY)?)?.to_reference()
            }
            Json::Object(_) if member(at.node, ASSET_KEY).is_some() => {
                self.file(&at.fields(&[ASSET_KEY])?.get(ASSET_KEY)?)?
            }
            Json::Object(_) => {
                let mut entries = all(at.entries().map(|(key, value)| Some((key, self.value(&value)?))))?;
                entries.sort_by_key(|(key, _)| *key);
                Value::Map(entries.into_iter().map(|(key, value)| (Value::Text(key.into()), value)).collect())
            }
        })
    }

    fn file(&self, at: &At) -> Option<Value> {
        let name = at.text()?;
        let hint = || format!("no sound or font {name:?}{}", suggest(name, self.files.keys().map(String::as_str)));
        self.files.get(name).map(|file| Value::Text(file.clone())).or_else(|| at.refuse(hint))
    }

    /// Registered components, by name.
    pub(super) fn components(&self, at: Option<At>) -> Vec<(String, Value)> {
        self.checked_values(at, Vocabulary::check_component)
    }

    /// Registered resources, by name.
    pub(super) fn resources(&self, at: Option<At>) -> Vec<(String, Value)> {
        self.checked_values(at, Vocabulary::check_resource)
    }

    fn checked_values(
        &self,
        at: Option<At>,
        check: fn(&Vocabulary, &str, &Value) -> Result<(), String>,
    ) -> Vec<(String, Value)> {
        let read = |(name, given): (&str, At)| {
            let value = self.value(&given)?;
            check(self.vocabulary, name, &value).map_or_else(|cause| given.refuse(|| cause), Some)?;
            Some((name.to_owned(), value))
        };
        at.map_or_else(Vec::new, |at| at.entries().filter_map(read).collect())
    }

    /// A list of the names of registered components.
    pub(super) fn without(&self, at: Option<At>) -> Vec<String> {
        let read = |at: At| {
            let name = at.text()?;
            self.vocabulary.check_component_name(name).map_or_else(|cause| at.refuse(|| cause), |()| Some(name.into()))
        };
        at.map_or_else(Vec::new, |at| at.list().filter_map(read).collect())
    }
}

/// Goes on past a failure, so that every mistake is reported.
fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}

pub(super) fn member<'a, 'b>(node: &'a Node<'b>, key: &str) -> Option<&'a Node<'b>> {
    let Json::Object(members) = &node.json else { return None };
    members.iter().find(|member| member.key == key).map(|member| &member.value)
}

fn items<'a, 'b>(node: &'a Node<'b>, key: &str) -> &'a [Node<'b>] {
    if let Some(Json::List(items)) = member(node, key).map(|node| &node.json) { items } else { &[] }
}
