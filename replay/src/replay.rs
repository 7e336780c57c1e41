use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use verbatick_core::{Game, Launch, PlayerInput, Reload, StoredRecord};
use verbatick_ecs::Value;
use verbatick_math::Vec2;

use crate::extras::Extras;
use crate::file::{Packed, Record, RecordReader};
use crate::records::{self, ActionChange, Header, LONGEST, PointerChange, REPLAY, Ticks};
use crate::{Error, RecordOptions, Save};

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// A recorded run, checked whole when it is opened. Cloning it is cheap.
#[derive(Clone)]
pub struct Replay(pub(crate) Arc<Content>);

pub(crate) struct Content {
    name: String,
    pub(crate) header: Header,
    pub(crate) start: Option<Save>,
    finished: bool,
    pub(crate) has_unknown_records: bool,
    design_size: Option<Vec2>,
    /// One for each tick from the first, less that of a tick that failed.
    hashes: Vec<u32>,
    last_tick: u64,
    /// Each with the tick whose input it is part of.
    pub(crate) actions: Vec<(u64, ActionChange)>,
    pub(crate) pointers: Vec<(u64, PointerChange)>,
    pub(crate) extras: Extras,
    stored: Vec<StoredRecord>,
    /// Names and digests, each with the tick from which it holds: the first, or that of a reload.
    pub(crate) assets: Vec<(u64, (String, u64))>,
    goals: Vec<(String, u64)>,
    failure: Option<String>,
    /// Ticks and offsets. Checkpoints are most of a file, so they stay there until one is wanted.
    checkpoints: Vec<(u64, u64)>,
    source: Mutex<Box<dyn Source>>,
}

