//! Paths, shadows, and sprites that repeat, to quads.

mod far_tiles;
mod figure;
mod gradient;
mod measure;
mod particles;
mod path;
pub(super) mod polygon;
mod recipe;
mod repeat;
mod shadow;
pub(super) mod stroke;
mod tiles;

use verbatick_draw::{Command, Images};

use self::far_tiles::FarTiles;
use self::figure::Figures;
use self::path::Paths;
pub(super) use self::recipe::{Recipe, Remade};
use self::shadow::Shadows;
use super::images::ImageTable;
use super::{Fault, Target};

/// What is kept of them from frame to frame.
pub(super) struct Primitives {
    figures: Figures,
    paths: Paths,
    shadows: Shadows,
    far_tiles: FarTiles,
}

impl Primitives {
    pub(super) fn new() -> Self {
        Self { figures: Figures::new(), paths: Paths::new(), shadows: Shadows::new(), far_tiles: FarTiles::new() }
    }

    pub(super) fn lower(
        &mut self,
        command: &Command,
        images: &Images,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<(), Fault> {
        match command {
            Command::Path(path) => self.paths.lower(path, &mut self.figures, table, to),
            Command::Shadow(shadow) => self.shadows.lower(shadow, &mut self.figures, images, table, to),
            Command::NineSlice(panel) => repeat::lower_nine_slice(panel, images, table, to),
            Command::TiledSprite(sprite) => repeat::lower_tiled(sprite, images, table, to),
            Command::Tiles(layer) => tiles::lower(layer, &mut self.far_tiles, images, table, to),
            Command::Particles(particles) => particles::lower(particles, images, table, to),
            _ => Err(Fault::Unknown),
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.figures.end_frame();
        self.paths.end_frame();
        self.shadows.end_frame();
        self.far_tiles.end_frame();
    }

    pub(super) fn bytes(&self) -> usize {
        self.figures.bytes() + self.paths.bytes() + self.shadows.bytes() + self.far_tiles.bytes()
    }
}
