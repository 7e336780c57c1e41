//! The world, and direct access to what it holds.

use std::any::{Any, TypeId, type_name};
use std::fmt;
use std::sync::Arc;

use crate::bundle::{Sealed, hints};
use crate::error::{Result, or_panic};
use crate::event::{EventQueue, Sent};
use crate::registry::Constants;
use crate::schema::Schema;
use crate::state::{Scratch, State};
use crate::storage::Shared;
use crate::system::Roster;
use crate::{Bundle, Component, Entity, Error, ErrorKind, EventIter, Query, QueryData, ReadOnlyData, Registry};

/// Entities and their components, resources, pending events and the tick: all that affects the future.
///
/// # Panics
/// A method that is given a type panics, naming the type, if it is not registered. So does writing
/// [`Parent`](crate::Parent) or [`Children`](crate::Children) directly, or spawning more than
/// [`MAX_ENTITIES`](crate::MAX_ENTITIES).
#[derive(Clone)]
pub struct World {
    pub(crate) schema: Arc<Schema>,
    pub(crate) state: State,
    pub(crate) constants: Arc<Constants>,
    pub(crate) roster: Arc<Roster>,
    pub(crate) scratch: Scratch,
}

impl World {
    /// An empty world at tick 0, or the first mistake in the registry.
    pub fn new(registry: Registry) -> Result<Self> {
        let (schema, constants) = registry.finish()?;
        let state = State::initial(&schema);
        let (schema, constants) = (Arc::new(schema), Arc::new(constants));
        Ok(Self { schema, state, constants, roster: Arc::default(), scratch: Scratch::default() })
    }

    /// The number of ticks completed.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The number of living entities.
    pub fn len(&self) -> usize {
        self.state.slots.len()
    }

