//! Hearts, the score, pointers to the nests, and the word on how it went.

use verbatick::prelude::*;

use super::combat::thing;
use super::{Health, Hero, Mission, Nest};

const INK: Color = Color::hex(0x10142a);
const GOLD: Color = Color::hex(0xffd54a);
const SLIME: Color = Color::hex(0x7fd858);

pub(super) fn status(
    (heroes, nests): (Query<(&Hero, &Health)>, Query<(&WorldTransform, &Health), With<Nest>>),
    (mission, time): (Res<Mission>, Time),
    canvas: &mut Canvas,
) {
    for (nest, health) in &nests {
        mark_nest(canvas, nest.position(), health);
    }
    let size = canvas.view_size();
    let mut pen = canvas.ui();
    pen.color(INK.with_alpha(0.7)).rect(Rect::new(0.0, 0.0, size.x, 14.0)).color(Color::WHITE).text_size(9.0);
    for (hero, health) in &heroes {
        let (edge, inward) = if hero.player == 0 { (9.0, 11.0) } else { (size.x - 9.0, -11.0) };
        for heart in 0..health.most {
            let tint = if heart < health.now { Color::WHITE } else { Color::hex(0x303858) };
            pen.sprite(vec2(edge + inward * heart as f32, 7.0), &thing(0).with_tint(tint));
        }
        if hero.triples > 0 {
            pen.sprite(vec2(edge + inward * (health.most as f32 + 0.5), 7.0), &thing(1));
        }
    }
    if !mission.two_players {
        pen.align(Align::Right).text_size(7.0).text(vec2(size.x - 4.0, 3.0), "Player 2: Enter joins, arrows move");
    }
    let tally = format!("Nests {}     Score {}", nests.count(), mission.score);
    pen.align(Align::Center).text_size(9.0).text(vec2(size.x * 0.5, 2.0), tally);
    if time.seconds() < 7.0 {
        let hint = "Destroy the nests! W A S D move. Hold Space to fire and strafe.";
        pen.color(INK.with_alpha(0.7)).rect(Rect::new(0.0, size.y - 14.0, size.x, 14.0));
        pen.color(GOLD).text(vec2(size.x * 0.5, size.y - 12.0), hint);
    }
}

/// A bar over a damaged nest, or an arrow at the edge of the view toward one that is out of sight.
fn mark_nest(canvas: &mut Canvas, nest: Vec2, health: &Health) {
    let view = canvas.visible();
    let mut pen = canvas.overlay();
    if !view.contains(nest) {
        let edge = nest.clamp(view.min + vec2(8.0, 22.0), view.max - 8.0);
        let way = (nest - edge).normalize_or_zero() * 4.0;
        pen.color(SLIME).polygon([edge + way, edge - way + way.perp(), edge - way - way.perp()]);
    } else if health.now < health.most {
        let bar = |width| Rect::new(nest.x - 10.0, nest.y - 16.0, width, 2.0);
        pen.color(INK).rect(bar(20.0)).color(SLIME).rect(bar(20.0 * health.now as f32 / health.most as f32));
    }
}

pub(super) fn won(mission: Res<Mission>, canvas: &mut Canvas) {
    if mission.is_at_last_site() {
        banner(canvas, "Every nest is gone!", "R or (Y) plays again");
    } else {
        banner(canvas, "Site clear", "R or (Y) goes on");
    }
}

pub(super) fn lost(canvas: &mut Canvas) {
    banner(canvas, "Overrun", "R or (Y) tries again");
}

fn banner(canvas: &mut Canvas, title: &str, hint: &str) {
    let width = canvas.view_size().x;
    let mut pen = canvas.ui();
    pen.color(INK.with_alpha(0.8)).rect(Rect::new(0.0, 34.0, width, 46.0)).align(Align::Center);
    pen.color(GOLD).text_size(20.0).text(vec2(width * 0.5, 39.0), title);
    pen.color(Color::WHITE).text_size(9.0).text(vec2(width * 0.5, 64.0), hint);
}
