use super::{Declared, Setup, StoredRecord};
use crate::{Error, Sim};

/// Notices which stored records a run changes, for whoever hosts the run to write.
#[derive(Clone)]
pub struct RecordWatcher {
    records: Vec<Watched>,
    scratch: Vec<u8>,
}

#[derive(Clone)]
struct Watched {
    declared: Declared,
    version: u32,
    /// Encoded, as it was last handed out and as it was last seen.
    handed_out: Vec<u8>,
    seen: Vec<u8>,
}

impl RecordWatcher {
    /// A watcher of the records that `sim` was launched with. What its start-up systems did to them counts as a change.
    pub fn new(sim: &Sim) -> Result<Self, Error> {
        let mut watcher = Self { records: Vec::new(), scratch: Vec::new() };
        for record in sim.launch_records() {
            let Some(&declared) = sim.world().resource::<Setup>().find(&record.name) else { continue };
            let mut handed_out = Vec::new();
            (declared.encode_value)(&record.value, &mut handed_out)?;
            watcher.records.push(Watched { declared, version: record.version, handed_out, seen: Vec::new() });
        }
        watcher.look(sim).map(|()| watcher)
    }

    /// Notes the records as they are now. Call it after each whole tick, so that one that fails leaves the last good
    /// ones.
    pub fn look(&mut self, sim: &Sim) -> Result<(), Error> {
        for record in &mut self.records {
            self.scratch.clear();
            (record.declared.encode)(sim.world(), &mut self.scratch)?;
            std::mem::swap(&mut self.scratch, &mut record.seen);
        }
        Ok(())
    }

    /// The records that were last seen to differ from what this gave before, or from the launch's.
    pub fn take_changes(&mut self) -> Result<Vec<StoredRecord>, Error> {
        let changed = self.records.iter_mut().filter(|record| record.seen != record.handed_out);
        let take = |record: &mut Watched| {
            record.handed_out.clone_from(&record.seen);
            Ok(StoredRecord::new(record.declared.name, record.version, (record.declared.decode)(&record.seen)?))
        };
        changed.map(take).collect()
    }
}

impl std::fmt::Debug for RecordWatcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.records.iter().map(|record| record.declared.name)).finish()
    }
}
