//! The hedges, the embers and the gate. The last two are sensors: they stop nothing, and report who touches them.

use verbatick::prelude::*;

use super::look::{self, FLAME, GLOWING, MINT};
use super::{Attempt, FULL_LANTERN, Hero, Plan, searching};

/// How many embers open the gate.
pub const EMBERS: usize = 4;
/// The seconds of light that each one gives.
const REFILL: f32 = 20.0;
/// The size of `hedge.png`.
const TILE: Vec2 = vec2(60.0, 60.0);

/// A straight run of hedge, with the ground that it covers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hedge(pub Rect);

/// Something to gather.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ember;

/// The way out.
#[derive(Clone, Serialize, Deserialize)]
pub struct Gate;

pub(super) fn register(game: Game) -> Game {
    let ember = Sheet::grid("ember.png", 16, 20).clip("burn", AnimationClip::numbered(0..3).fps(8.0));
    let gate = Sheet::grid("gate.png", 32, 32);
    game.resource::<Plan>("plan")
        .component::<Hedge>("hedge")
        .component::<Ember>("ember")
        .component::<Gate>("gate")
        .sheet("ember", ember)
        .sheet("gate", gate.clip("shut", AnimationClip::numbered(0..1)).clip("open", AnimationClip::numbered(1..2)))
        .system(gather.after(PHYSICS).run_if(searching))
        .system(leave.after(PHYSICS).run_if(searching))
}

pub(super) fn plant(mut plan: ResMut<Plan>, mut rng: ResMut<Rng>, mut commands: Commands) {
    *plan = Plan::grow(&mut rng);
    let scope = || Scoped::to("playing");
    let ground = Sprite::new("path.png").tiled_over(Plan::AREA.size()).with_layer(-2);
    commands.spawn((scope(), Transform::at(Plan::AREA.center()), ground));
    for hedge in plan.hedges() {
        // The tile is cropped to the hedge's thickness, or it would be squeezed to that.
        let leaves = Sprite::new("hedge.png").with_source(Rect { min: Vec2::ZERO, max: hedge.size().min(TILE) });
        let solid = Collider::rect(hedge.width(), hedge.height());
        commands.spawn((scope(), Hedge(hedge), Transform::at(hedge.center()), leaves.tiled_over(hedge.size()), solid));
    }

    // The gate is as far away as can be, and each corner of the maze hides an ember.
    let gate = plan.flood(Plan::START).last().map_or(Plan::START, |(square, _)| *square);
    let sensor = |square: IVec2| (Transform::at(Plan::place(square)), Collider::circle(12.0).sensor());
    let (at, area) = sensor(gate);
    let sparkle = Emitter::new(look::sparks(MINT).with_speed(10.0..50.0), 30.0).starts_off();
    commands.spawn((scope(), Gate, at, area, Animation::new("gate", "shut"), sparkle));
    for side in [ivec2(1, 1), ivec2(1, -1), ivec2(-1, 1), ivec2(-1, -1)] {
        let in_corner = |room: &IVec2| ((*room - Plan::START) * side).min_element() > 2 && *room != gate;
        let rooms: Vec<_> = Plan::rooms().filter(in_corner).collect();
        let (at, area) = sensor(*rng.pick(&rooms).expect("a corner has many rooms"));
        let bob = Tween::by(Field::Y, -4.0, 0.7).ease(Ease::InOutSine).ping_pong().looping();
        let flame = Sprite::new("ember.png").with_layer(GLOWING);
        commands.spawn((scope(), Ember, at, area, flame, Animation::new("ember", "burn"), bob));
    }
}

fn gather(
    touches: EventReader<Collision>,
    embers: Query<&Transform, With<Ember>>,
    gates: Query<(&mut Animation, &mut Emitter), With<Gate>>,
    cameras: Query<&mut Camera>,
    mut attempt: ResMut<Attempt>,
    mut commands: Commands,
) {
    let before = attempt.embers;
    // The sensor is always `a`, and only the hero has a body to touch it with.
    for touch in touches.iter().filter(|touch| touch.began()) {
        let Some(ember) = embers.get(touch.a) else { continue };
        commands.despawn(touch.a);
        commands.send(Burst::new(look::sparks(FLAME), ember.position, 40));
        commands.send(Sound::new("ember.wav").with_pitch(1.0 + 0.125 * attempt.embers as f32));
        attempt.embers += 1;
        attempt.lantern = math::min(attempt.lantern + REFILL, FULL_LANTERN);
    }
    if before < EMBERS && attempt.embers == EMBERS {
        commands.send(Sound::new("gate.wav"));
        cameras.into_iter().for_each(|camera| camera.shake(0.7));
        for (animation, sparkle) in gates {
            animation.play("open");
            sparkle.emitting = true;
        }
    }
}

fn leave(
    gates: Query<(Entity, &Transform), With<Gate>>,
    heroes: Query<&Hero>,
    (physics, attempt): (Physics, Res<Attempt>),
    mut states: ResMut<GameStates>,
    mut commands: Commands,
) {
    let Some((gate, at)) = gates.single().filter(|_| attempt.embers == EMBERS && attempt.lantern > 0.0) else { return };
    if let Some(hero) = physics.inside(gate).find(|inside| heroes.contains(*inside)) {
        let step_in = Tween::to(Field::POSITION, at.position, 0.5).with(Tween::to(Field::OPACITY, 0.0, 0.7));
        commands.insert(hero, step_in);
        commands.send(Burst::new(look::sparks(MINT).with_speed(80.0..420.0).with_life(0.6..1.6), at.position, 200));
        states.push("won");
    }
}
