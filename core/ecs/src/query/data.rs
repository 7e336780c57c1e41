//! What a query can ask for, and filter on.
#![expect(unsafe_code, reason = "hands out disjoint `&mut` items from a shared world")]

use std::any::{TypeId, type_name};
use std::marker::PhantomData;

use crate::error::Result;
use crate::storage::{PAGE_WORDS, Pages, Slots};
use crate::{Component, Entity, World};

/// One mention of a component in a query.
#[derive(Clone, Copy)]
pub struct Term {
    pub(crate) id: TypeId,
    pub(crate) type_name: &'static str,
    pub(crate) usage: Usage,
    /// Whether every match has the component (`true`), or lacks it (`false`), or may do either.
    pub(crate) present: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Usage {
    Filter,
    Read,
    Write,
}

impl Term {
    #[inline(always)]
    fn of<T: 'static>(usage: Usage, present: bool) -> Self {
        Self { id: TypeId::of::<T>(), type_name: type_name::<T>(), usage, present: Some(present) }
    }

    /// Whether the two could not both be borrowed from one entity.
    #[inline(always)]
    pub(crate) fn clashes(&self, other: &Self) -> bool {
        self.id == other.id && self.usage.min(other.usage) >= Usage::Read && self.usage.max(other.usage) == Usage::Write
    }
}

/// The part that data and filters share: which slots match. Other crates cannot name it, which seals both.
pub trait Matcher {
    /// The storage, looked up once for a query.
    type Source<'w>: Copy;

    /// Reports each component mentioned.
    fn terms(each: &mut impl FnMut(Term));
    /// Finds the storage.
    fn source(world: &World) -> Result<Self::Source<'_>>;
    /// The words of a page that may have matches.
    fn words(source: Self::Source<'_>, page: usize) -> u64;
    /// The slots of a word that match, if they are alive.
    fn mask(source: Self::Source<'_>, word: usize) -> u64;
}

/// What a [`Query`](crate::Query) gives for each entity: [`Entity`], `&T`, `&mut T`, an `Option` of one of these, or a
/// tuple of up to 12.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not something that a query can give",
    note = "use `Entity`, `&T`, `&mut T`, an `Option` or a tuple; `T` needs `Clone`, `Serialize` and `Deserialize`"
)]
pub trait QueryData: Matcher {
    /// The item of a query that is borrowed for writing.
    type Item<'a>;
    /// The item of a query that is borrowed for reading for `'q`, from a world that is borrowed for `'w`.
    type ReadItem<'w, 'q>;

    #[doc(hidden)]
    type Cursor: Copy;

    /// A cursor that is valid for no bit.
    #[doc(hidden)]
    const NOWHERE: Self::Cursor;

    /// Points at a word. It may drop high `bits`, but never the lowest; the cursor is valid for those that remain.
    ///
    /// # Safety
    /// `bits` must be living matches, at least one. With `WRITE`, the caller must be allowed to open their pages.
    #[doc(hidden)]
    unsafe fn seek<const WRITE: bool>(source: Self::Source<'_>, word: usize, bits: &mut u64) -> Self::Cursor;

    /// # Safety
    /// The cursor must be valid for `bit` and sought with `WRITE`, and nothing else may borrow what the item writes.
    #[doc(hidden)]
    unsafe fn item<'a>(cursor: Self::Cursor, bit: usize) -> Self::Item<'a>;

    /// # Safety
    /// The cursor must be valid for `bit`, and nothing may write the components while the item lives.
    #[doc(hidden)]
    unsafe fn read_item<'w, 'q>(cursor: Self::Cursor, bit: usize) -> Self::ReadItem<'w, 'q>;
}

/// [`QueryData`] without any `&mut`.
#[diagnostic::on_unimplemented(message = "`{Self}` writes, and only reading is allowed here")]
pub trait ReadOnlyData: QueryData {}

/// Which entities a [`Query`](crate::Query) keeps: [`With`], [`Without`], or a tuple of up to 12 that must all hold.
pub trait QueryFilter: Matcher {}

/// Keeps the entities that have a `T`.
pub struct With<T>(PhantomData<T>);

/// Keeps the entities that have no `T`.
pub struct Without<T>(PhantomData<T>);

/// The pages of one column.
pub struct ColumnSource<'w, T>(&'w Pages<T>);

impl<T> Clone for ColumnSource<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ColumnSource<'_, T> {}

impl<T: Component> ColumnSource<'_, T> {
    #[inline(always)]
    fn words(self, page: usize) -> u64 {
        if let Some(Some(page)) = self.0.get(page) { page.get().occupied() } else { 0 }
    }

    #[inline(always)]
    fn mask(self, word: usize) -> u64 {
        if let Some(Some(page)) = self.0.get(word / PAGE_WORDS) { page.get().mask(word) } else { 0 }
    }

    /// # Safety
    /// As for [`QueryData::seek`].
    #[inline(always)]
    unsafe fn seek<const WRITE: bool>(self, word: usize, bits: &mut u64) -> *mut T {
        // SAFETY: the word has matches, so its page exists; and the caller may open it.
        unsafe {
            let page = self.0.get_unchecked(word / PAGE_WORDS).as_ref().unwrap_unchecked();
            if WRITE {
                page.open_unchecked();
            }
            page.get().seek(word, bits)
        }
    }
}

