//! How an opened replay differs from this build's run of it.

use verbatick_core::Game;
use verbatick_ecs::{Difference, World};
use verbatick_replay::{Checks, Divergence, Replay, Verdict, verify};

use super::job::Job;
use crate::field::{Field, brief};
use crate::run::Run;
use crate::selection::Selection;
use crate::session::{Session, Tone};

/// Panels search the marked fields for each row that they draw.
const MOST_MARKED: usize = 5_000;

pub(super) struct Comparison {
    replay: Replay,
    verifying: Option<Job<Verdict>>,
    divergence: Option<Divergence>,
    /// Whether the other run is another build's, whose fields are those of the divergence's own tick. The recording's
    /// are those of its next checkpoint.
    is_of_builds: bool,
    /// Whether to go to the divergence when it is found. Asking for a tick, or moving, says no.
    leads: bool,
    is_marked: bool,
    is_to_select: bool,
}

impl Comparison {
    pub(super) fn start(game: Game, replay: Replay, leads: bool) -> Result<Self, String> {
        let checked = replay.clone();
        let verifying = Some(Job::start(move |progress| verify(&game, &checked, Checks::All, progress))?);
        Ok(Self { verifying, ..Self::of(replay, None, leads) })
    }

    /// With what `bisect` found.
    pub(super) fn of(replay: Replay, divergence: Option<Divergence>, leads: bool) -> Self {
        let is_of_builds = divergence.is_some();
        Self { replay, verifying: None, divergence, is_of_builds, leads, is_marked: false, is_to_select: true }
    }

    /// The tick that `verify` has reached, while it runs.
    pub(super) fn progress(&self) -> Option<u64> {
        self.verifying.as_ref().map(Job::reached)
    }

    /// The divergence, unless the run has been changed before it.
    pub(super) fn divergence(&self, run: &Run) -> Option<&Divergence> {
        self.divergence.as_ref().filter(|divergence| run.is_unchanged_until(divergence.tick))
    }

    /// The tick whose fields were compared.
    pub(super) fn compared_at(&self, divergence: &Divergence) -> u64 {
        let checkpoint = self.replay.checkpoint_ticks().find(|tick| *tick >= divergence.tick);
        checkpoint.filter(|_| !self.is_of_builds).unwrap_or(divergence.tick)
    }

    pub(super) fn report(&self, divergence: &Divergence) -> String {
        divergence.report(&self.replay)
    }

    /// Goes to the divergence, and selects an entity that differs.
    pub(super) fn lead(&mut self, run: &mut Run) {
        if let Some(divergence) = self.divergence(run) {
            run.seek(divergence.tick);
            self.is_to_select = true;
        }
    }

    pub(super) fn attend(&mut self, session: &mut Session) {
        if let Some(verdict) =
            self.verifying.take_if(|job| job.is_finished()).and_then(|job| session.report(job.finish()))
        {
            self.take_verdict(verdict, session);
        }
        let Some(run) = &mut session.run else { return };
        self.leads &= run.target() == run.past().first() && run.to_undo().is_none();
        if self.divergence.is_some() && std::mem::take(&mut self.leads) {
            self.lead(run);
        }
        let world = run.sim().world();
        let spans = |divergence: &&Divergence| {
            (divergence.tick.min(run.past().reach())..=self.compared_at(divergence)).contains(&world.tick())
        };
        let shown = self.divergence.as_ref().filter(spans).filter(|_| run.is_unchanged_until(world.tick()));
        if std::mem::replace(&mut self.is_marked, shown.is_some()) != shown.is_some() {
            session.watch.differing = shown.map(|divergence| self.marks(divergence, world)).unwrap_or_default();
        }
        if let Some(divergence) = shown.filter(|_| !run.is_seeking() && std::mem::take(&mut self.is_to_select)) {
            let mut entities = divergence.differences.iter().filter_map(|difference| difference.entity);
            session.selection = Selection::of(entities.find(|entity| world.contains(*entity)));
        }
    }

    fn take_verdict(&mut self, mut verdict: Verdict, session: &mut Session) {
        let passed = verdict.passed();
        // The panel has a line of its own for that.
        self.divergence = verdict.divergence.take();
        match verdict.report(&self.replay) {
            _ if passed => session.say(Tone::Plain, format!("{} verifies", self.replay.name())),
            rest if !rest.is_empty() => session.say(Tone::Warning, rest),
            _ => {}
        }
    }

    fn marks(&self, divergence: &Divergence, world: &World) -> Vec<(Field, String)> {
        let other = match self.is_of_builds {
            true => "in the other build".into(),
            false => format!("in the recording, at tick {}", self.compared_at(divergence)),
        };
        let mark = |Difference { entity, path, left, .. }: &Difference| {
            let path = if entity.is_some() { path } else { path.strip_prefix("resources.")? };
            let value = left.as_ref().map_or_else(|| "nothing".into(), |value| brief(value, world));
            Some((Field { entity: *entity, path: path.into() }, format!("{value} {other}")))
        };
        divergence.differences.iter().filter_map(mark).take(MOST_MARKED).collect()
    }
}
