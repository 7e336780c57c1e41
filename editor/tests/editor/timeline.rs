//! Looking back over a play, and changing it.

use std::time::Duration;

use verbatick_core::{Game, GameState, GameStates, Key, Machine, MachineState, Mode, MouseButton, Time, Transform};
use verbatick_ecs::{Commands, Query, ResMut, With};
use verbatick_editor::{Driver, Input};
use verbatick_math::{Vec2, vec2};

use crate::yard::{Health, Yard, edit, hash, named, position, select};

pub(crate) fn tick(driver: &Driver) -> u64 {
    driver.world().tick()
}

/// Plays and pauses. The hero walks right in ticks 11 to 30, 2 units a tick. Gives the hash of each tick.
pub(crate) fn play(driver: &mut Driver, ticks: u64) -> Vec<u64> {
    driver.tap(Key::F10).tap(Key::Home);
    let mut hashes = vec![hash(driver)];
    driver.tap(Key::End);
    hashes.push(hash(driver));
    driver.send(Input::Press(Key::F5.into())).editor.hear(Input::Release(Key::F5.into()));
    for now in 2..=ticks {
        match now {
            11 => driver.editor.hear(Input::Press(Key::Right.into())),
            31 => driver.editor.hear(Input::Release(Key::Right.into())),
            _ if now == ticks => driver.editor.hear(Input::Press(Key::F5.into())),
            _ => {}
        }
        hashes.push(hash(driver.wait(1)));
    }
    driver.release(Key::F5).settle();
    assert_eq!((tick(driver), driver.editor.mode()), (ticks, Mode::Pause));
    hashes
}

pub(crate) fn go_to(driver: &mut Driver, tick: u64) -> &mut Driver {
    driver.enter("tick", &tick.to_string()).settle()
}

/// The place of a tick in a row of a run that ends at `last`.
pub(crate) fn spot(driver: &Driver, row: &str, tick: u64, last: u64) -> Vec2 {
    let row = driver.find(row);
    vec2(row.min.x + row.size().x * tick as f32 / last as f32, row.center().y)
}

#[track_caller]
pub(crate) fn assert_tip(driver: &mut Driver, place: Vec2, text: &str) {
    driver.point_at(place).wait(2);
    assert!(
        driver.sees(text),
        "{text:?} is not among {:?}",
        Vec::from_iter(driver.sights().into_iter().map(|it| it.0))
    );
}

pub(crate) fn delete(driver: &mut Driver, name: &str) {
    select(driver, name);
    driver.tap(Key::Delete);
    assert_eq!(driver.world().find(name), None);
}

#[test]
fn scrubbing_either_way_shows_each_tick_as_it_was_played() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    let hashes = play(&mut driver, 90);
    assert_eq!(position(&driver, "hero").x, 200.0);
    for (from, to) in [(90, 17), (17, 63), (40, 0), (5, 89)] {
        let [from_pixel, to_pixel] = [from, to].map(|tick| spot(&driver, "scrubber", tick, 90));
        driver.drag(from_pixel, to_pixel);
        assert_eq!((tick(&driver), hash(&driver)), (to, hashes[to as usize]));
    }
    for (key, to) in
        [(Key::Comma, 88), (Key::Home, 0), (Key::Comma, 0), (Key::Period, 1), (Key::End, 90), (Key::Period, 90)]
    {
        assert_eq!((tick(driver.tap(key)), hash(&driver)), (to, hashes[to as usize]));
    }
    assert_eq!(tick(driver.hold(Key::ShiftLeft).tap(Key::Comma).release(Key::ShiftLeft)), 30);
    assert_eq!(tick(driver.click("tick back")), 29);
    assert_eq!(position(go_to(&mut driver, 20), "hero").x, 180.0);
    assert_eq!(tick(go_to(&mut driver, 5000)), 90);
}

