//! Options and tuples of query data.
#![expect(unsafe_code, reason = "passes on the promises that its callers make")]

use super::{Matcher, OnlyReads, QueryData, QueryFilter, Term};
use crate::World;
use crate::error::Result;
use crate::watch::Watch;

impl<Q: QueryData> Matcher for Option<Q> {
    type Source<'w> = Q::Source<'w>;
    type View<'w> = Q::View<'w>;

    #[inline(always)]
    fn terms(each: &mut impl FnMut(Term)) {
        Q::terms(&mut |term| each(Term { present: None, ..term }));
    }

    #[inline(always)]
    fn source(world: &World) -> Result<Self::Source<'_>> {
        Q::source(world)
    }

    #[inline(always)]
    fn view(source: Self::Source<'_>, page: usize) -> Self::View<'_> {
        Q::view(source, page)
    }
}

impl<Q: OnlyReads> OnlyReads for Option<Q> {}

impl<Q: QueryData> QueryData for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type ReadItem<'w, 'q> = Option<Q::ReadItem<'w, 'q>>;
    // Each value is sought on its own, so a rare component does not slow the others down.
    type Cursor<'w> = (Q::View<'w>, usize);

    const WRITES: bool = Q::WRITES;

    #[inline(always)]
    unsafe fn open(source: Self::Source<'_>, page: usize) {
        // SAFETY: passed on from the caller.
        unsafe { Q::open(source, page) }
    }

    #[inline(always)]
    fn seek(view: Self::View<'_>, base: usize, _: usize) -> Self::Cursor<'_> {
        (view, base)
    }

    #[inline(always)]
    unsafe fn item<'a>((view, base): Self::Cursor<'_>, offset: usize) -> Self::Item<'a> {
        if Q::matches(view, base + offset) {
            // SAFETY: the slot matches `Q`; the rest is passed on from the caller.
            Some(unsafe { Q::item(Q::seek(view, base + offset, 0), 0) })
        } else {
            None
        }
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>((view, base): Self::Cursor<'_>, offset: usize) -> Self::ReadItem<'w, 'q> {
        if Q::matches(view, base + offset) {
            // SAFETY: the slot matches `Q`; the rest is passed on from the caller.
            Some(unsafe { Q::read_item(Q::seek(view, base + offset, 0), 0) })
        } else {
            None
        }
    }
}

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($name: Matcher),*> Matcher for ($($name,)*) {
            type Source<'w> = ($($name::Source<'w>,)*);
            type View<'w> = ($($name::View<'w>,)*);

            #[inline(always)]
            fn terms(each: &mut impl FnMut(Term)) {
                $($name::terms(each);)*
            }

            fn watches(each: &mut impl FnMut(Watch)) {
                $($name::watches(each);)*
            }

            #[inline(always)]
            fn source(world: &World) -> Result<Self::Source<'_>> {
                Ok(($($name::source(world)?,)*))
            }

            #[inline(always)]
            fn view(source: Self::Source<'_>, page: usize) -> Self::View<'_> {
                ($($name::view(source.$index, page),)*)
            }

            #[inline(always)]
            fn some(view: Self::View<'_>) -> u64 {
                u64::MAX $(& $name::some(view.$index))*
            }

            #[inline(always)]
            fn all(view: Self::View<'_>) -> u64 {
                u64::MAX $(& $name::all(view.$index))*
            }

            #[inline(always)]
            fn mask(view: Self::View<'_>, word: usize) -> u64 {
                u64::MAX $(& $name::mask(view.$index, word))*
            }
        }

        impl<$($name: QueryFilter),*> QueryFilter for ($($name,)*) {}
        impl<$($name: OnlyReads),*> OnlyReads for ($($name,)*) {}

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($name: QueryData),*> QueryData for ($($name,)*) {
            type Item<'a> = ($($name::Item<'a>,)*);
            type ReadItem<'w, 'q> = ($($name::ReadItem<'w, 'q>,)*);
            type Cursor<'w> = ($($name::Cursor<'w>,)*);

            const WRITES: bool = false $(| $name::WRITES)*;

            #[inline(always)]
            unsafe fn open(source: Self::Source<'_>, page: usize) {
                $(
                    // SAFETY: passed on from the caller.
                    unsafe { $name::open(source.$index, page) };
                )*
            }

            #[inline(always)]
            fn is_linear(view: Self::View<'_>) -> bool {
                true $(& $name::is_linear(view.$index))*
            }

            #[inline(always)]
            fn prefetch(cursor: Self::Cursor<'_>, offset: usize) {
                $($name::prefetch(cursor.$index, offset);)*
            }

            #[inline(always)]
            fn seek(view: Self::View<'_>, base: usize, offset: usize) -> Self::Cursor<'_> {
                ($($name::seek(view.$index, base, offset),)*)
            }

            #[inline(always)]
            unsafe fn item<'a>(cursor: Self::Cursor<'_>, offset: usize) -> Self::Item<'a> {
                ($(
                    // SAFETY: a match of the tuple matches each part; the rest is passed on from the caller.
                    unsafe { $name::item(cursor.$index, offset) },
                )*)
            }

            #[inline(always)]
            unsafe fn read_item<'w, 'q>(cursor: Self::Cursor<'_>, offset: usize) -> Self::ReadItem<'w, 'q> {
                ($(
                    // SAFETY: a match of the tuple matches each part; the rest is passed on from the caller.
                    unsafe { $name::read_item(cursor.$index, offset) },
                )*)
            }
        }
    };
}
for_each_tuple!(tuple);
