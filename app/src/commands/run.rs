use std::path::{Path, PathBuf};

use serde_json::json;
use verbatick_core::{Monkey, Sim, TickInput};
use verbatick_replay::{Recorder, Save};

use super::arguments::Run;
use super::context::{Context, Started};
use crate::Failure;
use crate::console::{hex, progress_bar};
use crate::failure::Status;

pub(super) fn run(context: &Context, arguments: &Run) -> Result<Status, Failure> {
    let started = context.start(&arguments.start, 0)?;
    let record = arguments.recording.record.as_deref();
    let mut sim = match play_through(started.clone(), arguments, record) {
        Ok(sim) => sim,
        Err(failure) if failure.status() == Status::CheckFailed => {
            // The run is determined by its arguments, so its replay can be made after the fact.
            let path = record.map_or_else(|| crash_file(context), PathBuf::from);
            let kept = record.is_some() || play_through(started, arguments, Some(&path)).is_err() && path.exists();
            return Err(if kept { failure.and(format!("replay: {}", path.display())) } else { failure });
        }
        Err(failure) => return Err(failure),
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

fn play_through(mut started: Started, arguments: &Run, record: Option<&Path>) -> Result<Sim, Failure> {
    let options = record.map(|path| (path, started.record_options(path, Some(&arguments.recording))));
    let sim = &mut started.sim;
    if record.is_some() && arguments.ticks > Recorder::most_ticks(sim) {
        return Err(Failure::bad_input(format!(
            "--ticks: a replay holds at most 48 hours, or {} ticks",
            Recorder::most_ticks(sim)
        )));
    }
    let mut recorder = options.map(|(path, options)| Recorder::create(path, sim, &options)).transpose()?;
    let mut monkey = arguments.monkey.then(|| Monkey::new(sim, arguments.start.seed.unwrap_or(0)));
    let (idle, bar) = (TickInput::idle(), progress_bar(arguments.ticks, "ticks"));
    let outcome = (0..arguments.ticks).try_for_each(|_| {
        let input = monkey.as_mut().map_or(&idle, Monkey::next_input);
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
    });
    let finished = recorder.map(|recorder| recorder.finish(sim)).transpose();
    outcome.and(finished.map_err(Failure::from)).map(|_| started.sim)
}
