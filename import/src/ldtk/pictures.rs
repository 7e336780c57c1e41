//! Entities' tiles and levels' background images, laid out as the editor does.

use verbatick_core::{MapContent, MapLayer, SceneLayer, SceneObject, Sprite};
use verbatick_draw::Color;
use verbatick_math::{Rect, Vec2, max, min, vec2};

use super::document::{given, number, numbers};
use super::scene_layer;
use crate::walk::{Fields, Range};

/// How an entity's tile fills it.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    Stretch,
    Inside,
    Cover,
    Repeat,
    /// At its own size, and no larger than the entity.
    Cropped,
    /// At its own size.
    Whole,
    /// The top, right, bottom and left borders.
    NineSlice([f32; 4]),
}

pub(super) struct Look<'a> {
    pub(super) image: &'a str,
    pub(super) source: Rect,
    pub(super) tint: Color,
    pub(super) visible: bool,
}

/// A strip along one axis: its start and length in the source, and in the picture.
type Strip = [f32; 4];

impl Look<'_> {
    /// Shows the `part` of the source over `size`.
    fn sprite(&self, part: Rect, size: Vec2) -> Sprite {
        let mut sprite = Sprite::new(self.image).with_source(part.translated(self.source.min)).with_size(size);
        (sprite.tint, sprite.visible) = (self.tint, self.visible);
        sprite
    }

    fn repeated(&self, part: Rect, size: Vec2) -> Sprite {
        self.sprite(Rect { min: part.min, max: part.min + part.size().min(size) }, size).tiled_over(size)
    }

    /// An object for each crossing of a column and a row, which repeats its part of the source.
    fn patches(&self, columns: &[Strip], rows: &[Strip], corner: Vec2) -> Vec<SceneObject> {
        let crossings = rows.iter().flat_map(|row| columns.iter().map(move |column| (column, row)));
        let patch = |(column, row): (&Strip, &Strip)| {
            let [from, span, start, size] = std::array::from_fn(|index| vec2(column[index], row[index]));
            let mut object = SceneObject::default();
            (object.position, object.size) = (corner + start + size * 0.5, size);
            object.sprite = Some(self.repeated(Rect { min: from, max: from + span }, size));
            (span.min(size).min_element() > 0.0).then_some(object)
        };
        crossings.filter_map(patch).collect()
    }
}

/// Gives an entity its sprite, or the children that draw its nine slices.
pub(super) fn dress(object: &mut SceneObject, look: &Look, fit: Fit, pivot: Vec2) {
    let (room, tile) = (object.size, look.source.size());
    let part = |from: Vec2, size: Vec2| Rect { min: from, max: from + size };
    let whole = part(Vec2::ZERO, tile);
    let (shown, size) = match fit {
        Fit::Stretch => (whole, room),
        Fit::Inside => (whole, tile * (room / tile).min_element()),
        Fit::Whole => (whole, tile),
        Fit::Cover => {
            let seen = tile.min(room / (room / tile).max_element());
            (part((tile - seen) * pivot, seen), room)
        }
        Fit::Cropped => (part((tile - tile.min(room)) * pivot, tile.min(room)), tile.min(room)),
        Fit::Repeat => return object.sprite = Some(look.repeated(whole, room)),
        Fit::NineSlice([top, right, bottom, left]) => {
            let (columns, rows) = (slices(tile.x, room.x, left, right), slices(tile.y, room.y, top, bottom));
            return object.children = look.patches(&columns, &rows, -room * 0.5);
        }
    };
    // The entity is at the middle of its room, and the picture shares its pivot.
    let anchor = pivot + (0.5 - pivot) * room / size;
    object.sprite = Some(look.sprite(shown, size).with_anchor(anchor)).filter(|_| anchor.is_finite());
}

fn slices(tile: f32, room: f32, first: f32, last: f32) -> [Strip; 3] {
    let first = min(first, min(tile, room));
    let last = min(last, min(tile, room) - first);
    let borders = first + last;
    [[0.0, first, 0.0, first], [first, tile - borders, first, room - borders], [tile - last, last, room - last, last]]
}

/// The layer of a level's background image.
pub(super) fn background(level: &Fields, image: &str, bounds: Rect) -> Option<SceneLayer> {
    const NAME: &str = "Background image";

    let placing = given(level, "__bgPos")?.open_fields()?;
    let [x, y, width, height] = numbers(&placing.required("cropRect")?, Range::NotNegative)?;
    let source = Some(Rect::new(x, y, width, height)).filter(|source| !source.is_empty())?;
    if given(level, "bgPos").and_then(|at| at.text()) == Some("Repeat") {
        let strips = |axis: usize, key| {
            let (tile, room) = (source.size()[axis], bounds.size()[axis]);
            // One copy has its pivot on the level's.
            let start = ((room - tile) * number(level, key, Range::Share).unwrap_or(0.5)).floor();
            let first = start.rem_euclid(tile);
            [[tile - first, first, 0.0, min(first, room)], [0.0, tile, first, max(room - first, 0.0)]]
        };
        let look = Look { image, source, tint: Color::WHITE, visible: true };
        let mut layer = scene_layer(NAME, MapLayer::new(MapContent::Objects(Vec::new())));
        layer.objects = look.patches(&strips(0, "bgPivotX"), &strips(1, "bgPivotY"), bounds.min);
        return Some(layer);
    }
    let size = source.size() * Vec2::from(numbers(&placing.required("scale")?, Range::Positive)?);
    let content = MapContent::Image { image: image.into(), source: Some(source), size: Some(size) };
    let mut map = MapLayer::new(content);
    map.offset = bounds.min + Vec2::from(numbers(&placing.required("topLeftPx")?, Range::Any)?);
    Some(scene_layer(NAME, map))
}
