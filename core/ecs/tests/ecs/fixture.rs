//! A small game's types, and helpers that the tests share.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::Vec2;
use proptest::test_runner::{Config, RngSeed};
use serde::{Deserialize, Serialize};
use verbatick_ecs::{Error, IntoSystem, Registry, ScheduleBuilder, Value, World, codec};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Position(pub Vec2);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Health {
    pub current: i32,
    pub max: i32,
}

impl Default for Health {
    fn default() -> Self {
        Self { current: 50, max: 50 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Number(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Coin;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Log(pub Vec<String>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contacts(pub Vec<f32>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hit(pub u32);

pub(crate) struct Gravity(pub u32);

/// Registered nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stranger;

pub(crate) fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.component::<Position>("position").component_with_defaults::<Health>("health");
    registry.component::<Number>("number").component::<Coin>("coin");
    registry.resource("score", Score(0)).resource("log", Log::default()).cache("contacts", Contacts::default());
    registry.event::<Hit>("hit").constant(Gravity(10));
    registry
}

pub(crate) fn world() -> World {
    World::new(registry()).unwrap()
}

pub(crate) fn at(x: f32, y: f32) -> Position {
    Position(Vec2::new(x, y))
}

/// Runs one tick of one system.
pub(crate) fn run<M>(world: &mut World, system: impl IntoSystem<M>) -> Result<(), Error> {
    ScheduleBuilder::new().system(system).build(world)?.run(world)
}

/// The start-up error of one system.
pub(crate) fn refusal<M>(system: impl IntoSystem<M>) -> String {
    ScheduleBuilder::new().system(system).build(&world()).unwrap_err().to_string()
}

pub(crate) fn panic_text<T>(work: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(work)).err().expect("it should panic").downcast().unwrap()
}

/// A value shaped as a JSON file would give it.
pub(crate) fn json(text: &str) -> Value {
    fn convert(json: serde_json::Value) -> Value {
        match json {
            serde_json::Value::Null => Value::Unit,
            serde_json::Value::Bool(value) => Value::Bool(value),
            serde_json::Value::Number(number) => (number.as_u64().map(Value::UInt))
                .or(number.as_i64().map(Value::Int))
                .unwrap_or_else(|| Value::F64(number.as_f64().unwrap())),
            serde_json::Value::String(text) => Value::Text(text),
            serde_json::Value::Array(items) => Value::List(items.into_iter().map(convert).collect()),
            serde_json::Value::Object(fields) => {
                Value::Map(fields.into_iter().map(|(key, value)| (Value::Text(key), convert(value))).collect())
            }
        }
    }
    convert(serde_json::from_str(text).unwrap())
}

/// A way to carry a state into another world.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Route {
    Clone,
    Snapshot,
    Bytes,
    Tree,
    Json,
}

impl Route {
    pub(crate) const ALL: [Self; 5] = [Self::Clone, Self::Snapshot, Self::Bytes, Self::Tree, Self::Json];

    pub(crate) fn carry(self, from: &mut World, mut into: World) -> World {
        match self {
            Self::Clone => into = from.clone(),
            Self::Snapshot => into.restore(&from.snapshot()),
            Self::Bytes => into.restore_bytes(&from.to_bytes().unwrap()).unwrap(),
            Self::Tree => {
                let mut bytes = Vec::new();
                codec::encode(&from.to_value().unwrap(), &mut bytes).unwrap();
                into.restore_value(&codec::decode(&bytes).unwrap()).unwrap();
            }
            Self::Json => into.restore_value(&json(&from.to_value().unwrap().to_json(true))).unwrap(),
        }
        into
    }
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub(crate) fn note(world: &mut World, line: impl Into<String>) {
    world.resource_mut::<Log>().0.push(line.into());
}

/// Plays `ticks` ticks, with `script` acting before each, and gives the log. Carried by any route into a new world,
/// just before or just after any turn of the script, the run must end in the same state.
#[track_caller]
pub(crate) fn log_of(new: fn() -> World, systems: &ScheduleBuilder, ticks: u64, script: fn(&mut World)) -> Vec<String> {
    let schedule = systems.build(&new()).unwrap();
    let fresh = || {
        let mut world = new();
        schedule.attach(&mut world);
        world
    };
    let play = |restore: Option<(Route, u64)>| {
        let mut world = fresh();
        for moment in 0..2 * ticks {
            if let Some((route, _)) = restore.filter(|(_, at)| *at == moment) {
                world = route.carry(&mut world, fresh());
            }
            if moment % 2 == 0 { script(&mut world) } else { schedule.run(&mut world).unwrap() }
        }
        (world.resource::<Log>().0.clone(), world.hash().unwrap())
    };
    let expected = play(None);
    for restore in Route::ALL.into_iter().flat_map(|route| (0..2 * ticks).map(move |moment| (route, moment))) {
        assert_eq!(play(Some(restore)), expected, "restored by {restore:?}");
    }
    expected.0
}
