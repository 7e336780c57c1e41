use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_ecs::World;

use super::{Bus, Buses, Music, Sound};
use crate::{Handle, Symbol};

/// The component with which a scene file sets music and buses, and plays cues. It acts once, in its first tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Soundscape {
    /// What [`Music::play`] is given; `""` stops the music. If absent, the music is left alone.
    pub music: Option<Handle<Sound>>,
    /// The volume of that music.
    pub volume: f32,
    /// The seconds of the cross-fade to it.
    pub fade: f32,
    /// Whether it repeats.
    pub looping: bool,
    /// The buses to set.
    pub buses: BTreeMap<Symbol, Bus>,
    /// The cues to send.
    pub sounds: Vec<Sound>,
    pub(super) applied: bool,
}

impl Default for Soundscape {
    fn default() -> Self {
        let Music { volume, fade, looping, .. } = Music::default();
        Self { music: None, volume, fade, looping, buses: BTreeMap::new(), sounds: Vec::new(), applied: false }
    }
}

impl Soundscape {
    pub(super) fn apply(&self, world: &mut World) {
        if let Some(file) = self.music {
            let music = world.resource_mut::<Music>();
            let music = if file.name().is_empty() { music.stop() } else { music.play(file) };
            music.volume(self.volume).fade(self.fade).looping = self.looping;
        }
        world.resource_mut::<Buses>().0.extend(&self.buses);
        self.sounds.iter().for_each(|sound| world.send(*sound));
    }
}
