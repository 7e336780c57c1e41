//! Finds what last changed a field, by running earlier and earlier stretches again and looking after each system.

use verbatick_core::Sim;
use verbatick_ecs::{Value, World};

use super::Past;
use crate::field::Field;

pub(crate) enum Cause {
    System(String),
    /// The tick's input, which the engine keeps in resources.
    Input,
    Edit,
}

pub(crate) struct Change {
    /// The first tick at which it is seen.
    pub(crate) tick: u64,
    pub(crate) cause: Cause,
    pub(crate) before: Option<Value>,
    pub(crate) after: Option<Value>,
}

pub(crate) struct Inquiry {
    field: Field,
    until: u64,
    /// The field did not change after this tick.
    unchanged_after: u64,
    /// What is running the stretch that ends there, and the tick that it set out from.
    stretch: Option<(Sim, u64)>,
    /// The last that has been seen. It is the answer once the stretch is over.
    change: Option<Change>,
    is_open: bool,
}

impl Inquiry {
    pub(super) fn new(field: Field, sim: &Sim, edited: Option<&Sim>) -> Self {
        let (tick, before, after) = (sim.tick(), field.read(sim.world()), field.read(edited.unwrap_or(sim).world()));
        let change = (before != after).then_some(Change { tick, cause: Cause::Edit, before, after });
        Self { field, until: tick, unchanged_after: tick, stretch: None, is_open: change.is_none(), change }
    }

    pub(crate) fn field(&self) -> &Field {
        &self.field
    }

    /// The tick that it was asked at.
    pub(crate) fn until(&self) -> u64 {
        self.until
    }

    /// The tick that it has looked back to.
    pub(crate) fn looked_back_to(&self) -> u64 {
        self.unchanged_after
    }

    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// The answer, once it is no longer open. There is none if the field has been as it is from the start.
    pub(crate) fn change(&self) -> Option<&Change> {
        self.change.as_ref().filter(|_| !self.is_open)
    }

    pub(super) fn go_on(&mut self, past: &Past, has_time: &mut dyn FnMut() -> bool) {
        while self.unchanged_after > past.first() {
            let (mut sim, from) = self.stretch.take().unwrap_or_else(|| {
                let moment = past.moment_before(self.unchanged_after - 1);
                (moment.clone(), moment.tick())
            });
            if self.watch_tick(&mut sim, past) && sim.tick() < self.unchanged_after {
                self.stretch = Some((sim, from));
            } else if self.change.is_some() {
                break;
            } else {
                self.unchanged_after = from;
            }
            if !has_time() {
                return;
            }
        }
        self.is_open = false;
    }

    /// Says whether the tick was completed, as it was before unless the game is not deterministic.
    fn watch_tick(&mut self, sim: &mut Sim, past: &Past) -> bool {
        let (tick, mut value) = (sim.tick() + 1, self.field.read(sim.world()));
        let input = past.tape().input(tick);
        let mut look = |tick, cause: &dyn Fn() -> Cause, world: &World| {
            let after = self.field.read(world);
            if after != value {
                let before = std::mem::replace(&mut value, after.clone());
                self.change = Some(Change { tick, cause: cause(), before, after });
            }
        };
        if !input.world_edits().is_empty()
            && let Ok((edited, _)) = super::changes::with_edits(sim, input.world_edits())
        {
            look(tick - 1, &|| Cause::Edit, edited.world());
        }
        let mut is_input = true;
        let stepped = sim.step_observed(&input, &mut |system, world| {
            let is_input = std::mem::take(&mut is_input);
            look(tick, &|| if is_input { Cause::Input } else { Cause::System(system.into()) }, world);
        });
        stepped.is_ok()
    }
}
