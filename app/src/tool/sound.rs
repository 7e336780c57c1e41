//! The part of `check` that needs the feature `mixer`.

use verbatick_core::Sim;

use crate::Failure;

#[cfg(feature = "mixer")]
pub(super) fn describe(file: &str, bytes: Vec<u8>) -> Result<String, Failure> {
    let info = verbatick_audio::check_sound(file, bytes)?;
    let channels = if info.channels == 1 { "mono" } else { "stereo" };
    Ok(format!("a sound of {:.2} s, {channels} at {} Hz", info.seconds(), info.sample_rate))
}

/// Checks the files that a level plays as it starts.
#[cfg(feature = "mixer")]
pub(super) fn check_level(sim: &Sim) -> Result<(), Failure> {
    let mut mixer = verbatick_audio::Mixer::new(sim.assets().source().clone());
    mixer.hear(&verbatick_core::Heard::of(sim.world(), 0));
    let problems = mixer.take_problems();
    if problems.is_empty() { Ok(()) } else { Err(verbatick_core::AssetError::from_iter(problems).into()) }
}

#[cfg(not(feature = "mixer"))]
pub(super) fn describe(file: &str, _: Vec<u8>) -> Result<String, Failure> {
    Err(Failure::bad_input(format!(
        "{file}: this build cannot read sounds; turn on the `mixer` feature of `verbatick`"
    )))
}

#[cfg(not(feature = "mixer"))]
pub(super) fn check_level(_: &Sim) -> Result<(), Failure> {
    Ok(())
}
