//! Tile layers to quads: one for each tile in sight.

use verbatick_draw::{Images, Tile, TileChunk, TileLayout, TileOrder, Tiles};
use verbatick_math::{IVec2, Rect, UVec2, Vec2, ivec2};

use super::far_tiles::FarTiles;
use super::measure::in_sight;
use crate::prepare::geometry::{Linear, Point, Transform, greater, pixels_around, point, round};
use crate::prepare::images::ImageTable;
use crate::prepare::sprite::{Placement, Source, filter_offset};
use crate::prepare::{Fault, Ink, Target};
use crate::{Axis, Frame, MAX_QUADS, PixelRect};

/// This many tiles' looks are remembered while a layer is lowered.
const REMEMBERED: usize = 256;

/// With fewer fraction bits than this, a turned layer's shared axes are too coarse to filter by.
const MIN_FRACTION_BITS: u32 = 10;

/// The cosine and sine of 0°, 60°, 120° and 180°.
const SIXTH_TURNS: [Point; 4] =
    [[1.0, 0.0], [0.5, 0.866_025_403_784_438_6], [-0.5, 0.866_025_403_784_438_6], [-1.0, 0.0]];

pub(super) fn lower(
    layer: &Tiles,
    far: &mut FarTiles,
    images: &Images,
    table: &mut ImageTable,
    to: &mut Target,
) -> Result<(), Fault> {
    let steps = layer.layout.steps(layer.cell_size);
    let offsets_finite = layer.set.sheets().all(|(_, sheet)| sheet.offset.is_finite());
    let side_finite = match layer.layout {
        TileLayout::Hexagonal(_, side) => side.is_finite(),
        TileLayout::Oblique(skew) => skew.is_finite(),
        _ => true,
    };
    if !(layer.cell_size.is_finite() && layer.transform.is_finite() && offsets_finite && side_finite) {
        return Err(Fault::NonFinite("tile layer"));
    }
    let to_output = to.camera.after(&layer.transform.into());
    let steps = Transform { x_axis: point(steps.x_axis), y_axis: point(steps.y_axis), origin: [0.0; 2] };
    let from_cells = to_output.after(&steps);
    let (Some(cells), Some(per_unit)) = (from_cells.inverse(), steps.inverse()) else { return Ok(()) };
    if layer.cell_size.min_element() <= 0.0 || to.region.bounds.is_empty() {
        return Ok(());
    }

    // How far a tile can reach from its cell's corner, however it is flipped.
    let cell_side = f64::from(layer.cell_size.max_element());
    let reach = layer.set.sheets().fold(cell_side, |reach, (_, sheet)| {
        greater(reach, f64::from(sheet.tile_size.max_element()) + f64::from(sheet.offset.abs().max_element()))
    });
    let reach = if layer.layout == TileLayout::Orthogonal { reach } else { 1.5 * reach + cell_side };
    let [low, high] = in_sight(&cells, to.region.bounds);
    let margin = per_unit.map(|cells| reach * (cells.dx.abs() + cells.dy.abs()) + 1.0);
    let first = IVec2::from([0, 1].map(|i| (low[i] - margin[i]).floor() as i32));
    let last = IVec2::from([0, 1].map(|i| (high[i] + margin[i]).floor() as i32));
    let mut chunks: Vec<_> = layer.grid.chunks(first, last).collect();
    if chunks.is_empty() || far.lower(layer, &chunks, &from_cells, images, table, to)? {
        return Ok(());
    }

    let (ink, looks) = (Ink::new(layer.tint, layer.blend), vec![None; REMEMBERED]);
    let mut painter = Painter { layer, images, table, ink, to_output, steps, cells, first, looks, lattice: None };
    let within = |corner: IVec2, i: usize| corner[i].max(first[i])..=(corner[i] + (TileChunk::SIDE - 1)).min(last[i]);
    if layer.layout != TileLayout::Orthogonal {
        let mut tiles = Vec::new();
        for (corner, chunk) in chunks {
            let cells = within(corner, 1).flat_map(|y| within(corner, 0).map(move |x| ivec2(x, y)));
            tiles.extend(cells.filter_map(|cell| Some((cell, chunk.get(cell)?))));
            if tiles.len() > MAX_QUADS {
                return Err(Fault::TooLarge);
            }
        }
        tiles.sort_unstable_by(|(a, _), (b, _)| {
            let (down_a, down_b) = (painter.corner(*a)[1], painter.corner(*b)[1]);
            down_a.total_cmp(&down_b).then((a.x, a.y).cmp(&(b.x, b.y)))
        });
        return tiles.into_iter().try_for_each(|(cell, tile)| painter.draw(cell, tile, to));
    }

    let leftward = matches!(layer.order, TileOrder::LeftDown | TileOrder::LeftUp);
    let upward = matches!(layer.order, TileOrder::RightUp | TileOrder::LeftUp);
    let reversed = |number: i32, reverse: bool| if reverse { !number } else { number };
    let in_order = |corner: IVec2, i: usize, reverse: bool| {
        let [start, end] = <[i32; 2]>::from(within(corner, i).into_inner()).map(|at| reversed(at, reverse));
        (if reverse { end..=start } else { start..=end }).map(move |at| reversed(at, reverse))
    };
    chunks.sort_unstable_by_key(|(corner, _)| (reversed(corner.y, upward), reversed(corner.x, leftward)));
    for band in chunks.chunk_by(|(a, _), (b, _)| a.y == b.y) {
        for y in in_order(band[0].0, 1, upward) {
            for (corner, chunk) in band {
                for cell in in_order(*corner, 0, leftward).map(|x| ivec2(x, y)) {
                    chunk.get(cell).map_or(Ok(()), |tile| painter.draw(cell, tile, to))?;
                }
            }
        }
    }
    Ok(())
}

