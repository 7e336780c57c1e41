//! Replays, saves and rollback, through the public API.

mod damage;
mod devices;
mod edits;
mod formats;
mod playing;
mod rollback;

use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{Commands, Query, ResMut};
use verbatick_math::{Rng, Vec2, vec2};
use verbatick_replay::{RecordOptions, Replay, record};

#[derive(Clone, Serialize, Deserialize)]
struct Puck(u8);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    kicks: u32,
    last_click: Vec2,
    typed: String,
}

/// Two players push pucks around in a box.
fn rink() -> Game {
    rink_with(Game::new("rink", 200, 100))
}

fn rink_with(game: Game) -> Game {
    fn build(mut commands: Commands) {
        for (x, y, width, height) in [
            (100.0, -20.0, 280.0, 40.0),
            (100.0, 120.0, 280.0, 40.0),
            (-20.0, 50.0, 40.0, 100.0),
            (220.0, 50.0, 40.0, 100.0),
        ] {
            commands.spawn((Transform::at(vec2(x, y)), Collider::rect(width, height)));
        }
        for player in 0..2 {
            commands.spawn((
                Puck(player),
                Transform::at(vec2(50.0 + 100.0 * f32::from(player), 50.0)),
                Body::dynamic(),
                Collider::circle(12.0),
            ));
        }
    }
    fn push(pucks: Query<(&Puck, &mut Body)>, input: Input, mut rng: ResMut<Rng>, mut tally: ResMut<Tally>) {
        for (puck, body) in pucks {
            let input = input.player(puck.0.into());
            body.velocity.x += 5.0 * input.axis("move");
            if input.pressed("kick") {
                body.velocity = rng.direction() * 150.0;
                tally.kicks += 1;
                tally.last_click = input.pointer().unwrap_or_default();
            }
        }
        tally.typed += input.text();
    }

    game.axis("move", Key::A, Key::D)
        .button("kick", MouseButton::Left)
        .players(2)
        .text_input()
        .component::<Puck>("puck")
        .resource::<Tally>("tally")
        .startup(build)
        .system(push)
        .goal("three kicks", |world| world.resource::<Tally>().kicks >= 3)
}

fn monkey_inputs(ticks: usize) -> Vec<TickInput> {
    let mut monkey = Monkey::new(&Sim::new(&rink(), 0).unwrap(), 3);
    let mut inputs: Vec<_> = (0..ticks).map(|_| monkey.next_input().clone()).collect();
    inputs[7].set_text("hé");
    inputs
}

fn recorded(inputs: &[TickInput], checkpoint_seconds: Option<u32>) -> Vec<u8> {
    let mut options = RecordOptions::default();
    options.checkpoint_seconds = checkpoint_seconds;
    record(Sim::new(&rink(), 5).unwrap(), inputs, &options).unwrap()
}

fn open(bytes: &[u8]) -> Replay {
    Replay::from_bytes("a.replay", bytes).unwrap()
}
