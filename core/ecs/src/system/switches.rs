//! What the world says about which systems run.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::roster::Switch;
use crate::World;
use crate::error::Result;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Switches {
    paused: bool,
    /// As they will be in the next tick.
    wanted: Settings,
    /// As they are in the running tick, or between ticks were in the last one.
    running: Settings,
}

/// The switches that are not as they start, in order of label.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Settings(Vec<(Cow<'static, str>, bool)>);

impl Settings {
    fn is_on(&self, switch: Switch) -> bool {
        self.0.iter().find(|(label, _)| label == switch.label).map_or(switch.starts_on, |(_, on)| *on)
    }

    fn set(&mut self, switch: Switch, on: bool) {
        self.0.retain(|(label, _)| label != switch.label);
        if on != switch.starts_on {
            let place = self.0.partition_point(|(label, _)| **label < *switch.label);
            self.0.insert(place, (switch.label.into(), on));
        }
    }
}

impl Switches {
    /// Fixes the switches for the tick, listing whether each is on and whether it was. Gives whether the tick is paused.
    pub(super) fn begin_tick(world: &mut World, list: &mut Vec<(bool, bool)>) -> bool {
        let Self { paused, wanted, running } = world.resource();
        let paused = *paused;
        list.clear();
        list.extend(world.roster.switches.iter().map(|&switch| (wanted.is_on(switch), running.is_on(switch))));
        if wanted != running {
            let Self { wanted, running, .. } = world.resource_mut();
            running.0.clone_from(&wanted.0);
        }
        paused
    }
}

impl World {
    /// Whether only the systems that are marked `even_if_paused` will run in the next tick.
    pub fn is_paused(&self) -> bool {
        self.resource::<Switches>().paused
    }

    /// Pauses or resumes the schedule, from the next tick. The systems that it stops get the events and changes that
    /// they have missed when they run again.
    pub fn set_paused(&mut self, paused: bool) {
        if paused != self.is_paused() {
            self.resource_mut::<Switches>().paused = paused;
        }
    }

    /// Whether a [`SystemGroup`](crate::SystemGroup), or a system's [`switch`](crate::IntoSystem::switch), will be on
    /// in the next tick.
    pub fn is_switched_on(&self, switch: impl AsRef<str>) -> Result<bool> {
        Ok(self.resource::<Switches>().wanted.is_on(self.roster.switch(switch.as_ref())?))
    }

    /// Starts a group, or the systems with this [`switch`](crate::IntoSystem::switch), from the next tick. A name that
    /// the [attached](crate::Schedule::attach) schedule lacks is an error.
    pub fn switch_on(&mut self, switch: impl AsRef<str>) -> Result<()> {
        self.set_switch(switch.as_ref(), true)
    }

    /// Stops what [`switch_on`](Self::switch_on) starts, from the next tick.
    pub fn switch_off(&mut self, switch: impl AsRef<str>) -> Result<()> {
        self.set_switch(switch.as_ref(), false)
    }

    fn set_switch(&mut self, label: &str, on: bool) -> Result<()> {
        let switch = self.roster.switch(label)?;
        if self.resource::<Switches>().wanted.is_on(switch) != on {
            self.resource_mut::<Switches>().wanted.set(switch, on);
        }
        Ok(())
    }
}
