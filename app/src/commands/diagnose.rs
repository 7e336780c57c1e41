//! The commands that name the system at fault.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use verbatick_replay::{Divergence, Replay, is_trace, write_atomically_with, write_trace};

use super::context::{Context, Opened};
use crate::Failure;
use crate::console::{progress_bar, shell_word};
use crate::failure::Status;

pub(super) fn audit(context: &Context, file: &Path) -> Result<Status, Failure> {
    let Opened { replay, game, .. } = context.open(file)?;
    let found = with_progress(&replay, |progress| verbatick_replay::audit(&game, &replay, progress))?;
    let flags = found.as_ref().map(|divergence| format!(" --tick {}", divergence.tick)).unwrap_or_default();
    Ok(conclude(context, &replay, found, &flags, "every tick runs the same again"))
}

pub(super) fn trace(context: &Context, file: &Path, output: &Path) -> Result<Status, Failure> {
    let Opened { replay, game, .. } = context.open(file)?;
    if output == "-" {
        return match write_trace(&game, &replay, std::io::stdout().lock(), "standard output", &mut |_| {}) {
            Err(verbatick_replay::Error::Io { cause, .. }) if cause.kind() == std::io::ErrorKind::BrokenPipe => {
                Ok(Status::Success)
            }
            written => Ok(written.map(|()| Status::Success)?),
        };
    }
    let name = output.display().to_string();
    with_progress(&replay, |progress| {
        write_atomically_with(output, |out| write_trace(&game, &replay, out, &name, progress))
    })?;
    context
        .report(format!("{name}: the trace of {}", replay.name()), json!({"file": name, "tick": replay.last_tick()}));
    Ok(Status::Success)
}

pub(super) fn bisect(context: &Context, file: &Path, against: &Path) -> Result<Status, Failure> {
    let opened = context.open(file)?;
    let found = compare_builds(context, file, &opened, against)?;
    let flags = format!(" --against {}", shell_word(&against.to_string_lossy()));
    Ok(conclude(context, &opened.replay, found, &flags, "the two builds agree"))
}

/// Where this build's run of the replay in `file` parts from that of another build, or from its trace.
pub(super) fn compare_builds(
    context: &Context,
    file: &Path,
    Opened { replay, game, .. }: &Opened,
    against: &Path,
) -> Result<Option<Divergence>, Failure> {
    let name = against.display().to_string();
    let unusable =
        |error| Failure::bad_input(format!("{name}: this is neither a trace nor a program that runs: {error}"));
    let compare = |trace: &mut dyn BufRead, name: &str| {
        with_progress(replay, |progress| verbatick_replay::bisect(game, replay, trace, name, progress))
    };
    let mut other = BufReader::new(File::open(against).map_err(unusable)?);
    let found = if is_trace(other.fill_buf().map_err(unusable)?) {
        compare(&mut other, &name)?
    } else {
        // The pipe keeps the two builds in step. The path is made whole, or a bare name would be looked up in PATH.
        let mut command = Command::new(std::path::absolute(against).map_err(unusable)?);
        command.args(context.named.then(|| context.game.name())).args(["trace", "--output", "-"]);
        context.location_arguments().for_each(|(flag, path)| _ = command.arg(flag).arg(path));
        let mut child =
            command.arg("--").arg(file).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().map_err(unusable)?;
        let found =
            child.stdout.take().map(|pipe| compare(&mut BufReader::new(pipe), &format!("the output of {name}")));
        _ = child.kill().and_then(|()| child.wait());
        found.transpose()?.flatten()
    };
    Ok(found)
}

fn with_progress<T>(replay: &Replay, work: impl FnOnce(&mut dyn FnMut(u64)) -> T) -> T {
    let bar = progress_bar(replay.last_tick() - replay.first_tick(), "ticks");
    work(&mut |tick| bar.set_position(tick - replay.first_tick()))
}

/// `flags` have the editor open at the divergence.
fn conclude(context: &Context, replay: &Replay, found: Option<Divergence>, flags: &str, all_is_well: &str) -> Status {
    let name = replay.name();
    let text = match &found {
        Some(divergence) => format!(
            "{}\n  {}{}",
            divergence.report(replay),
            context.see_it(name, divergence.tick),
            context.inspect_it(name, flags)
        ),
        None => format!("{name}: {all_is_well}, to {}", replay.describe_tick(replay.last_tick())),
    };
    context
        .report(text, json!({"file": name, "ok": found.is_none(), "divergence": found.as_ref().map(divergence_json)}));
    Status::of_check(found.is_none())
}

pub(super) fn divergence_json(divergence: &Divergence) -> Value {
    let value =
        |value: &Option<verbatick_ecs::Value>| serde_json::from_str::<Value>(&value.as_ref()?.to_json(false)).ok();
    let differences = divergence.differences.iter().map(|difference| {
        json!({
            "entity": difference.entity.map(|entity| entity.to_string()),
            "name": difference.name,
            "field": difference.path,
            "left": value(&difference.left),
            "right": value(&difference.right),
        })
    });
    json!({
        "tick": divergence.tick,
        "system": divergence.system,
        "context": divergence.context,
        "differences": differences.collect::<Vec<_>>(),
    })
}
