use verbatick_core::{Handle, Sound};

use super::Harness;
use crate::{Failure, reloader};

impl Harness {
    /// Reads every asset in use again, as the window does when a file is saved, and runs the tick that takes in the
    /// edits. A broken one leaves the last good version in use, and shows in [`Harness::asset_errors`].
    pub fn reload_assets(&mut self) -> Result<&mut Self, Failure> {
        self.next.set_reload(reloader::look(&mut self.assets, &self.sim, true, &mut check_sound));
        self.wait(1)
    }

    /// What is wrong with the edits that [`Harness::reload_assets`] last refused, as the window would show it.
    pub fn asset_errors(&self) -> Vec<&str> {
        self.assets.errors().collect()
    }
}

#[cfg(feature = "mixer")]
fn check_sound(file: Handle<Sound>, bytes: Vec<u8>) -> Result<(), String> {
    verbatick_audio::LoadedSound::new(file, bytes).map(drop).map_err(|error| error.to_string())
}

/// This build decodes no sound.
#[cfg(not(feature = "mixer"))]
fn check_sound(_: Handle<Sound>, _: Vec<u8>) -> Result<(), String> {
    Ok(())
}
