//! Systems, their parameters, and the schedule that runs them.

mod access;
mod builder;
mod commands;
mod config;
mod events;
mod function;
mod group;
mod order;
mod param;
mod read;
mod roster;
mod schedule;
mod step;
mod switches;

pub use builder::ScheduleBuilder;
pub(crate) use commands::CommandQueue;
pub use commands::Commands;
pub use config::{IntoSystem, OrderTarget, System};
pub use events::{EventIter, EventReader, EventWriter};
pub use function::{Condition, Given, SystemOutput};
pub use group::{GroupConfig, SystemGroup};
pub use param::{CompositeParam, ParamItem, ReadOnlyParam, Res, ResMut, SystemParam, Tick};
pub use read::{IntoReadSystem, ReadSystem};
pub(crate) use roster::Roster;
pub use roster::SystemInfo;
pub use schedule::Schedule;
pub(crate) use switches::Switches;
