//! Tiled's maps, tilesets and templates. XML is first put into the form of Tiled's JSON, so that there is one reader.

mod cells;
mod color_key;
mod digest;
mod geometry;
mod layers;
mod loader;
mod objects;
mod outlines;
mod placing;
mod properties;
mod tileset;
mod tmx;
mod xml;

pub(crate) use color_key::{split_color_key, without_color};
use verbatick_core::{AssetError, Scene, Vocabulary};

use crate::json::{self, Json};
use crate::{Files, text};
use loader::Loader;

/// Whether a file is, by its content, one of Tiled's and not a scene.
pub fn is_tiled(bytes: &[u8]) -> bool {
    let text = text::decode(bytes).unwrap_or_else(|fault| fault.readable);
    if is_xml(&text) {
        return true;
    }
    // Every map has this key. It spares a scene from being parsed twice, and tells what a broken file was meant to be.
    if !text.contains("\"tilesets\"") {
        return false;
    }
    match json::parse(&text).map(|root| root.json) {
        Ok(Json::Object(members)) => members.iter().any(|member| member.key == "tilesets"),
        Ok(_) => false,
        Err(_) => text.contains("\"orientation\""),
    }
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Reads the map `name`, which errors call `file`. What it refers to is looked up in `files`.
pub(crate) fn read_map(
    name: &str,
    (file, bytes): (&str, &[u8]),
    files: &Files,
    vocabulary: &Vocabulary,
) -> Result<Scene, AssetError> {
    let mut loader = Loader::new(files);
    let scene =
        loader.within(name, (file, bytes), "map", |loader, top, text| layers::read(loader, top, text, vocabulary));
    let digest = loader.finish()?;
    let mut scene = scene.unwrap_or_default();
    (scene.file, scene.digest, scene.gravity) = (file.into(), digest, vocabulary.gravity());
    Ok(scene)
}
