//! Short-lived lists whose memory goes back to the thread, so that a steady world allocates nothing.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

use verbatick_math::Vec2;

use crate::Hit;
use crate::geometry::Convex;

/// A longer list comes from some rare event, such as loading a level, and is not worth keeping.
const MAX_KEPT_BYTES: usize = 1 << 20;
/// More lists than this are seldom in use at once.
const MAX_KEPT_LISTS: usize = 16;

/// What a [`Loan`] can hold.
pub(crate) trait Pooled: Copy + 'static {
    fn pool() -> &'static LocalKey<RefCell<Vec<Vec<Self>>>>;
}

macro_rules! pooled {
    ($($item:ty),*) => {$(
        impl Pooled for $item {
            fn pool() -> &'static LocalKey<RefCell<Vec<Vec<Self>>>> {
                thread_local! {
                    static POOL: RefCell<Vec<Vec<$item>>> = const { RefCell::new(Vec::new()) };
                }
                &POOL
            }
        }
    )*};
}
pooled!(u32, u64, Vec2, (u32, u8), (u32, usize), (u32, Vec2), (Vec2, u32), (u32, f32, u32, Vec2), (Hit, u32), Convex);

/// A list that starts empty, with the room that an earlier one had.
pub(crate) struct Loan<T: Pooled>(Vec<T>);

impl<T: Pooled> Default for Loan<T> {
    fn default() -> Self {
        Self(T::pool().try_with(|pool| pool.borrow_mut().pop()).ok().flatten().unwrap_or_default())
    }
}

impl<T: Pooled> Drop for Loan<T> {
    fn drop(&mut self) {
        let mut list = std::mem::take(&mut self.0);
        if (1..=MAX_KEPT_BYTES).contains(&(list.capacity() * size_of::<T>())) {
            list.clear();
            // A thread that is ending has no pool.
            _ = T::pool().try_with(|pool| {
                let mut pool = pool.borrow_mut();
                if pool.len() < MAX_KEPT_LISTS {
                    pool.push(list);
                }
            });
        }
    }
}

impl<T: Pooled> Deref for Loan<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T: Pooled> DerefMut for Loan<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T: Pooled> FromIterator<T> for Loan<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut loan = Self::default();
        loan.extend(items);
        loan
    }
}

impl<T: Pooled> IntoIterator for Loan<T> {
    type Item = T;
    type IntoIter = LoanIter<T>;

    fn into_iter(self) -> LoanIter<T> {
        LoanIter { loan: self, next: 0 }
    }
}

pub(crate) struct LoanIter<T: Pooled> {
    loan: Loan<T>,
    next: usize,
}

impl<T: Pooled> Iterator for LoanIter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let item = *self.loan.get(self.next)?;
        self.next += 1;
        Some(item)
    }
}
