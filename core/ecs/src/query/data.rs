//! The traits of what a query can ask for, and filter on.
#![expect(unsafe_code, reason = "hands out disjoint `&mut` items from a shared world")]

use std::any::{TypeId, type_name};

use crate::error::Result;
use crate::watch::Watch;
use crate::{Error, ErrorKind, World};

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
    /// Holds on to the page, but borrows no value.
    View,
    Read,
    Write,
}

impl Term {
    #[inline(always)]
    pub(crate) fn of<T: 'static>(usage: Usage, present: bool) -> Self {
        Self { id: TypeId::of::<T>(), type_name: type_name::<T>(), usage, present: Some(present) }
    }

    /// Whether the two could not both be borrowed from one entity.
    #[inline(always)]
    pub(crate) fn clashes(&self, other: &Self) -> bool {
        self.id == other.id && self.usage.min(other.usage) >= Usage::Read && self.usage.max(other.usage) == Usage::Write
    }

    /// Whether it is written and named again, given how many terms of its query clash with it. A write clashes with
    /// itself.
    #[inline(always)]
    pub(crate) fn is_repeated(&self, clashes: usize) -> bool {
        self.usage == Usage::Write && clashes > 1
    }

    #[cold]
    pub(crate) fn repetition(&self) -> Error {
        Error::new(ErrorKind::Borrow, format_args!("a query writes `{}` and borrows it again", self.type_name))
    }
}

/// The part that data and filters share: which slots match. Other crates cannot name it, which seals both.
pub trait Matcher {
    /// The storage, looked up once for a query.
    type Source<'w>: Copy;
    /// One page of the storage.
    type View<'w>: Copy;

    /// Reports each component mentioned.
    fn terms(each: &mut impl FnMut(Term));
    /// Reports each thing whose changes it watches.
    fn watches(_each: &mut impl FnMut(Watch)) {}
    /// Finds the storage.
    fn source(world: &World) -> Result<Self::Source<'_>>;
    /// Finds a page. One that does not exist is empty.
    fn view(source: Self::Source<'_>, page: usize) -> Self::View<'_>;

    /// The words that may have matches.
    #[inline(always)]
    fn some(_: Self::View<'_>) -> u64 {
        u64::MAX
    }

    /// The words in which every living slot matches.
    #[inline(always)]
    fn all(_: Self::View<'_>) -> u64 {
        u64::MAX
    }

    /// The slots of a word that match, if they are alive.
    #[inline(always)]
    fn mask(_: Self::View<'_>, _word: usize) -> u64 {
        u64::MAX
    }

    /// Whether a slot of the page matches, if it is alive.
    #[inline(always)]
    fn matches(view: Self::View<'_>, slot: usize) -> bool {
        Self::mask(view, slot / 64) >> (slot % 64) & 1 != 0
    }
}

/// What a [`Query`](crate::Query) gives for each entity: [`Entity`](crate::Entity), `&T`, `&mut T`,
/// [`Has`](crate::Has), an `Option` of one of these, or a tuple of up to 12.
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
    type Cursor<'w>: Copy;

    /// Whether there is a `&mut` in it.
    #[doc(hidden)]
    const WRITES: bool = false;

    /// Opens the pages that the items write. Views of them must be taken again afterwards.
    ///
    /// # Safety
    /// No value in those pages may be borrowed, unless they are open already.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn open(_: Self::Source<'_>, _page: usize) {}

    /// Whether one cursor serves for every slot of the page.
    #[doc(hidden)]
    #[inline(always)]
    fn is_linear(_: Self::View<'_>) -> bool {
        true
    }

    /// Asks the processor to start loading a slot's values. They need not exist.
    #[doc(hidden)]
    #[inline(always)]
    fn prefetch(_: Self::Cursor<'_>, _offset: usize) {}

    /// A cursor at slot `base` of the page, which serves for the slot at `offset` from there.
    #[doc(hidden)]
    fn seek(view: Self::View<'_>, base: usize, offset: usize) -> Self::Cursor<'_>;

    /// # Safety
    /// The offset must be a living match that the cursor serves, in an open page, and nothing else may borrow what the
    /// item writes.
    #[doc(hidden)]
    unsafe fn item<'a>(cursor: Self::Cursor<'_>, offset: usize) -> Self::Item<'a>;

    /// # Safety
    /// The offset must be a living match that the cursor serves, and nothing may write its values while the item lives.
    #[doc(hidden)]
    unsafe fn read_item<'w, 'q>(cursor: Self::Cursor<'_>, offset: usize) -> Self::ReadItem<'w, 'q>;
}

/// [`QueryData`] without any `&mut`.
///
/// ```compile_fail,E0277
/// # use verbatick_ecs::*;
/// fn rename(world: &World) {
///     world.query::<&mut Name>();
/// }
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` writes, and only reading is allowed here")]
pub trait ReadOnlyData: QueryData + OnlyReads {}

/// Seals [`ReadOnlyData`]. Without it, another crate could claim that `&mut` of its own type only reads.
#[diagnostic::on_unimplemented(message = "`{Self}` writes, and only reading is allowed here")]
pub trait OnlyReads {}

impl<Q: QueryData + OnlyReads> ReadOnlyData for Q {}

/// Which entities a [`Query`](crate::Query) keeps: [`With`](crate::With), [`Without`](crate::Without),
/// [`Added`](crate::Added), [`Changed`](crate::Changed), [`StartedMatching`](crate::StartedMatching), or a
/// tuple of up to 12 that must all hold.
pub trait QueryFilter: Matcher {}
