use std::path::{Path, PathBuf};

use serde_json::json;
use verbatick_backend::Preparer;
use verbatick_core::{FromScene, TickInput};
use verbatick_draw::{DrawList, Images, PassKind};
use verbatick_import::{decode_font, decode_image, decode_material, read_file};
use verbatick_math::{Affine2, Rect, UVec2, Vec2};
use verbatick_replay::{Replay, Save};

use super::{Common, Kind, in_scene, open_capture, sound};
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
    let file = path.display().to_string();
    Ok(match Kind::of(path) {
        Kind::Scene => {
            let mut sim = common.start(Common::blank_game(), path)?;
            let objects = sim.world().query::<&FromScene>().iter().filter(|object| object.layer.is_some()).count();
            // Physics has its say on bodies and colliders in the first tick.
            sim.step(&TickInput::idle()).map_err(|error| in_scene(path, error))?;
            sound::check_level(&sim)?;
            format!("a level of {objects} objects")
        }
        Kind::Image => {
            let image = decode_image(&file, &read_file(path)?)?;
            format!("an image of {}×{}", image.width(), image.height())
        }
        Kind::Sound => sound::describe(&file, read_file(path)?)?,
        Kind::Font => decode_font(&file, &read_file(path)?).map(|_| "a font".into())?,
        Kind::Material => {
            let (material, mut list) =
                (decode_material(&file, &read_file(path)?)?, DrawList::new(Vec2::ONE, Default::default()));
            list.add_pass(PassKind::World, Affine2::IDENTITY).push(material.over(Rect::new(0.0, 0.0, 1.0, 1.0)));
            // Its mistakes begin with its name.
            prepare(&list, &Images::new(), UVec2::ONE).map_err(Failure::bad_input)?;
            "a material".into()
        }
        Kind::Capture => {
            let capture = open_capture(path)?;
            prepare(&capture.list, &capture.images, capture.size)
                .map_err(|cause| Failure::bad_input(format!("{file}: {cause}")))?;
            format!("a frame of {} commands at {}×{}", capture.list.command_count(), capture.size.x, capture.size.y)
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

/// Gives the first thing that would keep a list from being drawn as it is meant.
fn prepare(list: &DrawList, images: &Images, size: UVec2) -> Result<(), String> {
    let mut preparer = Preparer::new();
    let frame = preparer.prepare(list, images, size).map_err(|error| error.to_string())?;
    frame.material_errors().first().map_or(Ok(()), |error| Err(error.to_string()))
}
