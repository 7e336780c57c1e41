//! Tweens: fields that move to a value over time.

mod amount;
mod check;
mod ease;
mod field;
mod play;
mod run;
mod script;
mod steer;

pub use amount::Tweenable;
pub(crate) use amount::blend;
pub use ease::Ease;
pub use field::Field;
use field::{Accessor, Fields};
pub use run::TweenFinished;
pub(crate) use run::for_each_with;
pub use script::Tween;
use verbatick_ecs::{Component, IntoSystem, Registry, ScheduleBuilder, World};

use crate::feature::{Feature, declared_twice};
use crate::{Game, PHYSICS, TWEENS};

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    fields: Vec<Accessor>,
}

impl Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry
            .component_with_defaults::<Tween>("tween")
            .component::<steer::Steered>("verbatick.steered")
            .event::<TweenFinished>("tween_finished")
            .constant(Fields::with_built_in(&self.fields));
    }

    fn mistakes(&self, world: &World) -> Vec<String> {
        declared_twice("tween field", world.resource::<Fields>().names())
    }

    fn add_simulation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(run::play_tweens.in_group(TWEENS)).system(steer::note_steered.after(PHYSICS));
    }
}

/// # Tweens
impl Game {
    /// Lets tweens move a part of a component, as in `tween_field(GLOW, |lamp: &mut Lamp| &mut lamp.glow)`.
    pub fn tween_field<C: Component, T: Tweenable>(mut self, field: Field<T>, part: fn(&mut C) -> &mut T) -> Self {
        self.tweens.fields.push(Accessor::to_part(field, part));
        self
    }
}
