use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{Component, Res, from_value, to_value};

use crate::{blank, run, start};

#[derive(Clone, Serialize, Deserialize)]
struct OldHealth {
    current: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Lives(u32);

fn old_save() -> SavedState {
    let mut sim =
        start(blank().component::<OldHealth>("health").resource_with("lives", Lives(3)).system(|_: Res<Lives>| {}));
    sim.world_mut().spawn((OldHealth { current: 40 },));
    run(&mut sim, 5);
    sim.save_state().unwrap()
}

fn newer() -> Game {
    blank().resource_with("lives", Lives(9))
}

fn load<T: Component>(game: Game, save: &SavedState) -> (Sim, T) {
    let mut sim = start(game);
    sim.load_state(save).unwrap();
    let component = sim.world().query::<&T>().single().unwrap().clone();
    (sim, component)
}

#[test]
fn a_field_can_be_added() {
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Health {
        shield: u32,
        current: u32,
    }

    let (sim, health) = load::<Health>(newer().component_with_defaults::<Health>("health"), &old_save());
    assert_eq!((sim.tick(), health), (5, Health { shield: 0, current: 40 }));
}

#[test]
fn a_resource_keeps_its_saved_value_when_its_initial_one_changes() {
    let (sim, _) = load::<OldHealth>(newer().component::<OldHealth>("health"), &old_save());
    assert_eq!(sim.world().resource::<Lives>(), &Lives(3));
}

#[test]
fn a_component_can_be_renamed_or_removed() {
    let game = newer().component::<OldHealth>("vigour").renamed("health", "hp").renamed("hp", "vigour");
    assert_eq!(load::<OldHealth>(game, &old_save()).1.current, 40);

    let mut sim = start(newer().removed("health"));
    sim.load_state(&old_save()).unwrap();
    assert_eq!(sim.world().len(), 1);
}

#[test]
fn migrations_run_once_each_and_in_order() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Health(f32);

    let second = || {
        let game = newer().component::<Health>("health");
        game.migration("health", |old| to_value(&Health(from_value::<OldHealth>(&old)?.current as f32)))
    };
    let third = || second().migration("health", |old| to_value(&Health(from_value::<Health>(&old)?.0 / 100.0)));
    let (at_second, health) = load::<Health>(second(), &old_save());
    assert_eq!(health, Health(40.0));
    assert_eq!(load::<Health>(third(), &old_save()).1, Health(0.4));
    let (at_third, health) = load::<Health>(third(), &at_second.save_state().unwrap());
    assert_eq!(health, Health(0.4));

    let refusal = start(second()).load_state(&at_third.save_state().unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "\"health\" was saved at version 3, and this build has 2");
}

#[test]
fn a_refused_load_names_the_cause_and_changes_nothing() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Health {
        current: String,
    }

    for (game, cause) in
        [(newer(), "`health` is not registered"), (newer().component::<Health>("health"), "health.current: ")]
    {
        let mut sim = start(game);
        sim.world_mut().spawn((Transform::IDENTITY, Body::dynamic()));
        run(&mut sim, 2);
        let before = sim.world().hash_exact().unwrap();
        let message = sim.load_state(&old_save()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(sim.world().hash_exact().unwrap(), before);
    }
}

#[test]
fn physics_caches_of_another_version_are_rebuilt() {
    use verbatick_ecs::Value;
    use verbatick_math::vec2;

    let mut sim = start(blank());
    sim.world_mut().spawn((Transform::at(vec2(0.0, 30.0)), Collider::rect(200.0, 20.0)));
    let ball = sim.world_mut().spawn((Transform::IDENTITY, Body::dynamic(), Collider::circle(5.0)));
    run(&mut sim, 5);
    let Value::Struct(mut fields) = to_value(&sim.save_state().unwrap()).unwrap() else { unreachable!() };
    for (name, value) in &mut fields {
        match &**name {
            "physics_version" => *value = to_value(&(9, 9, 9)).unwrap(),
            "physics" => *value = to_value(b"another layout").unwrap(),
            _ => {}
        }
    }
    let mut loaded = start(blank());
    loaded.load_state(&from_value(&Value::Struct(fields)).unwrap()).unwrap();
    assert_eq!(loaded.hash().unwrap(), sim.hash().unwrap());
    run(&mut loaded, 60);
    crate::assert_near(loaded.world().get::<Transform>(ball).unwrap().position, vec2(0.0, 15.0), 0.1);
}

#[test]
fn migrations_follow_a_rename_and_harmful_ones_are_refused_at_start_up() {
    let doubling = |game: Game| {
        game.migration("health", |old| to_value(&OldHealth { current: 2 * from_value::<OldHealth>(&old)?.current }))
    };
    let renamed = || doubling(newer().component::<OldHealth>("vigour")).renamed("health", "vigour");
    let (second, _) = load::<OldHealth>(doubling(newer().component::<OldHealth>("health")), &old_save());
    let (third, health) = load::<OldHealth>(renamed(), &second.save_state().unwrap());
    assert_eq!(health.current, 80);
    assert_eq!(
        [old_save(), third.save_state().unwrap()].map(|save| load::<OldHealth>(renamed(), &save).1.current),
        [80; 2]
    );

    let message = Sim::new(&newer().removed("lives").migration("lievs", Ok), 0).unwrap_err().to_string();
    assert!(message.contains("\"lives\" is registered") && message.contains("did you mean \"lives\""), "{message}");
}
