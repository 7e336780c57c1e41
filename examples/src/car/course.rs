use std::ops::Range;

use verbatick::prelude::*;

use super::Paint;

pub(super) const LENGTH: f32 = 4800.0;
pub(super) const FLAG: f32 = 4500.0;
/// What the bridge spans.
pub(super) const GORGE: Range<f32> = 2000.0..2480.0;
pub(super) const BANKS: [Range<f32>; 2] = [0.0..GORGE.start, GORGE.end..LENGTH];
const SPACING: f32 = 20.0;
const PLANKS: u32 = 16;

/// The Y of the ground, which is level at the start, the gorge and the flag.
pub(super) fn ground(x: f32) -> f32 {
    let from_level = [x - 400.0, math::max(GORGE.start - 60.0 - x, x - GORGE.end - 60.0), FLAG - 500.0 - x];
    let share = clamp(from_level.into_iter().fold(f32::MAX, math::min) / 350.0, 0.0, 1.0);
    share * share * (3.0 - 2.0 * share) * (48.0 * sin(x / 190.0) + 17.0 * sin(x / 71.0) + 3.0 * sin(x / 23.0))
}

/// The corners of the ground along a bank.
pub(super) fn surface(bank: &Range<f32>) -> impl DoubleEndedIterator<Item = Vec2> + Clone {
    let (start, steps) = (bank.start, ((bank.end - bank.start) / SPACING) as u32);
    (0..=steps).map(move |step| start + step as f32 * SPACING).map(|x| vec2(x, ground(x)))
}

pub(super) fn build(mut commands: Commands) {
    for bank in &BANKS {
        let terrain = Shape::height_field(surface(bank).map(|point| -point.y), SPACING);
        commands.spawn((Transform::at(vec2(bank.start, 0.0)), Collider::new(terrain).with_friction(1.0)));
    }
    for x in [-20.0, LENGTH + 20.0] {
        commands.spawn((Transform::at(vec2(x, -400.0)), Collider::rect(40.0, 1000.0)));
    }

    // The planks start out hanging in a curve, since a taut chain would have to stretch.
    let hinge = |index: u32| {
        let share = index as f32 / PLANKS as f32;
        vec2(lerp(GORGE.start, GORGE.end, share), 4.0 + 100.0 * share * (1.0 - share))
    };
    let mut last = None;
    for index in 0..PLANKS {
        let (from, to) = (hinge(index), hinge(index + 1));
        let pose = Transform::at(from.midpoint(to)).with_angle((to - from).to_angle());
        let collider = Collider::capsule(from.distance(to) + 4.0, 8.0).with_density(6.0).with_friction(1.0);
        let paint = Paint(Color::hex([0xb57c52, 0x9a6240][index as usize % 2]));
        let plank = commands.spawn((pose, Body::dynamic().with_damping(0.5, 1.0), collider.with_filter(2, 4), paint));
        commands.insert(plank, Joint::revolute(last.replace(plank), plank).at(from));
    }
    if let Some(plank) = last {
        commands.spawn((Joint::revolute(None, plank).at(hinge(PLANKS)),));
    }

    for row in 0..4 {
        for column in row..4 {
            let at = vec2(FLAG - 300.0 + 25.0 * (column as f32 - 0.5 * row as f32), -12.0 - 24.0 * row as f32);
            let collider = Collider::rect(24.0, 24.0).with_density(0.1).with_friction(0.3).with_filter(4, u32::MAX);
            commands.spawn((Transform::at(at), Body::dynamic(), collider, Paint(Color::hex(0xffd54a))));
        }
    }
}
