//! Tile layers.

use verbatick_draw::{Color, Filter, Stagger, Tile, TileGrid, TileLayout, TileOrder, TileSet, TileSheet, Tiles};
use verbatick_math::{Affine2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use crate::cases::{NIGHT, cell, gray, turned};
use crate::scene::Scene;

case_list! {
    Exact: [
        tiles_across_chunks, tiles_flipped, tiles_with_margin_and_spacing, tiles_from_several_sheets,
        tiles_larger_than_their_cells, tiles_isometric, tiles_staggered, tiles_hexagonal, tiles_turned,
        tiles_far_from_the_origin, tiles_of_one_pixel,
    ]
    Blended: [tiles_have_no_seams]
    Filtered: [tiles_filtered_without_bleeding, tiles_from_afar]
}

/// Every cell from `first` up to `end`.
fn filled(first: IVec2, end: IVec2, tile_at: impl Fn(IVec2) -> Tile) -> TileGrid {
    (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y))).map(|at| (at, tile_at(at))).collect()
}

/// Each of the eight ways to flip a tile.
fn flipped(index: u32, way: i32) -> Tile {
    Tile::new(index).flip(way & 1 != 0, way & 2 != 0).diagonal(way & 4 != 0)
}

fn zoomed(zoom: f32, degrees: f32, x: f32, y: f32) -> Affine2 {
    turned(degrees, x, y) * Affine2::from_scale(Vec2::splat(zoom))
}

impl Scene {
    /// [`Scene::grid`], cut into tiles.
    fn sheet(&mut self, side: u32) -> TileSheet {
        TileSheet::new(self.grid(), UVec2::splat(side))
    }
}

/// Four chunks meet at the origin.
fn tiles_across_chunks() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let mut grid = filled(ivec2(-40, -5), ivec2(7, 40), |at| Tile::new((at.x + 2 * at.y).rem_euclid(4) as u32));
    grid.set(ivec2(1, 1), None);
    let layer = Tiles::new(grid, scene.sheet(4));
    scene.draw(layer.transform(turned(0.0, 30.0, 22.0)));
    scene.probe(30, 22, cell(0, 0)).probe(29, 22, cell(7, 4)).probe(29, 21, cell(7, 3)).probe(34, 26, NIGHT);
    scene.probe(0, 47, cell(2, 1)).probe(58, 22, NIGHT).probe(30, 1, NIGHT);
    scene
}

fn tiles_flipped() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let mut grid = filled(IVec2::ZERO, ivec2(8, 1), |at| flipped(0, at.x));
    (0..8).for_each(|turns| _ = grid.set(ivec2(turns, 2), Tile::new(0).quarter_turns(turns - 4)));
    let layer = Tiles::new(grid, scene.sheet(8));
    scene.draw(layer);
    // The second pixel of each tile's top row.
    let texels = [(1, 0), (6, 0), (1, 7), (6, 7), (0, 1), (0, 6), (7, 1), (7, 6)];
    (0..).zip(texels).for_each(|(way, (x, y))| _ = scene.probe(8 * way + 1, 0, cell(x, y)));
    // A clockwise turn brings the bottom-left corner to the top left.
    (0..8).for_each(|turns| {
        _ = scene.probe(8 * turns, 16, [cell(0, 0), cell(0, 7), cell(7, 7), cell(7, 0)][turns as usize % 4])
    });
    scene
}

/// The sheet holds two by two whole tiles, so the fifth is missing.
fn tiles_with_margin_and_spacing() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let sheet = scene.sheet(2).margin(uvec2(1, 2)).spacing(uvec2(1, 2));
    scene.draw(
        Tiles::new(filled(IVec2::ZERO, ivec2(5, 2), |at| Tile::new(at.x as u32)), sheet)
            .transform(zoomed(6.0, 0.0, 2.0, 2.0)),
    );
    scene.probe(2, 2, cell(1, 2)).probe(14, 2, cell(4, 2)).probe(26, 2, cell(1, 6)).probe(49, 13, cell(5, 7));
    scene.probe(50, 2, Color::MAGENTA);
    scene
}

/// The first sheet has four tiles, but the second takes over from index 3. Index 1 is shown as 10.
fn tiles_from_several_sheets() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (gold, cyan) = (scene.image(4, 4, |_, _| Color::GOLD), scene.image(2, 3, |_, _| Color::CYAN));
    let set = TileSet::from(scene.sheet(4)).with(3, TileSheet::new(gold, uvec2(4, 4)));
    let mut set = set.with(10, TileSheet::new(cyan, uvec2(2, 3)).offset(vec2(1.0, 2.0)));
    set.show_as(1, 10);
    let grid = filled(IVec2::ZERO, ivec2(5, 1), |at| Tile::new([0, 1, 2, 3, 10][at.x as usize]));
    scene.draw(Tiles::new(grid, set).transform(zoomed(3.0, 0.0, 2.0, 12.0)));
    scene
        .probe(26, 12, cell(0, 4))
        .probe(38, 12, Color::GOLD)
        .probe(17, 21, Color::CYAN)
        .probe(58, 29, Color::CYAN)
        .probe(16, 21, NIGHT);
    scene
}

