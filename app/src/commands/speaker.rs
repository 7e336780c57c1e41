//! Sound for the commands that have a window.

pub(super) use inner::Speaker;

#[cfg(feature = "audio")]
mod inner {
    use std::sync::mpsc;

    use verbatick_audio::{Device, LoadedSound};
    use verbatick_core::{Buses, Handle, Heard, Sim, Sound};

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
            if self.device.is_some() || heard.files().next().is_some() {
                self.device(sim).hear(heard);
                self.sounding = true;
            }
        }

        /// As [`Sim::preload`], with the level's sounds in place of those before them.
        pub(in crate::commands) fn preload(&mut self, sim: &Sim, threads: usize) {
            let (source, (sender, loaded)) = (sim.assets().source(), mpsc::channel());
            sim.preload(threads, &|file| {
                _ = sender.send(source.sound(file.name()).and_then(|bytes| LoadedSound::new(file, bytes)));
            });
            // A bad one is reported when it is played.
            let loaded: Vec<_> = loaded.try_iter().flatten().collect();
            if self.device.is_some() || !loaded.is_empty() {
                self.device(sim).keep_only(loaded);
            }
        }

        /// Plays these bytes for `file` from now on, or says why they cannot be played.
        pub(in crate::commands) fn replace(&self, file: Handle<Sound>, bytes: Vec<u8>) -> Result<(), String> {
            let sound = LoadedSound::new(file, bytes).map_err(|error| error.to_string())?;
            if let Some(device) = &self.device {
                device.replace(sound);
            }
            Ok(())
        }

        fn device(&mut self, sim: &Sim) -> &Device {
            self.device.get_or_insert_with(|| {
                let device = Device::open(sim.assets().source().clone());
                device.set_host_buses(self.volumes.clone());
                device
            })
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
    use verbatick_core::{Handle, Sim, Sound};

    /// This build has no sound.
    pub(in crate::commands) struct Speaker;

    impl Speaker {
        pub(in crate::commands) fn new(_player: usize) -> Self {
            Self
        }

        pub(in crate::commands) fn hear(&mut self, _: &Sim) {}

        pub(in crate::commands) fn preload(&mut self, sim: &Sim, threads: usize) {
            sim.preload(threads, &|_| {});
        }

        pub(in crate::commands) fn replace(&self, _: Handle<Sound>, _: Vec<u8>) -> Result<(), String> {
            Ok(())
        }

        pub(in crate::commands) fn set_volumes(&mut self, _: verbatick_core::Buses) {}

        pub(in crate::commands) fn silence(&mut self) {}
    }
}