macro_rules! column_matcher {
    ($matcher:ty, $usage:ident, $lookup:ident, $present:literal) => {
        impl<T: Component> Matcher for $matcher {
            type Source<'w> = ColumnSource<'w, T>;

            #[inline(always)]
            fn terms(each: &mut impl FnMut(Term)) {
                each(Term::of::<T>(Usage::$usage, $present));
            }

            #[inline(always)]
            fn source(world: &World) -> Result<Self::Source<'_>> {
                Ok(ColumnSource(world.state.column(world.schema.$lookup::<T>()?).pages()))
            }

            #[inline(always)]
            fn words(source: Self::Source<'_>, page: usize) -> u64 {
                if $present { source.words(page) } else { u64::MAX }
            }

            #[inline(always)]
            fn mask(source: Self::Source<'_>, word: usize) -> u64 {
                if $present { source.mask(word) } else { !source.mask(word) }
            }
        }
    };
}
column_matcher!(&T, Read, column, true);
column_matcher!(&mut T, Write, writable_column, true);
column_matcher!(With<T>, Filter, column, true);
column_matcher!(Without<T>, Filter, column, false);

impl<T: Component> QueryFilter for With<T> {}
impl<T: Component> QueryFilter for Without<T> {}
impl<T: Component> ReadOnlyData for &T {}

impl<T: Component> QueryData for &T {
    type Item<'a> = &'a T;
    type ReadItem<'w, 'q> = &'w T;
    type Cursor = *mut T;
    const NOWHERE: *mut T = std::ptr::null_mut();

    #[inline(always)]
    unsafe fn seek<const WRITE: bool>(source: Self::Source<'_>, word: usize, bits: &mut u64) -> *mut T {
        // SAFETY: passed on from the caller.
        unsafe { source.seek::<false>(word, bits) }
    }

    #[inline(always)]
    unsafe fn item<'a>(cursor: *mut T, bit: usize) -> Self::Item<'a> {
        // SAFETY: the cursor is valid for `bit`.
        unsafe { &*cursor.wrapping_add(bit) }
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>(cursor: *mut T, bit: usize) -> Self::ReadItem<'w, 'q> {
        // SAFETY: the cursor is valid for `bit`.
        unsafe { &*cursor.wrapping_add(bit) }
    }
}

impl<T: Component> QueryData for &mut T {
    type Item<'a> = &'a mut T;
    type ReadItem<'w, 'q> = &'q T;
    type Cursor = *mut T;
    const NOWHERE: *mut T = std::ptr::null_mut();

    #[inline(always)]
    unsafe fn seek<const WRITE: bool>(source: Self::Source<'_>, word: usize, bits: &mut u64) -> *mut T {
        // SAFETY: passed on from the caller.
        unsafe { source.seek::<WRITE>(word, bits) }
    }

    #[inline(always)]
    unsafe fn item<'a>(cursor: *mut T, bit: usize) -> Self::Item<'a> {
        // SAFETY: the cursor is valid for `bit`, its page is open, and nothing else borrows the value.
        unsafe { &mut *cursor.wrapping_add(bit) }
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>(cursor: *mut T, bit: usize) -> Self::ReadItem<'w, 'q> {
        // SAFETY: the cursor is valid for `bit`.
        unsafe { &*cursor.wrapping_add(bit) }
    }
}

/// The allocator, which knows each slot's version.
#[derive(Clone, Copy)]
pub struct SlotSource<'w>(&'w Slots);

impl Matcher for Entity {
    type Source<'w> = SlotSource<'w>;

    #[inline(always)]
    fn terms(_: &mut impl FnMut(Term)) {}

    #[inline(always)]
    fn source(world: &World) -> Result<SlotSource<'_>> {
        Ok(SlotSource(&world.state.slots))
    }

    #[inline(always)]
    fn words(_: SlotSource<'_>, _: usize) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn mask(_: SlotSource<'_>, _: usize) -> u64 {
        u64::MAX
    }
}

impl ReadOnlyData for Entity {}

impl QueryData for Entity {
    type Item<'a> = Entity;
    type ReadItem<'w, 'q> = Entity;
    /// The word's first slot, and its versions.
    type Cursor = (u32, *const u32);
    const NOWHERE: Self::Cursor = (0, std::ptr::null());

    #[inline(always)]
    unsafe fn seek<const WRITE: bool>(source: SlotSource<'_>, word: usize, _: &mut u64) -> Self::Cursor {
        (word as u32 * 64, source.0.word_versions(word).as_ptr())
    }

