//! Prefabs, and those that extend others.

use std::collections::BTreeMap;

use verbatick_core::{Prefab, SceneObject};
use verbatick_math::Vec2;

use super::names::{Names, member};
use super::objects::ObjectReader;
use super::physics;
use super::sheets::Sheets;
use crate::json::{Json, Member, Node};
use crate::walk::{At, Range};

const SETTINGS: [&str; 6] = ["actor", "spritesheet", "defaultAnimation", "physics", "width", "height"];
const OTHERS: [&str; 4] = ["extends", "components", "without", "children"];
const LONGEST_CHAIN: usize = 64;
/// How many values prefabs may inherit in all, since a large base with many heirs is copied for each.
const MOST_INHERITED: usize = 4_000_000;

/// What a prefab itself says.
struct Own<'a> {
    at: At<'a>,
    base: Option<&'a str>,
    /// Its lists alone.
    lists: Prefab,
    weight: usize,
}

pub(super) fn read_all(at: &At, sheets: &Sheets, names: &Names, text: &str) -> BTreeMap<String, Prefab> {
    let mut reader = ObjectReader::new(names, text);
    let own: BTreeMap<_, _> = at.entries().filter_map(|(name, at)| Some((name, read_own(at, &mut reader)?))).collect();
    let (mut prefabs, mut inherited) = (BTreeMap::new(), 0);
    for name in own.keys() {
        let Some(chain) = chain(name, &own) else { continue };
        inherited += chain.iter().rev().skip(1).map(|base| base.weight).sum::<usize>();
        if inherited > MOST_INHERITED {
            at.report(|| format!("together they inherit more than {MOST_INHERITED} values"));
            break;
        }
        prefabs.insert(name.to_string(), joined(&chain, sheets, names));
    }
    let sizes = sizes(&prefabs);
    prefabs.values_mut().for_each(|prefab| give_sizes(&mut prefab.children, &sizes));
    prefabs
}

pub(super) fn sizes(prefabs: &BTreeMap<String, Prefab>) -> BTreeMap<String, Vec2> {
    prefabs.iter().map(|(name, prefab)| (name.clone(), prefab.size)).collect()
}

/// Fills in the sides that objects left out, which are zero until then.
pub(super) fn give_sizes(objects: &mut [SceneObject], sizes: &BTreeMap<String, Vec2>) {
    for object in objects {
        let usual = sizes.get(&object.prefab).copied().unwrap_or_else(|| Prefab::default().size);
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), usual, object.size);
        give_sizes(&mut object.children, sizes);
    }
}

fn read_own<'a>(at: At<'a>, reader: &mut ObjectReader) -> Option<Own<'a>> {
    let (fields, names) = (at.fields(&[&SETTINGS[..], &OTHERS].concat())?, reader.names);
    let mut lists = Prefab::default();
    (lists.without, lists.components) =
        (names.without(fields.get("without")), names.components(fields.get("components")));
    reader.forget_ids();
    lists.children = fields.get("children").map(|children| reader.list(&children, true)).unwrap_or_default();
    fields.get("extends").and_then(|base| base.reference("prefab", &names.prefabs));
    let base = member(at.node, "extends")
        .and_then(|base| if let Json::Text(name) = &base.json { Some(&**name) } else { None });
    Some(Own { at, base, lists, weight: weight(at.node) })
}

fn weight(node: &Node) -> usize {
    1 + match &node.json {
        Json::List(items) => items.iter().map(weight).sum(),
        Json::Object(members) => members.iter().map(|member| member.key.len() / 32 + weight(&member.value)).sum(),
        Json::Text(text) => text.len() / 32,
        _ => 0,
    }
}

/// A prefab's ancestors from the first, and then itself.
fn chain<'a, 'b>(name: &str, own: &'a BTreeMap<&str, Own<'b>>) -> Option<Vec<&'a Own<'b>>> {
    let (mut chain, mut names) = (vec![&own[name]], vec![name]);
    while let Some((base, next)) = chain.last()?.base.and_then(|base| own.get_key_value(base)) {
        names.push(base);
        if *base == name {
            return chain[0].at.refuse(|| format!("it extends itself: {}", names.join(" → ")));
        } else if chain.iter().any(|known| std::ptr::eq(*known, next)) {
            // The prefabs of the cycle report it.
            return None;
        } else if chain.len() == LONGEST_CHAIN {
            return chain[0].at.refuse(|| format!("it extends more than {LONGEST_CHAIN} prefabs in a row"));
        }
        chain.push(next);
    }
    chain.reverse();
    Some(chain)
}

fn joined(chain: &[&Own], sheets: &Sheets, names: &Names) -> Prefab {
    let (mut prefab, heir) = (Prefab::default(), chain[chain.len() - 1]);
    let mut settings = Vec::new();
    for Own { at, lists, .. } in chain {
        prefab.components.retain(|(name, _)| !lists.without.contains(name));
        prefab.components.extend_from_slice(&lists.components);
        prefab.without.extend_from_slice(&lists.without);
        prefab.children.retain(|child| child.id.is_none() || lists.children.iter().all(|own| own.id != child.id));
        prefab.children.extend_from_slice(&lists.children);
        members(at.node)
            .iter()
            .filter(|it| SETTINGS.contains(&&*it.key))
            .for_each(|it| override_with(&mut settings, it));
    }
    let (node, mut at) = (Node { at: heir.at.node.at, json: Json::Object(settings) }, heir.at);
    at.node = &node;
    read_settings(&at, sheets, names, &mut prefab);
    prefab
}

fn members<'a, 'b>(node: &'a Node<'b>) -> &'a [Member<'b>] {
    if let Json::Object(members) = &node.json { members } else { &[] }
}

/// `physics` is changed field by field, and the rest replaced.
fn override_with<'a>(settings: &mut Vec<Member<'a>>, new: &Member<'a>) {
    let present = settings.iter_mut().find(|known| known.key == new.key).map(|known| &mut known.value.json);
    if let (Some(Json::Object(fields)), Json::Object(changes), "physics") = (present, &new.value.json, &*new.key) {
        let changed = |key: &str| changes.iter().any(|change| change.key == key);
        fields.retain(|field| !physics::follows_from(&field.key).is_some_and(changed) && !changed(&field.key));
        return fields.extend_from_slice(changes);
    }
    settings.retain(|known| known.key != new.key);
    settings.push(new.clone());
}

fn read_settings(at: &At, sheets: &Sheets, names: &Names, prefab: &mut Prefab) -> Option<()> {
    let fields = at.open_fields()?;
    prefab.size.x = fields.number("width", Range::Positive).unwrap_or(prefab.size.x);
    prefab.size.y = fields.number("height", Range::Positive).unwrap_or(prefab.size.y);
    if let Some(actor) = fields.get("actor") {
        prefab.actor = actor.text().map(String::from);
        if let Some(Err(cause)) = prefab.actor.as_ref().map(|name| names.vocabulary.check_actor(name)) {
            actor.report(|| cause);
        }
    }
    prefab.sheet = fields.get("spritesheet").and_then(|name| sheets.reference(&name)).map(String::from);
    if let Some(clip) = fields.get("defaultAnimation") {
        if fields.get("spritesheet").is_none() {
            clip.report(|| "an animation needs the prefab to have a \"spritesheet\"".into());
        }
        prefab.clip = prefab.sheet.as_ref().and_then(|sheet| sheets.clip_reference(sheet, &clip)).map(String::from);
    }
    physics::read(&fields.get("physics")?, prefab)
}
