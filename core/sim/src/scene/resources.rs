//! What a level sets besides its entities: resources and systems' switches.

use verbatick_ecs::{Entity, Value, World};

use super::Scene;
use super::plan::Plan;
use super::reference::resolved;
use crate::game::RESERVED_PREFIX;
use crate::{Assets, Problem, Vocabulary, suggest};

/// Whether it is the engine's own bookkeeping, whose parts must agree with the rest of the world.
fn is_kept(name: &str) -> bool {
    name.strip_prefix(RESERVED_PREFIX).is_some_and(|rest| rest != "theme")
}

impl Vocabulary {
    /// Says why a scene cannot change the resource `name` by `value`, if it cannot.
    #[doc(hidden)]
    pub fn check_resource(&self, name: &str, value: &Value) -> Result<(), String> {
        if is_kept(name) {
            return Err(format!("{name:?} is kept by the engine, and a scene cannot set it"));
        }
        if has_resource(&self.world, name) {
            let value = resolved(value, &|_| Ok(Entity::PLACEHOLDER))?;
            return self.world.clone().merge_resource(name, &value).map_err(|error| error.to_string());
        }
        if self.ignore_unknown {
            return Ok(());
        }
        let hint = suggest(name, self.world.resource_names().filter(|name| !is_kept(name)));
        Err(format!("no resource {name:?} is registered{hint}"))
    }
}

fn has_resource(world: &World, name: &str) -> bool {
    world.resource_names().any(|known| known == name)
}

pub(super) fn set_resources(world: &mut World, scene: &Scene, plan: &Plan, problems: &mut Vec<Problem>) {
    let mut report = |path, cause| problems.push(Problem { path, ..Problem::new(&scene.file, cause) });
    let lacks_the_game = world.resource::<Assets>().vocabulary.ignore_unknown;
    for (name, value) in &scene.resources {
        if lacks_the_game && !has_resource(world, name) {
            continue;
        }
        let value = resolved(value, &|id| plan.find(id, None, world));
        if let Err(cause) = value.and_then(|value| world.merge_resource(name, &value).map_err(|why| why.to_string())) {
            report(format!("resources.{name}"), cause);
        }
    }
    for (label, on) in scene.switches.iter().filter(|_| !lacks_the_game) {
        if let Err(error) = if *on { world.switch_on(label) } else { world.switch_off(label) } {
            report(format!("switches.{label}"), error.to_string());
        }
    }
}
