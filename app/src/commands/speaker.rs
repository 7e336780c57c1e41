//! Sound for the commands that have a window.

pub(super) use inner::Speaker;

#[cfg(feature = "audio")]
mod inner {
    use verbatick_audio::Device;
    use verbatick_core::{Buses, Heard, Sim};

    /// Plays what one player hears. It opens the device at the first sound, so a silent game never does.
    pub(in crate::commands) struct Speaker {
        player: usize,
        device: Option<Device>,
        sounding: bool,
        /// The player's own.
        volumes: Buses,
    }

    impl Speaker {
        pub(in crate::commands) fn new(player: usize) -> Self {
            Self { player, device: None, sounding: false, volumes: Buses::default() }
        }

        pub(in crate::commands) fn set_volumes(&mut self, volumes: Buses) {
            if self.volumes != volumes {
                self.device.iter().for_each(|device| device.set_host_buses(volumes.clone()));
                self.volumes = volumes;
            }
        }

        /// Plays the tick that `sim` has just run.
        pub(in crate::commands) fn hear(&mut self, sim: &Sim) {
            let heard = Heard::of(sim.world(), self.player);
            let has_music = heard.music.is_some_and(|music| music.file.is_some());
            if self.device.is_some() || has_music || !heard.cues.is_empty() || !heard.loops.is_empty() {
                let open = || {
                    let device = Device::open(sim.assets().source().clone());
                    device.set_host_buses(self.volumes.clone());
                    device
                };
                self.device.get_or_insert_with(open).hear(heard);
                self.sounding = true;
            }
        }

        /// Stops all sound until the next tick is heard.
        pub(in crate::commands) fn silence(&mut self) {
            if let (true, Some(device)) = (std::mem::take(&mut self.sounding), &self.device) {
                device.silence();
            }
        }
    }
}

#[cfg(not(feature = "audio"))]
mod inner {
    /// This build has no sound.
    pub(in crate::commands) struct Speaker;

    impl Speaker {
        pub(in crate::commands) fn new(_player: usize) -> Self {
            Self
        }

        pub(in crate::commands) fn hear(&mut self, _: &verbatick_core::Sim) {}

        pub(in crate::commands) fn set_volumes(&mut self, _: verbatick_core::Buses) {}

        pub(in crate::commands) fn silence(&mut self) {}
    }
}
