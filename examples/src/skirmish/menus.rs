//! The screens that this game adds to the shared menus: its saves, and its two ends.

use super::army::{Side, Unit};
use super::battle::{Battle, strength};
use verbatick::prelude::*;

const SLOTS: [&str; 3] = ["1", "2", "3"];
const ABOUT: &str = "Hold two banners, and raze the red keep.\n\
    Pikes beat riders beat archers beat pikes.\n\
    Drag to select, and right-click to move or attack.";

pub(super) fn add(game: Game) -> Game {
    let slots = SLOTS.map(|slot| {
        let note = ui::label("").id(&format!("note {slot}")).grow(1.0);
        ui::row([note, ui::button("Save").id(&format!("save {slot}")), ui::button("Load").id(&format!("load {slot}"))])
    });
    let saves = [
        ui::heading("Saved battles"),
        ui::column(slots),
        ui::label("").id("failure").text_color(Color::ORANGE).visible(false),
        ui::button("Back").pops().cancels(),
    ];
    let over = |heading: &str, words: &str| {
        let words = ui::label(words).text_align(Align::Center);
        crate::menus::menu([ui::heading(heading), words, ui::button("Again").switches("playing"), saves_button()])
    };
    crate::menus::add_with(game, "Skirmish", ABOUT, &[saves_button()])
        .state("won", GameState::new().pauses())
        .state("lost", GameState::new().pauses())
        .state("saves", GameState::new().pauses().update(ask).update(show))
        .screen("won", over("Victory", "The field is yours."))
        .screen("lost", over("Defeat", "Red holds the field."))
        .screen("saves", crate::menus::menu(saves).width(ui::Size::Share(0.6)))
}

fn saves_button() -> ui::Node {
    ui::button("Save or load").pushes("saves")
}

fn ask(widgets: Widgets, battle: Res<Battle>, units: Query<(&Unit, &Transform)>, mut commands: Commands) {
    for slot in SLOTS {
        if widgets.clicked(&format!("save {slot}")) {
            let [blue, red] = [Side::Blue, Side::Red].map(|side| strength(&units, side));
            commands.send(SaveRequest::save(slot, &format!("{blue} against {red}, at {}", battle.clock())));
        } else if widgets.clicked(&format!("load {slot}")) {
            commands.send(SaveRequest::load(slot));
        }
    }
}

fn show(mut ui: Ui, slots: Res<SaveSlots>, outcomes: EventReader<SaveOutcome>, mut states: ResMut<GameStates>) {
    for slot in SLOTS {
        let note = slots.note(slot);
        ui.set_text(&format!("note {slot}"), format!("{slot}.  {}", note.unwrap_or("Empty")));
        ui.set_enabled(&format!("load {slot}"), note.is_some());
    }
    for outcome in outcomes {
        ui.set_text("failure", outcome.failure.clone().unwrap_or_default());
        ui.set_visible("failure", outcome.failure.is_some());
        // The world that was loaded is on this screen too, over the menu that led to it.
        if matches!(outcome.request, SaveRequest::Load(_)) && outcome.failure.is_none() {
            states.pop();
            states.pop();
        }
    }
}
