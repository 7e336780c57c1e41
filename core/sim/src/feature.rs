use verbatick_ecs::{Registry, ScheduleBuilder, World};

use crate::Error;

/// A part of the engine, with what a game has declared for it.
pub(crate) trait Feature {
    /// Registers its types and constants.
    fn register(&self, _registry: &mut Registry) {}

    /// Says what is wrong with the game's declarations. The world has every type, and no entities.
    fn mistakes(&self, _world: &World) -> Vec<String> {
        Vec::new()
    }

    /// Adds the systems that run only in ticks.
    fn add_simulation(&self, _schedule: &mut ScheduleBuilder) {}

    /// Adds the systems that also run at start-up, since the first frame needs them as much as any other.
    fn add_presentation(&self, _schedule: &mut ScheduleBuilder) {}

    /// Readies the world, before the first level is loaded.
    fn start(&self, _world: &mut World) -> Result<(), Error> {
        Ok(())
    }
}

/// A mistake for each name of a `kind` that is declared more than once.
pub(crate) fn declared_twice<'a>(kind: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_unstable();
    let repeated = names.chunk_by(PartialEq::eq).filter(|same| same.len() > 1);
    repeated.map(|same| format!("the {kind} {:?} is declared twice", same[0])).collect()
}
