//! An animation's sheet and clip, which the engine takes only if they go together.

use verbatick_core::{Animation, Sim};
use verbatick_ecs::{Entity, Value, to_value};

use super::choices::{self, Choices};

pub(super) const CLIP: &str = "animation.clip";

/// An animation of the first sheet that there is.
pub(super) fn starter(sim: &Sim) -> Result<Value, String> {
    let sheets = choices::assets(sim, "Sheet", "");
    let sheet = sheets.iter().find(|(name, _)| sim.assets().sheet(&**name).is_ok());
    let (sheet, _) = sheet.ok_or("it needs a sprite sheet, and neither the game nor the level has one")?;
    to_value(&Animation::new(&**sheet, "")).map_err(|error| error.to_string())
}

/// Starts an animation afresh for its new sheet or clip, and without the clip if a new sheet has none of that name.
pub(super) fn settle(sim: &Sim, path: &str, value: &mut Value) {
    let ("animation.sheet" | CLIP, Ok(old)) = (path, verbatick_ecs::from_value::<Animation>(value)) else { return };
    let fits = path == CLIP || sim.assets().sheet(old.sheet()).is_ok_and(|sheet| sheet.has_clip(old.clip()));
    if let Ok(new) = to_value(&Animation::new(old.sheet(), if fits { old.clip() } else { "" }).with_speed(old.speed)) {
        *value = new;
    }
}

pub(super) fn clips(sim: &Sim, entity: Option<Entity>, words: &str) -> Choices {
    let sheet = || sim.assets().sheet(sim.world().get::<Animation>(entity?)?.sheet()).ok();
    sheet().map_or_else(Vec::new, |sheet| choices::named(sheet.clip_names(), words))
}
