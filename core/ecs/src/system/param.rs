//! What a system can take as a parameter.
#![expect(unsafe_code, reason = "parameters borrow disjoint parts of one world")]

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::CommandQueue;
use super::access::Access;
use crate::error::Result;
use crate::event::EventQueue;
use crate::storage::Shared;
use crate::watch::Watch;
use crate::{
    Commands, Component, EventReader, EventWriter, PlainFilter, Query, QueryData, QueryFilter, ReadOnlyData,
    StoppedMatching, World,
};

/// What parameters are made from. Other crates cannot name it, which seals [`SystemParam`].
#[derive(Clone, Copy)]
pub struct Context<'w> {
    pub(super) world: &'w World,
    pub(super) commands: &'w RefCell<CommandQueue>,
    /// Whether the function runs outside the schedule, and so has no turn among the readers of events.
    pub(super) outside: bool,
}

/// A parameter of a system: [`Query`], [`Res`], [`ResMut`], [`Commands`], [`EventReader`], [`EventWriter`], [`Tick`],
/// [`StoppedMatching`], `&World`, a tuple of parameters, or a [`CompositeParam`].
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be a parameter of a system")]
pub trait SystemParam {
    /// The same type, borrowing the world for `'w`.
    type Item<'w>;

    /// Checks that the types are registered, and notes what is borrowed.
    #[doc(hidden)]
    fn declare(world: &World, access: &mut Access) -> Result<()>;

    /// # Safety
    /// What was declared must have passed `Access::check` together with all else that is fetched for `'w`, and its
    /// preparations must have run. Unless the parameter is read-only, nothing else may use the world.
    #[doc(hidden)]
    unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>>;
}

/// A parameter that changes nothing, and so may be used by conditions and [`ReadSystem`](crate::ReadSystem)s.
#[diagnostic::on_unimplemented(message = "`{Self}` writes, and only reading is allowed here")]
pub trait ReadOnlyParam: SystemParam + Reads {}

/// Seals [`ReadOnlyParam`].
#[diagnostic::on_unimplemented(message = "`{Self}` writes, and only reading is allowed here")]
pub trait Reads {}

impl<P: SystemParam + Reads> ReadOnlyParam for P {}

/// The parameter `P`, borrowing the world for `'w`.
pub type ParamItem<'w, P> = <P as SystemParam>::Item<'w>;

/// Makes a new parameter out of others. It is read-only if its parts are.
///
/// ```
/// use verbatick_ecs::{CompositeParam, ParamItem, Res, Tick};
///
/// struct TickRate(u32);
///
/// struct Clock<'w> {
///     tick: Tick,
///     rate: Res<'w, TickRate>,
/// }
///
/// impl CompositeParam for Clock<'_> {
///     type Parts = (Tick, Res<'static, TickRate>);
///     type Item<'w> = Clock<'w>;
///
///     fn assemble<'w>((tick, rate): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
///         Clock { tick, rate }
///     }
/// }
///
/// fn after_a_minute(clock: Clock) -> bool {
///     clock.tick.get() >= 60 * u64::from(clock.rate.0)
/// }
/// # verbatick_ecs::SystemGroup::new("late").run_if(after_a_minute);
/// ```
pub trait CompositeParam {
    /// The parameters that it is made of. Write their lifetimes as `'static`.
    type Parts: SystemParam;
    /// `Self`, with the lifetime `'w`.
    type Item<'w>;

    /// Puts the parts together.
    fn assemble<'w>(parts: ParamItem<'w, Self::Parts>) -> Self::Item<'w>;
}

impl<C: CompositeParam<Parts: Reads>> Reads for C {}

impl<C: CompositeParam> SystemParam for C {
    type Item<'w> = <C as CompositeParam>::Item<'w>;

    fn declare(world: &World, access: &mut Access) -> Result<()> {
        C::Parts::declare(world, access)
    }

    #[inline]
    unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>> {
        // SAFETY: the parts were declared.
        unsafe { C::Parts::fetch(context) }.map(C::assemble)
    }
}

/// Reads a resource, cache or constant.
pub struct Res<'w, T>(&'w T);

impl<'w, T> Res<'w, T> {
    /// The reference, for as long as the world is borrowed.
    pub fn into_inner(self) -> &'w T {
        self.0
    }
}

impl<T> Deref for Res<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> Reads for Res<'_, T> {}

impl<T: Send + Sync + 'static> SystemParam for Res<'_, T> {
    type Item<'w> = Res<'w, T>;

    fn declare(world: &World, access: &mut Access) -> Result<()> {
        access.add_resource::<T>(false);
        world.try_resource::<T>().map(drop)
    }

    #[inline]
    unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>> {
        context.world.try_resource().map(Res)
    }
}

/// Writes a resource or cache. One that is only read through this is neither copied nor hashed again.
pub struct ResMut<'w, T>(&'w Shared<T>, PhantomData<&'w mut T>);

