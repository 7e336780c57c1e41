//! Aseprite's tags and slices, and how its JSON writes them.

use verbatick_core::SheetSlice;
use verbatick_math::Rect;

use super::SliceKey;
use super::frames::point;
use crate::json::Json;
use crate::walk::{At, Range};

pub(crate) struct Tag {
    pub(crate) name: String,
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) direction: Direction,
    /// 0 is for ever. Each way of a ping-pong counts as one.
    pub(crate) repeats: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Direction {
    pub(super) reversed: bool,
    pub(super) ping_pong: bool,
}

impl Direction {
    /// In the order of their numbers in an Aseprite file.
    pub(crate) const NAMED: [(&str, Self); 4] = [
        ("forward", Self { reversed: false, ping_pong: false }),
        ("reverse", Self { reversed: true, ping_pong: false }),
        ("pingpong", Self { reversed: false, ping_pong: true }),
        ("pingpong_reverse", Self { reversed: true, ping_pong: true }),
    ];
}

pub(crate) struct Slice {
    pub(crate) name: String,
    pub(crate) keys: Vec<SliceKey>,
}

pub(super) fn read_tag(at: &At, frame_count: usize) -> Option<Tag> {
    let fields = at.open_fields()?;
    let name = fields.required("name").and_then(|name| name.text().map(String::from));
    let [from, to] = ["from", "to"].map(|key| {
        let at = fields.required(key)?;
        match at.whole(0)? {
            frame if (frame as usize) < frame_count => Some(frame),
            frame => at.refuse(|| format!("there is no frame {frame}; the file has {frame_count}, counted from 0")),
        }
    });
    let direction = fields.get("direction").and_then(|at| at.choice(&Direction::NAMED)).unwrap_or_default();
    // Aseprite writes this number as text.
    let repeats = fields.get("repeat").and_then(|at| match &at.node.json {
        Json::Text(text) => text.parse().ok().or_else(|| at.expected("a whole number")),
        _ => at.whole(0),
    });
    let (name, from, to) = (name?, from?, to?);
    if from > to {
        return at.refuse(|| format!("the tag {name:?} ends at frame {to}, before it starts at frame {from}"));
    }
    Some(Tag { name, from, to, direction, repeats: repeats.unwrap_or(0) })
}

pub(super) fn read_slice(at: &At) -> Option<Slice> {
    let fields = at.open_fields()?;
    let keys = fields.required("keys").map(|keys| keys.list().filter_map(|key| read_key(&key)).collect());
    Some(Slice { name: fields.required("name")?.text()?.into(), keys: keys? })
}

fn read_key(at: &At) -> Option<SliceKey> {
    let fields = at.open_fields()?;
    let frame = fields.required("frame").and_then(|frame| frame.whole(0));
    let mut slice = SheetSlice::new(rect(&fields.required("bounds")?)?);
    slice.center = fields.get("center").and_then(|at| rect(&at)).map(|center| center.translated(slice.bounds.min));
    slice.pivot = fields.get("pivot").and_then(|at| point(&at)).map(|pivot| pivot + slice.bounds.min);
    Some((frame?, slice))
}

fn rect(at: &At) -> Option<Rect> {
    let fields = at.open_fields()?;
    let (corner, [width, height]) = (point(at), ["w", "h"].map(|key| fields.required(key)?.number(Range::NotNegative)));
    Some(Rect::new(corner?.x, corner?.y, width?, height?))
}
