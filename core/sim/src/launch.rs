use std::collections::BTreeMap;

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    seed: u64,
    options: BTreeMap<String, String>,
}

impl Launch {
    /// With this seed, and every option at its default.
    pub fn new(seed: u64) -> Self {
        Self { seed, options: BTreeMap::new() }
    }

    /// With an option set.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        self.options.insert(name.into(), value.into());
        self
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
