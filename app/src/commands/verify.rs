#![expect(clippy::disallowed_methods, reason = "a report says how long each replay took")]

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use serde_json::{Value, json};
use verbatick_replay::{Checks, Replay, Verdict, write_atomically};

use super::arguments::Verify;
use super::context::{Context, find_replays};
use super::diagnose::divergence_json;
use super::junit;
use crate::Failure;
use crate::console::{self, hex, progress_bar};
use crate::failure::Status;

/// What became of one file.
pub(crate) struct Checked {
    pub(crate) file: String,
    pub(crate) status: Status,
    pub(crate) text: String,
    pub(crate) seconds: f64,
    json: Value,
    hash: Option<u64>,
}

pub(super) fn verify(context: &Context, arguments: &Verify) -> Result<Status, Failure> {
    let files = find_replays(&arguments.files)?;
    let checks = if arguments.outcome { Checks::Outcome } else { Checks::All };
    let results = check_all(context, &files, checks);
    for result in &results {
        if result.status == Status::BadInput {
            console::note(&result.text);
        }
        if context.json || result.status != Status::BadInput {
            context.report(&result.text, result.json.clone());
        }
    }
    if !context.json {
        let passed = results.iter().filter(|result| result.status == Status::Success).count();
        match results.as_slice() {
            [only] => _ = only.hash.map(|hash| console::out(hex(hash))),
            all => _ = console::out(format!("{passed} of {} replays verified", all.len())),
        }
    }
    if let Some(path) = &arguments.junit {
        write_atomically(path, junit::report(context.game.name(), &results).as_bytes())?;
    }
    Ok(results.iter().map(|result| result.status).max().unwrap_or_default())
}

fn check_all(context: &Context, files: &[PathBuf], checks: Checks) -> Vec<Checked> {
    /// The bar's steps for each file.
    const STEPS: u64 = 100;

    let (next, bar) = (AtomicUsize::new(0), progress_bar(files.len() as u64 * STEPS, "%"));
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let check = |index: usize| {
            let mut shown = 0;
            let mut show = |share: f64| {
                bar.inc((share * STEPS as f64) as u64 - std::mem::replace(&mut shown, (share * STEPS as f64) as u64))
            };
            let checked = check_file(context, files.get(index)?, checks, &mut show);
            show(1.0);
            Some((index, checked))
        };
        indices.map_while(check).collect::<Vec<_>>()
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(files.len());
    let mut results = std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut results = work();
        results.extend(
            helpers
                .into_iter()
                .flat_map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
        );
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, checked)| checked).collect()
}

/// `progress` is told the share that is done.
pub(crate) fn check_file(context: &Context, path: &Path, checks: Checks, progress: &mut dyn FnMut(f64)) -> Checked {
    let (file, began) = (path.display().to_string(), Instant::now());
    let outcome = context.open(path).and_then(|opened| {
        let replay = &opened.replay;
        let share = |tick: u64| (tick - replay.first_tick()) as f64 / (replay.last_tick() - replay.first_tick()) as f64;
        let mut tell = |tick: u64| _ = tick.is_multiple_of(64).then(|| progress(share(tick)));
        Ok((verbatick_replay::verify(&opened.game, replay, checks, &mut tell)?, opened.replay))
    });
    let seconds = began.elapsed().as_secs_f64();
    match outcome {
        Ok((verdict, replay)) => Checked {
            status: Status::of_check(verdict.passed()),
            text: describe(context, &replay, &verdict),
            json: verdict_json(&replay, &verdict),
            hash: verdict.final_hash,
            file,
            seconds,
        },
        Err(failure) => {
            let text = failure.to_string();
            let text = if text.contains(&file) { text } else { format!("{text}\n  for {file}") };
            let json = json!({"file": file, "ok": false, "error": text});
            Checked { file, status: failure.status(), text, json, hash: None, seconds }
        }
    }
}

fn describe(context: &Context, replay: &Replay, verdict: &Verdict) -> String {
    if !verdict.passed() {
        let hint = |tick| context.see_it(replay.name(), tick) + &context.inspect_it(replay.name(), "");
        let hint = verdict.divergence.as_ref().map(|divergence| hint(divergence.tick));
        return verdict.report(replay) + &hint.map(|hint| format!("\n  {hint}")).unwrap_or_default();
    }
    let mut text = format!("{}: ok to {}", replay.name(), replay.describe_tick(replay.last_tick()));
    text.extend(verdict.goals.iter().map(|(goal, tick)| format!("; goal {goal:?} at tick {tick}")));
    text.extend(replay.failure().map(|_| "; the failure that it recorded no longer happens"));
    text
}

pub(super) fn verdict_json(replay: &Replay, verdict: &Verdict) -> Value {
    json!({
        "file": replay.name(),
        "ok": verdict.passed(),
        "tick": replay.last_tick(),
        "hash": verdict.final_hash.map(hex),
        "finished": replay.is_finished(),
        "goals": verdict.goals.iter().map(|(name, tick)| json!({"name": name, "tick": tick})).collect::<Vec<_>>(),
        "changed_assets": verdict.changed_assets,
        "retired_goals": verdict.retired_goals,
        "divergence": verdict.divergence.as_ref().map(divergence_json),
        "explanations": verdict.explanations,
        "outcome_failures": verdict.outcome_failures,
    })
}