#[test]
fn zooming_spreads_the_ticks_and_keeps_the_shown_one_in_view() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    play(&mut driver, 240);
    let whole = driver.find("scrubber");
    driver.click("zoom in").click("zoom in");
    assert!((driver.find("scrubber").size().x / whole.size().x - 4.0).abs() < 0.01);
    go_to(&mut driver, 30);
    let place = spot(&driver, "scrubber", 30, 240);
    assert!(whole.contains(place));
    driver.point_at(place).send(Input::Wheel(vec2(0.0, -2.0))).wait(30);
    assert!(driver.find("scrubber").size().x > 5.0 * whole.size().x);
    assert!(spot(&driver, "scrubber", 30, 240).distance(place) < 1.0);
    driver.drag_with(MouseButton::Middle, place, place - vec2(200.0, 0.0));
    assert!((spot(&driver, "scrubber", 30, 240).x - (place.x - 200.0)).abs() < 1.0 && tick(&driver) == 30);
    assert_eq!(driver.click("All").find("scrubber"), whole);
}

#[test]
fn play_goes_through_what_was_recorded_whatever_is_held_and_pauses_at_its_end() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    let hashes = play(&mut driver, 50);
    driver.tap(Key::Home).tap(Key::F5).hold(Key::Left).wait(80);
    assert_eq!((tick(&driver), hash(&driver), driver.editor.mode()), (50, hashes[50], Mode::Pause));
    driver.release(Key::Left).tap(Key::F5).hold(Key::Left).wait(4);
    assert_eq!(position(&driver, "hero").x, 190.0);
}

#[test]
fn taking_control_replaces_what_followed_until_it_is_undone() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    let hashes = play(&mut driver, 60);
    go_to(&mut driver, 15).click("Take control").hold(Key::Left).wait(9).release(Key::Left).tap(Key::F5);
    let (end, branch) = (tick(&driver), hash(&driver));
    assert!(end < 40 && position(&driver, "hero").x == 150.0);
    assert_eq!(hash(driver.tap(Key::Home).tap(Key::End)), branch);

    assert_eq!(tick(driver.shortcut('z')), 15);
    assert_eq!(hash(driver.tap(Key::End)), hashes[60]);
    assert_eq!(hash(driver.shortcut('y').tap(Key::End)), branch);
}

#[test]
fn an_edit_shows_at_once_lasts_from_its_tick_and_can_be_undone_later() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    let hashes = play(&mut driver, 90);
    let rested = position(&driver, "box");
    delete(go_to(&mut driver, 20), "floor");
    assert_eq!(hash(go_to(&mut driver, 19)), hashes[19]);
    driver.tap(Key::End);
    // The later inputs play out in the edited world.
    assert!(position(&driver, "box").y > rested.y + 100.0 && position(&driver, "hero").x == 200.0);
    let (fallen, mark) = (hash(&driver), spot(&driver, "track edits", 20, 90));
    assert_tip(&mut driver, mark, "Tick 20\ndelete entity");

    assert_eq!((hash(driver.shortcut('z')), tick(&driver)), (hashes[90], 90));
    assert!(!driver.sees("track edits"));
    assert_eq!(hash(driver.shortcut('y')), fallen);
    driver.click("Stop");
    assert!(driver.world().find("floor").is_some());
}

#[test]
fn the_systems_of_a_pause_change_only_what_is_shown() {
    fn heal(walkers: Query<&mut Health>) {
        walkers.into_iter().for_each(|health| health.current += 100);
    }

    let yard = Yard::new();
    let mut driver = edit(yard.game().system_in([Mode::Pause], heal));
    let health = |driver: &Driver| driver.world().get::<Health>(named(driver, "hero")).unwrap().current;
    assert_eq!(health(driver.tap(Key::F10).tap(Key::F10).tap(Key::F10)), 107);
    assert_eq!(health(driver.tap(Key::Comma)), 107);
    assert_eq!(health(driver.tap(Key::End).tap(Key::F5)), 7);
}

/// Tick 25 moves the hero a long way and then fails, while there is a floor.
pub(crate) fn brittle(yard: &Yard) -> Game {
    fn snap(world: &mut verbatick_ecs::World) {
        if world.tick() == 24 && world.find("floor").is_some() {
            let hero = world.find("hero").unwrap();
            world.get_mut::<Transform>(hero).unwrap().position.x = f32::NAN;
        }
    }

    yard.game().system(snap)
}