/// They stand on the bottom-left corner, in each order of painting. One whose cell is out of sight still reaches in.
fn tiles_larger_than_their_cells() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let colors = [Color::RED, Color::GOLD, Color::CYAN, Color::BLUE];
    let (grid, image) = (scene.grid(), scene.image(32, 12, |x, _| colors[x as usize / 8]));
    let square = filled(IVec2::NEG_ONE, IVec2::ONE, |at| Tile::new((at.x + 1 + 2 * (at.y + 1)) as u32));
    let layer = Tiles::new(square, TileSheet::new(image, uvec2(8, 12))).cell_size(Vec2::splat(4.0));
    let orders = [(TileOrder::RightDown, 3), (TileOrder::LeftDown, 2), (TileOrder::RightUp, 1), (TileOrder::LeftUp, 0)];
    for (left, (order, last)) in (6..).step_by(15).zip(orders) {
        scene.draw(layer.clone().order(order).transform(turned(0.0, left as f32, 14.0))).probe(
            left + 1,
            10,
            colors[last],
        );
    }
    let beyond = [(ivec2(-1, 13), Tile::new(0)), (ivec2(5, 11), flipped(0, 4))];
    let tall = Tiles::new(beyond.into_iter().collect(), TileSheet::new(grid, uvec2(4, 8)));
    scene.draw(tall.cell_size(Vec2::ONE).transform(zoomed(4.0, 0.0, 0.0, 0.0)));
    scene.probe(2, 2, Color::RED).probe(0, 24, cell(1, 0)).probe(20, 32, cell(0, 0)).probe(51, 47, cell(3, 7));
    scene
}

/// Diamonds of 16×8 in three colours, each with a post that rises above it.
fn diamonds(scene: &mut Scene, layout: TileLayout, size: IVec2) -> Tiles {
    let image = scene.image(48, 14, |x, y| {
        let away = (vec2((x % 16) as f32, y as f32) - vec2(7.5, 9.5)).abs();
        let shown = away.x / 8.0 + away.y / 4.0 <= 1.0 || (away.x < 1.0 && y < 10);
        if shown { cell(x / 16 * 3, if y < 6 { 7 } else { 2 }) } else { Color::TRANSPARENT }
    });
    let grid = filled(IVec2::NEG_ONE, size - 1, |at| Tile::new((at.x + 2 * at.y).rem_euclid(3) as u32));
    Tiles::new(grid, TileSheet::new(image, uvec2(16, 14))).cell_size(vec2(16.0, 8.0)).layout(layout)
}

fn tiles_isometric() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let layer = diamonds(&mut scene, TileLayout::Isometric, ivec2(5, 4));
    scene.draw(layer.transform(turned(0.0, 22.0, 16.0)));
    // Beside the middles of cells (0, 0), (1, 0) and (0, 1).
    scene.probe(27, 20, cell(0, 2)).probe(35, 24, cell(3, 2)).probe(19, 24, cell(6, 2));
    scene
}

fn tiles_staggered() -> Scene {
    let mut scene = Scene::sized(128, 80, NIGHT);
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    for (index, (stagger, shift)) in (0..).zip(staggers.into_iter().zip([(0, 0), (8, 0), (0, 0), (0, 4)])) {
        let (x, y) = (20 + 64 * (index % 2), 18 + 36 * (index / 2));
        let layer = diamonds(&mut scene, TileLayout::Staggered(stagger), ivec2(3, 3));
        scene.draw(layer.transform(turned(0.0, x as f32, y as f32))).probe(
            x + shift.0 + 5,
            y + shift.1 + 4,
            cell(0, 2),
        );
    }
    scene
}

/// The tile's red tip points up, and the flags turn it by 60° and by 120°.
fn tiles_hexagonal() -> Scene {
    let mut scene = Scene::sized(96, 48, NIGHT);
    let image = scene.image(14, 16, |x, y| {
        let away = (vec2(x as f32, y as f32) - vec2(6.5, 7.5)).abs();
        if away.y + away.x * 4.0 / 7.0 > 8.0 {
            Color::TRANSPARENT
        } else if y < 6 {
            Color::RED
        } else {
            gray(90 + 10 * x as u8)
        }
    });
    let grid = filled(IVec2::ZERO, ivec2(3, 3), |at| {
        Tile::new(0).diagonal(at.x == 1).third_turn(at.x == 2).flip(at.y == 2, at.y == 1)
    });
    let layer = Tiles::new(grid, TileSheet::new(image, uvec2(14, 16)));
    scene.draw(layer.clone().layout(TileLayout::Hexagonal(Stagger::OddRows, 8.0)).transform(turned(0.0, 1.0, 2.0)));
    scene.draw(layer.layout(TileLayout::Hexagonal(Stagger::EvenColumns, 14.0)).transform(zoomed(0.8, 0.0, 56.1, 1.2)));
    scene.probe(8, 5, Color::RED).probe(26, 7, Color::RED).probe(40, 12, Color::RED).probe(15, 26, Color::RED);
    scene
}

