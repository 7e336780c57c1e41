//! The debug overlay.

use std::cell::Cell;
use std::time::Duration;

use verbatick::draw::{Command, PassKind};
use verbatick::prelude::*;
use verbatick::{DebugView, FrameBuilder};

thread_local! {
    static ANNOTATED: Cell<u32> = const { Cell::new(0) };
    static TIMED: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Shots(u32);

/// A floor, two crates that rest on it, and a ball that flies.
fn build(mut commands: Commands) {
    let at = |x, y| Transform::at(vec2(x, y));
    commands.spawn((at(0.0, 70.0), Collider::rect(320.0, 20.0)));
    commands.spawn((at(-110.0, 50.0), Body::dynamic(), Collider::rect(20.0, 20.0), MachineState::of("door")));
    commands.spawn((at(-60.0, 45.0), Body::dynamic(), Collider::rect(30.0, 30.0)));
    let mut flying = Body::dynamic();
    (flying.gravity_scale, flying.velocity) = (0.0, vec2(60.0, -10.0));
    commands.spawn((at(-240.0, -10.0), flying, Collider::circle(4.0)));
}

fn fire(input: Input, mut shots: ResMut<Shots>) {
    shots.0 += u32::from(input.pressed("fire"));
}

fn scenery(things: Query<(&WorldTransform, &Collider)>, canvas: &mut Canvas) {
    for (transform, collider) in things {
        let pose = canvas.pose(transform);
        canvas.world().at(pose).color(Color::hex(0x4a5578)).solid(&collider.shape);
    }
}

fn earshot(canvas: &mut Canvas) {
    ANNOTATED.set(ANNOTATED.get() + 1);
    canvas
        .overlay()
        .color(Color::hex(0x3ddbd9))
        .outline(0.4)
        .circle(vec2(0.0, 20.0), 24.0)
        .text(vec2(-8.0, 18.0), "hears");
}

fn plain_game() -> Game {
    Game::new("yard", 320, 180)
        .display(DisplaySettings::PIXEL_ART)
        .button("fire", MouseButton::Left)
        .resource::<Shots>("shots")
        .machine("door", Machine::new(["whole"]).nest("whole", ["shut"]))
        .startup(build)
        .startup(|mut commands: Commands| _ = commands.spawn((Transform::IDENTITY, Camera::default())))
        .system(fire)
        .draw(scenery)
}

fn game() -> Game {
    plain_game().debug_overlay().annotate("Earshot", earshot)
}

fn times(name: &str, tick: u64) -> Duration {
    TIMED.set(TIMED.get() + 1);
    Duration::from_micros(match name {
        "step_physics" if tick == 70 => 19_000,
        "step_physics" => 2_000,
        "fire" => 600,
        "recording" => 300,
        "run_machines" => 40,
        "derive_world_transforms" => 25,
        "input" => 15,
        "follow_paths" => 12,
        "fire_triggers" => 8,
        "build" => 1_500,
        "prepare" => 1_000,
        "draw" => 3_000 + 250 * (tick % 10),
        _ => 0,
    })
}

fn showing(game: Game) -> Result<Harness, verbatick::Failure> {
    let mut play = Harness::new(game, Seed(0))?;
    play.assume_times(times).press_control(Key::F3)?;
    Ok(play)
}

fn text(play: &Harness, id: &str) -> String {
    play.debug_panel().unwrap().get(id).unwrap().text().into()
}

#[test]
fn it_is_sharp_over_a_coarse_world() -> TestResult {
    let mut play = showing(game())?;
    play.wait(149)?.golden_at("debug_overlay", uvec2(1280, 720))?;
    for switch in ["Systems", "Drawing", "Shapes", "Earshot"] {
        play.switch_debug(switch)?;
    }
    play.golden_at("debug_overlay_switched", uvec2(640, 480))
}

#[test]
fn it_ranks_systems_and_counts_the_world() -> TestResult {
    let mut play = showing(game())?;
    play.wait(149)?;
    let row = |row| [text(&play, &format!("system {row} name")), text(&play, &format!("system {row} value"))];
    assert_eq!([row(0), row(1), row(2)], [["step_physics", "2.000"], ["fire", "0.600"], ["recording", "0.300"]]);
    let value = |name: &str| text(&play, &format!("{name} value"));
    assert_eq!(["Systems", "Frames", "build"].map(value), ["3.00 ms a tick", "60 a second, 16.7 ms", "1.50 ms"]);
    assert_eq!(["entities", "bodies", "awake", "colliders", "contacts"].map(value), ["5", "3", "1", "4", "2"]);
    assert_eq!(value("World"), "tick 151");
    Ok(())
}

#[test]
fn it_changes_no_hash_and_its_recording_verifies_without_it() -> TestResult {
    let mut play = showing(game())?;
    play.wait(40)?.switch_debug("States")?.switch_debug("Frames")?.press("fire")?.press_control(Key::F3)?.wait(5)?;
    assert_eq!(play.resource::<Shots>().0, 1, "clicks on the panel are not the game's");

    let replay = play.replay()?;
    let mut playback = verbatick::replay::Playback::new(&plain_game(), &replay)?;
    while playback.step()? {
        let hash = playback.sim_mut().hash()?;
        assert_eq!(replay.hash_at(playback.sim().tick()), Some(hash as u32));
    }
    assert_eq!(playback.sim_mut().hash()?, play.sim().clone().hash()?);
    Ok(())
}

#[test]
fn a_click_beside_the_panel_reaches_the_game() -> TestResult {
    let mut play = showing(game())?;
    play.switch_debug("World")?.press_control(MouseButton::Left)?;
    assert_eq!(play.resource::<Shots>().0, 1);
    Ok(())
}

#[test]
fn nothing_is_timed_or_annotated_while_it_is_hidden_or_switched_off() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    play.assume_times(times).wait(40)?;
    FrameBuilder::new(play.sim()).build(play.sim(), 0, 1.0)?;
    assert_eq!((TIMED.get(), ANNOTATED.get(), play.debug_panel().is_some()), (0, 0, false));

    play.press_control(Key::F3)?.switch_debug("Earshot")?;
    assert!(TIMED.take() > 0 && ANNOTATED.take() > 0);
    play.wait(40)?.press_control(Key::F3)?;
    TIMED.set(0);
    play.wait(40)?;
    assert_eq!((TIMED.get(), ANNOTATED.get()), (0, 0));
    assert!(play.switch_debug("Earshot").is_err_and(|failure| failure.to_string().contains("is hidden")));

    // The switch is still off.
    play.press_control(Key::F3)?.wait(40)?;
    assert_eq!(ANNOTATED.get(), 0);
    Ok(())
}

