//! The player's hand: selecting, ordering, and moving the camera.

use super::VIEW;
use super::army::{Kind, Order, Selected, Side, Unit, line_up};
use super::field::FIELD;
use verbatick::prelude::*;

/// In view units.
pub const MINIMAP: Rect = Rect::new(10.0, 422.0, 192.0, 108.0);
/// How far from a unit's edge a click still hits it.
const SLACK: f32 = 6.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Hand {
    /// Where in the world the selection box began.
    pub(super) dragging_from: Option<Vec2>,
    pub(super) on_minimap: bool,
    /// Whether the next click is an attack-move.
    pub(super) armed: bool,
}

pub(super) fn controls(game: Game) -> Game {
    game.button("select", MouseButton::Left)
        .button("order", MouseButton::Right)
        .button("add", Key::ShiftLeft)
        .button("add", Key::ShiftRight)
        .button("attack_move", Key::A)
        .button("stop", Key::S)
        .button("riders", Key::Digit1)
        .button("pikes", Key::Digit2)
        .button("archers", Key::Digit3)
        .button("everyone", Key::E)
        .button("hurry", Key::F)
        .axis("scroll_x", Key::Left, Key::Right)
        .axis("scroll_y", Key::Up, Key::Down)
        .wheel()
        .resource::<Hand>("hand")
}

pub(super) fn add_camera(mut commands: Commands) {
    let camera = Camera::default().with_bounds(Rect::new(0.0, 0.0, FIELD.x, FIELD.y));
    commands.spawn((camera, Transform::at(vec2(VIEW.x / 2.0, FIELD.y / 2.0))));
}

fn through_minimap(pointer: Vec2) -> Vec2 {
    (pointer - MINIMAP.min) / MINIMAP.size() * FIELD
}

pub(super) fn scroll(cameras: Query<(&mut Camera, &mut Transform)>, hand: Res<Hand>, input: Input, time: Time) {
    let edge = |at: f32, size: f32| f32::from(at > size - 8.0) - f32::from(at < 8.0);
    let nudge = input.pointer().map_or(Vec2::ZERO, |at| vec2(edge(at.x, VIEW.x), edge(at.y, VIEW.y)));
    for (camera, pose) in cameras {
        camera.zoom = clamp(camera.zoom * (1.0 - 0.1 * input.wheel().y), 0.5, 2.0);
        pose.position += (input.direction("scroll_x", "scroll_y") + nudge) * 700.0 / camera.zoom * time.real().dt();
        if let Some(pointer) = input.pointer().filter(|_| hand.on_minimap) {
            pose.position = through_minimap(pointer);
        }
    }
}

pub(super) fn hurry(input: Input, mut scale: ResMut<TimeScale>) {
    scale.0 = if input.held("hurry") { 6.0 } else { 1.0 };
}

/// The unit of a side that a click at `at` hits.
fn unit_at(units: &Query<(Entity, &Unit, &Transform)>, side: Side, at: Vec2) -> Option<Entity> {
    let of_side = units.iter().filter(|(_, unit, _)| unit.side == side);
    let gaps = of_side.map(|(entity, unit, pose)| (entity, pose.position.distance(at) - unit.kind.stats().radius));
    gaps.filter(|(_, gap)| *gap < SLACK).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(entity, _)| entity)
}

pub(super) fn select(
    units: Query<(Entity, &Unit, &Transform)>,
    mut hand: ResMut<Hand>,
    input: Input,
    view: View,
    mut commands: Commands,
) {
    let mut choose = |wanted: &dyn Fn(Entity, Kind, Vec2) -> bool| {
        for (entity, unit, pose) in units.iter().filter(|(_, unit, _)| unit.side == Side::Blue) {
            if unit.kind != Kind::Keep && wanted(entity, unit.kind, pose.position) {
                commands.insert(entity, Selected);
            } else if !input.held("add") {
                commands.remove::<Selected>(entity);
            }
        }
    };
    for (action, kind) in [
        ("riders", Some(Kind::Rider)),
        ("pikes", Some(Kind::Pike)),
        ("archers", Some(Kind::Archer)),
        ("everyone", None),
    ] {
        if input.pressed(action) {
            choose(&|_, its, _| kind.is_none_or(|kind| kind == its));
        }
    }
    hand.on_minimap &= input.held("select");
    let Some(pointer) = input.pointer() else { return };
    let to = view.to_world(pointer);
    if input.pressed("select") && !hand.armed {
        hand.on_minimap = MINIMAP.contains(pointer);
        hand.dragging_from = (!hand.on_minimap).then_some(to);
    }
    match hand.dragging_from.take_if(|_| !input.held("select")) {
        Some(from) if from.distance(to) < SLACK => {
            let hit = unit_at(&units, Side::Blue, to);
            choose(&|entity, _, _| Some(entity) == hit);
        }
        Some(from) => choose(&|_, _, at| Rect::from_corners(from, to).contains(at)),
        None => {}
    }
}

pub(super) fn give_orders(
    units: Query<(Entity, &Unit, &Transform)>,
    selected: Query<(Entity, &Unit, &Transform), With<Selected>>,
    mut hand: ResMut<Hand>,
    input: Input,
    view: View,
    mut commands: Commands,
) {
    hand.armed = (hand.armed != input.pressed("attack_move")) && !selected.is_empty();
    if input.pressed("stop") {
        selected.iter().for_each(|(troop, ..)| commands.insert(troop, Order::Guard));
    }
    let clicked = input.pressed("order") || (hand.armed && input.pressed("select"));
    let Some(pointer) = input.pointer().filter(|_| clicked && !selected.is_empty()) else { return };
    let goal = if MINIMAP.contains(pointer) { through_minimap(pointer) } else { view.to_world(pointer) };
    let armed = std::mem::take(&mut hand.armed);
    let foe = unit_at(&units, Side::Red, goal).filter(|_| !armed);
    let troops = selected.iter().map(|(entity, unit, pose)| (entity, unit.kind, pose.position));
    for (troop, place) in line_up(troops.collect(), goal, 2.0) {
        let go = if armed { Order::AttackMove(place) } else { Order::Move(place) };
        commands.insert(troop, foe.map_or(go, Order::Attack));
    }
    let color = if armed || foe.is_some() { Color::ORANGE } else { Color::WHITE };
    let ring = ParticleEffect::default().with_speed(70.0).with_life(0.35).with_colors([color, Color::TRANSPARENT]);
    commands.send(Burst::new(ring, goal, 40).in_real_time());
}
