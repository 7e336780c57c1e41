use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Cursor, Seek, Write};
use std::path::Path;

use verbatick_core::{SIMULATION_VERSION, Sim, TickInput};
use verbatick_ecs::World;

use crate::extras::Extras;
use crate::file::{Packed, PendingFile, RecordWriter, Successor};
use crate::records::{self, Header, LONGEST, REPLAY, Ticks};
use crate::{Error, Save};

/// How a run is recorded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordOptions {
    /// Seconds between checkpoints: whole states, which let `verify` name the fields that differ. 5 by default.
    /// There is also one at each end. `None` writes none at all.
    pub checkpoint_seconds: Option<u32>,
    /// Named texts to keep in the header, such as where the assets were.
    pub notes: Vec<(String, String)>,
    /// The save that the run started from, if it did not start afresh.
    pub start: Option<Save>,
}

impl Default for RecordOptions {
    fn default() -> Self {
        Self { checkpoint_seconds: Some(5), notes: Vec::new(), start: None }
    }
}

/// Steps a game and writes the replay as it goes, a second at a time, so that its memory stays flat and a kill loses
/// less than a second.
pub struct Recorder<W> {
    writer: RecordWriter<W>,
    successor: Option<Successor>,
    checkpoint_interval: Option<u64>,
    last_checkpoint: Option<u64>,
    first_tick: u64,
    tick: u64,
    batch: Ticks,
    input: TickInput,
    assets: BTreeSet<&'static str>,
    goals: BTreeSet<&'static str>,
    failed: bool,
}

impl Recorder<File> {
    /// The most ticks that a replay of this game can hold: 48 hours' worth.
    #[doc(hidden)]
    pub fn most_ticks(sim: &Sim) -> u64 {
        LONGEST * u64::from(sim.tick_rate())
    }

    /// Starts a replay at `path`. An earlier file there is replaced only by [`Recorder::finish`]; until then the new
    /// one is beside it, as `NAME.unfinished-1.replay`.
    pub fn create(path: impl AsRef<Path>, sim: &mut Sim, options: &RecordOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let (pending, file) = PendingFile::create(path).map_err(Error::io(&name))?;
        let mut recorder = Self::new(file, &name, sim, options)?;
        recorder.successor = pending.commit_unfinished(recorder.writer.out()).map_err(Error::io(&name))?;
        Ok(recorder)
    }

    /// Where it is written, while an earlier file has its place.
    #[doc(hidden)]
    pub fn unfinished_path(&self) -> Option<&Path> {
        self.successor.as_ref().map(|successor| successor.path.as_path())
    }

    /// Replaces the earlier file at once.
    #[doc(hidden)]
    pub fn take_place(&mut self) -> Result<(), Error> {
        self.successor.iter().try_for_each(Successor::replace).map_err(Error::io(self.writer.file()))?;
        self.successor = None;
        Ok(())
    }
}

impl Recorder<Cursor<Vec<u8>>> {
    /// Starts a replay in memory. [`Recorder::finish`] gives the bytes.
    pub fn in_memory(sim: &mut Sim, options: &RecordOptions) -> Result<Self, Error> {
        Self::new(Cursor::default(), "the recording", sim, options)
    }
}

impl<W: Write + Seek> Recorder<W> {
    /// Starts a replay in `out`, which errors call `name`. The game must have just started, or just loaded
    /// `options.start`.
    pub fn new(out: W, name: &str, sim: &mut Sim, options: &RecordOptions) -> Result<Self, Error> {
        let tick = sim.tick();
        if tick != options.start.as_ref().map_or(0, Save::tick) {
            let cause =
                format!("the game is at tick {tick}; to record from there, set `RecordOptions::start` to a save");
            return Err(Error::unfit(name, cause));
        }
        let header = Header {
            game: sim.name().into(),
            engine: env!("CARGO_PKG_VERSION").into(),
            simulation_version: SIMULATION_VERSION,
            tick_rate: sim.tick_rate(),
            seed: sim.launch().seed(),
            options: sim.launch().options().map(|(name, value)| (name.into(), value.into())).collect(),
            notes: options.notes.clone(),
            actions: sim.actions().iter().map(|(_, name, _)| name.into()).collect(),
            start: options.start.as_ref().map(Save::to_bytes).transpose()?,
            first_tick: tick,
            first_hash: sim.hash().map_err(Error::at_tick(tick))? as u32,
        };
        let interval = |seconds: u32| u64::from(seconds.max(1)) * u64::from(sim.tick_rate());
        let mut recorder = Self {
            writer: RecordWriter::new(out, name, REPLAY),
            successor: None,
            checkpoint_interval: options.checkpoint_seconds.map(interval),
            last_checkpoint: None,
            first_tick: tick,
            tick,
            batch: Ticks::default(),
            input: TickInput::idle(),
            assets: BTreeSet::new(),
            goals: BTreeSet::new(),
            failed: false,
        };
        recorder.writer.push(records::HEADER, &header)?;
        recorder.writer.push(records::VIEW, &sim.design_size().to_array())?;
        for record in sim.launch_records() {
            let packed = Packed::pack(&record).map_err(|cause| Error::unfit(name, cause))?;
            recorder.writer.push_bytes(records::STORED, &packed)?;
        }
        recorder.checkpoint(sim)?;
        recorder.flush(sim)?;
        Ok(recorder)
    }

