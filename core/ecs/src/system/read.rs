//! Systems that run outside the schedule and cannot change the world.
#![expect(unsafe_code, reason = "fetches read-only parameters")]

use std::any::type_name;
use std::cell::RefCell;
use std::sync::Arc;

use super::access::Access;
use super::function::{Declare, assert_stateless, guarded, outcome, short_name};
use super::param::Context;
use crate::bundle::Sealed;
use crate::error::Result;
use crate::{Error, ErrorKind, ParamItem, ReadOnlyParam, SystemOutput, SystemParam, World};

type Body<Ctx> = dyn Fn(Context<'_>, &mut Ctx) -> Result<()> + Send + Sync;

/// A function of read-only parameters, and a last one `&mut Ctx` that comes from outside the world, such as a canvas.
///
/// ```
/// # use verbatick_ecs::*;
/// fn count(names: Query<&Name>, lines: &mut Vec<String>) {
///     lines.push(format!("{} named", names.count()));
/// }
///
/// let mut lines = Vec::new();
/// count.into_read_system().run(&World::new(Registry::new())?, &mut lines)?;
/// assert_eq!(lines, ["0 named"]);
/// # Ok::<(), Error>(())
/// ```
///
/// A parameter that writes does not compile:
///
/// ```compile_fail,E0277
/// # use verbatick_ecs::*;
/// fn rename(names: Query<&mut Name>, lines: &mut Vec<String>) {}
///
/// let system: ReadSystem<Vec<String>> = IntoReadSystem::into_read_system(rename);
/// ```
pub struct ReadSystem<Ctx> {
    name: String,
    declare: Declare,
    body: Arc<Body<Ctx>>,
}

impl<Ctx> ReadSystem<Ctx> {
    /// The name that errors show. By default it is the function's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Changes the name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Checks that the world has every type that the parameters name, and that none of them watches for changes.
    pub fn check(&self, world: &World) -> Result<()> {
        let mut access = Access::default();
        (self.declare)(world, &mut access).map_err(|error| error.in_system(&self.name))?;
        if access.watches.is_empty() {
            return Ok(());
        }
        let message = "only a system in the schedule can watch for changes, and this one runs outside it";
        Err(Error::new(ErrorKind::Schedule, message).in_system(&self.name))
    }

    /// Calls the function. Its error, or its panic, comes back with its name.
    pub fn run(&self, world: &World, outside: &mut Ctx) -> Result<()> {
        let context = Context { world, commands: &RefCell::default(), outside: true };
        guarded(|| (self.body)(context, outside)).map_err(|error| error.in_system(&self.name))
    }
}

impl<Ctx> Clone for ReadSystem<Ctx> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), declare: self.declare, body: Arc::clone(&self.body) }
    }
}

/// A function that can become a [`ReadSystem`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a read-only system",
    note = "it takes up to 12 read-only parameters (no `ResMut`, `Commands` or `&mut` in a query), then `&mut {Ctx}`"
)]
pub trait IntoReadSystem<Ctx, Marker> {
    #[doc(hidden)]
    const SEALED: Sealed;

    /// Converts it.
    fn into_read_system(self) -> ReadSystem<Ctx>;
}

impl<Ctx> IntoReadSystem<Ctx, ()> for ReadSystem<Ctx> {
    const SEALED: Sealed = Sealed;

    fn into_read_system(self) -> Self {
        self
    }
}

macro_rules! read_system {
    ($($name:ident $index:tt)*) => {
        impl<F, Ctx: 'static, R: SystemOutput, $($name: ReadOnlyParam + 'static),*>
            IntoReadSystem<Ctx, fn($($name),*) -> R> for F
        where
            F: Fn($($name,)* &mut Ctx) -> R + Fn($(ParamItem<'_, $name>,)* &mut Ctx) -> R + Send + Sync + 'static,
        {
            const SEALED: Sealed = Sealed;

            #[allow(unused_variables, reason = "the empty tuple")]
            fn into_read_system(self) -> ReadSystem<Ctx> {
                fn spread<Ctx, R, $($name),*>(
                    function: &impl Fn($($name,)* &mut Ctx) -> R,
                    params: ($($name,)*),
                    outside: &mut Ctx,
                ) -> R {
                    function($(params.$index,)* outside)
                }
                const { assert_stateless::<F>() };
                let body = move |context: Context<'_>, outside: &mut Ctx| {
                    // SAFETY: read-only parameters never conflict.
                    let params = unsafe { <($($name,)*)>::fetch(context) }?;
                    outcome(spread(&self, params, outside))
                };
                ReadSystem { name: short_name(type_name::<F>()), declare: <($($name,)*)>::declare, body: Arc::new(body) }
            }
        }
    };
}
for_each_tuple!(read_system);
