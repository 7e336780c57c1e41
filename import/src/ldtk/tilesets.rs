//! Tilesets. A tile's index in a catalog is the id that LDtk shows for it.

use std::collections::BTreeMap;

use verbatick_core::{TileImage, TileKind};
use verbatick_ecs::Value;
use verbatick_math::{Rect, UVec2, Vec2, uvec2, vec2};

use super::definitions::defined;
use super::document::{Budget, beside, for_each, given, name, numbers, pixels};
use super::fields::text;
use crate::walk::{At, Fields, Range};

pub(super) struct Tileset {
    /// Absent for the icons that are built into the editor.
    pub(super) image: Option<String>,
    /// Of the image, when the project was saved.
    pub(super) image_size: UVec2,
    pub(super) side: u32,
    spacing: u32,
    padding: u32,
    /// Columns and rows, with those that the image's edge cuts short.
    counts: UVec2,
    pub(super) kinds: BTreeMap<u32, TileKind>,
}

impl Tileset {
    pub(super) fn read(fields: &Fields, project: &str, budget: &mut Budget) -> Option<Self> {
        let length = |key| given(fields, key).and_then(|at| pixels(&at, 0)).unwrap_or(0);
        let (image_size, spacing, padding) =
            (uvec2(length("pxWid"), length("pxHei")), length("spacing"), length("padding"));
        let side = pixels(&fields.required("tileGridSize")?, 1)?;
        let counts = image_size.map(|length| length.saturating_sub(2 * padding).div_ceil(side + spacing));
        let image = given(fields, "relPath").and_then(|at| name(&at)).map(|path| beside(project, path));
        Some(Self { image, image_size, side, spacing, padding, counts, kinds: read_kinds(fields, budget) })
    }

    /// The tile whose corner is at this pixel, unless the image no longer reaches it.
    pub(super) fn tile_at(&self, corner: Vec2) -> Option<u32> {
        let cell = corner.as_uvec2().saturating_sub(UVec2::splat(self.padding)) / (self.side + self.spacing);
        cell.cmplt(self.counts).all().then(|| cell.y * self.counts.x + cell.x)
    }

    pub(super) fn has(&self, tile: u32) -> bool {
        tile < self.counts.element_product()
    }

    /// The image, cut so that each index finds its tile when the image is of `size`. Tiles hang from their cell's top.
    pub(super) fn cut(&self, size: UVec2, cell_side: f32, scale: f32) -> Vec<(u32, TileImage)> {
        let Some(image) = &self.image else { return Vec::new() };
        let pitch = self.side + self.spacing;
        let from = |cell: UVec2| {
            let margin = cell * pitch + self.padding;
            let mut part = TileImage::new(image.as_str(), size.saturating_sub(margin).min(UVec2::splat(self.side)));
            (part.margin, part.spacing, part.scale) = (margin, UVec2::splat(self.spacing), Vec2::splat(scale));
            part.offset = vec2(0.0, (part.tile_size.y as f32 - cell_side) * scale);
            (cell.y * self.counts.x + cell.x, part)
        };
        let whole = size.map(|length| (length + self.spacing).saturating_sub(self.padding) / pitch);
        if whole.x == self.counts.x && whole.y >= self.counts.y {
            return vec![from(UVec2::ZERO)];
        }
        // Our rows are not LDtk's, so each starts afresh, and so do a tile that is cut short and the nothing after it.
        let columns = [0, whole.x, whole.x + 1].into_iter().filter(|column| *column < self.counts.x);
        (0..self.counts.y).flat_map(|row| columns.clone().map(move |column| uvec2(column, row))).map(from).collect()
    }
}

fn read_kinds(tileset: &Fields, budget: &mut Budget) -> BTreeMap<u32, TileKind> {
    let mut notes = BTreeMap::<u32, (Vec<Value>, Option<Value>)>::new();
    for_each(tileset, "enumTags", |_, fields| {
        let (tag, tiles) = (name(&fields.required("enumValueId")?)?, fields.required("tileIds")?);
        let listed = tiles.list();
        budget.entries(&tiles, listed.len())?;
        listed.filter_map(|tile| tile.whole(0)).for_each(|tile| notes.entry(tile).or_default().0.push(text(tag)));
        Some(())
    });
    for_each(tileset, "customData", |_, fields| {
        let (tile, data) = (fields.required("tileId")?.whole(0)?, fields.required("data")?.text()?);
        notes.entry(tile).or_default().1 = Some(text(data));
        Some(())
    });
    let kind = |(tags, data): (Vec<Value>, Option<Value>)| {
        let mut kind = TileKind::new(tags.first().and_then(Value::as_str).unwrap_or_default());
        let data = data.map(|data| ("data".into(), data));
        kind.properties = data.into_iter().chain([("tags".into(), Value::List(tags))]).collect();
        kind
    };
    notes.into_iter().map(|(tile, notes)| (tile, kind(notes))).collect()
}

/// A rectangle of a tileset, unless that has no image.
pub(super) fn read_rectangle<'a>(at: &At, tilesets: &'a BTreeMap<u32, Tileset>) -> Option<(&'a str, Rect)> {
    let fields = at.open_fields()?;
    let tileset = defined(tilesets, "tileset", &fields.required("tilesetUid")?)?;
    let [x, y, width, height] = match given(&fields, "srcRect") {
        Some(before_version_1) => numbers(&before_version_1, Range::NotNegative)?,
        None => {
            let [x, y, width, height] =
                ["x", "y", "w", "h"].map(|key| fields.required(key)?.number(Range::NotNegative));
            [x?, y?, width?, height?]
        }
    };
    Some((tileset.image.as_deref()?, Rect::new(x, y, width, height))).filter(|(_, source)| !source.is_empty())
}
