//! Tile layers, and the sprites that follow the camera or the clock.

use verbatick_draw::{self as draw, Color, Command, TileGrid, TileLayout, TileSet, TileSheet, TiledSprite, Tiles};
use verbatick_ecs::{Entity, World};
use verbatick_math::{Affine2, IVec2, Rect, UVec2, Vec2, ivec2, max};

use super::batch::Place;
use super::canvas::{Canvas, WORLD};
use super::loaded::CLEAR;
use super::sprites::bounds_under;
use crate::{
    Parallax, Sprite, SpriteMaterial, TileCatalog, TileCells, TileFrames, TileLayer, TileMap, Time, Transform,
    WorldTransform,
};

/// A catalog as it is drawn in one frame.
struct Looks {
    catalog: TileCatalog,
    /// A set for each scale among its images, in which the others are blank.
    sets: Vec<(Vec2, TileSet)>,
    /// How far a tile can lie from its cell.
    reach: f32,
}

impl Canvas {
    pub(super) fn push_maps(&mut self, world: &World) {
        let time = Time::of(world);
        let milliseconds = (time.play_ticks_at(self.fraction) * 1000.0 / f64::from(time.tick_rate())) as u64;
        let mut looks: Option<Looks> = None;
        for (entity, at, parallax) in world.query::<(Entity, &WorldTransform, Option<&Parallax>)>().with::<TileLayer>()
        {
            let Some(cells) = TileCells::of(world, entity).filter(|cells| cells.layer().visible) else { continue };
            let known = looks.take().filter(|looks| looks.catalog.is(cells.catalog()));
            let looks = looks.insert(known.unwrap_or_else(|| self.looks(cells.catalog(), milliseconds)));
            self.push_tiles(&cells, looks, self.shifted(at, parallax).to_affine());
        }
        let sprites = || world.query::<(Entity, &Sprite, &WorldTransform)>();
        let animated = sprites().with::<TileFrames>().without::<Parallax>();
        for (entity, sprite, at) in sprites().with::<Parallax>().into_iter().chain(animated) {
            let mut sprite = sprite.clone();
            if let Some(frame) = world.get::<TileFrames>(entity).and_then(|frames| frames.shown(&sprite, milliseconds))
            {
                (sprite.image, sprite.source) = (Some(frame.image), Some(frame.source));
            }
            self.push_scenery(&sprite, at, world.get(entity), world.get(entity));
        }
    }

    /// With no camera, as in a picture of a whole map, everything is in its true place.
    fn shifted(&self, at: &WorldTransform, parallax: Option<&Parallax>) -> Transform {
        let pose = at.interpolated(self.fraction);
        let shift = parallax.filter(|_| self.shot.camera.is_some()).map(|given| given.shift(self.visible.center()));
        Transform { position: self.shot.snapped(pose.position + shift.unwrap_or_default()), ..pose }
    }

    fn push_scenery(
        &mut self,
        sprite: &Sprite,
        at: &WorldTransform,
        parallax: Option<&Parallax>,
        material: Option<&SpriteMaterial>,
    ) {
        let pose = self.shifted(at, parallax);
        let depth = if sprite.y_sort { sprite.depth + self.pose(at).position.y } else { sprite.depth };
        let place = Place { layer: sprite.layer, depth, scope: None };
        let repeats = parallax.map_or([false; 2], |given| [given.repeat_x, given.repeat_y]);
        if repeats == [false; 2] {
            return self.push_boxed(sprite, pose.to_affine(), material, place);
        }
        let (whole, source_size) = self.plain(sprite, pose.to_affine());
        let (size, seen) = (whole.rect.max, bounds_under(whole.transform.inverse(), self.visible));
        let ends = Rect { min: (seen.min / size).floor() * size, max: (seen.max / size).ceil() * size };
        let rect = Rect {
            min: Vec2::select(repeats.into(), ends.min, Vec2::ZERO),
            max: Vec2::select(repeats.into(), ends.max, size),
        };
        if sprite.visible && rect.is_finite() {
            let tiled = TiledSprite::new(whole.image, rect).source(whole.source).transform(whole.transform);
            let tiled = tiled.scale(size / source_size).tint(whole.tint).filter(whole.filter).blend(whole.blend);
            self.push(WORLD, place, tiled.into());
        }
    }

