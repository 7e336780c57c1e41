use verbatick_core::AnimationClip;
use verbatick_math::UVec2;

use super::values;
use crate::json::Json;
use crate::walk::{At, Range};

/// `grid` is the sheet's columns and rows, if those are known.
pub(super) fn read_clip(at: &At, grid: Option<UVec2>) -> Option<AnimationClip> {
    let fields = at.fields(&["frames", "loop", "fps", "durations", "pingPong", "reverse", "events"])?;
    let [looping, ping_pong, reverse] = ["loop", "pingPong", "reverse"].map(|key| fields.boolean(key));
    let fps = fields.number("fps", Range::Positive);
    let frames = fields.required("frames")?;
    let cells: Vec<_> = frames.filled_list().map(|frame| read_cell(&frame, grid)).collect();
    let (count, mut clip) = (cells.len(), AnimationClip::new(cells.into_iter().flatten()));

    if let Some(fps) = fps {
        clip = clip.fps(fps);
    }
    if let Some(listed) = fields.get("durations")
        && let Some(seconds) = values::all(&listed, |seconds| seconds.number(Range::Positive))
    {
        if fps.is_some() {
            listed.report(|| "a clip has either \"fps\" or \"durations\"".into());
        } else if count > 0 && seconds.len() != count {
            listed.report(|| format!("there are {count} frames and {} durations", seconds.len()));
        }
        clip = clip.durations(seconds);
    }
    if let Some(events) = fields.get("events") {
        let events = events.list().filter_map(|event| read_event(&event, count));
        clip = events.fold(clip, |clip, (frame, name)| clip.event(frame, &name));
    }
    if ping_pong == Some(true) {
        clip = clip.ping_pong();
    }
    if reverse == Some(true) {
        clip = clip.reversed();
    }
    Some(if looping == Some(false) { clip.once() } else { clip })
}

fn read_event(at: &At, count: usize) -> Option<(u32, String)> {
    let fields = at.fields(&["frame", "name"])?;
    let name = fields.required("name").and_then(|name| name.text());
    let frame_at = fields.required("frame")?;
    let frame = frame_at.whole(0)?;
    if count > 0 && frame as usize >= count {
        return frame_at.refuse(|| format!("the clip has no frame {frame} (allowed: 0 to {})", count - 1));
    }
    Some((frame, name?.into()))
}

pub(super) fn read_cell(at: &At, grid: Option<UVec2>) -> Option<[u32; 2]> {
    match &at.node.json {
        Json::List(items) if items.len() == 2 => {
            let indices: Vec<_> = at.list().map(|index| index.whole(0)).collect();
            let cell = [indices[0]?, indices[1]?];
            check_cell(grid, cell, at);
            Some(cell)
        }
        Json::Integer(_) => {
            let (number, grid) = (at.whole(0)?, grid?);
            if number / grid.x >= grid.y {
                let last = grid.x * grid.y - 1;
                return at.refuse(|| format!("frame {number} is outside the image (allowed: 0 to {last})"));
            }
            Some([number % grid.x, number / grid.x])
        }
        _ => at.expected("a pair: [column, row], or a frame's number"),
    }
}

pub(super) fn check_cell(grid: Option<UVec2>, [column, row]: [u32; 2], at: &At) {
    if let Some(last) = grid.map(|grid| grid - 1).filter(|last| column > last.x || row > last.y) {
        at.report(|| {
            format!("frame [{column}, {row}] is outside the image (allowed: [0, 0] to [{}, {}])", last.x, last.y)
        });
    }
}
