use verbatick_core::{FrameBuilder, Game, Sim, TickInput};
use verbatick_ecs::{Difference, Exactness, World};

use crate::{Divergence, Error, Playback, Replay};

/// How often a rerun that went differently is tried again under watch, to see which system it parts in.
const RETRIES: usize = 16;

/// Finds what makes a game nondeterministic, needing no second build and none of the replay's hashes.
///
/// Every tick is run again from a clone, from bytes, and after drawing, and each result is compared with the first:
/// with fresh hashes that include the physics caches and the sign of zero. `progress` is told each tick that passes.
pub fn audit(game: &Game, replay: &Replay, progress: &mut dyn FnMut(u64)) -> Result<Option<Divergence>, Error> {
    let mut playback = Playback::new(game, replay)?;
    let second_start = Playback::new(game, replay)?.into_sim();
    let mut auditor = Auditor { frames: FrameBuilder::new(&second_start), twin: second_start };
    let result = auditor.check_start(playback.sim()).and_then(|()| {
        while let Some((sim, input)) = playback.next_input() {
            auditor.check_tick(sim, input)?;
            progress(sim.tick());
        }
        auditor.check_drawing()
    });
    match result {
        Ok(()) => Ok(None),
        Err(Stop::Found(divergence)) => Ok(Some(divergence)),
        Err(Stop::Failed(error)) => Err(error),
    }
}

enum Stop {
    Found(Divergence),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

fn found(tick: u64, system: Option<&str>, context: &str, differences: Vec<Difference>) -> Stop {
    Stop::Found(Divergence { tick, system: system.map(String::from), context: context.into(), differences })
}

#[derive(Clone, Copy)]
enum Rerun {
    FromClone,
    FromBytes,
    AfterDrawing,
}

/// A tick's first execution. States are kept as bytes, which nothing that is wrongly shared can reach.
struct Evidence {
    tick: u64,
    before: Vec<u8>,
    /// Each system, and the state after it.
    steps: Vec<(String, Vec<u8>)>,
    after: Vec<u8>,
}

struct Auditor {
    /// Runs the reruns. The first execution's own world is never restored or drawn.
    twin: Sim,
    frames: FrameBuilder,
}

impl Auditor {
    fn check_start(&mut self, sim: &Sim) -> Result<(), Stop> {
        let differences = sim.world().diff(self.twin.world(), Exactness::Exact);
        if !differences.is_empty() {
            return Err(found(
                sim.tick(),
                None,
                "the game starts differently each time, first != second:",
                differences,
            ));
        }
        let bytes = to_bytes(sim.world())?;
        self.check_result(sim, &Evidence { tick: sim.tick(), before: bytes.clone(), steps: Vec::new(), after: bytes })
            .map(drop)
    }

    fn check_tick(&mut self, sim: &mut Sim, input: &TickInput) -> Result<(), Stop> {
        let tick = sim.tick() + 1;
        let (clone, before, hash_before) = (sim.snapshot(), to_bytes(sim.world())?, sim.world().hash_exact().ok());
        let mut steps = Vec::new();
        let stepped = sim
            .step_observed(input, &mut |system, world| steps.push(to_bytes(world).map(|bytes| (system.into(), bytes))));
        stepped.map_err(Error::at_tick(tick))?;
        let evidence = Evidence {
            tick,
            before,
            steps: steps.into_iter().collect::<Result<_, _>>()?,
            after: to_bytes(sim.world())?,
        };
        let hash = self.check_result(sim, &evidence)?;

        if clone.world().hash_exact().ok() != hash_before {
            let differences = self.world_from(&evidence.before)?.diff(clone.world(), Exactness::Exact);
            let context = "it changed a snapshot, so this state is shared, as through an `Arc`; taken != now:";
            return Err(found(tick, self.writer_of(&differences, &evidence)?, context, differences));
        }
        for rerun in [Rerun::FromClone, Rerun::FromBytes, Rerun::AfterDrawing] {
            let prepare = |auditor: &mut Self| {
                // This also undoes a reload, of which the bytes say nothing.
                auditor.twin.restore(&clone);
                if !matches!(rerun, Rerun::FromClone) {
                    auditor.twin.world_mut().restore_bytes(&evidence.before).map_err(Error::at_tick(tick))?;
                }
                if matches!(rerun, Rerun::AfterDrawing) { auditor.check_drawing() } else { Ok(()) }
            };
            prepare(self)?;
            let outcome = self.twin.step(input);
            if outcome.is_err() || self.twin.world().hash_exact().ok() != Some(hash) {
                return Err(self.locate(rerun, &prepare, input, &evidence, outcome.err())?);
            }
        }
        Ok(())
    }

