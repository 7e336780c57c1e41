//! The title, the pause screen, and the results with their high scores.

use verbatick::prelude::*;
use verbatick::ui::{Node, Placement};

use super::look::{self, GOLD};
use super::shift::MOST_WALKOUTS;
use super::{Ingredient, Shift};

const PLACES: usize = 5;
/// Over the beats, which are drawn on layer 1.
const MENU_LAYER: i32 = 10;

/// What is kept from one run to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HighScores {
    /// Names and scores, from the best down.
    pub best: Vec<(String, u32)>,
    /// The name that was last signed.
    pub name: String,
}

pub(super) fn title() -> Node {
    let menu = ui::panel([
        ui::row(Ingredient::ALL.map(|ingredient| look::icon(ingredient, 32.0))).justify(Placement::Center),
        ui::heading("Beat & Butter").text_scale(2.4).text_color(GOLD),
        ui::label("Read the ticket. Lay a layer on each\nbeat, as the bars meet the ring.").text_align(Align::Center),
        ui::button("Open the kitchen").switches("playing"),
        ui::button("Settings").opens_settings(),
        ui::button("Quit").quits(),
    ]);
    let places = ui::column([]).id("scores").justify(Placement::Stretch).grow(1.0);
    let scores = ui::panel([ui::label("Top chefs").text_scale(1.35).text_color(GOLD), places]);
    ui::row([menu, scores.width(200.0)]).gap(14.0).align(Placement::Stretch)
}

/// A screen is spawned before its state's hooks run, so they can fill it in.
pub(super) fn list_scores(scores: Res<HighScores>, mut ui: Ui) {
    for place in 0..PLACES {
        let (name, score) = scores.best.get(place).cloned().unwrap_or(("…".into(), 0));
        ui.spawn_in("scores", line(format!("{}.  {name}", place + 1), score));
    }
}

fn line(words: impl Into<String>, figure: u32) -> Node {
    ui::row([ui::label(words).no_wrap(), ui::spacer(), ui::label(figure.to_string()).text_color(GOLD)])
}

pub(super) fn pause() -> Node {
    let menu = ui::panel([
        ui::heading("Paused"),
        ui::button("Resume").pops().cancels(),
        ui::button("Start again").switches("playing"),
        ui::button("Settings").opens_settings(),
        ui::button("Give up").switches("title"),
    ]);
    menu.width(200.0).modal().layer(MENU_LAYER)
}

pub(super) fn show_results(shift: Res<Shift>, scores: Res<HighScores>, mut ui: Ui) {
    let is_high = shift.score > scores.best.get(PLACES - 1).map_or(0, |last| last.1);
    let name = ui::text_input("name", "Chef").text(scores.name.clone()).max_length(10).grow(1.0);
    let results = ui::panel([
        ui::heading(if shift.walkouts < MOST_WALKOUTS { "Closing time!" } else { "Shut down!" }),
        line("Sandwiches served", shift.served),
        line("Best combo", shift.best_combo),
        line("Score", shift.score),
        ui::row([ui::label("A high score! Sign it:").no_wrap(), name]).visible(is_high),
        ui::row(["Done", "Again"].map(|text| ui::button(text).grow(1.0))),
    ]);
    ui.spawn(results.width(290.0).modal().layer(MENU_LAYER).scoped("results"));
}

/// Every way out of the results keeps the score.
pub(super) fn sign(ui: Widgets, shift: Res<Shift>, mut scores: ResMut<HighScores>, mut states: ResMut<GameStates>) {
    let again = ui.clicked("Again");
    if !again && !ui.clicked("Done") && ui.submitted("name").is_none() {
        return;
    }
    scores.name = ui.get("name").map_or("", |name| name.text()).trim().into();
    let name = if scores.name.is_empty() { "Chef".into() } else { scores.name.clone() };
    scores.best.extend((shift.score > 0).then_some((name, shift.score)));
    scores.best.sort_by_key(|(_, score)| std::cmp::Reverse(*score));
    scores.best.truncate(PLACES);
    states.switch(if again { "playing" } else { "title" });
}
