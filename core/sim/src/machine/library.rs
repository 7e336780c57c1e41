use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::MachineState;
use super::chart::Chart;
use super::parameter::default_of;
use crate::{Symbol, suggest};

/// The most events that may wait for one entity.
const MOST_EVENTS: usize = 1_024;

/// All of a game's machines.
#[derive(Clone, Default)]
pub(crate) struct Machines {
    charts: Arc<BTreeMap<&'static str, Chart>>,
    /// Those that any machine answers, so that a game can send `hit` to whatever it hits and still hear of a typo.
    events: Arc<BTreeSet<Symbol>>,
}

impl Machines {
    pub(super) fn new(charts: BTreeMap<&'static str, Chart>) -> Self {
        Self { events: Arc::new(charts.values().flat_map(Chart::events).collect()), charts: Arc::new(charts) }
    }

    /// Says why no machine can run `state`, if none can.
    pub(crate) fn find(&self, state: &MachineState) -> Result<(), String> {
        self.locate(state).map(drop)
    }

    /// The chart of a state, which may have come from a scene or a save, and its place there once it has started.
    pub(super) fn locate(&self, state: &MachineState) -> Result<(&Chart, Option<usize>), String> {
        let name = state.machine;
        let unknown = || format!("no machine {name:?}{}", suggest(&name, self.charts.keys().copied()));
        let chart = self.charts.get(name.as_str()).ok_or_else(unknown)?;
        if state.events.len() > MOST_EVENTS {
            return Err(format!("over {MOST_EVENTS} events are waiting for its state machine"));
        }
        if let Some(event) = state.events.iter().find(|event| !self.events.contains(event)) {
            let hint = suggest(event, self.events.iter().map(|known| known.as_str()));
            return Err(format!("no machine has a transition on the event {event:?}{hint}"));
        }
        place_in(chart, state).map(|place| (chart, place)).map_err(|cause| format!("machine {name:?} has {cause}"))
    }
}

fn place_in(chart: &Chart, state: &MachineState) -> Result<Option<usize>, String> {
    state.requested.map(|requested| chart.find(requested)).transpose()?;
    state.parameters.keys().try_for_each(|name| default_of(*name, &chart.parameters).map(drop))?;
    let place = state.current.map(|stay| chart.find(stay.name)).transpose()?;
    let nesting = place.into_iter().flat_map(|node| chart.outward(chart.innermost(node)));
    if nesting.map(|node| chart.nodes[node].name).eq(state.stays().rev().map(|stay| stay.name)) {
        return Ok(place);
    }
    Err(format!("no innermost state at {:?}", state.path().collect::<Vec<_>>().join("/")))
}
