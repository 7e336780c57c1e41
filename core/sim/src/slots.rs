//! Saves that a game makes and loads itself. It asks with an event, and whoever hosts the run answers in an input.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Registry, World};

use crate::display::AskedPresentation;
use crate::input::InputState;
use crate::{Error, SavedState, Sim};

/// The event that asks for the whole world to be saved or loaded. A [`SaveOutcome`] follows in the next tick.
///
/// A slot names a file, so it has up to 64 of `a` to `z`, digits, `_` and `-`. The window, the harness, `run` and
/// the editor answer requests, and a replay holds their answers. A [`Sim`] by itself takes no notice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SaveRequest {
    /// See [`SaveRequest::save`].
    #[non_exhaustive]
    Save {
        /// Where to.
        slot: String,
        /// What [`SaveSlots`] will say of it.
        note: String,
    },
    /// See [`SaveRequest::load`].
    Load(String),
    /// See [`SaveRequest::delete`].
    Delete(String),
}

impl SaveRequest {
    /// Saves the world as this tick leaves it, in place of what the slot held. `note` is for a list of saves to show.
    pub fn save(slot: &str, note: &str) -> Self {
        Self::Save { slot: slot.into(), note: note.into() }
    }

    /// Has the next tick go on from the world in a slot.
    pub fn load(slot: &str) -> Self {
        Self::Load(slot.into())
    }

    /// Empties a slot.
    pub fn delete(slot: &str) -> Self {
        Self::Delete(slot.into())
    }

    /// The slot that it concerns.
    pub fn slot(&self) -> &str {
        let (Self::Save { slot, .. } | Self::Load(slot) | Self::Delete(slot)) = self;
        slot
    }
}

/// The event that says what came of a [`SaveRequest`]. After a load, it arrives in the world that was loaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SaveOutcome {
    /// What was asked.
    pub request: SaveRequest,
    /// Why it was not done, if it was not. Then nothing has changed.
    pub failure: Option<String>,
}

/// The resource that lists the player's saves, from the first tick on. Systems only read it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveSlots(BTreeMap<String, String>);

impl SaveSlots {
    /// The note that a slot was saved with, or `None` if the slot is empty. A file that cannot be read has an empty note.
    pub fn note(&self, slot: &str) -> Option<&str> {
        self.0.get(slot).map(String::as_str)
    }

    /// Each slot that is in use and its note, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(slot, note)| (slot.as_str(), note.as_str()))
    }
}

/// What a host tells a game of its saves, as the input of one tick.
///
/// Replays hold it, so its fields and their order are part of their format, as are those of the requests in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SaveReply {
    /// The note of each slot that is in use.
    pub slots: BTreeMap<String, String>,
    /// Each request, and why it failed if it did.
    pub outcomes: Vec<(SaveRequest, Option<String>)>,
    /// The world to go on from.
    pub loaded: Option<SavedState>,
}

/// How far the run's count of ticks is ahead of the world's, which a load takes to that of its save.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Lead(i64);

impl Lead {
    /// The run's count at one of the world's ticks.
    pub(crate) fn run_tick(world: &World, tick: u64) -> u64 {
        tick.saturating_add_signed(world.resource::<Self>().0)
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .resource("verbatick.tick_lead", Lead::default())
        .resource("verbatick.save_slots", SaveSlots::default())
        .event::<SaveRequest>("verbatick.save_request")
        .event::<SaveOutcome>("verbatick.save_outcome");
}

impl Sim {
    pub(crate) fn take_save_reply(&mut self, reply: &SaveReply) -> Result<(), Error> {
        if let Some(saved) = &reply.loaded {
            self.go_on_from(saved).map_err(|cause| Error::invalid(format!("a save cannot be loaded: {cause}")))?;
        }
        let world = self.world_mut();
        world.resource_mut::<SaveSlots>().0.clone_from(&reply.slots);
        reply.outcomes.iter().cloned().for_each(|(request, failure)| world.send(SaveOutcome { request, failure }));
        Ok(())
    }

    /// Takes a saved world, and keeps what belongs to the player and to the run.
    fn go_on_from(&mut self, saved: &SavedState) -> Result<(), Error> {
        let (tick, before) = (self.tick(), self.snapshot());
        self.load_state(saved)?;
        let (before, world) = (before.world(), self.world_mut());
        *world.resource_mut() = Lead(tick.wrapping_sub(world.tick()).cast_signed());
        *world.resource_mut() = before.resource::<AskedPresentation>().clone();
        world.resource_mut::<InputState>().keep_devices_of(before.resource());
        crate::storage::copy_records(before, world);
        crate::sound::forget_recent_sounds(world);
        Ok(())
    }
}
