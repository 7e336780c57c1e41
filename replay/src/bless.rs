use std::path::Path;

use verbatick_core::Game;

use crate::{Checks, Error, Playback, Recorder, Replay, Verdict, verify, write_atomically_with};

/// What [`bless`] did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Blessing {
    /// The replay already verifies, and is left as it is.
    Unchanged,
    /// Its hashes, checkpoints and digests are now this build's.
    Renewed,
    /// The outcome is worse than the recording's, so the file is left as it is.
    Refused(Box<Verdict>),
}

/// Renews a replay's evidence from its inputs, and writes it to `path`, atomically. Every input is kept.
/// `notes` replace the header's notes of the same names.
pub fn bless(
    game: &Game,
    replay: &Replay,
    path: impl AsRef<Path>,
    notes: &[(String, String)],
) -> Result<Blessing, Error> {
    let path = path.as_ref();
    let verdict = verify(game, replay, Checks::All, &mut |_| {})?;
    if verdict.passed() && replay.failure().is_none() && replay.goals().eq(verdict.goals.iter().copied()) {
        return Ok(Blessing::Unchanged);
    }
    if !verdict.outcome_failures.is_empty() {
        return Ok(Blessing::Refused(verdict.into()));
    }
    if replay.0.has_unknown_records {
        return Err(Error::unfit(replay.name(), "it holds records from a newer engine, which blessing would lose"));
    }
    let mut options = replay.record_options();
    options.notes.retain(|(name, _)| notes.iter().all(|(replaced, _)| replaced != name));
    options.notes.extend_from_slice(notes);
    write_atomically_with(path, |file| {
        let mut playback = Playback::new(game, replay)?;
        let mut recorder = Recorder::new(file, &path.display().to_string(), playback.sim_mut(), &options)?;
        let mut last_hash = None;
        while let Some((sim, input)) = playback.next_input() {
            last_hash = Some(recorder.step(sim, input)?);
        }
        if last_hash.is_some() && last_hash != verdict.final_hash {
            return Err(Error::unfit(
                replay.name(),
                "two runs of it differ, so no hashes can be right; `audit` finds the cause",
            ));
        }
        recorder.finish(playback.sim()).map(drop)
    })?;
    Ok(Blessing::Renewed)
}
