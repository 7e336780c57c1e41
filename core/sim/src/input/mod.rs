//! From devices to named actions: bindings, the latch between frames and ticks, and what systems read.

mod actions;
mod binding;
mod control;
mod declare;
mod latch;
mod monkey;
mod param;
mod player_input;
mod rebind;
mod sets;
mod state;
mod tick_input;
mod typing;

pub use actions::{Action, ActionKind, Actions};
pub use binding::Binding;
pub use control::{Control, Key, ModifierKey, MouseButton, MouseWheel, PadButton, PadStick, PadTilt};
pub use latch::InputLatch;
pub use monkey::Monkey;
pub use param::Input;
pub use player_input::{InputSource, PlayerInput};
pub use rebind::{Rebind, Rebindings};
pub use sets::ActionSets;
pub(crate) use state::InputState;
pub use state::Touch;
pub use tick_input::TickInput;
pub use typing::{Composition, CopyText, EditKey, TextEdit, TextEntry};