    /// Checks that the state after a tick has a hash and survives its bytes, and gives that hash.
    fn check_result(&self, sim: &Sim, evidence: &Evidence) -> Result<u64, Stop> {
        let hash = match sim.world().hash_exact() {
            Ok(hash) => hash,
            Err(error) => {
                // A NaN spreads, so the first one is the one to show.
                let before = self.world_from(&evidence.before)?;
                for (system, bytes) in &evidence.steps {
                    let after = self.world_from(bytes)?;
                    if let Err(first) = after.hash_exact() {
                        let mut changes = before.diff(&after, Exactness::Exact);
                        changes.retain(|change| change.entity == first.entity() && change.path.ends_with(first.path()));
                        return Err(found(evidence.tick, Some(system), &first.to_string(), changes));
                    }
                }
                return Err(found(evidence.tick, None, &error.to_string(), Vec::new()));
            }
        };
        let restored = self.world_from(&evidence.after)?;
        if restored.hash_exact().ok() == Some(hash) {
            return Ok(hash);
        }
        let differences = sim.world().diff(&restored, Exactness::Exact);
        let context = "the state does not come back from its bytes as it was, as with a `HashMap`; first != restored:";
        Err(found(evidence.tick, self.writer_of(&differences, evidence)?, context, differences))
    }

    /// Checks that drawing the twin leaves it as it is.
    fn check_drawing(&mut self) -> Result<(), Stop> {
        let (tick, world) = (self.twin.tick(), self.twin.world());
        let (before, hash) = (to_bytes(world)?, world.hash_exact().ok());
        let mut writer = None;
        for player in 0..self.twin.actions().players() {
            let drawn = self.frames.build_observed(&self.twin, player, 0.5, &mut |system| {
                if writer.is_none() && world.hash_exact().ok() != hash {
                    writer = Some(system.to_owned());
                }
            });
            drawn.map_err(Error::at_tick(tick))?;
        }
        let Some(writer) = writer else { return Ok(()) };
        let differences = self.world_from(&before)?.diff(world, Exactness::Exact);
        Err(found(tick, Some(&writer), "drawing changed the state, before != after:", differences))
    }

    /// Finds the first system after which a rerun differs. The twin holds the end of one that did.
    fn locate(
        &mut self,
        rerun: Rerun,
        prepare: &dyn Fn(&mut Self) -> Result<(), Stop>,
        input: &TickInput,
        evidence: &Evidence,
        failure: Option<verbatick_core::Error>,
    ) -> Result<Stop, Stop> {
        let how = match rerun {
            Rerun::FromClone => "run again from a clone",
            Rerun::FromBytes => "run again from bytes, which lack any `serde(skip)` field",
            Rerun::AfterDrawing => "run again after drawing",
        };
        let context = format!("the tick went differently when {how}; first != again:");
        let at_end = self.world_from(&evidence.after)?.diff(self.twin.world(), Exactness::Exact);
        let firsts: Vec<_> =
            evidence.steps.iter().map(|(_, bytes)| self.world_from(bytes)).collect::<Result<_, _>>()?;
        for _ in 0..RETRIES {
            prepare(self)?;
            let (mut firsts, mut parted) = (evidence.steps.iter().zip(&firsts), None);
            _ = self.twin.step_observed(input, &mut |system, world| {
                let Some(((first_system, _), first)) = firsts.next().filter(|_| parted.is_none()) else { return };
                let differences = first.diff(world, Exactness::Exact);
                if !differences.is_empty() {
                    // A condition may have let a system run in only one of the two.
                    parted = Some(([first_system.clone(), system.to_owned()], differences));
                }
            });
            if let Some((systems, differences)) = parted {
                let earlier = self.twin.system_names().find(|name| systems.iter().any(|system| system == name));
                return Ok(found(evidence.tick, earlier, &context, differences));
            }
        }
        Ok(match failure {
            Some(error) => found(evidence.tick, None, &format!("the tick failed when {how}: {error}"), Vec::new()),
            None => found(evidence.tick, self.writer_of(&at_end, evidence)?, &context, at_end),
        })
    }

    /// The first system that changed one of these fields in the first execution.
    fn writer_of<'a>(&self, fields: &[Difference], evidence: &'a Evidence) -> Result<Option<&'a str>, Error> {
        let overlap = |a: &Difference, b: &Difference| {
            a.entity == b.entity && (a.path.starts_with(&b.path) || b.path.starts_with(&a.path))
        };
        let mut previous = self.world_from(&evidence.before)?;
        for (system, bytes) in &evidence.steps {
            let next = self.world_from(bytes)?;
            if previous
                .diff(&next, Exactness::Exact)
                .iter()
                .any(|change| fields.iter().any(|field| overlap(change, field)))
            {
                return Ok(Some(system));
            }
            previous = next;
        }
        Ok(None)
    }

    fn world_from(&self, bytes: &[u8]) -> Result<World, Error> {
        let mut world = self.twin.world().clone();
        world.restore_bytes(bytes).map_err(Error::at_tick(self.twin.tick()))?;
        Ok(world)
    }
}

fn to_bytes(world: &World) -> Result<Vec<u8>, Error> {
    world.to_bytes().map_err(Error::at_tick(world.tick()))
}
