//! `Debug` for the types that hold functions, or borrows of a whole world.

use std::fmt;

use verbatick_ecs::debug_as_name;

use crate::ui::{Ui, Widgets};
use crate::{
    Actor, AssetWatcher, Assets, Canvas, EditedAsset, EditorPanel, FrameBuilder, Game, GameState, Gizmos, Input, Pen,
    Physics, TileCells, TileLayers, TileLayersMut, View, Vocabulary,
};

debug_as_name!(AssetWatcher, Assets, Canvas, FrameBuilder, GameState, Gizmos, Vocabulary);
debug_as_name!(Actor<'_>, EditedAsset<'_>, EditorPanel<'_>, Input<'_>, Pen<'_>, Physics<'_>, View<'_>);
debug_as_name!([L] TileCells<L>, TileLayers<'_>, TileLayersMut<'_>, Ui<'_>, Widgets<'_>);

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("name", &self.name).finish_non_exhaustive()
    }
}
