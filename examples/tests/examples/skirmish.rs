use verbatick::Failure;
use verbatick::prelude::*;
use verbatick::replay::{Checks, verify};
use verbatick_examples::skirmish::{BANNERS, Battle, FIELD, Health, Kind, MINIMAP, Order, Selected, Side, Unit, game};

/// In view units, around the middle one of blue's three companies as it musters.
const AROUND_COMPANY: [Vec2; 2] = [vec2(280.0, 195.0), vec2(440.0, 345.0)];

fn start() -> Result<Harness, Failure> {
    crate::start(game(), Seed(1))
}

fn on_minimap(at: Vec2) -> Vec2 {
    MINIMAP.min + at / FIELD * MINIMAP.size()
}

fn selected(play: &Harness) -> Vec<(Unit, Order, Vec2)> {
    let troops = play.world().query::<(&Unit, &Order, &Transform)>().with::<Selected>();
    troops.iter().map(|(unit, order, pose)| (*unit, *order, pose.position)).collect()
}

fn everyone(play: &Harness) -> Vec<(Entity, Vec2, f32)> {
    let units = play.world().query::<(Entity, &Transform, &Health)>();
    units.iter().map(|(entity, pose, health)| (entity, pose.position, health.0)).collect()
}

fn charge(play: &mut Harness, at: Vec2) -> Result<&mut Harness, Failure> {
    play.press("everyone")?.press("attack_move")?.click("select", on_minimap(at))
}

#[test]
fn a_box_a_click_and_the_keys_select() -> TestResult {
    let mut play = start()?;
    assert_eq!(everyone(&play).len(), 500 + 2);
    let company = selected(play.drag(AROUND_COMPANY[1], AROUND_COMPANY[0])?);
    assert_eq!(company.len(), 83);
    assert!(company.iter().all(|(unit, ..)| (unit.side, unit.company) == (Side::Blue, 1)));

    let one = View::of(play.world()).to_view(company[0].2);
    assert_eq!(selected(play.click("select", one)?).len(), 1);
    assert!(selected(play.click("select", vec2(700.0, 270.0))?).is_empty());
    assert!(selected(play.press("riders")?).iter().all(|(unit, ..)| unit.kind == Kind::Rider));
    assert_eq!(selected(play.hold("add", 1.0).press("pikes")?).len(), 50 + 100);
    Ok(())
}

#[test]
fn the_selected_move_attack_move_attack_and_stop() -> TestResult {
    let mut play = start()?;
    let all = |play: &Harness, wanted: &dyn Fn(Order) -> bool| selected(play).iter().all(|troop| wanted(troop.1));
    let (pointer, goal) = (vec2(540.0, 270.0), vec2(540.0, 540.0));
    play.drag(AROUND_COMPANY[0], AROUND_COMPANY[1])?.click("order", pointer)?;
    assert!(all(&play, &|order| matches!(order, Order::Move(_))));
    assert_eq!(play.world().query::<&Order>().iter().filter(|order| **order != Order::Guard).count(), 83);
    let arrived = selected(play.hold("hurry", 1.0).wait(60)?);
    assert!(all(&play, &|order| order == Order::Guard));
    assert!((arrived.iter().map(|troop| troop.2).sum::<Vec2>() / 83.0).distance(goal) < 10.0);

    play.press("attack_move")?.click("select", vec2(800.0, 270.0))?;
    assert!(selected(&play).len() == 83 && all(&play, &|order| matches!(order, Order::AttackMove(_))));
    play.click("order", on_minimap(Side::Red.keep()))?;
    let is_keep = |foe| play.world().get::<Unit>(foe).is_some_and(|unit| unit.kind == Kind::Keep);
    assert!(all(&play, &|order| matches!(order, Order::Attack(foe) if is_keep(foe))));
    assert!(all(play.press("stop")?, &|order| order == Order::Guard));
    Ok(())
}

#[test]
fn the_keys_the_edges_and_the_minimap_scroll() -> TestResult {
    let mut play = start()?;
    let corner = |play: &Harness| View::of(play.world()).to_world(Vec2::ZERO).round();
    assert_eq!(corner(play.hold("scroll_x", 1.0).wait(6)?.release("scroll_x")), vec2(70.0, 270.0));
    assert_eq!(corner(play.point_at(vec2(500.0, 2.0)).wait(6)?), vec2(70.0, 200.0));
    assert_eq!(corner(play.click("select", on_minimap(FIELD - 10.0))?), vec2(960.0, 540.0));
    Ok(())
}

#[test]
fn a_battle_that_is_saved_from_the_menu_goes_on_alike_in_a_later_run() -> TestResult {
    let mut first = start()?;
    charge(first.hold("hurry", 1.0), BANNERS[1])?.wait(130)?.release("hurry").press("pause")?;
    assert!(first.click_on("Save or load")?.wait(1)?.click_on("load 2").is_err(), "an empty slot cannot be loaded");
    let saved = everyone(first.click_on("save 2")?.wait(1)?);
    assert!(saved.len() < 502, "nobody has fallen yet");
    let note = first.widget("note 2")?.text().to_owned();
    assert!(note.ends_with("at 0:13"), "{note}");

    let mut second = Harness::with_storage(game(), Seed(2), first.storage())?;
    assert_eq!(second.click_on("Save or load")?.wait(1)?.widget("note 2")?.text(), note);
    second.click_on("load 2")?.wait(1)?;
    assert_eq!((everyone(&second), second.resource::<GameStates>().current()), (saved, "playing"));
    let chosen = |play: &Harness| selected(play).into_iter().map(|troop| (troop.1, troop.2)).collect::<Vec<_>>();
    assert_eq!(chosen(&second), chosen(&first));
    assert_eq!(everyone(second.wait(20)?), everyone(first.click_on("load 2")?.wait(21)?));
    assert!(verify(&game(), &second.replay()?, Checks::All, &mut |_| {})?.passed());
    Ok(())
}

#[test]
fn two_banners_and_then_the_keep_win() -> TestResult {
    let mut play = start()?;
    charge(play.hold("hurry", 1.0), BANNERS[1])?.click("select", on_minimap(BANNERS[1] + vec2(100.0, 0.0)))?;
    play.wait(138)?.golden("skirmish")?;
    play.wait(110)?;
    charge(&mut play, BANNERS[0])?.wait(200)?;
    charge(&mut play, Side::Red.keep())?.click("select", on_minimap(Side::Red.keep()))?;
    play.until(400, |world| world.resource::<Battle>().winner.is_some())?;
    assert_eq!(play.resource::<Battle>().winner, Some(Side::Blue));
    assert!(play.widgets().find("Victory").is_some());
    crate::keep_replay(play.wait(20)?, "skirmish/keep.replay")
}

#[test]
fn a_rush_past_the_banners_loses_and_the_battle_can_begin_again() -> TestResult {
    let mut play = start()?;
    let fresh = everyone(&play).len();
    play.hold("hurry", 1.0).press("everyone")?.click("order", on_minimap(Side::Red.keep()))?;
    play.until(600, |world| world.resource::<GameStates>().is("lost"))?;
    let keeps = play.world().query::<(&Unit, &Health)>();
    let keeps = keeps.iter().filter(|(unit, _)| unit.kind == Kind::Keep).map(|(unit, health)| (unit.side, health.0));
    assert_eq!(keeps.collect::<Vec<_>>(), [(Side::Red, 4000.0)]);
    assert_eq!(everyone(play.click_on("Again")?).len(), fresh);
    assert_eq!(play.resource::<Battle>().winner, None);
    Ok(())
}
