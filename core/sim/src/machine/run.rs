//! A tick of every machine. An entity's state is written only when it changes.

use verbatick_ecs::{Entity, Has, World};

use super::chart::{Chart, Edge};
use super::definition::Moment;
use super::state::Stay;
use super::{MachineChanged, MachineState, Machines, with_entity_list};
use crate::error::describe;
use crate::timers::meant;
use crate::{Animation, Error, RealTime, Symbol, Time};

/// Times within this many ticks of each other are the same, so that rounding never delays a transition.
const SLACK: f64 = 1e-6;

/// It alone changes clocks, so that no machine has two turns in a tick.
pub(super) fn run_real_time_machines(world: &mut World) -> Result<(), Error> {
    with_entity_list(|changing| {
        let (time, states) = (Time::of(world), world.query::<(Entity, &MachineState, Has<RealTime>)>().into_iter());
        changing.extend(states.filter(|(_, state, real)| state.real_time != *real).map(|(entity, ..)| entity));
        for &entity in changing.iter() {
            world.get_mut::<MachineState>(entity).into_iter().for_each(|state| state.change_clock(time));
        }
    });
    run_on_clock(world, true)
}

pub(super) fn run_machines(world: &mut World) -> Result<(), Error> {
    run_on_clock(world, false)
}

fn run_on_clock(world: &mut World, real_time: bool) -> Result<(), Error> {
    with_entity_list(|entities| {
        let states = world.query::<(Entity, &MachineState)>().into_iter();
        entities.extend(states.filter(|(_, state)| state.real_time == real_time).map(|(entity, _)| entity));
        if entities.is_empty() {
            return Ok(());
        }
        let (machines, time) = (world.resource::<Machines>().clone(), Time::of(world));
        for &entity in entities.iter() {
            if let Err(Stop::Fault(cause)) = step(world, entity, &machines, time) {
                return Err(Error::invalid(format!("{}: {cause}", describe(entity, world.name(entity)))));
            }
        }
        Ok(())
    })
}

/// Why an entity's step ends early.
enum Stop {
    /// An action despawned the entity, or took or replaced its state.
    Gone,
    Fault(String),
}

fn step(world: &mut World, entity: Entity, machines: &Machines, time: Time) -> Result<(), Stop> {
    let state = world.get::<MachineState>(entity).ok_or(Stop::Gone)?;
    let (chart, place) = machines.locate(state).map_err(Stop::Fault)?;
    // What its own actions send waits for the next tick, so that no machine can loop for ever.
    let (machine, requested, waiting) = (state.machine, state.requested, state.events.len());
    let time = state.clock(time);
    let now = time.play_ticks() + f64::from(time.scale());
    let mut run = Run { world, entity, machine, chart, place, time, now, moved: false };

    if let Some(requested) = requested {
        run.state_mut()?.requested = None;
        run.go(chart.find(requested).map_err(Stop::Fault)?, None)?;
    } else if place.is_none() {
        run.go(0, None)?;
    }
    for _ in 0..waiting {
        let events = &mut run.state_mut()?.events;
        let event = (!events.is_empty()).then(|| events.remove(0)).ok_or(Stop::Gone)?;
        // If a transition that needs no event wins, the event is offered again in the new state.
        while let Some(edge) = run.choose(Some(event)) {
            run.go(edge.to, edge.rule.event)?;
            if edge.rule.event.is_some() {
                break;
            }
        }
    }
    if !run.moved
        && let Some(edge) = run.choose(None)
    {
        run.go(edge.to, None)?;
    }
    run.update(run.place)
}

/// One entity's step.
struct Run<'a> {
    world: &'a mut World,
    entity: Entity,
    machine: Symbol,
    chart: &'a Chart,
    /// The innermost state that it is in.
    place: Option<usize>,
    time: Time,
    /// Its clock's time, in ticks, at the end of this tick.
    now: f64,
    /// Once it has changed state in this tick, only events move it further.
    moved: bool,
}

impl<'a> Run<'a> {
    fn state_mut(&mut self) -> Result<&mut MachineState, Stop> {
        self.world.get_mut(self.entity).ok_or(Stop::Gone)
    }

