//! What is drawn beside the level's sprites. Drawing reads the world, and cannot change it.

use verbatick::prelude::*;

use super::stars::{Progress, Star};

const SKY: Color = Color::hex(0x2b2d5c);
const GOLD: Color = Color::hex(0xffd54a);

pub(super) fn add(game: Game) -> Game {
    game.background(SKY).draw(scenery).draw(status)
}

fn scenery(canvas: &mut Canvas) {
    let mut pen = canvas.world();
    pen.layer(-1).clip(Rect::new(0.0, 0.0, 640.0, 360.0)).color(Color::hex(0x8c8fc7));
    let mut rng = Rng::new(1);
    for _ in 0..50 {
        pen.circle(vec2(rng.range(0.0..640.0), rng.range(0.0..280.0)), rng.range(0.6..1.4));
    }
    pen.color(Color::hex(0xf4efd8)).circle(vec2(560.0, 76.0), 28.0).color(SKY).circle(vec2(548.0, 68.0), 25.0);
    pen.color(Color::hex(0x363a70)).circle(vec2(120.0, 480.0), 250.0).circle(vec2(520.0, 520.0), 260.0);
    pen.color(Color::hex(0x404a80)).circle(vec2(330.0, 520.0), 230.0);
}

fn status(progress: Res<Progress>, left: Query<&Star>, time: Time, canvas: &mut Canvas) {
    let size = canvas.view_size();
    let all = progress.stars as usize + left.count();
    let seconds = progress.ticks as f32 * time.real().dt();
    let mut pen = canvas.ui();
    pen.color(GOLD).text_size(20.0).text(vec2(12.0, 8.0), format!("Stars {} / {all}", progress.stars));
    pen.color(Color::WHITE).align(Align::Right).text(vec2(size.x - 12.0, 8.0), format!("{seconds:.1}"));
    pen.align(Align::Center);
    if progress.won {
        let middle = size * 0.5;
        pen.color(Color::BLACK.with_alpha(0.7)).rounded_rect(Rect::centered(middle, vec2(340.0, 100.0)), 12.0);
        pen.color(Color::WHITE).text(middle + vec2(0.0, 10.0), format!("{seconds:.1} seconds. R plays again."));
        pen.color(GOLD).text_size(32.0).text(middle - vec2(0.0, 36.0), "Every star!");
    } else if progress.stars == 0 {
        pen.text_size(16.0).text(vec2(size.x * 0.5, 11.0), "Arrows run. Space jumps.");
    }
}
