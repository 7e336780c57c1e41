//! Comparing the world with what a watcher last saw.

use std::any::TypeId;
use std::mem::take;

use super::{Memory, PlainFilter, Watcher, Watchers};
use crate::error::Result;
use crate::state::{Canonical, HashMode};
use crate::storage::{Presence, split};
use crate::{Component, Entity, Query, World};

/// The news of each watcher of the running function. Its memory is used again for the next.
#[derive(Default)]
pub(crate) struct Bulletin {
    ids: Vec<TypeId>,
    news: Vec<News>,
}

impl Bulletin {
    pub(super) fn gather(world: &mut World, watchers: &[Watcher], in_tick: bool) -> Result<()> {
        let mut bulletin = take(&mut world.scratch.bulletin);
        bulletin.withdraw();
        bulletin.news.resize_with(bulletin.news.len().max(watchers.len()), News::default);
        for (Watcher { watch, memory }, news) in watchers.iter().zip(&mut bulletin.news) {
            let memory = memory.filter(|_| in_tick);
            news.clear();
            (watch.look)(news, world, memory)?;
            if let Some(memory) = memory {
                news.remember(world, memory);
            }
            bulletin.ids.push(watch.id);
        }
        world.scratch.bulletin = bulletin;
        Ok(())
    }

    #[inline]
    pub(super) fn withdraw(&mut self) {
        self.ids.clear();
    }

    pub(super) fn news(&self, id: TypeId) -> Option<&News> {
        self.ids.iter().position(|other| *other == id).map(|number| &self.news[number])
    }
}

#[derive(Default)]
pub(super) struct News {
    /// For each page, the slots whose entity or value is new.
    pub(super) fresh: Vec<Presence>,
    /// In slot order.
    pub(super) gone: Vec<Entity>,
    seen: Vec<(Entity, u64)>,
    pages: Vec<Option<u64>>,
    bytes: Vec<u8>,
}

fn recall(world: &World, memory: Option<usize>) -> Option<&Memory> {
    world.resource::<Watchers>().0.get(memory?)
}

impl News {
    fn clear(&mut self) {
        self.fresh.clear();
        self.gone.clear();
        self.seen.clear();
        self.pages.clear();
    }

    pub(super) fn of_matches<F: PlainFilter>(&mut self, world: &mut World, memory: Option<usize>) -> Result<()> {
        let matches = Query::<Entity, F>::reading(world)?.into_iter().map(|entity| (entity, ()));
        self.compare(recall(world, memory), matches, |_, (), _| 0);
        Ok(())
    }

    pub(super) fn of_values<T: Component>(&mut self, world: &mut World, memory: Option<usize>) -> Result<()> {
        let (mut canonical, mut pages) = (Canonical::new(HashMode::Cached), take(&mut self.pages));
        canonical.bytes = take(&mut self.bytes);
        let column = world.schema.column::<T>()?;
        world.state.column_mut::<T>(column).list_hashes(&mut canonical, &mut pages);
        // A value that cannot be hashed is for the world's hash to report.
        canonical.allow_nan = true;
        let memory = recall(world, memory);
        let is_untouched = |page: usize| {
            pages[page].is_some() && memory.is_some_and(|memory| memory.pages.get(page) == Some(&pages[page]))
        };
        self.compare(memory, world.query::<(Entity, &T)>().into_iter(), |entity, value, before| {
            let known = before.filter(|_| is_untouched(split(entity.index()).0));
            known.or_else(|| canonical.digest(|out| value.serialize(out))).unwrap_or(0)
        });
        (self.bytes, self.pages) = (canonical.bytes, pages);
        Ok(())
    }

    /// Walks the entities of now beside those of the memory. `digest` is also given the remembered one.
    fn compare<V>(
        &mut self,
        memory: Option<&Memory>,
        now: impl Iterator<Item = (Entity, V)>,
        mut digest: impl FnMut(Entity, V, Option<u64>) -> u64,
    ) {
        let mut old = memory.map_or(&[][..], |memory| &memory.seen).iter().copied().peekable();
        now.for_each(|(entity, value)| {
            while let Some((gone, _)) = old.next_if(|(seen, _)| *seen != entity && seen.index() <= entity.index()) {
                self.gone.push(gone);
            }
            let before = old.next_if(|(seen, _)| *seen == entity).map(|(_, digest)| digest);
            let digest = digest(entity, value, before);
            if before != Some(digest) {
                let (page, slot) = split(entity.index());
                self.fresh.resize(page + 1, Presence::EMPTY);
                self.fresh[page].set(slot);
            }
            self.seen.push((entity, digest));
        });
        self.gone.extend(old.map(|(gone, _)| gone));
    }

    /// Without news the memory is left alone, and so stays shared and keeps its hash.
    fn remember(&self, world: &mut World, memory: usize) {
        let is_quiet = self.fresh.is_empty() && self.gone.is_empty();
        if recall(world, Some(memory)).is_some_and(|memory| !is_quiet || memory.pages != self.pages) {
            let memory = &mut world.resource_mut::<Watchers>().0[memory];
            memory.seen.clone_from(&self.seen);
            memory.pages.clone_from(&self.pages);
        }
    }
}
