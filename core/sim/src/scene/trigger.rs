use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, EventReader, EventWriter, Query};

use crate::{Collision, Symbol};

/// Sends a [`Triggered`] event under each of its names when a body enters or touches this entity's collider.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trigger {
    /// The names to send.
    pub names: Vec<Symbol>,
}

impl Trigger {
    /// A trigger with these names.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { names: names.into_iter().map(Symbol::new).collect() }
    }
}

/// A body entered a [`Trigger`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Triggered {
    /// One of the trigger's names.
    pub name: Symbol,
    /// The entity with the trigger.
    pub trigger: Entity,
    /// The entity that entered.
    pub by: Entity,
}

pub(crate) fn fire_triggers(
    collisions: EventReader<Collision>,
    triggers: Query<&Trigger>,
    mut triggered: EventWriter<Triggered>,
) {
    for collision in collisions.iter().filter(|collision| collision.began()) {
        for (trigger, by) in [(collision.a, collision.b), (collision.b, collision.a)] {
            for &name in triggers.get(trigger).into_iter().flat_map(|found| &found.names) {
                triggered.send(Triggered { name, trigger, by });
            }
        }
    }
}