    /// Whether no entity is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.state.slots.contains(entity)
    }

    /// The living entities, in slot order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.query::<Entity>().into_iter()
    }

    /// Makes an entity, in the lowest free slot.
    #[inline]
    #[track_caller]
    pub fn spawn<B: Bundle>(&mut self, bundle: B) -> Entity {
        match B::plain_columns(self, Sealed) {
            Some(columns) => self.spawn_into(columns, bundle),
            None => self.spawn_with_hooks(bundle),
        }
    }

    /// Makes an entity of each bundle.
    #[track_caller]
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> Vec<Entity> {
        let Some(columns) = B::plain_columns(self, Sealed) else {
            or_panic(B::columns(self, Sealed));
            return bundles.into_iter().map(|bundle| self.spawn_with_hooks(bundle)).collect();
        };
        let bundles = bundles.into_iter();
        let mut entities = Vec::with_capacity(bundles.size_hint().0.min(crate::MAX_ENTITIES));
        for bundle in bundles {
            entities.push(self.spawn_into(columns, bundle));
        }
        entities
    }

    #[inline(always)]
    #[track_caller]
    fn spawn_into<B: Bundle>(&mut self, columns: B::Columns, bundle: B) -> Entity {
        let entity = self.state.slots.allocate(hints(columns.as_ref()));
        bundle.write(self, columns, entity.index(), Sealed);
        entity
    }

    /// Adds or replaces a component. Returns whether the entity is alive.
    #[inline]
    #[track_caller]
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) -> bool {
        self.insert_bundle(entity, (component,))
    }

    /// Adds or replaces several components. Returns whether the entity is alive.
    #[inline]
    #[track_caller]
    pub fn insert_bundle<B: Bundle>(&mut self, entity: Entity, bundle: B) -> bool {
        or_panic(self.try_insert(entity, bundle))
    }

    #[inline(always)]
    pub(crate) fn try_insert<B: Bundle>(&mut self, entity: Entity, bundle: B) -> Result<bool> {
        let Some(columns) = B::plain_columns(self, Sealed) else { return self.insert_with_hooks(entity, bundle) };
        let alive = self.contains(entity);
        if alive {
            self.state.slots.add_hints(entity.index(), hints(columns.as_ref()));
            bundle.write(self, columns, entity.index(), Sealed);
        }
        Ok(alive)
    }

    /// Takes a component off an entity.
    #[inline]
    #[track_caller]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        or_panic(self.try_remove(entity))
    }

    #[inline(always)]
    pub(crate) fn try_remove<T: Component>(&mut self, entity: Entity) -> Result<Option<T>> {
        let column = match self.schema.plain_column::<T>() {
            Some(column) => column,
            None => self.schema.writable_column::<T>().inspect(|&column| self.announce_removal(entity, column))?,
        };
        Ok(if self.contains(entity) { self.state.column_mut(column).remove(entity.index()) } else { None })
    }

    /// An entity's component.
    #[inline]
    #[track_caller]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        let column = or_panic(self.schema.column::<T>());
        if self.contains(entity) { self.state.column(column).get(entity.index()) } else { None }
    }

    /// An entity's component, for writing.
    #[inline]
    #[track_caller]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        let column = or_panic(self.schema.writable_column::<T>());
        if self.contains(entity) { self.state.column_mut(column).get_mut(entity.index()) } else { None }
    }

    /// Whether the entity is alive and has the component.
    #[inline]
    #[track_caller]
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.get::<T>(entity).is_some()
    }

    /// A query that only reads.
    #[inline]
    #[track_caller]
    pub fn query<Q: ReadOnlyData>(&self) -> Query<'_, Q> {
        or_panic(Query::reading(self))
    }

    /// A query that may write. It panics if it writes a component that it also names a second time.
    #[inline]
    #[track_caller]
    pub fn query_mut<Q: QueryData>(&mut self) -> Query<'_, Q> {
        or_panic(Query::exclusive(self))
    }

    /// A resource, cache or constant.
    #[track_caller]
    pub fn resource<T: Send + Sync + 'static>(&self) -> &T {
        or_panic(self.try_resource())
    }

    /// A resource, cache or constant, or `None` if the type is not registered.
    pub fn get_resource<T: Send + Sync + 'static>(&self) -> Option<&T> {
        match self.schema.resource(TypeId::of::<T>()) {
            Some(number) => Some(self.state.resource(number).get()),
            None => self.constants.get(TypeId::of::<T>()).and_then(|constant| (&**constant as &dyn Any).downcast_ref()),
        }
    }

    pub(crate) fn try_resource<T: Send + Sync + 'static>(&self) -> Result<&T> {
        self.get_resource().ok_or_else(|| Error::unregistered("resource", type_name::<T>()))
    }

    /// A resource or cache, for writing.
    #[track_caller]
    pub fn resource_mut<T: Component>(&mut self) -> &mut T {
        let number = or_panic(self.writable_resource::<T>());
        self.state.resource_mut(number).get_mut()
    }

    pub(crate) fn writable_resource<T: 'static>(&self) -> Result<usize> {
        self.schema.resource(TypeId::of::<T>()).ok_or_else(|| match self.constants.get(TypeId::of::<T>()) {
            Some(_) => Error::new(ErrorKind::Borrow, format_args!("the constant `{}` is read-only", type_name::<T>())),
            None => Error::unregistered("resource", type_name::<T>()),
        })
    }

    /// Replaces a constant in this world. Clones and snapshots keep the one that they had.
    #[track_caller]
    pub fn set_constant<T: Send + Sync + 'static>(&mut self, value: T) {
        let id = TypeId::of::<T>();
        or_panic(self.constants.get(id).ok_or_else(|| Error::unregistered("constant", type_name::<T>())));
        Arc::make_mut(&mut self.constants).insert(id, Arc::new(value));
    }

    /// Sends an event. Sent between ticks, it reaches every reader in the next one.
    #[track_caller]
    pub fn send<T: Component>(&mut self, event: T) {
        or_panic(self.try_send(event));
    }

    pub(crate) fn try_send<T: Component>(&mut self, event: T) -> Result<()> {
        let number = self.schema.event::<T>()?;
        let readers_before = self.scratch.turn(number);
        let queue: &mut Shared<EventQueue<T>> = self.state.resource_mut(number);
        queue.get_mut().this_tick.push(Sent { event, readers_before });
        Ok(())
    }

    /// The events of the last completed tick, in order, beginning with those sent from outside just before it.
    #[track_caller]
    pub fn events<T: Component>(&self) -> EventIter<'_, T> {
        let queue: &Shared<EventQueue<T>> = self.state.resource(or_panic(self.schema.event::<T>()));
        EventIter::new([&queue.get().last_tick, &[]])
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("tick", &self.tick()).field("entities", &self.len()).finish_non_exhaustive()
    }
}
