//! A step has a hundred or so short loops, each of which needs the last to have finished. Waking a thread for each
//! would cost more than the loop, so helpers are borrowed from rayon's pool once, and spin until the step is over.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};

/// Each thread's share of a loop is cut into this many blocks, so that others can take over from one that is late.
const BLOCKS: u64 = 4;

struct Job<'a> {
    len: usize,
    blocks: usize,
    work: &'a (dyn Fn(Range<usize>) + Sync),
}

/// On a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(T);

#[derive(Default)]
struct Share {
    /// The next block to take in the low half, and the end of the blocks in the high half.
    blocks: AtomicU64,
    /// The loop that they belong to. It is valid for whoever has taken a block, until that is counted as done.
    job: AtomicPtr<Job<'static>>,
}

pub(super) struct Crew {
    /// One for each thread. Taking the same share of every loop keeps a thread's data in its own cache.
    shares: Vec<Padded<Share>>,
    unfinished: Padded<AtomicU64>,
    dismissed: AtomicBool,
    panicked: AtomicBool,
}

impl Crew {
    pub(super) fn gather(threads: usize, work: impl FnOnce(&Self)) {
        struct Dismissal<'a>(&'a AtomicBool);
        impl Drop for Dismissal<'_> {
            fn drop(&mut self) {
                self.0.store(true, Release);
            }
        }
        let shares = (0..threads).map(|_| Padded::default()).collect();
        let crew = &Self { shares, unfinished: Padded::default(), dismissed: false.into(), panicked: false.into() };
        rayon::in_place_scope(|scope| {
            let _dismissal = Dismissal(&crew.dismissed);
            for helper in 1..threads {
                scope.spawn(move |_| crew.work_until(helper, || crew.dismissed.load(Acquire)));
            }
            work(crew);
        });
    }

    /// Calls `work` on ranges that cover `0..len` once, and returns when all are done.
    pub(super) fn share(&self, len: usize, grain: usize, work: &(dyn Fn(Range<usize>) + Sync)) {
        let threads = self.shares.len() as u64;
        let blocks = (threads * BLOCKS).min((len / grain) as u64);
        let job = Job { len, blocks: blocks as usize, work };
        self.unfinished.0.store(blocks, Relaxed);
        for (share, thread) in self.shares.iter().zip(0..) {
            share.0.job.store((&raw const job).cast_mut().cast(), Relaxed);
            let [first, end] = [thread, thread + 1].map(|thread| blocks * thread / threads);
            share.0.blocks.store(end << 32 | first, Release);
        }
        self.work_until(0, || self.unfinished.0.load(Acquire) == 0);
        assert!(!self.panicked.load(Relaxed), "a thread of the physics step panicked");
    }

    fn work_until(&self, thread: usize, done: impl Fn() -> bool) {
        let mut idle = 0u32;
        while !done() {
            let mut finished = self.drain(thread);
            // Only a thread that has been kept waiting reaches into the shares of others.
            if finished == 0 && idle >= 32 {
                finished = (0..self.shares.len()).map(|other| self.drain(other)).sum();
            }
            if finished > 0 {
                self.unfinished.0.fetch_sub(finished, Release);
                idle = 0;
                continue;
            }
            idle = idle.saturating_add(1);
            if idle < 1 << 12 { std::hint::spin_loop() } else { std::thread::yield_now() }
        }
    }

    /// Does the blocks that are left in a share, and returns how many those were.
    #[expect(unsafe_code)]
    fn drain(&self, thread: usize) -> u64 {
        let share = &self.shares[thread].0;
        let mut finished = 0;
        let take = |blocks: u64| (blocks & u64::from(u32::MAX) < blocks >> 32).then_some(blocks + 1);
        while let Ok(blocks) = share.blocks.fetch_update(AcqRel, Relaxed, take) {
            // SAFETY: `share` stored the job before the blocks, and does not return until this block is counted.
            let job = unsafe { &*share.job.load(Relaxed) };
            let block = blocks as u32 as usize;
            let range = job.len * block / job.blocks..job.len * (block + 1) / job.blocks;
            // Unwinding past the count would leave the step waiting for ever, or free a job that is still in use.
            if catch_unwind(AssertUnwindSafe(|| (job.work)(range))).is_err() {
                self.panicked.store(true, Relaxed);
            }
            finished += 1;
        }
        finished
    }
}
