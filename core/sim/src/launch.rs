use std::collections::BTreeMap;
use std::sync::Arc;

use verbatick_ecs::Value;

/// A `--name VALUE` argument that a game declares with [`Game::option`](crate::Game::option).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOption {
    /// Without the dashes.
    pub name: &'static str,
    /// Its value when it is not given.
    pub default: &'static str,
    /// What `--help` says of it.
    pub help: &'static str,
}

/// How a run was started. Replays record it, and systems read it as `Res<Launch>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Launch {
    seed: u64,
    options: BTreeMap<String, String>,
    records: BTreeMap<String, Arc<Value>>,
}

impl Launch {
    /// With this seed, and every option at its default.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// With an option set.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// With the value that a [stored](crate::Game::stored) resource starts at. Fields that it lacks take their defaults.
    #[must_use]
    pub fn with_record(mut self, name: &str, value: Value) -> Self {
        self.records.insert(name.into(), value.into());
        self
    }

    /// The value that each stored resource was given to start at, by name.
    pub fn records(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.records.iter().map(|(name, value)| (name.as_str(), &**value))
    }

    /// With another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The seed of the `Rng` resource.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// An option's value. In a running game, every declared option has one.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.get(name).map(String::as_str)
    }

    /// Every option and its value, by name.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl From<u64> for Launch {
    fn from(seed: u64) -> Self {
        Self::new(seed)
    }
}
