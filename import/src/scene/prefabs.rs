use verbatick_core::{Prefab, Vocabulary};

use super::sheets::Sheets;
use super::{physics, values};
use crate::walk::At;

pub(super) fn read(at: &At, sheets: &Sheets, vocabulary: &Vocabulary) -> Prefab {
    let mut prefab = Prefab::default();
    let Some(fields) = at.fields(&["actor", "spritesheet", "defaultAnimation", "physics", "components"]) else {
        return prefab;
    };
    if let Some(actor) = fields.get("actor") {
        prefab.actor = actor.text().map(String::from);
        if let Some(Err(cause)) = prefab.actor.as_ref().map(|name| vocabulary.check_actor(name)) {
            actor.report(|| cause);
        }
    }
    prefab.sheet = fields.get("spritesheet").and_then(|name| sheets.reference(&name)).map(String::from);
    if let Some(clip) = fields.get("defaultAnimation") {
        if fields.get("spritesheet").is_none() {
            clip.report(|| "an animation needs the prefab to have a \"spritesheet\"".into());
        }
        prefab.clip = prefab.sheet.as_ref().and_then(|sheet| sheets.clip_reference(sheet, &clip)).map(String::from);
    }
    if let Some(physics) = fields.get("physics") {
        physics::read(&physics, &mut prefab);
    }
    prefab.components = values::components(fields.get("components"), vocabulary);
    prefab
}
