use verbatick_core::{Game, SIMULATION_VERSION, Sim};
use verbatick_ecs::{Exactness, diff_values};

use crate::{Divergence, Error, Playback, Replay};

const OTHER_TOOLS: &str = "for the fields, `bisect` against the build that recorded it, or `audit` if that is this one";

/// What [`verify`] holds a run to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// The same bits and the same outcome.
    All,
    /// Only the same outcome, which survives tuning: no tick fails, every invariant holds, and every goal that the
    /// recording reached is reached.
    Outcome,
}

/// What [`verify`] found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The hash of the last tick, if the run got there.
    pub final_hash: Option<u64>,
    /// The goals that this run reached, each with the first tick at which it held.
    pub goals: Vec<(&'static str, u64)>,
    /// The assets that are not what they were.
    pub changed_assets: Vec<String>,
    /// The goals that the recording reached, and that the game no longer declares.
    pub retired_goals: Vec<String>,
    /// The first tick whose hash differs, and the differences at the next checkpoint.
    pub divergence: Option<Divergence>,
    /// What else has changed that explains a divergence, such as the simulation version.
    pub explanations: Vec<String>,
    /// How the outcome is worse than the recording's.
    pub outcome_failures: Vec<String>,
}

impl Verdict {
    /// Whether every check passed.
    pub fn passed(&self) -> bool {
        self.changed_assets.is_empty()
            && self.retired_goals.is_empty()
            && self.divergence.is_none()
            && self.outcome_failures.is_empty()
    }

    /// A line or a few for each check that failed, each starting with the replay's name.
    pub fn report(&self, replay: &Replay) -> String {
        let name = replay.name();
        let assets = self
            .changed_assets
            .iter()
            .map(|asset| format!("{name}: the asset {asset} has changed since it was recorded"));
        let goals = self
            .retired_goals
            .iter()
            .map(|goal| format!("{name}: the game no longer has the goal {goal:?}; `bless` forgets it"));
        let others = self.explanations.iter().chain(&self.outcome_failures).map(|line| format!("{name}: {line}"));
        let divergence = self.divergence.iter().map(|divergence| divergence.report(replay));
        assets.chain(goals).chain(others).chain(divergence).collect::<Vec<_>>().join("\n")
    }
}

/// Plays a replay, checking every tick. `progress` is told each tick that is reached.
///
/// A failed check is in the verdict. An error means that the replay could not be played at all.
pub fn verify(game: &Game, replay: &Replay, checks: Checks, progress: &mut dyn FnMut(u64)) -> Result<Verdict, Error> {
    let mut playback = Playback::new(game, replay)?;
    let mut verdict = Verdict::default();
    let assets = if checks == Checks::All { &replay.0.assets[..] } else { &[] };
    let mut watch = Watch { replay, checks, assets, broken: Vec::new(), explain_at: None };
    let stopped = loop {
        match watch.check(playback.sim_mut(), &mut verdict).and_then(|()| playback.step()) {
            Ok(true) => progress(playback.sim().tick()),
            Ok(false) => break None,
            Err(Error::Tick { tick, cause }) => break Some((tick, cause)),
            Err(error) => return Err(error),
        }
    };
    if let Some((tick, cause)) = stopped {
        verdict.final_hash = None;
        verdict.outcome_failures.push(format!("failed at {}: {cause}", replay.describe_tick(tick)));
    } else {
        for (goal, tick) in replay.goals().filter(|(goal, _)| verdict.goals.iter().all(|(reached, _)| reached != goal))
        {
            if playback.sim().goal_names().any(|declared| declared == goal) {
                let when = replay.describe_tick(tick);
                verdict
                    .outcome_failures
                    .push(format!("the goal {goal:?} is not reached; the recording reached it at {when}"));
            } else {
                verdict.retired_goals.push(goal.into());
            }
        }
    }
    if verdict.divergence.is_some() {
        verdict.explanations = explanations(replay, playback.sim());
    }
    Ok(verdict)
}

struct Watch<'a> {
    replay: &'a Replay,
    checks: Checks,
    /// The digests that have yet to be checked.
    assets: &'a [(u64, (String, u64))],
    broken: Vec<&'static str>,
    /// The checkpoint that will show the fields of a divergence.
    explain_at: Option<u64>,
}

impl Watch<'_> {
    fn check(&mut self, sim: &mut Sim, verdict: &mut Verdict) -> Result<(), Error> {
        let (replay, tick) = (self.replay, sim.tick());
        while let [(from, (name, digest)), later @ ..] = self.assets
            && *from <= tick
        {
            if sim.assets().digest(name) != Ok(*digest) && !verdict.changed_assets.contains(name) {
                verdict.changed_assets.push(name.clone());
            }
            self.assets = later;
        }
        let hash = sim.hash().map_err(Error::at_tick(tick))?;
        verdict.final_hash = Some(hash);
        let differs = replay.hash_at(tick).is_some_and(|recorded| recorded != hash as u32);
        if differs && self.checks == Checks::All && verdict.divergence.is_none() {
            self.explain_at = replay.checkpoint_ticks().find(|checkpoint| *checkpoint >= tick);
            let context = format!("no checkpoint is reached after it; {OTHER_TOOLS}");
            verdict.divergence = Some(Divergence { tick, system: None, context, differences: Vec::new() });
        }
        if self.explain_at == Some(tick)
            && let Some((divergence, recorded)) = verdict.divergence.as_mut().zip(replay.checkpoint(tick)?)
        {
            let now = sim.world().to_value().map_err(Error::at_tick(tick))?;
            divergence.differences = diff_values(&recorded, &now, Exactness::Logical);
            divergence.context = match divergence.differences.is_empty() {
                true => {
                    format!("the runs are alike again by the next checkpoint, tick {tick}; {OTHER_TOOLS}")
                }
                false => format!("at the next checkpoint, tick {tick}, recorded != now:"),
            };
        }

        // Goals and invariants are about what ticks do.
        if tick == replay.first_tick() {
            return Ok(());
        }
        for goal in sim.goals_reached().map_err(Error::at_tick(tick))? {
            if verdict.goals.iter().all(|(reached, _)| *reached != goal) {
                verdict.goals.push((goal, tick));
            }
        }
        for invariant in sim.invariants_broken().map_err(Error::at_tick(tick))? {
            if !self.broken.contains(&invariant) {
                self.broken.push(invariant);
                let when = replay.describe_tick(tick);
                verdict.outcome_failures.push(format!("the invariant {invariant:?} is broken at {when}"));
            }
        }
        Ok(())
    }
}

fn explanations(replay: &Replay, sim: &Sim) -> Vec<String> {
    let mut found = Vec::new();
    let (version, engine) = (replay.0.header.simulation_version, &replay.0.header.engine);
    if version != SIMULATION_VERSION {
        found.push(format!(
            "it was recorded at simulation version {version} (engine {engine}) and this is {SIMULATION_VERSION}, \
             so its hashes cannot match; `bless` renews them"
        ));
    }
    if replay.tick_rate() != sim.tick_rate() {
        found.push(format!(
            "it was recorded at {} ticks a second, and the game has {}",
            replay.tick_rate(),
            sim.tick_rate()
        ));
    }
    found
}
