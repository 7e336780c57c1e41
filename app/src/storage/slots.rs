//! Answers a game's requests to save and load.

use std::collections::BTreeMap;

use verbatick_core::{SaveReply, SaveRequest, SaveSlots, SavedState, Sim, TickInput};
use verbatick_replay::Save;

use super::Storage;
use crate::Failure;

const FOLDER: &str = "saves";
const EXTENSION: &str = ".save";
const NOTE: &str = "note";
const LONGEST_NAME: usize = 64;

pub(crate) struct SlotKeeper {
    storage: Storage,
    notes: BTreeMap<String, String>,
    /// For the next tick.
    reply: Option<SaveReply>,
}

impl SlotKeeper {
    pub(crate) fn new(storage: &Storage) -> Self {
        let mut keeper = Self { storage: storage.clone(), notes: BTreeMap::new(), reply: None };
        for name in storage.names_in(FOLDER) {
            let Some(slot) = name.strip_suffix(EXTENSION).filter(|slot| file_of(slot).is_ok()) else { continue };
            // One that cannot be read is still listed, so that no game takes its slot for empty.
            let save = keeper.open(slot).inspect_err(|failure| storage.report(failure.to_string())).ok();
            keeper.notes.insert(slot.into(), save.as_ref().and_then(|save| save.note(NOTE)).unwrap_or("").into());
        }
        keeper
    }

    /// Does what the last tick asked. It cannot wait for the next, since a game may save as it quits.
    pub(crate) fn serve(&mut self, sim: &Sim) {
        for request in sim.world().events::<SaveRequest>() {
            let mut reply = self.reply.take().unwrap_or_default();
            let done = match request {
                SaveRequest::Save { slot, note, .. } => self.save(slot, note, sim),
                SaveRequest::Load(slot) => self.load(slot, sim).map(|state| reply.loaded = Some(state)),
                SaveRequest::Delete(slot) => self.delete(slot),
                _ => Err(Failure::new("this host cannot do that")),
            };
            let failure = done.err().map(|failure| failure.to_string());
            failure.iter().for_each(|failure| self.storage.report(failure.clone()));
            // It enters the run, whose replay is shared: the player's folder is nobody else's business.
            let failure = failure.map(|failure| self.storage.without_folder(&failure));
            reply.outcomes.push((request.clone(), failure));
            self.reply = Some(reply);
        }
    }

    /// Puts the answers into the input of `sim`'s next tick, and the list of slots if that is news to it.
    pub(crate) fn answer(&mut self, sim: &Sim, input: &mut TickInput) {
        let notes = self.notes.iter().map(|(slot, note)| (slot.as_str(), note.as_str()));
        let is_news = !notes.eq(sim.world().resource::<SaveSlots>().iter());
        let reply = self.reply.take().or_else(|| is_news.then(SaveReply::default));
        // An input that comes from a replay has its own.
        if let Some(reply) = reply.filter(|_| input.save_reply().is_none()) {
            input.set_save_reply(Some(SaveReply { slots: self.notes.clone(), ..reply }.into()));
        }
    }

    /// Both of those at once, where no save outlasts the run.
    pub(crate) fn reply_to(&mut self, sim: &Sim, input: &mut TickInput) {
        self.serve(sim);
        self.answer(sim, input);
    }

    fn save(&mut self, slot: &str, note: &str, sim: &Sim) -> Result<(), Failure> {
        self.storage.write(&file_of(slot)?, Save::of(sim)?.with_note(NOTE, note).to_bytes()?)?;
        self.notes.insert(slot.into(), note.into());
        Ok(())
    }

    /// It is tried on a copy, so that a save which does not fit is refused here and fails no tick.
    fn load(&self, slot: &str, sim: &Sim) -> Result<SavedState, Failure> {
        let save = self.open(slot)?;
        save.load_into(&mut sim.clone())?;
        Ok(save.state().clone())
    }

    fn delete(&mut self, slot: &str) -> Result<(), Failure> {
        self.storage.remove(&file_of(slot)?)?;
        self.notes.remove(slot);
        Ok(())
    }

    fn open(&self, slot: &str) -> Result<Save, Failure> {
        let file = file_of(slot)?;
        let name = self.storage.describe(&file);
        let bytes = self.storage.read(&file)?.ok_or_else(|| Failure::new(format!("{name}: there is no such save")))?;
        Ok(Save::from_bytes(&name, &bytes)?)
    }
}

fn file_of(slot: &str) -> Result<String, Failure> {
    if (1..=LONGEST_NAME).contains(&slot.len()) && verbatick_core::is_plain_name(slot) {
        return Ok(format!("{FOLDER}/{slot}{EXTENSION}"));
    }
    Err(Failure::new(format!(
        "the slot {slot:?} names a file, so it needs 1 to {LONGEST_NAME} of a to z, digits, _ and -"
    )))
}
