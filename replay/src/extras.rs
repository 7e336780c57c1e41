//! The rarer kinds of input. Each has a record of its own, with its tick, so that most replays hold none.

use std::collections::BTreeMap;
use std::io::{Read, Seek, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use verbatick_core::{Composition, PlayerInput, Reload, SaveReply, TextEdit, TickInput, WorldEdit};
use verbatick_math::Vec2;

use crate::Error;
use crate::file::{Packed, Record, RecordReader, RecordWriter};
use crate::records::{COMPOSITION, DEVICES, EDIT, RELOAD, RESIZE, SAVES, TEXT, WORLD_EDITS};

/// A player's devices, which stand until the next record of them.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Devices {
    has_pad: bool,
    /// In notches.
    wheel: [f32; 2],
    /// In view units.
    touches: [Option<[f32; 2]>; 5],
}

impl Devices {
    fn of(input: &PlayerInput) -> Self {
        let touches = input.touches().map(|at| at.map(Vec2::into));
        Self { has_pad: input.has_pad(), wheel: input.wheel().into(), touches }
    }

    fn apply(self, input: &mut PlayerInput) {
        input.set_has_pad(self.has_pad);
        input.set_wheel(self.wheel.into());
        (0..).zip(self.touches).for_each(|(finger, at)| input.set_touch(finger, at.map(Vec2::from)));
    }
}

/// Those of a whole replay, by tick.
#[derive(Default, Serialize)]
pub(crate) struct Extras {
    texts: BTreeMap<u64, String>,
    edits: BTreeMap<u64, TextEdit>,
    compositions: BTreeMap<u64, Option<Composition>>,
    resizes: BTreeMap<u64, [f32; 2]>,
    devices: BTreeMap<(u64, u8), Devices>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) reloads: BTreeMap<u64, Reload>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    world_edits: BTreeMap<u64, Vec<WorldEdit>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", serialize_with = "serialize_shared")]
    save_replies: BTreeMap<u64, Arc<SaveReply>>,
}

fn serialize_shared<S: Serializer>(replies: &BTreeMap<u64, Arc<SaveReply>>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(replies.iter().map(|(tick, reply)| (tick, &**reply)))
}

impl Extras {
    /// Records those of `tick`, whose input was `before` and is now `now`.
    pub(crate) fn write(
        writer: &mut RecordWriter<impl Write + Seek>,
        tick: u64,
        before: &TickInput,
        now: &TickInput,
    ) -> Result<(), Error> {
        if !now.text().is_empty() {
            writer.push(TEXT, &(tick, now.text()))?;
        }
        if let Some(edit) = now.edit() {
            writer.push(EDIT, &(tick, edit))?;
        }
        if before.composition() != now.composition() {
            writer.push(COMPOSITION, &(tick, now.composition()))?;
        }
        if let Some(size) = now.view_size() {
            writer.push(RESIZE, &(tick, size.to_array()))?;
        }
        if let Some(reload) = now.reload() {
            let packed = Packed::pack(&(tick, reload)).map_err(|cause| Error::unfit(writer.file(), cause))?;
            writer.push_bytes(RELOAD, &packed)?;
        }
        if !now.world_edits().is_empty() {
            writer.push(WORLD_EDITS, &(tick, now.world_edits()))?;
        }
        if let Some(reply) = now.save_reply() {
            let packed = Packed::pack(&(tick, reply)).map_err(|cause| Error::unfit(writer.file(), cause))?;
            writer.push_bytes(SAVES, &packed)?;
        }
        for player in 0..before.players().len().max(now.players().len()) {
            let devices = Devices::of(now.player(player));
            if devices != Devices::of(before.player(player)) {
                writer.push(DEVICES, &((tick, player as u8), devices))?;
            }
        }
        Ok(())
    }

    /// Takes in a record, and says whether it was one of these.
    pub(crate) fn take_in(&mut self, reader: &RecordReader<impl Read>, record: &Record) -> Result<bool, Error> {
        match record.tag {
            TEXT => self.texts.extend([reader.decode::<(u64, String)>(record)?]),
            EDIT => self.edits.extend([reader.decode::<(u64, TextEdit)>(record)?]),
            COMPOSITION => self.compositions.extend([reader.decode::<(u64, Option<Composition>)>(record)?]),
            RESIZE => self.resizes.extend([reader.decode::<(u64, [f32; 2])>(record)?]),
            RELOAD => {
                let damaged = |cause| reader.damaged(record.offset, format!("a reload is bad: {cause}"));
                self.reloads.extend([Packed::unpack::<(u64, Reload)>(&record.payload).map_err(damaged)?]);
            }
            WORLD_EDITS => self.world_edits.extend([reader.decode::<(u64, Vec<WorldEdit>)>(record)?]),
            SAVES => {
                let damaged = |cause| reader.damaged(record.offset, format!("the news of saves is bad: {cause}"));
                let (tick, reply) = Packed::unpack::<(u64, SaveReply)>(&record.payload).map_err(damaged)?;
                self.save_replies.insert(tick, reply.into());
            }
            DEVICES => {
                let ((tick, player), devices): ((u64, u8), Devices) = reader.decode(record)?;
                if usize::from(player) >= TickInput::MAX_PLAYERS {
                    return Err(reader.damaged(record.offset, "an input is for a player who cannot exist"));
                }
                self.devices.insert((tick, player), devices);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The tick of the last reload that changed anything.
    pub(crate) fn last_reload(&self) -> Option<u64> {
        self.reloads.iter().rfind(|(_, reload)| reload.files().len() > 0).map(|(tick, _)| *tick)
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = u8> {
        self.devices.keys().map(|(_, player)| *player)
    }

    /// Makes the input of the tick before into that of `tick`.
    pub(crate) fn apply(&self, tick: u64, input: &mut TickInput) {
        input.set_text(self.texts.get(&tick).map_or("", String::as_str));
        input.set_edit(self.edits.get(&tick).copied());
        input.set_view_size(self.resizes.get(&tick).map(|size| (*size).into()));
        input.set_reload(self.reloads.get(&tick).cloned());
        input.set_world_edits(self.world_edits.get(&tick).cloned().unwrap_or_default());
        input.set_save_reply(self.save_replies.get(&tick).cloned());
        if let Some(composition) = self.compositions.get(&tick) {
            input.set_composition(composition.as_ref());
        }
        for ((_, player), devices) in self.devices.range((tick, 0)..=(tick, u8::MAX)) {
            devices.apply(input.player_mut((*player).into()));
        }
    }
}
