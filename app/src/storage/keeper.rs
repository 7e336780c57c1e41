//! Reads a run's files and writes them back, and never loses what another hand wrote.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use verbatick_core::{Game, Launch, Rebindings, StoredRecord};
use verbatick_ecs::{Value, from_value, to_value};

use super::Storage;
use super::file::{self, Refusal};
use crate::Failure;

const BINDINGS: &str = "bindings.json";
const BINDINGS_VERSION: u32 = 1;

fn record_file(name: &str) -> String {
    format!("records/{name}.json")
}

/// What a run has to have written.
#[derive(Default)]
pub(crate) struct Changes {
    pub(crate) records: Vec<StoredRecord>,
    pub(crate) rebindings: Option<Rebindings>,
}

pub(crate) struct Keeper {
    storage: Storage,
    game: Game,
    files: BTreeMap<String, Kept>,
}

#[derive(Default)]
struct Kept {
    /// What this run last read there, or wrote.
    known: Option<Vec<u8>>,
    /// Whether it holds something that this run could not read, and so must not replace.
    left_alone: bool,
    /// A version and the bytes that are still to be written.
    pending: Option<(u32, Vec<u8>)>,
    /// Where this run puts what someone else has written meanwhile.
    aside: Option<String>,
}

impl Keeper {
    pub(crate) fn new(storage: &Storage, game: &Game) -> Self {
        Self { storage: storage.clone(), game: game.clone(), files: BTreeMap::new() }
    }

    /// `launch`, with each of the game's records that it lacks: as it is stored, or else its default.
    pub(crate) fn add_records(&mut self, mut launch: Launch) -> Result<Launch, Failure> {
        let game = self.game.clone();
        for default in game.default_records()? {
            let (name, newest) = (default.name(), default.version());
            let mut names = [name].into_iter().chain(game.former_names(name).map(|former| former as &str));
            let found = names.find(|name| !matches!(self.storage.read(&record_file(name)), Ok(None))).unwrap_or(name);
            let stored = self.load(&record_file(found), newest, |version, value| {
                game.upgrade_record(&StoredRecord::new(name, version, value)).map_err(Refusal::damaged)
            });
            if launch.records().all(|(given, _)| given != name) {
                launch = launch.with_record(name, stored.flatten().as_ref().unwrap_or(&default).value().clone());
            }
        }
        Ok(launch)
    }

    pub(crate) fn rebindings(&mut self) -> Rebindings {
        self.read(BINDINGS, BINDINGS_VERSION, |_| Ok(()))
    }

    /// What one of the engine's own files holds, or else the default. `check` says why a value is not sound.
    pub(crate) fn read<T: DeserializeOwned + Default>(
        &mut self,
        name: &str,
        version: u32,
        check: impl FnOnce(&T) -> Result<(), String>,
    ) -> T {
        let accept = |_, value: Value| {
            let value: T = from_value(&value).map_err(Refusal::damaged)?;
            check(&value).map(|()| value).map_err(Refusal::Damaged)
        };
        self.load(name, version, accept).unwrap_or_default()
    }

    /// Takes in what one of the engine's own files is to hold.
    pub(crate) fn put(&mut self, name: &str, version: u32, value: &impl Serialize) {
        if let Ok(value) = to_value(value) {
            self.files.entry(name.into()).or_default().pending = Some((version, file::write(version, &value)));
        }
    }

    fn load<T>(&mut self, name: &str, newest: u32, accept: impl FnOnce(u32, Value) -> Result<T, Refusal>) -> Option<T> {
        const LEFT: &str = "it is left as it is, and this run uses the defaults and does not store them";
        let (storage, kept) = (&self.storage, self.files.entry(name.into()).or_default());
        let bytes = storage.read(name).inspect_err(|failure| storage.report(format!("{failure}; {LEFT}")));
        kept.left_alone = bytes.is_err();
        let bytes = bytes.ok()??;
        let (cause, outcome) = match file::read(&bytes, newest).and_then(|(version, value)| accept(version, value)) {
            Ok(value) => {
                kept.known = Some(bytes);
                return Some(value);
            }
            Err(Refusal::Newer(cause)) => (cause, None),
            Err(Refusal::Damaged(cause)) => {
                let aside = storage.unused_name(name, "damaged");
                let moved = storage.rename(name, &aside).ok();
                (
                    cause,
                    moved.map(|()| {
                        format!("it is set aside as {}, and the defaults are used", storage.describe(&aside))
                    }),
                )
            }
        };
        kept.left_alone = outcome.is_none();
        storage.report(format!("{}: {cause}; {}", storage.describe(name), outcome.as_deref().unwrap_or(LEFT)));
        None
    }

    /// Takes in changes, in place of earlier ones that are not yet written.
    pub(crate) fn accept(&mut self, changes: Changes) {
        for record in changes.records {
            let (name, version) = (record_file(record.name()), record.version());
            let bytes = file::write(version, record.value());
            // A file that the next run would have to set aside must not replace a good one.
            let read_back = file::read(&bytes, version).and_then(|(version, value)| {
                self.game.upgrade_record(&StoredRecord::new(record.name(), version, value)).map_err(Refusal::damaged)
            });
            match read_back {
                Ok(_) => self.files.entry(name).or_default().pending = Some((version, bytes)),
                Err(Refusal::Damaged(cause) | Refusal::Newer(cause)) => {
                    let file = self.storage.describe(&name);
                    self.storage.report(format!("{file}: not written, since it could not be read back: {cause}"));
                }
            }
        }
        if let Some(rebindings) = changes.rebindings {
            self.put(BINDINGS, BINDINGS_VERSION, &rebindings);
        }
    }

    /// Writes what it has taken in. What cannot be written is reported, and waits for the next call.
    pub(crate) fn write(&mut self) {
        for (name, kept) in self.files.iter_mut().filter(|(_, kept)| !kept.left_alone) {
            let Some((version, bytes)) = kept.pending.take() else { continue };
            if let Err(failure) = kept.replace(&self.storage, name, version, &bytes) {
                self.storage.report(format!("{failure}; the change is not stored yet"));
                kept.pending = Some((version, bytes));
            }
        }
    }
}

impl Kept {
    fn replace(&mut self, storage: &Storage, name: &str, version: u32, bytes: &[u8]) -> Result<(), Failure> {
        let foreign = storage.read(name)?.filter(|found| Some(found) != self.known.as_ref() && found != bytes);
        if let Some(found) = foreign {
            let file = storage.describe(name);
            if let Err(Refusal::Newer(cause)) = file::read(&found, version) {
                self.left_alone = true;
                storage.report(format!("{file}: {cause}; it is left as it is, and this run's changes are not stored"));
                return Ok(());
            }
            let aside = self.aside.clone().unwrap_or_else(|| storage.unused_name(name, "other"));
            storage.write(&aside, found)?;
            storage.report(format!(
                "{file}: changed by something else during this run; that is kept as {}",
                storage.describe(&aside)
            ));
            self.aside = Some(aside);
        }
        storage.write(name, bytes)?;
        self.known = Some(bytes.into());
        Ok(())
    }
}
