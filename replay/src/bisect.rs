use std::collections::BTreeMap;
use std::io::Read;

use verbatick_core::{Game, Sim};
use verbatick_ecs::{Difference, Exactness, Value, diff_values};

use crate::trace::{Change, TraceReader, TracedTick, Tracer};
use crate::{Divergence, Error, Replay};

const CONTEXT: &str = "the other build != this one:";

/// Plays a replay in step with its [trace](crate::write_trace) from another build, and finds the first tick, system
/// and fields where the two part. Errors call the trace by `name`. `progress` is told each tick that agrees.
pub fn bisect(
    game: &Game,
    replay: &Replay,
    trace: impl Read,
    name: &str,
    progress: &mut dyn FnMut(u64),
) -> Result<Option<Divergence>, Error> {
    let (mut other, their_start) = TraceReader::new(trace, name, replay)?;
    let (mut tracer, our_start) = Tracer::new(game, replay)?;
    let mut tick = replay.first_tick();
    if their_start.start_hash != our_start.start_hash {
        let differences = diff_values(&their_start.start, &our_start.start, Exactness::Logical);
        return Ok(Some(Divergence { tick, system: None, context: format!("at start-up, {CONTEXT}"), differences }));
    }
    while let Some(ours) = tracer.next()? {
        tick += 1;
        let Some(theirs) = other.next()? else {
            return Err(Error::unfit(name, format!("the trace is cut short: it ends before tick {tick}")));
        };
        if ours.outcome != theirs.outcome {
            return Ok(Some(locate(tick, &theirs, &ours, tracer.playback.sim())));
        }
        progress(tick);
    }
    Ok(None)
}

/// The two started the tick alike, so the first system whose changes differ is the cause.
fn locate(tick: u64, theirs: &TracedTick, ours: &TracedTick, sim: &Sim) -> Divergence {
    let context = match (&theirs.outcome, &ours.outcome) {
        (_, Err(failure)) => format!("this build fails: {failure}\n  {CONTEXT}"),
        (Err(failure), _) => format!("the other build fails: {failure}\n  {CONTEXT}"),
        _ => CONTEXT.into(),
    };
    let order: Vec<&str> = std::iter::once("input").chain(sim.system_names()).chain(["end of tick"]).collect();
    let place = |system: &str| order.iter().position(|known| *known == system);
    for index in 0..theirs.steps.len().max(ours.steps.len()) {
        let (system, differences) = match (theirs.steps.get(index), ours.steps.get(index)) {
            (Some((their_system, their_changes)), Some((our_system, our_changes))) => {
                let differences = compare(their_changes, our_changes);
                let they_run_ours = theirs.steps.iter().any(|(system, _)| system == our_system);
                // Where the names differ, one side has a step that the other lacks: the earlier, or a renamed one.
                match (place(their_system), place(our_system)) {
                    _ if their_system == our_system || differences.is_empty() => (our_system, differences),
                    (None, _) if !they_run_ours => (our_system, differences),
                    (their_place, our_place) if their_place < our_place => (their_system, compare(their_changes, &[])),
                    _ => (our_system, compare(&[], our_changes)),
                }
            }
            (Some((system, changes)), None) => (system, compare(changes, &[])),
            (None, Some((system, changes))) => (system, compare(&[], changes)),
            (None, None) => break,
        };
        if !differences.is_empty() {
            return Divergence { tick, system: Some(system.clone()), context, differences };
        }
    }
    let context = format!("{context} no field differs, so a type's layout or the simulation version does");
    Divergence { tick, system: None, context, differences: Vec::new() }
}

/// The differences between two states, from the changes that made each out of the same one.
fn compare(theirs: &[Change], ours: &[Change]) -> Vec<Difference> {
    let mut fields: BTreeMap<_, (&Change, [Option<&Value>; 2])> = BTreeMap::new();
    for (side, changes) in [theirs, ours].into_iter().enumerate() {
        for change in changes {
            let unchanged = (change, [change.before.as_ref(); 2]);
            fields.entry((change.entity, &change.path)).or_insert(unchanged).1[side] = change.after.as_ref();
        }
    }
    let mut differences = Vec::new();
    for (change, [left, right]) in fields.into_values() {
        // Wrapped, so that a value that only one side has is a difference like any other.
        let wrap = |value: Option<&Value>| Value::record(value.map(|value| (change.path.clone(), value.clone())));
        for mut difference in diff_values(&wrap(left), &wrap(right), Exactness::Logical) {
            (difference.entity, difference.name) = (change.entity, change.name.clone());
            differences.push(difference);
        }
    }
    differences
}
