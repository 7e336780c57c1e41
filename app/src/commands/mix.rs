use std::io::{self, BufWriter};

use serde_json::json;
use verbatick_audio::{Mixdown, SAMPLE_RATE};
use verbatick_core::AssetError;
use verbatick_replay::write_atomically_with;

use super::arguments::Mix;
use super::context::Context;
use crate::Failure;
use crate::console::progress_bar;
use crate::failure::Status;

pub(super) fn mix(context: &Context, arguments: &Mix) -> Result<Status, Failure> {
    let Mix { output, player, .. } = arguments;
    let file = output.display().to_string();
    if output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("wav")) {
        return Err(Failure::bad_input(format!("{file}: a mix is a .wav file")));
    }
    let opened = context.open(&arguments.file)?;
    let mut playback = opened.playback()?;
    let first = opened.replay.first_tick();
    let (from, to) = (arguments.span.from.unwrap_or(first), arguments.span.to.unwrap_or(opened.last_whole_tick()));
    playback.check_reachable(first, from)?;
    playback.check_reachable(from, to)?;
    let players = playback.sim().actions().players();
    if *player >= players {
        return Err(Failure::bad_input(format!("--player {player}: the game's players are 0 to {}", players - 1)));
    }

    let unwritable = |error: io::Error| Failure::bad_input(format!("{file}: {error}"));
    let (bar, mut report) = (progress_bar(to - first, "ticks"), Default::default());
    let written = write_atomically_with(output, |out| {
        let mut mixdown = Mixdown::new(playback.sim(), *player, from..to, BufWriter::new(out)).map_err(|error| {
            let too_long = error.kind() == io::ErrorKind::FileTooLarge;
            let failure = unwritable(error);
            if too_long { failure.and("mix it in parts, with --from and --to") } else { failure }
        })?;
        // From the very start, since what sounds at `from` may have begun long before.
        while playback.sim().tick() < to && playback.step()? {
            mixdown.hear(playback.sim()).map_err(unwritable)?;
            bar.inc(1);
        }
        report = mixdown.finish().map_err(unwritable)?;
        if report.problems.is_empty() {
            return Ok(());
        }
        Err(Failure::from(report.problems.drain(..).collect::<AssetError>()))
    });
    bar.finish_and_clear();
    written?;

    opened.note_if_diverged(playback.sim());
    let (seconds, peak) = (report.frames as f64 / f64::from(SAMPLE_RATE), report.peak);
    context.report(
        format!("{file}: {seconds:.2} s of stereo at {SAMPLE_RATE} Hz, with a peak of {peak:.2}"),
        json!({"file": file, "frames": report.frames, "sample_rate": SAMPLE_RATE, "seconds": seconds, "peak": peak}),
    );
    Ok(Status::Success)
}
