//! The plain values in a project's JSON files.

use verbatick_draw::{Color, MAX_IMAGE_SIDE};
use verbatick_ecs::MAX_ENTITIES;

use crate::json::Json;
use crate::walk::{At, Fields, Range};

/// The asset that `path` names when it stands in `file`. One outside the asset folder is refused when it is read.
pub(super) fn beside(file: &str, path: &str) -> String {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return path.replace('\\', "/");
    }
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A field that is there and is not null.
pub(super) fn given<'a>(fields: &'a Fields, key: &str) -> Option<At<'a>> {
    fields.get(key).filter(|at| !matches!(at.node.json, Json::Null))
}

/// Visits the objects of a list that may be absent or null.
pub(super) fn for_each(fields: &Fields, key: &str, mut visit: impl FnMut(&At, &Fields) -> Option<()>) {
    for item in given(fields, key).iter().flat_map(At::list) {
        item.open_fields().and_then(|fields| visit(&item, &fields));
    }
}

pub(super) fn number(fields: &Fields, key: &str, range: Range) -> Option<f32> {
    given(fields, key)?.number(range)
}

pub(super) fn whole(fields: &Fields, key: &str) -> Option<u32> {
    given(fields, key)?.whole(0)
}

/// A length within an image.
pub(super) fn pixels(at: &At, least: u32) -> Option<u32> {
    match at.whole(least)? {
        length @ ..=MAX_IMAGE_SIDE => Some(length),
        length => at.refuse(|| format!("an image is at most {MAX_IMAGE_SIDE} pixels a side, not {length}")),
    }
}

pub(super) fn numbers<const N: usize>(at: &At, range: Range) -> Option<[f32; N]> {
    if !matches!(&at.node.json, Json::List(items) if items.len() == N) {
        return at.expected(&format!("a list of {N} numbers"));
    }
    let mut numbers = [0.0; N];
    for (number, item) in numbers.iter_mut().zip(at.list()) {
        *number = item.number(range)?;
    }
    Some(numbers)
}

pub(super) fn color(at: &At) -> Option<Color> {
    at.text()?.parse().ok().or_else(|| at.expected("a colour, such as \"#ff8800\""))
}

/// An identifier or a path. Those are copied to all that use them, so a long one could fill the memory.
pub(super) fn name<'a>(at: &At<'a>) -> Option<&'a str> {
    const LONGEST: usize = 512;

    let text = at.text()?;
    if text.len() > LONGEST { at.refuse(|| format!("a name has at most {LONGEST} bytes")) } else { Some(text) }
}

/// Counts what a project takes against the limits, before it is made.
#[derive(Default)]
pub(super) struct Budget {
    cells: u64,
    entities: usize,
}

impl Budget {
    /// Only the first that is too many is reported.
    pub(super) fn cells(&mut self, at: &At, count: u64) -> Option<()> {
        const MOST_CELLS: u64 = 64 << 20;

        let before = self.cells;
        self.cells = before.saturating_add(count);
        if before <= MOST_CELLS && self.cells > MOST_CELLS {
            at.report(|| "with this, the project is larger than the limit of 64 million cells".into());
        }
        (self.cells <= MOST_CELLS).then_some(())
    }

    /// For entries of a catalog, each of which takes the memory of many cells.
    pub(super) fn entries(&mut self, at: &At, count: usize) -> Option<()> {
        self.cells(at, count as u64 * 128)
    }

    pub(super) fn entities(&mut self, at: &At, count: usize) -> Option<()> {
        let before = self.entities;
        self.entities = before.saturating_add(count);
        if before <= MAX_ENTITIES && self.entities > MAX_ENTITIES {
            at.report(|| format!("with this, the project is larger than the limit of {MAX_ENTITIES} entities"));
        }
        (self.entities <= MAX_ENTITIES).then_some(())
    }
}
