//! Draws the field, the armies, the minimap and the bar along the top.

use super::VIEW;
use super::army::{Combat, Health, Kind, Selected, Side, Unit};
use super::battle::{Battle, Fallen, strength};
use super::control::{Hand, MINIMAP};
use super::field::{BANNER_RADIUS, BANNERS, FIELD, KEEPS, WOODS};
use verbatick::prelude::*;

pub(super) const GRASS: Color = Color::hex(0x5b8548);
const LEAVES: Color = Color::hex(0x28522f);
const STEEL: Color = Color::hex(0xe8e6da);
const INK: Color = Color::hex(0x141a20);
/// Seconds for which a blow is shown.
const BLOW: f32 = 0.3;

pub(super) fn tint(side: Side) -> Color {
    Color::hex(if side == Side::Blue { 0x4fa8ff } else { 0xf2543f })
}

/// The nth of some points that spread evenly over a disc of radius 1, as a sunflower's seeds do.
fn seed(n: u16, of: u16) -> Vec2 {
    let angle = f32::from(n) * 2.399_963;
    vec2(math::cos(angle), math::sin(angle)) * (f32::from(n) / f32::from(of)).sqrt()
}

pub(super) fn ground(battle: Res<Battle>, fallen: Res<Fallen>, canvas: &mut Canvas) {
    let wave = math::sin(5.0 * canvas.seconds());
    let mut pen = canvas.world();
    pen.layer(-1);
    for n in 0..90 {
        let shade = Color::hex(if n % 2 == 0 { 0x608b4b } else { 0x567f45 });
        pen.color(shade).circle(FIELD / 2.0 + seed(n, 90) * FIELD * 0.66, 30.0 + f32::from(n * 37 % 50));
    }
    pen.color(Color::hex(0x8f8a5a));
    for keep in KEEPS {
        pen.circle(keep, 74.0);
        for banner in BANNERS {
            let bend = vec2((keep.x + banner.x) / 2.0 + (keep.x - banner.x) * 0.1, (banner.y - keep.y) * 0.85 + keep.y);
            pen.line(keep, bend, 20.0).circle(bend, 10.0).line(bend, banner, 20.0).circle(banner, 34.0);
        }
    }
    for &(at, side) in &fallen.0 {
        pen.color(tint(side).lerp(INK, 0.55).with_alpha(0.4)).circle(at, 4.0);
    }
    for (holder, at) in battle.banners.into_iter().zip(BANNERS) {
        let color = holder.map_or(STEEL, tint);
        pen.layer(-1).color(color.with_alpha(0.16)).circle(at, BANNER_RADIUS);
        pen.color(color.with_alpha(0.7)).outline(1.5).circle(at, BANNER_RADIUS).fill();
        pen.layer(2).color(color).polygon([
            at - vec2(0.0, 44.0),
            at + vec2(30.0, 2.0 * wave - 35.0),
            at - vec2(0.0, 26.0),
        ]);
        pen.color(INK).line(at, at - vec2(0.0, 45.0), 2.5);
    }
    for side in [Side::Blue, Side::Red].into_iter().filter(|side| !battle.is_exposed(*side)) {
        pen.color(tint(side).with_alpha(0.2 + 0.05 * wave)).circle(side.keep(), 52.0);
        pen.color(tint(side)).outline(2.0).circle(side.keep(), 52.0).fill();
    }
    for (centre, radius) in WOODS {
        pen.color(INK.with_alpha(0.3)).circle(centre + vec2(3.0, 5.0), radius - 5.0);
        for n in (0..22).rev() {
            let tree = centre + seed(n, 22) * (radius - 16.0);
            pen.color(LEAVES)
                .circle(tree, 17.0)
                .color(LEAVES.lerp(GRASS, 0.2 + f32::from(n % 3) * 0.12))
                .circle(tree - 3.0, 12.0);
        }
    }
}

