use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, World};

use crate::error::describe;
use crate::{Error, Symbol, Time, suggest};

type Guard = fn(&World, Entity) -> bool;
type StateAction = fn(&mut World, Entity);

#[derive(Clone, Copy)]
enum Condition {
    When(Guard),
    After { seconds: f32 },
}

#[derive(Clone)]
struct Transition {
    from: Symbol,
    to: Symbol,
    condition: Condition,
}

/// The rules of a state machine. An entity follows them by having a [`State`].
///
/// On each tick an entity takes the first transition out of its state, in the order given, whose condition holds.
///
/// ```
/// use verbatick_core::{Machine, Transform};
///
/// let bat = Machine::new(["hanging", "flying"])
///     .when("hanging", "flying", |world, bat| world.get::<Transform>(bat).is_some_and(|at| at.position.y > 90.0))
///     .after("flying", "hanging", 2.0)
///     .on_enter("flying", |world, bat| _ = world.insert(bat, Transform::IDENTITY));
/// ```
#[derive(Clone)]
pub struct Machine {
    states: Vec<Symbol>,
    transitions: Vec<Transition>,
    on_enter: Vec<(Symbol, StateAction)>,
    on_exit: Vec<(Symbol, StateAction)>,
}

impl Machine {
    /// A machine with these states, which starts in the first.
    pub fn new<'a>(states: impl IntoIterator<Item = &'a str>) -> Self {
        let states = states.into_iter().map(Symbol::new).collect();
        Self { states, transitions: Vec::new(), on_enter: Vec::new(), on_exit: Vec::new() }
    }

    /// Goes from one state to another when `guard` holds.
    #[must_use]
    pub fn when(self, from: &str, to: &str, guard: Guard) -> Self {
        self.transition(from, to, Condition::When(guard))
    }

    /// Goes from one state to another after this many seconds in it.
    #[must_use]
    pub fn after(self, from: &str, to: &str, seconds: f32) -> Self {
        self.transition(from, to, Condition::After { seconds })
    }

    /// Runs `action` whenever an entity enters `state`, also when it starts there.
    #[must_use]
    pub fn on_enter(mut self, state: &str, action: StateAction) -> Self {
        self.on_enter.push((state.into(), action));
        self
    }

    /// Runs `action` whenever an entity leaves `state` for another.
    #[must_use]
    pub fn on_exit(mut self, state: &str, action: StateAction) -> Self {
        self.on_exit.push((state.into(), action));
        self
    }

    fn transition(mut self, from: &str, to: &str, condition: Condition) -> Self {
        self.transitions.push(Transition { from: from.into(), to: to.into(), condition });
        self
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if self.states.is_empty() {
            return Err("it has no states".into());
        }
        let in_transitions = self.transitions.iter().flat_map(|transition| [transition.from, transition.to]);
        let in_actions = self.on_enter.iter().chain(&self.on_exit).map(|(state, _)| *state);
        in_transitions.chain(in_actions).try_for_each(|state| self.check_state(state))
    }

    fn check_state(&self, state: Symbol) -> Result<(), String> {
        if self.states.contains(&state) {
            return Ok(());
        }
        Err(format!("no state {state:?}{}", suggest(&state, self.states.iter().map(|known| known.as_str()))))
    }

    fn next_state(&self, world: &World, entity: Entity, state: &State) -> Option<Symbol> {
        let Some(current) = state.current else { return state.requested.or(Some(self.states[0])) };
        state.requested.or_else(|| {
            let mut exits = self.transitions.iter().filter(|transition| transition.from == current);
            let taken = exits.find(|transition| match transition.condition {
                Condition::When(guard) => guard(world, entity),
                Condition::After { seconds } => state.ticks >= Time::of(world).ticks_in(seconds),
            });
            taken.map(|transition| transition.to)
        })
    }
}

