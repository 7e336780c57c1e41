//! An element's size and place, and how it arranges its children.

use verbatick_core::ui::{Anchor, Edges, Flow, Layout, Placement, Size};
use verbatick_math::{Vec2, vec2};

use super::{Element, Kind};
use crate::json::Json;
use crate::scene::values;
use crate::walk::{At, Range};

/// As long as its parent. [`Size::Fill`] would grow past that for what is in it.
pub(super) const WHOLE: Size = Size::Share(1.0);

const ANCHORS: [(&str, Anchor); 9] = [
    ("top-left", Anchor::TopLeft),
    ("top", Anchor::Top),
    ("top-right", Anchor::TopRight),
    ("left", Anchor::Left),
    ("center", Anchor::Center),
    ("right", Anchor::Right),
    ("bottom-left", Anchor::BottomLeft),
    ("bottom", Anchor::Bottom),
    ("bottom-right", Anchor::BottomRight),
];
const FLOWS: [(&str, Flow); 3] = [("column", Flow::Column), ("row", Flow::Row), ("stack", Flow::Stack)];
const PLACEMENTS: [(&str, Placement); 4] = [
    ("start", Placement::Start),
    ("center", Placement::Center),
    ("end", Placement::End),
    ("stretch", Placement::Stretch),
];

pub(super) fn read(element: &Element, layout: &mut Layout) {
    let number = |key, range| element.get(key)?.number(range);
    let placement = |key| element.get(key)?.choice(&PLACEMENTS);
    let fills = element.fields.boolean("fill") == Some(true);
    read_size(element, fills, layout);
    read_place(element, fills, layout);

    layout.min = ["minWidth", "minHeight"].map(|key| number(key, Range::NotNegative).unwrap_or(0.0)).into();
    let most = ["maxWidth", "maxHeight"].map(|key| number(key, Range::Positive));
    layout.max = (most != [None; 2]).then(|| most.map(|side| side.unwrap_or(f32::MAX)).into());
    layout.aspect = element.divisor("aspect", Range::Positive);
    layout.grow = element.divisor("grow", Range::NotNegative).unwrap_or(layout.grow);
    layout.padding = element.get("padding").map(|padding| {
        let [left, top, right, bottom] = sides(&padding, |side| side.number(Range::NotNegative));
        Edges { left, top, right, bottom }
    });
    layout.flow = element.get("flow").and_then(|flow| flow.choice(&FLOWS)).unwrap_or(layout.flow);
    layout.gap = number("gap", Range::NotNegative);
    layout.align = placement("alignItems");
    layout.justify = placement("justify").unwrap_or(layout.justify);
}

fn read_size(element: &Element, fills: bool, layout: &mut Layout) {
    // Nothing else would give such a rect a size.
    let is_bare =
        element.parent.is_none() && !fills && element.fields.get("children").or(element.get("aspect")).is_none();
    let scale = element.get("scale").and_then(|scale| scale.number(Range::Positive)).unwrap_or(1.0);
    for (key, side) in [("width", &mut layout.width), ("height", &mut layout.height)] {
        let given = match element.kind {
            Kind::Rect if is_bare => element.fields.required(key),
            Kind::Rect => element.fields.get(key),
            _ => element.get(key),
        };
        *side = match given.and_then(|given| length(&given)).unwrap_or(*side) {
            _ if fills => WHOLE,
            Size::Units(units) => Size::Units(units * scale),
            other => other,
        };
    }
}

fn length(at: &At) -> Option<Size> {
    let Json::Text(text) = &at.node.json else { return at.number(Range::NotNegative).map(Size::Units) };
    let percent = text.strip_suffix('%').and_then(|number| number.parse::<f32>().ok());
    match (&**text, percent) {
        ("fit", _) => Some(Size::Fit),
        ("fill", _) => Some(Size::Fill),
        (_, Some(percent @ 0.0..=100.0)) => Some(Size::Share(percent / 100.0 + 0.0)),
        _ => at.expected(r#"a number, "fit", "fill", or a share from "0%" to "100%""#),
    }
}

/// With `x` and `y`, an element has its centre there, or the top of its text. With an anchor alone, it lies against
/// that. With neither, its parent places it.
fn read_place(element: &Element, fills: bool, layout: &mut Layout) {
    let fields = element.fields;
    let [anchor, pivot] = ["anchor", "pivot"].map(|key| point(&fields.get(key)?));
    let has_other_place = fields.get("anchor").is_some() || element.parent.is_some() || element.kind == Kind::Dialog;
    let has_position = !fills && (fields.get("x").or(fields.get("y")).is_some() || !has_other_place);
    let coordinate = |key| if has_position { fields.required(key) } else { fields.get(key) }?.number(Range::Any);
    let offset = ["x", "y"].map(|key| coordinate(key).unwrap_or(0.0)).into();
    if fills {
        layout.anchor = Some(Anchor::Center.into());
    } else if has_position {
        let across = || super::look::text_align(element).map(|(_, across)| across);
        let usual = match element.kind {
            Kind::Text => vec2(across().unwrap_or(0.0), 0.0),
            Kind::Heading => vec2(across().unwrap_or(0.5), 0.0),
            _ => Anchor::Center.into(),
        };
        (layout.anchor, layout.pivot, layout.offset) = (anchor.or(Some(Vec2::ZERO)), pivot.or(Some(usual)), offset);
    } else {
        (layout.anchor, layout.pivot) = (anchor, pivot);
    }
}

/// A point of a rectangle, by name or as shares of its sides.
fn point(at: &At) -> Option<Vec2> {
    match at.node.json {
        Json::Object(_) => values::pair(at, [("x", Range::Share), ("y", Range::Share)]).map(Vec2::from),
        _ => at.choice(&ANCHORS).map(Vec2::from),
    }
}

/// The left, top, right and bottom: one number for all, or an object in which any may be left out.
pub(super) fn sides<T: Copy + Default>(at: &At, read: impl Fn(&At) -> Option<T>) -> [T; 4] {
    const SIDES: [&str; 4] = ["left", "top", "right", "bottom"];

    match matches!(at.node.json, Json::Object(_)).then(|| at.fields(&SIDES)).flatten() {
        Some(fields) => SIDES.map(|side| fields.get(side).and_then(|side| read(&side)).unwrap_or_default()),
        None => [read(at).unwrap_or_default(); 4],
    }
}