    /// Runs one tick and records it, and gives the new state's hash.
    ///
    /// A tick that fails or panics is recorded too, so that the replay reproduces it; after that only
    /// [`Recorder::finish`] is of use.
    pub fn step(&mut self, sim: &mut Sim, input: &TickInput) -> Result<u64, Error> {
        self.step_observed(sim, input, &mut |_, _| {})
    }

    /// As [`Recorder::step`], with an observer for [`Sim::step_observed`].
    #[doc(hidden)]
    pub fn step_observed(
        &mut self,
        sim: &mut Sim,
        input: &TickInput,
        observer: &mut dyn FnMut(&str, &World),
    ) -> Result<u64, Error> {
        self.check_in_step(sim)?;
        if self.tick - self.first_tick >= Recorder::most_ticks(sim) {
            return Err(Error::unfit(self.writer.file(), "a replay holds at most 48 hours"));
        }
        sim.check_input(input).map_err(Error::at_tick(self.tick + 1))?;
        if input.reload().is_some_and(|reload| reload.files().len() > 0) {
            // A digest speaks of the files as the reloads before it left them.
            self.flush(sim)?;
            self.assets.clear();
        }
        let outcome = sim.step_observed(input, observer).and_then(|()| Ok((sim.hash()?, sim.goals_reached()?)));
        self.tick += 1;
        self.batch.push(&self.input, input, outcome.as_ref().map_or(0, |(hash, _)| *hash as u32));
        // These go ahead of their tick, so that a cut between the records loses both.
        Extras::write(&mut self.writer, self.tick, &self.input, input)?;
        self.input.clone_from(input);

        let (hash, goals) = match outcome {
            Ok(outcome) => outcome,
            Err(cause) => {
                self.failed = true;
                self.end_batch()?;
                self.writer.push(records::FAILURE, &cause.to_string())?;
                self.flush(sim)?;
                return Err(Error::Tick { tick: self.tick, cause });
            }
        };
        for goal in goals {
            if self.goals.insert(goal) {
                self.end_batch()?;
                self.writer.push(records::GOAL, &goal)?;
            }
        }
        let elapsed = self.tick - self.first_tick;
        if self.checkpoint_interval.is_some_and(|interval| elapsed.is_multiple_of(interval)) {
            self.checkpoint(sim)?;
        }
        if elapsed.is_multiple_of(sim.tick_rate().into()) || self.batch.hashes.len() > usize::from(u8::MAX) {
            self.flush(sim)?;
        }
        Ok(hash)
    }

    /// Writes what is left, and marks the replay as finished.
    pub fn finish(mut self, sim: &Sim) -> Result<W, Error> {
        if !self.failed && sim.tick() == self.tick {
            self.checkpoint(sim)?;
        }
        self.flush(sim)?;
        let name = self.writer.file().to_owned();
        let out = self.writer.seal()?;
        self.successor.iter().try_for_each(Successor::replace).map_err(Error::io(&name))?;
        Ok(out)
    }

    fn check_in_step(&self, sim: &Sim) -> Result<(), Error> {
        if !self.failed && sim.tick() == self.tick {
            return Ok(());
        }
        let cause = format!("the recording is at tick {}, and the game has failed or moved without it", self.tick);
        Err(Error::unfit(self.writer.file(), cause))
    }

    fn checkpoint(&mut self, sim: &Sim) -> Result<(), Error> {
        if self.checkpoint_interval.is_none() || self.last_checkpoint == Some(self.tick) {
            return Ok(());
        }
        self.last_checkpoint = Some(self.tick);
        self.end_batch()?;
        let state = sim.world().to_value().map_err(Error::at_tick(self.tick))?;
        let packed = Packed::pack(&state).map_err(|cause| Error::unfit(self.writer.file(), cause))?;
        self.writer.push_bytes(records::CHECKPOINT, &packed)
    }

    /// Other records belong to the last tick before them, so the ticks so far go first.
    fn end_batch(&mut self) -> Result<(), Error> {
        if self.batch.hashes.is_empty() {
            return Ok(());
        }
        self.writer.push(records::TICKS, &std::mem::take(&mut self.batch))
    }

    fn flush(&mut self, sim: &Sim) -> Result<(), Error> {
        for (name, digest) in sim.assets().digests() {
            if self.assets.insert(name) {
                self.writer.push(records::ASSET, &(name, digest))?;
            }
        }
        self.end_batch()?;
        self.writer.flush()
    }
}

/// The bytes of a finished replay of `inputs`, from a game that has just started. It ends at a tick that fails.
pub fn record<'a>(
    mut sim: Sim,
    inputs: impl IntoIterator<Item = &'a TickInput>,
    options: &RecordOptions,
) -> Result<Vec<u8>, Error> {
    let mut recorder = Recorder::in_memory(&mut sim, options)?;
    for input in inputs {
        match recorder.step(&mut sim, input) {
            Ok(_) => {}
            Err(Error::Tick { .. }) if recorder.failed => break,
            Err(error) => return Err(error),
        }
    }
    Ok(recorder.finish(&sim)?.into_inner())
}

verbatick_ecs::debug_as_name!([W] Recorder<W>);