    /// The transition of the lowest rank that holds.
    fn choose(&self, event: Option<Symbol>) -> Option<&'a Edge> {
        let (chart, place, state) = (self.chart, self.place?, self.world.get::<MachineState>(self.entity)?);
        let owned = chart.outward(place).map(|node| &chart.nodes[node].edges).zip(state.stays().rev());
        let mut best: Option<&Edge> = None;
        for (edges, stay) in owned.chain([(&chart.from_any, state.current.as_ref()?)]) {
            let mut settled = false;
            for edge in edges {
                if best.is_some_and(|best| best.rank < edge.rank) {
                    break;
                }
                let offered = match edge.rule.event {
                    Some(wanted) => event == Some(wanted),
                    None => !(self.moved || (settled && edge.inward)),
                };
                if !(offered && self.holds(edge, state, stay)) {
                    continue;
                }
                if !(edge.inward && chart.is_within(place, edge.to)) {
                    best = Some(edge);
                    break;
                }
                // It is where this one leads. Taking the next of its kind would bring it straight back, on every tick.
                settled |= edge.rule.event.is_none();
            }
        }
        best
    }

    fn holds(&self, Edge { rule, tests, .. }: &Edge, state: &MachineState, stay: &Stay) -> bool {
        let rate = self.time.tick_rate();
        rule.seconds.is_none_or(|seconds| self.now - stay.since + SLACK >= meant(seconds, rate) * f64::from(rate))
            && tests.iter().all(|test| test.holds(&state.parameters))
            && (!rule.after_clip || self.world.get(self.entity).is_some_and(Animation::has_played_through))
            && rule.guards.iter().all(|(guard, wanted)| guard(self.world, self.entity) == *wanted)
    }

    /// Leaves states until it is in one that has `target` inside it, and then enters down to the innermost.
    fn go(&mut self, target: usize, event: Option<Symbol>) -> Result<(), Stop> {
        let (chart, entity, machine) = (self.chart, self.entity, self.machine);
        let (last, name) = (chart.innermost(target), |node: usize| chart.nodes[node].name);
        self.moved = true;
        self.world.send(MachineChanged { entity, machine, from: self.place.map(name), to: name(last), event });
        while let Some(node) = self.place.filter(|node| *node == target || !chart.is_within(target, *node)) {
            self.act(node, Moment::Exit)?;
            self.state_mut()?.pop();
            self.place = chart.nodes[node].parent;
        }
        self.play_clip(last)?;
        self.enter(Some(last))
    }

    fn enter(&mut self, node: Option<usize>) -> Result<(), Stop> {
        let Some(node) = node.filter(|_| node != self.place) else { return Ok(()) };
        self.enter(self.chart.nodes[node].parent)?;
        let stay = Stay { name: self.chart.nodes[node].name, since: self.now };
        self.state_mut()?.push(stay);
        self.place = Some(node);
        self.act(node, Moment::Enter)
    }

    fn update(&mut self, node: Option<usize>) -> Result<(), Stop> {
        let Some(node) = node else { return Ok(()) };
        self.update(self.chart.nodes[node].parent)?;
        self.act(node, Moment::Update)
    }

    /// Plays the innermost clip of the states around `last`: afresh, if the state that names it is being entered.
    fn play_clip(&mut self, last: usize) -> Result<(), Stop> {
        let (chart, entity) = (self.chart, self.entity);
        let named = chart.outward(last).find_map(|node| Some((node, chart.nodes[node].clip?)));
        let Some((owner, clip)) = named else { return Ok(()) };
        match (self.world.get_mut::<Animation>(entity), chart.sheet) {
            (Some(animation), _) => {
                animation.play(&clip);
                if !self.place.is_some_and(|kept| chart.is_within(kept, owner)) {
                    animation.restart();
                }
            }
            (None, Some(sheet)) => _ = self.world.insert(entity, Animation::new(sheet, &clip)),
            (None, None) => {
                return Err(Stop::Fault(format!(
                    "machine {:?} plays the clip {clip:?}; give the entity an animation, or the machine a sheet",
                    self.machine
                )));
            }
        }
        Ok(())
    }

    fn act(&mut self, node: usize, moment: Moment) -> Result<(), Stop> {
        let chart = self.chart;
        let expected = (self.machine, self.place.map(|place| chart.nodes[place].name));
        for (_, action) in chart.nodes[node].actions.iter().filter(|(at, _)| *at == moment) {
            action(self.world, self.entity);
            let state = self.world.get::<MachineState>(self.entity);
            if state.map(|state| (state.machine, state.current.map(|stay| stay.name))) != Some(expected) {
                return Err(Stop::Gone);
            }
        }
        Ok(())
    }
}
