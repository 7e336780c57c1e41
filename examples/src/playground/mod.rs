//! A box of physics toys: pour pieces of four materials through a funnel and a field of pegs, drag them about, and
//! blow them up.

mod board;
mod look;
mod pieces;

pub use pieces::{Piece, Stuff};
use verbatick::prelude::*;

use crate::menus;

/// How hard the hand can pull, in weights of what it holds.
const GRIP: f32 = 40.0;

/// What the player has chosen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tools {
    /// What new pieces are made of.
    pub stuff: Stuff,
}

/// The entity whose joint drags a body.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Hand;

/// The game.
pub fn game() -> Game {
    let game = Game::new("playground", 960, 540)
        .background(Color::hex(0x1f2638))
        .units_per_metre(50.0)
        .gravity(vec2(0.0, 500.0))
        .button("drag", MouseButton::Left)
        .button("drop", MouseButton::Right)
        .button("pour", Key::Space)
        .button("blast", Key::X)
        .button("clear", Key::R)
        // Or random play would never fill the board.
        .never_at_random("clear")
        .resource::<Tools>("tools")
        .component::<Hand>("hand")
        .state("playing", board::building().on_exit(menus::despawn_all))
        .with(|game| menus::add(game, "Playground", "Pour, drag and blast a piece into every cup."))
        .with(board::register)
        .with(pieces::register)
        .with(look::register)
        .system(choose)
        .system(drag)
        .system(blast);
    Stuff::ALL.into_iter().fold(game, |game, stuff| game.button(stuff.name(), stuff.key()))
}

fn choose(input: Input, mut tools: ResMut<Tools>) {
    tools.stuff = Stuff::ALL.into_iter().find(|stuff| input.pressed(stuff.name())).unwrap_or(tools.stuff);
}

fn drag(
    hands: Query<(Entity, Option<&mut Joint>), With<Hand>>,
    (input, physics, gravity): (Input, Physics, Res<Gravity>),
    mut commands: Commands,
) {
    let pointer = input.pointer().filter(|_| input.held("drag"));
    for (hand, joint) in hands {
        // The joint is gone if what it held was despawned.
        match joint.zip(pointer) {
            Some((joint, pointer)) => joint.anchor_a = pointer,
            None => commands.despawn(hand),
        }
    }
    let Some(pointer) = pointer.filter(|_| input.pressed("drag")) else { return };
    if let Some(body) = physics.overlap_point(pointer).into_iter().find(|entity| physics.mass(*entity) > 0.0) {
        commands.spawn((Hand, Joint::mouse(body, pointer, GRIP * physics.mass(body) * gravity.0.y)));
    }
}

fn blast(input: Input, mut commands: Commands) {
    if let Some(pointer) = input.pointer().filter(|_| input.pressed("blast")) {
        commands.send(Push::explosion(pointer, 170.0, 90.0));
    }
}
