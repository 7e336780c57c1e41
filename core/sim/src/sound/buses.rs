use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_ecs::World;

use super::heard::gain;
use crate::{Assets, Symbol, suggest};

/// How loud one bus is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Bus {
    /// Multiplies all that plays on it.
    pub volume: f32,
    /// Silences it, and keeps its volume for later. Its sounds run on, unheard.
    pub muted: bool,
}

impl Default for Bus {
    fn default() -> Self {
        Self { volume: 1.0, muted: false }
    }
}

/// The resource with each bus's volume and mute. Setting a bus that the game has not declared fails the tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Buses(
    /// Only those that were set, so that declaring one changes no hash and no save.
    pub(super) BTreeMap<Symbol, Bus>,
);

impl Buses {
    /// The bus that all others pass through.
    pub const MASTER: &str = "master";
    /// The bus of [`Music`](crate::Music).
    pub const MUSIC: &str = "music";
    /// The bus of cues and loops that name no other.
    pub const EFFECTS: &str = "effects";

    /// The buses of the game that `world` belongs to, the master first.
    pub fn names(world: &World) -> &[&'static str] {
        &world.resource::<BusNames>().0
    }

    /// A bus's own volume, which is 1 until it is set.
    pub fn volume(&self, bus: &str) -> f32 {
        self.get(bus).volume
    }

    /// Sets a bus's volume, for what is already playing too.
    pub fn set_volume(&mut self, bus: &str, volume: f32) {
        self.0.entry(bus.into()).or_default().volume = volume;
    }

    /// Whether a bus is itself muted.
    pub fn is_muted(&self, bus: &str) -> bool {
        self.get(bus).muted
    }

    /// Mutes a bus, or lets it be heard again.
    pub fn set_muted(&mut self, bus: &str, muted: bool) {
        self.0.entry(bus.into()).or_default().muted = muted;
    }

    /// What a sound on `bus` is multiplied by, with mutes and the master counted in.
    pub fn gain(&self, bus: &str) -> f32 {
        let own = |bus: Bus| if bus.muted { 0.0 } else { gain(bus.volume) };
        own(self.get(Self::MASTER)) * if bus == Self::MASTER { 1.0 } else { own(self.get(bus)) }
    }

    fn get(&self, bus: &str) -> Bus {
        self.0.iter().find(|(name, _)| **name == bus).map_or_else(Bus::default, |(_, bus)| *bus)
    }
}

/// The buses that a game has.
pub(super) struct BusNames(pub(super) Vec<&'static str>);

impl BusNames {
    pub(super) fn check(&self, bus: Symbol, assets: &Assets) -> Result<(), String> {
        if self.0.contains(&bus.as_str()) || assets.vocabulary.ignore_unknown {
            return Ok(());
        }
        Err(format!("no bus {bus:?}{}", suggest(&bus, self.0.iter().copied())))
    }

    pub(super) fn check_levels(world: &World, levels: &BTreeMap<Symbol, Bus>) -> Result<(), String> {
        levels.keys().try_for_each(|bus| world.resource::<Self>().check(*bus, world.resource()))
    }
}
