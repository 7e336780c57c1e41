//! From TMX's elements to the tree that Tiled's JSON has for the same things.

use std::borrow::Cow;

use super::xml::Element;
use crate::json::{Json, Member, Node};

/// Attributes that are text even if they look like numbers.
const TEXTS: [&str; 10] =
    ["name", "class", "type", "source", "template", "trans", "tintcolor", "backgroundcolor", "color", "propertytype"];
const SWITCHES: [&str; 4] = ["visible", "infinite", "repeatx", "repeaty"];

/// The root of a file, with its element's name as its `type`.
pub(super) fn convert(root: Element) -> Node {
    let name = root.name;
    typed(root, name)
}

fn typed<'a>(mut element: Element<'a>, kind: &'a str) -> Node<'a> {
    element.attributes.retain(|(_, name, _)| *name != "type");
    element.attributes.push((element.at, "type", kind.into()));
    object(element)
}

fn object(mut element: Element) -> Node {
    let (at, outer) = (element.at, element.name);
    let is_property = matches!(outer, "property" | "item");
    let kind = element.attribute("type").unwrap_or("string").to_owned();
    if is_property && element.attribute("value").is_none() && !matches!(&*kind, "class" | "list") {
        element.attributes.push((at, "value", std::mem::take(&mut element.text)));
    }
    let attribute = |(at, key, value)| {
        let json = match (key, &*kind) {
            ("value", "bool") => switch(value),
            ("value", "int" | "float" | "object") => number(value),
            _ if key == "value" || TEXTS.contains(&key) => Json::Text(value),
            _ if SWITCHES.contains(&key) => switch(value),
            _ => number(value),
        };
        member(key, Node { at, json })
    };
    let mut members: Vec<_> = element.attributes.into_iter().map(attribute).collect();
    match outer {
        "chunk" => members.push(member("data", Node { at, json: Json::Text(element.text) })),
        "data" if element.children.is_empty() => {
            members.push(member("data", Node { at, json: Json::Text(element.text) }))
        }
        "text" => members.push(member("text", Node { at, json: Json::Text(element.text) })),
        _ => {}
    }
    let mut lists: Vec<(&str, Vec<Node>)> = Vec::new();
    for child in element.children {
        let (name, at) = (child.name, child.at);
        let (list, item) = match (outer, name) {
            ("map", "tileset") => ("tilesets", object(child)),
            ("map" | "group", "layer") => ("layers", typed(child, "tilelayer")),
            ("map" | "group", "objectgroup" | "imagelayer" | "group") => ("layers", typed(child, name)),
            ("tileset", "tile") => ("tiles", object(child)),
            ("objectgroup", "object") => ("objects", object(child)),
            ("data", "chunk") => ("chunks", object(child)),
            (_, "item") => ("value", object(child)),
            _ => {
                add_single(&mut members, child, at);
                continue;
            }
        };
        match lists.iter_mut().find(|(known, _)| *known == list) {
            Some((_, items)) => items.push(item),
            None => lists.push((list, vec![item])),
        }
    }
    members
        .extend(lists.into_iter().map(|(key, items)| member(key, Node { at: items[0].at, json: Json::List(items) })));
    Node { at, json: Json::Object(members) }
}

fn add_single<'a>(members: &mut Vec<Member<'a>>, child: Element<'a>, at: usize) {
    let name = child.name;
    let json = match name {
        "properties" | "animation" => Json::List(child.children.into_iter().map(object).collect()),
        "ellipse" | "point" | "capsule" => Json::Bool(true),
        "polygon" | "polyline" => Json::List(
            child.attribute("points").unwrap_or_default().split_whitespace().map(|pair| point(pair, at)).collect(),
        ),
        "image" | "data" => {
            let Json::Object(inner) = object(child).json else { return };
            let rename = |Member { key, key_at, value }: Member<'a>| {
                let key = match (name, &*key) {
                    ("image", "source") => "image".into(),
                    ("image", "trans") => "transparentcolor".into(),
                    ("image", other) => format!("image{other}").into(),
                    _ => key,
                };
                Member { key, key_at, value }
            };
            return members.extend(inner.into_iter().map(rename));
        }
        "tileoffset" | "grid" | "objectgroup" | "text" | "tileset" | "object" => object(child).json,
        // Terrains, the editor's settings, and whatever a later Tiled adds.
        _ => return,
    };
    members.push(member(name, Node { at, json }));
}

fn member<'a>(key: &'a str, value: Node<'a>) -> Member<'a> {
    Member { key_at: value.at, key: key.into(), value }
}

fn point<'a>(pair: &str, at: usize) -> Node<'a> {
    let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
    let part = |(key, text): (&'a str, &str)| member(key, Node { at, json: number(text.to_owned().into()) });
    Node { at, json: Json::Object([("x", x), ("y", y)].map(part).into()) }
}

/// What is no number stays text, for the reader to refuse if it wants one.
fn number(text: Cow<str>) -> Json {
    match (text.trim().parse::<i64>(), text.trim().parse::<f64>()) {
        (Ok(whole), _) => Json::Integer(whole),
        (_, Ok(number)) if number.fract() == 0.0 && number.abs() < i64::MAX as f64 => Json::Integer(number as i64),
        (_, Ok(number)) if number.is_finite() => Json::Number(number),
        _ => Json::Text(text),
    }
}

fn switch(text: Cow<str>) -> Json {
    match text.trim() {
        "1" | "1.0" | "true" => Json::Bool(true),
        "0" | "0.0" | "false" => Json::Bool(false),
        _ => Json::Text(text),
    }
}