fn tiles_turned() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let layer = Tiles::new(
        filled(ivec2(-3, -2), ivec2(3, 2), |at| flipped((at.y & 3) as u32, at.x + 3 * at.y)),
        scene.sheet(4),
    );
    scene.draw(layer.transform(zoomed(2.1, 25.0, 32.0, 24.0))).probe(32, 25, cell(0, 0)).probe(1, 1, NIGHT);
    scene
}

/// Cell 2²⁰ is four million texels out, far past what sixteen whole bits hold.
fn tiles_far_from_the_origin() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let far = IVec2::new(1 << 20, -1 << 20);
    let layer =
        Tiles::new(filled(far - 40, far + 40, |at| Tile::new((at.x & 1 | (at.y & 1) << 1) as u32)), scene.sheet(4));
    scene.pass().transform = Affine2::from_translation(far.as_vec2() * -8.0) * zoomed(2.0, 0.0, 0.0, 0.0);
    scene.draw(layer).model(|at| Some((cell(at.x / 2 % 8, at.y / 2 % 8).to_array(), 0)));
    scene
}

/// Such a layer is drawn a chunk at a time, and stays crisp.
fn tiles_of_one_pixel() -> Scene {
    let mut scene = Scene::sized(96, 80, NIGHT);
    let grid = filled(ivec2(-10, -3), ivec2(34, 34), |at| Tile::new((at.x * at.y).rem_euclid(61) as u32));
    let layer = Tiles::new(grid, scene.sheet(1));
    scene.draw(layer.transform(zoomed(2.0, 0.0, 24.0, 8.0))).probe(24, 8, cell(0, 0)).probe(31, 15, cell(1, 1));
    scene
}

/// Through a translucent tile, a pixel covered twice is as plain as one left out. At 45°, edges run through centres.
fn tiles_have_no_seams() -> Scene {
    let mut scene = Scene::sized(128, 64, Color::BLACK);
    let image = scene.image(6, 6, |_, _| Color::WHITE.with_alpha(0.4));
    let layer = Tiles::new(
        filled(IVec2::splat(-40), IVec2::splat(40), |at| flipped(0, at.x ^ at.y)),
        TileSheet::new(image, uvec2(6, 6)),
    );
    let views = [
        (1.0, 0.0),
        (0.75, 0.0),
        (1.37, 0.0),
        (0.3, 0.0),
        (std::f32::consts::SQRT_2, 45.0),
        (0.9, 90.0),
        (2.3, 11.0),
        (0.7, -53.0),
    ];
    for (index, (zoom, degrees)) in (0..).zip(views) {
        let corner = vec2((index % 4) as f32, (index / 4) as f32) * 32.0;
        let place = zoomed(zoom, degrees, corner.x + 15.5, corner.y + 15.5);
        scene.pass().push_clip(verbatick_math::Rect { min: corner, max: corner + 32.0 });
        scene.pass().push(layer.clone().transform(place)).pop_clip();
    }
    scene.model(|_| Some((gray(102).to_array(), 0)));
    scene
}

/// Green tiles packed among red ones show no red, enlarged, shrunk or turned.
fn tiles_filtered_without_bleeding() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let atlas = scene.image(39, 39, |x, y| if x / 13 == 1 && y / 13 == 1 { Color::GREEN } else { Color::RED });
    let grid = filled(IVec2::splat(-36), IVec2::splat(36), |at| flipped(4, at.x + at.y));
    let layer = Tiles::new(grid, TileSheet::new(atlas, uvec2(13, 13))).filter(Filter::Bilinear);
    for (left, zoom, degrees) in [(0, 1.7, 0.0), (13, 0.4, 0.0), (26, 0.35, 31.0), (39, 1.2, -20.0), (52, 0.11, 0.0)] {
        scene.pass().push_clip(crate::cases::rect(left, 0, 13, 48));
        scene.pass().push(layer.clone().transform(zoomed(zoom, degrees, left as f32 + 6.3, 24.6))).pop_clip();
    }
    scene.model(|_| Some((Color::GREEN.to_array(), 0)));
    scene
}

/// Checkered tiles come to their mean colour: grey left of the origin and blue right of it.
fn tiles_from_afar() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let bright = [gray(200), Color::rgb(0, 0, 240)];
    let atlas = scene.image(32, 16, |x, y| if (x + y) % 2 == 0 { bright[x as usize / 16] } else { Color::BLACK });
    let grid = filled(ivec2(-200, -64), ivec2(200, 64), |at| flipped((at.x >= 0).into(), at.y));
    let layer = Tiles::new(grid, TileSheet::new(atlas, uvec2(16, 16)));
    for (top, zoom, filter) in [(0, 0.21, Filter::Nearest), (16, 0.07, Filter::Bilinear), (32, 0.013, Filter::Nearest)]
    {
        scene.pass().push_clip(crate::cases::rect(0, top, 64, 16));
        scene.pass().push(layer.clone().filter(filter).transform(zoomed(zoom, 0.0, 32.0, top as f32 + 8.0))).pop_clip();
    }
    scene.model(|at| Some((if at.x < 32 { gray(100) } else { Color::rgb(0, 0, 120) }.to_array(), 0)));
    scene
}