    #[inline(always)]
    unsafe fn item<'a>((first, versions): Self::Cursor, bit: usize) -> Self::Item<'a> {
        // SAFETY: there are 64 versions, and no slot changes while a query exists.
        Entity::new(first + bit as u32, unsafe { *versions.add(bit) })
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>(cursor: Self::Cursor, bit: usize) -> Self::ReadItem<'w, 'q> {
        // SAFETY: the cursor is valid for `bit`, and the item borrows nothing.
        unsafe { Self::item(cursor, bit) }
    }
}

impl<Q: QueryData> Matcher for Option<Q> {
    type Source<'w> = Q::Source<'w>;

    #[inline(always)]
    fn terms(each: &mut impl FnMut(Term)) {
        Q::terms(&mut |term| each(Term { present: None, ..term }));
    }

    #[inline(always)]
    fn source(world: &World) -> Result<Self::Source<'_>> {
        Q::source(world)
    }

    #[inline(always)]
    fn words(_: Self::Source<'_>, _: usize) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn mask(_: Self::Source<'_>, _: usize) -> u64 {
        u64::MAX
    }
}

impl<Q: ReadOnlyData> ReadOnlyData for Option<Q> {}

impl<Q: QueryData> QueryData for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type ReadItem<'w, 'q> = Option<Q::ReadItem<'w, 'q>>;
    /// The bits that are present, and the cursor for them.
    type Cursor = (u64, Q::Cursor);
    const NOWHERE: Self::Cursor = (0, Q::NOWHERE);

    #[inline(always)]
    unsafe fn seek<const WRITE: bool>(source: Self::Source<'_>, word: usize, bits: &mut u64) -> Self::Cursor {
        let present = Q::mask(source, word) & *bits;
        if present == 0 {
            return Self::NOWHERE;
        }
        let mut reached = present;
        // SAFETY: `reached` are living matches of `Q`.
        let cursor = unsafe { Q::seek::<WRITE>(source, word, &mut reached) };
        // Stop before the first value that the inner cursor does not reach.
        let missed = present & !reached;
        *bits &= missed.wrapping_sub(1) & !missed;
        (reached, cursor)
    }

    #[inline(always)]
    unsafe fn item<'a>((present, cursor): Self::Cursor, bit: usize) -> Self::Item<'a> {
        // SAFETY: the inner cursor is valid for the bits that are present.
        (present >> bit & 1 != 0).then(|| unsafe { Q::item(cursor, bit) })
    }

    #[inline(always)]
    unsafe fn read_item<'w, 'q>((present, cursor): Self::Cursor, bit: usize) -> Self::ReadItem<'w, 'q> {
        // SAFETY: the inner cursor is valid for the bits that are present.
        (present >> bit & 1 != 0).then(|| unsafe { Q::read_item(cursor, bit) })
    }
}

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        #[allow(unused_variables, reason = "the empty tuple")]
        impl<$($name: Matcher),*> Matcher for ($($name,)*) {
            type Source<'w> = ($($name::Source<'w>,)*);

            #[inline(always)]
            fn terms(each: &mut impl FnMut(Term)) {
                $($name::terms(each);)*
            }

            #[inline(always)]
            fn source(world: &World) -> Result<Self::Source<'_>> {
                Ok(($($name::source(world)?,)*))
            }

            #[inline(always)]
            fn words(source: Self::Source<'_>, page: usize) -> u64 {
                u64::MAX $(& $name::words(source.$index, page))*
            }

            #[inline(always)]
            fn mask(source: Self::Source<'_>, word: usize) -> u64 {
                u64::MAX $(& $name::mask(source.$index, word))*
            }
        }

        impl<$($name: QueryFilter),*> QueryFilter for ($($name,)*) {}
        impl<$($name: ReadOnlyData),*> ReadOnlyData for ($($name,)*) {}

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($name: QueryData),*> QueryData for ($($name,)*) {
            type Item<'a> = ($($name::Item<'a>,)*);
            type ReadItem<'w, 'q> = ($($name::ReadItem<'w, 'q>,)*);
            type Cursor = ($($name::Cursor,)*);
            const NOWHERE: Self::Cursor = ($($name::NOWHERE,)*);

            #[inline(always)]
            unsafe fn seek<const WRITE: bool>(source: Self::Source<'_>, word: usize, bits: &mut u64) -> Self::Cursor {
                ($(
                    // SAFETY: a match of the tuple matches each part, and dropping bits keeps earlier cursors valid.
                    unsafe { $name::seek::<WRITE>(source.$index, word, bits) },
                )*)
            }

            #[inline(always)]
            unsafe fn item<'a>(cursor: Self::Cursor, bit: usize) -> Self::Item<'a> {
                ($(
                    // SAFETY: passed on from the caller.
                    unsafe { $name::item(cursor.$index, bit) },
                )*)
            }

            #[inline(always)]
            unsafe fn read_item<'w, 'q>(cursor: Self::Cursor, bit: usize) -> Self::ReadItem<'w, 'q> {
                ($(
                    // SAFETY: passed on from the caller.
                    unsafe { $name::read_item(cursor.$index, bit) },
                )*)
            }
        }
    };
}
for_each_tuple!(tuple);
