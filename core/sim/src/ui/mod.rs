//! Menus, HUDs and dialogues. Widgets are entities, so they replay, roll back and are saved with the rest of a game.
//!
//! ```
//! use verbatick_core::{Game, GameState, ui};
//!
//! let menu = ui::panel([ui::heading("Bees"), ui::button("Play").switches("play"), ui::button("Quit").quits()]);
//! let game = Game::new("bees", 640, 360)
//!     .state("title", GameState::new())
//!     .state("play", GameState::new())
//!     .screen("title", menu);
//! # verbatick_core::Sim::new(&game, 0).unwrap();
//! ```

mod aim;
mod arrange;
mod declare;
mod event;
mod focus;
mod interact;
mod layout;
mod make;
mod node;
mod paint;
mod param;
mod parts;
mod refresh;
mod state;
mod theme;
mod tree;
mod typeset;
mod widget;

#[doc(hidden)]
pub use aim::Aim;
pub use declare::{ACCEPT, ACROSS, BACK, CLICK, DOWN, INPUT, LAYOUT, NEXT};
pub(crate) use declare::{Setup, is_enabled, is_own};
pub use event::{UiEvent, UiEventKind};
pub use layout::{Anchor, Edges, Flow, Layout, Placement, Size};
pub use make::{
    button, column, dialog, dropdown, grid, heading, hud, image, label, nine_slice, panel, progress, radio_group, rect,
    row, scroll, slider, spacer, stack, text_input, toggle,
};
pub use node::Node;
pub(crate) use paint::paint;
pub use param::{Ui, Which, Widgets};
pub use theme::{Look, Theme};
pub use widget::{Area, Kind, OnClick, Root, Widget};
