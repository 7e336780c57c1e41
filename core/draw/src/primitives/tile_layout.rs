use serde::{Deserialize, Serialize};
use verbatick_math::{IVec2, Mat2, Vec2, ivec2, max, vec2};

/// Which rows or columns of a layout are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stagger {
    /// Odd rows lie further right.
    OddRows,
    /// Even rows lie further right.
    EvenRows,
    /// Odd columns lie further down.
    OddColumns,
    /// Even columns lie further down.
    EvenColumns,
}

/// How the cells of a tile layer are arranged. Each is drawn from the upright rectangle around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TileLayout {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds. Columns count down to the right, and rows down to the left.
    Isometric,
    /// Diamonds in zigzag rows or columns.
    Staggered(Stagger),
    /// Hexagons, whose two sides that cross the shifted rows or columns have this length.
    Hexagonal(Stagger, f32),
    /// Parallelograms. Each row lies this X further right than the one above, and each column this Y further down.
    Oblique(Vec2),
}

impl TileLayout {
    /// How far a cell of `size` lies from the one in the column before it, and from the one in the row before it,
    /// apart from [`TileLayout::shift`]. Cell (0, 0) has its corner at the origin.
    pub fn steps(self, size: Vec2) -> Mat2 {
        if let Self::Oblique(skew) = self {
            return Mat2::from_cols(vec2(size.x, skew.y), vec2(skew.x, size.y));
        }
        match self.stagger() {
            Some((Stagger::OddRows | Stagger::EvenRows, side)) => {
                Mat2::from_diagonal(size.with_y(0.5 * (size.y + side)))
            }
            Some((_, side)) => Mat2::from_diagonal(size.with_x(0.5 * (size.x + side))),
            None if self == Self::Isometric => Mat2::from_cols(0.5 * size, vec2(-0.5, 0.5) * size),
            None => Mat2::from_diagonal(size),
        }
    }

    /// How far the stagger moves a cell of `size`.
    #[inline]
    pub fn shift(self, cell: IVec2, size: Vec2) -> Vec2 {
        match (self.stagger().map(|(stagger, _)| stagger), cell.x & 1, cell.y & 1) {
            (Some(Stagger::OddRows), _, 1) | (Some(Stagger::EvenRows), _, 0) => vec2(0.5 * size.x, 0.0),
            (Some(Stagger::OddColumns), 1, _) | (Some(Stagger::EvenColumns), 0, _) => vec2(0.0, 0.5 * size.y),
            _ => Vec2::ZERO,
        }
    }

    /// The middle of a cell of `size`.
    pub fn center(self, cell: IVec2, size: Vec2) -> Vec2 {
        self.steps(size) * cell.as_vec2() + self.shift(cell, size) + 0.5 * size
    }

    /// The cell of `size` that holds `point`.
    pub fn cell_at(self, point: Vec2, size: Vec2) -> IVec2 {
        if self == Self::Orthogonal {
            return (point / size).floor().as_ivec2();
        }
        if let Self::Oblique(_) = self {
            return (self.steps(size).inverse() * (point - 0.5 * size) + 0.5).floor().as_ivec2();
        }
        let (stagger, side) = self.stagger().unwrap_or((Stagger::OddRows, 0.0));
        // How many times a cell would have to be enlarged to reach the point.
        let reach = |cell: &IVec2| {
            let away = ((point - self.center(*cell, size)) / (0.5 * size)).abs();
            match stagger {
                Stagger::OddRows | Stagger::EvenRows => max(away.x, away.y + away.x * (1.0 - side / size.y)),
                _ => max(away.y, away.x + away.y * (1.0 - side / size.x)),
            }
        };
        let near = (self.steps(size).inverse() * (point - 0.5 * size)).round().as_ivec2();
        let around = (0..9).map(|index| near.saturating_add(ivec2(index % 3 - 1, index / 3 - 1)));
        around.fold(near, |best, cell| if reach(&cell) < reach(&best) { cell } else { best })
    }

    #[inline]
    fn stagger(self) -> Option<(Stagger, f32)> {
        match self {
            Self::Orthogonal | Self::Isometric | Self::Oblique(_) => None,
            Self::Staggered(stagger) => Some((stagger, 0.0)),
            Self::Hexagonal(stagger, side) => Some((stagger, side)),
        }
    }
}
