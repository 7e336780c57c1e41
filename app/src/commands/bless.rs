use std::path::{Path, PathBuf};

use serde_json::json;
use verbatick_replay::Blessing;

use super::context::{Context, find_replays};
use super::verify::verdict_json;
use crate::failure::Status;
use crate::{Failure, console};

pub(super) fn bless(context: &Context, paths: &[PathBuf]) -> Result<Status, Failure> {
    let bless = |path: &PathBuf| {
        bless_file(context, path).unwrap_or_else(|failure| {
            console::note(&failure);
            context.report_failure(Some(path), &failure);
            failure.status()
        })
    };
    Ok(find_replays(paths)?.iter().map(bless).max().unwrap_or_default())
}

fn bless_file(context: &Context, path: &Path) -> Result<Status, Failure> {
    let opened = context.open(path)?;
    let name = opened.replay.name();
    let result = match verbatick_replay::bless(&opened.game, &opened.replay, path, &context.locations.notes(path))? {
        Blessing::Refused(verdict) => {
            let text = format!(
                "{name}: not blessed, since its outcome no longer holds\n  {}",
                verdict.outcome_failures.join("\n  ")
            );
            context.report(
                text,
                json!({"file": name, "result": "refused", "verdict": verdict_json(&opened.replay, &verdict)}),
            );
            return Ok(Status::CheckFailed);
        }
        Blessing::Unchanged => "unchanged",
        _ => "renewed",
    };
    context.report(format!("{name}: {result}"), json!({"file": name, "result": result}));
    Ok(Status::Success)
}
