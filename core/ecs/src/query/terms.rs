//! The single things that a query can ask for, and filter on.
#![expect(unsafe_code, reason = "hands out disjoint `&mut` items from a shared world")]

use std::any::{TypeId, type_name};
use std::marker::PhantomData;

use super::{Matcher, OnlyReads, QueryData, QueryFilter, Term, Usage};
use crate::error::Result;
use crate::storage::{PAGE_SLOTS, PageView, Pages, Slots};
use crate::{Component, Entity, World};

/// Keeps the entities that have a `T`.
pub struct With<T>(PhantomData<T>);

/// Keeps the entities that have no `T`.
pub struct Without<T>(PhantomData<T>);

/// Gives whether the entity has a `T`, without borrowing it.
pub struct Has<T>(PhantomData<T>);

/// The pages of one column.
pub struct ColumnSource<'w, T>(&'w Pages<T>);

impl<T> Clone for ColumnSource<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ColumnSource<'_, T> {}

impl<'w, T: Component> ColumnSource<'w, T> {
    #[inline(always)]
    fn new(world: &'w World, column: usize) -> Self {
        Self(world.state.column(column).pages())
    }

    #[inline(always)]
    fn view(self, page: usize) -> PageView<'w, T> {
        if let Some(Some(page)) = self.0.get(page) { page.get().view() } else { PageView::EMPTY }
    }
}

macro_rules! borrow_matcher {
    ($borrow:ty, $usage:ident, $lookup:ident) => {
        impl<T: Component> Matcher for $borrow {
            type Source<'w> = ColumnSource<'w, T>;
            type View<'w> = PageView<'w, T>;

            #[inline(always)]
            fn terms(each: &mut impl FnMut(Term)) {
                each(Term::of::<T>(Usage::$usage, true));
            }

            #[inline(always)]
            fn source(world: &World) -> Result<Self::Source<'_>> {
                Ok(ColumnSource::new(world, world.schema.$lookup(TypeId::of::<T>(), type_name::<T>())?))
            }

            #[inline(always)]
            fn view(source: Self::Source<'_>, page: usize) -> Self::View<'_> {
                source.view(page)
            }

            #[inline(always)]
            fn some(view: Self::View<'_>) -> u64 {
                view.present().occupied()
            }

            #[inline(always)]
            fn all(view: Self::View<'_>) -> u64 {
                view.present().full()
            }

            #[inline(always)]
            fn mask(view: Self::View<'_>, word: usize) -> u64 {
                view.present().mask(word)
            }
        }
    };
}
borrow_matcher!(&T, Read, find_column);
borrow_matcher!(&mut T, Write, find_writable_column);

macro_rules! filter {
    ($filter:ty, $present:literal) => {
        impl<T: Component> QueryFilter for $filter {}

        impl<T: Component> Matcher for $filter {
            type Source<'w> = ColumnSource<'w, T>;
            // A filter borrows nothing, so another query may replace its page with a copy. It looks the page up anew.
            type View<'w> = (ColumnSource<'w, T>, usize);

            #[inline(always)]
            fn terms(each: &mut impl FnMut(Term)) {
                each(Term::of::<T>(Usage::Filter, $present));
            }

            #[inline(always)]
            fn source(world: &World) -> Result<Self::Source<'_>> {
                Ok(ColumnSource::new(world, world.schema.find_column(TypeId::of::<T>(), type_name::<T>())?))
            }

            #[inline(always)]
            fn view(source: Self::Source<'_>, page: usize) -> Self::View<'_> {
                (source, page)
            }

            #[inline(always)]
            fn some((source, page): Self::View<'_>) -> u64 {
                let present = source.view(page).present();
                if $present { present.occupied() } else { !present.full() }
            }

            #[inline(always)]
            fn all((source, page): Self::View<'_>) -> u64 {
                let present = source.view(page).present();
                if $present { present.full() } else { !present.occupied() }
            }

            #[inline(always)]
            fn mask((source, page): Self::View<'_>, word: usize) -> u64 {
                let mask = source.view(page).present().mask(word);
                if $present { mask } else { !mask }
            }
        }
    };
}
filter!(With<T>, true);
filter!(Without<T>, false);

/// # Safety
/// The cursor must serve for the offset, and there must be a value there.
#[inline(always)]
unsafe fn locate<T>(cursor: *mut T, offset: usize) -> *mut T {
    let pointer = cursor.wrapping_add(offset);
    // SAFETY: it points at a value. Saying so spares `Option<&T>` a test.
    unsafe { std::hint::assert_unchecked(!pointer.is_null()) };
    pointer
}

#[inline(always)]
fn prefetch<T>(_value: *const T) {
    #[cfg(target_arch = "x86_64")]
    if size_of::<T>() > 0 {
        // SAFETY: a prefetch accepts any address, and every x86-64 has SSE.
        unsafe { std::arch::x86_64::_mm_prefetch(_value.cast(), std::arch::x86_64::_MM_HINT_T0) };
    }
}

impl<T: Component> OnlyReads for &T {}

impl<T: Component> QueryData for &T {
    type Item<'a> = &'a T;
    type ReadItem<'w, 'q> = &'w T;
    type Cursor<'w> = *mut T;

    #[inline(always)]
    fn is_linear(view: Self::View<'_>) -> bool {
        view.is_indexed()
    }

