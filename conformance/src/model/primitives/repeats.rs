//! Nine-slices, tile layers and particles, as the plain commands that they stand for; and tiled sprites.

use std::f32::consts::FRAC_PI_3;

use verbatick_draw::{
    Command, Filter, ImageId, NineSlice, Particles, Shape, SliceFill, Sprite, Stagger, TileLayout, TileOrder,
    TiledSprite, Tiles,
};
use verbatick_math::{Affine2, IVec2, Mat2, Rect, Vec2, max, min, uvec2, vec2};

use crate::model::{Channels, Model, PLACEMENT, around, premultiplied};
use crate::scene::Scene;

fn whole(image: ImageId, scene: &Scene) -> Rect {
    Rect { min: Vec2::ZERO, max: scene.images.get(image).map_or(Vec2::ONE, |image| image.size().as_vec2()) }
}

impl Model {
    pub(super) fn tiled_sprite(&mut self, sprite: &TiledSprite, to_output: Affine2, scene: &Scene) {
        let image = scene.images.get(sprite.image).expect("a case's tiled sprite has its image");
        let (source, tint) =
            (sprite.source.unwrap_or(whole(sprite.image, scene)), premultiplied(sprite.tint, sprite.blend));
        let (from_output, size, smooth) = (to_output.inverse(), sprite.rect.size(), sprite.filter == Filter::Bilinear);
        let color_at = |point: Vec2| -> Channels {
            let within = (from_output.transform_point2(point) - sprite.rect.min) * size.signum();
            if !(Rect { min: Vec2::ZERO, max: size.abs() }).contains(within) {
                return [0.0; 4];
            }
            let at = (within - sprite.offset) / sprite.scale - if smooth { 0.5 } else { 0.0 };
            let toward = if smooth { at.fract_gl() } else { Vec2::ZERO };
            [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().fold([0.0; 4], |sum, step| {
                let texel = (source.min + (at.floor() + step).rem_euclid(source.size())).as_uvec2();
                let (texel, weight) = (image.pixel(texel.x, texel.y), (1.0 - step - toward).abs().element_product());
                std::array::from_fn(|i| sum[i] + f32::from(texel[i]) * weight * tint[i] / 255.0)
            })
        };
        self.paint(sprite.rect, to_output, PLACEMENT, |center| {
            let color = color_at(center);
            let gaps =
                around(center).map(color_at).into_iter().flat_map(|other| (0..4).map(move |i| other[i] - color[i]));
            (color, 2.0 * gaps.map(f32::abs).fold(0.0, max) + if smooth { 2.0 } else { 0.0 })
        });
    }
}

pub(super) fn slices(panel: &NineSlice, scene: &Scene) -> Vec<Command> {
    let source = panel.source.unwrap_or(whole(panel.image, scene));
    let (before, after) =
        (uvec2(panel.borders.left, panel.borders.top), uvec2(panel.borders.right, panel.borders.bottom));
    let (before, after, size) = (before.as_vec2(), after.as_vec2(), panel.rect.size());
    let unit = (size.abs() / (before + after)).min(Vec2::splat(panel.scale));
    let texels = [source.min, source.min + before, source.max - after, source.max];
    let cuts = [Vec2::ZERO, before * unit, size.abs() - after * unit, size.abs()];
    // Each copy of a slice along one axis: where it starts and ends, on the panel and in the image.
    let copies = |i: usize, slice: usize, fill: SliceFill| {
        let (from, to, first, end) = (cuts[slice][i], cuts[slice + 1][i], texels[slice][i], texels[slice + 1][i]);
        let period = if fill == SliceFill::Repeat && slice == 1 { (end - first) * panel.scale } else { to - from };
        let starts = (0..).map(move |copy| from + copy as f32 * period).take_while(move |start| *start < to - 1e-3);
        starts.map(move |start| {
            [start, min(start + period, to), first, first + (end - first) * min((to - start) / period, 1.0)]
        })
    };
    let mut sprites = Vec::new();
    for (column, row) in (0..9).map(|index| (index % 3, index / 3)) {
        let fill = [SliceFill::Stretch, panel.edges, panel.middle][usize::from(column == 1) + usize::from(row == 1)];
        for y in copies(1, row, fill).filter(|_| fill != SliceFill::Empty) {
            for x in copies(0, column, fill) {
                let [min, max] = [0, 1].map(|end| panel.rect.min + vec2(x[end], y[end]) * size.signum());
                let sprite = Sprite::new(panel.image, Rect { min, max }).transform(panel.transform).tint(panel.tint);
                let sprite = sprite.source(Rect { min: vec2(x[2], y[2]), max: vec2(x[3], y[3]) });
                sprites.push(sprite.filter(panel.filter).blend(panel.blend).into());
            }
        }
    }
    sprites
}

pub(super) fn tiles(layer: &Tiles, scene: &Scene) -> Vec<Command> {
    let mut tiles: Vec<_> = layer.grid.iter().map(|(cell, tile)| (corner(layer, cell), tile)).collect();
    let direction = match layer.order {
        TileOrder::RightDown => vec2(1.0, 1.0),
        TileOrder::RightUp => vec2(1.0, -1.0),
        TileOrder::LeftDown => vec2(-1.0, 1.0),
        TileOrder::LeftUp => vec2(-1.0, -1.0),
    };
    tiles.sort_by_key(|(corner, _)| [1, 0].map(|i| (corner[i] * direction[i] * 16.0) as i64));

    let sprite = |(corner, tile): (Vec2, verbatick_draw::Tile)| {
        let (sheet, number) = layer.set.find(tile.index()).expect("a case's tile has a sheet");
        let pitch = sheet.tile_size + sheet.spacing;
        let counts = (whole(sheet.image, scene).max.as_uvec2() - sheet.margin + sheet.spacing) / pitch;
        let texel = sheet.margin + uvec2(number % counts.x, number / counts.x) * pitch;
        let image = if number < counts.element_product() { sheet.image } else { ImageId::of("missing") };

        let (size, (x, y)) = (sheet.tile_size.as_vec2(), tile.flips());
        let flips = Mat2::from_diagonal(vec2(if x { -1.0 } else { 1.0 }, if y { -1.0 } else { 1.0 }));
        let sixths = f32::from(u8::from(tile.is_diagonal()) + 2 * u8::from(tile.is_third_turn()));
        let (matrix, shown) = match layer.layout {
            TileLayout::Hexagonal(..) => (Mat2::from_angle(sixths * FRAC_PI_3) * flips, size),
            _ if tile.is_diagonal() => (flips * Mat2::from_cols(Vec2::Y, Vec2::X), vec2(size.y, size.x)),
            _ => (flips, size),
        };
        let middle = corner + vec2(shown.x / 2.0, layer.cell_size.y - shown.y / 2.0) + sheet.offset;
        let sprite = Sprite::centered(image, size).source(Rect { min: texel.as_vec2(), max: texel.as_vec2() + size });
        let sprite = sprite.transform(Affine2::from_mat2_translation(matrix, middle));
        sprite.tint(layer.tint).filter(layer.filter).blend(layer.blend).into()
    };
    tiles.into_iter().map(sprite).collect()
}

/// The top-left corner of the rectangle around a cell.
fn corner(layer: &Tiles, cell: IVec2) -> Vec2 {
    let (size, at) = (layer.cell_size, cell.as_vec2());
    let (stagger, side) = match layer.layout {
        TileLayout::Isometric => return vec2(at.x - at.y, at.x + at.y) * size / 2.0,
        TileLayout::Staggered(stagger) => (stagger, 0.0),
        TileLayout::Hexagonal(stagger, side) => (stagger, side),
        _ => return at * size,
    };
    let even = matches!(stagger, Stagger::EvenRows | Stagger::EvenColumns);
    let shift = |number: i32| if (number % 2 == 0) == even { 0.5 } else { 0.0 };
    match stagger {
        Stagger::OddRows | Stagger::EvenRows => vec2((at.x + shift(cell.y)) * size.x, at.y * (size.y + side) / 2.0),
        _ => vec2(at.x * (size.x + side) / 2.0, (at.y + shift(cell.x)) * size.y),
    }
}

pub(super) fn particles(batch: &Particles) -> impl Iterator<Item = Command> {
    batch.particles.iter().map(|particle| {
        let transform = Affine2::from_angle_translation(particle.angle, particle.position);
        let rect = Rect::centered(Vec2::ZERO, particle.size);
        let Some(image) = batch.image else {
            let dot = Shape::rounded_rect(rect, particle.size.min_element() / 2.0, particle.color);
            return dot.transform(transform).blend(batch.blend).into();
        };
        let sprite = Sprite::new(image, rect).source(batch.frames.iter().cycle().nth(particle.frame as usize).copied());
        sprite.transform(transform).tint(particle.color).filter(batch.filter).blend(batch.blend).into()
    })
}
