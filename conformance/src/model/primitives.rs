//! What paths, shadows and sprites that repeat mean.

mod paths;
mod repeats;
mod silhouette;

use verbatick_draw::Command;
use verbatick_math::Affine2;

use super::Model;
use crate::scene::Scene;

impl Model {
    pub(super) fn primitive(&mut self, command: &Command, camera: Affine2, scene: &Scene) {
        match command {
            Command::Path(path) => self.path(path, camera * path.transform),
            Command::Shadow(shadow) => self.shadow(shadow, camera * shadow.transform, scene),
            Command::TiledSprite(sprite) => self.tiled_sprite(sprite, camera * sprite.transform, scene),
            Command::NineSlice(panel) => {
                repeats::slices(panel, scene).iter().for_each(|slice| self.command(slice, camera, scene));
            }
            Command::Tiles(layer) => {
                repeats::tiles(layer, scene)
                    .iter()
                    .for_each(|tile| self.command(tile, camera * layer.transform, scene));
            }
            Command::Particles(batch) => {
                repeats::particles(batch).for_each(|particle| self.command(&particle, camera * batch.transform, scene));
            }
            _ => unreachable!("the model knows every command that a case uses"),
        }
    }
}
