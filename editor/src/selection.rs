use std::collections::BTreeSet;
use std::sync::Arc;

use verbatick_ecs::{Entity, World};

/// The entities that the editor's tools work on. Some may be absent from the tick that is shown, and be there again
/// in another.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Selection {
    /// Shared, so that a cache can keep a copy of a large selection, and see at once that it is still the same.
    members: Arc<BTreeSet<Entity>>,
    /// The one that was picked last, which the inspector shows.
    primary: Option<Entity>,
}

impl Selection {
    pub(crate) fn of(entities: impl IntoIterator<Item = Entity>) -> Self {
        let mut selection = Self::default();
        selection.extend(entities);
        selection
    }

    pub(crate) fn extend(&mut self, entities: impl IntoIterator<Item = Entity>) {
        Arc::make_mut(&mut self.members).extend(entities.into_iter().inspect(|entity| self.primary = Some(*entity)));
    }

    pub(crate) fn toggle(&mut self, entity: Entity) {
        if Arc::make_mut(&mut self.members).remove(&entity) {
            self.primary = self.primary.filter(|primary| *primary != entity).or(self.members.last().copied());
        } else {
            self.extend([entity]);
        }
    }

    pub(crate) fn contains(&self, entity: Entity) -> bool {
        self.members.contains(&entity)
    }

    pub(crate) fn primary(&self) -> Option<Entity> {
        self.primary
    }

    pub(crate) fn living<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Entity> + 'a {
        self.members.iter().copied().filter(|entity| world.contains(*entity))
    }

    /// Those that are under no other of them, and so take the rest along.
    pub(crate) fn roots<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Entity> + 'a {
        let ancestors = |entity| std::iter::successors(world.parent(entity), |above| world.parent(*above));
        self.living(world).filter(move |entity| !ancestors(*entity).any(|above| self.contains(above)))
    }
}
