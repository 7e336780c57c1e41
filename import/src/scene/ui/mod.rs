//! UI scenes: trees of elements, each of which becomes a widget.

mod clicks;
mod content;
mod css;
mod kinds;
mod layout;
mod look;

use std::collections::BTreeMap;

use verbatick_core::ui::{self, Area, Node};
use verbatick_core::{AssetSource, Scene, Vocabulary};
use verbatick_ecs::MAX_ENTITIES;

use super::sheets::Sheets;
use super::values::Ids;
use crate::Files;
use crate::document::FREE_TEXT;
use crate::text::Locator;
use crate::walk::{At, Fields, Range};
use kinds::Kind;

pub(super) fn read(
    top: &At,
    text: &str,
    assets: &dyn AssetSource,
    vocabulary: &Vocabulary,
    place: Option<(&Files, &str)>,
) -> Option<Scene> {
    let fields = top.fields(&["version", "type", "name", "title", "assets", "elements", "root", "$schema"])?;
    for free_text in FREE_TEXT {
        fields.text(free_text);
    }
    if let Err(cause) = vocabulary.check_ui() {
        fields.get("type").unwrap_or(*top).report(|| cause);
    }
    let mut scene = Scene::default();
    let sheets = super::read_assets(&fields, assets, &mut scene);
    let mut reader = Reader {
        assets,
        vocabulary,
        place,
        sheets: &sheets,
        fonts: &scene.fonts,
        locator: Locator::new(text),
        ids: Ids::default(),
        count: 0,
        neighbours: BTreeMap::new(),
        images: BTreeMap::new(),
        roots: Vec::new(),
    };
    let elements = fields.required("elements").map(|at| reader.list(&at, None)).unwrap_or_default();
    // Unlike a stack, a column is not made any larger by the children that are anchored in it.
    let screen = ui::column(elements).size(layout::WHOLE, layout::WHOLE);
    let screen = fields.get("root").iter().fold(screen, read_root);
    scene.widgets = [screen].into_iter().chain(reader.roots).collect();
    scene.sheets = sheets.into_map();
    Some(scene)
}

/// Reads elements in the order in which they stand in the file.
struct Reader<'a> {
    assets: &'a dyn AssetSource,
    vocabulary: &'a Vocabulary,
    /// The files that the scene is among, and its name there.
    place: Option<(&'a Files, &'a str)>,
    sheets: &'a Sheets,
    fonts: &'a BTreeMap<String, String>,
    locator: Locator<'a>,
    ids: Ids,
    count: usize,
    /// What came of reading each file so far, since many elements can name one.
    neighbours: BTreeMap<String, Result<(), String>>,
    images: BTreeMap<String, Result<(), String>>,
    /// The elements that are trees of their own.
    roots: Vec<Node>,
}

/// An element being read.
struct Element<'a> {
    at: At<'a>,
    kind: Kind,
    /// The kind of the element that it is in, if it is in one.
    parent: Option<Kind>,
    fields: &'a Fields<'a>,
    properties: Option<Fields<'a>>,
}

impl Element<'_> {
    /// One of its `properties`.
    fn get(&self, key: &str) -> Option<At<'_>> {
        self.properties.as_ref()?.get(key)
    }

    fn required(&self, key: &str) -> Option<At<'_>> {
        self.properties.as_ref()?.required(key)
    }

    /// A number that others are divided by, which must stay finite.
    fn divisor(&self, key: &str, range: Range) -> Option<f32> {
        let at = self.get(key)?;
        let number = at.number(range)?;
        if number > 0.0 && number < 1e-6 { at.expected("a number no smaller than 1e-6") } else { Some(number) }
    }

    fn is(&self, key: &str) -> Option<bool> {
        self.get(key)?.boolean()
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }
}

