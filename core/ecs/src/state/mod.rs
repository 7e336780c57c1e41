//! The state as a whole: snapshots, hashes, bytes, the value tree and differences.

mod bytes;
mod canonical;
mod diff;
mod hash;
mod tree;

use std::any::{Any, TypeId};
use std::sync::Arc;

pub(crate) use canonical::{Canonical, HashMode};
pub use diff::{Difference, Exactness, diff_values};

use crate::error::Result;
use crate::hooks::RunningHooks;
use crate::resource::AnyResource;
use crate::schema::Schema;
use crate::storage::{AnyColumn, Column, Shared, Slots, ones};
use crate::system::CommandQueue;
use crate::watch::Bulletin;
use crate::{Component, World};

/// All that a restore replaces. Columns and resources are numbered as in the schema.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) tick: u64,
    pub(crate) slots: Slots,
    columns: Vec<TypedColumn>,
    resources: Vec<Box<dyn AnyResource>>,
}

/// A column beside its type, which is then checked without a virtual call.
#[derive(Clone)]
struct TypedColumn {
    id: TypeId,
    column: Box<dyn AnyColumn>,
}

impl State {
    pub(crate) fn initial(schema: &Schema) -> Self {
        let typed = |column: Box<dyn AnyColumn>| TypedColumn { id: (&*column as &dyn Any).type_id(), column };
        Self {
            tick: 0,
            slots: Slots::default(),
            columns: schema.components.iter().map(|entry| typed(entry.info.empty.clone())).collect(),
            resources: schema.resources.iter().map(|entry| entry.info.initial.clone()).collect(),
        }
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "`downcast_ref` makes a virtual call on every look-up")]
    pub(crate) fn column<T: Component>(&self, number: usize) -> &Column<T> {
        let TypedColumn { id, column } = &self.columns[number];
        assert!(*id == TypeId::of::<Column<T>>());
        // SAFETY: the type was just checked.
        unsafe { &*std::ptr::from_ref::<dyn AnyColumn>(&**column).cast() }
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "`downcast_mut` makes a virtual call on every look-up")]
    pub(crate) fn column_mut<T: Component>(&mut self, number: usize) -> &mut Column<T> {
        let TypedColumn { id, column } = &mut self.columns[number];
        assert!(*id == TypeId::of::<Column<T>>());
        // SAFETY: the type was just checked.
        unsafe { &mut *std::ptr::from_mut::<dyn AnyColumn>(&mut **column).cast() }
    }

    pub(crate) fn has(&self, column: usize, slot: u32) -> bool {
        self.columns[column].column.contains(slot)
    }

    fn any_columns(&self) -> impl Iterator<Item = &dyn AnyColumn> {
        self.columns.iter().map(|typed| &*typed.column)
    }

    #[inline]
    pub(crate) fn resource<T: 'static>(&self, number: usize) -> &Shared<T> {
        (&*self.resources[number] as &dyn Any).downcast_ref().expect("a resource keeps its type")
    }

    #[inline]
    pub(crate) fn resource_mut<T: 'static>(&mut self, number: usize) -> &mut Shared<T> {
        (&mut *self.resources[number] as &mut dyn Any).downcast_mut().expect("a resource keeps its type")
    }

    /// Gives a living entity a component.
    pub(crate) fn insert<T: Component>(&mut self, column: usize, slot: u32, component: T) {
        self.slots.add_hints(slot, Slots::hint(column));
        self.column_mut(column).insert(slot, component);
    }

    /// Drops a living entity and its components.
    pub(crate) fn free(&mut self, slot: u32) {
        for mut number in ones(self.slots.free(slot).into()) {
            while let Some(typed) = self.columns.get_mut(number) {
                typed.column.discard(slot);
                number += 32;
            }
        }
    }

    /// `held` names the event queues that have readers whom a pause has stopped in this tick.
    pub(crate) fn end_tick(&mut self, schema: &Schema, held: &[TypeId]) {
        self.tick = self.tick.wrapping_add(1);
        for (number, (entry, resource)) in schema.resources.iter().zip(&mut self.resources).enumerate() {
            if let Some(end_tick) = entry.info.end_tick {
                end_tick(&mut **resource, held.iter().any(|&id| schema.resource(id) == Some(number)));
            }
        }
    }
}

/// Memory that is kept from tick to tick so that a tick need not allocate. It is not state, and a clone has none.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) commands: CommandQueue,
    pub(crate) open_groups: Vec<bool>,
    /// Whether each switch of the roster is on in the running tick, and whether it was in the one before.
    pub(crate) switches: Vec<(bool, bool)>,
    pub(crate) hooks: RunningHooks,
    pub(crate) bulletin: Bulletin,
    /// Whether the running function is one that a pause stops.
    pub(crate) stops_in_pause: bool,
    /// For each event queue, how many readers have had their turn in the running tick.
    turns: Vec<u32>,
    canonical: Vec<u8>,
    hashes: Vec<u8>,
}

impl Scratch {
    pub(crate) fn turn(&self, queue: usize) -> u32 {
        self.turns.get(queue).copied().unwrap_or(0)
    }

    pub(crate) fn end_turn(&mut self, queue: usize) {
        self.turns.resize(self.turns.len().max(queue + 1), 0);
        self.turns[queue] += 1;
    }

    pub(crate) fn reset_turns(&mut self) {
        self.turns.fill(0);
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A world as it was. It shares each page with the world until one of them writes to it.
#[derive(Clone, Debug)]
pub struct Snapshot(Arc<World>);

impl Snapshot {
    /// The world that was saved.
    pub fn world(&self) -> &World {
        &self.0
    }
}

impl World {
    /// Saves the state without copying any component. `clone` does the same through `&self`, but has to copy whatever
    /// was written since the last snapshot or hash.
    pub fn snapshot(&mut self) -> Snapshot {
        self.state.slots.seal();
        self.state.columns.iter_mut().for_each(|typed| typed.column.seal());
        self.state.resources.iter_mut().for_each(|resource| resource.seal());
        Snapshot(Arc::new(self.clone()))
    }

    /// Returns to a snapshot. The constants stay as they are.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.0.state.clone();
        self.schema = Arc::clone(&snapshot.0.schema);
        self.scratch.hooks.forget();
    }

    /// Builds a new state with `fill`, and takes it only if it is whole and sound.
    fn load(&mut self, fill: impl FnOnce(&Schema, &mut State) -> Result<()>) -> Result<()> {
        let mut state = State::initial(&self.schema);
        fill(&self.schema, &mut state)?;
        let (schema, constants) = (Arc::clone(&self.schema), Arc::clone(&self.constants));
        let loaded = World { schema, state, constants, roster: Arc::clone(&self.roster), scratch: Scratch::default() };
        loaded.check_hierarchy()?;
        self.state = loaded.state;
        self.scratch.hooks.forget();
        Ok(())
    }
}
