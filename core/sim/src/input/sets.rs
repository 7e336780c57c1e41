use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Res, ResMut};

use super::{Actions, InputState};
use crate::{Error, Symbol, suggest};

/// The resource that switches the sets of [`Game::action_set`](crate::Game::action_set), from the next tick.
///
/// An action works while any of its sets is on, or if it is in none. One that is held as it goes off is released. One
/// that is held as it comes on is not pressed: a button waits to be let go of, and an axis takes its value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionSets {
    switched: BTreeMap<Symbol, bool>,
    others_off: bool,
}

impl ActionSets {
    /// Switches a set on or off.
    pub fn switch(&mut self, set: &str, on: bool) {
        self.switched.insert(set.into(), on);
    }

    /// Switches a set on, and every other off.
    pub fn only(&mut self, set: &str) {
        let set = Symbol::new(set);
        self.switched.retain(|known, _| *known == set);
        self.switched.insert(set, true);
        self.others_off = true;
    }

    /// Whether a set is on.
    pub fn is_on(&self, set: &str) -> bool {
        self.switched.iter().find(|(known, _)| **known == set).map_or(!self.others_off, |(_, on)| *on)
    }
}

/// The input keeps its own copy, so that a system can read the one and write the other.
pub(super) fn apply_action_sets(
    sets: Res<ActionSets>,
    actions: Res<Actions>,
    mut state: ResMut<InputState>,
) -> Result<(), Error> {
    if state.sets == *sets {
        return Ok(());
    }
    let declared = || actions.sets.iter().map(|(name, _)| name.as_str());
    // One that the copy has came with a save, from a build that had it.
    let mut fresh = sets.switched.keys().filter(|name| !state.sets.switched.contains_key(name));
    if let Some(name) = fresh.find(|name| declared().all(|known| **name != known)) {
        return Err(Error::invalid(format!("no action set {name:?}{}", suggest(name, declared()))));
    }
    state.sets.clone_from(&sets);
    Ok(())
}
