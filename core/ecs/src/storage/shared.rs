//! Copy-on-write with a cached hash. Every write to the state passes through here.
#![expect(unsafe_code, reason = "skips the reference count for data that is known to be unshared")]

use std::cell::UnsafeCell;
use std::sync::Arc;

/// Data that is either open for writing, or sealed: possibly shared with snapshots, and possibly with a known hash.
pub(crate) struct Shared<T>(UnsafeCell<Inner<T>>);

struct Inner<T> {
    data: Arc<T>,
    /// While this holds, `data` has no other owner and `hash` is `None`.
    open: bool,
    hash: Option<u64>,
}

// SAFETY: only `open_unchecked` and `get_unchecked_mut` write through `&self`, and their callers have sole access.
unsafe impl<T: Send + Sync> Sync for Shared<T> {}

impl<T> Shared<T> {
    pub(crate) fn new(data: T) -> Self {
        Self(UnsafeCell::new(Inner { data: Arc::new(data), open: true, hash: None }))
    }

    #[inline(always)]
    fn inner(&self) -> &Inner<T> {
        // SAFETY: whoever writes through `&self` has promised that no such borrow is in use.
        unsafe { &*self.0.get() }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> &T {
        &self.inner().data
    }

    /// Lets clones share the data.
    pub(crate) fn seal(&mut self) {
        self.0.get_mut().open = false;
    }

    pub(crate) fn cached_hash(&self) -> Option<u64> {
        self.inner().hash
    }

    /// Works out the hash, unless it is known, and keeps it until the next write.
    pub(crate) fn cache_hash(&mut self, hash: impl FnOnce(&T) -> Option<u64>) {
        let inner = self.0.get_mut();
        if inner.hash.is_none() {
            inner.open = false;
            inner.hash = hash(&inner.data);
        }
    }
}

impl<T: Clone> Shared<T> {
    #[inline(always)]
    pub(crate) fn get_mut(&mut self) -> &mut T {
        // SAFETY: `self` is borrowed exclusively.
        unsafe { self.get_unchecked_mut() }
    }

    /// Takes sole ownership of the data, copying it if a snapshot shares it, and forgets the hash.
    ///
    /// # Safety
    /// No other thread may use `self`. Unless it is open already, no borrow of the data may be in use.
    #[inline(always)]
    pub(crate) unsafe fn open_unchecked(&self) {
        #[cold]
        #[inline(never)]
        fn open<T: Clone>(inner: &mut Inner<T>) {
            Arc::make_mut(&mut inner.data);
            inner.hash = None;
            inner.open = true;
        }
        if !self.inner().open {
            // SAFETY: the caller has sole access.
            open(unsafe { &mut *self.0.get() });
        }
    }

    /// # Safety
    /// Nothing else may use `self` while the result is in use.
    #[inline(always)]
    #[expect(clippy::mut_from_ref, reason = "the schedule has checked the borrows")]
    pub(crate) unsafe fn get_unchecked_mut(&self) -> &mut T {
        // SAFETY: the caller has sole access to `self`, and open data has no other owner.
        unsafe {
            self.open_unchecked();
            &mut *Arc::as_ptr(&self.inner().data).cast_mut()
        }
    }
}

impl<T: Clone> Clone for Shared<T> {
    fn clone(&self) -> Self {
        let Inner { data, open, hash } = self.inner();
        let data = if *open { Arc::new(T::clone(data)) } else { Arc::clone(data) };
        Self(UnsafeCell::new(Inner { data, open: false, hash: *hash }))
    }
}
