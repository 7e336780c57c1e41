//! Which systems run while the editor holds time still.

use verbatick_ecs::{IntoSystem, Schedule, ScheduleBuilder, System, World};

use crate::feature::Feature;
use crate::transform::settle_world_transforms;
use crate::{Error, Game, Sim, TRANSFORMS};

/// What the editor is doing. A game outside the editor is always in [`Mode::Play`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// A level is being edited. Systems run once when it is opened and after each edit, and what they change is saved.
    Edit,
    /// Ticks run, freely or one at a time.
    Play,
    /// A run stands still. Systems run on a copy that is only shown, so that the run stays exact.
    Pause,
}

#[derive(Clone)]
pub(super) struct Declared {
    system: System,
    modes: Vec<Mode>,
    /// Its place among the systems of play, if it is one.
    played_at: Option<usize>,
}

/// # Editor modes
impl Game {
    /// Adds a system that runs in these modes. [`Game::system`] is the same with only [`Mode::Play`].
    ///
    /// ```
    /// # use verbatick_core::{Game, Mode, Transform};
    /// # use verbatick_ecs::Query;
    /// fn stand_upright(things: Query<&mut Transform>) {
    ///     things.into_iter().for_each(|thing| thing.angle = 0.0);
    /// }
    ///
    /// let game = Game::new("town", 320, 180).system_in([Mode::Edit, Mode::Play], stand_upright);
    /// ```
    pub fn system_in<M>(mut self, modes: impl IntoIterator<Item = Mode>, system: impl IntoSystem<M>) -> Self {
        let (system, modes) = (system.into_system(), Vec::from_iter(modes));
        if modes.is_empty() {
            self.mistakes.push(format!("the system `{}` is given no mode to run in", system.name()));
        }
        let played_at = modes.contains(&Mode::Play).then_some(self.systems.len());
        self.systems.extend(played_at.map(|_| system.clone()));
        self.editing.systems.push(Declared { system, modes, played_at });
        self
    }
}

/// What runs in place of a tick.
pub(crate) struct ModeSchedules {
    edit: Schedule,
    pause: Schedule,
    has_pause_systems: bool,
}

impl ModeSchedules {
    pub(crate) fn new(game: &Game, world: &World) -> Result<Self, Error> {
        let has_pause_systems = game.editing.systems.iter().any(|declared| declared.modes.contains(&Mode::Pause));
        Ok(Self { edit: build(game, world, Mode::Edit)?, pause: build(game, world, Mode::Pause)?, has_pause_systems })
    }
}

fn build(game: &Game, world: &World, mode: Mode) -> Result<Schedule, Error> {
    fn never() -> bool {
        false
    }

    let mut schedule = ScheduleBuilder::new();
    crate::rules::add_groups(&mut schedule);
    game.animation.add_presentation(&mut schedule);
    schedule.system(settle_world_transforms.in_group(TRANSFORMS));
    let own: Vec<_> = game.editing.systems.iter().filter(|declared| declared.modes.contains(&mode)).collect();
    if !own.is_empty() {
        game.groups.iter().for_each(|group| _ = schedule.group(group.clone()));
        // The others are there to be ordered against.
        for (place, system) in game.systems.iter().enumerate() {
            let runs = own.iter().any(|declared| declared.played_at == Some(place));
            schedule.system(if runs { system.clone() } else { system.clone().run_if(never) });
        }
        for declared in own.iter().filter(|declared| declared.played_at.is_none()) {
            schedule.system(declared.system.clone());
        }
    }
    Ok(schedule.build(world)?)
}

impl Sim {
    /// Without a tick, runs the systems of a mode in which time stands still, and brings sprites and world transforms
    /// up to date with any edits. For [`Mode::Play`] it does nothing.
    pub fn refresh(&mut self, mode: Mode) -> Result<(), Error> {
        let (rules, world) = self.parts();
        match mode {
            Mode::Edit => Ok(rules.modes.edit.run_once(world)?),
            Mode::Pause => Ok(rules.modes.pause.run_once(world)?),
            Mode::Play => Ok(()),
        }
    }

    /// Whether the game has any system that runs in [`Mode::Pause`].
    #[doc(hidden)]
    pub fn has_pause_systems(&self) -> bool {
        self.rules().modes.has_pause_systems
    }
}
