//! Particles. The world records only when and where they were born, and each frame works out the rest.

mod burst;
mod check;
mod effect;
mod emit;
mod emitter;
mod flight;
mod record;
mod show;
mod spread;

pub use burst::Burst;
pub use effect::{ParticleEffect, SpawnShape};
pub use emitter::Emitter;
use record::Record;
pub(crate) use show::{Sight, show_particles};
pub use spread::Spread;
use verbatick_ecs::{IntoSystem, Registry, ScheduleBuilder, World};

/// Removes every particle that is in the air. Emitters go on.
pub fn clear_particles(world: &mut World) {
    if !world.resource::<Record>().clouds.is_empty() {
        world.resource_mut::<Record>().clouds.clear();
    }
}

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {}

impl crate::feature::Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry
            .component_with_defaults::<Emitter>("emitter")
            .event::<Burst>("particle_burst")
            .resource("verbatick.particles", Record::default());
    }

    fn add_simulation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(emit::emit_particles.in_group(crate::PARTICLES));
    }
}
