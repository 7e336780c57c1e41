//! From devices to named actions: bindings, the latch between frames and ticks, and what systems read.

mod actions;
mod control;
mod declare;
mod latch;
mod monkey;
mod state;
mod tick_input;

pub use actions::{Action, ActionKind, Actions};
pub use control::{Control, Key, MouseButton};
pub use latch::InputLatch;
pub use monkey::Monkey;
pub use state::Input;
pub(crate) use state::InputState;
pub use tick_input::{InputSource, PlayerInput, TickInput};
