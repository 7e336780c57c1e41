//! Mixes what a game's simulation says should be heard, to a sound device or to a WAV file.
//!
//! ```
//! use verbatick_audio::Mixer;
//! use verbatick_core::{Game, Heard, Sim, Sound, TickInput};
//!
//! let mut sim = Sim::new(&Game::new("quiet", 320, 180), 0)?;
//! let mut mixer = Mixer::new(sim.assets().source().clone());
//! sim.world_mut().send(Sound::new("coin.wav"));
//! sim.step(&TickInput::idle())?;
//!
//! let mut samples = [[0.0; 2]; 800];
//! mixer.hear(&Heard::of(sim.world(), 0));
//! mixer.render(&mut samples);
//! assert_eq!(mixer.take_problems()[0].file, "coin.wav");
//! # Ok::<(), verbatick_core::Error>(())
//! ```

mod clip;
mod cues;
#[cfg(feature = "device")]
mod device;
mod library;
mod limiter;
mod mixdown;
mod mixer;
mod output;
mod voice;

pub use clip::{SoundInfo, check_sound};
#[cfg(feature = "device")]
pub use device::Device;
pub use library::LoadedSound;
pub use mixdown::{Mixdown, MixdownReport};
pub use mixer::Mixer;

/// The frames in a second of what [`Mixer::render`] and [`Mixdown`] give.
pub const SAMPLE_RATE: u32 = 48_000;
