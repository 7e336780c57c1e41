//! Panels that are attached to sprites, and follow them.

use std::f32::consts::TAU;

use verbatick::prelude::*;
use verbatick::ui::Node;

use super::icon;

/// How far round the page a sprite starts, from 0 to 1.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Orbit(f32);

/// It has no background, so the world shows through.
pub(super) fn page() -> Node {
    let caption = ui::label("These are sprites in the world.\nEach carries a panel.").text_align(Align::Center);
    ui::stack([ui::stack([caption]).id("sky").fill()])
}

pub(super) fn launch(mut commands: Commands, mut ui: Ui) {
    for (at, (picture, name)) in [(1, "Cheddar"), (3, "Romaine"), (4, "Beefsteak")].into_iter().enumerate() {
        let sprite = icon(picture).with_size(Vec2::splat(44.0));
        let thing = commands.spawn((Orbit(at as f32 / 3.0), Transform::IDENTITY, sprite));
        let tag = ui::panel([ui::label(name), ui::progress(name, 0.9 - 0.3 * at as f32).width(64.0)]).padding(6.0);
        ui.spawn_in(thing, tag.gap(2.0).pivot(Anchor::Bottom).offset(vec2(0.0, -24.0)));
    }
}

/// A widget that is hidden has no rectangle, and then they wait out of sight.
pub(super) fn circle(things: Query<(&Orbit, &mut Transform, Option<&mut WorldTransform>)>, ui: Widgets, time: Time) {
    let sky = ui.rect("sky");
    for (orbit, transform, drawn) in things {
        let angle = TAU * orbit.0 + 0.4 * time.seconds();
        let within =
            |sky: Rect| sky.center() + vec2(0.0, 24.0) + sky.size() * vec2(0.36 * cos(angle), 0.3 * sin(angle));
        let place = sky.map_or(Vec2::splat(-200.0), within);
        if let Some(drawn) = drawn.filter(|_| place.distance(transform.position) > 20.0) {
            drawn.snap();
        }
        transform.position = place;
    }
}