pub(super) fn armies(units: Query<(&Unit, &WorldTransform, &Health, &Combat, Has<Selected>)>, canvas: &mut Canvas) {
    let visible = canvas.visible().grown(160.0);
    for (unit, transform, health, combat, selected) in &units {
        let (pose, stats, color) = (canvas.pose(transform), unit.kind.stats(), tint(unit.side));
        let at = pose.position;
        if !visible.contains(at) {
            continue;
        }
        let way = vec2(math::cos(pose.angle), math::sin(pose.angle));
        let blow = Some((stats.reload - combat.wait) / BLOW).filter(|blow| combat.in_reach && *blow < 1.0);
        let thrust = 5.0 * blow.map_or(0.0, |blow| 1.0 - blow);
        let mut pen = canvas.world();
        if selected {
            pen.layer(-1).color(Color::hex(0xd8ffe8)).outline(1.0).circle(at, stats.radius + 2.5).fill();
        }
        pen.layer(0);
        match unit.kind {
            Kind::Pike => {
                pen.color(INK).circle(at, 5.2).color(color).circle(at, 4.2);
                let hand = at + way.perp() * 3.0 + way * thrust;
                pen.layer(1).color(STEEL).line(hand - way * 3.0, hand + way * 12.0, 1.2);
            }
            Kind::Archer => {
                let dart = |size: f32| {
                    [way * 1.2, way.perp() * 0.9 - way * 0.7, -way.perp() * 0.9 - way * 0.7]
                        .map(|corner| at + corner * size)
                };
                pen.color(INK).polygon(dart(6.2)).color(color.lerp(STEEL, 0.2)).polygon(dart(4.4));
            }
            Kind::Rider => {
                let at = at + way * thrust * 0.5;
                pen.color(Color::hex(0x3d2a1e))
                    .circle(at - way * 3.5, 4.2)
                    .circle(at + way * 2.0, 4.2)
                    .circle(at + way * 7.0, 2.4);
                pen.color(color).circle(at - way, 3.4);
            }
            Kind::Keep => {
                let square = |centre: Vec2, half: f32| Rect::centered(centre, Vec2::splat(2.0 * half));
                pen.color(INK.with_alpha(0.3)).rounded_rect(square(at + vec2(4.0, 6.0), 33.0), 10.0);
                pen.color(Color::hex(0xb4b2a8))
                    .rect(square(at, 27.0))
                    .color(Color::hex(0x6c6c68))
                    .rect(square(at, 20.0));
                for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
                    pen.color(Color::hex(0xd0cec2))
                        .circle(at + corner * 24.0, 10.0)
                        .color(color)
                        .circle(at + corner * 24.0, 6.0);
                }
                pen.color(color).rect(square(at, 11.0));
            }
        }
        pen.layer(3);
        if let Some(flight) = blow.filter(|_| matches!(unit.kind, Kind::Archer | Kind::Keep)) {
            let head = at.lerp(combat.mark, flight) - vec2(0.0, 40.0 * flight * (1.0 - flight));
            pen.color(Color::hex(0xfff2c0)).line(head, head - (combat.mark - at).normalize_or_zero() * 8.0, 1.2);
        }
        if health.0 < stats.health {
            let (left, width) = (at - vec2(stats.radius, stats.radius + 4.0), 2.0 * stats.radius);
            pen.color(INK).rect(Rect::new(left.x, left.y, width, 1.5 + width / 30.0));
            pen.color(Color::hex(0xa8f070)).rect(Rect::new(
                left.x,
                left.y,
                width * health.0 / stats.health,
                1.5 + width / 30.0,
            ));
        }
    }
}

pub(super) fn minimap(units: Query<(&Unit, &Transform, Has<Selected>)>, battle: Res<Battle>, canvas: &mut Canvas) {
    let scale = MINIMAP.size().x / FIELD.x;
    let place = |at: Vec2| MINIMAP.min + at * scale;
    let seen = canvas.visible();
    let mut pen = canvas.ui();
    pen.color(INK).rounded_rect(MINIMAP.grown(3.0), 4.0).color(GRASS.lerp(INK, 0.35)).rect(MINIMAP);
    for (centre, radius) in WOODS {
        pen.color(LEAVES).circle(place(centre), radius * scale);
    }
    for (holder, at) in battle.banners.into_iter().zip(BANNERS) {
        pen.color(holder.map_or(STEEL, tint).with_alpha(0.4)).circle(place(at), BANNER_RADIUS * scale);
    }
    for (unit, pose, selected) in &units {
        let (at, half) = (place(pose.position), if unit.kind == Kind::Keep { 4.0 } else { 0.8 });
        pen.color(tint(unit.side).lerp(Color::WHITE, if selected { 0.6 } else { 0.0 }))
            .rect(Rect::from_corners(at - half, at + half));
    }
    pen.color(STEEL).outline(1.0).rect(Rect::from_corners(place(seen.min), place(seen.max)));
}

pub(super) fn hud(
    units: Query<(&Unit, &Transform)>,
    battle: Res<Battle>,
    hand: Res<Hand>,
    input: Input,
    view: View,
    canvas: &mut Canvas,
) {
    let middle = VIEW.x / 2.0;
    let mut pen = canvas.ui();
    pen.color(INK.with_alpha(0.85)).rounded_rect(Rect::new(middle - 215.0, 6.0, 430.0, 28.0), 8.0);
    pen.align(Align::Center).text_size(15.0).color(STEEL).text(vec2(middle, 11.0), battle.clock());
    for (side, way) in [(Side::Blue, -1.0), (Side::Red, 1.0)] {
        let (troops, from) = (strength(&units, side), vec2(middle + way * 70.0, 20.0));
        pen.color(tint(side)).text(vec2(middle + way * 48.0, 11.0), troops.to_string());
        pen.line(from, from + vec2(way * 0.54 * troops as f32, 0.0), 8.0);
    }
    let news = [(Side::Blue, "Your keep is exposed: take a banner"), (Side::Red, "The red keep is exposed")];
    if let Some((side, words)) = news.into_iter().find(|(side, _)| battle.is_exposed(*side)) {
        pen.color(INK.with_alpha(0.85)).rounded_rect(Rect::new(middle - 135.0, 38.0, 270.0, 24.0), 8.0);
        pen.color(tint(side.foe())).text(vec2(middle, 41.0), words);
    }
    let hint =
        "Arrows scroll    A attack-move    S stop    1 2 3 riders, pikes, archers    E everyone    F hurry    Esc menu";
    pen.color(INK.with_alpha(0.7)).rounded_rect(Rect::new(310.0, 508.0, 640.0, 24.0), 8.0);
    pen.text_size(13.0).color(STEEL).text(vec2(630.0, 512.0), hint);
    let Some(pointer) = input.pointer() else { return };
    if hand.armed {
        pen.color(Color::ORANGE).circle(pointer, 2.0).outline(2.0).circle(pointer, 11.0);
    } else if let Some(from) = hand.dragging_from {
        let area = Rect::from_corners(view.to_view(from), pointer);
        pen.color(Color::WHITE.with_alpha(0.12)).rect(area).color(Color::WHITE).outline(1.0).rect(area);
    }
}