#[test]
fn each_part_of_a_debug_view_draws_its_own_in_the_overlay_pass() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    let sim = play.wait(150)?.sim();
    let drawn = |switch: fn(&mut DebugView)| {
        let (mut frames, mut view) = (FrameBuilder::new(sim), DebugView::default());
        switch(&mut view);
        frames.set_debug_view(view);
        let passes = frames.build(sim, 0, 1.0).unwrap().passes.into_iter();
        passes.filter(|pass| pass.kind == PassKind::WorldOverlay).flat_map(|pass| pass.commands).collect::<Vec<_>>()
    };
    assert_eq!(drawn(|_| {}).len(), 0);
    // Three rectangles, and a circle of 25 pieces with its spoke.
    assert_eq!(drawn(|view| view.shapes = true).len(), 3 * 4 + 26);
    assert_eq!(drawn(|view| view.contacts = true).len(), 2);
    assert_eq!(drawn(|view| view.velocities = true).len(), 1);
    assert_eq!(drawn(|view| view.annotations.push("Earshot")).len(), 2);
    assert!(matches!(&drawn(|view| view.states = true)[..], [_, Command::Text(label)] if label.text == "whole / shut"));
    Ok(())
}

#[test]
fn many_annotations_scroll_and_a_nameless_one_is_refused() -> TestResult {
    let names = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "P", "Shapes"];
    let mut play = showing(names.into_iter().fold(game(), |game, name| game.annotate(name, earshot)))?;
    let panel = play.switch_debug("P")?.switch_debug("Shapes annotation")?.debug_panel().unwrap();
    assert_eq!(["P", "Shapes annotation", "Shapes"].map(|name| panel.get(name).unwrap().is_on()), [false, false, true]);
    assert!(panel.scrolled("sections").unwrap().y > 0.0);

    let refusal = Sim::new(&game().annotate(" ", earshot), 0).unwrap_err();
    assert!(refusal.to_string().contains("an annotation needs a name"));
    Ok(())
}
