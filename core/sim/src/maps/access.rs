use verbatick_ecs::{CompositeParam, Entity, Name, ParamItem, Query, Res};

use super::{TileCells, TileLayer, TileMap};
use crate::{Assets, WorldTransform};

type Details = (Entity, Option<&'static Name>, Option<&'static TileMap>, Option<&'static WorldTransform>);

/// A system parameter that reads tile layers, at their places at the end of the last tick.
pub struct TileLayers<'w> {
    layers: Query<'w, (&'static TileLayer, Details)>,
    assets: Res<'w, Assets>,
}

impl CompositeParam for TileLayers<'_> {
    type Parts = (Query<'static, (&'static TileLayer, Details)>, Res<'static, Assets>);
    type Item<'w> = TileLayers<'w>;

    fn assemble<'w>((layers, assets): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        TileLayers { layers, assets }
    }
}

impl TileLayers<'_> {
    /// The cells of an entity that has a [`TileLayer`].
    pub fn get(&self, entity: Entity) -> Option<TileCells<&TileLayer>> {
        let (layer, (_, _, own, pose)) = self.layers.get(entity)?;
        TileCells::new(layer, own, pose.map(WorldTransform::get), &self.assets)
    }

    /// The cells of the first tile layer of this name.
    pub fn find(&self, name: &str) -> Option<TileCells<&TileLayer>> {
        self.get(self.layers.iter().find_map(|(_, (entity, own, ..))| (own?.as_str() == name).then_some(entity))?)
    }
}

/// As [`TileLayers`], and changes them too. Each tick that opens a layer to change it hashes the edits again.
pub struct TileLayersMut<'w> {
    layers: Query<'w, (&'static mut TileLayer, Details)>,
    assets: Res<'w, Assets>,
}

impl CompositeParam for TileLayersMut<'_> {
    type Parts = (Query<'static, (&'static mut TileLayer, Details)>, Res<'static, Assets>);
    type Item<'w> = TileLayersMut<'w>;

    fn assemble<'w>((layers, assets): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        TileLayersMut { layers, assets }
    }
}

impl TileLayersMut<'_> {
    /// The cells of an entity that has a [`TileLayer`].
    pub fn get(&self, entity: Entity) -> Option<TileCells<&TileLayer>> {
        let (layer, (_, _, own, pose)) = self.layers.get(entity)?;
        TileCells::new(layer, own, pose.map(WorldTransform::get), &self.assets)
    }

    /// The cells of the first tile layer of this name.
    pub fn find(&self, name: &str) -> Option<TileCells<&TileLayer>> {
        self.get(self.named(name)?)
    }

    /// As [`TileLayersMut::get`], to change.
    pub fn get_mut(&mut self, entity: Entity) -> Option<TileCells<&mut TileLayer>> {
        let (layer, (_, _, own, pose)) = self.layers.get_mut(entity)?;
        TileCells::new(layer, own, pose.map(WorldTransform::get), &self.assets)
    }

    /// As [`TileLayersMut::find`], to change.
    pub fn find_mut(&mut self, name: &str) -> Option<TileCells<&mut TileLayer>> {
        self.get_mut(self.named(name)?)
    }

    fn named(&self, name: &str) -> Option<Entity> {
        self.layers.iter().find_map(|(_, (entity, own, ..))| (own?.as_str() == name).then_some(entity))
    }
}
