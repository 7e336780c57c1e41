//! The frames of a JSON atlas, which Aseprite and TexturePacker write alike.

use verbatick_draw::MAX_IMAGE_SIDE;
use verbatick_math::{UVec2, Vec2, uvec2, vec2};

use super::Frame;
use crate::json::Json;
use crate::walk::{At, Fields, Range};

/// An atlas's image: its index in the draft, its name and its size.
pub(super) struct Page<'a> {
    pub(super) index: u32,
    pub(super) name: &'a str,
    pub(super) size: UVec2,
}

/// In file order. A frame with a problem keeps its place, so that the numbers of the others stay right.
pub(super) fn read_frames(at: &At, page: Option<&Page>) -> Vec<Frame> {
    let named = |name: &str, at: &At| Frame { name: name.into(), ..read_frame(at, page).unwrap_or_default() };
    let frames: Vec<_> = match at.node.json {
        Json::Object(_) => at.entries().map(|(name, at)| named(name, &at)).collect(),
        Json::List(_) => {
            let listed = |at: At| Some(named(at.open_fields()?.text("filename").unwrap_or_default(), &at));
            at.list().map(|at| listed(at).unwrap_or_default()).collect()
        }
        _ => return at.expected("a list or an object").unwrap_or_default(),
    };
    if frames.is_empty() {
        at.report(|| "a sheet needs at least one frame".into());
    }
    frames
}

fn read_frame(at: &At, page: Option<&Page>) -> Option<Frame> {
    let fields = at.open_fields()?;
    if let Some(triangles) = fields.get("triangles") {
        triangles.report(|| "this frame is packed as a polygon; export it with the trim mode Trim".into());
    }
    let rotated = fields.boolean("rotated").unwrap_or(false);
    let pivot = fields.get("pivot").or_else(|| fields.get("anchor")).and_then(|at| point(&at));
    let milliseconds = fields.get("duration").and_then(|at| at.whole(0)).map(|given| given.max(1));
    let whole_size = fields.get("sourceSize").and_then(|at| size(&at.open_fields()?));
    let kept = fields.get("spriteSourceSize").and_then(|at| {
        let fields = at.open_fields()?;
        Some((point(&at)?, fields.get("w").and_then(|_| size(&fields))))
    });

    let place_at = fields.required("frame")?;
    let place = place_at.open_fields()?;
    let (corner, size) = (pair(&place, ["x", "y"], 0), size(&place));
    let (corner, size) = (corner?, size?);
    let (offset, kept_size) = kept.unwrap_or_default();
    let mut frame = Frame { corner, size, rotated, offset, pivot, milliseconds, ..Frame::default() };
    let end = corner + frame.stored_size();
    if let Some(Page { name, size, .. }) = page.filter(|page| end.cmpgt(page.size).any()) {
        place_at.report(|| format!("this reaches to ({}, {}), and {name} is {}×{}", end.x, end.y, size.x, size.y));
    }

    // Aseprite counts its inner padding in the frame, and not in the size that was kept.
    if let Some(kept_size) = kept_size {
        let padding = size.saturating_sub(kept_size) / 2;
        if padding.x == padding.y && kept_size + padding * 2 == size {
            (frame.corner, frame.size) = (corner + padding, kept_size);
        }
    }
    frame.whole_size = whole_size.unwrap_or(frame.size);
    frame.image = page.map_or(0, |page| page.index);
    Some(frame)
}

pub(super) fn point(at: &At) -> Option<Vec2> {
    let fields = at.open_fields()?;
    let [x, y] = ["x", "y"].map(|key| fields.required(key)?.number(Range::Any));
    Some(vec2(x?, y?))
}

fn size(fields: &Fields) -> Option<UVec2> {
    pair(fields, ["w", "h"], 1)
}

fn pair(fields: &Fields, keys: [&str; 2], least: u32) -> Option<UVec2> {
    let [x, y] = keys.map(|key| {
        let at = fields.required(key)?;
        match at.as_f64() {
            Some(pixels) if pixels > MAX_IMAGE_SIDE.into() => at.expected(&format!("at most {MAX_IMAGE_SIDE} pixels")),
            _ => at.whole(least),
        }
    });
    Some(uvec2(x?, y?))
}
