//! Tile grids. Solid tiles are merged into runs along their rows, and those parts are the only record of them.

use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, vec2};

use crate::error::{Error, Result, finite_vector, positive};
use crate::geometry::{Aabb, Convex, Pose};
use crate::store::Loan;
use crate::{ColliderId, World};

/// Runs break at multiples of this many columns, so that an edit touches few parts.
const CHUNK: u32 = 16;
const MAX_TILES: u64 = 64 << 20;

/// Where a collider's tiles lie in its body's frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Grid {
    pose: Pose,
    tile_size: Vec2,
    columns: u32,
    rows: u32,
}

impl Grid {
    pub(crate) fn new(pose: Pose, tile_size: Vec2, columns: u32, tiles: usize) -> Result<Self> {
        if columns == 0 || !tiles.is_multiple_of(columns as usize) {
            return Err(Error::BadShape("the tiles do not fill whole rows"));
        }
        let grid = Self { pose, tile_size, columns, rows: u32::try_from(tiles / columns as usize).unwrap_or(u32::MAX) };
        grid.check().map(|()| grid)
    }

    pub(crate) fn check(&self) -> Result {
        positive("tile width", self.tile_size.x)?;
        positive("tile height", self.tile_size.y)?;
        if !(1..=MAX_TILES).contains(&(u64::from(self.columns) * u64::from(self.rows))) {
            return Err(Error::BadShape("a grid needs between 1 and 64 million tiles"));
        }
        finite_vector("grid offset", self.pose.position)?;
        finite_vector("far corner of the grid", self.point(self.columns as f32, self.rows as f32))
    }

    fn point(&self, column: f32, row: f32) -> Vec2 {
        self.pose.apply(vec2(column, row) * self.tile_size)
    }

    pub(crate) fn pieces(&self, solid: &[bool]) -> Result<Loan<Convex>> {
        let mut pieces = Loan::default();
        for (tiles, row) in solid.chunks(self.columns as usize).zip(0..) {
            for (tiles, chunk) in tiles.chunks(CHUNK as usize).zip(0..) {
                self.runs(tiles, chunk * CHUNK, row, &mut pieces)?;
            }
        }
        Ok(pieces)
    }

    fn runs(&self, tiles: &[bool], mut column: u32, row: u32, pieces: &mut Vec<Convex>) -> Result {
        for run in tiles.chunk_by(|a, b| a == b) {
            let end = column + run.len() as u32;
            if run[0] {
                let corners = [(column, row), (end, row), (end, row + 1), (column, row + 1)];
                pieces.push(Convex::new(&corners.map(|(x, y)| self.point(x as f32, y as f32)), 0.0)?);
            }
            column = end;
        }
        Ok(())
    }
}

impl World {
    /// Whether a tile of a [`Shape::Tiles`](crate::Shape::Tiles) collider is solid.
    pub fn tile(&self, collider: ColliderId, column: u32, row: u32) -> Result<bool> {
        let (index, grid) = self.grid_with(collider, column, row)?;
        Ok(self.run_at(index, &grid, column, row).is_some())
    }

    /// Fills or clears a tile of a [`Shape::Tiles`](crate::Shape::Tiles) collider, and wakes what rests on the grid.
    pub fn set_tile(&mut self, collider: ColliderId, column: u32, row: u32, solid: bool) -> Result {
        let (index, grid) = self.grid_with(collider, column, row)?;
        let first = column - column % CHUNK;
        let runs: Vec<_> =
            (first..grid.columns.min(first + CHUNK)).map(|at| self.run_at(index, &grid, at, row)).collect();
        let mut tiles: Vec<_> = runs.iter().map(Option::is_some).collect();
        if std::mem::replace(&mut tiles[(column - first) as usize], solid) == solid {
            return Ok(());
        }
        let mut pieces = Loan::default();
        grid.runs(&tiles, first, row, &mut pieces)?;
        let mut old: Vec<_> = runs.into_iter().flatten().collect();
        old.sort_unstable();
        old.dedup();
        self.drop_contacts(self.colliders[index].body, |part, _| old.contains(&part));
        old.into_iter().for_each(|part| self.discard_part(part));
        self.add_parts(index, pieces);
        Ok(())
    }

    fn grid_with(&self, collider: ColliderId, column: u32, row: u32) -> Result<(u32, Grid)> {
        let index = self.collider_index(collider)?;
        let grid = *self.grids.get(&index).ok_or(Error::BadShape("the collider is not a tile grid"))?;
        let inside = column < grid.columns && row < grid.rows;
        if inside { Ok((index, grid)) } else { Err(Error::NoSuchTile { column, row }) }
    }

    /// The part that covers a tile.
    fn run_at(&self, collider: u32, grid: &Grid, column: u32, row: u32) -> Option<u32> {
        let middle = grid.point(column as f32 + 0.5, row as f32 + 0.5);
        let area = Aabb::point(self.bodies[self.colliders[collider].body].pose().apply(middle));
        let mut found: Option<u32> = None;
        self.broad.overlapping(&area, &mut |index| {
            let part = &self.parts[index];
            if part.collider == collider && part.shape.contains(middle) {
                found = Some(found.map_or(index, |other| other.min(index)));
            }
        });
        found
    }
}