    fn looks(&mut self, catalog: &TileCatalog, milliseconds: u64) -> Looks {
        /// Each scale is a pass over the cells in sight. Tiles of any further one are not drawn.
        const MOST_SCALES: usize = 256;

        let (mut scales, mut reach) = (Vec::new(), 0.0);
        for (_, image) in catalog.images().filter(|(_, image)| image.scale.min_element() > 0.0) {
            let side = image.tile_size.max_element() as f32 * image.scale.max_element();
            reach = max(reach, side + image.offset.abs().max_element());
            if scales.len() < MOST_SCALES && !scales.contains(&image.scale) {
                scales.push(image.scale);
            }
        }
        let set_for = |scale: Vec2| {
            let mut set = catalog.images().fold(TileSet::new(), |set, (first, image)| {
                if image.scale != scale {
                    return set.with(first, TileSheet::new(CLEAR, UVec2::ZERO));
                }
                let sheet = TileSheet::new(self.image(image.image), image.tile_size);
                set.with(first, sheet.margin(image.margin).spacing(image.spacing).offset(image.offset / scale))
            });
            catalog.stand_ins(milliseconds).for_each(|(index, shown)| set.show_as(index, shown));
            (scale, set)
        };
        Looks { catalog: catalog.clone(), sets: scales.into_iter().map(set_for).collect(), reach }
    }

    fn push_tiles(&mut self, cells: &TileCells<&TileLayer>, looks: &Looks, transform: Affine2) {
        let (layer, size) = (cells.layer(), cells.cell_size());
        let moved = cells.map.planes.iter().fold(0.0, |moved, plane| max(moved, plane.offset.abs().max_element()));
        let seen =
            bounds_under(transform.inverse(), self.visible).grown(2.0 * (looks.reach + size.max_element()) + moved);
        let span = bounds_under(Affine2::from_mat2(cells.map.layout.steps(size).inverse()), seen);
        if !span.is_finite() {
            return;
        }
        let (first, last) = (span.min.floor().as_ivec2(), span.max.ceil().as_ivec2());
        let (map, place) =
            (cells.edited_between(first, last), Place { layer: layer.layer, depth: layer.depth, scope: None });
        if map.catalog.has_colored_values() {
            self.push_values(&map, (first, last), layer, transform, place);
        }
        let stacked = map.planes.iter().map(|plane| (&plane.grid, plane.opacity, plane.offset));
        for (grid, opacity, offset) in [(&map.tiles, 1.0, Vec2::ZERO)].into_iter().chain(stacked) {
            let tint = Color { a: (f32::from(layer.tint.a) * opacity).round() as u8, ..layer.tint };
            for (scale, set) in looks.sets.iter().filter(|_| grid.chunks(first, last).next().is_some()) {
                let tiles = Tiles::new(TileGrid::clone(grid), set.clone()).cell_size(size / *scale).order(map.order);
                let inner = Affine2::from_cols(Vec2::X * scale.x, Vec2::Y * scale.y, offset);
                let tiles = tiles.layout(shrunk(map.layout, *scale)).transform(transform * inner);
                self.push(WORLD, place, tiles.tint(tint).filter(self.filter).blend(layer.blend).into());
            }
        }
    }

    /// One rectangle for each run of a value along a row.
    fn push_values(
        &mut self,
        map: &TileMap,
        span: (IVec2, IVec2),
        layer: &TileLayer,
        transform: Affine2,
        place: Place,
    ) {
        const SIDE: usize = draw::TileChunk::SIDE as usize;

        let (white, _) = self.loaded.image(None);
        let joined = map.layout == TileLayout::Orthogonal;
        for (corner, chunk) in map.values.chunks(span.0, span.1) {
            for y in 0..SIDE as i32 {
                let row: [_; SIDE] = std::array::from_fn(|x| corner + ivec2(x as i32, y));
                for run in row.chunk_by(|a, b| joined && chunk.get(*a) == chunk.get(*b)) {
                    let kind = chunk.get(run[0]).and_then(|value| map.catalog.value(value.index()));
                    let Some(color) = kind.and_then(|kind| kind.color) else { continue };
                    let around = |cell| Rect::centered(map.layout.center(cell, map.cell_size), map.cell_size);
                    let [own, tint] = [color, layer.tint].map(|color| color.to_array().map(u32::from));
                    let color = Color::from(std::array::from_fn(|i| ((own[i] * tint[i] + 127) / 255) as u8));
                    let sprite = draw::Sprite::new(white, around(run[0]).union(around(run[run.len() - 1])));
                    self.push(WORLD, place, Command::from(sprite.transform(transform).tint(color).blend(layer.blend)));
                }
            }
        }
    }
}

/// The layout of the same cells, in units that are `scale` times as large.
fn shrunk(layout: TileLayout, scale: Vec2) -> TileLayout {
    use draw::Stagger::{EvenRows, OddRows};

    match layout {
        TileLayout::Hexagonal(stagger @ (OddRows | EvenRows), side) => TileLayout::Hexagonal(stagger, side / scale.y),
        TileLayout::Hexagonal(stagger, side) => TileLayout::Hexagonal(stagger, side / scale.x),
        TileLayout::Oblique(skew) => TileLayout::Oblique(skew / scale),
        other => other,
    }
}
