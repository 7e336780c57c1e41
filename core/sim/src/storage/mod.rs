//! Resources that outlive a run. They come in through the [`Launch`], and whoever hosts the run writes them out.

mod watcher;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Component, Registry, Value, World, codec, from_value, to_value};

use crate::feature::Feature;
use crate::sim::guarded;
use crate::{Error, Game, Launch, Sim, suggest};
pub use watcher::RecordWatcher;

type EcsResult<T> = Result<T, verbatick_ecs::Error>;

/// The value of a resource that a game declares with [`Game::stored`]. Replays hold it, so its fields and their order
/// are part of their format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRecord {
    name: String,
    version: u32,
    value: Value,
}

impl StoredRecord {
    /// A record as some build of a game wrote it.
    pub fn new(name: &str, version: u32, value: Value) -> Self {
        Self { name: name.into(), version, value }
    }

    /// The resource's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// 1, and one more for each [`Game::migration`] that the resource had.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The resource's value.
    pub fn value(&self) -> &Value {
        &self.value
    }
}

/// A stored resource's name, and what needs its type.
#[derive(Clone, Copy)]
struct Declared {
    name: &'static str,
    default: fn() -> EcsResult<Value>,
    /// Checks a value, and gives the fields that it lacks their defaults.
    complete: fn(&Value) -> EcsResult<Value>,
    set: fn(&mut World, &Value) -> EcsResult<()>,
    copy: fn(&World, &mut World),
    encode: fn(&World, &mut Vec<u8>) -> EcsResult<()>,
    encode_value: fn(&Value, &mut Vec<u8>) -> EcsResult<()>,
    decode: fn(&[u8]) -> EcsResult<Value>,
}

impl Declared {
    fn of<T: Component + Default>(name: &'static str) -> Self {
        Self {
            name,
            default: || to_value(&T::default()),
            complete: |value| to_value(&with_defaults::<T>(value)?),
            set: |world, value| with_defaults(value).map(|value| *world.resource_mut::<T>() = value),
            copy: |from, to| to.resource_mut::<T>().clone_from(from.resource()),
            encode: |world, out| codec::encode(world.resource::<T>(), out),
            encode_value: |value, out| codec::encode(&with_defaults::<T>(value)?, out),
            decode: |bytes| to_value(&codec::decode::<T>(bytes)?),
        }
    }
}

/// By the rule of scene files, so that there is only one.
fn with_defaults<T: Component + Default>(partial: &Value) -> EcsResult<T> {
    from_value(partial).or_else(|_| {
        let mut registry = Registry::new();
        registry.component_with_defaults::<T>("value");
        let mut world = World::new(registry)?;
        let holder = world.spawn(());
        world.insert_value(holder, "value", partial)?;
        Ok(world.remove(holder).unwrap_or_default())
    })
}

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    records: Vec<Declared>,
}

impl Setup {
    fn find(&self, name: &str) -> Option<&Declared> {
        self.records.iter().find(|record| record.name == name)
    }
}

impl Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry.constant(self.clone());
    }

    fn mistakes(&self, _: &World) -> Vec<String> {
        let unfit = self.records.iter().map(|record| record.name).filter(|name| !is_plain_name(name));
        unfit
            .map(|name| format!("the stored record {name:?} names a file, so it can have only a to z, digits, _ and -"))
            .collect()
    }

    fn start(&self, world: &mut World) -> Result<(), Error> {
        let launch = world.resource::<Launch>().clone();
        for (name, value) in launch.records() {
            let record = self.find(name).ok_or_else(|| {
                let hint = suggest(name, self.records.iter().map(|record| record.name));
                Error::invalid(format!("no stored record {name:?}{hint}"))
            })?;
            (record.set)(world, value)
                .map_err(|error| Error::invalid(format!("the stored record {name:?}: {error}")))?;
        }
        Ok(())
    }
}

/// Whether a name is safe for a file's. It must be in lower case, since some file systems do not tell the cases apart.
pub fn is_plain_name(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_' || c == '-')
}

/// Gives one world the stored records of another.
pub(crate) fn copy_records(from: &World, to: &mut World) {
    from.resource::<Setup>().records.iter().for_each(|record| (record.copy)(from, to));
}

/// # Storage
impl Game {
    /// Registers a resource that is kept from one run to the next, such as settings or high scores. Systems use it as
    /// any other. It starts at its default where nothing is stored, and a replay holds what it started as.
    pub fn stored<T: Component + Default>(mut self, name: &'static str) -> Self {
        self.storage.records.push(Declared::of::<T>(name));
        self.resource::<T>(name)
    }

    /// Each stored record as it is before anything is stored.
    #[doc(hidden)]
    pub fn default_records(&self) -> Result<Vec<StoredRecord>, Error> {
        let default = |record: &Declared| {
            Ok(StoredRecord::new(record.name, self.migrations.version(record.name), (record.default)()?))
        };
        self.storage.records.iter().map(default).collect()
    }

    /// The names that [`Game::renamed`] says a type had before `name`, the latest first.
    #[doc(hidden)]
    pub fn former_names(&self, name: &str) -> impl Iterator<Item = &'static str> {
        let earlier = self.migrations.renames.iter().rev().map(|(old, _)| *old);
        earlier.filter(move |old| self.migrations.present_name(old) == name)
    }

    /// A record from this build or an earlier one, as this build has it: renamed, migrated, checked, and with defaults
    /// for the fields that it lacks. Gives `None` if the game stores it no longer.
    #[doc(hidden)]
    pub fn upgrade_record(&self, record: &StoredRecord) -> Result<Option<StoredRecord>, Error> {
        let Some(declared) = self.storage.find(self.migrations.present_name(&record.name)) else { return Ok(None) };
        let (name, mut value) = (declared.name, record.value.clone());
        self.migrations.upgrade(name, record.version, &mut value)?;
        let value = guarded(|| format!("reading {name:?}"), || (declared.complete)(&value))??;
        Ok(Some(StoredRecord::new(name, self.migrations.version(name), value)))
    }
}

impl Sim {
    /// The records that this run was launched with.
    #[doc(hidden)]
    pub fn launch_records(&self) -> impl Iterator<Item = StoredRecord> {
        let version = |name| self.rules().migrations.version(name);
        self.launch().records().map(move |(name, value)| StoredRecord::new(name, version(name), value.clone()))
    }

    /// As [`Sim::load_state`], but the records that the run was launched with stay as they are, so that loading an old
    /// save takes away no high score.
    #[doc(hidden)]
    pub fn load_state_but_records(&mut self, saved: &crate::SavedState) -> Result<(), Error> {
        self.share_state();
        let before = self.world().clone();
        self.load_state(saved)?;
        let kept = before.resource::<Launch>().records().filter_map(|(name, _)| before.resource::<Setup>().find(name));
        kept.for_each(|record| (record.copy)(&before, self.world_mut()));
        Ok(())
    }
}
