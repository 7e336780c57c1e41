use std::sync::Arc;

use verbatick_core::{Action, Game, Sim, TickInput};
use verbatick_ecs::World;

use crate::{Error, Replay};

/// A game that is fed a replay's inputs. It checks no hashes; see [`verify`](crate::verify()) for that.
///
/// Cloning it is as cheap as a snapshot.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    sim: Sim,
    /// The game's action for each of the replay's, matched by name.
    actions: Arc<[Option<Action>]>,
    input: TickInput,
    /// The tick that `input` is for.
    input_tick: u64,
    next_action: usize,
    next_pointer: usize,
}

impl Playback {
    /// Starts `game` as the replay's run was started.
    pub fn new(game: &Game, replay: &Replay) -> Result<Self, Error> {
        if replay.game() != game.name() {
            let cause = format!("this is a replay of the game {:?}, not of {:?}", replay.game(), game.name());
            return Err(Error::unfit(replay.name(), cause));
        }
        // The recorded view, since the pointer and cameras are in its units.
        let game = replay.design_size().into_iter().fold(game.clone(), Game::view_size);
        let game = game.before_reloads(replay.0.extras.reloads.values());
        let mut launch = replay.launch();
        for record in replay.records() {
            let unfit = |cause| Error::unfit(replay.name(), format!("its stored record {:?}: {cause}", record.name()));
            if let Some(record) = game.upgrade_record(record).map_err(unfit)? {
                launch = launch.with_record(record.name(), record.value().clone());
            }
        }
        let mut sim = Sim::new(&game, launch).map_err(Error::Start)?;
        if let Some(save) = &replay.0.start {
            save.load_into(&mut sim)?;
        }
        let content = &replay.0;
        let found: Vec<_> = content.header.actions.iter().map(|name| sim.actions().find(name)).collect();
        for (tick, change) in &content.actions {
            if let Err(error) = &found[usize::from(change.action)] {
                return Err(Error::unfit(replay.name(), format!("the input of tick {tick} cannot be played: {error}")));
            }
        }
        let players = content.actions.iter().map(|(_, change)| change.player);
        let players = players.chain(content.pointers.iter().map(|(_, change)| change.player));
        let last_player = players.chain(content.extras.players()).max().unwrap_or(0);
        if usize::from(last_player) >= sim.actions().players() {
            let cause = format!("it has {} players, and the game has {}", last_player + 1, sim.actions().players());
            return Err(Error::unfit(replay.name(), cause));
        }
        Ok(Self {
            replay: replay.clone(),
            sim,
            actions: found.into_iter().map(Result::ok).collect(),
            input: TickInput::idle(),
            input_tick: replay.first_tick(),
            next_action: 0,
            next_pointer: 0,
        })
    }

    /// The replay that it plays.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game, as it is now.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The game, to hash or to step by other means.
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    /// The game, to carry on with.
    pub fn into_sim(self) -> Sim {
        self.sim
    }

    /// Takes the next tick's input without running it, for the caller to step the game with.
    pub fn next_input(&mut self) -> Option<(&mut Sim, &TickInput)> {
        if self.input_tick >= self.replay.last_tick() {
            return None;
        }
        self.input_tick += 1;
        let (content, now) = (&self.replay.0, self.input_tick);
        while let Some((_, change)) = content.actions.get(self.next_action).filter(|(tick, _)| *tick == now) {
            if let Some(action) = self.actions[usize::from(change.action)] {
                change.apply(action, self.input.player_mut(change.player.into()));
            }
            self.next_action += 1;
        }
        while let Some((_, change)) = content.pointers.get(self.next_pointer).filter(|(tick, _)| *tick == now) {
            change.apply(self.input.player_mut(change.player.into()));
            self.next_pointer += 1;
        }
        content.extras.apply(now, &mut self.input);
        Some((&mut self.sim, &self.input))
    }

    /// Runs the next tick. Gives false at the end.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.step_observed(&mut |_, _| {})
    }

    pub(crate) fn step_observed(&mut self, observer: &mut dyn FnMut(&str, &World)) -> Result<bool, Error> {
        let Some((sim, input)) = self.next_input() else { return Ok(false) };
        sim.step_observed(input, observer).map(|()| true).map_err(Error::at_tick(self.input_tick))
    }

    /// Runs forward to `tick`.
    pub fn run_to(&mut self, tick: u64) -> Result<(), Error> {
        self.check_reachable(self.input_tick, tick)?;
        while self.input_tick < tick {
            self.step()?;
        }
        Ok(())
    }

    /// Says so if `tick` lies before `from` or past the end.
    #[doc(hidden)]
    pub fn check_reachable(&self, from: u64, tick: u64) -> Result<(), Error> {
        let last = self.replay.last_tick();
        if (from..=last).contains(&tick) {
            return Ok(());
        }
        Err(Error::unfit(self.replay.name(), format!("there is no tick {tick}; it runs from {from} to {last}")))
    }
}
