use verbatick::prelude::*;

use super::{Coin, Progress};

const INK: Color = Color::hex(0x1b2440);
const GOLD: Color = Color::hex(0xffd54a);

/// Clouds and two rows of hills, which slide by more slowly than the level.
pub(super) fn scenery(canvas: &mut Canvas) {
    let view = canvas.visible();
    // Things `pitch` apart that move at `pace` times the level's speed: each one's number and place.
    let row = |pitch: f32, pace: f32| {
        let scrolled = view.min.x * pace;
        let first = (scrolled / pitch).floor() as i64 - 1;
        (first..first + (view.width() / pitch) as i64 + 4).map(move |n| (n, view.min.x + n as f32 * pitch - scrolled))
    };
    let mut pen = canvas.world();
    pen.layer(-10).color(Color::hex(0xeaf8ff));
    for (n, x) in row(330.0, 0.1) {
        let y = view.min.y + Rng::new(n as u64).range(70.0..210.0);
        pen.rounded_rect(Rect::new(x, y, 150.0, 34.0), 17.0).circle(vec2(x + 58.0, y + 2.0), 27.0);
        pen.circle(vec2(x + 96.0, y + 6.0), 20.0);
    }
    for (pitch, pace, sunk, color) in [(340.0, 0.2, 40.0, 0x7cc4d8), (250.0, 0.4, 90.0, 0x6db7b0)] {
        pen.color(Color::hex(color));
        for (n, x) in row(pitch, pace) {
            pen.circle(vec2(x, view.max.y + sunk), pitch * Rng::new(n as u64).range(0.65..0.9));
        }
    }
}

/// Someone else's level may end in a trigger that has no picture.
pub(super) fn mark_bare_goals(
    goals: Query<(&WorldTransform, &Collider), (With<Trigger>, Without<Sprite>)>,
    canvas: &mut Canvas,
) {
    for (transform, collider) in &goals {
        let Shape::Rect { width, height } = collider.shape else { continue };
        let (pose, area) = (canvas.pose(transform), Rect::centered(Vec2::ZERO, vec2(width, height)));
        canvas.world().at(pose).color(GOLD.with_alpha(0.45)).rect(area).color(GOLD).outline(2.0).rect(area);
    }
}

pub(super) fn status(progress: Res<Progress>, coins_left: Query<&Coin>, time: Time, canvas: &mut Canvas) {
    let size = canvas.view_size();
    let (coins, all_coins) = (progress.coins, progress.coins as usize + coins_left.count());
    let seconds = progress.ticks as f32 * time.real().dt();
    let mut pen = canvas.ui();
    pen.color(INK.with_alpha(0.75)).rounded_rect(Rect::new(12.0, 12.0, 350.0, 40.0), 10.0);
    pen.sprite(vec2(34.0, 32.0), &Sprite::new("coin.png").with_source(Rect::new(0.0, 0.0, 24.0, 24.0)));
    pen.color(Color::WHITE).text_size(22.0).text(vec2(54.0, 19.0), format!("{coins} / {all_coins}"));
    pen.text(vec2(146.0, 19.0), format!("Score {}", progress.score()));
    pen.align(Align::Right).text(vec2(350.0, 19.0), format!("{seconds:.1}")).align(Align::Center);

    if progress.won {
        let center = size * 0.5;
        pen.color(INK.with_alpha(0.85)).rounded_rect(Rect::centered(center, vec2(440.0, 170.0)), 16.0);
        pen.color(GOLD).text_size(44.0).text(center - vec2(0.0, 66.0), "You made it!");
        let summary = format!("Score {} in {seconds:.1} s\nEnter or (Y) goes on, R plays again", progress.score());
        pen.color(Color::WHITE).text_size(22.0).text(center + vec2(0.0, 4.0), summary);
    } else if seconds < 5.0 {
        pen.color(INK).text(vec2(size.x * 0.5, 70.0), "Arrows or A and D run. Space jumps. Reach the flag!");
    }
}
