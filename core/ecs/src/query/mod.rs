//! Queries: the entities that have certain components, in slot order.
#![expect(unsafe_code, reason = "hands out disjoint `&mut` items from a shared world")]

mod compound;
mod data;
mod iter;
mod terms;

use std::marker::PhantomData;

pub(crate) use data::{Matcher, OnlyReads, Term, Usage};
pub use data::{QueryData, QueryFilter, ReadOnlyData};
use iter::Scan;
pub use iter::{QueryIter, QueryIterMut};
pub use terms::{Has, With, Without};

use crate::error::{Result, or_panic};
use crate::storage::{Roll, ones, split};
use crate::{Component, Entity, World};

/// The entities that have the components `Q` and pass the filter `F`. They come in slot order, whatever their history.
///
/// Two queries of one system may write the same component if no entity can match both: one must require a component
/// that the other excludes with [`Without`].
pub struct Query<'w, Q: QueryData, F: QueryFilter = ()> {
    world: &'w World,
    roll: Roll<'w>,
    data: Q::Source<'w>,
    filter: F::Source<'w>,
    /// Another query may be opening the pages whose masks this one reads.
    same_thread: PhantomData<*const ()>,
}

impl<'w, Q: QueryData, F: QueryFilter> Query<'w, Q, F> {
    /// # Safety
    /// For `'w`, nothing else may use the values that the query writes, or write those that it reads, and `Q` must
    /// pass `check_terms`. If another query borrows values from the same column, `open_pages` must have run.
    #[inline(always)]
    pub(crate) unsafe fn new(world: &'w World) -> Result<Self> {
        Ok(Self {
            world,
            roll: world.state.slots.roll(),
            data: Q::source(world)?,
            filter: F::source(world)?,
            same_thread: PhantomData,
        })
    }

    #[inline(always)]
    pub(crate) fn reading(world: &'w World) -> Result<Self>
    where
        Q: ReadOnlyData,
    {
        // SAFETY: the query only reads, and nothing writes to a world that safe code has borrowed.
        unsafe { Self::new(world) }
    }

    #[inline(always)]
    pub(crate) fn exclusive(world: &'w mut World) -> Result<Self> {
        Self::check_terms()?;
        // SAFETY: the query has the world to itself.
        unsafe { Self::new(world) }
    }

    /// Refuses a query such as `(&mut T, &T)`.
    #[inline(always)]
    fn check_terms() -> Result<()> {
        let mut repeated = None;
        Q::terms(&mut |term| {
            let mut clashes = 0;
            Q::terms(&mut |other| clashes += usize::from(term.clashes(&other)));
            if term.is_repeated(clashes) {
                repeated = Some(term);
            }
        });
        repeated.map_or(Ok(()), |term| Err(term.repetition()))
    }

    /// Opens each page that the query could write, so that none is copied under another query's borrow.
    pub(crate) fn open_pages(world: &mut World) -> Result<()> {
        let (slots, source) = (&world.state.slots, <(Q, F)>::source(world)?);
        for page in 0..slots.page_count() {
            let (living, view) = (slots.living(page), <(Q, F)>::view(source, page));
            for word in ones(living.occupied() & <(Q, F)>::some(view)) {
                if living.mask(word) & <(Q, F)>::mask(view, word) != 0 {
                    // SAFETY: nothing else borrows the world.
                    unsafe { Q::open(source.0, page) };
                    break;
                }
            }
        }
        Ok(())
    }

    /// Keeps only the entities that have a `T`. It panics if `T` is not registered.
    #[track_caller]
    pub fn with<T: Component>(self) -> Query<'w, Q, (F, With<T>)> {
        self.narrow()
    }

