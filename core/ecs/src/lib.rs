//! A deterministic entity-component system with snapshots, hashes and diffs.
//!
//! All that affects the future is in the [`World`]. Systems are plain functions and hold no state, so a world restored
//! from a [`Snapshot`], from bytes or from a [`Value`] tree runs on exactly as the original did.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use verbatick_ecs::{Query, Registry, ScheduleBuilder, World};
//!
//! #[derive(Clone, Serialize, Deserialize)]
//! struct Height(f32);
//!
//! fn fall(heights: Query<&mut Height>) {
//!     for height in heights {
//!         height.0 -= 1.0;
//!     }
//! }
//!
//! let mut registry = Registry::new();
//! registry.component::<Height>("height");
//! let mut world = World::new(registry)?;
//! let schedule = ScheduleBuilder::new().system(fall).build(&world)?;
//!
//! world.spawn((Height(10.0),));
//! let start = world.snapshot();
//! schedule.run(&mut world)?;
//! let hash = world.hash()?;
//!
//! world.restore(&start);
//! schedule.run(&mut world)?;
//! assert_eq!(world.hash()?, hash);
//! # Ok::<(), verbatick_ecs::Error>(())
//! ```

/// Calls a macro for each size of tuple from 0 to 12, with a type name and an index for each place.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        for_each_tuple!($apply [] P0 0 P1 1 P2 2 P3 3 P4 4 P5 5 P6 6 P7 7 P8 8 P9 9 P10 10 P11 11);
    };
    ($apply:ident [$($done:tt)*]) => {
        $apply!($($done)*);
    };
    ($apply:ident [$($done:tt)*] $name:ident $index:tt $($rest:tt)*) => {
        $apply!($($done)*);
        for_each_tuple!($apply [$($done)* $name $index] $($rest)*);
    };
}

mod bundle;
#[doc(hidden)]
pub mod codec;
mod debug;
mod entity;
mod error;
mod event;
mod hierarchy;
mod hooks;
mod name;
mod query;
mod registry;
mod resource;
mod schema;
mod spelling;
mod state;
mod storage;
mod system;
mod type_map;
mod value;
mod watch;
mod world;

pub use bundle::Bundle;
pub use entity::{Entity, MAX_ENTITIES};
pub use error::{Error, ErrorKind};
pub use event::MAX_HELD_EVENTS;
pub use hierarchy::{Children, MAX_HIERARCHY_DEPTH, Parent};
pub use hooks::ComponentHook;
pub use name::{Name, Names};
pub use query::{Has, Query, QueryData, QueryFilter, QueryIter, QueryIterMut, ReadOnlyData, With, Without};
pub use registry::{Component, Registry};
#[doc(hidden)]
pub use spelling::{nearest, suggest};
pub use state::{Difference, Exactness, Snapshot, diff_values};
pub use system::{
    Commands, CompositeParam, Condition, EventIter, EventReader, EventWriter, Given, GroupConfig, IntoReadSystem,
    IntoSystem, OrderTarget, ParamItem, ReadOnlyParam, ReadSystem, Res, ResMut, Schedule, ScheduleBuilder, System,
    SystemGroup, SystemInfo, SystemOutput, SystemParam, Tick,
};
#[doc(hidden)]
pub use value::Wanted;
pub use value::{Label, Value, from_value, to_value};
pub use watch::{Added, Changed, PlainFilter, Removed, StartedMatching, StoppedMatching};
pub use world::World;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/ecs.md")]
struct Manual;
