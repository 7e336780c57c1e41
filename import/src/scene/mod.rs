//! Level scenes, version 1.

mod digest;
mod joints;
mod objects;
mod physics;
mod prefabs;
mod sheets;
mod values;

use verbatick_core::{AssetError, AssetSource, Background, Problem, Scene, Vocabulary};

use crate::json;
use crate::read::{LARGEST_FILE, TOO_LARGE, decode_text};
use crate::text::Locator;
use crate::walk::{At, Findings, Range};
use sheets::Sheets;

const VERSION: f64 = 1.0;
/// Fields of the file that the simulation never reads.
const FREE_TEXT: [&str; 4] = ["name", "title", "gameType", "$schema"];

/// Reads a level, checking all of it, and reports every problem together.
///
/// `file` is what errors call it. Its sheets' images are looked up in `assets`.
pub fn parse_scene(
    file: &str,
    bytes: &[u8],
    assets: &dyn AssetSource,
    vocabulary: &Vocabulary,
) -> Result<Scene, AssetError> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Problem::new(file, TOO_LARGE).into());
    }
    let text = decode_text(file, bytes)?;
    let root = json::parse(&text)
        .map_err(|error| Problem::new(file, error.cause).at(Locator::new(&text).locate(error.at), ""))?;

    let findings = Findings::default();
    let top = At::root(&root, &findings);
    top.report_duplicate_keys();
    let scene = read_level(&top, &text, assets, vocabulary);
    findings.into_result(file, &text)?;
    let mut scene = scene.unwrap_or_default();
    (scene.file, scene.digest) = (file.into(), digest::digest(&root));
    Ok(scene)
}

/// Whether the file is a level of our version. If it says that it is not, its other fields would only mislead.
fn is_level(top: &At) -> Option<()> {
    let fields = top.open_fields()?;
    if let Some(version) = fields.required("version") {
        match version.as_f64() {
            Some(VERSION) => {}
            Some(other) => return version.refuse(|| format!("this engine reads version {VERSION}, not {other}")),
            None => _ = version.expected::<()>("the number 1"),
        }
    }
    match fields.required("type") {
        Some(kind) if kind.choice(&[("level", false), ("ui", true)]) == Some(true) => {
            kind.refuse(|| "this is a UI scene, and only levels can be loaded".into())
        }
        _ => Some(()),
    }
}

fn read_level(top: &At, text: &str, assets: &dyn AssetSource, vocabulary: &Vocabulary) -> Option<Scene> {
    is_level(top)?;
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
    let sheets = Sheets::read(fields.get("assets"), assets);
    scene.background = fields.get("background").and_then(|background| read_background(&background, &sheets));
    if let Some(prefabs) = fields.get("prefabs") {
        let read = |(name, prefab): (&str, At)| (name.into(), prefabs::read(&prefab, &sheets, vocabulary));
        scene.prefabs = prefabs.entries().map(read).collect();
    }
    let read_layers = |at: At| objects::read_layers(&at, scene.prefabs.keys().cloned().collect(), vocabulary, text);
    let (layers, ids) = fields.get("layers").map(read_layers).unwrap_or_default();
    scene.layers = layers;
    scene.joints = fields.get("joints").map(|listed| joints::read(&listed, &ids, text)).unwrap_or_default();
    scene.sheets = sheets.into_map();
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
