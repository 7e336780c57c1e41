use std::path::{Path, PathBuf};

use serde_json::json;
use verbatick_backend::Preparer;
use verbatick_core::{FromScene, MapPart, MapRole, Sim, TickInput, ui};
use verbatick_draw::{DrawList, Images, PassKind};
use verbatick_import::{MapFile, decode_font, decode_image, decode_material, parse_machine, read_file};
use verbatick_math::{Affine2, Rect, UVec2, Vec2};
use verbatick_replay::{Replay, Save};

use super::{Common, Kind, blank_game, check_map_images, in_scene, open_capture, scene_of, sound};
use crate::failure::Status;
use crate::locations::lone_file;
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
    let kind = common.kind_of(path)?;
    Ok(match kind {
        Kind::Scene => {
            let sim = common.start(blank_game(), path)?;
            // One is the screen, which holds the elements.
            let widgets = sim.world().query::<&ui::Widget>().count().saturating_sub(1);
            match (scene_of(&sim)?.is_ui(), play(sim, path)?) {
                (true, _) => format!("a UI scene of {}", count(widgets, "widget")),
                (false, objects) => format!("a level of {objects} objects"),
            }
        }
        Kind::Map(map) => {
            let (files, name) = lone_file(path, common.assets.as_deref())?;
            let scenes = map.scenes(&files, &name)?;
            let worlds = scenes.iter().map(|scene| scene[name.len()..].strip_prefix('#'));
            let parts: Vec<_> = if common.level.is_some() { vec![common.level.as_deref()] } else { worlds.collect() };
            let (mut levels, mut layers, mut objects) = (0, 0, 0);
            for part in &parts {
                let sim = common.start_part(blank_game(), path, *part)?;
                for part in sim.world().query::<&MapPart>() {
                    levels += usize::from(part.role == MapRole::Map && part.class == "level");
                    layers += usize::from(part.role == MapRole::Layer);
                }
                objects += play(sim, path)?;
            }
            let (noun, objects) = (kind.noun(), count(objects, "object"));
            match map {
                MapFile::Ldtk => format!("{noun} of {} and {objects}", count(levels, "level")),
                _ if parts.is_empty() => noun.into(),
                _ => format!("{noun} of {} and {objects}", count(layers, "layer")),
            }
        }
        Kind::Sheet => {
            let (sheet, _) = common.sheet(blank_game(), path)?;
            format!("a sheet of {}", count(sheet.frame_count().unwrap_or_default() as usize, "frame"))
        }
        Kind::Machine => {
            let sim = Sim::new(&blank_game(), 0).map_err(|error| in_scene(path, error))?;
            _ = parse_machine(&file, &read_file(path)?, sim.assets().vocabulary())?;
            kind.noun().into()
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

/// Gives the number of a level's objects, if it has all that it needs and runs.
fn play(mut sim: Sim, path: &Path) -> Result<usize, Failure> {
    let objects = sim.world().query::<&FromScene>().iter().filter(|object| object.layer.is_some()).count();
    check_map_images(&sim)?;
    // Physics has its say on bodies and colliders in the first tick.
    sim.step(&TickInput::idle()).map_err(|error| in_scene(path, error))?;
    sound::check_level(&sim)?;
    Ok(objects)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Gives the first thing that would keep a list from being drawn as it is meant.
fn prepare(list: &DrawList, images: &Images, size: UVec2) -> Result<(), String> {
    let mut preparer = Preparer::new();
    let frame = preparer.prepare(list, images, size).map_err(|error| error.to_string())?;
    frame.material_errors().first().map_or(Ok(()), |error| Err(error.to_string()))
}
