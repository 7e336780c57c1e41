//! The filters and the parameter that report changes.

use std::any::TypeId;
use std::iter::Copied;
use std::marker::PhantomData;
use std::slice;

use super::Watch;
use crate::error::Result;
use crate::query::{Matcher, Term};
use crate::storage::Presence;
use crate::{Component, Entity, QueryFilter, With, Without, World};

/// Keeps the entities that have a `T` and had none when this system last ran.
pub type Added<T> = StartedMatching<With<T>>;

/// A system parameter: the entities that had a `T` when this system last ran, and have lost it or been despawned.
pub type Removed<'w, T> = StoppedMatching<'w, With<T>>;

/// Keeps the entities whose `T` is new, or differs from what it was when this system last began to run. Borrowing a
/// value for writing, or writing the same value again, is no change.
pub struct Changed<T>(PhantomData<T>);

/// Keeps the entities that pass the filter `F`, and did not when this system last ran. At its first run, that is all
/// that pass.
pub struct StartedMatching<F>(PhantomData<F>);

/// A system parameter: the entities that passed the filter `F` when this system last ran, and do not now. They come in
/// slot order, and some may have been despawned.
pub struct StoppedMatching<'w, F>(&'w [Entity], PhantomData<fn() -> F>);

/// A filter that asks only about the present: [`With`], [`Without`], or a tuple of them.
#[diagnostic::on_unimplemented(message = "`{Self}` is not `With`, `Without` or a tuple of them")]
pub trait PlainFilter: QueryFilter + Plain + 'static {}

/// Seals [`PlainFilter`].
#[diagnostic::on_unimplemented(message = "`{Self}` is not `With`, `Without` or a tuple of them")]
pub trait Plain {}

impl<F: QueryFilter + Plain + 'static> PlainFilter for F {}
impl<T> Plain for With<T> {}
impl<T> Plain for Without<T> {}

macro_rules! plain {
    ($($name:ident $index:tt)*) => {
        impl<$($name: Plain),*> Plain for ($($name,)*) {}
    };
}
for_each_tuple!(plain);

/// For each page, the slots that a watcher has news of.
#[derive(Clone, Copy)]
pub struct Marks<'w>(&'w [Presence]);

/// One page of [`Marks`].
#[derive(Clone, Copy)]
pub struct PageMarks<'w>(&'w Presence);

/// `$implied` is what every marked entity passes.
macro_rules! filter {
    ($filter:ident<$name:ident: $bound:ident>, $implied:ty, $watch:ident) => {
        impl<$name: $bound> QueryFilter for $filter<$name> {}

        impl<$name: $bound> Matcher for $filter<$name> {
            type Source<'w> = Marks<'w>;
            type View<'w> = PageMarks<'w>;

            fn terms(each: &mut impl FnMut(Term)) {
                <$implied>::terms(each);
            }

            fn watches(each: &mut impl FnMut(Watch)) {
                each(Watch::$watch::<$name>());
            }

            fn source(world: &World) -> Result<Self::Source<'_>> {
                <$implied>::source(world)?;
                let news = world.scratch.bulletin.news(Watch::$watch::<$name>().id);
                Ok(Marks(news.map_or(&[], |news| &news.fresh)))
            }

            #[inline(always)]
            fn view(source: Self::Source<'_>, page: usize) -> Self::View<'_> {
                PageMarks(source.0.get(page).unwrap_or(&Presence::EMPTY))
            }

            #[inline(always)]
            fn some(view: Self::View<'_>) -> u64 {
                view.0.occupied()
            }

            #[inline(always)]
            fn all(view: Self::View<'_>) -> u64 {
                view.0.full()
            }

            #[inline(always)]
            fn mask(view: Self::View<'_>, word: usize) -> u64 {
                view.0.mask(word)
            }
        }
    };
}
filter!(Changed<T: Component>, With<T>, values);
filter!(StartedMatching<F: PlainFilter>, F, matches);

impl<'w, F: PlainFilter> StoppedMatching<'w, F> {
    pub(crate) fn new(world: &'w World) -> Self {
        Self(world.scratch.bulletin.news(TypeId::of::<F>()).map_or(&[], |news| &news.gone), PhantomData)
    }
}

impl<'w, F> StoppedMatching<'w, F> {
    /// The entities. Iterating does not use them up.
    pub fn iter(&self) -> Copied<slice::Iter<'w, Entity>> {
        self.0.iter().copied()
    }

    /// Whether the entity is one of them.
    pub fn contains(&self, entity: Entity) -> bool {
        self.0.binary_search(&entity).is_ok()
    }

    /// The number of entities.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'w, F> IntoIterator for StoppedMatching<'w, F> {
    type Item = Entity;
    type IntoIter = Copied<slice::Iter<'w, Entity>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'w, F> IntoIterator for &StoppedMatching<'w, F> {
    type Item = Entity;
    type IntoIter = Copied<slice::Iter<'w, Entity>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
