use verbatick_draw::Color;
use verbatick_physics::DebugKind;

use super::Physics;
use crate::Canvas;

/// A draw system that outlines shapes, contacts, joints and velocities over the world, as of the last step. Give it to
/// [`Game::draw`](crate::Game::draw), or call it from your own.
pub fn draw_physics(physics: Physics, canvas: &mut Canvas) {
    draw_physics_lines(physics, canvas, |_| true);
}

pub(crate) fn draw_physics_lines(physics: Physics, canvas: &mut Canvas, wanted: impl Fn(DebugKind) -> bool) {
    let (visible, top) = (canvas.visible(), canvas.top_layer());
    // A 540th of the view's height, whatever the zoom.
    let width = visible.height() / 540.0;
    let mut pen = canvas.overlay();
    pen.layer(top);
    let lines = physics.solver().into_iter().flat_map(|world| world.debug_lines(visible));
    for line in lines.filter(|line| wanted(line.kind)) {
        let color = match line.kind {
            DebugKind::Static => 0x6fdc8c,
            DebugKind::Kinematic => 0x78a9ff,
            DebugKind::Awake => 0xffb3c7,
            DebugKind::Sensor => 0xffe066,
            DebugKind::Contact => 0xff4d4d,
            DebugKind::Joint => 0x3ddbd9,
            DebugKind::Velocity => 0xffffff,
            _ => 0x8d8d99,
        };
        pen.color(Color::hex(color)).line(line.from, line.to, width);
    }
}
