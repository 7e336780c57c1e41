//! A harbour at night, to show what can be drawn. Sail the boat to the quay, or just turn things on and off.
//!
//! Only the boat and the switches are state. All else is worked out from the time, as it is drawn.

mod boat;
mod panel;
mod shore;
mod weather;

pub use boat::Boat;
use verbatick::draw::{Bloom, Vignette};
use verbatick::prelude::*;

use crate::menus;

const SIZE: Vec2 = vec2(960.0, 540.0);
/// The Y at which the water meets the shore.
const WATERLINE: f32 = 340.0;
const MOST_LOAD: u32 = 32;

/// The parts of the picture, from back to front. Each is a layer, and a digit turns it on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Lights,
    Water,
    Reeds,
    Fireflies,
    Rain,
    Words,
    Bloom,
    Vignette,
    Chart,
}

const PARTS: [(Part, &str, Key); 9] = [
    (Part::Lights, "lights", Key::Digit1),
    (Part::Water, "water", Key::Digit2),
    (Part::Reeds, "reeds", Key::Digit3),
    (Part::Fireflies, "fireflies", Key::Digit4),
    (Part::Rain, "rain", Key::Digit5),
    (Part::Words, "words", Key::Digit6),
    (Part::Bloom, "bloom", Key::Digit7),
    (Part::Vignette, "vignette", Key::Digit8),
    (Part::Chart, "chart", Key::Digit9),
];

impl Part {
    /// With room above it for what belongs between two parts.
    fn layer(self) -> i32 {
        10 * (self as i32 + 1)
    }
}

/// What is shown, and how much of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Switches {
    /// Multiplies the reeds, drops, fireflies and words.
    pub load: u32,
    hidden: [bool; PARTS.len()],
}

impl Switches {
    /// A pen on a part's layer, unless the part is hidden.
    fn pen<'a>(&self, part: Part, canvas: &'a mut Canvas) -> Option<Pen<'a>> {
        let mut pen = if part == Part::Chart { canvas.ui() } else { canvas.world() };
        pen.layer(part.layer());
        (!self.hidden[part as usize]).then_some(pen)
    }
}

/// The game.
pub fn game() -> Game {
    let game = Game::new("harbour", SIZE.x as u32, SIZE.y as u32)
        .assets(embed!("assets/harbour"))
        .display(DisplaySettings::default().showing_debug_overlay())
        .filter(Filter::Bilinear)
        .axis("sail", Key::Left, Key::Right)
        .axis("sail", PadButton::Left, PadButton::Right)
        .button("more", Key::Up)
        .button("less", Key::Down)
        .resource_with("switches", Switches { load: 1, hidden: Default::default() })
        .state("playing", GameState::new().on_enter(boat::launch))
        .with(|game| menus::add(game, "Harbour", "Sail to the quay, and play with the picture."))
        .system(flip_switches)
        .with(boat::register)
        .with(shore::register)
        .with(weather::register)
        .with(panel::register)
        .draw(lens);
    PARTS.into_iter().fold(game, |game, (_, name, key)| game.button(name, key))
}

fn flip_switches(input: Input, mut switches: ResMut<Switches>) {
    for (part, name, _) in PARTS {
        switches.hidden[part as usize] ^= input.pressed(name);
    }
    switches.load =
        (switches.load << u32::from(input.pressed("more")) >> u32::from(input.pressed("less"))).clamp(1, MOST_LOAD);
}

fn lens(switches: Res<Switches>, canvas: &mut Canvas) {
    if let Some(mut pen) = switches.pen(Part::Bloom, canvas) {
        pen.draw(Bloom::new(9.0).threshold(0.72).intensity(1.1));
    }
    if let Some(mut pen) = switches.pen(Part::Vignette, canvas) {
        pen.draw(Vignette::new(0.6));
    }
}
