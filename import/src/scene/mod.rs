//! Levels and UI scenes, version 1.

mod clips;
mod joints;
mod layers;
mod media;
mod names;
mod objects;
mod physics;
mod prefabs;
mod sheets;
mod ui;
mod values;

use verbatick_core::{AssetError, AssetSource, Background, Scene, Vocabulary};

use crate::Files;
use crate::document::{self, FREE_TEXT};
use crate::walk::{At, Fields, Range};
use names::Names;
pub(crate) use names::OBJECT_KEY;
use sheets::Sheets;

/// Reads a level or a UI scene, checking all of it, and reports every problem together.
///
/// `file` is what errors call it. Its sheets' images are looked up in `assets`.
pub(crate) fn parse_scene(
    file: &str,
    bytes: &[u8],
    assets: &dyn AssetSource,
    vocabulary: &Vocabulary,
) -> Result<Scene, AssetError> {
    parse_scene_beside(file, bytes, assets, vocabulary, None)
}

/// Reads a scene that may have a name among some files. In a game that has no states, the buttons of a
/// UI scene lead to the files beside it.
pub fn parse_scene_beside(
    file: &str,
    bytes: &[u8],
    assets: &dyn AssetSource,
    vocabulary: &Vocabulary,
    place: Option<(&Files, &str)>,
) -> Result<Scene, AssetError> {
    let (mut scene, digest) = document::read(file, bytes, |top, text| match is_ui(top)? {
        true => ui::read(top, text, assets, vocabulary, place),
        false => read_level(top, text, assets, vocabulary),
    })?;
    // So far it is that of the maps, if there are any.
    scene.digest = if scene.digest == 0 { digest } else { crate::digest::joined(digest, scene.digest) };
    scene.file = file.into();
    Ok(scene)
}

/// Gives nothing if the file says that it is no scene of our version, since its other fields would only mislead.
fn is_ui(top: &At) -> Option<bool> {
    let fields = top.open_fields()?;
    document::check_version(&fields)?;
    let said = match fields.required("type") {
        Some(kind) if document::is_text(&kind, "machine") => {
            return kind.refuse(|| "this is a state machine, not a level".into());
        }
        kind => kind.and_then(|kind| kind.choice(&[("level", false), ("ui", true)])),
    };
    Some(said.unwrap_or_else(|| fields.get("elements").is_some()))
}

/// Puts the sounds and fonts into `scene`.
fn read_assets(top: &Fields, assets: &dyn AssetSource, scene: &mut Scene) -> Sheets {
    let declared = top.get("assets").and_then(|declared| declared.fields(&["spritesheets", "sounds", "fonts"]));
    declared.iter().for_each(|declared| media::read(declared, assets, scene));
    Sheets::read(declared.as_ref().and_then(|declared| declared.get("spritesheets")), assets)
}

fn read_level(top: &At, text: &str, assets: &dyn AssetSource, vocabulary: &Vocabulary) -> Option<Scene> {
    let fields = top.fields(&[
        "version",
        "type",
        "name",
        "title",
        "gameType",
        "world",
        "assets",
        "prefabs",
        "layers",
        "joints",
        "background",
        "resources",
        "switches",
        "$schema",
    ])?;
    for free_text in FREE_TEXT {
        fields.text(free_text);
    }

    let mut scene = Scene::default();
    if let Some(world) = fields.get("world").and_then(|world| world.fields(&["width", "height", "gravity"])) {
        scene.width = world.number("width", Range::Positive);
        scene.height = world.number("height", Range::Positive);
        if let Some(gravity) = world.get("gravity") {
            scene.gravity.0 = values::vector(&gravity, scene.gravity.0);
        }
    }
    let sheets = read_assets(&fields, assets, &mut scene);
    let names =
        Names::gather(top.node, vocabulary, scene.sounds.clone().into_iter().chain(scene.fonts.clone()).collect());
    scene.background = fields.get("background").and_then(|background| read_background(&background, &sheets));
    scene.prefabs = fields.get("prefabs").map(|at| prefabs::read_all(&at, &sheets, &names, text)).unwrap_or_default();
    scene.joints = fields.get("joints").map(|listed| joints::read(&listed, &names, text)).unwrap_or_default();
    scene.resources = names.resources(fields.get("resources"));
    if let Some(switches) = fields.get("switches") {
        scene.switches = switches.entries().filter_map(|(label, on)| Some((label.into(), on.boolean()?))).collect();
    }
    (scene.sheets, scene.text) = (sheets.into_map(), Some(text.into()));
    fields.get("layers").iter().for_each(|at| layers::read(at, &mut scene, &names, assets, text));
    Some(scene)
}

fn read_background(at: &At, sheets: &Sheets) -> Option<Background> {
    let fields = at.fields(&["spritesheet", "tileX", "tileY"])?;
    let mut background = Background::default();
    background.cell = ["tileX", "tileY"].map(|key| fields.get(key).and_then(|index| index.whole(0)).unwrap_or(0));
    background.sheet = sheets.reference(&fields.required("spritesheet")?)?.into();
    sheets.check_cell(&background.sheet, background.cell, at);
    Some(background)
}
