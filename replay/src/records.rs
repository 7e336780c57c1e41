//! The records of a replay file. Their fields and order are the format: add new tags, and change none.

use serde::{Deserialize, Serialize};
use verbatick_core::{Action, InputSource, PlayerInput, TickInput};
use verbatick_math::Vec2;

use crate::file::Format;

pub(crate) const REPLAY: Format = Format { magic: *b"VBTKRPLY", version: 1, noun: "replay" };

pub(crate) const HEADER: u16 = 1;
pub(crate) const TICKS: u16 = 2;
pub(crate) const ASSET: u16 = 3;
pub(crate) const CHECKPOINT: u16 = 4;
pub(crate) const GOAL: u16 = 5;
pub(crate) const FAILURE: u16 = 6;
pub(crate) const VIEW: u16 = 7;
pub(crate) const TEXT: u16 = 8;
pub(crate) const RESIZE: u16 = 9;
pub(crate) const EDIT: u16 = 10;
pub(crate) const COMPOSITION: u16 = 11;
pub(crate) const DEVICES: u16 = 12;
pub(crate) const STORED: u16 = 13;
pub(crate) const RELOAD: u16 = 14;
pub(crate) const WORLD_EDITS: u16 = 15;
pub(crate) const SAVES: u16 = 16;

/// The longest replay, in seconds.
pub(crate) const LONGEST: u64 = 48 * 60 * 60;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    pub(crate) engine: String,
    pub(crate) simulation_version: u32,
    pub(crate) tick_rate: u32,
    pub(crate) seed: u64,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) notes: Vec<(String, String)>,
    pub(crate) actions: Vec<String>,
    /// A whole save file.
    pub(crate) start: Option<Vec<u8>>,
    pub(crate) first_tick: u64,
    pub(crate) first_hash: u32,
}

/// Up to a second of ticks. An input stands until it is changed, from one record to the next too.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ticks {
    pub(crate) hashes: Vec<u32>,
    /// Each with the index of its tick in `hashes`.
    pub(crate) actions: Vec<(u8, ActionChange)>,
    pub(crate) pointers: Vec<(u8, PointerChange)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ActionChange {
    pub(crate) player: u8,
    /// An index into the header's names.
    pub(crate) action: u8,
    /// In 32,767ths.
    value: i16,
    source: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PointerChange {
    pub(crate) player: u8,
    /// In sixteenths of a view unit.
    at: Option<[i32; 2]>,
}

const SOURCES: [InputSource; 3] = [InputSource::Keyboard, InputSource::Pointer, InputSource::Pad];

impl Ticks {
    /// Adds a tick, whose input was `before` and is now `now`.
    pub(crate) fn push(&mut self, before: &TickInput, now: &TickInput, hash: u32) {
        let index = self.hashes.len() as u8;
        self.hashes.push(hash);
        for player in 0..before.players().len().max(now.players().len()) {
            let (old, new, player) = (before.player(player), now.player(player), player as u8);
            if old == new {
                continue;
            }
            let released = old.active().filter(|(action, ..)| new.value(*action) == 0.0);
            let released = released.map(|(action, ..)| (action, 0.0, InputSource::default()));
            for (action, value, source) in
                new.active().filter(|set| !old.active().any(|was| was == *set)).chain(released)
            {
                let source = SOURCES.iter().position(|known| *known == source).unwrap_or_default() as u8;
                let value = (value * f32::from(i16::MAX)).round() as i16;
                self.actions.push((index, ActionChange { player, action: action.index() as u8, value, source }));
            }
            if old.pointer() != new.pointer() {
                let at = new.pointer().map(|at| (at * 16.0).as_ivec2().to_array());
                self.pointers.push((index, PointerChange { player, at }));
            }
        }
    }

    /// Says what is wrong with a record that was read, if anything is.
    pub(crate) fn check(&self, action_count: usize) -> Result<(), &'static str> {
        let places = || self.actions.iter().map(|(index, change)| (*index, change.player));
        let pointer_places = || self.pointers.iter().map(|(index, change)| (*index, change.player));
        let in_order = places().map(|place| place.0).is_sorted() && pointer_places().map(|place| place.0).is_sorted();
        if !in_order || places().chain(pointer_places()).any(|(index, _)| usize::from(index) >= self.hashes.len()) {
            return Err("an input is out of order");
        }
        if places().chain(pointer_places()).any(|(_, player)| usize::from(player) >= TickInput::MAX_PLAYERS) {
            return Err("an input is for a player who cannot exist");
        }
        let known = |change: &ActionChange| {
            usize::from(change.action) < action_count && usize::from(change.source) < SOURCES.len()
        };
        if self.actions.iter().all(|(_, change)| known(change)) {
            Ok(())
        } else {
            Err("an input names no known action or device")
        }
    }
}

impl ActionChange {
    pub(crate) fn apply(self, action: Action, input: &mut PlayerInput) {
        input.set(action, f32::from(self.value) / f32::from(i16::MAX), SOURCES[usize::from(self.source)]);
    }
}

impl PointerChange {
    pub(crate) fn apply(self, input: &mut PlayerInput) {
        input.set_pointer(self.at.map(|[x, y]| Vec2::new(x as f32, y as f32) / 16.0));
    }
}
