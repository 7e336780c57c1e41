use std::fs::File;
use std::path::{Path, PathBuf};

use serde_json::json;
use verbatick_core::{Monkey, Sim, TickInput};
use verbatick_replay::{Recorder, Save};

use super::arguments::Run;
use super::context::{Context, Started};
use crate::console::{hex, progress_bar};
use crate::failure::Status;
use crate::storage::SlotKeeper;
use crate::{Failure, Storage};

pub(super) fn run(context: &Context, arguments: &Run) -> Result<Status, Failure> {
    let started = context.start(&arguments.start, 0)?;
    let record = arguments.recording.record.as_deref();
    let mut sim = match play_through(started.clone(), arguments, record) {
        (Ok(sim), recorded) => recorded.map(|()| sim)?,
        (Err(failure), mut recorded) if failure.status() == Status::CheckFailed => {
            let path = record.map_or_else(|| crash_file(context), PathBuf::from);
            if record.is_none() {
                // The run is determined by its arguments, so its replay can be made after the fact.
                (_, recorded) = play_through(started, arguments, Some(&path));
            }
            return Err(failure.and(match recorded {
                Ok(()) => format!("replay: {}", path.display()),
                Err(why) => format!("replay: not written: {why}"),
            }));
        }
        (Err(failure), _) => return Err(failure),
    };
    if let Some(path) = &arguments.save {
        let notes = started.locations.notes(path);
        notes.iter().fold(Save::of(&sim)?, |save, (name, text)| save.with_note(name, text)).write(path)?;
    }
    let hash = hex(sim.hash()?);
    context.report(&hash, json!({"tick": sim.tick(), "hash": hash, "goals": sim.goals_reached()?}));
    Ok(Status::Success)
}

fn crash_file(context: &Context) -> PathBuf {
    std::env::temp_dir().join(format!("{}-failure-{}.replay", super::file_name_for(&context.game), std::process::id()))
}

/// How the run went, and whether its recording is whole.
fn play_through(
    mut started: Started,
    arguments: &Run,
    record: Option<&Path>,
) -> (Result<Sim, Failure>, Result<(), Failure>) {
    let mut recorder = match record.map(|path| start_recording(&mut started, arguments, path)).transpose() {
        Ok(recorder) => recorder,
        Err(failure) => return (Err(failure.clone()), Err(failure)),
    };
    let outcome = play(&mut started.sim, arguments, recorder.as_mut());
    let unfinished = recorder.as_ref().and_then(Recorder::unfinished_path).map(PathBuf::from);
    let finished = recorder.map_or(Ok(()), |recorder| Ok(recorder.finish(&started.sim).map(drop)?));
    if let Some(path) = unfinished.filter(|_| finished.is_err()) {
        // The same arguments make it again.
        _ = std::fs::remove_file(path);
    }
    let cut_off = outcome.as_ref().err().filter(|failure| failure.status() == Status::BadInput).cloned();
    (outcome.map(|()| started.sim), cut_off.map_or(finished, Err))
}

fn start_recording(started: &mut Started, arguments: &Run, path: &Path) -> Result<Recorder<File>, Failure> {
    let most = Recorder::most_ticks(&started.sim);
    if arguments.ticks > most {
        return Err(Failure::bad_input(format!("--ticks: a replay holds at most 48 hours, or {most} ticks")));
    }
    let options = started.record_options(path, Some(&arguments.recording));
    Ok(Recorder::create(path, &mut started.sim, &options)?)
}

fn play(sim: &mut Sim, arguments: &Run, mut recorder: Option<&mut Recorder<File>>) -> Result<(), Failure> {
    let mut monkey = arguments.monkey.then(|| Monkey::new(sim, arguments.start.seed.unwrap_or(0)));
    let (idle, bar) = (TickInput::idle(), progress_bar(arguments.ticks, "ticks"));
    let mut slots = SlotKeeper::new(&Storage::in_memory());
    (0..arguments.ticks).try_for_each(|_| {
        let input = &mut monkey.as_mut().map_or(&idle, Monkey::next_input).clone();
        slots.reply_to(sim, input);
        let tick = sim.tick() + 1;
        let at_tick = |error| Failure::new(format!("tick {tick}: {error}"));
        match &mut recorder {
            Some(recorder) => recorder.step(sim, input)?,
            None => sim.step(input).and_then(|()| sim.hash()).map_err(at_tick)?,
        };
        bar.inc(1);
        match sim.invariants_broken().map_err(at_tick)?.first() {
            Some(name) => Err(Failure::new(format!("tick {tick}: the invariant {name:?} is broken"))),
            None => Ok(()),
        }
    })
}
