//! How an edit to a file that the simulation reads becomes part of a run.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Snapshot, World};

use super::Assets;
use super::library::digest_of;
use super::media::present_scene;
use super::restart::Standings;
use super::versions::Contents;
use crate::machine::Machines;
use crate::states::Declared;
use crate::{Error, Game, Level, Sim, TickInput};

/// Edits to files that the simulation reads, as the input of one tick. An [`AssetWatcher`](crate::AssetWatcher) makes it.
///
/// Replays hold it, so its fields and their order are part of their format.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reload {
    /// What the files held from the start of the run. The edit has destroyed that, even if it was refused.
    pub(super) before: Contents,
    /// What they hold from this tick on.
    pub(super) after: Contents,
}

impl Reload {
    /// Changes nothing, and says that a file held these bytes from the start of the run.
    #[doc(hidden)]
    pub fn pinning(name: &str, bytes: &[u8]) -> Self {
        Self { before: [(name.into(), bytes.into())].into(), after: Contents::new() }
    }

    /// Also says what `other` says that files held from the start of the run.
    #[doc(hidden)]
    #[must_use]
    pub fn with_pins_of(mut self, other: &Self) -> Self {
        self.before = other.before.clone().into_iter().chain(self.before).collect();
        self
    }

    /// The files that the run takes anew. There are none if the edit was refused.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &str> {
        self.after.keys().map(String::as_str)
    }
}

impl fmt::Debug for Reload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reload").field("before", &self.before.keys()).field("after", &self.after.keys()).finish()
    }
}

/// # Hot reload
///
/// The window, the harness and playback call these themselves.
impl Game {
    /// Has its runs keep the bytes of each editable file that the simulation reads, so that an edit reaches them only as
    /// a [`Reload`].
    pub fn reloadable(self) -> Self {
        Self { versions: self.versions.for_new_run(Contents::new(), true), ..self }
    }

    /// Has it start with the files that a run had before these reloads, which are in order.
    #[doc(hidden)]
    pub fn before_reloads<'a>(self, reloads: impl DoubleEndedIterator<Item = &'a Reload>) -> Self {
        let first = reloads.rev().flat_map(|reload| reload.before.clone()).collect();
        Self { versions: self.versions.for_new_run(first, false), ..self }
    }
}

/// A reload on its way through a tick. It is a constant, since it is no part of the state between ticks.
#[derive(Default)]
pub(crate) enum Reloading {
    #[default]
    No,
    Due(Contents),
    Restarting(Arc<Standings>),
}

impl Reloading {
    pub(crate) fn take_input(world: &mut World, input: &TickInput) {
        match input.reload().filter(|reload| !reload.after.is_empty()) {
            Some(reload) => world.set_constant(Self::Due(reload.after.clone())),
            // A tick that failed may have left one.
            None if !matches!(world.resource(), Self::No) => world.set_constant(Self::No),
            None => {}
        }
    }

    /// A restore leaves constants alone, and these two go with the state.
    pub(crate) fn restore(world: &mut World, snapshot: &Snapshot) {
        let then = snapshot.world().resource::<Assets>();
        if !then.is(world.resource()) {
            world.set_constant(then.share());
            world.set_constant(snapshot.world().resource::<Machines>().clone());
        }
    }
}

/// Runs where levels change, so that a game's systems meet nothing that a change of level would not bring.
pub(crate) fn begin_reload(world: &mut World) -> Result<(), Error> {
    let Reloading::Due(files) = world.resource() else { return Ok(()) };
    let (assets, old) = (world.resource::<Assets>().after(files), present_scene(world));
    world.set_constant(assets);
    world.set_constant(Reloading::No);
    Machines::read_again(world)?;
    let Some(level) = world.resource::<Level>().scene else { return Ok(()) };
    let new = world.resource::<Assets>().scene(level)?;
    if old.as_deref().map(digest_of) != Some(digest_of(&new)) {
        let standings = Standings::of(world, level, &old.unwrap_or_default());
        world.set_constant(Reloading::Restarting(standings.into()));
        if !Declared::enter_again(world, level) {
            world.resource_mut::<Level>().reload_unless_leaving();
        }
    }
    Ok(())
}

pub(crate) fn finish_reload(world: &mut World) {
    let Reloading::Restarting(standings) = world.resource() else { return };
    standings.clone().carry_over(world);
    world.set_constant(Reloading::No);
}

impl Sim {
    /// Says why the run could not go on after `reload`, by trying it on a clone.
    pub(super) fn try_reload(&self, reload: &Reload) -> Result<(), Error> {
        self.assets().after(&reload.after).check_all()?;
        let (mut trial, mut input) = (self.clone(), TickInput::idle());
        input.set_reload(Some(reload.clone()));
        trial.step(&input)?;
        // Physics and machines first meet the new level in the tick after.
        trial.step(&TickInput::idle())?;
        trial.hash().map(drop)
    }
}
