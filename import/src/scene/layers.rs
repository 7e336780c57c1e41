//! Layers, and the maps that they include.

use verbatick_core::{AssetSource, Scene, SceneLayer};

use super::names::Names;
use super::objects::ObjectReader;
use super::prefabs::{give_sizes, sizes};
use crate::digest;
use crate::walk::At;

/// Each map is read whole, so a short list of them could otherwise fill the memory.
const MOST_MAPS: usize = 64;

pub(super) fn read(at: &At, scene: &mut Scene, names: &Names, assets: &dyn AssetSource, text: &str) {
    let (mut reader, sizes, mut maps) = (ObjectReader::new(names, text), sizes(&scene.prefabs), Vec::new());
    for at in at.list() {
        let Some(fields) = at.fields(&["name", "type", "objects", "map"]) else { continue };
        fields.text("type");
        if let Some((at, name)) = fields.get("map").and_then(|at| Some((at, at.text()?))) {
            if maps.iter().any(|known| known == name) {
                at.report(|| "an earlier layer has this map".into());
            } else if maps.len() == MOST_MAPS {
                at.report(|| format!("a scene has at most {MOST_MAPS} maps"));
            } else {
                maps.push(name.to_owned());
                match assets.map(name, names.vocabulary) {
                    Ok(map) => include(scene, name, map),
                    Err(error) => error.problems().iter().for_each(|problem| at.report(|| problem.to_string())),
                }
            }
        }
        let mut layer = SceneLayer::default();
        layer.name = fields.text("name").unwrap_or_default().into();
        layer.objects = fields.get("objects").map(|objects| reader.list(&objects, false)).unwrap_or_default();
        give_sizes(&mut layer.objects, &sizes);
        scene.layers.push(layer);
    }
}

/// What the scene itself says wins over what the map does.
fn include(scene: &mut Scene, name: &str, map: Scene) {
    (scene.width, scene.height) = (scene.width.or(map.width), scene.height.or(map.height));
    scene.digest = digest::joined(scene.digest, map.digest);
    map.prefabs.into_iter().for_each(|(name, prefab)| _ = scene.prefabs.entry(name).or_insert(prefab));
    map.sheets.into_iter().for_each(|(name, sheet)| _ = scene.sheets.entry(name).or_insert(sheet));
    for mut layer in map.layers {
        layer.included_from = Some(name.into());
        scene.layers.push(layer);
    }
}
