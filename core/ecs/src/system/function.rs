//! Turning plain functions into things that a schedule can call.
#![expect(unsafe_code, reason = "fetches parameters once their borrows are checked")]

use std::any::{TypeId, type_name};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::access::{Access, Mentions, OpenPages};
use super::param::Context;
use crate::bundle::Sealed;
use crate::error::{BoxedError, Result};
use crate::{Error, ErrorKind, IntoSystem, ParamItem, ReadOnlyParam, System, SystemParam, World};

pub(super) type Declare = fn(&World, &mut Access) -> Result<()>;

/// What a system may return: `()`, or `Result<(), E>` for any error that can be boxed.
pub trait SystemOutput: 'static {
    #[doc(hidden)]
    const SEALED: Sealed;

    /// The output as a result.
    fn into_result(self) -> Result<(), Box<dyn std::error::Error + Send + Sync>>;
}

impl SystemOutput for () {
    const SEALED: Sealed = Sealed;

    #[inline]
    fn into_result(self) -> Result<(), BoxedError> {
        Ok(())
    }
}

impl<E: Into<BoxedError> + 'static> SystemOutput for Result<(), E> {
    const SEALED: Sealed = Sealed;

    #[inline]
    fn into_result(self) -> Result<(), BoxedError> {
        self.map_err(Into::into)
    }
}

#[inline]
pub(super) fn outcome(output: impl SystemOutput) -> Result<()> {
    output.into_result().map_err(Error::returned_by_system)
}

/// A function that captured something would hold state that no snapshot sees.
pub(super) const fn assert_stateless<F>() {
    assert!(size_of::<F>() == 0, "a system must be a function, or a closure that captures nothing; use a resource");
}

/// The last segment of a function's path, without generic arguments. A closure is named after its function.
pub(super) fn short_name(type_name: &str) -> String {
    let mut depth = 0_usize;
    let mut path = String::new();
    for letter in type_name.replace("->", "").chars() {
        match letter {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            _ if depth == 0 => path.push(letter),
            _ => {}
        }
    }
    let name = path.rsplit("::").find(|segment| !segment.starts_with('{')).unwrap_or_default();
    if path.ends_with('}') { format!("closure in {name}") } else { name.to_owned() }
}

/// Runs `work`, turning a panic into an error.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
        Err(Error::new(ErrorKind::Panic, format_args!("panicked: {}", text.unwrap_or("(no message)"))))
    })
}

type SharedBody = dyn Fn(Context<'_>) -> Result<()> + Send + Sync;
type ExclusiveBody = dyn Fn(&mut World) -> Result<()> + Send + Sync;

/// A system's function, whose borrows have not been checked. It can be called only as a [`Checked`].
#[derive(Clone)]
pub(super) struct Unchecked(Body);

#[derive(Clone)]
enum Body {
    Params(Declare, Arc<SharedBody>),
    Exclusive(Arc<ExclusiveBody>),
}

/// A function whose borrows cannot overlap. That depends on its types alone, so it holds in any world.
#[derive(Clone)]
pub(super) struct Checked {
    body: Body,
    preparations: Vec<OpenPages>,
}

impl Unchecked {
    /// Checks the function, and adds what it names to `mentions`.
    pub(super) fn check(&self, world: &World, mentions: &mut Mentions) -> Result<Checked> {
        let mut access = Access::default();
        if let Body::Params(declare, _) = self.0 {
            declare(world, &mut access)?;
        }
        mentions.add(&access);
        Ok(Checked { body: self.0.clone(), preparations: access.check()? })
    }
}

impl Checked {
    /// Calls the function, then `returned`, and then applies its commands.
    pub(super) fn run(&self, world: &mut World, returned: impl FnOnce(&mut World)) -> Result<()> {
        match &self.body {
            Body::Exclusive(body) => {
                // It cannot read events itself, and what it sends comes after its conditions have read theirs.
                returned(world);
                body(world)
            }
            Body::Params(_, body) => {
                self.preparations.iter().try_for_each(|prepare| prepare(world))?;
                // A failure drops the queue, and with it the commands that were not applied.
                let commands = RefCell::new(std::mem::take(&mut world.scratch.commands));
                body(Context { world, commands: &commands, outside: false })?;
                returned(world);
                let mut commands = commands.into_inner();
                commands.apply(world)?;
                world.scratch.commands = commands;
                Ok(())
            }
        }
    }
}

/// Marks the systems that take `&mut World`.
pub struct Exclusive;

impl<F: Fn(&mut World) -> R + Send + Sync + 'static, R: SystemOutput> IntoSystem<(Exclusive, R)> for F {
    const SEALED: Sealed = Sealed;

    fn into_system(self) -> System {
        const { assert_stateless::<F>() };
        System::new(
            TypeId::of::<F>(),
            type_name::<F>(),
            Unchecked(Body::Exclusive(Arc::new(move |world| outcome(self(world))))),
        )
    }
}

