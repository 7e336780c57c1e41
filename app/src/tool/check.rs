use std::path::{Path, PathBuf};

use serde_json::json;
use verbatick_core::{FromScene, TickInput};
use verbatick_import::{decode_image, read_file};
use verbatick_replay::{Replay, Save};

use super::{Common, Kind, in_scene};
use crate::failure::Status;
use crate::{Failure, console};

pub(super) fn check(files: &[PathBuf], common: &Common) -> Status {
    let mut worst = Status::Success;
    for path in files {
        let file = path.display().to_string();
        let (text, json) = match describe(path, common) {
            Ok(summary) => {
                (Some(format!("{file}: ok, {summary}")), json!({"file": file, "ok": true, "summary": summary}))
            }
            Err(failure) => {
                console::note(&failure);
                worst = worst.max(failure.status());
                (None, json!({"file": file, "ok": false, "errors": failure.to_string().lines().collect::<Vec<_>>()}))
            }
        };
        (if common.json { Some(json.to_string()) } else { text }).map(console::out);
    }
    worst
}

fn describe(path: &Path, common: &Common) -> Result<String, Failure> {
    Ok(match Kind::of(path) {
        Kind::Scene => {
            let mut sim = common.start(Common::blank_game(), path)?;
            let objects = sim.world().query::<&FromScene>().iter().filter(|object| object.layer.is_some()).count();
            // Physics has its say on bodies and colliders in the first tick.
            sim.step(&TickInput::idle()).map_err(|error| in_scene(path, error))?;
            format!("a level of {objects} objects")
        }
        Kind::Image => {
            let image = decode_image(&path.display().to_string(), &read_file(path)?)?;
            format!("an image of {}×{}", image.width(), image.height())
        }
        Kind::Replay => {
            let replay = Replay::open(path)?;
            replay.checkpoint_ticks().try_for_each(|tick| replay.checkpoint(tick).map(drop))?;
            let kind = if replay.is_finished() { "a replay" } else { "an unfinished replay" };
            format!("{kind} of {:?} to {}", replay.game(), replay.describe_tick(replay.last_tick()))
        }
        Kind::Save => {
            let save = Save::open(path)?;
            format!("a save of {:?} at tick {}", save.game(), save.tick())
        }
    })
}
