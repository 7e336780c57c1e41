//! Finds the assets that have been edited under a running game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use verbatick_draw::Material;

use super::media::{Key, Medium, present_scene};
use super::versions::Contents;
use super::{Handle, Reload};
use crate::{Heard, Sim, Sound};

/// A refused edit is tried again after this many looks, since what it lacked may be a file that nothing watches.
const LOOKS_BETWEEN_TRIES: u32 = 10;

/// An edited asset that only the caller of [`AssetWatcher::look`] can judge.
#[non_exhaustive]
pub enum EditedAsset<'a> {
    /// A material, which is drawn from now on if it is accepted.
    Material(&'a Material),
    /// A sound's file, for the caller to play from now on.
    Sound(Handle<Sound>, Vec<u8>),
}

type Judge<'a> = &'a mut dyn FnMut(EditedAsset) -> Result<(), String>;

/// Hot reload, for one run of a [`reloadable`](crate::Game::reloadable) game. A broken edit leaves the last good version
/// in use.
#[derive(Default)]
pub struct AssetWatcher {
    media: BTreeMap<Key, Watch>,
    sounds: BTreeMap<&'static str, Watch>,
    files: BTreeMap<String, Watch>,
    /// Files of the simulation's that hold something other than the run has.
    waiting: Contents,
    /// Why those were refused.
    refusals: BTreeSet<String>,
    /// Files whose first bytes have been handed out.
    recorded: BTreeSet<String>,
    /// Until the next try of what is waiting.
    looks_left: u32,
}

#[derive(Default)]
struct Watch {
    /// The stamp at which the file was last read.
    read: Option<u64>,
    /// Its stamp at the last look.
    seen: Option<u64>,
    error: Option<String>,
}

impl Watch {
    fn at(stamp: Option<u64>) -> Self {
        Self { read: stamp, seen: stamp, error: None }
    }

    /// Whether the file has changed. A patient look waits until it has stood still, so as not to read half of a save.
    fn take_change(&mut self, stamp: Option<u64>, patient: bool) -> bool {
        let settled = std::mem::replace(&mut self.seen, stamp) == stamp || !patient;
        settled && std::mem::replace(&mut self.read, stamp) != stamp
    }
}

impl AssetWatcher {
    /// Takes in the files that have changed, and have been the same for two looks running; call it some ten times a
    /// second. Images, fonts and materials are replaced at once. What it returns must go into the next tick's input.
    pub fn look(&mut self, sim: &Sim, judge: Judge) -> Option<Reload> {
        self.look_at(sim, judge, true)
    }

    /// As [`AssetWatcher::look`], but it reads every file in use again, whatever its stamp.
    pub fn read_again(&mut self, sim: &Sim, judge: Judge) -> Option<Reload> {
        self.look_at(sim, judge, false)
    }

    /// What is wrong with the edits that have not been taken in.
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        let watches = self.files.values().chain(self.media.values()).chain(self.sounds.values());
        let errors = watches.filter_map(|watch| watch.error.as_ref()).chain(&self.refusals);
        errors.map(String::as_str).collect::<BTreeSet<_>>().into_iter()
    }

    fn look_at(&mut self, sim: &Sim, judge: Judge, patient: bool) -> Option<Reload> {
        self.look_at_media(sim, judge, patient);
        self.look_at_sounds(sim, judge, patient);
        let before = self.look_at_files(sim, patient);
        self.looks_left = self.looks_left.saturating_sub(1);
        let after = if self.looks_left == 0 || !patient { self.take_what_works(sim) } else { Contents::new() };
        (!before.is_empty() || !after.is_empty()).then_some(Reload { before, after })
    }

    fn look_at_media(&mut self, sim: &Sim, judge: Judge, patient: bool) {
        let (media, source) = (sim.assets().media(), sim.assets().source());
        let held = media.held();
        self.media.retain(|key, _| held.contains_key(key));
        for (key, (first_stamp, is_loaded)) in held {
            let watch = self.media.entry(key).or_insert_with(|| Watch::at(first_stamp));
            if watch.take_change(source.stamp(key.1), patient) || (is_loaded && !patient) {
                let medium = media.read(key).map_err(|error| error.to_string()).and_then(|medium| match &medium {
                    Medium::Material(material) => judge(EditedAsset::Material(material)).map(|()| medium.clone()),
                    _ => Ok(medium),
                });
                watch.error = medium.map(|medium| media.replace(key, medium)).err();
            }
        }
    }

    fn look_at_sounds(&mut self, sim: &Sim, judge: Judge, patient: bool) {
        let (source, heard) = (sim.assets().source(), Heard::of(sim.world(), 0));
        let scene = present_scene(sim.world()).unwrap_or_default();
        let listed = scene.sounds.values().map(|file| Handle::new(file));
        for file in listed.chain(heard.files()) {
            self.sounds.entry(file.name()).or_insert_with(|| Watch::at(source.stamp(file.name())));
        }
        for (name, watch) in &mut self.sounds {
            if watch.take_change(source.stamp(name), patient) || !patient {
                let bytes = source.sound(name).map_err(|error| error.to_string());
                watch.error = bytes.and_then(|bytes| judge(EditedAsset::Sound(Handle::new(name), bytes))).err();
            }
        }
    }

    /// Gives the first bytes of the files that have now been edited for the first time.
    fn look_at_files(&mut self, sim: &Sim, patient: bool) -> Contents {
        let (source, versions, mut before) = (sim.assets().source(), sim.assets().versions(), Contents::new());
        for (name, in_use) in versions.all() {
            // Nothing tells what its stamp was when the run read it.
            let (stamp, is_new) = (source.stamp(&name), !self.files.contains_key(&name));
            let watch = self.files.entry(name.clone()).or_insert_with(|| Watch::at(stamp));
            if !(watch.take_change(stamp, patient) || is_new || !patient) {
                continue;
            }
            let now = source.file(&name).map(Arc::<[u8]>::from);
            (watch.error, self.looks_left) = (now.as_ref().err().map(ToString::to_string), 0);
            self.waiting.remove(&name);
            if now.as_ref() != Ok(&in_use) {
                let first = versions.first(&name).filter(|_| self.recorded.insert(name.clone()));
                before.extend(first.map(|first| (name.clone(), first)));
                self.waiting.extend(now.ok().map(|bytes| (name, bytes)));
            }
        }
        before
    }

    /// Files that were saved together may work only together, and one broken file should not hold up the rest.
    fn take_what_works(&mut self, sim: &Sim) -> Contents {
        let attempt = |after: &Contents| sim.try_reload(&Reload { before: Contents::new(), after: after.clone() });
        self.refusals.clear();
        self.looks_left = LOOKS_BETWEEN_TRIES;
        if self.waiting.is_empty() || (self.waiting.len() > 1 && attempt(&self.waiting).is_ok()) {
            return std::mem::take(&mut self.waiting);
        }
        let mut taken = Contents::new();
        self.waiting.retain(|name, bytes| {
            taken.insert(name.clone(), bytes.clone());
            let Err(error) = attempt(&taken) else { return false };
            taken.remove(name);
            let error = error.to_string();
            self.refusals.insert(if error.contains(name.as_str()) { error } else { format!("{name}: {error}") });
            true
        });
        taken
    }
}
