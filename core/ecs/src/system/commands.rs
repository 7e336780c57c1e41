//! Changes that wait until the system has returned.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::VecDeque;

use super::param::Context;
use crate::error::Result;
use crate::storage::Slots;
use crate::type_map::TypeMap;
use crate::{Bundle, Component, Entity, World};

/// Spawns, despawns and other changes to the world's structure. They are applied in order, as soon as the system
/// returns, so the next system sees them. One that names an entity that is dead by then does nothing.
pub struct Commands<'w> {
    slots: &'w Slots,
    queue: &'w RefCell<CommandQueue>,
}

impl<'w> Commands<'w> {
    pub(super) fn new(context: Context<'w>) -> Self {
        Self { slots: &context.world.state.slots, queue: context.commands }
    }

    // Kept out of line, so that a loop that seldom gives a command stays small.
    #[inline(never)]
    fn push(&mut self, command: impl Command) {
        self.queue.borrow_mut().push(command);
    }

    /// Makes an entity. The id may be stored, and used in other commands, at once.
    #[inline(never)]
    #[track_caller]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let mut queue = self.queue.borrow_mut();
        let entity = self.slots.next_free(queue.next_slot);
        queue.next_slot = entity.index() + 1;
        queue.reserved += 1;
        drop(queue);
        self.insert_bundle(entity, bundle);
        entity
    }

    /// Removes an entity and all its descendants.
    pub fn despawn(&mut self, entity: Entity) {
        self.run(move |world| {
            world.despawn(entity);
        });
    }

    /// Adds or replaces a component.
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) {
        self.insert_bundle(entity, (component,));
    }

    /// Adds or replaces several components.
    pub fn insert_bundle(&mut self, entity: Entity, bundle: impl Bundle) {
        self.push(move |world: &mut World| world.try_insert(entity, bundle).map(drop));
    }

    /// Takes a component off an entity.
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.push(move |world: &mut World| world.try_remove::<T>(entity).map(drop));
    }

    /// Does [`World::set_parent`]. A cycle, or too deep a hierarchy, fails the tick.
    pub fn set_parent(&mut self, child: Entity, parent: Option<Entity>) {
        self.push(move |world: &mut World| {
            let alive = world.contains(child) && parent.is_none_or(|parent| world.contains(parent));
            if alive { world.set_parent(child, parent) } else { Ok(()) }
        });
    }

    /// Sends an event.
    pub fn send<T: Component>(&mut self, event: T) {
        self.push(move |world: &mut World| world.try_send(event));
    }

    /// Does [`World::switch_on`]. An unknown name fails the tick.
    pub fn switch_on(&mut self, switch: impl AsRef<str> + Send + Sync + 'static) {
        self.push(move |world: &mut World| world.switch_on(switch));
    }

    /// Does [`World::switch_off`]. An unknown name fails the tick.
    pub fn switch_off(&mut self, switch: impl AsRef<str> + Send + Sync + 'static) {
        self.push(move |world: &mut World| world.switch_off(switch));
    }

    /// Does [`World::set_paused`].
    pub fn set_paused(&mut self, paused: bool) {
        self.run(move |world| world.set_paused(paused));
    }

    /// Makes any other change.
    pub fn run(&mut self, change: impl FnOnce(&mut World) + Send + Sync + 'static) {
        self.push(move |world: &mut World| {
            change(world);
            Ok(())
        });
    }
}

trait Command: FnOnce(&mut World) -> Result<()> + Send + Sync + 'static {}

impl<C: FnOnce(&mut World) -> Result<()> + Send + Sync + 'static> Command for C {}

/// The waiting commands of one type. They are stored unboxed, in memory that is kept from tick to tick.
trait Lane: Any + Send + Sync {
    fn apply_next(&mut self, world: &mut World) -> Result<()>;
}

impl<C: Command> Lane for VecDeque<C> {
    fn apply_next(&mut self, world: &mut World) -> Result<()> {
        self.pop_front().map_or(Ok(()), |command| command(world))
    }
}

#[derive(Default)]
pub(crate) struct CommandQueue {
    lanes: Vec<Box<dyn Lane>>,
    lane_numbers: TypeMap<usize>,
    /// The lane of each command.
    order: Vec<usize>,
    /// How many of the lowest free slots have been promised, and the slot after the last of them.
    reserved: u32,
    next_slot: u32,
}

impl CommandQueue {
    #[inline]
    fn push<C: Command>(&mut self, command: C) {
        let number = match self.lane_numbers.get(TypeId::of::<C>()) {
            Some(&number) => number,
            None => self.add_lane::<C>(),
        };
        let lane: &mut dyn Any = &mut *self.lanes[number];
        lane.downcast_mut::<VecDeque<C>>().expect("a lane keeps its type").push_back(command);
        self.order.push(number);
    }

    #[cold]
    fn add_lane<C: Command>(&mut self) -> usize {
        self.lane_numbers.insert(TypeId::of::<C>(), self.lanes.len());
        self.lanes.push(Box::new(VecDeque::<C>::new()));
        self.lanes.len() - 1
    }

    /// Empties the queue into the world. After an error the queue must be dropped.
    pub(super) fn apply(&mut self, world: &mut World) -> Result<()> {
        // The promised slots are taken first, before a despawn can free a lower one.
        for _ in 0..std::mem::take(&mut self.reserved) {
            world.state.slots.allocate(0);
        }
        self.next_slot = 0;
        self.order.drain(..).try_for_each(|lane| self.lanes[lane].apply_next(world))
    }
}
