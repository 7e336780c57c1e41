//! Searching for inputs that reach a goal or break the game.

mod archive;
mod novelty;
mod shrink;

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use verbatick_core::{Monkey, Sim, TickInput};
use verbatick_math::Rng;

use archive::{Archive, Node, Path};
use novelty::Trait;

/// Outings in a round. It is fixed, so that the result does not depend on the number of threads.
const ROUND: usize = 32;

/// What [`explore`] looks for, and for how long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExploreOptions {
    /// Of the random input. The same seed gives the same result on any number of threads.
    pub seed: u64,
    /// The search gives up after about this many ticks in all; 2,000,000 by default.
    pub search_ticks: u64,
    /// Shrinking stops after about this many; 1,000,000 by default.
    pub shrink_ticks: u64,
    /// The goals that end the search; all of them if absent.
    pub goals: Option<Vec<String>>,
    /// How many threads search; one for each core by default.
    pub threads: usize,
}

impl Default for ExploreOptions {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { seed: 0, search_ticks: 2_000_000, shrink_ticks: 1_000_000, goals: None, threads }
    }
}

/// What ends a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// A goal is reached.
    Goal(&'static str),
    /// An invariant is broken.
    Invariant(&'static str),
    /// A tick fails or panics, with this message.
    Failure(String),
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Goal(name) => write!(f, "the goal {name:?} is reached"),
            Self::Invariant(name) => write!(f, "the invariant {name:?} is broken"),
            Self::Failure(message) => write!(f, "the game fails: {message}"),
        }
    }
}

/// Something found, and how to get there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Discovery {
    /// What happens on the last tick.
    pub found: Found,
    /// The input of each tick from the start.
    pub inputs: Vec<TickInput>,
    /// How many ticks it took before shrinking.
    pub original_ticks: usize,
    /// Whether shrinking ran to its end: no tick can be left out, and no press.
    pub minimal: bool,
}

/// The result of [`explore`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exploration {
    /// What was found, if anything was.
    pub discovery: Option<Discovery>,
    /// How many ticks the search ran.
    pub ticks: u64,
    /// How many distinct traits of the state it saw, such as a kind of entity in one region.
    pub traits: usize,
}

/// Plays random input from `start`, branching from the states that are rarest, until a goal is reached, an invariant
/// is broken or a tick fails; then shrinks the input. `progress` is told the ticks run so far, shrinking included.
pub fn explore(start: &Sim, options: &ExploreOptions, progress: &mut dyn FnMut(u64)) -> Exploration {
    let judge = Judge { goals: options.goals.as_deref() };
    let mut archive = Archive::new(Node::root(start, Monkey::new(start, options.seed)));
    let (mut rng, mut ticks, mut found) = (Rng::new(options.seed), 0, None::<(Found, Path)>);
    while found.is_none() && ticks < options.search_ticks {
        let starts: Vec<_> = archive.pick(ROUND, &mut rng).into_iter().map(|node| (node, rng.next_u64())).collect();
        let outings = in_parallel(options.threads, &starts, |(node, seed)| outing(node, *seed, &archive, &judge));
        for outing in outings {
            ticks += outing.ticks;
            found = found.or(outing.found);
            outing.sightings.into_iter().for_each(|(traits, node)| archive.add(&traits, node));
        }
        archive.keep_within_memory();
        progress(ticks);
    }
    let discovery = found.map(|(found, path)| {
        let inputs = path.inputs(Monkey::new(start, options.seed));
        let discovery = Discovery { found, original_ticks: inputs.len(), inputs, minimal: false };
        shrink::shrink(start, &judge, discovery, options.shrink_ticks, &mut |spent| progress(ticks + spent))
    });
    Exploration { discovery, ticks, traits: archive.len() }
}

struct Judge<'a> {
    goals: Option<&'a [String]>,
}

impl Judge<'_> {
    fn step(&self, sim: &mut Sim, input: &TickInput) -> Option<Found> {
        let wanted = |goal: &&str| self.goals.is_none_or(|goals| goals.iter().any(|wanted| wanted == goal));
        let mut check = || -> Result<_, verbatick_core::Error> {
            sim.step(input)?;
            sim.hash()?;
            let broken = sim.invariants_broken()?.first().map(|name| Found::Invariant(name));
            Ok(broken.or(sim.goals_reached()?.into_iter().find(wanted).map(Found::Goal)))
        };
        check().unwrap_or_else(|error| Some(Found::Failure(error.to_string())))
    }
}

#[derive(Default)]
struct Outing {
    ticks: u64,
    /// The traits at each look, and the state if the archive lacks one like it.
    sightings: Vec<(Vec<Trait>, Option<Node>)>,
    found: Option<(Found, Path)>,
}

/// Two seconds of random input from a known state, with a look at where it has got to ten times a second.
fn outing(from: &Node, seed: u64, archive: &Archive, judge: &Judge) -> Outing {
    let (mut sim, mut monkey) = (from.sim.clone(), from.monkey.clone());
    monkey.reseed(seed);
    let mut outing = Outing::default();
    let rate = u64::from(sim.tick_rate());
    while outing.ticks < 2 * rate {
        outing.ticks += 1;
        if let Some(found) = judge.step(&mut sim, monkey.next_input()) {
            outing.found = Some((found, from.path.then(seed, outing.ticks)));
            break;
        }
        if outing.ticks.is_multiple_of(rate.div_ceil(10)) {
            let traits = novelty::traits(&sim);
            let node = archive.wants(&traits, &sim).then(|| {
                sim.share_state();
                Node { sim: sim.clone(), monkey: monkey.clone(), path: from.path.then(seed, outing.ticks) }
            });
            outing.sightings.push((traits, node));
        }
    }
    outing
}

/// The results come in the order of the jobs.
fn in_parallel<J: Sync, R: Send>(threads: usize, jobs: &[J], work: impl Fn(&J) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, work(jobs.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.min(jobs.len())).map(|_| scope.spawn(take_jobs)).collect();
        let mut results = take_jobs();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
