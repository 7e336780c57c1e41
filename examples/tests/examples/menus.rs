use verbatick::prelude::*;
use verbatick::{Monkey, TickInput, launcher};
use verbatick_examples::{bricks, car, games, harbour, maze, platformer, playground, shooter};

fn with_menus() -> [Game; 7] {
    [platformer::game, playground::game, car::game, harbour::game, maze::game, bricks::game, shooter::game]
        .map(|game| game())
}

fn stack(play: &Harness) -> Vec<&'static str> {
    play.resource::<GameStates>().stack().collect()
}

fn tap(play: &mut Harness, key: Key) -> TestResult {
    play.devices().press(key);
    play.wait(1)?.devices().release(key);
    play.wait(1).map(drop)
}

fn tap_pad(play: &mut Harness, button: PadButton) -> TestResult {
    play.devices().press_pad(0, button, 1.0);
    play.wait(1)?.devices().press_pad(0, button, 0.0);
    play.wait(1).map(drop)
}

/// Where everything is, in no order that depends on the entities.
fn places(play: &Harness) -> Vec<(i32, i32)> {
    let everything = play.world().query::<&Transform>();
    let mut places: Vec<_> = everything.iter().map(|at| at.position.as_ivec2().into()).collect();
    places.sort_unstable();
    places
}

fn play_at_random(play: &mut Harness, ticks: usize) -> TestResult {
    let mut monkey = Monkey::new(play.sim(), 3);
    play.feed((0..ticks).map(|_| monkey.next_input().clone()).chain([TickInput::idle()])).map(drop)
}

#[test]
fn every_game_waits_at_its_title_and_pauses_and_resumes_by_key_and_by_pad() -> TestResult {
    for game in with_menus() {
        let mut play = Harness::new(game, Seed(0))?;
        play.devices().connect_pad(0);
        assert_eq!(stack(play.wait(5)?), ["playing", "title"]);
        tap(&mut play, Key::Enter)?;
        assert_eq!(stack(play.wait(5)?), ["playing"]);

        tap(&mut play, Key::Escape)?;
        let before = places(&play);
        assert_eq!(stack(play.wait(10)?), ["playing", "paused"]);
        assert_eq!(places(&play), before, "{} moves while it is paused", play.sim().name());
        tap(&mut play, Key::Escape)?;
        assert_eq!(stack(&play), ["playing"]);
        for wanted in ["paused", "playing"] {
            tap_pad(&mut play, PadButton::Start)?;
            assert_eq!(play.resource::<GameStates>().current(), wanted);
        }
    }
    Ok(())
}

#[test]
fn every_game_starts_afresh_from_its_pause_screen_and_quits_from_its_title() -> TestResult {
    for game in with_menus() {
        let mut play = Harness::new(game, Seed(0))?;
        let (name, fresh) = (play.sim().name(), places(&play));
        play_at_random(play.click_on("Play")?, 90)?;
        assert_ne!(places(&play), fresh, "{name}");
        assert_eq!(stack(play.press("pause")?.click_on("Restart")?), ["playing"]);
        assert_eq!(stack(play.wait(10)?.press("pause")?.click_on("Main menu")?), ["playing", "title"]);
        // A maze is grown anew.
        assert_eq!(places(&play) == fresh, name != "maze", "{name}");

        play.click_on("Settings")?.click_on("Close")?;
        assert!(play.click_on("Quit")?.sim().wants_to_quit());
    }
    Ok(())
}

#[test]
fn a_restart_keeps_the_site_and_the_main_menu_gives_it_up() -> TestResult {
    let mut play = crate::start(shooter::game(), Launch::new(0).with_option("site", "depot"))?;
    play.player(1).press("fire")?.press("pause")?.player(0).click_on("Restart")?.wait(1)?;
    assert!(play.world().find("Depot").is_some() && play.resource::<shooter::Mission>().two_players);
    play.press("pause")?.click_on("Main menu")?;
    assert!(play.world().find("Depot").is_none() && !play.resource::<shooter::Mission>().two_players);
    Ok(())
}

#[test]
fn random_input_gets_past_the_title_and_never_pauses() -> TestResult {
    let mut sim = Sim::new(&platformer::game(), 0)?;
    let mut monkey = Monkey::new(&sim, 0);
    for _ in 0..400 {
        sim.step(monkey.next_input())?;
        assert!(!sim.world().resource::<GameStates>().is("paused"));
    }
    assert!(sim.world().resource::<platformer::Progress>().ticks > 250);
    Ok(())
}

#[test]
fn the_title_can_be_skipped() -> TestResult {
    let start = |title| Harness::new(car::game(), Launch::new(0).with_option("title", title));
    assert_eq!(stack(&start("skip")?), ["playing"]);
    assert!(start("no").err().unwrap().to_string().contains("--title is show or skip, not \"no\""));
    Ok(())
}

#[test]
fn the_menus_look_right() -> TestResult {
    Harness::new(launcher("demo", &with_menus(), 0), Seed(0))?.golden("launcher")?;
    Harness::new(platformer::game(), Seed(0))?.golden("menu_title")?;
    // The clock still shows the time that was played.
    crate::start(car::game(), Seed(0))?.wait(60)?.press("pause")?.golden("menu_paused")
}

#[test]
fn the_launcher_offers_every_game_to_the_mouse_the_keys_and_a_pad() -> TestResult {
    let games = games();
    let mut play = Harness::new(launcher("demo", &games, 0), Seed(0))?;
    assert_eq!(play.widgets().rect(games[1].name()).map(|middle| middle.center().x), Some(480.0));
    tap(&mut play, Key::Right)?;
    play.devices().connect_pad(0);
    tap_pad(&mut play, PadButton::Down)?;
    play.devices().press_pad(0, PadButton::South, 1.0);
    assert!(play.wait(1)?.widgets().clicked(games[4].name()));
    for game in &games {
        assert!(play.click_on(game.name())?.widgets().clicked(game.name()));
    }
    Ok(())
}
