//! A map of opaque 16-pixel tiles that fills the screen and scrolls by whole pixels.

use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{ImageSource, kurbo};
use verbatick_draw::{Color, Image, Pass, Tile, TileGrid, TileSheet, Tiles};
use verbatick_math::{Affine2, IVec2, UVec2, ivec2};

use crate::contenders::{HEIGHT, IMAGE, Scene, Vello, WIDTH, skia_image, vello_image};

const SIDE: u32 = 16;

/// The sheet has this many tiles each way.
const COLUMNS: u32 = 16;

/// The camera stays within this many cells of the middle of the map.
pub const REACH: u32 = 64;

pub struct Map {
    sheet: Image,
    layer: Tiles,
    middle: IVec2,
    /// The peers have no source rectangle, so each tile is an image.
    for_vello: Vec<ImageSource>,
    for_skia: Vec<tiny_skia::Pixmap>,
}

/// The tile in a cell, counted from the middle of the map.
fn index_at(cell: IVec2) -> u32 {
    (cell.x.wrapping_mul(7919) ^ cell.y.wrapping_mul(104_729)).cast_unsigned().wrapping_mul(0x9e37_79b9) >> 24
}

impl Map {
    pub fn new(cells: u32) -> Self {
        let color_at = |x: u32, y: u32| Color::rgb(x as u8, y as u8, (x * 37 + y * 91) as u8);
        let tile = |index: u32| {
            Image::from_fn(SIDE, SIDE, |x, y| color_at(index % COLUMNS * SIDE + x, index / COLUMNS * SIDE + y)).unwrap()
        };
        let (tiles, middle): (Vec<_>, _) = ((0..COLUMNS * COLUMNS).map(tile).collect(), IVec2::splat(cells as i32 / 2));
        let grid = TileGrid::from_fn(UVec2::splat(cells), |cell| Some(Tile::new(index_at(cell - middle))));
        Self {
            sheet: Image::from_fn(COLUMNS * SIDE, COLUMNS * SIDE, color_at).unwrap(),
            layer: Tiles::new(grid, TileSheet::new(IMAGE, UVec2::splat(SIDE))),
            middle,
            for_vello: tiles.iter().map(vello_image).collect(),
            for_skia: tiles.iter().map(skia_image).collect(),
        }
    }
}

/// The top-left pixel of the screen, from the middle of the map.
fn camera(frame: u32) -> IVec2 {
    ivec2(1, 3) * (frame % 60) as i32 - ivec2(WIDTH as i32, HEIGHT as i32) / 2
}

/// Each tile in sight, and its corner on the screen.
fn in_sight(frame: u32) -> impl Iterator<Item = (usize, IVec2)> {
    let (corner, side) = (camera(frame), IVec2::splat(SIDE as i32));
    let [first, last] = [corner, corner + ivec2(WIDTH as i32, HEIGHT as i32) - 1].map(|at| at.div_euclid(side));
    let cells = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)));
    cells.map(move |cell| (index_at(cell) as usize, cell * side - corner))
}

impl Scene for Map {
    fn image(&self) -> Option<&Image> {
        Some(&self.sheet)
    }

    fn same_picture(&self) -> (u8, f64) {
        (0, 0.0)
    }

    fn ours(&self, frame: u32, pass: &mut Pass) {
        let corner = self.middle * SIDE as i32 + camera(frame);
        pass.push(self.layer.clone().transform(Affine2::from_translation(-corner.as_vec2())));
    }

    fn vello(&self, frame: u32, Vello { context, .. }: &mut Vello) {
        let sampler = ImageSampler { quality: ImageQuality::Low, ..Default::default() };
        for (index, at) in in_sight(frame) {
            context.set_paint(vello_cpu::Image { image: self.for_vello[index].clone(), sampler });
            context.set_transform(kurbo::Affine::translate((f64::from(at.x), f64::from(at.y))));
            context.fill_rect(&kurbo::Rect::new(0.0, 0.0, SIDE.into(), SIDE.into()));
        }
    }

    fn tiny_skia(&self, frame: u32, target: &mut tiny_skia::Pixmap) {
        let paint = tiny_skia::PixmapPaint { blend_mode: tiny_skia::BlendMode::Source, ..Default::default() };
        for (index, at) in in_sight(frame) {
            target.draw_pixmap(
                at.x,
                at.y,
                self.for_skia[index].as_ref(),
                &paint,
                tiny_skia::Transform::identity(),
                None,
            );
        }
    }
}
