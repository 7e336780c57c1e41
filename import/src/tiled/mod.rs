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
pub(crate) use xml::root_name;

use crate::Files;
use loader::Loader;

pub(crate) fn is_xml(text: &str) -> bool {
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

/// Finds the mistakes in a tileset that no map has named.
pub(crate) fn check_tileset(name: &str, content: (&str, &[u8]), files: &Files) -> Result<(), AssetError> {
    let mut loader = Loader::new(files);
    loader.within(name, content, "tileset", |loader, top, _| {
        tileset::Tileset::read(loader, top)?.check_images(loader, top)
    });
    loader.finish().map(drop)
}

/// Finds the mistakes in a template that no map has named.
pub(crate) fn check_template(name: &str, content: (&str, &[u8]), files: &Files) -> Result<(), AssetError> {
    let mut loader = Loader::new(files);
    loader.within(name, content, "template", |loader, top, _| objects::read_template(loader, top));
    loader.finish().map(drop)
}
