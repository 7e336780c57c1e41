//! Records runs of a game, plays them back, and finds out why two runs differ.
//!
//! ```
//! use verbatick_core::{Game, Key, Monkey, Sim};
//! use verbatick_replay::{Checks, RecordOptions, Recorder, Replay, verify};
//!
//! let game = Game::new("demo", 320, 180).button("jump", Key::Space);
//! let mut sim = Sim::new(&game, 7)?;
//! let mut monkey = Monkey::new(&sim, 1);
//! let mut recorder = Recorder::in_memory(&mut sim, &RecordOptions::default())?;
//! for _ in 0..100 {
//!     recorder.step(&mut sim, monkey.next_input())?;
//! }
//! let replay = Replay::from_bytes("demo.replay", recorder.finish(&sim)?.into_inner())?;
//!
//! let verdict = verify(&game, &replay, Checks::All, &mut |_| {})?;
//! assert!(verdict.passed());
//! assert_eq!(verdict.final_hash, Some(sim.hash()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod bisect;
mod bless;
mod divergence;
mod error;
mod explore;
mod extras;
mod file;
mod playback;
mod recorder;
mod records;
mod replay;
mod rollback;
mod save;
mod seek;
#[cfg(feature = "proptest")]
pub mod strategy;
mod trace;
mod verify;

pub use audit::audit;
pub use bisect::bisect;
pub use bless::{Blessing, bless};
pub use divergence::Divergence;
pub use error::Error;
pub use explore::{Discovery, Exploration, ExploreOptions, Found, explore};
pub use file::write_atomically;
#[doc(hidden)]
pub use file::write_atomically_with;
pub use playback::Playback;
pub use recorder::{RecordOptions, Recorder, record};
pub use replay::Replay;
pub use rollback::Rollback;
pub use save::Save;
pub use seek::Seeker;
#[doc(hidden)]
pub use trace::is_trace;
pub use trace::write_trace;
pub use verify::{Checks, Verdict, verify};
