use verbatick_core::{Key, Mode, SaveReply, SaveSlots, Transform};
use verbatick_ecs::{Query, With};

use crate::yard::{Health, Yard, edit, hash, named, position, select};

#[test]
fn time_stands_still_but_in_play_and_a_step_is_one_tick() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    assert_eq!((driver.wait(20).editor.mode(), driver.editor.sim().tick()), (Mode::Edit, 0));
    assert_eq!((driver.click("Step").editor.mode(), driver.editor.sim().tick()), (Mode::Pause, 1));
    assert_eq!(driver.tap(Key::F10).wait(20).editor.sim().tick(), 2);
    assert_eq!(driver.click("Play").editor.mode(), Mode::Play);
    let (tick, start) = (driver.editor.sim().tick(), position(&driver, "hero"));
    driver.hold(Key::Right).wait(9);
    assert_eq!((driver.editor.sim().tick(), position(&driver, "hero").x), (tick + 10, start.x + 20.0));
    let tick = driver.release(Key::Right).click("Pause").editor.sim().tick();
    assert_eq!(driver.wait(20).editor.sim().tick(), tick);
}

#[test]
fn stopping_restores_the_edited_level_exactly_with_its_history() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    let opened = hash(&driver);
    select(&mut driver, "box");
    let (edited, selected) = (hash(driver.shortcut('d')), driver.selected());
    driver.tap(Key::F5).hold(Key::Right).wait(30).release(Key::Right).tap(Key::F5);
    assert!(position(&driver, "box").y > 150.0);
    select(&mut driver, "floor");
    assert_eq!(driver.tap(Key::Delete).world().find("floor"), None);
    driver.hold(Key::ShiftLeft).tap(Key::F5).release(Key::ShiftLeft);
    assert_eq!((driver.editor.mode(), hash(&driver), driver.selected()), (Mode::Edit, edited, selected));
    assert_eq!(hash(driver.shortcut('z')), opened);
}

#[test]
fn a_system_runs_in_its_modes_alone() {
    fn lift(walkers: Query<&mut Transform, With<Health>>) {
        walkers.into_iter().for_each(|walker| walker.position.y = 200.0);
    }
    fn heal(walkers: Query<&mut Health>) {
        walkers.into_iter().for_each(|health| health.current += 1);
    }
    fn swell(walkers: Query<&mut Transform, With<Health>>) {
        walkers.into_iter().for_each(|walker| walker.scale *= 3.0);
    }

    let yard = Yard::new();
    let game = yard.game().system_in([Mode::Edit], lift).system_in([Mode::Play], heal).system_in([Mode::Pause], swell);
    let mut driver = edit(game);
    let seen = |driver: &verbatick_editor::Driver| {
        let (world, hero) = (driver.world(), named(driver, "hero"));
        let pose = world.get::<Transform>(hero).unwrap();
        (pose.position.y, pose.scale.x, world.get::<Health>(hero).unwrap().current)
    };
    assert_eq!(seen(driver.wait(5)), (200.0, 1.0, 7));
    assert_eq!(seen(driver.click("Step").click("Step")), (200.0, 3.0, 9), "what a pause changes is only shown");
    assert_eq!(seen(driver.click("Play")).1, 1.0);
}

#[test]
fn a_panic_in_the_game_pauses_it_and_loses_no_edit() {
    fn trip(time: verbatick_core::Time) {
        assert!(time.tick() < 5, "the planted panic");
    }

    let yard = Yard::new();
    let mut driver = edit(yard.game().system(trip));
    select(&mut driver, "box");
    let edited = hash(driver.shortcut('d'));
    assert_eq!(driver.click("Play").wait(10).editor.mode(), Mode::Pause);
    assert!(driver.notice().contains("the planted panic"), "{}", driver.notice());
    assert_eq!(hash(driver.click("Stop")), edited);
}

#[test]
fn the_answers_about_saves_become_part_of_the_run() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    driver.editor.set_save_host(|sim, input| {
        let slots = [("quick".into(), format!("after {}", sim.tick()))].into();
        input.set_save_reply(Some(SaveReply { slots, ..SaveReply::default() }.into()));
    });
    let note =
        |driver: &verbatick_editor::Driver| driver.world().resource::<SaveSlots>().note("quick").map(String::from);
    assert_eq!(note(driver.click("Step").click("Step")).unwrap(), "after 1");
    let scrubber = driver.find("scrubber");
    assert_eq!(note(driver.drag(scrubber.center(), scrubber.min)), None);
    assert_eq!(note(driver.click("Step")).unwrap(), "after 0");
}

#[test]
fn control_and_a_letter_edit_nothing_while_a_game_that_binds_control_has_the_keys() {
    let yard = Yard::new();
    let mut driver = edit(yard.game().button("crouch", Key::ControlLeft));
    select(&mut driver, "box");
    let count = driver.world().len();
    assert_eq!(driver.tap(Key::F5).shortcut('d').world().len(), count);
    assert_eq!(driver.tap(Key::F5).shortcut('d').world().len(), count + 1);
}
