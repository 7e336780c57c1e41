use verbatick_math::{clamp, max, min};

/// One tile's span along an axis.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) start: f32,
    pub(super) end: f32,
    /// The share of the source that it shows: below 1 where the sprite's edge cuts it.
    pub(super) share: f32,
}

/// The tiles of `tile` units that cover `0..length` and reach into `visible`. Neighbours share their edge exactly.
///
/// `visible` is at most `view_units` across. Tiles too small to see, at under one of those, are enlarged to one.
pub(super) fn tiles(
    length: f32,
    tile: f32,
    visible: (f32, f32),
    view_units: f32,
) -> impl ExactSizeIterator<Item = Tile> + Clone {
    let (from, to) = (clamp(visible.0, 0.0, length), clamp(visible.1, 0.0, length));
    let tile = max(min(tile, length), (to - from) / view_units);
    let first = (from / tile).floor();
    let count = if to > from { min((to / tile).ceil() - first, view_units + 2.0) as u32 } else { 0 };
    (0..count).map(move |index| {
        let (start, whole_end) = ((first + index as f32) * tile, (first + index as f32 + 1.0) * tile);
        let end = min(whole_end, length);
        Tile { start, end, share: if end < whole_end { (end - start) / tile } else { 1.0 } }
    })
}
