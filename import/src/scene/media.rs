//! The sounds and fonts that a scene declares.

use std::collections::BTreeMap;

use verbatick_core::{AssetError, AssetSource, Scene};

use crate::walk::{At, Fields};

pub(super) fn read(assets: &Fields, source: &dyn AssetSource, scene: &mut Scene) {
    scene.sounds = read_files(assets.get("sounds"), &BTreeMap::new(), |file| source.sound(file).map(drop));
    scene.fonts = read_files(assets.get("fonts"), &scene.sounds, |file| source.font(file).map(drop));
}

fn read_files(
    at: Option<At>,
    sounds: &BTreeMap<String, String>,
    open: impl Fn(&str) -> Result<(), AssetError>,
) -> BTreeMap<String, String> {
    let mut opened = BTreeMap::new();
    let mut file_of = |name: &str, at: At| {
        if sounds.contains_key(name) {
            at.report(|| "a sound has this name".into());
        }
        let fields = at.fields(&["url"])?;
        let url = fields.required("url")?;
        let file = url.text()?.to_owned();
        if let Err(error) = opened.entry(file.clone()).or_insert_with(|| open(&file)) {
            url.report(|| error.to_string());
        }
        Some(file)
    };
    let entries = at.iter().flat_map(At::entries);
    entries.map(|(name, at)| (name.to_owned(), file_of(name, at).unwrap_or_default())).collect()
}
