//! Game states, such as a title screen, a level and a pause menu: their stack, their scenes and their hooks.

mod change;
mod conditions;
mod curtain;
mod declare;
mod sources;
mod stack;

pub use change::Scoped;
pub(crate) use conditions::takes_input;
pub use conditions::{entered, exited, in_state};
pub use curtain::Curtain;
pub use declare::GameState;
pub(crate) use declare::{Declared, Setup};
pub use stack::GameStates;
