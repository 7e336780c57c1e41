//! Shares work out among threads. Whatever comes here gives the same bytes however it is divided.

use crate::band::Worker;

/// The memory of each thread. The first is the caller's.
pub(crate) struct Team(Vec<Worker>);

impl Team {
    pub(crate) fn new(threads: usize) -> Self {
        Self((0..threads.max(1)).map(|_| Worker::default()).collect())
    }

    pub(crate) fn threads(&self) -> usize {
        self.0.len()
    }

    /// Calls `work` on each item. `pixels` is about how many they come to, since a little is quicker done alone.
    pub(crate) fn share<T>(
        &mut self,
        pixels: usize,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Worker, T) + Sync,
    ) {
        /// Drawing this many pixels takes about as long as waking a thread.
        const PIXELS_PER_THREAD: usize = 1 << 15;

        let threads = (pixels / PIXELS_PER_THREAD).clamp(1, self.0.len());
        match &mut self.0[..threads] {
            #[cfg(feature = "threads")]
            [own, helpers @ ..] if !helpers.is_empty() => {
                let items = std::sync::Mutex::new(items);
                let next = || items.lock().ok()?.next();
                let drain = &|worker: &mut Worker| std::iter::from_fn(next).for_each(|item| work(worker, item));
                rayon::in_place_scope(|scope| {
                    helpers.iter_mut().for_each(|helper| scope.spawn(move |_| drain(helper)));
                    drain(own);
                });
            }
            alone => items.for_each(|item| work(&mut alone[0], item)),
        }
    }
}
