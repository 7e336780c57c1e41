use super::*;

fn focus_of(play: &Harness, player: usize) -> String {
    let focused = play.widgets().focused(player).map(|entity| play.widget(entity).unwrap());
    focused.map_or(String::new(), |widget| widget.label.clone())
}

fn walk(play: &mut Harness, keys: &[Key]) -> String {
    let step = |key: &Key| {
        tap(play, *key);
        focus_of(play, 0)
    };
    keys.iter().map(step).collect()
}

#[test]
fn the_focus_moves_by_direction_and_in_order() {
    use Key::*;
    let [a, b, c, d, e, f] = buttons(["a", "b", "c", "d", "e", "f"]);
    let mut play = show([ui::grid(3, [a, b.enabled(false), c, d, e.focused(), f])]);
    assert_eq!(focus_of(&play, 0), "e");
    assert_eq!(walk(&mut play, &[Right, Right, Up, Left, Down, Down, Up]), "ffcadad");
    assert_eq!(walk(&mut play, &[Tab, Tab, Tab, Tab]), "efac");
    play.devices().press(ShiftLeft);
    assert_eq!(walk(&mut play, &[Tab, Tab]), "af");
}

#[test]
fn keys_that_a_menu_answers_never_reach_the_game() -> TestResult {
    let mut play = show([ui::panel([ui::button("Stay"), ui::button("Go").closes()])]);
    tap(&mut play, Key::Down);
    tap(&mut play, Key::M);
    play.devices().press(Key::Space);
    assert!(!Input::of(play.wait(10)?.world()).held("jump"), "the menu is gone, and its key is still down");
    assert_eq!(logged(&play), (vec!["map"], vec!["Clicked Go"]));
    play.devices().release(Key::Space);
    tap(play.wait(1)?, Key::Space);
    tap(&mut play, Key::Down);
    assert_eq!(logged(&play).0, ["map", "jump", "walk"]);
    Ok(())
}

#[test]
fn a_hud_leaves_the_keys_to_the_game() -> TestResult {
    let mut play = show([ui::hud([ui::button("Menu")])]);
    tap(play.click_on("Menu")?, Key::Space);
    tap(&mut play, Key::Down);
    assert_eq!(logged(&play), (vec!["jump", "walk"], vec!["Clicked Menu"]));
    Ok(())
}

#[test]
fn a_stick_steps_repeats_and_scrolls() -> TestResult {
    let mut play = show([ui::scroll(numbered(20)).id("list").height(60.0)]);
    play.devices().connect_pad(7);
    for (tilt, ticks, expected) in [(0.3, 2, "Item 0"), (0.9, 24, "Item 1"), (0.55, 11, "Item 4"), (0.0, 30, "Item 4")]
    {
        play.devices().tilt_pad(7, PadStick::Left, vec2(0.0, tilt));
        assert_eq!(focus_of(play.wait(ticks)?, 0), expected);
    }
    assert_eq!(rect(&play, "Item 4").max.y + 3.0, rect(&play, "list").max.y);
    play.devices().press_pad(7, PadButton::South, 1.0);
    assert_eq!(logged(play.wait(2)?), (vec![], vec!["Clicked Item 4"]));
    Ok(())
}

#[test]
fn a_slider_with_a_vanishing_step_moves_freely() -> TestResult {
    let values = [0.0, 1e-44].map(|step| {
        let mut play = show([ui::panel([ui::slider("size", 0.0..=10.0, 5.0).step(step).focused()])]);
        tap(&mut play, Key::Right);
        play.widget("size").map(|slider| slider.value())
    });
    let [free, vanishing] = values;
    assert_eq!([free?, vanishing?], [5.5; 2]);
    Ok(())
}

#[test]
fn keys_work_a_slider_a_list_and_a_page_of_text() -> TestResult {
    use Key::*;
    let page = ui::scroll([block("page", 50.0, 74.0)]).id("text").height(50.0);
    let mut play =
        show([ui::panel([page, ui::slider("size", 0.0..=10.0, 10.0).step(3.0), ui::dropdown("side", ["a", "b"], 0)])]);
    assert_eq!(
        [Left, Left, Right, Right].map(|key| {
            tap(&mut play, key);
            play.widget("size").unwrap().value()
        }),
        [9.0, 6.0, 9.0, 10.0]
    );
    walk(&mut play, &[Down, Enter, Down, Escape]);
    assert_eq!(play.widget("side")?.text(), "a");
    walk(&mut play, &[Enter, Down, Down, Enter, Down]);
    assert_eq!((play.widget("side")?.text(), play.widgets().scrolled("text")), ("b", Some(vec2(0.0, 30.0))));
    Ok(())
}

