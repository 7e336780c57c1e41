//! The example games. They use the public API alone.

pub mod bricks;
pub mod car;
pub mod harbour;
pub mod kitchen;
pub mod maze;
mod menus;
pub mod platformer;
pub mod playground;
pub mod shooter;
pub mod skirmish;
pub mod widgets;

use verbatick::Game;

/// The manual's programs are compiled and run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/tutorial.md")]
#[doc = include_str!("../../docs/games.md")]
#[doc = include_str!("../../docs/assets.md")]
#[doc = include_str!("../../docs/states.md")]
#[doc = include_str!("../../docs/input.md")]
#[doc = include_str!("../../docs/ui.md")]
#[doc = include_str!("../../docs/overlays.md")]
#[doc = include_str!("../../docs/ui-scenes.md")]
#[doc = include_str!("../../docs/storage.md")]
#[doc = include_str!("../../docs/saves.md")]
#[doc = include_str!("../../docs/machines.md")]
#[doc = include_str!("../../docs/sheets.md")]
#[doc = include_str!("../../docs/animation.md")]
#[doc = include_str!("../../docs/tweens.md")]
#[doc = include_str!("../../docs/particles.md")]
#[doc = include_str!("../../docs/sound.md")]
#[doc = include_str!("../../docs/physics.md")]
#[doc = include_str!("../../docs/maps.md")]
#[doc = include_str!("../../docs/ldtk.md")]
#[doc = include_str!("../../docs/drawing.md")]
#[doc = include_str!("../../docs/materials.md")]
#[doc = include_str!("../../docs/text.md")]
#[doc = include_str!("../../docs/testing.md")]
#[doc = include_str!("../../docs/editor.md")]
struct Manual;

/// Every example.
pub fn games() -> Vec<Game> {
    vec![
        platformer::game(),
        playground::game(),
        car::game(),
        harbour::game(),
        maze::game(),
        shooter::game(),
        bricks::game(),
        skirmish::game(),
        kitchen::game(),
        widgets::game(),
    ]
}