/// What the tiles of one index look like.
#[derive(Clone, Copy)]
pub(super) struct Look {
    index: u32,
    pub(super) source: Source,
    size: Vec2,
    offset: Vec2,
}

impl Look {
    pub(super) fn of(
        index: u32,
        layer: &Tiles,
        images: &Images,
        table: &mut ImageTable,
        frame: &mut Frame,
    ) -> Result<Self, Fault> {
        let Some((sheet, number)) = layer.set.find(index) else {
            let source = Source::stand_in(table, frame);
            return Ok(Self { index, source, size: layer.cell_size, offset: Vec2::ZERO });
        };
        let rect: Option<Rect> =
            table.find(sheet.image, images, frame)?.and_then(|image| sheet.source(number, image.size));
        let source = match rect {
            Some(_) => Source::find(sheet.image, rect, images, table, frame)?,
            None => Source::stand_in(table, frame),
        };
        Ok(Self { index, source, size: sheet.tile_size.as_vec2(), offset: sheet.offset })
    }
}

struct Painter<'a> {
    layer: &'a Tiles,
    images: &'a Images,
    table: &'a mut ImageTable,
    ink: Ink,
    to_output: Transform,
    /// From cells to the layer's coordinates.
    steps: Transform,
    /// The column and the row at each pixel.
    cells: [Linear; 2],
    first: IVec2,
    looks: Vec<Option<Look>>,
    /// For tiles of this many texels, the texel at each pixel, counted from the corner of the cell `first`.
    lattice: Option<(UVec2, Option<[Axis; 2]>)>,
}

