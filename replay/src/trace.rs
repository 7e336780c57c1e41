//! A trace: what every system changed on every tick of a replay. Its records' fields and order are the format.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;
use verbatick_core::Game;
use verbatick_ecs::{Entity, Exactness, Value, World, codec, diff_values};

use crate::file::{Format, Packed, RecordReader, RecordWriter};
use crate::{Error, Playback, Replay, Save};

const TRACE: Format = Format { magic: *b"VBTKTRAC", version: 1, noun: "trace" };
const HEADER: u16 = 1;
const TICKS: u16 = 2;
/// A record is written when it has this many changes. Larger ones compress better and start a lockstep later.
const BATCH: usize = 4_096;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    game: String,
    /// Of the replay's launch and inputs, so that a trace of another replay is refused.
    inputs_digest: u64,
    /// The first tick's state.
    pub(crate) start: Value,
    pub(crate) start_hash: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TracedTick {
    /// The hash, or why the tick failed.
    pub(crate) outcome: Result<u64, String>,
    /// Each system that changed anything, in order.
    pub(crate) steps: Vec<(String, Vec<Change>)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) entity: Option<Entity>,
    pub(crate) name: Option<String>,
    pub(crate) path: String,
    pub(crate) before: Option<Value>,
    pub(crate) after: Option<Value>,
}

/// Whether a file that starts with these bytes is meant to be a trace.
pub fn is_trace(bytes: &[u8]) -> bool {
    bytes.starts_with(&TRACE.magic)
}

/// Plays a replay and writes its trace, for [`bisect`](crate::bisect()) in another build or on another machine.
/// Errors call `out` by `name`. `progress` is told each tick that is reached.
pub fn write_trace(
    game: &Game,
    replay: &Replay,
    out: impl Write,
    name: &str,
    progress: &mut dyn FnMut(u64),
) -> Result<(), Error> {
    let (mut tracer, header) = Tracer::new(game, replay)?;
    let mut writer = RecordWriter::new(out, name, TRACE);
    writer.push(HEADER, &header)?;
    let (mut batch, mut weight) = (Vec::new(), 0);
    loop {
        let next = tracer.next()?;
        let ended = next.is_none();
        weight += next.iter().flat_map(|tick| &tick.steps).map(|(_, changes)| changes.len()).sum::<usize>() + 1;
        batch.extend(next);
        progress(tracer.playback.sim().tick());
        if ended || weight >= BATCH {
            writer.push_bytes(TICKS, &Packed::pack(&batch).map_err(|cause| Error::unfit(name, cause))?)?;
            writer.flush()?;
            (batch, weight) = (Vec::new(), 0);
        }
        if ended {
            return Ok(());
        }
    }
}

/// Traces a replay in this build.
pub(crate) struct Tracer {
    pub(crate) playback: Playback,
    state: Value,
    hash: Option<u64>,
    failed: bool,
}

impl Tracer {
    pub(crate) fn new(game: &Game, replay: &Replay) -> Result<(Self, Header), Error> {
        let playback = Playback::new(game, replay)?;
        let world = playback.sim().world();
        let (state, hash) = (world.to_value().map_err(Error::at_tick(world.tick()))?, world.hash_uncached().ok());
        let header = Header {
            game: replay.game().into(),
            inputs_digest: inputs_digest(replay)?,
            start: state.clone(),
            start_hash: hash,
        };
        Ok((Self { playback, state, hash, failed: false }, header))
    }

    pub(crate) fn next(&mut self) -> Result<Option<TracedTick>, Error> {
        let Some((sim, input)) = self.playback.next_input().filter(|_| !self.failed) else { return Ok(None) };
        let mut steps = Vec::new();
        let mut unreadable = None;
        let mut observe = |system: &str, world: &World| {
            let hash = world.hash_uncached().ok();
            if hash.is_some() && hash == self.hash {
                return;
            }
            let state = match world.to_value() {
                Ok(state) => state,
                Err(error) => return unreadable = Some(error),
            };
            let changes = diff_values(&self.state, &state, Exactness::Logical).into_iter();
            let changes = changes.map(|d| Change {
                entity: d.entity,
                name: d.name,
                path: d.path,
                before: d.left,
                after: d.right,
            });
            steps.push((system.to_owned(), changes.collect()));
            (self.state, self.hash) = (state, hash);
        };
        let outcome = sim.step_observed(input, &mut observe).and_then(|()| sim.hash());
        observe("end of tick", sim.world());
        if let Some(error) = unreadable {
            return Err(Error::at_tick(sim.tick())(error));
        }
        self.failed = outcome.is_err();
        Ok(Some(TracedTick { outcome: outcome.map_err(|error| error.to_string()), steps }))
    }
}

/// Reads a trace a tick at a time, so that it can come through a pipe.
pub(crate) struct TraceReader<R> {
    reader: RecordReader<R>,
    batch: std::vec::IntoIter<TracedTick>,
}

impl<R: Read> TraceReader<R> {
    pub(crate) fn new(input: R, name: &str, replay: &Replay) -> Result<(Self, Header), Error> {
        let mut reader = RecordReader::new(input, name, TRACE)?;
        let header: Header = reader.header(HEADER)?;
        if header.game != replay.game() || header.inputs_digest != inputs_digest(replay)? {
            return Err(Error::unfit(name, format!("this is the trace of another replay than {}", replay.name())));
        }
        Ok((Self { reader, batch: Vec::new().into_iter() }, header))
    }

    pub(crate) fn next(&mut self) -> Result<Option<TracedTick>, Error> {
        while self.batch.len() == 0 {
            let Some(record) = self.reader.next()? else { break };
            if record.tag == TICKS {
                let damaged = |cause| self.reader.damaged(record.offset, format!("a bad record: {cause}"));
                self.batch = Packed::unpack::<Vec<TracedTick>>(&record.payload).map_err(damaged)?.into_iter();
            } else {
                self.reader.skip_unknown(&record)?;
            }
        }
        Ok(self.batch.next())
    }
}

fn inputs_digest(replay: &Replay) -> Result<u64, Error> {
    let content = &replay.0;
    let inputs = (
        (content.header.seed, &content.header.options, &content.header.actions),
        content.start.as_ref().map(Save::to_bytes).transpose()?,
        replay.first_tick(),
        replay.last_tick(),
        &content.actions,
        &content.pointers,
        &content.extras,
        replay.records(),
    );
    let mut bytes = Vec::new();
    codec::encode(&inputs, &mut bytes).map_err(|error| Error::unfit(replay.name(), error))?;
    Ok(XxHash3_64::oneshot(&bytes))
}
