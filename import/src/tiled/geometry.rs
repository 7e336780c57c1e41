//! Where a map's cells and objects lie. The world's coordinates are those of Tiled's view.

use verbatick_draw::{Stagger, TileLayout, TileOrder};
use verbatick_math::{Affine2, IVec2, Mat2, Rect, UVec2, Vec2, ivec2, uvec2, vec2};

use super::cells::MOST_CELLS;
use super::loader::side;
use super::properties::pair;
use crate::walk::Fields;

const ORDERS: [(&str, TileOrder); 4] = [
    ("right-down", TileOrder::RightDown),
    ("right-up", TileOrder::RightUp),
    ("left-down", TileOrder::LeftDown),
    ("left-up", TileOrder::LeftUp),
];

pub(super) struct Geometry {
    pub(super) layout: TileLayout,
    pub(super) order: TileOrder,
    pub(super) cell_size: Vec2,
    /// Its columns and rows, unless it is infinite.
    pub(super) size: Option<UVec2>,
    /// The top-left corner of the rectangle around cell (0, 0).
    pub(super) origin: Vec2,
    /// From objects' coordinates to the world's.
    pub(super) projection: Affine2,
}

impl Geometry {
    pub(super) fn read(fields: &Fields) -> Option<Self> {
        let [width, height] = ["width", "height"].map(|key| fields.required(key)?.whole(0));
        let [tile_width, tile_height] = ["tilewidth", "tileheight"].map(|key| side(&fields.required(key)?, 1));
        let order = fields.get("renderorder").and_then(|order| order.choice(&ORDERS)).unwrap_or_default();
        let orientations = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"].map(|name| (name, name));
        let orientation = fields.required("orientation")?.choice(&orientations)?;
        let (size, mut cell) = (uvec2(width?, height?), uvec2(tile_width?, tile_height?));
        let finite = fields.boolean("infinite") != Some(true);
        if finite && u64::from(size.x) * u64::from(size.y) > MOST_CELLS {
            let cause = || format!("the map is {}×{} cells, and the limit is 64 million", size.x, size.y);
            return fields.get("width")?.refuse(cause);
        }
        let (mut origin, mut projection) = (Vec2::ZERO, Affine2::IDENTITY);
        let layout = match orientation {
            "orthogonal" => TileLayout::Orthogonal,
            "isometric" => {
                origin.x = 0.5 * cell.x as f32 * (size.y as f32 - 1.0);
                projection = Affine2::from_translation(origin) * isometric(cell.as_vec2());
                TileLayout::Isometric
            }
            "oblique" => {
                let layout = TileLayout::Oblique(pair(fields, ["skewx", "skewy"], Vec2::ZERO));
                let steps = layout.steps(cell.as_vec2());
                projection = Affine2::from_mat2(steps * Mat2::from_diagonal(1.0 / cell.as_vec2()));
                // An object at the origin is on a corner of the first cell's parallelogram.
                origin = 0.5 * (steps * Vec2::ONE - cell.as_vec2());
                layout
            }
            _ => {
                // Tiled keeps half a cell a whole number of pixels.
                cell = (cell & !1).max(UVec2::splat(2));
                staggered(fields, cell, orientation == "hexagonal")
            }
        };
        Some(Self { layout, order, cell_size: cell.as_vec2(), size: finite.then_some(size), origin, projection })
    }

    /// The rectangle around the cells from `first` to `last`.
    pub(super) fn bounds(&self, first: IVec2, last: IVec2) -> Rect {
        let ends = |i: usize| [first[i], first[i].saturating_add(1).min(last[i]), last[i]];
        let cells = ends(0).into_iter().flat_map(|x| ends(1).map(|y| ivec2(x, y)));
        let rects =
            cells.map(|cell| Rect::centered(self.origin + self.layout.center(cell, self.cell_size), self.cell_size));
        rects.reduce(Rect::union).unwrap_or_default()
    }
}

/// Both axes count in heights of a cell, from the top corner of one whose rectangle starts at the origin.
pub(super) fn isometric(cell: Vec2) -> Affine2 {
    let across = 0.5 * cell.x / cell.y;
    Affine2::from_cols(vec2(across, 0.5), vec2(-across, 0.5), vec2(0.5 * cell.x, 0.0))
}

fn staggered(fields: &Fields, cell: UVec2, hexagonal: bool) -> TileLayout {
    let second = |key, [no, yes]: [&str; 2]| fields.get(key).and_then(|at| at.choice(&[(no, false), (yes, true)]));
    let columns = second("staggeraxis", ["y", "x"]) == Some(true);
    let stagger = match (columns, second("staggerindex", ["odd", "even"]) == Some(true)) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    let length = fields.get("hexsidelength").and_then(|at| side(&at, 0)).unwrap_or(0);
    let length = (length & !1).min(if columns { cell.x } else { cell.y });
    if hexagonal { TileLayout::Hexagonal(stagger, length as f32) } else { TileLayout::Staggered(stagger) }
}
