//! LDtk projects, as <https://ldtk.io/json> describes them.

mod definitions;
mod digest;
mod document;
mod entities;
mod fields;
mod grids;
mod levels;
mod pictures;
mod solidity;
mod tilesets;
mod worlds;

use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::{AssetError, MapContent, MapLayer, Prefab, Scene, SceneLayer, TileCatalog, Vocabulary};
use verbatick_math::{Rect, UVec2, Vec2};

use crate::Files;
use crate::text::Locator;
use crate::walk::{At, Fields};
use definitions::Definitions;
use digest::Digest;
use document::{Budget, color, given};
use levels::Site;
use worlds::{Selection, Worlds};

/// The scene of each world of the project called `name`, but for later worlds that have no levels.
pub(crate) fn world_scenes(name: &str, (file, bytes): (&str, &[u8])) -> Result<Vec<String>, AssetError> {
    let later = crate::document::parse(file, bytes, |top, _| {
        let fields = top.open_fields()?;
        check_version(top, &fields)?;
        Some(Worlds::read(&fields, name)?.later_names().map(|world| format!("{name}#{world}")).collect::<Vec<_>>())
    })?;
    Ok([name.to_owned()].into_iter().chain(later.into_iter().flatten()).collect())
}

/// Reads one level or world of the project called `name`; the first world if there is no `part`.
pub(crate) fn read(
    files: &Files,
    (name, part): (&str, Option<&str>),
    (file, bytes): (&str, &[u8]),
    vocabulary: &Vocabulary,
) -> Result<Scene, AssetError> {
    let project = &document::beside("", name);
    let mut external = Vec::new();
    let scene = crate::document::parse(file, bytes, |top, text| {
        let fields = top.open_fields()?;
        check_version(top, &fields)?;
        let mut budget = Budget::default();
        let definitions = Definitions::read(&fields.required("defs")?, project, &mut budget)?;
        let worlds = Worlds::read(&fields, project)?;
        let selection = worlds.select(part).map_err(|cause| top.report(|| cause)).ok()?;
        let (catalogs, image_sizes, opened, digest, layers) = Default::default();
        let (definitions, worlds) = (&definitions, &worlds);
        let mut reader =
            Reader { files, project, definitions, worlds, budget, catalogs, image_sizes, opened, digest, layers };
        let mut locator = Locator::new(text);
        worlds::for_each_level(&fields, |index, level| {
            if let Some(site) = selection.site_of(index, worlds) {
                external.extend(reader.level(level, &site, &mut locator).err());
            }
        });
        Some(reader.finish(&fields, &selection, vocabulary))
    })?;
    if !external.is_empty() {
        return Err(external.iter().flat_map(AssetError::problems).cloned().collect());
    }
    let mut scene = scene.unwrap_or_default();
    (scene.file, scene.gravity) = (file.into(), vocabulary.gravity());
    Ok(scene)
}

fn check_version(top: &At, fields: &Fields) -> Option<()> {
    if fields.get("layerInstances").is_some() {
        return top.refuse(|| "this is one level of an LDtk project; open the project's .ldtk file".into());
    }
    let at = fields.required("jsonVersion")?;
    let version = at.text()?;
    let mut numbers = version.split('.').map(|number| number.parse::<u32>().ok());
    match (numbers.next().flatten(), numbers.next().flatten()) {
        (Some(1), _) | (Some(0), Some(8..)) => Some(()),
        (Some(0), _) => at.refuse(|| format!("LDtk {version:.20} is older than 0.8; save the project in a newer one")),
        _ => at.refuse(|| format!("this engine reads the projects of LDtk 0.8 to 1.x, not {version:.20}")),
    }
}

/// Turns the chosen levels into layers.
struct Reader<'a> {
    files: &'a Files,
    project: &'a str,
    definitions: &'a Definitions,
    worlds: &'a Worlds,
    budget: Budget,
    /// Numbered, by layer definition, tileset and the size of its cells.
    catalogs: BTreeMap<(u32, Option<u32>, u32), (u32, TileCatalog)>,
    image_sizes: BTreeMap<&'a str, Option<UVec2>>,
    /// The levels' own files, and the images that have been looked for.
    opened: BTreeSet<String>,
    digest: Digest,
    /// Each with its level's rank among the depths, and its own height in that level.
    layers: Vec<((i64, usize), SceneLayer)>,
}

impl Reader<'_> {
    fn add(&mut self, site: &Site, height: usize, layer: SceneLayer) {
        self.layers.push(((site.rank, height), layer));
    }

    /// Only an image that a level shows must be there, since a project also names art that is just for the editor.
    fn require_image(&mut self, at: &At, image: &str) {
        if self.opened.insert(image.into()) && !self.files.contains(image) {
            self.files.read(image).err().inspect(|error| at.report(|| error.to_string()));
        }
    }

    fn finish(mut self, fields: &Fields, selection: &Selection, vocabulary: &Vocabulary) -> Scene {
        // Like layers of all levels go together, or what walks into the next level would vanish behind its background.
        self.layers.sort_by_key(|(order, _)| *order);
        let mut scene = Scene::default();
        let size = selection.bounds.size();
        if let Some(world) = &selection.world {
            let background = given(fields, "bgColor").and_then(|at| color(&at));
            let mut map = MapLayer::new(MapContent::Map { bounds: Rect { min: Vec2::ZERO, max: size }, background });
            map.class = "world".into();
            scene.layers.push(scene_layer(world, map));
        }
        scene.layers.extend(self.layers.into_iter().map(|(_, layer)| layer));
        let inner_layers = scene.layers.len().saturating_sub(1) as u32;
        if let Some(outermost) = scene.layers.first_mut().and_then(|layer| layer.map.as_mut()) {
            outermost.inner_layers = inner_layers;
        }
        fields::clear_absent_references(&mut scene.layers);
        for definition in self.definitions.entities.values() {
            let mut prefab = Prefab::default();
            prefab.actor = vocabulary.has_actor(&definition.name).then(|| definition.name.clone());
            scene.prefabs.insert(definition.name.clone(), prefab);
        }
        (scene.width, scene.height) = (Some(size.x), Some(size.y));
        scene.digest = self.digest.finish(&scene);
        scene
    }
}

fn scene_layer(name: &str, map: MapLayer) -> SceneLayer {
    let mut layer = SceneLayer::default();
    (layer.name, layer.map) = (name.into(), Some(map));
    layer
}