    #[inline(always)]
    fn seek(view: Self::View<'_>, base: usize, offset: usize) -> Self::Cursor<'_> {
        view.pointer(base + offset).wrapping_sub(offset)
    }

    #[inline(always)]
    fn prefetch(cursor: Self::Cursor<'_>, offset: usize) {
        prefetch(cursor.wrapping_add(offset));
    }

    #[inline(always)]
    unsafe fn item<'a>(cursor: Self::Cursor<'_>, offset: usize) -> Self::Item<'a> {
        // SAFETY: the cursor serves for the slot, which has a value.
        unsafe { &*locate(cursor, offset) }
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>(cursor: Self::Cursor<'_>, offset: usize) -> Self::ReadItem<'w, 'q> {
        // SAFETY: the cursor serves for the slot, which has a value.
        unsafe { &*locate(cursor, offset) }
    }
}

impl<T: Component> QueryData for &mut T {
    type Item<'a> = &'a mut T;
    type ReadItem<'w, 'q> = &'q T;
    type Cursor<'w> = *mut T;

    const WRITES: bool = true;

    #[inline(always)]
    unsafe fn open(source: Self::Source<'_>, page: usize) {
        if let Some(Some(page)) = source.0.get(page) {
            // SAFETY: passed on from the caller; queries stay on one thread.
            unsafe { page.open_unchecked() };
        }
    }

    #[inline(always)]
    fn is_linear(view: Self::View<'_>) -> bool {
        view.is_indexed()
    }

    #[inline(always)]
    fn seek(view: Self::View<'_>, base: usize, offset: usize) -> Self::Cursor<'_> {
        view.pointer(base + offset).wrapping_sub(offset)
    }

    #[inline(always)]
    fn prefetch(cursor: Self::Cursor<'_>, offset: usize) {
        prefetch(cursor.wrapping_add(offset));
    }

    #[inline(always)]
    unsafe fn item<'a>(cursor: Self::Cursor<'_>, offset: usize) -> Self::Item<'a> {
        // SAFETY: the cursor serves for the slot, its page is open, and nothing else borrows its value.
        unsafe { &mut *locate(cursor, offset) }
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>(cursor: Self::Cursor<'_>, offset: usize) -> Self::ReadItem<'w, 'q> {
        // SAFETY: the cursor serves for the slot, which has a value.
        unsafe { &*locate(cursor, offset) }
    }
}

impl<T: Component> Matcher for Has<T> {
    type Source<'w> = ColumnSource<'w, T>;
    type View<'w> = PageView<'w, T>;

    #[inline(always)]
    fn terms(each: &mut impl FnMut(Term)) {
        each(Term { present: None, ..Term::of::<T>(Usage::View, true) });
    }

    #[inline(always)]
    fn source(world: &World) -> Result<Self::Source<'_>> {
        <&T>::source(world)
    }

    #[inline(always)]
    fn view(source: Self::Source<'_>, page: usize) -> Self::View<'_> {
        source.view(page)
    }
}

impl<T: Component> OnlyReads for Has<T> {}

impl<T: Component> QueryData for Has<T> {
    type Item<'a> = bool;
    type ReadItem<'w, 'q> = bool;
    type Cursor<'w> = (Self::View<'w>, usize);

    #[inline(always)]
    fn seek(view: Self::View<'_>, base: usize, _: usize) -> Self::Cursor<'_> {
        (view, base)
    }

    #[inline(always)]
    unsafe fn item<'a>((view, base): Self::Cursor<'_>, offset: usize) -> Self::Item<'a> {
        view.present().contains(base + offset)
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>((view, base): Self::Cursor<'_>, offset: usize) -> Self::ReadItem<'w, 'q> {
        view.present().contains(base + offset)
    }
}

/// The allocator, which knows each slot's version.
#[derive(Clone, Copy)]
pub struct SlotSource<'w>(&'w Slots);

impl Matcher for Entity {
    type Source<'w> = SlotSource<'w>;
    /// The page's first slot, and its versions.
    type View<'w> = (usize, &'w [u32; PAGE_SLOTS]);

    #[inline(always)]
    fn terms(_: &mut impl FnMut(Term)) {}

    #[inline(always)]
    fn source(world: &World) -> Result<Self::Source<'_>> {
        Ok(SlotSource(&world.state.slots))
    }

    #[inline(always)]
    fn view(source: Self::Source<'_>, page: usize) -> Self::View<'_> {
        (page * PAGE_SLOTS, source.0.page_versions(page))
    }
}

impl OnlyReads for Entity {}

impl QueryData for Entity {
    type Item<'a> = Entity;
    type ReadItem<'w, 'q> = Entity;
    /// A slot, and the versions from there on.
    type Cursor<'w> = (u32, *const u32);

    #[inline(always)]
    fn seek((first, versions): Self::View<'_>, base: usize, _: usize) -> Self::Cursor<'_> {
        ((first + base) as u32, versions.as_ptr().wrapping_add(base))
    }

    #[inline(always)]
    unsafe fn item<'a>((slot, versions): Self::Cursor<'_>, offset: usize) -> Self::Item<'a> {
        // SAFETY: the offset is within the page, and no slot changes while a query exists.
        Entity::new(slot + offset as u32, unsafe { *versions.add(offset) })
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>(cursor: Self::Cursor<'_>, offset: usize) -> Self::ReadItem<'w, 'q> {
        // SAFETY: the item borrows nothing.
        unsafe { Self::item(cursor, offset) }
    }
}
