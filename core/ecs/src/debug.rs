//! `Debug` for the types that hold functions, or borrows of a whole world.

use std::fmt::{self, Debug};

use crate::{
    Changed, Commands, EventIter, EventReader, EventWriter, Given, GroupConfig, Has, Names, Query, QueryData,
    QueryFilter, QueryIter, QueryIterMut, ReadSystem, Registry, Res, ResMut, ScheduleBuilder, StartedMatching,
    StoppedMatching, System, With, Without,
};

/// Implements `Debug` as a type's name alone, for each of a list such as `Plain, [T] Generic<'_, T>`.
#[doc(hidden)]
#[macro_export]
macro_rules! debug_as_name {
    ($($([$($generics:tt)*])? $name:ident $(<$($argument:tt),*>)?),* $(,)?) => {$(
        impl<$($($generics)*)?> ::std::fmt::Debug for $name $(<$($argument),*>)? {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

debug_as_name!(Commands<'_>, Given, GroupConfig, Names<'_>, Registry, ScheduleBuilder);
debug_as_name!([T] Changed<T>, [T] Has<T>, [T] With<T>, [T] Without<T>);
debug_as_name!([F] StartedMatching<F>, [F] StoppedMatching<'_, F>);
debug_as_name!([T] EventIter<'_, T>, [T] EventReader<'_, T>, [T] EventWriter<'_, T>);
debug_as_name!([Q: QueryData, F: QueryFilter] Query<'_, Q, F>);
debug_as_name!([Q: QueryData, F: QueryFilter] QueryIter<'_, '_, Q, F>);
debug_as_name!([Q: QueryData, F: QueryFilter] QueryIterMut<'_, '_, Q, F>);

impl<T: Debug> Debug for Res<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: Debug> Debug for ResMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("System").field(&self.name()).finish()
    }
}

impl<Ctx> Debug for ReadSystem<Ctx> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ReadSystem").field(&self.name()).finish()
    }
}