#[test]
fn a_dialog_takes_all_input_and_gives_the_focus_back() -> TestResult {
    fn ask(mut ui: Ui) {
        if ui.clicked("Quit") {
            ui.spawn(ui::dialog(
                "Quit?",
                "Nothing is saved.",
                [ui::button("Yes").quits(), ui::button("No").cancels().focused()],
            ));
        }
    }
    let mut play =
        Harness::new(game([ui::panel(buttons(["Play", "Quit"])).anchor(Anchor::TopLeft)]).system(ask), Seed(0))?;
    assert_eq!(walk(&mut play, &[Key::Down, Key::Enter, Key::Tab, Key::Tab, Key::M]), "QuitNoYesNoNo");
    assert_fails(play.click_on("Play"), "is behind a modal root");
    play.click("fire", Vec2::splat(299.0))?;
    assert_eq!(walk(&mut play, &[Key::Escape]), "Quit");
    assert_eq!(logged(&play), (vec![], vec!["Clicked Quit", "Clicked No"]));
    assert!(play.click_on("Quit")?.click_on("Yes")?.sim().wants_to_quit());
    Ok(())
}

#[test]
fn screens_come_and_go_with_states_and_work_in_a_pause() -> TestResult {
    let pause = |mut states: ResMut<GameStates>| states.push("paused");
    let game = game([ui::button("Play").switches("play")])
        .button("pause", Key::Escape)
        .state("play", GameState::new().on_action("pause", pause))
        .state("paused", GameState::new().pauses())
        .screen("play", ui::hud([ui::button("Menu").acts("pause").anchor(Anchor::TopRight)]))
        .screen("paused", ui::panel([ui::button("Resume").pops().cancels(), ui::button("Leave").switches("first")]));
    let mut play = Harness::new(game, Seed(0))?;
    assert_eq!(play.click_on("Play")?.widgets().find("Play"), None);
    assert!(play.click_on("Menu")?.wait(1)?.world().is_paused());
    assert_fails(play.click_on("Menu"), "its state is paused");
    for state in ["play", "paused"] {
        tap(&mut play, Key::Escape);
        assert_eq!(play.resource::<GameStates>().current(), state);
    }
    play.click_on("Leave")?;
    assert_eq!(play.world().query::<&ui::Widget>().count(), 1);
    play.audit()
}

#[test]
fn each_player_has_their_own_roots() -> TestResult {
    let roots = [
        ui::column(buttons(["a", "b"])).player(0).anchor(Anchor::Left),
        ui::column(buttons(["c", "d"])).player(1).private(),
    ];
    let mut play = Harness::new(game(roots).players(2), Seed(0))?;
    play.player(1).press(ui::DOWN)?.hold(ui::ACCEPT, 1.0).wait(1)?;
    assert_eq!([0, 1].map(|player| focus_of(&play, player)), ["a", "d"]);
    assert_eq!(
        play.widgets().events().iter().map(|event| (event.player, &*event.label)).collect::<Vec<_>>(),
        [(1, "d")]
    );
    assert_fails(play.click_on("a"), "is another player's");
    let texts = [0, 1].map(|player| {
        let list = verbatick::FrameBuilder::new(play.sim()).build(play.sim(), player, 1.0).unwrap();
        list.passes
            .iter()
            .flat_map(|pass| &pass.commands)
            .filter(|command| matches!(command, verbatick::draw::Command::Text(_)))
            .count()
    });
    assert_eq!(texts, [2, 4]);
    Ok(())
}

#[test]
fn rebinding_an_action_to_a_menu_key_leaves_the_menu_its_key() -> TestResult {
    let rebind = |mut commands: Commands| commands.send(Rebind::next("map"));
    let mut play = Harness::new(game([ui::button("Go").closes()]).rebindable().system(rebind.every(1_000)), Seed(0))?;
    for _ in 0..3 {
        tap(play.wait(1)?, Key::Enter);
    }
    assert_eq!(logged(&play), (vec!["map"], vec!["Clicked Go"]));
    Ok(())
}
