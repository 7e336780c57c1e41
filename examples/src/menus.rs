//! What the examples share: a title menu, a pause screen and the overlays.
//!
//! Both menus are states that pause, pushed over the game's own. So a game stands still behind them, and none of its
//! systems has to know of them.

use verbatick::Actions;
use verbatick::prelude::*;

/// Gives the menus to a game whose first state is "playing". To restart is to enter that state again.
pub(crate) fn add(game: Game, name: &str, about: &str) -> Game {
    add_with(game, name, about, &[])
}

/// As [`add`], with more buttons above Settings in both menus.
pub(crate) fn add_with(game: Game, name: &str, about: &str, more: &[ui::Node]) -> Game {
    let mut title = vec![
        ui::heading(name),
        ui::label(about).text_align(Align::Center),
        ui::button("Play").pops().cancels(),
        ui::button("Settings").opens_settings(),
        ui::button("Quit").quits(),
    ];
    let mut paused = vec![
        ui::heading("Paused"),
        ui::button("Resume").pops().cancels(),
        ui::button("Restart").switches("playing"),
        ui::button("Settings").opens_settings(),
        ui::button("Main menu").switches("playing").pushes("title"),
    ];
    title.splice(3..3, more.iter().cloned());
    paused.splice(3..3, more.iter().cloned());
    game.state("title", GameState::new().pauses())
        .state("paused", GameState::new().pauses())
        .screen("title", menu(title))
        .screen("paused", menu(paused))
        .option("title", "show", "Whether to begin at the title menu: show or skip")
        .startup(open_title)
        .button("pause", Key::Escape)
        .button("pause", PadButton::Start)
        .never_at_random("pause")
        // Like Escape, Start then clicks the button that `cancels`: Play or Resume.
        .button(ui::BACK, PadButton::Start)
        // Just before the states change, so that it lands on top of any other that is pushed in this tick.
        .system(pause.index(299))
        .settings_overlay()
        .debug_overlay()
}

/// Holds in the tick in which "playing" starts again from the pause screen, by either button.
pub(crate) fn restarting(widgets: Widgets) -> bool {
    widgets.clicked("Restart") || leaving(widgets)
}

/// Holds in the tick in which the player goes back to the title.
pub(crate) fn leaving(widgets: Widgets) -> bool {
    widgets.clicked("Main menu")
}

/// For a game in which nothing outlasts "playing", this saves giving each entity a `Scoped`.
pub(crate) fn despawn_all(roots: Query<Entity, Without<Parent>>, mut commands: Commands) {
    roots.iter().for_each(|root| commands.despawn(root));
}

/// Being modal, it dims the game and keeps all input from it.
pub(crate) fn menu(items: impl IntoIterator<Item = ui::Node>) -> ui::Node {
    ui::panel(items).width(ui::Size::Share(0.42)).within(ui::Area::Design).modal().layer(500)
}

fn open_title(launch: Res<Launch>, mut states: ResMut<GameStates>) -> Result<(), String> {
    match launch.option("title").unwrap_or_default() {
        "show" => states.push("title"),
        "skip" => {}
        other => return Err(format!("--title is show or skip, not {other:?}")),
    }
    Ok(())
}

fn pause(input: Input, actions: Res<Actions>, mut states: ResMut<GameStates>) {
    if (0..actions.players()).any(|player| input.player(player).pressed("pause")) {
        states.push("paused");
    }
}
