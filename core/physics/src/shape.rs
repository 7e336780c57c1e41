use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, min, vec2};

use crate::error::{Error, Result, finite, finite_vector, not_negative, positive};
use crate::geometry::{Convex, Pose, decompose};
use crate::store::Loan;
use crate::tiles::Grid;

/// The outline of a collider, about its own origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Shape {
    /// A disc.
    Circle {
        /// Half its width.
        radius: f32,
    },
    /// A rectangle.
    Rect {
        /// Its whole extent along X.
        width: f32,
        /// Its whole extent along Y.
        height: f32,
    },
    /// A rectangle whose shorter sides are half circles.
    Capsule {
        /// Its whole extent along X.
        width: f32,
        /// Its whole extent along Y.
        height: f32,
    },
    /// A filled outline, convex or not, that does not cross itself. It is cut into convex pieces as needed.
    Polygon {
        /// From 3 to 1,024 corners, in either direction.
        points: Vec<Vec2>,
        /// Grows the outline by this much all round, which rounds its corners.
        #[serde(default)]
        radius: f32,
    },
    /// A line with no thickness and no mass, solid from both sides.
    Segment {
        /// One end.
        from: Vec2,
        /// The other end.
        to: Vec2,
    },
    /// Segments joined end to end.
    Chain {
        /// At least two.
        points: Vec<Vec2>,
        /// Whether the last point is joined to the first.
        #[serde(default)]
        closed: bool,
    },
    /// Terrain whose surface passes through (`i · spacing`, `−heights[i]`). It is solid down to one `spacing` below
    /// its lowest point.
    HeightField {
        /// At least two. Greater is higher on the screen.
        heights: Vec<f32>,
        /// The distance along X between heights.
        spacing: f32,
    },
    /// A grid of boxes whose top-left corner is the origin. [`World::set_tile`](crate::World::set_tile) edits it.
    Tiles {
        /// The width and height of one tile.
        tile_size: Vec2,
        /// How many tiles make a row.
        columns: u32,
        /// Which tiles are filled, row by row from the top.
        solid: Vec<bool>,
    },
}

impl Shape {
    /// A disc.
    pub fn circle(radius: f32) -> Self {
        Self::Circle { radius }
    }

