//! Keeps each tile layer's colliders, block by block, as children of the layer.
//!
//! Colliders are state, so a large layer has them only near bodies and cameras, and costs no more than a small one.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use verbatick_draw::TileChunk;
use verbatick_ecs::{Entity, MAX_ENTITIES, World};
use verbatick_math::{IVec2, ivec2};

use super::classes::TileClasses;
use super::layer::{Spot, adopt_tile_maps};
use super::{TileCells, TileLayer, outlines};
use crate::error::describe;
use crate::transform::pose_now;
use crate::{Body, BodyKind, Camera, Collider, Error, Shape, Symbol, Transform};

/// A layer with more blocks than this is large.
const MOST_BLOCKS: usize = 256;
/// How many blocks each way a large layer has colliders, around one that holds a body or a camera.
const REACH: i32 = 3;
/// Of the shapes that one layer makes in one tick.
const MOST_CORNERS: u32 = 16 << 20;

/// Marks a [`Collider`] that the engine keeps for some cells of a tile layer. Collisions and hits name its entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileCollider {
    /// The entity that has the [`TileLayer`].
    pub layer: Entity,
    /// The class of its tiles or values; empty if they have none.
    pub class: Symbol,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct TileSolids {
    /// Whether any tile or value of the layer's catalog has a collider.
    collides: bool,
    /// For a large layer, the blocks that held a body or a camera when one last entered another.
    anchors: Option<BTreeSet<Spot>>,
    blocks: BTreeMap<Spot, Vec<Entity>>,
}

pub(super) fn keep_tile_colliders(world: &mut World) -> Result<(), Error> {
    adopt_tile_maps(world);
    let layers = world.query::<(Entity, &TileLayer, Option<&TileSolids>)>().into_iter();
    let behind = layers.filter(|(entity, layer, solids)| match solids {
        Some(TileSolids { anchors: Some(known), .. }) if layer.stale.is_empty() => {
            TileCells::of(world, *entity).is_some_and(|cells| anchors(world, &cells).any(|at| !known.contains(&at)))
        }
        Some(_) => !layer.stale.is_empty(),
        None => true,
    });
    for entity in behind.map(|(entity, ..)| entity).collect::<Vec<_>>() {
        catch_up(world, entity)
            .map_err(|cause| Error::invalid(format!("{}: {cause}", describe(entity, world.name(entity)))))?;
    }
    Ok(())
}

fn anchors(world: &World, cells: &TileCells<&TileLayer>) -> impl Iterator<Item = Spot> {
    let bodies = world.query::<(Entity, &Body, &Transform)>().into_iter();
    let movers = bodies.filter(|(_, body, _)| body.kind != BodyKind::Static).map(|(entity, _, at)| (entity, at));
    movers.chain(world.query::<(Entity, &Transform)>().with::<Camera>()).map(move |(entity, local)| {
        let position = if world.parent(entity).is_some() { pose_now(world, entity).position } else { local.position };
        Spot::block_of(cells.cell_at(position))
    })
}

fn catch_up(world: &mut World, layer: Entity) -> Result<(), String> {
    let mut stale = world.get_mut::<TileLayer>(layer).map(|own| std::mem::take(&mut own.stale)).unwrap_or_default();
    let known = world.get_mut::<TileSolids>(layer).map(std::mem::take);
    let Some(cells) = TileCells::of(world, layer) else {
        world.insert(layer, known.unwrap_or_default());
        return Ok(());
    };
    let mut solids = known.unwrap_or_else(|| {
        stale.extend(first_blocks(&cells));
        let by_class = world.resource::<TileClasses>().add_colliders_to(cells.catalog());
        let collides = cells.map.collides && (cells.map.fill.is_some() || cells.catalog().collides() || by_class);
        TileSolids { collides, ..TileSolids::default() }
    });
    if !solids.collides {
        stale.clear();
    }
    if solids.anchors.is_some() || solids.blocks.keys().chain(&stale).collect::<BTreeSet<_>>().len() > MOST_BLOCKS {
        let now = anchors(world, &cells).collect();
        let (wanted, before) = (around(&now), solids.anchors.replace(now).as_ref().map(around).unwrap_or_default());
        stale.retain(|block| wanted.contains(block));
        stale.extend(wanted.difference(&before));
        let left = solids.blocks.keys().filter(|block| !wanted.contains(block));
        let made = stale.iter().map(|block| (*block, true)).chain(left.map(|block| (*block, false))).collect();
        return rebuild(world, layer, solids, made);
    }
    rebuild(world, layer, solids, stale.into_iter().map(|block| (block, true)).collect())
}

