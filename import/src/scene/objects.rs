use verbatick_core::{PathFollower, SceneObject, Trigger};
use verbatick_ecs::MAX_ENTITIES;

use super::names::Names;
use super::values::{self, Ids};
use crate::json::Json;
use crate::text::Locator;
use crate::walk::{At, Range};

const FIELDS: [&str; 11] =
    ["prefab", "x", "y", "id", "width", "height", "angle", "properties", "components", "without", "children"];

/// Reads objects in the order in which they stand in the file.
pub(super) struct ObjectReader<'a> {
    pub(super) names: &'a Names<'a>,
    locator: Locator<'a>,
    count: usize,
    ids: Ids,
}

impl<'a> ObjectReader<'a> {
    pub(super) fn new(names: &'a Names<'a>, text: &'a str) -> Self {
        Self { names, locator: Locator::new(text), count: 0, ids: Ids::default() }
    }

    pub(super) fn forget_ids(&mut self) {
        self.ids = Ids::default();
    }

    pub(super) fn list(&mut self, at: &At, are_children: bool) -> Vec<SceneObject> {
        let objects = at.list();
        self.count += objects.len();
        if self.count > MAX_ENTITIES {
            return at.refuse(|| format!("a scene has at most {MAX_ENTITIES} objects")).unwrap_or_default();
        }
        objects.filter_map(|object| self.object(&object, are_children)).collect()
    }

    /// A side that it leaves out is zero.
    fn object(&mut self, at: &At, is_child: bool) -> Option<SceneObject> {
        let fields = at.fields(&FIELDS)?;
        let (mut object, place) = (SceneObject::default(), self.locator.locate(at.node.at));
        object.place = Some(place);
        object.id = fields.get("id").and_then(|id| self.ids.add(&id, "object", place.0));
        object.size = ["width", "height"].map(|key| fields.number(key, Range::Positive).unwrap_or(0.0)).into();
        object.angle = fields.number("angle", Range::Any).unwrap_or(0.0);
        object.without = self.names.without(fields.get("without"));
        object.components = self.names.components(fields.get("components"));
        if let Some(properties) = fields.get("properties") {
            for (name, value) in properties.entries() {
                match name {
                    "path" => object.path = read_path(&value),
                    "triggers" => object.trigger = read_trigger(&value),
                    _ => {}
                }
                object.properties.extend(self.names.value(&value).map(|value| (name.into(), value)));
            }
        }
        object.children = fields.get("children").map(|children| self.list(&children, true)).unwrap_or_default();
        let stands_alone = is_child || fields.get("components").or(fields.get("children")).is_some();
        let prefab = if stands_alone { fields.get("prefab") } else { fields.required("prefab") };
        object.prefab =
            prefab.and_then(|name| name.reference("prefab", &self.names.prefabs)).unwrap_or_default().into();
        let coordinate = |key| if is_child { fields.get(key) } else { fields.required(key) }?.number(Range::Any);
        object.position = ["x", "y"].map(|key| coordinate(key).unwrap_or(0.0)).into();
        Some(object)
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
