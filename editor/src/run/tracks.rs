//! What happened at each tick: inputs, states and events.

use std::collections::BTreeMap;

use verbatick_core::{ActionKind, GameStates, Level, MachineChanged, Sim, TickInput, WorldEdit};
use verbatick_ecs::{Entity, World};

use crate::field::{brief, whose};

/// How many of one tick's events of a kind are spelt out.
const SPELT_OUT: usize = 3;
/// The track that is listed only once the level has changed.
const LEVEL: &str = "level";

/// In the order in which they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Input,
    State,
    Machine,
    Goal,
    Broken,
    Event,
    /// Input other than the game's own actions.
    Device,
}

/// Something that holds over some ticks, or happens in one.
pub(crate) struct Mark {
    pub(crate) first: u64,
    pub(crate) last: u64,
    pub(crate) text: String,
}

/// The kind of a track, the player that it is of if there are several, and its name.
type Key = (Kind, Option<usize>, &'static str);

/// Each track's marks are in order, and never overlap.
#[derive(Default)]
pub(crate) struct Tracks(BTreeMap<Key, Vec<Mark>>);

impl Tracks {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Kind, String, &[Mark])> {
        let tells =
            |((kind, _, name), marks): &(&Key, &Vec<Mark>)| (*kind, *name) != (Kind::State, LEVEL) || marks.len() > 1;
        self.0.iter().filter(tells).map(|(&(kind, player, name), marks)| {
            (kind, player.map_or_else(|| name.into(), |player| format!("{name} (player {player})")), &marks[..])
        })
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.0.retain(|_, marks| {
            marks.truncate(marks.partition_point(|mark| mark.first <= tick));
            marks.last_mut().map(|mark| mark.last = mark.last.min(tick)).is_some()
        });
    }

    /// Takes in the tick that `sim` has just run.
    pub(super) fn note(&mut self, sim: &Sim, input: &TickInput, goals: &[&'static str]) {
        self.note_input(sim, input);
        self.note_states(sim);
        self.note_events(sim.world());
        goals.iter().for_each(|goal| self.mark((Kind::Goal, None, goal), sim.tick(), "reached"));
        for invariant in sim.invariants_broken().unwrap_or_default() {
            self.mark((Kind::Broken, None, invariant), sim.tick(), "broken");
        }
    }

    fn mark(&mut self, key: Key, tick: u64, text: &str) {
        let marks = self.0.entry(key).or_default();
        match marks.last_mut().filter(|mark| mark.last + 1 == tick && mark.text == text) {
            Some(mark) => mark.last = tick,
            None => marks.push(Mark { first: tick, last: tick, text: text.into() }),
        }
    }

    fn note_input(&mut self, sim: &Sim, input: &TickInput) {
        let (tick, actions) = (sim.tick(), sim.actions());
        for (number, player) in input.players().iter().enumerate() {
            let number = (actions.players() > 1).then_some(number);
            let key = |name: &'static str| match name.strip_prefix("verbatick.") {
                Some(name) => (Kind::Device, number, name),
                None => (Kind::Input, number, name),
            };
            for (action, name, kind) in actions.iter().filter(|(action, ..)| player.value(*action) != 0.0) {
                let value = format!("{:+}", (player.value(action) * 100.0).round() / 100.0);
                self.mark(key(name), tick, if kind == ActionKind::Button { "held" } else { &value });
            }
            if let Some(at) = player.pointer().filter(|_| actions.uses_pointer()) {
                self.mark((Kind::Device, number, "pointer"), tick, &format!("{:.0}, {:.0}", at.x, at.y));
            }
        }
        if !input.text().is_empty() {
            self.mark((Kind::Device, None, "text"), tick, &format!("{:.80}", format!("{:?}", input.text())));
        }
        if let Some(reload) = input.reload().filter(|reload| reload.files().len() > 0) {
            self.mark((Kind::State, None, "reload"), tick, &Vec::from_iter(reload.files()).join("\n"));
        }
    }

    pub(super) fn note_states(&mut self, sim: &Sim) {
        let stack = Vec::from_iter(sim.world().resource::<GameStates>().stack());
        if !stack.is_empty() {
            self.mark((Kind::State, None, "game state"), sim.tick(), &stack.join(" › "));
        }
        if let Some(level) = sim.world().resource::<Level>().scene {
            self.mark((Kind::State, None, LEVEL), sim.tick(), level.name());
        }
    }

    fn note_events(&mut self, world: &World) {
        let mut happened: BTreeMap<Key, (usize, Vec<String>)> = BTreeMap::new();
        let mut count = |kind, name, spell: &dyn Fn() -> String| {
            let (count, lines) = happened.entry((kind, None, name)).or_default();
            *count += 1;
            lines.extend((lines.len() < SPELT_OUT).then(spell));
        };
        for change in world.events::<MachineChanged>() {
            let spell = || match change.from {
                Some(from) => format!("{}: from {from} to {}", whose(world, change.entity), change.to),
                None => format!("{}: starts in {}", whose(world, change.entity), change.to),
            };
            count(Kind::Machine, change.machine.as_str(), &spell);
        }
        // The tick's hash has shown that every event can be serialised.
        for (name, event) in world.event_values().unwrap_or_default() {
            if name != "machine_changed" && !name.starts_with("verbatick.") {
                count(Kind::Event, name, &|| brief(&event, world));
            }
        }
        for (key, (count, mut lines)) in happened {
            lines.extend((count > SPELT_OUT).then(|| format!("and {} more", count - SPELT_OUT)));
            self.mark(key, world.tick(), &lines.join("\n"));
        }
    }
}

/// An edit, in a few words.
pub(crate) fn describe_edit(edit: &WorldEdit, world: &World) -> String {
    let whose = |entity: &Entity| whose(world, *entity);
    match edit {
        WorldEdit::Set { entity, component, .. } => format!("set {component} of {}", whose(entity)),
        WorldEdit::Remove { entity, component } => format!("remove {component} from {}", whose(entity)),
        WorldEdit::SetResource { name, .. } => format!("set {name}"),
        WorldEdit::Spawn { prefab, .. } => format!("place {}", prefab.as_deref().unwrap_or("an object")),
        WorldEdit::Duplicate(entity) => format!("duplicate {}", whose(entity)),
        WorldEdit::Despawn(entity) => format!("delete {}", whose(entity)),
        WorldEdit::Reparent { entity, .. } => format!("reparent {}", whose(entity)),
        _ => "edit".into(),
    }
}
