//! The screen of play. `screen` is its frame, `refresh` fills that in, and `stack_up` moves the sandwich.

use verbatick::prelude::*;
use verbatick::ui::{Node, Placement, Size};

use super::look::{self, COLOR, CREAM, GOLD, GREEN, INK, OFFSET, OPACITY, RED, TEAL};
use super::shift::{COUNT_IN, CUSTOMERS, Grade, LAST_BEAT, MOST_WALKOUTS, News};
use super::{Ingredient, Order, Shift};

/// Where the plate stands, from the middle of the view's foot.
const PLATE_AT: Vec2 = vec2(0.0, -look::COUNTER_HEIGHT + 1.0);

/// The root of the sandwich that is being made.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Plate(Option<Entity>);

pub(super) fn screen() -> Node {
    let till = ui::panel([
        ui::label("").id("rush").text_color(GOLD),
        ui::progress("clock", 0.0),
        ui::label("").id("score").text_scale(2.0),
        ui::label("").id("combo"),
        ui::progress("multiplier", 0.0).accent(GREEN),
        ui::row([]).id("hearts").gap(2.0),
    ]);
    let lane = ui::stack([]).id("lane").size(344.0, 34.0).color(INK).radius(17.0);
    let buttons = ui::row(Ingredient::ALL.map(button)).gap(6.0);
    ui::hud([
        till.width(128.0).padding(10.0).gap(3.0).anchor(Anchor::TopLeft),
        ui::column([]).id("making").anchor(Anchor::Top),
        ui::column([]).id("waiting").anchor(Anchor::TopRight),
        ui::column([lane, buttons]).gap(6.0).anchor(Anchor::Bottom),
        ui::button("Pause").pushes("paused").anchor(Anchor::BottomRight),
    ])
}

fn button(ingredient: Ingredient) -> Node {
    let key = if ingredient == Ingredient::Bread { "Space / (A)" } else { look::key(ingredient) };
    let size = if ingredient == Ingredient::Bread { 10.0 } else { 16.0 };
    let face = ui::column([look::icon(ingredient, 34.0), ui::label(key).text_size(size).no_wrap().height(16.0)]);
    let face = face.size(64.0, 58.0).padding(4.0).gap(0.0).align(Placement::Center);
    face.id(ingredient.name()).interactive().color(TEAL).radius(9.0)
}

fn ticket(order: &Order, icon_size: f32) -> Node {
    let patience = order.patience as f32 / order.full_patience as f32;
    let is_cross = patience < 0.35;
    let bar = ui::progress(&format!("patience {}", order.customer), patience).width(Size::Fill);
    let customer = ui::row([
        look::face(order.customer, is_cross, icon_size),
        ui::label(CUSTOMERS[order.customer]).text_color(INK).text_size(0.25 * icon_size + 7.0),
        bar.color(Color::hex(0xe6d5b8)).accent(if is_cross { RED } else { GREEN }),
    ]);
    let layers = order.recipe.iter().enumerate().map(|(height, &ingredient)| {
        let key = ui::label(look::key(ingredient)).text_color(INK).text_size(0.6 * icon_size).height(0.6 * icon_size);
        let layer = ui::column([look::icon(ingredient, icon_size), key]).gap(0.0).align(Placement::Center);
        layer.opacity(if height < order.laid { 0.2 } else { 1.0 })
    });
    let layers = ui::row(layers).gap(0.12 * icon_size).justify(Placement::Center);
    let paper = ui::panel([customer.gap(5.0), layers]).color(CREAM);
    paper.width(8.4 * icon_size).padding(0.3 * icon_size).gap(4.0).radius(4.0)
}

/// Tickets are small, so they are simply made again whenever there is news.
pub(super) fn refresh(news: EventReader<News>, shift: Res<Shift>, mut ui: Ui) {
    if news.is_empty() {
        return;
    }
    ui.set_text("rush", shift.rush_name());
    ui.set_value("clock", shift.beat as f32 / LAST_BEAT as f32);
    ui.set_text("score", shift.score);
    ui.set_text("combo", format!("Combo {}  ×{}", shift.combo, shift.multiplier()));
    ui.set_value("multiplier", shift.combo as f32 / 24.0);

    ["making", "waiting", "lane", "hearts"].into_iter().for_each(|place| ui.clear(place));
    for heart in (0..MOST_WALKOUTS).rev() {
        ui.spawn_in(
            "hearts",
            ui::label("♥").text_scale(1.3).text_color(if heart < shift.walkouts { TEAL } else { RED }),
        );
    }
    for (place, order) in shift.orders.iter().enumerate() {
        let (rail, icon_size) = if place == 0 { ("making", 30.0) } else { ("waiting", 18.0) };
        ui.spawn_in(rail, ticket(order, icon_size));
    }
    let cue = match shift.wanted() {
        _ if shift.beat + 1 < COUNT_IN => ui::label((COUNT_IN - 1 - shift.beat).to_string()).text_scale(1.6),
        Some(ingredient) => look::icon(ingredient, 26.0),
        None => {
            ui.spawn_in("making", ui::panel([ui::heading("Closed")]));
            return;
        }
    };
    ui.spawn_in("lane", cue);
}

