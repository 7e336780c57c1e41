//! State machines: their rules are constants, and where each entity is in them is a component.

mod chart;
mod definition;
mod library;
mod parameter;
mod run;
mod scratch;
mod state;
mod transition;

use verbatick_ecs::{Entity, IntoSystem, Registry, ScheduleBuilder, World};

use crate::feature::{Feature, declared_twice};
use crate::{Assets, Error, Game, MACHINES, Symbol};
use chart::Chart;
pub use definition::Machine;
pub(crate) use library::Machines;
pub(crate) use scratch::with_entity_list;
pub use state::{MachineChanged, MachineState};
pub use transition::Transition;

pub(crate) type Guard = fn(&World, Entity) -> bool;
pub(crate) type StateAction = fn(&mut World, Entity);

/// The functions that machine files can name.
#[derive(Clone, Default)]
pub(crate) struct Callbacks {
    pub(crate) guards: Vec<(&'static str, Guard)>,
    pub(crate) actions: Vec<(&'static str, StateAction)>,
}

#[derive(Clone)]
enum Declared {
    InCode(Box<Machine>),
    InFile(Symbol),
}

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    machines: Vec<(&'static str, Declared)>,
    callbacks: Callbacks,
}

impl Declared {
    fn chart(&self, name: &str, assets: &Assets) -> Result<Chart, Vec<String>> {
        let machine = match self {
            Self::InCode(machine) => machine,
            Self::InFile(file) => &assets.read_machine(file.as_str()).map_err(|error| vec![error.to_string()])?,
        };
        let (chart, mut faults) = Chart::new(machine);
        if faults.is_empty() {
            faults.extend(chart.unreachable().map(|state| {
                format!("nothing leads to state {state:?}; if code requests it, say so with `Machine::requested`")
            }));
        }
        faults.extend(chart.missing_clips(assets));
        if faults.is_empty() {
            return Ok(chart);
        }
        Err(faults.iter().map(|fault| format!("machine {name:?}: {fault}")).collect())
    }
}

impl Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry
            .component_with_defaults::<MachineState>("machine_state")
            .event::<MachineChanged>("machine_changed")
            .constant(self.callbacks.clone())
            .constant(self.clone())
            .constant(Machines::default());
    }

    fn mistakes(&self, world: &World) -> Vec<String> {
        let faults = self.machines.iter().filter_map(|(name, machine)| machine.chart(name, world.resource()).err());
        faults
            .flatten()
            .chain(declared_twice("machine", self.machines.iter().map(|(name, _)| *name)))
            .chain(declared_twice("guard", self.callbacks.guards.iter().map(|(name, _)| *name)))
            .chain(declared_twice("machine action", self.callbacks.actions.iter().map(|(name, _)| *name)))
            .collect()
    }

    fn add_simulation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(run::run_real_time_machines.in_group(MACHINES).even_if_paused());
        schedule.system(run::run_machines.in_group(MACHINES));
    }

    fn start(&self, world: &mut World) -> Result<(), Error> {
        let charts = self.machines.iter().map(|(name, machine)| Ok((*name, machine.chart(name, world.resource())?)));
        let charts = charts.collect::<Result<_, Vec<String>>>().map_err(|faults| Error::invalid(faults.join("\n")))?;
        world.set_constant(Machines::new(charts));
        Ok(())
    }
}

impl Machines {
    /// Makes the game's machines anew, from the assets that the world has now.
    pub(crate) fn read_again(world: &mut World) -> Result<(), Error> {
        world.resource::<Setup>().clone().start(world)
    }
}

/// # State machines
impl Game {
    /// Registers a state machine, for [`MachineState::of`].
    pub fn machine(mut self, name: &'static str, machine: Machine) -> Self {
        self.machines.machines.push((name, Declared::InCode(Box::new(machine))));
        self
    }

    /// Registers the state machine in a JSON file among the game's assets. It is read and checked at start-up.
    pub fn machine_file(mut self, name: &'static str, file: &str) -> Self {
        self.machines.machines.push((name, Declared::InFile(file.into())));
        self
    }

    /// Registers a guard that machine files can name.
    pub fn machine_guard(mut self, name: &'static str, guard: Guard) -> Self {
        self.machines.callbacks.guards.push((name, guard));
        self
    }

    /// Registers an action that machine files can name.
    pub fn machine_action(mut self, name: &'static str, action: StateAction) -> Self {
        self.machines.callbacks.actions.push((name, action));
        self
    }
}