/// A function of read-only parameters that returns `bool`, for `run_if`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a condition",
    note = "a condition is a function of up to 12 read-only parameters that returns `bool`"
)]
pub trait Condition<Marker> {
    #[doc(hidden)]
    fn into_test(self) -> Test;
}

/// A [`Condition`] that asks the same question of the world in every tick, such as whether it is in some state.
#[derive(Clone, Copy)]
pub struct Given {
    text: &'static str,
    test: fn(&World, &'static str) -> bool,
}

impl Given {
    /// The condition that `test` holds for `text`.
    pub fn new(text: &'static str, test: fn(&World, &'static str) -> bool) -> Self {
        Self { text, test }
    }
}

impl Condition<()> for Given {
    fn into_test(self) -> Test {
        Test(|_, _| Ok(()), Arc::new(move |context| Ok((self.test)(context.world, self.text))))
    }
}

type TestBody = dyn Fn(Context<'_>) -> Result<bool> + Send + Sync;

/// A condition whose type is known only at run time.
#[derive(Clone)]
pub struct Test(Declare, Arc<TestBody>);

impl Test {
    /// Checks the condition, and adds what it names to `mentions`.
    pub(super) fn check(&self, world: &World, mentions: &mut Mentions) -> Result<()> {
        let mut access = Access::default();
        self.0(world, &mut access)?;
        mentions.add(&access);
        Ok(())
    }

    pub(super) fn holds(&self, world: &World) -> Result<bool> {
        self.1(Context { world, commands: &RefCell::default(), outside: false })
    }
}

/// Calls a function with its parameters as a tuple.
pub trait Call<P: SystemParam, R>: Send + Sync + 'static {
    /// Calls it.
    fn call(&self, params: P::Item<'_>) -> R;
}

impl<F: Call<P, R>, P: SystemParam + 'static, R: SystemOutput> IntoSystem<fn(P) -> R> for F {
    const SEALED: Sealed = Sealed;

    fn into_system(self) -> System {
        const { assert_stateless::<F>() };
        // SAFETY: only `Checked::run` calls this, after the check and the preparations, and with the world to itself.
        let body = move |context: Context<'_>| outcome(self.call(unsafe { P::fetch(context) }?));
        System::new(TypeId::of::<F>(), type_name::<F>(), Unchecked(Body::Params(P::declare, Arc::new(body))))
    }
}

impl<F: Call<P, bool>, P: ReadOnlyParam + 'static> Condition<fn(P)> for F {
    fn into_test(self) -> Test {
        const { assert_stateless::<F>() };
        // SAFETY: read-only parameters never conflict.
        Test(P::declare, Arc::new(move |context| Ok(self.call(unsafe { P::fetch(context) }?))))
    }
}

macro_rules! call {
    ($($name:ident $index:tt)*) => {
        // The first bound lets the compiler infer the parameters; the second lets them borrow for any lifetime.
        impl<F, R, $($name: SystemParam),*> Call<($($name,)*), R> for F
        where
            F: Fn($($name),*) -> R + Fn($(ParamItem<'_, $name>),*) -> R + Send + Sync + 'static,
        {
            #[inline]
            #[allow(unused_variables, reason = "the empty tuple")]
            fn call(&self, params: ParamItem<'_, ($($name,)*)>) -> R {
                #[inline(always)]
                fn spread<R, $($name),*>(function: &impl Fn($($name),*) -> R, params: ($($name,)*)) -> R {
                    function($(params.$index),*)
                }
                spread(self, params)
            }
        }
    };
}
for_each_tuple!(call);
