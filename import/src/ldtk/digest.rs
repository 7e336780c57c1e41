//! A digest of what is read from a project, so that its rules, its editor settings and its other levels are not in it.
//! Replays store it, so the recipe is part of their format.

use serde_json::json;
use twox_hash::XxHash3_64;
use verbatick_core::{MapContent, Scene, SceneObject, TileKind};
use verbatick_draw::Tile;
use verbatick_math::{IVec2, Vec2};

#[derive(Default)]
pub(super) struct Digest {
    so_far: u64,
    waiting: Vec<u8>,
}

impl Digest {
    fn bytes(&mut self, bytes: &[u8]) {
        const BATCH: usize = 1 << 16;

        self.waiting.extend(bytes);
        if self.waiting.len() >= BATCH {
            self.so_far = XxHash3_64::oneshot_with_seed(self.so_far, &self.waiting);
            self.waiting.clear();
        }
    }

    /// Gives the length of its text.
    fn json(&mut self, value: &serde_json::Value) -> usize {
        let text = value.to_string();
        self.bytes(text.as_bytes());
        text.len()
    }

    pub(super) fn numbers<const N: usize>(&mut self, numbers: [u32; N]) {
        self.bytes(&[N as u8]);
        self.bytes(numbers.map(u32::to_le_bytes).as_flattened());
    }

    pub(super) fn tile(&mut self, cell: IVec2, tile: Tile, opacity: f32, offset: Vec2) {
        let ([opacity, x, y], flips) = ([opacity, offset.x, offset.y].map(f32::to_bits), tile.flips());
        self.numbers([cell.x as u32, cell.y as u32, tile.index(), flips.0.into(), flips.1.into(), opacity, x, y]);
    }

    /// Gives the bytes that it took.
    pub(super) fn kind(&mut self, number: u32, kind: &TileKind) -> usize {
        let fill = kind.fill.as_ref().map(|fill| (fill.one_way, fill.sensor));
        self.json(&json!([number, kind.class, kind.properties, fill]))
    }

    fn object(&mut self, object: &SceneObject) {
        let SceneObject { id, name, prefab, position, size, properties, sprite, children, .. } = object;
        let look = sprite.as_ref().map(|it| (it.image, it.source, it.size, it.anchor, it.tint, it.tiled, it.visible));
        self.json(&json!([id, name, prefab, position, size, properties, look, children.len()]));
        children.iter().for_each(|child| self.object(child));
    }

    /// With all that is not in the scene's grids, which have gone in as they were read.
    pub(super) fn finish(mut self, scene: &Scene) -> u64 {
        for (layer, map) in scene.layers.iter().filter_map(|layer| Some((layer, layer.map.as_ref()?))) {
            let content = match &map.content {
                MapContent::Map { bounds, background } => json!([bounds, background]),
                MapContent::Image { image, source, size } => json!([image, source, size]),
                MapContent::Objects(outlines) => json!(outlines),
                MapContent::Tiles(tiles) => json!([tiles.cell_size, tiles.collides]),
                _ => json!(null),
            };
            let look = (map.offset, map.visible, map.tint, map.parallax.factor, map.parallax.origin);
            self.json(&json!([layer.name, map.class, map.properties, look, content, layer.objects.len()]));
            layer.objects.iter().for_each(|object| self.object(object));
        }
        XxHash3_64::oneshot_with_seed(self.so_far, &self.waiting)
    }
}
