//! State that outlives the build that made it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Label, Value, World};

use crate::bodies::PhysicsCache;
use crate::rules::PHYSICS_CACHE;
use crate::sim::guarded;
use crate::slots::Lead;
use crate::states::Declared;
use crate::{Error, SIMULATION_VERSION, Sim, suggest};

type Upgrade = fn(Value) -> Result<Value, verbatick_ecs::Error>;

/// How a game's types have changed since its first saves.
#[derive(Clone, Default)]
pub(crate) struct Migrations {
    pub(crate) renames: Vec<(&'static str, &'static str)>,
    pub(crate) removals: Vec<&'static str>,
    pub(crate) upgrades: Vec<(&'static str, Upgrade)>,
}

/// A world by the names of its types and fields, which later builds can load. Save files hold it, so its fields and
/// their order are part of their format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedState {
    tick: u64,
    tree: Value,
    /// The version of each type that is past its first.
    versions: BTreeMap<String, u32>,
    /// The simulation's, the links' and the solver's.
    physics_version: (u32, u32, u32),
    physics: Vec<u8>,
}

impl SavedState {
    /// The tick at which it was saved.
    pub fn tick(&self) -> u64 {
        self.tick
    }
}

const PHYSICS_VERSION: (u32, u32, u32) = (SIMULATION_VERSION, PhysicsCache::VERSION.0, PhysicsCache::VERSION.1);

impl Sim {
    /// The whole state, in a form that later builds of the game can load.
    #[doc(hidden)]
    pub fn save_state(&self) -> Result<SavedState, Error> {
        let mut versions = BTreeMap::new();
        let migrations = &self.rules().migrations;
        for (name, _) in &migrations.upgrades {
            *versions.entry(migrations.present_name(name).to_owned()).or_insert(1) += 1;
        }
        let (tree, physics) = (self.world().to_value()?, self.world().cache_bytes(PHYSICS_CACHE)?);
        Ok(SavedState { tick: self.tick(), tree, versions, physics_version: PHYSICS_VERSION, physics })
    }

    /// Replaces the state with a saved one, through the game's migrations. If it is refused, nothing changes.
    ///
    /// With the same engine, the run goes on exactly as it would have. Physics caches from another are rebuilt.
    #[doc(hidden)]
    pub fn load_state(&mut self, saved: &SavedState) -> Result<(), Error> {
        let mut tree = saved.tree.clone();
        self.rules().migrations.apply(&mut tree, &saved.versions)?;
        let mut world = self.world().clone();
        world.restore_value(&tree)?;
        if Lead::run_tick(&world, world.tick()) != saved.tick || saved.tick.max(world.tick()) > u64::MAX / 2 {
            return Err(Error::invalid(format!("the state has the impossible tick {}", world.tick())));
        }
        Declared::check_stack(&world).map_err(Error::invalid)?;
        if saved.physics_version == PHYSICS_VERSION {
            world.set_cache_bytes(PHYSICS_CACHE, &saved.physics)?;
        }
        *self.world_mut() = world;
        Ok(())
    }
}

impl Migrations {
    /// Says which of them would lose or misread what this build itself saves.
    pub(crate) fn mistakes(&self, world: &World) -> Vec<String> {
        let versioned: Vec<_> = world.component_names().chain(world.resource_names()).collect();
        let retired = self.renames.iter().map(|(old, _)| old).chain(&self.removals);
        let reused =
            retired.filter(|name| versioned.contains(name) || world.event_names().any(|event| event == **name));
        let reused = reused.map(|name| format!("{name:?} is registered, so it cannot also be renamed or removed"));
        let migrated = self.upgrades.iter().map(|(name, _)| self.present_name(name));
        let unknown = migrated.filter(|name| !versioned.contains(name) && !self.removals.contains(name));
        let unknown = unknown.map(|name| {
            format!("no component or resource {name:?} to migrate{}", suggest(name, versioned.iter().copied()))
        });
        reused.chain(unknown).collect()
    }

    /// The version that this build gives the type that is now called `name`.
    pub(crate) fn version(&self, name: &str) -> u32 {
        1 + self.upgrades.iter().filter(|(of, _)| self.present_name(of) == name).count() as u32
    }

    pub(crate) fn present_name<'a>(&self, name: &'a str) -> &'a str {
        self.renames.iter().fold(name, |name, (old, new)| if name == *old { new } else { name })
    }

    fn apply(&self, tree: &mut Value, versions: &BTreeMap<String, u32>) -> Result<(), Error> {
        for (section, content) in fields_mut(tree) {
            match (&**section, content) {
                ("resources", named) => self.apply_to_each(named, versions, true)?,
                ("events", named) => self.apply_to_each(named, versions, false)?,
                ("entities", Value::List(entities)) => {
                    for (_, named) in entities.iter_mut().flat_map(fields_mut).filter(|(key, _)| key == "components") {
                        self.apply_to_each(named, versions, true)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn apply_to_each(&self, named: &mut Value, versions: &BTreeMap<String, u32>, upgrade: bool) -> Result<(), Error> {
        let Value::Struct(fields) = named else { return Ok(()) };
        for (name, value) in fields.iter_mut() {
            let saved_version = versions.get(&**name).copied().unwrap_or(1);
            if self.present_name(name) != name {
                *name = self.present_name(name).to_owned().into();
            }
            if upgrade && !self.removals.contains(&&**name) {
                self.upgrade(name, saved_version, value)?;
            }
        }
        fields.retain(|(name, _)| !self.removals.contains(&&**name));
        Ok(())
    }

    pub(crate) fn upgrade(&self, name: &str, saved_version: u32, value: &mut Value) -> Result<(), Error> {
        let upgrades = (2..).zip(self.upgrades.iter().filter(|(of, _)| self.present_name(of) == name));
        let newest = self.version(name);
        if saved_version > newest {
            return Err(Error::invalid(format!(
                "{name:?} was saved at version {saved_version}, and this build has {newest}"
            )));
        }
        for (version, (_, upgrade)) in upgrades.filter(|(version, _)| *version > saved_version) {
            let doing = || format!("migrating {name:?} to version {version}");
            let upgraded = guarded(doing, || upgrade(std::mem::replace(value, Value::Unit)))?;
            *value = upgraded.map_err(|error| Error::invalid(format!("{}: {error}", doing())))?;
        }
        Ok(())
    }
}

fn fields_mut(value: &mut Value) -> &mut [(Label, Value)] {
    if let Value::Struct(fields) = value { fields } else { &mut [] }
}
