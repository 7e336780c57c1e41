//! The colliders of one block of cells.

use verbatick_draw::{Stagger, Tile, TileLayout};
use verbatick_math::{Affine2, IVec2, Mat2, Vec2, ivec2, min, vec2};

use super::classes::TileClasses;
use super::layer::Spot;
use super::{TileCells, TileKind, TileLayer, TileMap};
use crate::{Collider, Shape, Symbol};

const SIDE: i32 = 1 << Spot::BLOCK_BITS;

/// A box that is within this share of a cell's side from its edge reaches it.
const SLACK: f32 = 1e-4;

impl Collider {
    /// Moved, turned, flipped or stretched. A box that no longer stands upright becomes a polygon, what is round stays
    /// round, and a grid or a height field is only moved.
    #[must_use]
    #[doc(hidden)]
    pub fn transformed(&self, transform: Affine2) -> Self {
        let Mat2 { x_axis, y_axis } = transform.matrix2;
        let turn = |point: Vec2| transform.matrix2 * point + 0.0;
        let upright = (x_axis.y == 0.0 && y_axis.x == 0.0) || (x_axis.x == 0.0 && y_axis.y == 0.0);
        let scale = min(x_axis.length(), y_axis.length());
        let corners = |half: Vec2| [-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)].map(turn);
        let stretched = |width, height| turn(vec2(width, height)).abs();
        let shape = match self.shape {
            Shape::Circle { radius } => Shape::circle(radius * scale),
            Shape::Rect { width, height } if upright => {
                Shape::rect(stretched(width, height).x, stretched(width, height).y)
            }
            Shape::Rect { width, height } => Shape::polygon(corners(0.5 * vec2(width, height))),
            Shape::Capsule { width, height } if upright => {
                Shape::capsule(stretched(width, height).x, stretched(width, height).y)
            }
            Shape::Capsule { width, height } => {
                // A polygon needs a core with some area.
                let radius = 0.45 * min(width, height);
                Shape::rounded_polygon(corners(0.5 * vec2(width, height) - radius), radius * scale)
            }
            Shape::Polygon { ref points, radius } => {
                Shape::rounded_polygon(points.iter().copied().map(turn), radius * scale)
            }
            Shape::Segment { from, to } => Shape::Segment { from: turn(from), to: turn(to) },
            Shape::Chain { ref points, closed } => {
                Shape::Chain { points: points.iter().copied().map(turn).collect(), closed }
            }
            ref other => other.clone(),
        };
        Self { shape, offset: transform.transform_point2(self.offset) + 0.0, ..*self }
    }

    /// Whether the two differ only in shape and place.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let bare = |collider: &Self| Self { shape: Shape::circle(1.0), offset: Vec2::ZERO, ..*collider };
        bare(self) == bare(other)
    }
}

/// The colliders of a block, in the layer's coordinates, each with the class of its tiles. Each corner of a shape is
/// taken from `budget`, and there is no answer if that runs out.
pub(super) fn of_block(
    cells: &TileCells<&TileLayer>,
    classes: &TileClasses,
    block: Spot,
    budget: &mut u32,
) -> Option<Vec<(Symbol, Collider)>> {
    let first = block.get().clamp(IVec2::MIN >> Spot::BLOCK_BITS, IVec2::MAX >> Spot::BLOCK_BITS) << Spot::BLOCK_BITS;
    let mut gathered = Gathered { map: &cells.map, first, grids: Vec::new(), others: Vec::new(), budget };
    let mut plain = cells.map.fill.clone().map(|fill| TileKind::default().filled_by(fill));
    for cell in (0..SIDE * SIDE).map(|index| first + ivec2(index % SIDE, index / SIDE)) {
        if let Some(kind) = cells.value_kind(cell).map(|kind| classes.in_place_of(kind).unwrap_or(kind)) {
            gathered.add(cell, kind, Affine2::from_translation(corner(&cells.map, cell)))?;
        }
        for (tile, offset) in cells.placed(cell) {
            let kind = cells.catalog().tile(tile.index());
            if let Some(kind) = kind.and_then(|kind| classes.in_place_of(kind).or(kind.collides().then_some(kind))) {
                gathered.add(cell, kind, Affine2::from_translation(offset) * placement(&cells.map, cell, tile))?;
            } else if let Some(plain) = &mut plain {
                plain.class = kind.map(|kind| kind.class).unwrap_or_default();
                gathered.add(cell, plain, Affine2::IDENTITY)?;
            }
        }
    }
    gathered.grids.append(&mut gathered.others);
    Some(gathered.grids)
}

struct Gathered<'a> {
    map: &'a TileMap,
    first: IVec2,
    grids: Vec<(Symbol, Collider)>,
    others: Vec<(Symbol, Collider)>,
    budget: &'a mut u32,
}

