//! Work that plays a whole run, and so has a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;

use verbatick_replay::Error;

pub(super) struct Job<T> {
    thread: JoinHandle<Result<T, Error>>,
    reached: Arc<AtomicU64>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` is given what to tell each tick that it reaches.
    pub(super) fn start(
        work: impl FnOnce(&mut dyn FnMut(u64)) -> Result<T, Error> + Send + 'static,
    ) -> Result<Self, String> {
        let reached = Arc::new(AtomicU64::new(0));
        let told = reached.clone();
        let thread = std::thread::Builder::new().spawn(move || work(&mut |tick| told.store(tick, Ordering::Relaxed)));
        Ok(Self { thread: thread.map_err(|error| error.to_string())?, reached })
    }

    pub(super) fn reached(&self) -> u64 {
        self.reached.load(Ordering::Relaxed)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for it.
    pub(super) fn finish(self) -> Result<T, String> {
        self.thread.join().map_err(|_| "the game panicked")?.map_err(|error| error.to_string())
    }
}
