//! A rhythm game: build each customer's sandwich, one layer to a beat, before their patience runs out.
//!
//! Read this file for the states, `shift` for the rules, which know nothing of widgets, and `counter` for the widgets
//! that show them. `menus` has the other screens, `band` the music, and `look` the colours and pictures.

mod band;
mod counter;
mod look;
mod menus;
mod shift;

pub use menus::HighScores;
pub use shift::{Ingredient, Order, Shift};
use verbatick::prelude::*;

/// The game.
pub fn game() -> Game {
    let title = GameState::new().on_enter(menus::list_scores).update(band::warm_up);
    let playing = GameState::new()
        .on_enter(shift::open)
        .on_enter(counter::open)
        .update(shift::keep_time)
        .update(shift::cook)
        .update(counter::stack_up)
        .update(counter::refresh)
        .update(band::accompany)
        .draw(counter::beats)
        .on_action("pause", |mut states: ResMut<GameStates>| states.push("paused"));
    let results = GameState::new().pauses().on_enter(menus::show_results).update(menus::sign);

    Game::new("kitchen", 640, 360)
        .assets(embed!("assets/kitchen"))
        .display(DisplaySettings::default().expanding())
        .settings_overlay()
        .debug_overlay()
        .with(controls)
        .with(look::register)
        .resource::<Shift>("shift")
        .resource::<counter::Plate>("plate")
        .event::<shift::News>("news")
        .stored::<HighScores>("high_scores")
        .state("title", title)
        .state("playing", playing)
        .state("paused", GameState::new().pauses())
        .state("results", results)
        .screen("title", menus::title())
        .screen("playing", counter::screen())
        .screen("paused", menus::pause())
        .goal("serve two orders", |world| world.resource::<Shift>().served >= 2)
        .goal("last until closing time", |world| world.resource::<Shift>().beat >= shift::LAST_BEAT)
        .invariant("every order has a layer to come and patience left", |world| {
            world.resource::<Shift>().orders.iter().all(|order| order.laid < order.recipe.len() && order.patience > 0)
        })
        .invariant("the high scores are in order", |world| {
            world.resource::<HighScores>().best.is_sorted_by(|a, b| a.1 >= b.1)
        })
}

fn controls(mut game: Game) -> Game {
    for (ingredient, key, other_key, button) in [
        (Ingredient::Ham, Key::Left, Key::A, PadButton::Left),
        (Ingredient::Cheese, Key::Down, Key::S, PadButton::Down),
        (Ingredient::Bread, Key::Space, Key::Enter, PadButton::South),
        (Ingredient::Lettuce, Key::Up, Key::W, PadButton::Up),
        (Ingredient::Tomato, Key::Right, Key::D, PadButton::Right),
    ] {
        let action = ingredient.name();
        game = game.button(action, key).button(action, other_key).button(action, button);
    }
    // The pause screen is modal, so only the UI's own actions reach it: Start leaves it by being one of them.
    let game = game.ui().button(ui::BACK, PadButton::Start);
    game.button("pause", Key::Escape).button("pause", PadButton::Start).never_at_random("pause")
}
