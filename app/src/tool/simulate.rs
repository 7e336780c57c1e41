use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};
use verbatick_core::ui::{Widget, Widgets};
use verbatick_core::{Body, FromScene, ObjectId, Sim, TickInput, WorldTransform};
use verbatick_ecs::{Entity, Name};

use super::{Common, blank_game, in_scene, refusal, scene_of};
use crate::Failure;
use crate::console::{self, hex, progress_bar};
use crate::failure::Status;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The scene, Tiled map or LDtk project
    scene: PathBuf,
    /// How many ticks to run, at 60 a second
    #[arg(long)]
    ticks: u64,
    /// Print every Kth tick instead of the last
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
}

#[derive(Serialize)]
struct Line {
    tick: u64,
    hash: String,
    objects: Vec<Object>,
}

#[derive(Serialize)]
struct Object {
    id: Value,
    x: f32,
    y: f32,
    angle: f32,
    vx: f32,
    vy: f32,
}

pub(super) fn simulate(arguments: &Arguments, common: &Common) -> Result<Status, Failure> {
    let blame = |error| in_scene(&arguments.scene, error);
    let kind = common.kind_of(&arguments.scene)?;
    if !kind.is_level() {
        return Err(refusal(&arguments.scene, format!("this is {}; only a level or a map can be run", kind.noun())));
    }
    let mut sim = common.start(blank_game(), &arguments.scene)?;
    let objects = if scene_of(&sim)?.is_ui() { widgets } else { objects };
    let bar = progress_bar(arguments.ticks, "ticks");
    for tick in 0..=arguments.ticks {
        if tick > 0 {
            sim.step(&TickInput::idle()).map_err(blame)?;
            bar.inc(1);
        }
        if arguments.every.map_or(tick == arguments.ticks, |every| tick > 0 && tick.is_multiple_of(every)) {
            let line = Line { tick, hash: hex(sim.hash().map_err(blame)?), objects: objects(&sim) };
            let line = serde_json::to_string(&line).map_err(Failure::new)?;
            if !bar.suspend(|| console::out(line)) {
                break;
            }
        }
    }
    Ok(Status::Success)
}

/// The centres of the elements that have ids.
fn widgets(sim: &Sim) -> Vec<Object> {
    let (all, widgets) = (sim.world().query::<(Entity, &Name)>().with::<Widget>(), Widgets::of(sim.world()));
    let describe = |(entity, id): (Entity, &Name)| {
        let at = widgets.rect(entity)?.center() + 0.0;
        Some(Object { id: json!(id.as_str()), x: at.x, y: at.y, angle: 0.0, vx: 0.0, vy: 0.0 })
    };
    all.iter().filter_map(describe).collect()
}

fn objects(sim: &Sim) -> Vec<Object> {
    let all = sim.world().query::<(&FromScene, &WorldTransform, Option<&Body>)>();
    let describe = |(object, transform, body): (&FromScene, &WorldTransform, Option<&Body>)| {
        let id = match &object.id {
            Some(ObjectId::Integer(number)) => json!(number),
            Some(ObjectId::Number(number)) => json!(number),
            other => json!(other.as_ref().map(ObjectId::to_string)),
        };
        // Adding zero turns −0 into 0.
        let (at, velocity) = (transform.position() + 0.0, body.map(|body| body.velocity).unwrap_or_default() + 0.0);
        Object { id, x: at.x, y: at.y, angle: transform.get().angle + 0.0, vx: velocity.x, vy: velocity.y }
    };
    all.iter().filter(|(object, ..)| object.layer.is_some()).map(describe).collect()
}
