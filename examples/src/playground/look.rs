use verbatick::prelude::*;

use super::board::Cup;
use super::{Hand, Piece, Stuff, Tools};

const SCENERY: Color = Color::hex(0x46527a);
const TOY: Color = Color::hex(0x9b8cf2);
const GLAD: Color = Color::hex(0x7fd858);
const KEYS: &str = "Space pours    Left button drags    Right button drops    X blasts    R clears    F3 outlines";

pub(super) fn register(game: Game) -> Game {
    game.draw(cups).draw(solids).draw(hand).draw(help)
}

fn cups(
    cups: Query<(Entity, &WorldTransform, &Collider), With<Cup>>,
    pieces: Query<&Piece>,
    physics: Physics,
    canvas: &mut Canvas,
) {
    for (cup, transform, collider) in &cups {
        let filled = physics.inside(cup).any(|inside| pieces.contains(inside));
        let color = if filled { GLAD.with_alpha(0.25) } else { Color::WHITE.with_alpha(0.06) };
        canvas.world().at(transform.get()).color(color).solid(&collider.shape);
    }
}

fn solids(
    solids: Query<(Entity, &WorldTransform, &Collider, Option<&Piece>), Without<Cup>>,
    physics: Physics,
    canvas: &mut Canvas,
) {
    for (entity, transform, collider, piece) in &solids {
        let plain = if physics.mass(entity) > 0.0 || collider.surface_speed != 0.0 { TOY } else { SCENERY };
        let color = piece.map_or(plain, |piece| piece.stuff.color());
        let pose = canvas.pose(transform);
        let mut pen = canvas.world();
        if matches!(collider.shape, Shape::Chain { .. }) {
            pen.outline(4.0);
        }
        pen.at(pose).color(color).solid(&collider.shape);
    }
}

fn hand(hands: Query<Entity, With<Hand>>, physics: Physics, canvas: &mut Canvas) {
    for grip in hands.iter().filter_map(|hand| physics.joint(hand)) {
        canvas.overlay().line(grip.anchor_a, grip.anchor_b, 1.5).circle(grip.anchor_a, 4.0);
    }
}

fn help(tools: Res<Tools>, canvas: &mut Canvas) {
    let mut pen = canvas.ui();
    pen.text_size(15.0)
        .color(Color::hex(0xdfe5f5))
        .align(Align::Center)
        .text(vec2(480.0, 511.0), KEYS)
        .align(Align::Left);
    for (row, stuff) in Stuff::ALL.into_iter().enumerate() {
        let at = vec2(26.0, 26.0 + 24.0 * row as f32);
        pen.color(stuff.color().with_alpha(if stuff == tools.stuff { 1.0 } else { 0.4 })).circle(at, 7.0);
        pen.text(at + vec2(14.0, -10.0), format!("{} {}", row + 1, stuff.name()));
    }
}
