//! Opens levels and sheets with no game.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use verbatick_core::{AssetError, Game, Level, MapContent, Scene, Sheet, Sim, TileCells, TileLayer};
use verbatick_ecs::Entity;
use verbatick_import::{Files, MapFile, read_file};

use super::{Common, Kind};
use crate::Failure;
use crate::locations::{Locations, lone_file};

/// A game with no rules of its own, in which actors are plain sprites and bodies.
pub(super) fn blank_game() -> Game {
    Game::new("verbatick", 1280, 720).ignore_unknown_names().ui().assets(Files::embedded(&[]))
}

impl Common {
    /// Refuses `--level` for a file that has none.
    pub(super) fn kind_of(&self, path: &Path) -> Result<Kind, Failure> {
        let kind = Kind::of(path);
        if self.level.is_some() && kind != Kind::Map(MapFile::Ldtk) {
            read_file(path)?;
            return Err(refusal(path, format!("--level is for an LDtk project, and this is {}", kind.noun())));
        }
        Ok(kind)
    }

    /// Starts `game` on a scene, a map, or the level of a project that was asked for.
    pub(super) fn start(&self, game: Game, path: &Path) -> Result<Sim, Failure> {
        self.start_part(game, path, self.level.as_deref())
    }

    pub(super) fn start_part(&self, game: Game, path: &Path, part: Option<&str>) -> Result<Sim, Failure> {
        let mut level = path.as_os_str().to_owned();
        level.push(part.map(|part| format!("#{part}")).unwrap_or_default());
        // Under one name whatever the file's, so that a hash depends on the content alone.
        let game = Locations { level: Some(level.into()), assets: self.assets.clone() }
            .apply_to_lone_file(&game.scene("level"))?;
        Sim::new(&game, 0).map_err(|error| in_scene(path, error))
    }

    /// A sheet, with an empty world that can draw it.
    pub(super) fn sheet(&self, game: Game, path: &Path) -> Result<(Arc<Sheet>, Sim), Failure> {
        let (files, name) = lone_file(path, self.assets.as_deref())?;
        let sim = Sim::new(&game.assets(files), 0).map_err(|error| in_scene(path, error))?;
        let source = sim.assets().source();
        let sheet = source.sheet(&name)?;
        source.image(sheet.image().name())?;
        Ok((sheet.into(), sim))
    }
}

pub(super) fn scene_of(sim: &Sim) -> Result<Arc<Scene>, AssetError> {
    sim.assets().scene(sim.world().resource::<Level>().scene.unwrap_or_default())
}

/// Decodes the images of a level's maps. A game would draw magenta for a bad one, and go on.
pub(super) fn check_map_images(sim: &Sim) -> Result<(), AssetError> {
    let (scene, mut names) = (scene_of(sim)?, BTreeSet::new());
    for (layer, map) in scene.layers.iter().filter_map(|layer| Some((layer, layer.map.as_ref()?))) {
        let objects = layer.objects.iter().flat_map(|object| object.children.iter().chain([object]));
        let sprites = objects.filter_map(|object| object.sprite.as_ref()).filter(|sprite| sprite.visible);
        names.extend(sprites.filter_map(|sprite| sprite.image).map(|image| image.name()));
        if let MapContent::Image { image, .. } = map.content {
            names.insert(image.name());
        }
    }
    let layers = sim.world().query::<Entity>().with::<TileLayer>().into_iter();
    for cells in layers.filter_map(|entity| TileCells::of(sim.world(), entity)) {
        if cells.layer().visible && cells.has_tiles() {
            names.extend(cells.catalog().images().map(|(_, image)| image.image.name()));
        }
    }
    let errors: Vec<_> = names.into_iter().filter_map(|name| sim.assets().source().image(name).err()).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors.iter().flat_map(AssetError::problems).cloned().collect()) }
}

/// With no game, the file is to blame for whatever goes wrong.
pub(super) fn in_scene(scene: &Path, error: verbatick_core::Error) -> Failure {
    match error {
        verbatick_core::Error::Asset(problems) => problems.into(),
        other => refusal(scene, other),
    }
}

pub(super) fn refusal(file: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format!("{}: {cause}", file.display()))
}