impl Replay {
    /// Opens a replay file. One whose recording was cut off gives its whole part.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        Self::read(&name, BufReader::new(File::open(path).map_err(Error::io(&name))?))
    }

    /// Reads a replay from bytes, which messages call `name`.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::read(name, Cursor::new(bytes.into()))
    }

    /// Whether a file that starts with these bytes is meant to be a replay.
    #[doc(hidden)]
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(&REPLAY.magic)
    }

    fn read(name: &str, mut source: impl Source + 'static) -> Result<Self, Error> {
        let mut reader = RecordReader::new(&mut source, name, REPLAY)?;
        let mut header: Header = reader.header(records::HEADER)?;
        let start =
            header.start.take().map(|save| Save::from_bytes(&format!("{name}'s starting save"), &save)).transpose()?;
        if !(1..=Game::MAX_TICK_RATE).contains(&header.tick_rate)
            || header.actions.len() > PlayerInput::MAX_ACTIONS
            || header.first_tick != start.as_ref().map_or(0, Save::tick)
        {
            return Err(reader.damaged(0, "the header has an impossible tick rate, action list or first tick"));
        }
        let mut content = Content {
            name: name.into(),
            finished: reader.is_sealed(),
            has_unknown_records: false,
            design_size: None,
            hashes: vec![header.first_hash],
            last_tick: header.first_tick,
            header,
            start,
            actions: Vec::new(),
            pointers: Vec::new(),
            extras: Extras::default(),
            stored: Vec::new(),
            assets: Vec::new(),
            goals: Vec::new(),
            failure: None,
            checkpoints: Vec::new(),
            source: Mutex::new(Box::new(std::io::empty())),
        };
        while let Some(record) = reader.next()? {
            content.take_in(&reader, &record)?;
        }
        content.source = Mutex::new(Box::new(source));
        Ok(Self(Arc::new(content)))
    }

    /// What messages call it: its path, as given.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The name of the game that it was recorded in.
    pub fn game(&self) -> &str {
        &self.0.header.game
    }

    /// The seed and options that the run started with.
    pub fn launch(&self) -> Launch {
        let header = &self.0.header;
        header.options.iter().fold(Launch::new(header.seed), |launch, (name, value)| launch.with_option(name, value))
    }

    /// The stored records that the run started with, as the build that recorded it had them.
    pub fn records(&self) -> &[StoredRecord] {
        &self.0.stored
    }

    /// One of the [notes](RecordOptions::notes) in the header.
    pub fn note(&self, name: &str) -> Option<&str> {
        self.0.header.notes.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    /// The options that would record a run with the same start, notes and checkpoints.
    pub fn record_options(&self) -> RecordOptions {
        let checkpoint_seconds = match self.0.checkpoints.as_slice() {
            [] => None,
            [(first, _), (second, _), _, ..] => u32::try_from((second - first) / u64::from(self.tick_rate())).ok(),
            _ => RecordOptions::default().checkpoint_seconds,
        };
        RecordOptions { checkpoint_seconds, notes: self.0.header.notes.clone(), start: self.0.start.clone() }
    }

    /// Ticks a second, when it was recorded.
    pub fn tick_rate(&self) -> u32 {
        self.0.header.tick_rate
    }

    /// The size of the view that the game was designed at, when it was recorded.
    pub fn design_size(&self) -> Option<Vec2> {
        self.0.design_size
    }

    /// The tick that it starts at: 0, or that of its starting save.
    pub fn first_tick(&self) -> u64 {
        self.0.header.first_tick
    }

    /// The tick that it ends at. Tick N is the state after N steps.
    pub fn last_tick(&self) -> u64 {
        self.0.last_tick
    }

    /// False if the recording was cut off, as by a kill.
    pub fn is_finished(&self) -> bool {
        self.0.finished
    }

    /// The low 32 bits of the recorded hash at `tick`.
    pub fn hash_at(&self, tick: u64) -> Option<u32> {
        self.0.hashes.get(usize::try_from(tick.checked_sub(self.first_tick())?).ok()?).copied()
    }

    /// The goals that the run reached, each with the first tick at which it held.
    pub fn goals(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.goals.iter().map(|(name, tick)| (name.as_str(), *tick))
    }

    /// The edits to assets that the run took in, or refused, each with its tick.
    pub fn reloads(&self) -> impl Iterator<Item = (u64, &Reload)> {
        self.0.extras.reloads.iter().map(|(tick, reload)| (*tick, reload))
    }

    /// Why the last tick failed when it was recorded, if it did.
    pub fn failure(&self) -> Option<&str> {
        self.0.failure.as_deref()
    }

    /// The ticks that have a checkpoint.
    pub fn checkpoint_ticks(&self) -> impl Iterator<Item = u64> {
        self.0.checkpoints.iter().map(|(tick, _)| *tick)
    }

    /// The recorded state at `tick`, as a value tree, if there is a checkpoint there.
    pub fn checkpoint(&self, tick: u64) -> Result<Option<Value>, Error> {
        let Ok(index) = self.0.checkpoints.binary_search_by_key(&tick, |(tick, _)| *tick) else { return Ok(None) };
        let offset = self.0.checkpoints[index].1;
        let mut source = self.0.source.lock().unwrap_or_else(PoisonError::into_inner);
        source.seek(SeekFrom::Start(offset)).map_err(Error::io(self.name()))?;
        let mut reader = RecordReader::resume(&mut *source, self.name(), offset);
        let record = reader.next()?.ok_or_else(|| reader.damaged(offset, "the file has shrunk since it was opened"))?;
        let damaged = |cause| reader.damaged(offset, format!("the checkpoint at tick {tick} is bad: {cause}"));
        Packed::unpack(&record.payload).map(Some).map_err(damaged)
    }

    /// A tick and its time, as in `tick 412 (0:06.9)`.
    #[doc(hidden)]
    pub fn describe_tick(&self, tick: u64) -> String {
        let rate = u128::from(self.tick_rate());
        let tenths = (u128::from(tick) * 10 + rate / 2) / rate;
        format!("tick {tick} ({}:{:02}.{})", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay").field("name", &self.name()).field("last_tick", &self.last_tick()).finish()
    }
}

impl Content {
    fn take_in(&mut self, reader: &RecordReader<impl Read>, record: &Record) -> Result<(), Error> {
        match record.tag {
            records::TICKS if self.failure.is_none() => {
                let ticks: Ticks = reader.decode(record)?;
                ticks.check(self.header.actions.len()).map_err(|cause| reader.damaged(record.offset, cause))?;
                if (self.hashes.len() - 1 + ticks.hashes.len()) as u64 > LONGEST * u64::from(self.header.tick_rate) {
                    return Err(reader.damaged(record.offset, "the replay is longer than the limit of 48 hours"));
                }
                let tick_of = |index: u8| self.last_tick + 1 + u64::from(index);
                self.actions.extend(ticks.actions.iter().map(|(index, change)| (tick_of(*index), *change)));
                self.pointers.extend(ticks.pointers.iter().map(|(index, change)| (tick_of(*index), *change)));
                self.last_tick += ticks.hashes.len() as u64;
                self.hashes.extend(ticks.hashes);
            }
            records::FAILURE if self.failure.is_none() && self.hashes.len() > 1 => {
                self.failure = Some(reader.decode(record)?);
                self.hashes.pop();
            }
            records::CHECKPOINT if self.checkpoints.last().is_none_or(|(tick, _)| *tick < self.last_tick) => {
                self.checkpoints.push((self.last_tick, record.offset));
            }
            records::VIEW if self.design_size.is_none() => {
                let size = Vec2::from_array(reader.decode(record)?);
                if !(size.is_finite() && size.min_element() > 0.0) {
                    return Err(reader.damaged(record.offset, "the view has no size"));
                }
                self.design_size = Some(size);
            }
            records::STORED if self.hashes.len() == 1 => {
                let damaged = |cause| reader.damaged(record.offset, format!("a stored record is bad: {cause}"));
                self.stored.push(Packed::unpack(&record.payload).map_err(damaged)?);
            }
            records::ASSET => {
                self.assets.push((self.extras.last_reload().unwrap_or(self.header.first_tick), reader.decode(record)?));
            }
            records::GOAL => self.goals.push((reader.decode(record)?, self.last_tick)),
            _ => {
                if !self.extras.take_in(reader, record)? {
                    reader.skip_unknown(record)?;
                    self.has_unknown_records = true;
                }
            }
        }
        Ok(())
    }
}
