//! Writes a world back as a scene, by editing the text that its level was read from.

mod changes;
mod document;
mod editor;
mod fields;
mod ids;
mod rest;
mod twins;

use std::sync::Arc;

use verbatick_core::{Assets, Error, Gravity, Level, Scene, WorldEdit};
use verbatick_ecs::{Value, World};

use crate::scene::parse_scene;
use document::{Document, Nest};
use editor::Editor;

const BLANK: &str = "{\n  \"version\": 1,\n  \"type\": \"level\",\n  \"layers\": []\n}\n";

/// A world as a scene file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenScene {
    /// The file's text.
    pub text: String,
    /// The changes that a scene has no place for, such as those to an object of a map: a line for each.
    pub left_out: Vec<String>,
}

/// The present level as it is now, without what only a run has.
///
/// The text is that of the level's file, with only the changes made, so a level that was just loaded gives its file
/// again. It is checked before it is returned.
pub fn write_scene(world: &World) -> Result<WrittenScene, Error> {
    write(world, None)
}

/// As [`write_scene`], for a world that no tick has changed since it was `opened`. So it can also keep the changes to
/// resources, and name those to entities that are not of the level. `spawns` are those of the edits that ran actors.
#[doc(hidden)]
pub fn write_edited_scene(world: &World, opened: &World, spawns: &[WorldEdit]) -> Result<WrittenScene, Error> {
    write(world, Some((opened, spawns)))
}

fn write(world: &World, edited: Option<(&World, &[WorldEdit])>) -> Result<WrittenScene, Error> {
    let (assets, level) = (world.resource::<Assets>(), world.resource::<Level>());
    let scene = level.scene.map_or_else(|| Ok(Arc::default()), |handle| assets.scene(handle))?;
    let source = match (&scene.text, level.scene) {
        _ if scene.is_ui() => {
            return Err(Error::Invalid(format!("{} is a UI scene, and only a level can be saved", scene.file)));
        }
        (Some(text), _) => text,
        (None, None) => BLANK,
        (None, Some(_)) => {
            let cause = "is not a scene file, so it cannot be saved; make it a layer of one";
            return Err(Error::Invalid(format!("{} {cause}", scene.file)));
        }
    };
    let mut rest = source.trim_start();
    let before = &source[..source.len() - rest.len()];
    let mut document = Document::take(&mut rest, "");
    let mut editor = Editor::new(world, &scene, edited.map(|(opened, _)| opened))?;
    if let Some((opened, spawns)) = edited {
        editor.note_resources(opened, spawns)?;
        editor.note_strangers(opened)?;
    }
    if let Some(top) = document.nest() {
        write_world(top, world, &scene);
        editor.write(top);
    }
    let text = format!("{before}{document}{rest}");
    let file = format!("{}, as it would be saved", level.scene.map_or("the level", |handle| handle.name()));
    parse_scene(&file, text.as_bytes(), &**assets.source(), assets.vocabulary())?;
    Ok(WrittenScene { text, left_out: editor.left_out })
}

fn write_world(top: &mut Nest, world: &World, scene: &Scene) {
    let (level, gravity) = (world.resource::<Level>(), world.resource::<Gravity>().0);
    for (key, now, was) in [("width", level.width, scene.width), ("height", level.height, scene.height)] {
        match now {
            _ if now == was => {}
            Some(now) => top.object("world").set(key, Document::of(&Value::F32(now))),
            None => _ = top.object("world").remove(key),
        }
    }
    for (key, now, was) in [("x", gravity.x, scene.gravity.0.x), ("y", gravity.y, scene.gravity.0.y)] {
        if now != was {
            top.object("world").object("gravity").set(key, Document::of(&Value::F32(now)));
        }
    }
}
