//! What the world says about which systems run.

use serde::{Deserialize, Serialize};

use crate::World;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Switches {
    paused: bool,
}

impl World {
    /// Whether only the systems that are marked `even_if_paused` run.
    pub fn is_paused(&self) -> bool {
        self.resource::<Switches>().paused
    }

    /// Pauses or resumes the schedule, from the next tick.
    pub fn set_paused(&mut self, paused: bool) {
        if paused != self.is_paused() {
            self.resource_mut::<Switches>().paused = paused;
        }
    }
}