#[test]
fn a_tick_that_fails_pauses_before_it_and_can_be_left_or_mended() {
    let yard = Yard::new();
    let mut driver = edit(brittle(&yard));
    driver.tap(Key::F5).wait(40);
    assert_eq!((tick(&driver), driver.editor.mode(), position(&driver, "hero").x), (24, Mode::Pause, 160.0));
    assert!(driver.notice().starts_with("Tick 25 fails: ") && driver.notice().contains("NaN"), "{}", driver.notice());
    assert_eq!(tick(go_to(&mut driver, 3)), 3);
    assert_eq!(tick(driver.click("go to failure").tap(Key::F10)), 24);

    delete(&mut driver, "floor");
    assert_eq!(tick(driver.tap(Key::F10).tap(Key::F10)), 26);
    assert!(!driver.sees("fails"));
    assert_eq!(tick(driver.shortcut('z').settle()), 24);
    assert!(driver.sees("Tick 25 fails"));
}

/// With a state, a machine and a goal that follow the hero's walk.
pub(crate) fn eventful(yard: &Yard) -> Game {
    fn follow(heroes: Query<(&Transform, Option<&mut MachineState>)>, mut states: ResMut<GameStates>, time: Time) {
        heroes
            .into_iter()
            .filter_map(|(_, mood)| mood)
            .filter(|_| time.tick() == 39)
            .for_each(|mood| mood.request("tired"));
        if time.tick() == 49 {
            states.push("resting");
        }
    }

    fn watch(mut commands: Commands) {
        commands.spawn((verbatick_ecs::Name::new("dog"), Transform::at(vec2(80.0, 280.0)), MachineState::of("mood")));
    }

    let mood = Machine::new(["keen", "tired"]).requested(["tired"]);
    let game = yard.game().state("walking", GameState::new()).state("resting", GameState::new()).machine("mood", mood);
    let is_far = |world: &verbatick_ecs::World| {
        world.query::<&Transform>().with::<Health>().into_iter().any(|hero| hero.position.x > 189.0)
    };
    game.startup(watch).system(follow).goal("far", is_far)
}

#[test]
fn tracks_tell_of_inputs_states_machines_goals_and_events() {
    let yard = Yard::new();
    let mut driver = edit(eventful(&yard));
    play(&mut driver, 90);
    let landed =
        (1..90).find(|_| driver.tap(Key::Comma).world().events::<verbatick_core::Collision>().next().is_some());
    let landed = 90 - landed.unwrap();
    for (track, tick, text) in [
        ("move", 20, "Ticks 11 to 30\n+1"),
        ("game state", 70, "Ticks 50 to 90\nwalking › resting"),
        ("mood", 40, "Tick 40\ndog: from keen to tired"),
        ("far", 60, "Ticks 25 to 90\nreached"),
        ("collision", landed, "box"),
    ] {
        let place = spot(&driver, &format!("track {track}"), tick, 90);
        assert_tip(&mut driver, place, text);
    }
    let place = spot(&driver, "track mood", 40, 90);
    assert_eq!(tick(driver.click_at(place)), 40);
}

#[test]
fn a_long_way_back_is_spread_over_frames_and_the_next_step_back_is_short() {
    use std::sync::atomic::{AtomicU32, Ordering};

    static TICKS: AtomicU32 = AtomicU32::new(0);
    fn count(_: Query<&Health, With<Transform>>) {
        TICKS.fetch_add(1, Ordering::Relaxed);
        std::thread::sleep(Duration::from_millis(3));
    }

    let yard = Yard::new();
    let mut driver = edit(yard.game().system(count));
    play(&mut driver, 120);
    delete(go_to(&mut driver, 2), "box");
    driver.editor.hear(Input::Press(Key::End.into()));
    driver.editor.advance(Duration::ZERO, &mut |_| {});
    assert!((3..120).contains(&tick(&driver)) && driver.editor.is_busy());
    assert_eq!(tick(driver.release(Key::End).settle()), 120);

    TICKS.store(0, Ordering::Relaxed);
    assert_eq!((tick(driver.tap(Key::Comma)), TICKS.load(Ordering::Relaxed)), (119, 7));
}
