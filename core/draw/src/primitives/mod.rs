//! Paths, shadows, and sprites that repeat.

mod brush;
mod outline;
mod particles;
mod path;
mod repeat;
mod shadow;
mod tile_grid;
mod tile_layout;
mod tiles;

pub use brush::{Brush, Gradient, GradientShape};
pub use outline::{FillRule, Outline, PathSegment};
pub use particles::{Particle, Particles};
pub use path::{LineJoin, Path, Stroke};
pub use repeat::{Borders, NineSlice, SliceFill, TiledSprite};
pub use shadow::{Caster, Shadow};
pub use tile_grid::{Tile, TileChunk, TileGrid};
pub use tile_layout::{Stagger, TileLayout};
pub use tiles::{TileOrder, TileSet, TileSheet, Tiles};
