//! Carries out what [`GameStates`] was asked, in two steps with the exit hooks between them.

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, World};

use super::curtain::Drawn;
use super::stack::Wanted;
use super::{Declared, GameStates};
use crate::camera::view_size;
use crate::error::describe;
use crate::scene::spawn_over_level;
use crate::{Assets, Error, Symbol, Time, load_scene, unload_scene};

/// Has an entity despawned when the game leaves a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scoped(Symbol);

impl Scoped {
    /// Living no longer than `state`.
    pub fn to(state: &str) -> Self {
        Self(state.into())
    }

    /// The name of the state.
    pub fn state(self) -> &'static str {
        self.0.as_str()
    }
}

/// Moves the curtain, and settles which states exit and enter in this tick.
pub(super) fn decide_states(world: &mut World) -> Result<(), Error> {
    let (states, declared) = (world.resource::<GameStates>(), world.resource::<Declared>());
    let seen = Some(view_size(world)).filter(|_| !states.stack.is_empty() || states.wanted.is_some());
    let lists = [&states.entered, &states.exited, &states.entered_at_start, &states.actions, &states.next_actions];
    let idle = lists.iter().all(|list| list.is_empty()) && states.wanted.is_none() && states.curtain.is_none();
    if idle && states.view_size == seen {
        return Ok(());
    }
    states.next_actions.iter().try_for_each(|action| declared.check_action(action)).map_err(Error::invalid)?;
    states.wanted.iter().try_for_each(|wanted| check(wanted, world))?;

    let time = Time::of(world);
    let states = world.resource_mut::<GameStates>();
    states.view_size = seen;
    states.actions.clear();
    states.actions.append(&mut states.next_actions);
    states.entered_at_start.clear();
    if time.tick() == 0 {
        states.entered_at_start.extend(&states.entered);
    }
    states.entered.clear();
    states.exited.clear();
    states.curtain = states.curtain.and_then(Drawn::advanced);
    if let Some(curtain) = states.wanted.as_mut().and_then(|wanted| wanted.curtain.take()) {
        states.curtain = Some(Drawn::new(curtain, time));
    }
    if states.is_closing() {
        world.set_paused(true);
    } else if let Some(Wanted { kept, stack, .. }) = states.wanted.take() {
        states.exited.extend(states.stack.iter().skip(kept as usize).rev());
        states.entered.extend(stack.iter().skip(kept as usize));
    }
    Ok(())
}

/// Refuses a change before any of it is made.
fn check(wanted: &Wanted, world: &World) -> Result<(), Error> {
    let declared = world.resource::<Declared>();
    let mut below: Option<Symbol> = None;
    for &name in &wanted.stack {
        let state = declared.find(&name).map_err(Error::invalid)?;
        let refuse = |cause| Err(Error::invalid(format!("the state {name:?} cannot be pushed: {cause}")));
        let scene = state.scene.map(|scene| world.resource::<Assets>().scene(scene)).transpose()?;
        match below.replace(name) {
            Some(_) if scene.is_some_and(|scene| !scene.is_ui()) => {
                return refuse("its scene would replace the level under it, so switch to it".into());
            }
            Some(below) if declared.pauses(&below) && !state.pauses => {
                return refuse(format!("{below:?} under it pauses play, so it must too"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Clears away what the states that exit leave behind, and loads the scene of one that enters.
pub(super) fn change_states(world: &mut World) -> Result<(), Error> {
    let (states, declared) = (world.resource::<GameStates>(), world.resource::<Declared>());
    if states.exited.is_empty() && states.entered.is_empty() {
        return Ok(());
    }
    let mut ended = Vec::new();
    for (entity, Scoped(state)) in world.query::<(Entity, &Scoped)>() {
        let blame = |cause| Error::invalid(format!("{}: scoped: {cause}", describe(entity, world.name(entity))));
        declared.find(state).map_err(blame)?;
        ended.extend(states.exited.contains(state).then_some(entity));
    }
    let scene_of = |state: &Symbol| declared.find(state).ok()?.scene;
    // The lowest state has the level. The scenes of those above it are UI scenes.
    let keeps_level = states.stack.len() > states.exited.len();
    let old_scene = states.stack.first().filter(|_| !keeps_level).and_then(scene_of);
    let new_scene = states.entered.first().filter(|_| !keeps_level).and_then(scene_of);
    let pushed = states.entered.iter().skip(usize::from(!keeps_level));
    let pushed: Vec<_> = pushed.filter_map(|state| Some((scene_of(state)?, *state))).collect();
    let stack = states.settled_stack();
    let paused = stack.iter().any(|state| declared.pauses(state));

    world.resource_mut::<GameStates>().stack = stack;
    world.set_paused(paused);
    ended.into_iter().for_each(|entity| _ = world.despawn(entity));
    match new_scene {
        Some(scene) => load_scene(world, scene)?,
        None if old_scene.is_some() => unload_scene(world),
        None => {}
    }
    pushed.into_iter().try_for_each(|(scene, state)| spawn_over_level(world, scene, &state))
}