impl<'w, T: Component> ResMut<'w, T> {
    /// The reference, for as long as the world is borrowed.
    pub fn into_inner(self) -> &'w mut T {
        // SAFETY: this parameter alone borrows the resource, and is used up.
        unsafe { self.0.get_unchecked_mut() }
    }
}

impl<T> Deref for ResMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.get()
    }
}

impl<T: Component> DerefMut for ResMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this parameter alone borrows the resource, and is itself borrowed exclusively.
        unsafe { self.0.get_unchecked_mut() }
    }
}

impl<T: Send + Sync + 'static> SystemParam for ResMut<'_, T> {
    type Item<'w> = ResMut<'w, T>;

    fn declare(world: &World, access: &mut Access) -> Result<()> {
        access.add_resource::<T>(true);
        world.writable_resource::<T>().map(drop)
    }

    #[inline]
    unsafe fn fetch(Context { world, .. }: Context<'_>) -> Result<Self::Item<'_>> {
        Ok(ResMut(world.state.resource(world.writable_resource::<T>()?), PhantomData))
    }
}

/// The number of the running tick, counted from 0. Outside the schedule, it is the number of ticks completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub u64);

impl Tick {
    /// The number.
    pub fn get(self) -> u64 {
        self.0
    }
}

impl Deref for Tick {
    type Target = u64;

    fn deref(&self) -> &u64 {
        &self.0
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Reads for Tick {}

impl SystemParam for Tick {
    type Item<'w> = Tick;

    fn declare(_: &World, _: &mut Access) -> Result<()> {
        Ok(())
    }

    #[inline]
    unsafe fn fetch(context: Context<'_>) -> Result<Tick> {
        Ok(Tick(context.world.tick()))
    }
}

impl Reads for &World {}

impl SystemParam for &World {
    type Item<'w> = &'w World;

    fn declare(_: &World, access: &mut Access) -> Result<()> {
        access.whole_world = true;
        Ok(())
    }

    #[inline]
    unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>> {
        Ok(context.world)
    }
}

impl<Q: ReadOnlyData, F: QueryFilter> Reads for Query<'_, Q, F> {}

impl<Q: QueryData, F: QueryFilter> SystemParam for Query<'_, Q, F> {
    type Item<'w> = Query<'w, Q, F>;

    fn declare(world: &World, access: &mut Access) -> Result<()> {
        access.add_query::<Q, F>(world)
    }

    #[inline]
    unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>> {
        // SAFETY: the check and its preparations are what `Query::new` asks for.
        unsafe { Query::new(context.world) }
    }
}

impl SystemParam for Commands<'_> {
    type Item<'w> = Commands<'w>;

    fn declare(_: &World, _: &mut Access) -> Result<()> {
        Ok(())
    }

    #[inline]
    unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>> {
        Ok(Commands::new(context))
    }
}

impl<T: Component> SystemParam for EventWriter<'_, T> {
    type Item<'w> = EventWriter<'w, T>;

    fn declare(world: &World, _: &mut Access) -> Result<()> {
        world.schema.event::<T>().map(drop)
    }

    #[inline]
    unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>> {
        Ok(EventWriter::new(Commands::new(context)))
    }
}

impl<T> Reads for EventReader<'_, T> {}

impl<T: Component> SystemParam for EventReader<'_, T> {
    type Item<'w> = EventReader<'w, T>;

    fn declare(world: &World, access: &mut Access) -> Result<()> {
        access.events.push(std::any::TypeId::of::<EventQueue<T>>());
        world.schema.event::<T>().map(drop)
    }

    #[inline]
    unsafe fn fetch(Context { world, outside, .. }: Context<'_>) -> Result<Self::Item<'_>> {
        let number = world.schema.event::<T>()?;
        let queue = world.state.resource::<EventQueue<T>>(number).get();
        let unread = || queue.unread(world.scratch.turn(number), world.scratch.stops_in_pause);
        Ok(EventReader::new(if outside { [&queue.last_tick, &[]] } else { unread() }))
    }
}

impl<F> Reads for StoppedMatching<'_, F> {}

impl<F: PlainFilter> SystemParam for StoppedMatching<'_, F> {
    type Item<'w> = StoppedMatching<'w, F>;

    fn declare(world: &World, access: &mut Access) -> Result<()> {
        access.add_watch(Watch::matches::<F>());
        F::source(world).map(drop)
    }

    #[inline]
    unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>> {
        Ok(StoppedMatching::new(context.world))
    }
}

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<$($name: Reads),*> Reads for ($($name,)*) {}

        #[allow(unused_variables, reason = "the empty tuple")]
        impl<$($name: SystemParam),*> SystemParam for ($($name,)*) {
            type Item<'w> = ($($name::Item<'w>,)*);

            fn declare(world: &World, access: &mut Access) -> Result<()> {
                $($name::declare(world, access)?;)*
                Ok(())
            }

            #[inline]
            unsafe fn fetch(context: Context<'_>) -> Result<Self::Item<'_>> {
                Ok(($(
                    // SAFETY: each part was declared.
                    unsafe { $name::fetch(context) }?,
                )*))
            }
        }
    };
}
for_each_tuple!(tuple);
