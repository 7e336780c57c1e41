//! The particle effects, and all that is drawn without a sprite.

use verbatick::draw::{Gradient, Path, Text};
use verbatick::prelude::*;

use super::{Ball, COURT, Gift, HighScore, Paddle, Run, paddle, wall};

pub(super) const ICE: Color = Color::hex(0x5fd8ff);
pub(super) const FIRE: Color = Color::hex(0xff7a2e);
const GOLD: Color = Color::hex(0xffd54a);
const PALE: Color = Color::hex(0xa3abdf);
const LEGEND: [(Gift, &str); 4] =
    [(Gift::Wide, "wide"), (Gift::Split, "split"), (Gift::Fire, "fire"), (Gift::Life, "life")];

/// A number that floats up from a broken brick.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Points(pub(super) u32);

pub(super) fn register(game: Game) -> Game {
    game.component::<Points>("points").draw(court).draw(paddles).draw(points).draw(panels).draw(hint)
}

fn glow(color: Color) -> ParticleEffect {
    ParticleEffect::default().with_colors([color, Color::TRANSPARENT]).with_blend(Blend::Additive).with_layer(1)
}

pub(super) fn trail(color: Color) -> ParticleEffect {
    glow(color).with_life(0.25).with_speed(0.0..10.0).with_size(8.0).with_sizes([1.0, 0.2])
}

pub(super) fn sparks(color: Color) -> ParticleEffect {
    glow(color).with_life(0.2..0.6).with_speed(50.0..180.0).with_drag(4.0).with_streak(0.04)
}

pub(super) fn rubble(color: Color) -> ParticleEffect {
    let chips = ParticleEffect::default().with_shape(SpawnShape::Rect(vec2(28.0, 12.0))).with_size(2.0..5.0);
    chips.with_speed(20.0..90.0).with_gravity(vec2(0.0, 420.0)).with_colors([color, color, Color::TRANSPARENT])
}

pub(super) fn confetti(mut commands: Commands) {
    for color in [ICE, FIRE, GOLD] {
        let fountain = rubble(color).with_life(1.5..2.2).with_speed(250.0..500.0).with_direction(-2.0..-1.14);
        commands.spawn((Scoped::to("won"), Transform::at(vec2(320.0, 370.0)), Emitter::new(fountain, 50.0)));
    }
}

fn court(canvas: &mut Canvas) {
    let dusk = Gradient::linear(COURT.min, vec2(COURT.min.x, COURT.max.y), [0x191c40, 0x33245c].map(Color::hex));
    // It reaches below the view, so that no shake shows its foot.
    let floor = Rect { min: COURT.min, max: COURT.max + vec2(0.0, 40.0) };
    let mut pen = canvas.world();
    pen.layer(-1).color(Color::hex(0x5661c4)).rounded_rect(floor.grown(4.0), 6.0).draw(Path::fill(floor, dusk));
}

fn paddles(paddles: Query<(&Paddle, &WorldTransform)>, canvas: &mut Canvas) {
    for (paddle, transform) in &paddles {
        let (pose, body) = (canvas.pose(transform), Rect::centered(Vec2::ZERO, vec2(paddle.width, paddle::THICKNESS)));
        let mut pen = canvas.world();
        pen.at(pose).color(ICE.with_alpha(0.2)).rounded_rect(body.grown(3.0), 8.0).color(ICE).rounded_rect(body, 5.0);
        pen.color(Color::WHITE).rect(Rect::centered(Vec2::ZERO, body.size() - vec2(20.0, 0.0)));
    }
}

fn points(numbers: Query<(&Points, &WorldTransform)>, canvas: &mut Canvas) {
    for (points, transform) in &numbers {
        let at = canvas.pose(transform).position - vec2(0.0, 6.0);
        canvas.overlay().align(Align::Center).text_size(11.0).text(at, points.0.to_string());
    }
}

fn panels(run: Res<Run>, high: Res<HighScore>, canvas: &mut Canvas) {
    let mut pen = canvas.ui();
    let wall = format!("{} / {}", run.wall + 1, wall::WALLS.len());
    let figures = [("SCORE", run.score.to_string()), ("BEST", high.points.to_string()), ("WALL", wall)];
    pen.align(Align::Center);
    for (row, (label, figure)) in figures.into_iter().enumerate() {
        let at = vec2(54.0, 22.0 + 58.0 * row as f32);
        pen.color(PALE).text_size(11.0).text(at, label);
        pen.color(Color::WHITE).text_size(24.0).text(at + vec2(0.0, 13.0), figure);
    }
    pen.color(PALE).text_size(11.0).text(vec2(586.0, 22.0), "LIVES").align(Align::Left).text_size(13.0);
    for life in 0..run.lives {
        let x = 586.0 + 16.0 * (life as f32 - 0.5 * (run.lives - 1) as f32);
        pen.color(Color::WHITE).sprite(vec2(x, 50.0), &Sprite::new("ball.png"));
    }
    for (row, (gift, name)) in LEGEND.into_iter().enumerate() {
        let at = vec2(566.0, 250.0 + 26.0 * row as f32);
        pen.color(Color::WHITE).sprite(at, &gift.sprite()).color(PALE).text(at + vec2(18.0, -8.0), name);
    }
}

fn hint(waiting: Query<&Ball, Without<Body>>, canvas: &mut Canvas) {
    if !waiting.is_empty() {
        announce(canvas, "", "Arrows or a stick move. Space or (A) serves.");
    }
}

pub(super) fn cleared(canvas: &mut Canvas) {
    announce(canvas, "Cleared!", "");
}

pub(super) fn won(canvas: &mut Canvas) {
    announce(canvas, "Not a brick left!", "Space or (A) plays again");
}

pub(super) fn lost(canvas: &mut Canvas) {
    announce(canvas, "Out of balls", "Space or (A) plays again");
}

fn announce(canvas: &mut Canvas, headline: &str, advice: &str) {
    let headline = Text::new(headline, vec2(320.0, 180.0), 40.0).color(GOLD).outline(0.6, GOLD);
    let mut pen = canvas.ui();
    pen.draw(headline.align(Align::Center)).align(Align::Center).text_size(15.0).text(vec2(320.0, 236.0), advice);
}