/// The blocks that may hold anything, or enough of them to show that the layer is large.
fn first_blocks(cells: &TileCells<&TileLayer>) -> BTreeSet<Spot> {
    const ACROSS: i32 = TileChunk::SIDE >> Spot::BLOCK_BITS;

    let grids = cells.map.tile_grids().chain([&cells.map.values]);
    let chunks = grids.flat_map(|grid| grid.chunks(IVec2::MIN, IVec2::MAX).take(MOST_BLOCKS));
    let within = |corner: IVec2| {
        (0..ACROSS * ACROSS).map(move |index| corner + (ivec2(index % ACROSS, index / ACROSS) << Spot::BLOCK_BITS))
    };
    let edited = cells.layer().tiles.keys().chain(cells.layer().values.keys()).map(|spot| spot.get());
    chunks.flat_map(|(corner, _)| within(corner)).chain(edited).map(Spot::block_of).collect()
}

fn around(anchors: &BTreeSet<Spot>) -> BTreeSet<Spot> {
    let steps = || (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| ivec2(x, y)));
    anchors.iter().flat_map(|anchor| steps().map(|step| anchor.get().saturating_add(step).into())).collect()
}

/// Makes each of `blocks` afresh, or removes it if it is not wanted.
fn rebuild(world: &mut World, layer: Entity, mut solids: TileSolids, blocks: Vec<(Spot, bool)>) -> Result<(), String> {
    let mut budget = MOST_CORNERS;
    for (block, wanted) in blocks {
        let colliders = match TileCells::of(world, layer).filter(|_| wanted) {
            Some(cells) => outlines::of_block(&cells, world.resource(), block, &mut budget),
            None => Some(Vec::new()),
        };
        let colliders = colliders.filter(|made| world.len() + made.len() <= MAX_ENTITIES);
        let colliders = colliders.ok_or("its tiles have too many collision shapes")?;
        let kept = replace(world, layer, solids.blocks.remove(&block).unwrap_or_default(), colliders)?;
        if !kept.is_empty() {
            solids.blocks.insert(block, kept);
        }
    }
    if !solids.blocks.is_empty() && !world.has::<Body>(layer) {
        world.insert(layer, Body::fixed());
    }
    world.insert(layer, solids);
    Ok(())
}

/// Keeps the entities of what has not changed, so that their contacts go on.
fn replace(
    world: &mut World,
    layer: Entity,
    mut old: Vec<Entity>,
    colliders: Vec<(Symbol, Collider)>,
) -> Result<Vec<Entity>, String> {
    old.retain(|entity| world.get::<TileCollider>(*entity).is_some_and(|mark| mark.layer == layer));
    let mut entities = Vec::new();
    for (class, collider) in colliders {
        let mark = TileCollider { layer, class };
        let is_grid = |collider: &Collider| matches!(collider.shape, Shape::Tiles { .. });
        let serves =
            |held: &Collider| *held == collider || (is_grid(held) && is_grid(&collider) && held.is_like(&collider));
        let found = old.iter().position(|held| world.get(*held) == Some(&mark) && world.get(*held).is_some_and(serves));
        let entity = found.map_or_else(|| world.spawn((mark,)), |index| old.remove(index));
        if world.get(entity) != Some(&collider) {
            world.insert(entity, collider);
        }
        world.set_parent(entity, Some(layer)).map_err(|error| error.to_string())?;
        entities.push(entity);
    }
    old.into_iter().for_each(|entity| _ = world.despawn(entity));
    Ok(entities)
}