impl Gathered<'_> {
    fn add(&mut self, cell: IVec2, kind: &TileKind, placement: Affine2) -> Option<()> {
        let (size, middle) = (self.map.cell_size, self.map.layout.center(cell, self.map.cell_size));
        let filling = kind.fill.iter().map(|fill| Collider { shape: cell_shape(self.map), offset: middle, ..*fill });
        for collider in filling.chain(kind.colliders.iter().map(|collider| collider.transformed(placement))) {
            let corners = match &collider.shape {
                Shape::Polygon { points, .. } | Shape::Chain { points, .. } => points.len(),
                Shape::HeightField { heights, .. } => heights.len(),
                Shape::Tiles { solid, .. } => solid.len(),
                _ => 0,
            };
            *self.budget = self.budget.checked_sub(u32::try_from(corners.max(4)).ok()?)?;
            let near = |a: Vec2, b: Vec2| (a - b).abs().cmple(SLACK * size).all();
            let fills = box_size(&collider).is_some_and(|own| near(own, size) && near(collider.offset, middle));
            if fills && self.map.layout == TileLayout::Orthogonal {
                self.fill(cell, kind.class, &collider);
            } else if !self.lengthen_last(kind.class, &collider) {
                self.others.push((kind.class, collider));
            }
        }
        Some(())
    }

    /// Whole cells of one kind are one grid, which physics edits in place.
    fn fill(&mut self, cell: IVec2, class: Symbol, like: &Collider) {
        let index =
            self.grids.iter().position(|(own, grid)| *own == class && grid.is_like(like)).unwrap_or_else(|| {
                let shape = Shape::tiles(self.map.cell_size, SIDE as u32, [false; (SIDE * SIDE) as usize]);
                self.grids.push((class, Collider { shape, offset: corner(self.map, self.first), ..*like }));
                self.grids.len() - 1
            });
        let at = (cell - self.first).as_uvec2();
        self.grids[index].1.shape.set_tile(at.x, at.y, true);
    }

    /// Joins a box to the one before it, if it goes on from it to the right, as a row of slabs does.
    fn lengthen_last(&mut self, class: Symbol, next: &Collider) -> bool {
        let Some((_, last)) = self.others.last_mut().filter(|(own, last)| *own == class && last.is_like(next)) else {
            return false;
        };
        let (Some(size), Some(more)) = (box_size(last), box_size(next)) else { return false };
        let gap = next.offset.x - last.offset.x - 0.5 * (size.x + more.x);
        let joins = (size.y, last.offset.y) == (more.y, next.offset.y) && gap.abs() <= SLACK * self.map.cell_size.x;
        if joins {
            last.shape = Shape::rect(size.x + more.x, size.y);
            last.offset.x += 0.5 * more.x;
        }
        joins
    }
}

fn box_size(collider: &Collider) -> Option<Vec2> {
    if let Shape::Rect { width, height } = collider.shape { Some(vec2(width, height)) } else { None }
}

/// The top-left corner of the rectangle around a cell.
fn corner(map: &TileMap, cell: IVec2) -> Vec2 {
    map.layout.steps(map.cell_size) * cell.as_vec2() + map.layout.shift(cell, map.cell_size)
}

/// The outline of a cell, about its middle.
fn cell_shape(map: &TileMap) -> Shape {
    let Vec2 { x, y } = 0.5 * map.cell_size;
    let mirrored = |half: &[Vec2]| Shape::polygon(half.iter().copied().chain(half.iter().map(|point| -*point + 0.0)));
    match map.layout {
        TileLayout::Orthogonal => Shape::rect(map.cell_size.x, map.cell_size.y),
        TileLayout::Hexagonal(Stagger::OddRows | Stagger::EvenRows, side) if side > 0.0 => {
            mirrored(&[vec2(0.0, -y), vec2(x, -0.5 * side), vec2(x, 0.5 * side)])
        }
        TileLayout::Hexagonal(_, side) if side > 0.0 => {
            mirrored(&[vec2(-0.5 * side, -y), vec2(0.5 * side, -y), vec2(x, 0.0)])
        }
        TileLayout::Oblique(_) => {
            let Mat2 { x_axis, y_axis } = map.layout.steps(map.cell_size);
            mirrored(&[-0.5 * (x_axis + y_axis), 0.5 * (x_axis - y_axis)])
        }
        _ => mirrored(&[vec2(0.0, -y), vec2(x, 0.0)]),
    }
}

/// From a tile's pixels to the layer, as it is drawn.
fn placement(map: &TileMap, cell: IVec2, tile: Tile) -> Affine2 {
    const SIXTH_TURNS: [Vec2; 4] = [Vec2::X, vec2(0.5, 0.866_025_4), vec2(-0.5, 0.866_025_4), Vec2::NEG_X];

    let (pixels, scale, offset) = match map.catalog.image_of(tile.index()) {
        Some(image) => (image.tile_size.as_vec2(), image.scale, image.offset),
        None => (map.cell_size, Vec2::ONE, Vec2::ZERO),
    };
    let hexagonal = matches!(map.layout, TileLayout::Hexagonal(..));
    let swap = if tile.is_diagonal() && !hexagonal { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
    let flips = <[bool; 2]>::from(tile.flips()).map(|flipped| if flipped { -1.0 } else { 1.0 });
    let sixths = if hexagonal { usize::from(tile.is_diagonal()) + 2 * usize::from(tile.is_third_turn()) } else { 0 };
    let turn = Mat2::from_cols(SIXTH_TURNS[sixths], SIXTH_TURNS[sixths].perp());
    let matrix = turn * Mat2::from_diagonal(Vec2::from(flips) * scale) * swap;
    let size = swap * pixels * scale;
    let middle = corner(map, cell) + offset + vec2(0.5 * size.x, map.cell_size.y - 0.5 * size.y);
    Affine2::from_mat2_translation(matrix, middle - matrix * (0.5 * pixels))
}
