//! A knight and a bee trade blows. Any one of the faults that the engine's tools must find can be planted in it.
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "the bans are what the faults break")]

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use verbatick::prelude::*;

/// Every fault first shows in this tick.
const STRIKE: u64 = 40;

#[derive(Clone, Serialize, Deserialize)]
struct Health {
    current: i64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Bee {
    anger: f32,
    targets: Vec<u32>,
    #[serde(skip)]
    hidden_grudge: i64,
    honey: Arc<Mutex<u32>>,
    times_seen: Mutable,
}

/// Can be changed through a shared reference, and is copied properly.
#[derive(Default, Serialize, Deserialize)]
struct Mutable(AtomicU32);

impl Clone for Mutable {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

#[derive(Clone)]
struct Fault(String);

static COUNTER: AtomicU32 = AtomicU32::new(0);
static HAS_RUN: AtomicBool = AtomicBool::new(false);
static FRAMES: AtomicU32 = AtomicU32::new(0);

pub(crate) fn game(fault: &str) -> Game {
    let armour = if fault == "changed-asset" { 3 } else { 2 };
    let level = format!(
        r#"{{"version": 1, "type": "level", "prefabs": {{"bee": {{"actor": "Bee"}}, "knight": {{}}}}, "layers": [{{"objects": [
            {{"prefab": "knight", "x": 0, "y": 0, "components": {{"health": {{"current": 100}}}}}},
            {{"prefab": "bee", "x": 9, "y": 0, "components": {{"health": {{"current": {}}}}}}}]}}]}}"#,
        25 * armour
    );
    Game::new("duel", 64, 64)
        .assets(Files::embedded(&[]).with_file("arena.json", level.into_bytes()))
        .scene("arena.json")
        .constant(Fault(fault.into()))
        .button("parry", Key::Space)
        .component::<Health>("health")
        .component::<Bee>("bee")
        .actor("Bee", |bee| bee.insert(Bee::default()))
        .system(brood)
        .system(pick_targets)
        .system(apply_damage)
        .system(sting_back)
        .draw(draw_bee)
        .goal("hurt the bee", |world| world.query::<&Health>().with::<Bee>().iter().any(|health| health.current < 50))
}

fn striking(time: Time) -> bool {
    time.tick() + 1 == STRIKE
}

fn brood(bees: Query<&mut Bee>, fault: Res<Fault>, time: Time) {
    for bee in bees {
        bee.anger += 0.25;
        match fault.0.as_str() {
            "serde-skip" if time.tick() == 10 => bee.hidden_grudge = 7,
            "shared-arc" if striking(time) => bee.honey.lock().into_iter().for_each(|mut honey| *honey += 1),
            "nan" if striking(time) => bee.anger = (-bee.anger).sqrt(),
            "panic" if striking(time) => panic!("the planted panic"),
            _ => {}
        }
    }
}

fn pick_targets(bees: Query<&mut Bee>, fault: Res<Fault>, time: Time) {
    for bee in bees.into_iter().filter(|_| striking(time)) {
        bee.targets = match fault.0.as_str() {
            "hash-map" => (0..64).map(|id| (id, ())).collect::<HashMap<_, _>>().into_keys().collect(),
            _ => (0..64).collect(),
        };
    }
}

fn apply_damage(bees: Query<(&mut Health, &Bee)>, fault: Res<Fault>, time: Time) {
    for (health, bee) in bees.into_iter().filter(|_| striking(time)) {
        health.current -= match fault.0.as_str() {
            "static-counter" => 10 + i64::from(COUNTER.fetch_add(1, Relaxed)),
            "clock" => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as i64,
            "first-execution" if !HAS_RUN.swap(true, Relaxed) => 11,
            "draw-static" => 10 + i64::from(FRAMES.load(Relaxed)),
            "changed-constant" => 15,
            "no-damage" => 0,
            _ => 10 + bee.hidden_grudge,
        };
    }
}

/// Spreads a fault to another entity in the same tick, so that only the first system is the right answer.
fn sting_back(bees: Query<&Health, With<Bee>>, knights: Query<&mut Health, Without<Bee>>, input: Input, time: Time) {
    for knight in knights.into_iter().filter(|_| time.tick() + 1 >= STRIKE) {
        knight.current -= bees.iter().map(|bee| bee.current % 7 + i64::from(input.held("parry"))).sum::<i64>();
    }
}

fn draw_bee(bees: Query<&Bee>, fault: Res<Fault>, time: Time, canvas: &mut Canvas) {
    FRAMES.fetch_add(1, Relaxed);
    for bee in &bees {
        canvas.world().circle(vec2(32.0, 32.0), bee.anger);
        if fault.0 == "draw-write" && time.tick() == STRIKE {
            bee.times_seen.0.fetch_add(1, Relaxed);
        }
    }
}
