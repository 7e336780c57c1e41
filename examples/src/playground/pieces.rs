use std::f32::consts::TAU;

use verbatick::prelude::*;

use super::Tools;
use super::board::FUNNEL;

/// Beyond this many, the oldest make way.
const MOST_PIECES: usize = 400;

/// What a piece is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stuff {
    /// Light and rough.
    #[default]
    Wood,
    /// Bouncy.
    Rubber,
    /// Slippery.
    Ice,
    /// Heavy.
    Steel,
}

impl Stuff {
    pub(super) const ALL: [Self; 4] = [Self::Wood, Self::Rubber, Self::Ice, Self::Steel];

    pub(super) fn name(self) -> &'static str {
        ["wood", "rubber", "ice", "steel"][self as usize]
    }

    pub(super) fn key(self) -> Key {
        [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4][self as usize]
    }

    pub(super) fn color(self) -> Color {
        Color::hex([0xd9a066, 0xf2564b, 0xa8e6ff, 0x9aa3b8][self as usize])
    }

    fn collider(self, shape: Shape) -> Collider {
        let collider = Collider::new(shape);
        match self {
            Self::Wood => collider.with_density(0.7).with_friction(0.5).with_rolling_resistance(0.02),
            Self::Rubber => collider.with_friction(0.9).with_restitution(0.8).with_rolling_resistance(0.05),
            Self::Ice => collider.with_friction(0.01),
            Self::Steel => collider.with_density(8.0).with_friction(0.3).with_restitution(0.2),
        }
    }
}

/// Something that was poured or dropped.
#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    /// What it is made of.
    pub stuff: Stuff,
    born: u64,
}

pub(super) fn register(game: Game) -> Game {
    game.component::<Piece>("piece").system(add_pieces.every(5)).system(remove_pieces)
}

fn add_pieces(input: Input, tools: Res<Tools>, time: Time, mut rng: ResMut<Rng>, mut commands: Commands) {
    let poured = input.held("pour").then(|| vec2(FUNNEL + rng.range(-90.0..90.0), -12.0));
    for at in poured.into_iter().chain(input.pointer().filter(|_| input.held("drop"))) {
        let size = rng.range(5.5..7.5);
        let corners =
            |count: u32| (0..count).map(move |n| Vec2::from_angle(TAU * n as f32 / count as f32) * size * 1.15);
        let shape = match rng.range(0..5u32) {
            0 => Shape::rect(1.7 * size, 1.7 * size),
            1 => Shape::capsule(2.6 * size, 1.3 * size),
            2 => Shape::polygon(corners(rng.range(5..7))),
            _ => Shape::circle(size),
        };
        let (piece, pose) =
            (Piece { stuff: tools.stuff, born: time.tick() }, Transform::at(at).with_angle(rng.range(0.0..TAU)));
        commands.spawn((piece, pose, Body::dynamic(), tools.stuff.collider(shape)));
    }
}

fn remove_pieces(pieces: Query<(Entity, &Piece, &Transform)>, input: Input, mut commands: Commands) {
    let oldest = pieces.iter().min_by_key(|(_, piece, _)| piece.born).filter(|_| pieces.count() > MOST_PIECES);
    let lost = pieces.iter().filter(|(.., at)| input.pressed("clear") || at.position.y > 700.0);
    lost.chain(oldest).for_each(|(entity, ..)| commands.despawn(entity));
}