/// Where an entity is in a [`Machine`]. It is plain data, so it saves, replays and rolls back like anything else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    machine: Symbol,
    current: Option<Symbol>,
    requested: Option<Symbol>,
    ticks: u32,
}

impl State {
    /// Enters the first state of the machine that was registered as `machine`, when machines next run.
    pub fn of(machine: &str) -> Self {
        Self { machine: machine.into(), ..Self::default() }
    }

    /// The name of the state; empty until the first is entered.
    pub fn current(&self) -> &'static str {
        self.current.unwrap_or_default().as_str()
    }

    /// Whether it is in `state`.
    pub fn is(&self, state: &str) -> bool {
        self.current() == state
    }

    /// How many ticks have passed since it entered the state.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Goes to `state` when machines next run, whatever the transitions say. Exit and enter actions still run.
    pub fn request(&mut self, state: &str) {
        self.requested = Some(state.into());
    }
}

#[derive(Clone)]
pub(crate) struct Machines(pub(crate) Arc<BTreeMap<&'static str, Machine>>);

impl Machines {
    pub(crate) fn find(&self, State { machine: name, .. }: &State) -> Result<&Machine, String> {
        self.0.get(name.as_str()).ok_or_else(|| format!("no machine {name:?}{}", suggest(name, self.0.keys().copied())))
    }
}

pub(crate) fn run_machines(world: &mut World) -> Result<(), Error> {
    let entities: Vec<_> = world.query::<(Entity, &State)>().into_iter().map(|(entity, _)| entity).collect();
    let machines = world.resource::<Machines>().clone();
    for entity in entities {
        step(world, entity, &machines)
            .map_err(|cause| Error::invalid(format!("{}: {cause}", describe(entity, world.name(entity)))))?;
    }
    Ok(())
}

fn step(world: &mut World, entity: Entity, machines: &Machines) -> Result<(), String> {
    // An action may despawn any entity, this one too, so the state is looked up afresh after each.
    let Some(state) = world.get_mut::<State>(entity) else { return Ok(()) };
    state.ticks = state.ticks.saturating_add(1);
    let (state, name) = (*state, state.machine);
    let machine = machines.find(&state)?;
    let Some(next) = machine.next_state(world, entity, &state) else { return Ok(()) };
    machine.check_state(next).map_err(|cause| format!("machine {name:?} has {cause}"))?;

    let run = |world: &mut World, actions: &[(Symbol, StateAction)], state: Option<Symbol>| {
        for (_, action) in actions.iter().filter(|(of, _)| Some(*of) == state) {
            if world.has::<State>(entity) {
                action(world, entity);
            }
        }
    };
    run(world, &machine.on_exit, state.current);
    if let Some(state) = world.get_mut::<State>(entity) {
        *state = State { machine: name, current: Some(next), requested: None, ticks: 0 };
    }
    run(world, &machine.on_enter, Some(next));
    Ok(())
}

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    machines: Vec<(&'static str, Machine)>,
}

impl crate::feature::Feature for Setup {
    fn register(&self, registry: &mut verbatick_ecs::Registry) {
        registry
            .component_with_defaults::<State>("state_machine")
            .constant(Machines(Arc::new(self.machines.iter().cloned().collect())));
    }

    fn mistakes(&self, _: &World) -> Vec<String> {
        let faults = self
            .machines
            .iter()
            .filter_map(|(name, machine)| Some(format!("machine {name:?}: {}", machine.check().err()?)));
        faults.chain(crate::feature::declared_twice("machine", self.machines.iter().map(|(name, _)| *name))).collect()
    }

    fn add_simulation(&self, schedule: &mut verbatick_ecs::ScheduleBuilder) {
        use verbatick_ecs::IntoSystem;
        schedule.system(run_machines.in_group(crate::MACHINES));
    }
}

/// # State machines
impl crate::Game {
    /// Registers a state machine, for [`State::of`].
    pub fn machine(mut self, name: &'static str, machine: Machine) -> Self {
        self.machines.machines.push((name, machine));
        self
    }
}