    /// A rectangle, centred on the origin.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::Rect { width, height }
    }

    /// The capsule that just fits this rectangle: upright if it is higher than wide, otherwise lying down.
    pub fn capsule(width: f32, height: f32) -> Self {
        Self::Capsule { width, height }
    }

    /// A rectangle of this overall size, with its corners rounded by `radius`, which must be under half of each side.
    pub fn rounded_rect(width: f32, height: f32, radius: f32) -> Self {
        let half = vec2(width, height) * 0.5 - radius;
        // A core that is inside out has no corners, and is refused when it is used.
        Self::rounded_polygon(corners(half).into_iter().filter(|_| half.cmpgt(Vec2::ZERO).all()), radius)
    }

    /// A filled outline, convex or not.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::rounded_polygon(points, 0.0)
    }

    /// A filled outline, grown by `radius`.
    pub fn rounded_polygon(points: impl IntoIterator<Item = Vec2>, radius: f32) -> Self {
        Self::Polygon { points: points.into_iter().collect(), radius }
    }

    /// A line between two points.
    pub fn segment(from: Vec2, to: Vec2) -> Self {
        Self::Segment { from, to }
    }

    /// A line through `points`.
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::Chain { points: points.into_iter().collect(), closed: false }
    }

    /// A line through `points` and back to the first, with nothing inside it.
    pub fn closed_chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::Chain { points: points.into_iter().collect(), closed: true }
    }

    /// Terrain that starts at the origin and runs toward +X.
    pub fn height_field(heights: impl IntoIterator<Item = f32>, spacing: f32) -> Self {
        Self::HeightField { heights: heights.into_iter().collect(), spacing }
    }

    /// A grid of tiles, given row by row.
    pub fn tiles(tile_size: Vec2, columns: u32, solid: impl IntoIterator<Item = bool>) -> Self {
        Self::Tiles { tile_size, columns, solid: solid.into_iter().collect() }
    }

    /// The column and row of the tile at a point of the shape's own frame, if it is a grid and the point is in it.
    pub fn tile_at(&self, point: Vec2) -> Option<(u32, u32)> {
        let Self::Tiles { tile_size, .. } = self else { return None };
        let place = point / *tile_size;
        let (column, row) = (place.x as u32, place.y as u32);
        self.tile(column, row).filter(|_| place.cmpge(Vec2::ZERO).all()).map(|_| (column, row))
    }

    /// Whether a tile is solid, if this is a grid that has it.
    pub fn tile(&self, column: u32, row: u32) -> Option<bool> {
        let Self::Tiles { columns, solid, .. } = self else { return None };
        solid.get(tile_index(*columns, column, row)?).copied()
    }

    /// Fills or clears a tile. Returns what it was, if this is a grid that has it.
    pub fn set_tile(&mut self, column: u32, row: u32, filled: bool) -> Option<bool> {
        let Self::Tiles { columns, solid, .. } = self else { return None };
        Some(std::mem::replace(solid.get_mut(tile_index(*columns, column, row)?)?, filled))
    }

    /// Finds what a world would refuse in this shape, without needing one.
    pub fn check(&self) -> Result {
        self.pieces(Pose::default()).map(drop)
    }

    pub(crate) fn grid(&self, pose: Pose) -> Result<Option<Grid>> {
        let Self::Tiles { tile_size, columns, solid } = self else { return Ok(None) };
        Grid::new(pose, *tile_size, *columns, solid.len()).map(Some)
    }

    /// The convex pieces that make up the shape, moved to `pose`.
    pub(crate) fn pieces(&self, pose: Pose) -> Result<Loan<Convex>> {
        let piece = |points: &[Vec2], radius: f32| {
            Convex::new(&points.iter().map(|&point| pose.apply(point)).collect::<Loan<_>>(), radius)
        };
        Ok(match *self {
            Self::Circle { radius } => {
                positive("radius", radius)?;
                Loan::from_iter([piece(&[Vec2::ZERO], radius)?])
            }
            Self::Rect { width, height } => Loan::from_iter([piece(&corners(half_size(width, height)?), 0.0)?]),
            Self::Capsule { width, height } => {
                let half = half_size(width, height)?;
                let radius = min(half.x, half.y);
                let tip = half - radius;
                let round = tip.length() < 1e-3 * radius;
                Loan::from_iter([if round { piece(&[Vec2::ZERO], radius) } else { piece(&[-tip, tip], radius) }?])
            }
            Self::Polygon { ref points, radius } => {
                not_negative("radius", radius)?;
                check_points(points)?;
                decompose(points)?.iter().map(|corners| piece(corners, radius)).collect::<Result<_>>()?
            }
            Self::Segment { from, to } => {
                check_points(&[from, to])?;
                Loan::from_iter([piece(&[from, to], 0.0)?])
            }
            Self::Chain { ref points, closed } => {
                check_points(points)?;
                let mut points: Vec<_> = points.iter().chain(points.first().filter(|_| closed)).copied().collect();
                points.dedup();
                if points.len() < if closed { 4 } else { 2 } {
                    return Err(Error::BadShape("a chain needs two different points, and a closed one three"));
                }
                points.windows(2).map(|ends| piece(ends, 0.0)).collect::<Result<_>>()?
            }
            Self::HeightField { ref heights, spacing } => {
                positive("spacing", spacing)?;
                heights.iter().try_for_each(|&height| finite("height", height))?;
                if heights.len() < 2 {
                    return Err(Error::BadShape("a height field needs two heights"));
                }
                let base = spacing - heights.iter().copied().fold(f32::MAX, min);
                let column = |(at, pair): (usize, &[f32])| {
                    let (left, right) = (at as f32 * spacing, (at + 1) as f32 * spacing);
                    piece(&[vec2(left, -pair[0]), vec2(right, -pair[1]), vec2(right, base), vec2(left, base)], 0.0)
                };
                heights.windows(2).enumerate().map(column).collect::<Result<_>>()?
            }
            Self::Tiles { tile_size, columns, ref solid } => {
                Grid::new(pose, tile_size, columns, solid.len())?.pieces(solid)?
            }
        })
    }
}

fn tile_index(columns: u32, column: u32, row: u32) -> Option<usize> {
    usize::try_from(u64::from(row) * u64::from(columns) + u64::from(column)).ok().filter(|_| column < columns)
}

fn corners(half: Vec2) -> [Vec2; 4] {
    [-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)]
}

fn check_points(points: &[Vec2]) -> Result {
    points.iter().try_for_each(|&point| finite_vector("point", point))
}

fn half_size(width: f32, height: f32) -> Result<Vec2> {
    positive("width", width)?;
    positive("height", height)?;
    Ok(vec2(width, height) * 0.5)
}
