//! Writing on a thread of its own, so that no frame waits for the disk.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use verbatick_core::{InputLatch, Rebindings, RecordWatcher, Sim};

use super::{Changes, Keeper};
use crate::Failure;

/// Has a run's changes written once a second at most, and when it is dropped.
pub(crate) struct BackgroundKeeper {
    /// Absent for a run whose records are not the player's.
    watcher: Option<RecordWatcher>,
    rebindings: Rebindings,
    /// What the thread has not been given yet.
    unsent: Changes,
    /// Until the records are next handed over.
    ticks_left: u32,
    thread: Option<(SyncSender<Changes>, JoinHandle<()>)>,
}

impl BackgroundKeeper {
    pub(crate) fn start(
        mut keeper: Keeper,
        watcher: Option<RecordWatcher>,
        latch: &InputLatch,
    ) -> Result<Self, Failure> {
        let (sender, receiver) = sync_channel(1);
        let thread = std::thread::Builder::new().name("storage".into()).spawn(move || {
            for changes in receiver {
                keeper.accept(changes);
                keeper.write();
            }
        })?;
        let (rebindings, thread) = (latch.rebindings().clone(), Some((sender, thread)));
        Ok(Self { watcher, rebindings, unsent: Changes::default(), ticks_left: 0, thread })
    }

    /// After each whole tick.
    pub(crate) fn look(&mut self, sim: &Sim, latch: &InputLatch) -> Result<(), Failure> {
        self.watcher.iter_mut().try_for_each(|watcher| watcher.look(sim))?;
        self.look_at_bindings(latch);
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left == 0 {
            self.ticks_left = sim.tick_rate();
            self.gather();
            // Even with nothing new, so that a write that failed is tried again. A slow disk is not waited for.
            if let Some((sender, _)) = &self.thread
                && let Err(std::sync::mpsc::TrySendError::Full(changes)) =
                    sender.try_send(std::mem::take(&mut self.unsent))
            {
                self.unsent = changes;
            }
        }
        Ok(())
    }

    /// They change between ticks, so a run's last change needs a call of its own.
    pub(crate) fn look_at_bindings(&mut self, latch: &InputLatch) {
        if self.rebindings != *latch.rebindings() {
            self.rebindings = latch.rebindings().clone();
            self.unsent.rebindings = Some(self.rebindings.clone());
        }
    }

    fn gather(&mut self) {
        match self.watcher.as_mut().map(RecordWatcher::take_changes) {
            Some(Ok(records)) => {
                self.unsent.records.retain(|old| records.iter().all(|new| new.name() != old.name()));
                self.unsent.records.extend(records);
            }
            Some(Err(error)) => tracing::warn!("the records are not stored: {error}"),
            None => {}
        }
    }
}

impl Drop for BackgroundKeeper {
    fn drop(&mut self) {
        self.gather();
        if let Some((sender, thread)) = self.thread.take() {
            _ = sender.send(std::mem::take(&mut self.unsent));
            drop(sender);
            _ = thread.join();
        }
    }
}
