use std::path::Path;

use verbatick::draw::Image;
use verbatick::prelude::*;
use verbatick::replay::{Checks, Replay, verify};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Pad {
    x: f32,
    clicks: Vec<Vec2>,
    text: String,
}

fn game() -> Game {
    fn listen(input: Input, mut pad: ResMut<Pad>) {
        pad.x += input.axis("move") + 100.0 * input.player(1).axis("move");
        pad.clicks.extend(input.pointer().filter(|_| input.pressed("click")));
        pad.text += input.text();
    }
    fn show(pad: Res<Pad>, canvas: &mut Canvas) {
        canvas.ui().rect(Rect::new(pad.x, 0.0, 4.0, 4.0));
    }

    let game =
        Game::new("pad", 32, 8).axis("move", Key::A, Key::D).button("click", MouseButton::Left).players(2).text_input();
    game.resource::<Pad>("pad")
        .system(listen)
        .draw(show)
        .invariant("not far left", |world| world.resource::<Pad>().x > -5.0)
}

fn path_after<'a>(message: &'a str, label: &str) -> &'a Path {
    Path::new(message.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap_or_else(|| panic!("{message}")))
}

#[test]
fn it_holds_clicks_types_and_waits_and_all_of_it_replays() -> TestResult {
    let mut play = Harness::new(game(), Seed(1))?;
    play.hold("move", 1.0).until(10, |world| world.resource::<Pad>().x >= 3.0)?.release("move");
    play.click("click", vec2(5.0, 6.0))?.type_text("héj")?.player(1).press("move")?.wait(2)?;
    let pad = play.resource::<Pad>();
    assert_eq!((pad.x, &pad.clicks[..], &*pad.text, play.sim().tick()), (103.0, &[vec2(5.0, 6.0)][..], "héj", 12));
    assert_eq!(
        verify(&game(), &play.replay()?, Checks::All, &mut |_| {})?.final_hash,
        Some(play.world().hash_uncached()?)
    );
    play.audit()
}

#[test]
fn failures_say_why_and_leave_a_replay() -> TestResult {
    let mut play = Harness::new(game(), Seed(1))?;
    let message = play.until(7, |_| false).err().unwrap().to_string();
    assert!(message.contains("harness.rs:") && message.contains("did not hold in 7 ticks"), "{message}");
    assert_eq!(Replay::open(path_after(&message, "replay: "))?.last_tick(), 7);

    let message = play.hold("move", -1.0).wait(60).err().unwrap().to_string();
    assert!(message.starts_with("tick 12: the invariant \"not far left\" is broken"), "{message}");
    assert!(!verify(&game(), &Replay::open(path_after(&message, "replay: "))?, Checks::Outcome, &mut |_| {})?.passed());

    let message = Harness::new(game(), Seed(1))?.hold("mvoe", 1.0).wait(1).err().unwrap().to_string();
    assert!(message.contains("did you mean \"move\""), "{message}");
    Ok(())
}

/// It runs itself in a second process, with the variable that accepts goldens.
#[test]
fn goldens_fail_when_missing_or_different() -> TestResult {
    let scratch = tempfile::tempdir()?;
    let mut play = Harness::new(game(), Seed(1))?;
    if let Some(folder) = std::env::var_os("GOLDENS_TO_ACCEPT") {
        return play.golden_folder(folder).golden("start").and(play.golden_state("start"));
    }
    if std::env::var_os("VERBATICK_ACCEPT").is_some() {
        eprintln!("skipped: goldens are being accepted");
        return Ok(());
    }
    play.golden_folder(scratch.path());
    assert!(play.golden("start").unwrap_err().to_string().contains("the golden is missing"));
    assert_eq!(scratch.path().read_dir()?.count(), 0);

    let mut again = std::process::Command::new(std::env::current_exe()?);
    again.args(["--exact", "harness::goldens_fail_when_missing_or_different"]);
    assert!(again.env("VERBATICK_ACCEPT", "1").env("GOLDENS_TO_ACCEPT", scratch.path()).output()?.status.success());
    play.golden("start")?;
    play.golden_state("start")?;

    let message = play.hold("move", 1.0).wait(2)?.golden("start").unwrap_err().to_string();
    let picture = |label| Image::from_png(&std::fs::read(path_after(&message, label)).unwrap()).unwrap();
    assert_eq!(picture("actual: ").pixel(5, 0), [255; 4]);
    assert_eq!([0, 3].map(|x| picture("difference: ").pixel(x, 0)[..3] == Color::RED.to_array()[..3]), [true, false]);
    assert_eq!(Replay::open(path_after(&message, "replay: "))?.last_tick(), 2);
    let message = play.golden_state("start").unwrap_err().to_string();
    assert!(message.contains("resources.pad.x   0.0 != 2.0"), "{message}");
    Ok(())
}

/// What the engine keeps in the state may change, so this looks only at what the game put there.
#[test]
fn a_version_1_golden_state_is_compared_field_by_field_and_a_later_one_is_refused() -> TestResult {
    const FIXTURE: &str = include_str!("fixtures/v1-state.json");
    let spawn = |mut commands: Commands| _ = commands.spawn((Name::new("post"), Transform::at(vec2(3.0, 4.0))));
    let (mut play, folder) = (Harness::new(game().startup(spawn), Seed(1))?, tempfile::tempdir()?);
    play.golden_folder(folder.path());
    play.hold("move", -1.0).wait(2)?;
    let refusal = |golden: &str| {
        std::fs::write(folder.path().join("state.json"), golden).unwrap();
        play.golden_state("state").unwrap_err().to_string()
    };
    let message = refusal(FIXTURE);
    assert!(message.contains("resources.pad.x   2.0 != -2.0"), "{message}");
    for same in ["tick", "resources.pad.text", "entities[0].id", "entities[0].components.name", "version"] {
        assert!(!message.contains(&format!("{same}   ")), "{message}");
    }
    let message = refusal(&FIXTURE.replace(r#""version": 1"#, r#""version": 2"#));
    assert!(message.contains("state format version 2; this engine reads version 1"), "{message}");
    Ok(())
}

#[test]
fn a_click_counts_although_its_button_was_left_held() -> TestResult {
    let mut play = Harness::new(game(), Seed(1))?;
    play.hold("click", 1.0).wait(1)?.click("click", vec2(5.0, 6.0))?;
    assert_eq!(play.resource::<Pad>().clicks, [vec2(5.0, 6.0)]);
    Ok(())
}

#[test]
fn a_drag_works_the_games_own_mouse_button() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    play.drag(vec2(2.0, 3.0), vec2(20.0, 5.0))?;
    assert_eq!(play.resource::<Pad>().clicks, [vec2(2.0, 3.0)]);
    let input = Input::of(play.world());
    assert_eq!((input.released("click"), input.pointer()), (true, Some(vec2(20.0, 5.0))));

    let refusal = Harness::new(Game::new("still", 8, 8), Seed(0))?.drag(Vec2::ZERO, Vec2::ONE).err().unwrap();
    assert!(refusal.to_string().contains("no action is bound to the left mouse button"), "{refusal}");
    Ok(())
}
