use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use verbatick_draw::{Blend, Color, Tile};
use verbatick_ecs::{Entity, World};
use verbatick_math::{IVec2, ivec2};

use super::TileMap;
use crate::{Handle, Scene};

/// A layer of tiles in play: how it is drawn, and the cells that differ from its file or its [`TileMap`].
///
/// Read and change its cells through [`TileLayers`](crate::TileLayers) and [`TileLayersMut`](crate::TileLayersMut).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileLayer {
    /// Whether it is drawn. It collides either way.
    pub visible: bool,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How it combines with what is under it.
    pub blend: Blend,
    /// As [`Sprite::layer`](crate::Sprite::layer).
    pub layer: i32,
    /// As [`Sprite::depth`](crate::Sprite::depth). At one depth, tiles draw under sprites.
    pub depth: f32,
    /// The level and the index of its layer, unless the entity has a `TileMap`.
    pub(super) source: Option<(Handle<Scene>, u32)>,
    pub(super) tiles: Arc<BTreeMap<Spot, Option<Tile>>>,
    pub(super) values: Arc<BTreeMap<Spot, u32>>,
    /// Blocks whose colliders have yet to follow an edit.
    pub(super) stale: BTreeSet<Spot>,
}

impl Default for TileLayer {
    fn default() -> Self {
        let (blend, source, tiles, values, stale) = Default::default();
        Self { visible: true, tint: Color::WHITE, blend, layer: 0, depth: 0.0, source, tiles, values, stale }
    }
}

pub(super) fn adopt_tile_maps(world: &mut World) {
    let bare: Vec<_> = world.query::<Entity>().with::<TileMap>().without::<TileLayer>().into_iter().collect();
    for entity in bare {
        world.insert(entity, TileLayer::default());
    }
}

/// A cell or a block as a key, ordered by row. Diffs and files show it as `"column,row"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    y: i32,
    x: i32,
}

impl Spot {
    /// A block is 2 to this many cells a side.
    pub(super) const BLOCK_BITS: u32 = 4;

    pub(super) fn block_of(cell: IVec2) -> Self {
        (cell >> Self::BLOCK_BITS).into()
    }

    pub(super) fn get(self) -> IVec2 {
        ivec2(self.x, self.y)
    }
}

impl From<IVec2> for Spot {
    fn from(at: IVec2) -> Self {
        Self { y: at.y, x: at.x }
    }
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{},{}", self.x, self.y))
        } else {
            (self.x, self.y).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Spot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return <(i32, i32)>::deserialize(deserializer).map(|(x, y)| Self { y, x });
        }
        let text = String::deserialize(deserializer)?;
        let parts = text.split_once(',');
        let spot = parts.and_then(|(x, y)| Some(Self { y: y.trim().parse().ok()?, x: x.trim().parse().ok()? }));
        spot.ok_or_else(|| de::Error::custom(format_args!("{text:?} is not a column and a row, such as \"3,4\"")))
    }
}
