//! What a game says that tiles and values of a class collide as, whatever their files say.

use std::collections::BTreeMap;

use super::{TileCatalog, TileKind};
use crate::{Collider, Game};

/// A kind to stand in for each class.
#[derive(Clone, Default)]
pub(super) struct TileClasses(BTreeMap<&'static str, TileKind>);

impl TileClasses {
    pub(super) fn in_place_of(&self, kind: &TileKind) -> Option<&TileKind> {
        self.0.get(kind.class.as_str())
    }

    pub(super) fn add_colliders_to(&self, catalog: &TileCatalog) -> bool {
        let mut colliding = self.0.iter().filter(|(_, kind)| kind.collides());
        colliding.any(|(class, _)| catalog.find_value(class).or_else(|| catalog.find_tile(class)).is_some())
    }
}

/// # Maps
impl Game {
    /// Has every tile and value of a class fill its cell with a collider like this one, or with `None` be no obstacle,
    /// whatever its map says. A layer that has no colliders at all, such as one with parallax, gets none.
    pub fn tile_collider(mut self, class: &'static str, collider: impl Into<Option<Collider>>) -> Self {
        self.maps.classes.0.insert(class, TileKind { fill: collider.into(), ..TileKind::new(class) });
        self
    }
}
