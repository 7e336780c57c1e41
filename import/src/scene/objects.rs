use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::{ObjectId, PathFollower, SceneLayer, SceneObject, Trigger, Vocabulary};
use verbatick_math::vec2;

use super::values;
use crate::json::Json;
use crate::text::Locator;
use crate::walk::{At, Range};

const MOST_OBJECTS: usize = 4_000_000;

struct Reader<'a> {
    prefabs: BTreeSet<String>,
    vocabulary: &'a Vocabulary,
    locator: Locator<'a>,
    /// The layer and index of the first object with each id. The number 7 and the text "7" are one id.
    ids: BTreeMap<String, (usize, usize)>,
}

/// The layers, and the ids of their objects.
pub(super) fn read_layers(
    at: &At,
    prefabs: BTreeSet<String>,
    vocabulary: &Vocabulary,
    text: &str,
) -> (Vec<SceneLayer>, BTreeSet<String>) {
    let mut reader = Reader { prefabs, vocabulary, locator: Locator::new(text), ids: BTreeMap::new() };
    let mut count = 0;
    let read_layer = |(layer_index, at): (usize, At)| {
        let fields = at.fields(&["name", "type", "objects"])?;
        fields.text("type");
        let mut layer = SceneLayer::default();
        layer.name = fields.text("name").unwrap_or_default().into();
        if let Some(listed) = fields.get("objects") {
            let objects = listed.list();
            count += objects.len();
            if count > MOST_OBJECTS {
                return listed.refuse(|| format!("a scene has at most {MOST_OBJECTS} objects"));
            }
            let read = |(index, object)| reader.object(&object, (layer_index, index));
            layer.objects = objects.enumerate().filter_map(read).collect();
        }
        Some(layer)
    };
    let layers = at.list().enumerate().filter_map(read_layer).collect();
    (layers, reader.ids.into_keys().collect())
}

impl Reader<'_> {
    fn object(&mut self, at: &At, place: (usize, usize)) -> Option<SceneObject> {
        let fields = at.fields(&["prefab", "x", "y", "id", "width", "height", "angle", "properties", "components"])?;
        let mut object = SceneObject::default();
        object.place = Some(self.locator.locate(at.node.at));
        object.id = fields.get("id").and_then(|id| self.id(&id, place));
        object.size = ["width", "height"].map(|key| fields.number(key, Range::Positive).unwrap_or(32.0)).into();
        object.angle = fields.number("angle", Range::Any).unwrap_or(0.0);
        object.components = values::components(fields.get("components"), self.vocabulary);
        if let Some(properties) = fields.get("properties") {
            for (name, value) in properties.entries() {
                match name {
                    "path" => object.path = read_path(&value),
                    "triggers" => object.trigger = read_trigger(&value),
                    _ => {}
                }
                object.properties.push((name.into(), values::value(value.node)));
            }
        }
        let prefab = fields.required("prefab").and_then(|name| name.reference("prefab", &self.prefabs));
        let [x, y] = ["x", "y"].map(|key| fields.required(key)?.number(Range::Any));
        (object.prefab, object.position) = (prefab?.into(), vec2(x?, y?));
        Some(object)
    }

    fn id(&mut self, at: &At, place: (usize, usize)) -> Option<ObjectId> {
        let id = values::object_id(at)?;
        let first = *self.ids.entry(id.to_string()).or_insert(place);
        if first != place {
            at.report(|| {
                format!("duplicate id {:?}; layers[{}].objects[{}] has it too", id.to_string(), first.0, first.1)
            });
        }
        Some(id)
    }
}

fn read_path(at: &At) -> Option<PathFollower> {
    let fields = at.fields(&["points", "speed", "waitTime", "type"])?;
    fields.get("type").and_then(|kind| kind.choice(&[("linear", ())]));
    let speed = fields.number("speed", Range::Positive).unwrap_or(3.0);
    let wait_ms = fields.number("waitTime", Range::NotNegative).unwrap_or(1000.0);
    Some(PathFollower::new(values::all(&fields.required("points")?, values::point)?, speed, wait_ms / 1000.0))
}

fn read_trigger(at: &At) -> Option<Trigger> {
    match &at.node.json {
        Json::Text(name) => Some(Trigger::new([&**name])),
        Json::List(_) => Some(Trigger::new(at.list().filter_map(|name| name.text()))),
        _ => at.expected("an event's name, or a list of names"),
    }
}
