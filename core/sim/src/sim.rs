use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Snapshot, World};
use verbatick_math::Vec2;

use crate::assets::Reloading;
use crate::input::InputState;
use crate::rules::{self, Check, Design, Rules};
use crate::{Actions, Assets, DisplaySettings, Error, Game, Launch, TickInput};

/// Raised by any change to the engine that alters results. Hashes from another version cannot be expected to match.
pub const SIMULATION_VERSION: u32 = 1;

/// The event that asks for the window to close. Headless runs take no notice of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quit;

/// A running game. The same game, launch and inputs give the same state at every tick, on every platform.
///
/// A clone is a separate run with the same past.
#[derive(Clone)]
pub struct Sim {
    world: World,
    rules: Arc<Rules>,
}

impl Sim {
    /// Checks `game`, loads its first level and runs its start-up systems. `launch` can be just a seed.
    pub fn new(game: &Game, launch: impl Into<Launch>) -> Result<Self, Error> {
        // Actors run outside any system.
        let (rules, world) = guarded(|| "starting the game".into(), || rules::start(game, launch.into()))??;
        Ok(Self { world, rules: Arc::new(rules) })
    }

    /// Runs one tick. After an error, or a system's panic, the world is part of the way through it; restore it
    /// before stepping again.
    pub fn step(&mut self, input: &TickInput) -> Result<(), Error> {
        self.take_input(input)?;
        Ok(self.rules.schedule.run(&mut self.world)?)
    }

    /// As [`Sim::step`], showing `observer` the world after the input is in it, as `"input"`, and after each system.
    pub fn step_observed(&mut self, input: &TickInput, observer: &mut dyn FnMut(&str, &World)) -> Result<(), Error> {
        self.take_input(input)?;
        observer("input", &self.world);
        Ok(self.rules.schedule.run_observed(&mut self.world, &mut |_, system, world| observer(system, world))?)
    }

    /// Says why the game cannot take `input`, if it cannot.
    #[doc(hidden)]
    pub fn check_input(&self, input: &TickInput) -> Result<(), Error> {
        let (players, actions) = (self.actions().players(), self.actions().iter().len());
        if input.players().len() > players {
            return Err(Error::invalid(format!(
                "there is input for {} players, and the game has {players}",
                input.players().len()
            )));
        }
        match input.players().iter().flat_map(|player| player.active()).find(|(action, ..)| action.index() >= actions) {
            Some((action, ..)) => Err(Error::invalid(format!("the game has no action number {}", action.index()))),
            None => Ok(()),
        }
    }

    fn take_input(&mut self, input: &TickInput) -> Result<(), Error> {
        self.check_input(input)?;
        if let Some(reply) = input.save_reply() {
            self.take_save_reply(reply)?;
        }
        for edit in input.world_edits() {
            edit.apply(&mut self.world).map_err(|cause| Error::invalid(format!("an edit cannot be made: {cause}")))?;
        }
        crate::time::Clock::begin_tick(&mut self.world)?;
        Reloading::take_input(&mut self.world, input);
        self.world.resource_mut::<InputState>().advance(input, &self.rules.actions);
        Ok(())
    }

    /// How many ticks are complete. Unlike the world's own count, it goes on through a [load](crate::SaveRequest).
    pub fn tick(&self) -> u64 {
        crate::slots::Lead::run_tick(&self.world, self.world.tick())
    }

    /// A hash of the state. A NaN in the state is an error that names the field.
    pub fn hash(&mut self) -> Result<u64, Error> {
        Ok(self.world.hash()?)
    }

    /// The state.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The state, to change. What is changed this way is in no replay.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The state as it is now. It shares memory with the world until one of them changes.
    pub fn snapshot(&mut self) -> Snapshot {
        self.world.snapshot()
    }

    /// Goes back, or forward, to a snapshot of this run or of a clone of it, and to the assets that it had.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.world.restore(snapshot);
        Reloading::restore(&mut self.world, snapshot);
    }

    /// Makes the next clones cheap, by letting them share memory as snapshots do.
    #[doc(hidden)]
    pub fn share_state(&mut self) {
        self.world.snapshot();
    }

    /// The goals that hold now, in the order of declaration.
    pub fn goals_reached(&self) -> Result<Vec<&'static str>, Error> {
        self.checks_giving(true, "goal", &self.rules.goals)
    }

    /// The invariants that do not hold now, in the order of declaration.
    pub fn invariants_broken(&self) -> Result<Vec<&'static str>, Error> {
        self.checks_giving(false, "invariant", &self.rules.invariants)
    }

    fn checks_giving(
        &self,
        wanted: bool,
        kind: &str,
        checks: &[(&'static str, Check)],
    ) -> Result<Vec<&'static str>, Error> {
        let mut names = Vec::new();
        for (name, check) in checks {
            if guarded(|| format!("checking the {kind} {name:?}"), || check(&self.world))? == wanted {
                names.push(*name);
            }
        }
        Ok(names)
    }

    /// The names of the game's goals.
    pub fn goal_names(&self) -> impl Iterator<Item = &'static str> {
        self.rules.goals.iter().map(|(name, _)| *name)
    }

    /// The names of the systems, the engine's too, in the order in which they run.
    pub fn system_names(&self) -> impl Iterator<Item = &str> {
        self.rules.schedule.system_names()
    }

    /// Whether a system sent [`Quit`] in the last tick.
    pub fn wants_to_quit(&self) -> bool {
        self.world.events::<Quit>().next().is_some()
    }

    /// The game's name.
    pub fn name(&self) -> &'static str {
        self.rules.name
    }

    /// How this run was started.
    pub fn launch(&self) -> &Launch {
        self.world.resource()
    }

    /// The game's actions.
    pub fn actions(&self) -> &Actions {
        &self.rules.actions
    }

    /// The assets that the simulation reads.
    pub fn assets(&self) -> &Assets {
        self.world.resource()
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.world.resource::<Design>().tick_rate
    }

    /// The size of the view, in view units: that of the design, until an input changes it.
    pub fn view_size(&self) -> Vec2 {
        crate::camera::view_size(&self.world)
    }

    /// The size of the view that the game was designed at.
    pub fn design_size(&self) -> Vec2 {
        self.world.resource::<Design>().view_size
    }

    /// How the game starts out on the screen, with the presentation that it has last asked for.
    pub fn display(&self) -> DisplaySettings {
        let asked = self.world.resource::<crate::display::AskedPresentation>().0;
        DisplaySettings { presentation: asked.unwrap_or(self.rules.display.presentation), ..self.rules.display }
    }

    /// Which overlays the game has.
    #[doc(hidden)]
    pub fn overlays(&self) -> crate::Overlays {
        self.rules.overlays
    }

    pub(crate) fn parts(&mut self) -> (&Rules, &mut World) {
        (&self.rules, &mut self.world)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }
}

impl fmt::Debug for Sim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sim").field("game", &self.name()).field("tick", &self.tick()).finish_non_exhaustive()
    }
}

/// Turns a panic in a game's own function into an error.
pub(crate) fn guarded<T>(doing: impl FnOnce() -> String, work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Error::invalid(format!("panicked while {}: {}", doing(), message.unwrap_or("no message")))
    })
}