impl Painter<'_> {
    /// The top-left corner of the rectangle around a cell. An `f64` holds it exactly, so neighbours share their edges.
    #[inline]
    fn corner(&self, cell: IVec2) -> Point {
        let [x, y] = self.steps.vector([cell.x.into(), cell.y.into()]);
        let shift = point(self.layer.layout.shift(cell, self.layer.cell_size));
        [x + shift[0], y + shift[1]]
    }

    fn draw(&mut self, cell: IVec2, tile: Tile, to: &mut Target) -> Result<(), Fault> {
        let (layer, index) = (self.layer, tile.index());
        let look = match &mut self.looks[index as usize % REMEMBERED] {
            Some(look) if look.index == index => *look,
            slot => *slot.insert(Look::of(index, layer, self.images, self.table, to.frame)?),
        };
        let hexagonal = matches!(layer.layout, TileLayout::Hexagonal(..));
        let swapped = tile.is_diagonal() && !hexagonal;
        let size = if swapped { Vec2::new(look.size.y, look.size.x) } else { look.size };

        let (corner, offset) = (self.corner(cell), point(look.offset));
        let (left, bottom) = (corner[0] + offset[0], corner[1] + f64::from(layer.cell_size.y) + offset[1]);
        let (mut start, mut end) = ([left, bottom - f64::from(size.y)], [left + f64::from(size.x), bottom]);
        let flips: [bool; 2] = tile.flips().into();
        for i in (0..2).filter(|i| flips[*i]) {
            std::mem::swap(&mut start[i], &mut end[i]);
        }
        let mut corners = [start, if swapped { [start[0], end[1]] } else { [end[0], start[1]] }, end];
        let sixths = usize::from(tile.is_diagonal()) + 2 * usize::from(tile.is_third_turn());
        if hexagonal && sixths != 0 {
            let ([cos, sin], middle) = (SIXTH_TURNS[sixths], [0, 1].map(|i| 0.5 * (start[i] + end[i])));
            let turn = Transform { x_axis: [cos, sin], y_axis: [-sin, cos], origin: middle };
            corners = corners.map(|at| turn.point([at[0] - middle[0], at[1] - middle[1]]));
        }

        let [first, beside, last] = corners.map(|at| self.to_output.point(at));
        let (placement, ink) = (Placement::new(first, beside, last, to.region.bounds), look.source.ink(self.ink));
        let fills_cell = layer.layout == TileLayout::Orthogonal && size == layer.cell_size && look.offset == Vec2::ZERO;
        let on_lattice = fills_cell && !placement.is_upright();
        if ink.is_invisible() || (placement.bounds.is_empty() && !on_lattice) {
            return Ok(());
        }
        let source = placement.fit(look.source, layer.filter, self.table, to.frame)?;
        if !(on_lattice && self.draw_on_lattice(cell, flips, swapped, &source, to)) {
            placement.draw_as_it_is(&source, ink, layer.filter, to);
        }
        to.check_size()
    }

    /// Draws a turned tile by axes that the whole layer shares, so that each pixel belongs to exactly one cell.
    fn draw_on_lattice(
        &mut self,
        cell: IVec2,
        flips: [bool; 2],
        swapped: bool,
        source: &Source,
        to: &mut Target,
    ) -> bool {
        let (count, region) = (source.texel_count(), to.region.bounds);
        let count = if swapped { UVec2::new(count.y, count.x) } else { count };
        if self.lattice.is_none_or(|(held, _)| held != count) {
            let axis = |i: usize| {
                let texels = self.cells[i].shifted(-f64::from(self.first[i])).scaled(count[i].into());
                texels.to_axis(region, None).filter(|axis| axis.fraction_bits >= MIN_FRACTION_BITS)
            };
            self.lattice = Some((count, axis(0).zip(axis(1)).map(Into::into)));
        }
        let Some((_, Some(lattice))) = self.lattice else { return false };

        let mut axes = [0, 1].map(|i| {
            let mut axis = lattice[i];
            let length = (count[i] as i32).wrapping_shl(axis.fraction_bits);
            axis.origin = axis.origin.wrapping_sub(cell[i].wrapping_sub(self.first[i]).wrapping_mul(length));
            if flips[i] {
                (axis.step_x, axis.step_y) = (-axis.step_x, -axis.step_y);
                axis.origin = (length - 1).wrapping_sub(axis.origin);
            }
            let offset = round(filter_offset(self.layer.filter) * f64::from(axis.one()));
            Axis { origin: axis.origin.wrapping_sub(offset), low: -offset, high: length - 1 - offset, ..axis }
        });
        if swapped {
            axes.reverse();
        }
        let [min, max] = [0.0, 1.0].map(|side| self.steps.vector([0, 1].map(|i| f64::from(cell[i]) + side)));
        let bounds = pixels_around(self.to_output.extent(min, max), drift(region), region);
        if !bounds.is_empty() {
            let paint = source.image.paint(source.texels, self.layer.filter, axes[0], axes[1]);
            to.add(bounds, source.ink(self.ink), paint);
        }
        true
    }
}

/// More pixels than the rounding of a lattice's steps can move an edge within `region`.
fn drift(region: PixelRect) -> f64 {
    let span = (region.width() + region.height()) as f64;
    0.25 + span * span / f64::from(1 << 26)
}
