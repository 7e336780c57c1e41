use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;

/// What the solver holds for each of some entities, in slot order, so that a query can be walked beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::bodies) struct Links<L>(Vec<(Entity, L)>);

impl<L> Default for Links<L> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// A difference between the entities and their links.
pub(super) enum Step<'a, L, T> {
    /// The entity has no link; one is to be returned.
    Add(Entity, T),
    /// The entity has a link, which may be out of date.
    Update(Entity, T, &'a mut L),
    /// The link's entity no longer wants one.
    Remove(&'a L),
}

impl<L> Links<L> {
    pub(in crate::bodies) fn get(&self, entity: Entity) -> Option<&L> {
        let found = self.0.binary_search_by_key(&entity.index(), |(linked, _)| linked.index()).ok()?;
        let (linked, link) = &self.0[found];
        (*linked == entity).then_some(link)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, &mut L)> {
        self.0.iter_mut().map(|(entity, link)| (*entity, link))
    }

    /// Whether there is a link for each of `wanted` and no other, and each one `says` what is wanted.
    #[inline]
    pub(super) fn agree_with<T>(
        &self,
        wanted: impl IntoIterator<Item = (Entity, T)>,
        says: impl Fn(&L, T) -> bool,
    ) -> bool {
        let mut links = self.0.iter();
        let agrees = |(entity, item)| links.next().is_some_and(|(linked, link)| *linked == entity && says(link, item));
        wanted.into_iter().all(agrees) && links.next().is_none()
    }

    /// Brings the links into line with `wanted`, which comes in slot order.
    pub(super) fn reconcile<T, E>(
        &mut self,
        wanted: impl IntoIterator<Item = (Entity, T)>,
        mut apply: impl FnMut(Step<'_, L, T>) -> Result<Option<L>, E>,
    ) -> Result<(), E> {
        let old = self.0.len();
        // Links before `kept` are settled, and those from there to `next` are removed.
        let (mut kept, mut next) = (0, 0);
        for (entity, item) in wanted {
            while next < old && self.0[next].0 != entity && self.0[next].0.index() <= entity.index() {
                apply(Step::Remove(&self.0[next].1))?;
                next += 1;
            }
            if next < old && self.0[next].0 == entity {
                apply(Step::Update(entity, item, &mut self.0[next].1))?;
                if kept != next {
                    self.0.swap(kept, next);
                }
                (kept, next) = (kept + 1, next + 1);
            } else if let Some(link) = apply(Step::Add(entity, item))? {
                self.0.push((entity, link));
            }
        }
        for (_, link) in &self.0[next..old] {
            apply(Step::Remove(link))?;
        }
        self.0.drain(kept..old);
        if self.0.len() > kept {
            self.0.sort_unstable_by_key(|(entity, _)| entity.index());
        }
        Ok(())
    }
}
