//! Systems, their parameters, and the schedule that runs them.

mod access;
mod commands;
mod config;
mod events;
mod function;
mod order;
mod param;
mod read;
mod schedule;
mod switches;

pub(crate) use commands::CommandQueue;
pub use commands::Commands;
pub use config::{GroupConfig, IntoSystem, OrderTarget, System, SystemGroup};
pub use events::{EventIter, EventReader, EventWriter};
pub use function::{Condition, Given, SystemOutput};
pub use param::{CompositeParam, ParamItem, ReadOnlyParam, Res, ResMut, SystemParam, Tick};
pub use read::{IntoReadSystem, ReadSystem};
pub use schedule::{Schedule, ScheduleBuilder};
pub(crate) use switches::Switches;
