//! The walls of bricks, and how they break.

use verbatick::prelude::*;

use super::look::{self, FIRE, Points};
use super::{Ball, COURT, Run, gift, kind, shake};

const SIZE: Vec2 = vec2(32.0, 16.0);
/// A blast reaches the eight bricks around it.
const BLAST_REACH: f32 = 36.0;
const ROW_COLORS: [u32; 7] = [0xff5d7a, 0xff9a4d, 0xffd54a, 0x7fe06a, 0x4fd6e0, 0x6f96ff, 0xb783ff];

/// `o` is a brick, `#` takes two hits, `*` blows up, and `?` always holds a gift.
pub(super) const WALLS: [&str; 3] = [
    "..ooooooooo..
     .o*oo*?*oo*o.
     .ooo?ooo?ooo.
     ..o*oo?oo*o..",
    "...o.....o...
     ....o...o....
     ...oo?#?oo...
     ..oo*ooo*oo..
     .ooooo#ooooo.
     .?.o#ooo#o.?.
     ....##.##....",
    "#.#.#...#.#.#
     ooooo...ooooo
     o*o?o###o?o*o
     ooo*ooooo*ooo
     o?ooo*o*ooo?o
     ##o##.?.##o##",
];

/// Something to break.
#[derive(Clone, Serialize, Deserialize)]
pub struct Brick {
    /// How many more hits it takes.
    pub strength: u32,
    /// Whether it takes its neighbours with it.
    pub bomb: bool,
    gift: bool,
}

pub(super) fn register(game: Game) -> Game {
    game.component::<Brick>("brick").startup(add_sides).system(strike.after(PHYSICS)).system(crumble.index(120))
}

fn solid(size: Vec2) -> Collider {
    Collider::rect(size.x, size.y).with_filter(kind::SOLID, kind::BALL)
}

/// A block as large as the court stands on its left, on its right and above it.
fn add_sides(mut commands: Commands) {
    for (side, stretch) in [(Vec2::NEG_X, vec2(1.0, 2.0)), (Vec2::X, vec2(1.0, 2.0)), (Vec2::NEG_Y, Vec2::ONE)] {
        commands.spawn((Transform::at(COURT.center() + side * COURT.size()), solid(COURT.size() * stretch)));
    }
}

/// One of the pictures in `brick.png`: plain, plated, cracked, bomb and gift.
fn face(index: u8) -> Rect {
    Rect::new(f32::from(index) * SIZE.x, 0.0, SIZE.x, SIZE.y)
}

pub(super) fn build(run: Res<Run>, mut commands: Commands) {
    for (row, line) in WALLS[run.wall].split_whitespace().enumerate() {
        for (column, letter) in line.chars().enumerate().filter(|(_, letter)| *letter != '.') {
            let color = Color::hex(ROW_COLORS[(row + 2 * run.wall) % ROW_COLORS.len()]);
            let (picture, tint) = match letter {
                '#' => (1, Color::hex(0xdde4f5)),
                '*' => (3, Color::WHITE),
                '?' => (4, color),
                _ => (0, color),
            };
            let brick = Brick { strength: 1 + u32::from(letter == '#'), bomb: letter == '*', gift: letter == '?' };
            let at = Transform::at(COURT.min + SIZE * vec2(column as f32 + 0.5, row as f32 + 3.5));
            let sprite = Sprite::new("brick.png").with_source(face(picture)).with_tint(tint);
            // A collider ignores scale, so a brick is solid from the start while it pops into sight.
            let pop = Tween::to(Field::SCALE, Vec2::ONE, 0.3).ease(Ease::OutBack).delay(0.025 * (row + column) as f32);
            commands.spawn((Scoped::to("playing"), brick, at.with_scale(Vec2::ZERO), solid(SIZE), sprite, pop));
        }
    }
}

fn strike(
    hits: EventReader<Collision>,
    balls: Query<&Ball>,
    mut bricks: Query<(&mut Brick, &mut Sprite)>,
    mut commands: Commands,
) {
    // Either of the two may be the ball.
    for (ball, struck) in hits.iter().filter(|hit| hit.began()).flat_map(|hit| [(hit.a, hit.b), (hit.b, hit.a)]) {
        let (Some(ball), Some((brick, sprite))) = (balls.get(ball), bricks.get_mut(struck)) else { continue };
        brick.bomb |= ball.fire > 0.0;
        brick.strength = if brick.bomb { 0 } else { brick.strength.saturating_sub(1) };
        if brick.strength > 0 {
            *sprite = sprite.clone().with_source(face(2));
            commands.insert(struck, Tween::between(Field::SCALE, Vec2::splat(1.3), Vec2::ONE, 0.15));
        }
    }
}

/// Takes away the bricks that have no strength left. Those in a blast go in the next tick, so bombs set each other off.
fn crumble(
    mut bricks: Query<(Entity, &mut Brick, &Transform, &Sprite)>,
    mut cameras: Query<&mut Camera>,
    (mut run, mut rng): (ResMut<Run>, ResMut<Rng>),
    mut commands: Commands,
) {
    let (mut blasts, streak) = (Vec::new(), run.streak);
    for (entity, brick, &at, sprite) in (&mut bricks).into_iter().filter(|(_, brick, ..)| brick.strength == 0) {
        run.streak += 1;
        let points = 10 * run.streak.min(10);
        run.score += points;
        commands.despawn(entity);
        commands.send(Burst::new(look::rubble(sprite.tint), at.position, 14));
        let float = Tween::by(Field::Y, -16.0, 0.6).ease(Ease::OutQuad).despawn();
        commands.spawn((Scoped::to("playing"), Points(points), Transform::at(at.position), float));
        if brick.gift || rng.chance(0.06) {
            gift::drop_one(at.position, &mut rng, &mut commands);
        }
        blasts.extend(brick.bomb.then_some(at.position));
    }
    if run.streak > streak {
        // The streak climbs a pentatonic scale.
        let semitones = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0][streak.min(7) as usize];
        commands.send(Sound::new("break.wav").with_pitch(math::pow(2.0, semitones / 12.0)));
        shake(&mut cameras, if blasts.is_empty() { 0.25 } else { 0.6 });
    }
    // One bang does for them all. Copies of a sound that start together only add up to a louder one.
    if let Some(blast) = blasts.first() {
        commands.send(Sound::new("blast.wav").at(*blast).with_volume(0.8));
    }
    for blast in blasts {
        commands.send(Burst::new(look::sparks(FIRE).with_speed(80.0..320.0), blast, 60));
        for (_, brick, at, _) in &mut bricks {
            if at.position.distance(blast) < BLAST_REACH {
                brick.strength = 0;
            }
        }
    }
}
