//! Each check takes any bytes, and panics only where the engine is at fault.

pub mod aseprite;
pub mod ecs;
pub mod frame;
mod framing;
pub mod image;
pub mod machine;
pub mod maps;
pub mod physics;
pub mod replay;
pub mod save;
pub mod scene;
pub mod sheet;
pub mod sound;

use verbatick_core::{Canvas, Error, FrameBuilder, Game, Key, MouseButton, Sim, TickInput};
use verbatick_draw::{Color, Image};
use verbatick_import::Files;

/// A target's name, its check, and its valid inputs.
pub type Target = (&'static str, fn(&[u8]), fn() -> Vec<Vec<u8>>);

/// Every target.
pub const TARGETS: [Target; 13] = [
    ("replay", replay::check, replay::seeds),
    ("save", save::check, save::seeds),
    ("scene", scene::check, scene::seeds),
    ("tiled", maps::check_tiled, maps::tiled_seeds),
    ("ldtk", maps::check_ldtk, maps::ldtk_seeds),
    ("frame", frame::check, frame::seeds),
    ("image", image::check, image::seeds),
    ("aseprite", aseprite::check, aseprite::seeds),
    ("sheet", sheet::check, sheet::seeds),
    ("machine", machine::check, machine::seeds),
    ("sound", sound::check, sound::seeds),
    ("ecs", ecs::check, noise),
    ("physics", physics::check, noise),
];

const LEVEL: &[u8] = include_bytes!("../../../import/tests/import/level.json");

fn noise() -> Vec<Vec<u8>> {
    let mut rng = verbatick_math::Rng::new(1);
    (0..40).map(|_| (0..600).map(|_| rng.range(0..=u8::MAX)).collect()).collect()
}

fn sheet_png() -> Vec<u8> {
    Image::from_fn(48, 16, |_, _| Color::RED).unwrap().to_png()
}

fn game(level: &[u8]) -> Game {
    Game::new("fuzz", 64, 64)
        .assets(Files::embedded(&[]).with_file("art/sheet.png", sheet_png()).with_file("level.json", level.to_vec()))
        .ignore_unknown_names()
        .scene("level.json")
        .axis("move", Key::A, Key::D)
        .button("click", MouseButton::Left)
        .text_input()
        .goal("started", |world| world.tick() > 2)
        .draw(|_: &mut Canvas| {})
}

/// Runs and draws a little. A refusal is fine, but the engine catches its systems' panics, and those are faults.
fn run_on(sim: &mut Sim) {
    let mut frames = FrameBuilder::new(sim);
    let outcome = (0..3).try_for_each(|_| frames.build(sim, 0, 0.5).and_then(|_| sim.step(&TickInput::idle())));
    outcome.err().inspect(assert_no_panic);
}

fn run_or_refuse(started: Result<Sim, Error>) {
    match started {
        Ok(mut sim) => run_on(&mut sim),
        Err(error) => assert_no_panic(&error),
    }
}

fn assert_no_panic(error: &Error) {
    let caught = matches!(error, Error::Ecs(error) if error.kind() == verbatick_ecs::ErrorKind::Panic);
    assert!(!caught && !error.to_string().starts_with("panicked"), "{error}");
}

/// Reads decisions from bytes, and zeros when they run out.
struct Choices<'a>(&'a [u8]);

impl Choices<'_> {
    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(usize::from(self.byte()) % items.len().max(1)).copied()
    }

    /// Mostly on a coarse grid, where shapes touch exactly, and sometimes any bits at all.
    fn float(&mut self) -> f32 {
        match self.byte() {
            255 => f32::from_le_bytes([(); 4].map(|()| self.byte())),
            small => f32::from(small as i8) / 16.0,
        }
    }
}