    /// Keeps only the entities that have no `T`. It panics if `T` is not registered.
    #[track_caller]
    pub fn without<T: Component>(self) -> Query<'w, Q, (F, Without<T>)> {
        self.narrow()
    }

    #[track_caller]
    fn narrow<G: QueryFilter>(self) -> Query<'w, Q, (F, G)> {
        let Self { world, roll, data, filter, same_thread } = self;
        Query { world, roll, data, filter: (filter, or_panic(G::source(world))), same_thread }
    }

    /// The matches, for reading.
    #[inline(always)]
    pub fn iter(&self) -> QueryIter<'w, '_, Q, F> {
        // SAFETY: this scan does not write.
        QueryIter(unsafe { Scan::new(&self.world.state.slots, self.data, self.filter) }, PhantomData)
    }

    /// The matches, for writing.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> QueryIterMut<'w, '_, Q, F> {
        // SAFETY: the query may write its matches, and is borrowed exclusively.
        QueryIterMut(unsafe { Scan::new(&self.world.state.slots, self.data, self.filter) }, PhantomData)
    }

    /// Calls `visit` with each match. This is faster than a `for` loop where the compiler can vectorise the body.
    #[inline]
    pub fn for_each<'q>(&'q mut self, visit: impl FnMut(Q::Item<'q>)) {
        self.iter_mut().for_each(visit);
    }

    /// Whether the entity is alive and matches.
    #[inline(always)]
    pub fn contains(&self, entity: Entity) -> bool {
        let (page, slot) = split(entity.index());
        self.roll.contains(entity)
            && Q::matches(Q::view(self.data, page), slot)
            && F::matches(F::view(self.filter, page), slot)
    }

    /// One entity's item, for reading.
    #[inline(always)]
    pub fn get(&self, entity: Entity) -> Option<Q::ReadItem<'w, '_>> {
        if !self.contains(entity) {
            return None;
        }
        let (page, slot) = split(entity.index());
        // SAFETY: the entity is a living match, and the query cannot write while it is borrowed.
        Some(unsafe { Q::read_item(Q::seek(Q::view(self.data, page), slot, 0), 0) })
    }

    /// One entity's item, for writing.
    #[inline(always)]
    pub fn get_mut(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        if !self.contains(entity) {
            return None;
        }
        let (page, slot) = split(entity.index());
        // SAFETY: the entity is a living match, and the query is borrowed exclusively.
        unsafe {
            Q::open(self.data, page);
            Some(Q::item(Q::seek(Q::view(self.data, page), slot, 0), 0))
        }
    }

    /// The only match, or `None` if there are none or several.
    pub fn single(&self) -> Option<Q::ReadItem<'w, '_>> {
        only(self.iter())
    }

    /// The only match, for writing, or `None` if there are none or several.
    pub fn single_mut(&mut self) -> Option<Q::Item<'_>> {
        only(self.iter_mut())
    }

    /// The number of matches.
    pub fn count(&self) -> usize {
        self.iter().count()
    }

    /// Whether nothing matches.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

fn only<T>(items: impl Iterator<Item = T>) -> Option<T> {
    // One call of `next`, since each is inlined.
    let mut first = None;
    for item in items {
        if first.replace(item).is_some() {
            return None;
        }
    }
    first
}

impl<'w, Q: QueryData, F: QueryFilter> IntoIterator for Query<'w, Q, F> {
    type Item = Q::Item<'w>;
    type IntoIter = QueryIterMut<'w, 'w, Q, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        // SAFETY: the query may write its matches, and is used up.
        QueryIterMut(unsafe { Scan::new(&self.world.state.slots, self.data, self.filter) }, PhantomData)
    }
}

impl<'w, 'q, Q: QueryData, F: QueryFilter> IntoIterator for &'q Query<'w, Q, F> {
    type Item = Q::ReadItem<'w, 'q>;
    type IntoIter = QueryIter<'w, 'q, Q, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'w, 'q, Q: QueryData, F: QueryFilter> IntoIterator for &'q mut Query<'w, Q, F> {
    type Item = Q::Item<'q>;
    type IntoIter = QueryIterMut<'w, 'q, Q, F>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
