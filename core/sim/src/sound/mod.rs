//! Sound, as the simulation knows it: cues, and what should be playing. Nothing here reads a sound file.

mod buses;
mod cue;
mod heard;
mod looping;
mod music;
mod settle;
mod soundscape;

pub use buses::{Bus, Buses};
pub use cue::Sound;
pub use heard::{Heard, HeardMusic, HeardSound};
pub use looping::SoundLoop;
pub use music::Music;
pub use soundscape::Soundscape;
use verbatick_ecs::{IntoSystem, Registry, ScheduleBuilder, World};

use crate::feature::{Feature, declared_twice};
use crate::{Game, SOUND};

/// What a game has declared for this feature.
#[derive(Clone)]
pub(crate) struct Setup {
    buses: Vec<&'static str>,
}

impl Default for Setup {
    fn default() -> Self {
        Self { buses: vec![Buses::MASTER, Buses::MUSIC, Buses::EFFECTS] }
    }
}

impl Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry
            .event::<Sound>("sound")
            .component_with_defaults::<SoundLoop>("sound_loop")
            .component_with_defaults::<Soundscape>("soundscape")
            .resource("music", Music::default())
            .resource("buses", Buses::default())
            .resource("verbatick.recent_sounds", cue::RecentSounds::default())
            .constant(buses::BusNames(self.buses.clone()));
    }

    fn mistakes(&self, _: &World) -> Vec<String> {
        declared_twice("bus", self.buses.iter().copied())
    }

    fn add_simulation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(settle::settle_sound.in_group(SOUND)).system(settle::check_sounds.in_group(SOUND));
    }
}

/// So that the cues from just before a save are not heard as it is loaded.
pub(crate) fn forget_recent_sounds(world: &mut World) {
    world.resource_mut::<cue::RecentSounds>().0.clear();
}

/// # Sound
impl Game {
    /// Declares a bus under the master, beside [`Buses::MUSIC`] and [`Buses::EFFECTS`].
    pub fn bus(mut self, name: &'static str) -> Self {
        self.sound.buses.push(name);
        self
    }
}
