//! What a player has chosen in the settings overlay, and the file that keeps it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use verbatick_core::{Buses, DisplaySettings, Sim};
use verbatick_draw::{Filter, Presentation, Scaling};

use crate::storage::Keeper;

const FILE: &str = "settings.json";
const VERSION: u32 = 1;
const SCALES: RangeInclusive<f32> = 0.0625..=16.0;
/// In pixels. A world that a choice would make larger is drawn at the display's resolution.
const LONGEST_SIDE: f32 = 8_192.0;

/// Where there is none, the game's own setting stands, even after an update changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Choices {
    pub(super) resolution: Option<Resolution>,
    pub(super) filter: Option<Filter>,
    pub(super) scaling: Option<Scaling>,
    pub(super) expand: Option<bool>,
    pub(super) fullscreen: Option<bool>,
    pub(super) vsync: Option<bool>,
    pub(super) backend: Option<Backend>,
    /// By bus, from 0 to 1.
    pub(super) volumes: BTreeMap<String, f32>,
    pub(super) debug_overlay: Option<bool>,
    pub(super) pause: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Resolution {
    Display,
    /// Pixels to a view unit.
    Scale(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Backend {
    Gpu,
    Software,
}

impl Choices {
    pub(super) fn read(keeper: &mut Keeper) -> Self {
        keeper.read(FILE, VERSION, Self::check)
    }

    pub(super) fn write(&self, keeper: &mut Keeper) {
        keeper.put(FILE, VERSION, self);
        keeper.write();
    }

    pub(super) fn can_scale_by(scale: f32) -> bool {
        SCALES.contains(&scale)
    }

    fn check(&self) -> Result<(), String> {
        if let Some(Resolution::Scale(scale)) = self.resolution
            && !Self::can_scale_by(scale)
        {
            return Err(format!("resolution.scale is {scale}, not from {} to {}", SCALES.start(), SCALES.end()));
        }
        match self.volumes.iter().find(|(_, volume)| !(0.0..=1.0).contains(*volume)) {
            Some((bus, volume)) => Err(format!("volumes.{bus} is {volume}, not from 0 to 1")),
            None => Ok(()),
        }
    }

    /// The game's own, with these choices made.
    pub(super) fn presentation(&self, sim: &Sim) -> Presentation {
        let own = sim.display().presentation;
        let world_scale = self.resolution.map_or(own.world_scale, |resolution| match resolution {
            Resolution::Scale(scale) if sim.view_size().max_element() * scale <= LONGEST_SIDE => Some(scale),
            _ => None,
        });
        own.world_scale(world_scale)
            .upscale(self.filter.unwrap_or(own.upscale))
            .scaling(self.scaling.unwrap_or(own.scaling))
    }

    /// How the game starts out, with these choices made.
    pub(super) fn display(&self, sim: &Sim) -> DisplaySettings {
        let mut display = sim.display();
        display.presentation = self.presentation(sim);
        display.expand = self.expand.unwrap_or(display.expand);
        display.fullscreen = self.fullscreen.unwrap_or(display.fullscreen);
        display.vsync = self.vsync.unwrap_or(display.vsync);
        display.debug_overlay = self.debug_overlay.filter(|_| sim.overlays().debug).unwrap_or(display.debug_overlay);
        display
    }

    pub(super) fn volumes(&self) -> Buses {
        let mut buses = Buses::default();
        self.volumes.iter().for_each(|(bus, volume)| buses.set_volume(bus, *volume));
        buses
    }

    pub(super) fn pauses(&self) -> bool {
        self.pause.unwrap_or(true)
    }
}
