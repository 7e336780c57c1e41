use verbatick_ecs::{Given, World};

use super::{Declared, GameStates};
use crate::camera::view_size;
use crate::{Actions, Input, Symbol};

/// The condition, for `run_if`, that `state` is on the stack with none above it that pauses.
///
/// In a state that [pauses](crate::GameState::pauses), the system must also be `even_if_paused`.
pub fn in_state(state: &'static str) -> Given {
    Given::new(state, |world, state| {
        let (stack, declared) = (&world.resource::<GameStates>().stack, world.resource::<Declared>());
        let lowest = stack.iter().rposition(|state| declared.pauses(state)).unwrap_or(0);
        is_among(&stack[lowest..], state, world)
    })
}

/// The condition, for `run_if`, that `state` has just been entered. It holds once for each system: in that tick if the
/// system runs after [`LEVELS`](crate::LEVELS), and otherwise in the next.
pub fn entered(state: &'static str) -> Given {
    Given::new(state, |world, state| {
        let states = world.resource::<GameStates>();
        let at_start = world.tick() == 0 && states.entered_at_start.iter().any(|known| *known == state);
        is_among(&states.entered, state, world) || at_start
    })
}

/// As [`entered`], for hooks, which run at start-up too.
pub(super) fn entering(state: &'static str) -> Given {
    Given::new(state, |world, state| is_among(&world.resource::<GameStates>().entered, state, world))
}

/// As [`entered`], for a state that has just been left.
pub fn exited(state: &'static str) -> Given {
    Given::new(state, |world, state| is_among(&world.resource::<GameStates>().exited, state, world))
}

/// Whether widgets of this scope can be used: not while a curtain closes, nor under a state that pauses.
pub(crate) fn takes_input(world: &World, scope: Option<super::Scoped>) -> bool {
    let (states, declared) = (world.resource::<GameStates>(), world.resource::<Declared>());
    let is_paused = |scope: super::Scoped| {
        let mut above = states.stack.iter().skip_while(|state| **state != scope.state()).skip(1);
        above.any(|state| declared.pauses(state))
    };
    !states.is_closing() && !scope.is_some_and(is_paused)
}

fn is_among(states: &[Symbol], state: &str, world: &World) -> bool {
    if let Err(cause) = world.resource::<Declared>().find(state) {
        panic!("{cause}");
    }
    states.iter().any(|known| *known == state)
}

pub(super) fn on_top(state: &'static str) -> Given {
    Given::new(state, |world, state| world.resource::<GameStates>().is(state))
}

pub(super) fn resized_in(state: &'static str) -> Given {
    Given::new(state, |world, state| {
        let states = world.resource::<GameStates>();
        states.view_size.is_some_and(|seen| seen != view_size(world)) && is_among(&states.stack, state, world)
    })
}

/// Whether code asked for `action`, or any player pressed an action of that name.
pub(super) fn acted(action: &'static str) -> Given {
    Given::new(action, |world, action| {
        let (states, actions) = (world.resource::<GameStates>(), world.resource::<Actions>());
        let pressed = |player| Input::of(world).player(player).pressed(action);
        let is_input = actions.iter().any(|(_, known, _)| known == action);
        let asked = states.actions.iter().any(|asked| *asked == action);
        !states.is_closing() && (asked || is_input && (0..actions.players()).any(pressed))
    })
}
