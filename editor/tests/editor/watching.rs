//! Following a field over a run: plots, and what last changed it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_core::{Game, Key, Time, Transform};
use verbatick_ecs::{Commands, Name, Query};
use verbatick_editor::Driver;
use verbatick_math::{Vec2, vec2};

use crate::pictures::golden;
use crate::replays::{recorded, sting};
use crate::timeline::{assert_tip, delete, eventful, go_to, play, spot, tick};
use crate::yard::{Health, Yard, edit, named, select};

fn choose<'a>(driver: &'a mut Driver, field: &str, command: &str) -> &'a mut Driver {
    driver.click(&format!("menu {field}")).click(command).settle()
}

#[track_caller]
fn assert_plotted(driver: &mut Driver, field: &str, last: u64, values: &[(u64, &str)]) {
    for (tick, value) in values {
        let place = spot(driver, &format!("plot {field}"), *tick, last);
        assert_tip(driver, place, &format!("Tick {tick}\n{value}"));
    }
}

#[test]
fn a_plot_covers_the_ticks_before_it_was_asked_for_and_follows_edits() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    play(&mut driver, 200);
    select(&mut driver, "hero");
    choose(&mut driver, "transform.position", "Plot x");
    assert_plotted(&mut driver, "transform.position.x", 200, &[(1, "160"), (15, "170"), (199, "200")]);

    go_to(&mut driver, 130).enter("transform.position.x", "20.5").settle();
    assert_plotted(&mut driver, "transform.position.x", 200, &[(129, "200"), (131, "20.5")]);
    delete(go_to(&mut driver, 20), "hero");
    assert!(driver.settle().sees("absent") && driver.sees("Tick 131 fails: an edit cannot be made"));
    driver.shortcut('z').shortcut('z').settle();
    assert_plotted(&mut driver, "transform.position.x", 200, &[(131, "200")]);
    assert!(!driver.click("unplot transform.position.x").sees("plot transform.position.x"));
}

#[derive(Clone, Serialize, Deserialize)]
enum Lid {
    Ajar { by: f32 },
}

#[derive(Clone, Serialize, Deserialize)]
struct Chest {
    lid: Option<Lid>,
    slots: Vec<Vec2>,
    coins: BTreeMap<String, u64>,
}

#[test]
fn a_number_is_found_in_options_variants_lists_and_maps() {
    fn fill(mut commands: Commands) {
        let coins = [("gold".into(), 0), ("old iron".into(), 0)].into();
        commands
            .spawn((Name::new("chest"), Chest { lid: Some(Lid::Ajar { by: 0.0 }), slots: vec![Vec2::ZERO; 2], coins }));
    }
    fn grow(chests: Query<&mut Chest>, time: Time) {
        let now = time.tick() + 1;
        for chest in chests {
            (chest.lid, chest.slots[1].y) = (Some(Lid::Ajar { by: now as f32 / 4.0 }), -(now as f32));
            chest.coins.values_mut().zip([2, 3]).for_each(|(count, each)| *count = each * now);
        }
    }

    let mut driver = edit(Game::new("loft", 64, 64).component::<Chest>("game.chest").startup(fill).system(grow));
    play(&mut driver, 40);
    select(&mut driver, "chest");
    for (row, command, part, value) in [
        ("lid.Ajar.by", "Plot", "", "2.5"),
        ("slots[1]", "Plot y", ".y", "-10"),
        ("coins.gold", "Plot", "", "20"),
        ("coins[\"old iron\"]", "Plot", "", "30"),
    ] {
        let (row, field) = (format!("game.chest.{row}"), format!("game.chest.{row}{part}"));
        assert_plotted(choose(&mut driver, &row, command), &field, 40, &[(10, value)]);
        driver.click(&format!("unplot {field}"));
    }
}

#[test]
fn the_last_change_names_its_tick_and_its_system_or_an_edit() {
    let yard = Yard::new();
    let mut driver = edit(yard.game().system(sting));
    play(&mut driver, 150);
    select(&mut driver, "hero");
    let mut answer = |at: u64, field: &str| {
        let sights = choose(go_to(&mut driver, at), field, "Last change").sights();
        sights
            .into_iter()
            .find_map(|(text, _)| text.strip_prefix(&format!("hero: {field} ")).map(String::from))
            .unwrap()
    };
    assert_eq!(answer(150, "health.current"), "was last changed at tick 41 by `sting`, from 7 to 5");
    assert_eq!(answer(41, "health.current"), "was last changed at tick 41 by `sting`, from 7 to 5");
    assert_eq!(answer(40, "health.current"), "did not change from the start to tick 40");
    assert_eq!(
        answer(99, "transform.position"),
        "was last changed at tick 30 by `walk`, from (198, 284) to (200, 284)"
    );
    assert_eq!(tick(driver.click("go to change")), 30);

    go_to(&mut driver, 60).enter("health.current", "9");
    for at in [60, 140] {
        assert!(
            choose(go_to(&mut driver, at), "health.current", "Last change").sees("at tick 60 by an edit, from 5 to 9")
        );
    }
    assert!(!driver.click("close answer").sees("was last changed"));
}

#[test]
fn a_drag_during_play_is_one_step_however_many_ticks_it_lasts() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "hero");
    let health = |driver: &Driver| driver.world().get::<Health>(named(driver, "hero")).unwrap().current;
    let field = driver.tap(Key::F5).find("health.current").center();
    let dragged = health(driver.drag(field, field + vec2(80.0, 0.0)).tap(Key::F5));
    assert!(dragged > 7);
    assert_eq!(health(driver.shortcut('z')), 7);
    assert!(!driver.sees("track edits"));
    assert_eq!(health(driver.shortcut('y')), dragged);
    assert_eq!(health(driver.tap(Key::Home)), 7);
}

#[test]
fn a_divergence_is_marked_in_the_inspector_and_over_the_tracks() {
    let yard = Yard::new();
    let path = recorded(&yard, eventful(&yard));
    let mut driver = edit(eventful(&yard).system(sting));
    driver.editor.open_replay(&path, None, None).unwrap();
    assert!(driver.settle().wait(3).sees("7 in the recording, at tick 90"));
    assert!(!go_to(&mut driver, 40).sees("in the recording"));
    choose(driver.click("go to divergence"), "transform.position", "Plot x");
    choose(&mut driver, "health.current", "Last change");
    driver.send(verbatick_editor::Input::Pointer(None)).wait(2);
    golden(&mut driver, "timeline");
}

#[test]
fn a_crowd_is_scrubbed_and_edited() {
    fn gather(mut commands: Commands) {
        (0..100_000).for_each(|place| _ = commands.spawn((Health { current: place },)));
        commands.spawn((Name::new("last"), Health { current: 0 }, Transform::IDENTITY));
    }
    fn age(ones: Query<(&mut Health, &Transform)>) {
        ones.into_iter().for_each(|(health, _)| health.current += 1);
    }

    let mut driver = edit(Game::new("crowd", 64, 64).component::<Health>("health").startup(gather).system(age));
    play(&mut driver, 20);
    let last = named(&driver, "last");
    assert_eq!(go_to(&mut driver, 9).world().get::<Health>(last), Some(&Health { current: 9 }));
    driver.click("row 0v1").tap(Key::Delete).tap(Key::End);
    assert_eq!((driver.world().len(), driver.world().get::<Health>(last)), (100_000, Some(&Health { current: 20 })));
}
