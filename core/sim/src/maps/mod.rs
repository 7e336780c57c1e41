//! Tile maps: what a file or a game says they hold, what play has changed, and their colliders.

mod access;
mod catalog;
mod cells;
mod classes;
mod layer;
mod model;
mod outlines;
mod part;
mod scenery;
mod solids;
mod spawn;
mod tile_map;

pub use access::{TileLayers, TileLayersMut};
pub use catalog::{TileCatalog, TileImage, TileKind};
pub use cells::TileCells;
pub use layer::TileLayer;
pub use model::{MapContent, MapLayer};
pub use part::{MapPart, MapRole, Properties};
pub use scenery::{Parallax, TileFrame, TileFrames};
pub use solids::TileCollider;
pub use spawn::show_layer;
pub(crate) use spawn::spawn_layer;
pub use tile_map::TileMap;
use verbatick_ecs::{IntoSystem, Registry, ScheduleBuilder};

use crate::bodies::step_physics;
use crate::{PHYSICS, TRANSFORMS};

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    classes: classes::TileClasses,
}

impl crate::feature::Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry
            .constant(self.classes.clone())
            .component::<TileMap>("tile_map")
            .component_with_defaults::<TileLayer>("tile_layer")
            .component::<solids::TileSolids>("verbatick.tile_solids")
            .component::<TileCollider>("tile_collider")
            .component::<TileFrames>("verbatick.tile_frames")
            .component::<MapPart>("map_part")
            .component_with_defaults::<Parallax>("parallax");
    }

    fn add_simulation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(solids::keep_tile_colliders.in_group(PHYSICS).before(step_physics));
    }

    fn add_presentation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(layer::adopt_tile_maps.in_group(TRANSFORMS));
    }
}