impl Reader<'_> {
    fn list(&mut self, at: &At, parent: Option<Kind>) -> Vec<Node> {
        let elements = at.list();
        self.make_room(at, elements.len())
            .map_or_else(Vec::new, |()| elements.filter_map(|element| self.element(&element, parent)).collect())
    }

    /// Counts widgets before they are made.
    fn make_room(&mut self, at: &At, widgets: usize) -> Option<()> {
        self.count += widgets;
        (self.count <= MAX_ENTITIES)
            .then_some(())
            .or_else(|| at.refuse(|| format!("a scene has at most {MAX_ENTITIES} widgets")))
    }

    fn element(&mut self, at: &At, parent: Option<Kind>) -> Option<Node> {
        let fields = at.open_fields()?;
        let (line, _) = self.locator.locate(at.node.at);
        let id = fields.get("id").and_then(|id| self.ids.add(&id, "element", line));
        let kind = fields.required("type").and_then(|kind| kind.choice(&Kind::NAMED));
        // What is in an element of an unknown type is still checked.
        let children = fields.get("children").map(|children| self.list(&children, kind.or(Some(Kind::Column))));
        let kind = kind?;
        at.fields(&kind.fields());
        let properties = if kind.needs_properties() { fields.required("properties") } else { fields.get("properties") };
        let properties = properties.and_then(|properties| properties.fields(&kind.properties()));
        let element = Element { at: *at, kind, parent, fields: &fields, properties };

        let mut node = self.content(&element, children.unwrap_or_default());
        node = self.clicks(&element, node).with(|widget| {
            layout::read(&element, &mut widget.layout);
            look::read(&element, self.fonts, &mut widget.look);
            widget.tooltip = element.text("tooltip").unwrap_or_default().into();
            widget.visible = element.is("visible").unwrap_or(true);
            widget.enabled = element.is("enabled").unwrap_or(true);
            widget.starts_focused = element.is("focused").unwrap_or(false);
        });
        if let Some(id) = id {
            node = node.id(&id.to_string());
        }

        let root = fields.get("root");
        if root.is_none() && kind != Kind::Dialog {
            return Some(node);
        }
        if parent.is_some() {
            let cause = "this is a tree of its own, so it belongs in \"elements\" and not among \"children\"";
            root.unwrap_or(*at).report(|| cause.into());
        }
        let modal = root.filter(|_| kind == Kind::Dialog).and_then(|root| root.open_fields());
        if let Some(modal) = modal.as_ref().and_then(|root| root.get("modal")).filter(|at| at.boolean() == Some(false))
        {
            modal.report(|| "a dialog is always modal; use a panel".into());
        }
        self.roots.push(root.iter().fold(node, read_root));
        None
    }
}

/// The settings of a whole tree.
fn read_root(mut node: Node, at: &At) -> Node {
    const AREAS: [(&str, Area); 3] = [("screen", Area::Screen), ("safe", Area::Safe), ("design", Area::Design)];

    let Some(fields) = at.fields(&["layer", "within", "modal", "pointerOnly", "player", "private"]) else {
        return node;
    };
    if let Some(layer) = fields.get("layer").and_then(|layer| integer(&layer, -1_000_000_000, 1_000_000_000)) {
        node = node.layer(layer);
    }
    if let Some(player) = fields.get("player").and_then(|player| integer(&player, 0, u8::MAX.into())) {
        node = node.player(player as u8);
    }
    if let Some(area) = fields.get("within").and_then(|area| area.choice(&AREAS)) {
        node = node.within(area);
    }
    let flags: [(_, fn(Node) -> Node); 3] =
        [("modal", Node::modal), ("pointerOnly", Node::pointer_only), ("private", Node::private)];
    flags.into_iter().filter(|(key, _)| fields.boolean(key) == Some(true)).fold(node, |node, (_, set)| set(node))
}

fn integer(at: &At, least: i32, most: i32) -> Option<i32> {
    let whole = at.as_f64().filter(|number| f64::from(*number as i32) == *number).map(|number| number as i32);
    let fitting = whole.filter(|number| (least..=most).contains(number));
    fitting.or_else(|| at.expected(&format!("a whole number from {least} to {most}")))
}
