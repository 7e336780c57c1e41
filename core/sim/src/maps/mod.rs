//! Tile maps.

use verbatick_ecs::World;

use crate::{Handle, Scene};

/// What a layer of a map holds, besides objects.
#[derive(Clone, Debug, Default)]
pub struct MapLayer {}

pub(crate) fn spawn_layer(
    _: &mut World,
    _: (Handle<Scene>, &Scene),
    _layer: u32,
    _: &[verbatick_ecs::Entity],
) -> Result<(), String> {
    Ok(())
}

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {}

impl crate::feature::Feature for Setup {}