pub(super) fn open(mut plate: ResMut<Plate>, mut ui: Ui) {
    plate.0 = Some(ui.spawn(empty_plate()));
}

/// Each sandwich is a root of its own, so that moving it lays out nothing else.
fn empty_plate() -> Node {
    let plate = ui::stack([look::plate().anchor(Anchor::Bottom)]).size(140.0, 140.0);
    plate.anchor(Anchor::Bottom).offset(PLATE_AT).scoped("playing")
}

pub(super) fn stack_up(news: EventReader<News>, mut plate: ResMut<Plate>, mut ui: Ui, mut commands: Commands) {
    for &news in news.iter() {
        let Some(sandwich) = plate.0 else { return };
        let (words, color) = match news {
            News::Beat => continue,
            News::Laid { grade: Grade::Perfect, .. } => ("Perfect!".into(), GOLD),
            News::Laid { grade: Grade::Good, .. } => ("Good".into(), GREEN),
            News::Laid { late, .. } => (if late < 0 { "Early" } else { "Late" }.into(), CREAM),
            News::Wrong(ingredient) => (format!("Not {}!", ingredient.name()), RED),
            News::TooFast(_) => ("One to a beat!".into(), RED),
            News::Served { tip } => (format!("Tip +{tip}"), GREEN),
            News::WalkedOut => ("Walked out!".into(), RED),
        };
        if let News::Laid { ingredient, .. } | News::Wrong(ingredient) | News::TooFast(ingredient) = news
            && let Some(button) = ui.find(ingredient.name())
        {
            commands.insert(button, Tween::between(COLOR, color, TEAL, 0.25));
        }
        if let News::Laid { ingredient, height, late, .. } = news {
            // A layer that is off the beat lands off the middle.
            let place = vec2(late as f32, -11.0 - 13.0 * height as f32);
            let layer = ui.spawn_in(sandwich, look::slice(ingredient, height).anchor(Anchor::Bottom).offset(place));
            commands.insert(layer, Tween::between(OFFSET, place - vec2(0.0, 20.0), place, 0.1).ease(Ease::InQuad));
        }
        let is_over = matches!(news, News::Served { .. } | News::WalkedOut);
        if is_over {
            let way = if matches!(news, News::WalkedOut) { -260.0 } else { 260.0 };
            let away = Tween::by(OFFSET, vec2(way, 0.0), 0.35).with(Tween::to(OPACITY, 0.0, 0.35));
            commands.insert(sandwich, away.ease(Ease::InQuad).delay(0.15).despawn());
            let next = ui.spawn(empty_plate().opacity(0.0));
            commands.insert(next, Tween::to(OPACITY, 1.0, 0.1).delay(0.3));
            plate.0 = Some(next);
        }

        let remark = ui::row([ui::label(words).text_color(INK).no_wrap()]).color(color).radius(10.0);
        let place = PLATE_AT + vec2(if is_over { 125.0 } else { -125.0 }, -20.0);
        let remark = ui.spawn(remark.padding(vec2(9.0, 2.0)).anchor(Anchor::Bottom).offset(place).scoped("playing"));
        let fade = Tween::to(OPACITY, 0.0, 0.2).delay(0.4);
        commands.insert(remark, Tween::by(OFFSET, vec2(0.0, -50.0), 0.6).with(fade).despawn());
    }
}

/// The beats close in on the lane's ring. They move in every frame, so they are drawn over the widget, not laid out.
pub(super) fn beats(shift: Res<Shift>, states: Res<GameStates>, widgets: Widgets, canvas: &mut Canvas) {
    let Some(lane) = widgets.rect("lane") else { return };
    let between_ticks = if states.is("playing") { canvas.fraction() } else { 0.0 };
    let phase = (shift.tick as f32 + between_ticks) / shift.beat_length() as f32;
    let (mut pen, flash) = (canvas.ui(), clamp(1.0 - 3.0 * phase, 0.0, 1.0));
    pen.layer(1);
    for (side, ahead) in [(-1.0, 1.0), (1.0, 1.0), (-1.0, 2.0), (1.0, 2.0)] {
        let bar = Rect::centered(lane.center() + vec2(side * (20.0 + 70.0 * (ahead - phase)), 0.0), vec2(5.0, 22.0));
        pen.color(GOLD.with_alpha(clamp(2.0 - ahead + phase, 0.0, 1.0))).rounded_rect(bar, 2.5);
    }
    pen.color(CREAM.lerp(GOLD, flash)).outline(2.0 + 3.0 * flash).circle(lane.center(), 20.0 + 2.0 * flash);
}
