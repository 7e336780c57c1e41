//! What a program with several games does when it is given the name of none.

#[cfg(feature = "window")]
mod picker;

use verbatick_core::ui::{self, Area, Node, Placement, Theme};
use verbatick_core::{DisplaySettings, Game, GameState};
use verbatick_draw::{Align, Color};
use verbatick_math::vec2;

use crate::Failure;
use crate::failure::Status;

const TILE_COLORS: [u32; 7] = [0x2f6fb8, 0x6a55c4, 0xb8503f, 0x23808a, 0x3c8249, 0xa8477e, 0x9a6c24];

/// The launcher's screen: a button for each game, whose id is the game's name. It starts on the one at `focus`.
pub fn launcher(title: &str, games: &[Game], focus: usize) -> Game {
    let tiles = games.iter().enumerate().map(|(index, game)| {
        let tile = ui::button(capitalised(game.name())).id(game.name()).size(220.0, 84.0).text_scale(1.4);
        let tile = tile.color(Color::hex(TILE_COLORS[index % TILE_COLORS.len()]));
        if index == focus { tile.focused() } else { tile }
    });
    let theme = Theme::sized(18.0);
    let advice = ui::label("Pick a game. Quit it to come back here.").text_color(theme.muted).text_align(Align::Center);
    let screen: [Node; 4] = [
        ui::heading(capitalised(title)),
        advice,
        // The grid's padding is room for the focus ring. The bar's room is on both sides, which keeps the grid centred.
        ui::scroll([ui::grid(3, tiles).gap(14.0).padding(6.0)]).padding(vec2(15.0, 3.0)),
        ui::button("Quit").width(140.0).quits(),
    ];
    let screen = ui::column(screen).fill().within(Area::Safe).align(Placement::Center).justify(Placement::Center);
    Game::new("launcher", 960, 540)
        .display(DisplaySettings::default().expanding())
        .background(Color::hex(0x161b2b))
        .theme(theme)
        .state("picking", GameState::new())
        .screen("picking", screen)
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Plays the games that are picked, one after another, until the launcher is closed or a game fails.
#[cfg(feature = "window")]
pub(super) fn launch(games: &[Game], usage: &str) -> Result<Status, Failure> {
    crate::console::log_warnings();
    let mut last = 0;
    loop {
        let picked = picker::pick(&super::program_name(), games, last)
            .map_err(|failure| Failure::bad_input(format!("{usage}\n\nThere is no launcher: {failure}")))?;
        let Some(picked) = picked else { return Ok(Status::Success) };
        super::dispatch(games[picked].clone(), true, Vec::new())?;
        last = picked;
    }
}

#[cfg(not(feature = "window"))]
pub(super) fn launch(_: &[Game], usage: &str) -> Result<Status, Failure> {
    Err(Failure::bad_input(usage))
}
