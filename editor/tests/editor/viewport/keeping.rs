//! Edit, write, load and compare.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Serialize;
use verbatick_core::{
    Camera, Collider, FromScene, Game, Key, Mode, PathFollower, Sim, Sprite, Transform, Trigger, WorldEdit,
};
use verbatick_ecs::{Entity, Value, World, to_value};
use verbatick_editor::Driver;
use verbatick_import::{WrittenScene, write_edited_scene};
use verbatick_math::{Vec2, vec2};

use super::{Home, InWorld, Rules, WORKSHOP, edit_hills, hills, hills_game};
use crate::yard::{Yard, select};

/// The lines of `text` that `other` lacks.
fn only_in<'a>(text: &'a str, other: &str) -> Vec<&'a str> {
    let lines = text.lines().map(|line| line.trim().trim_end_matches(','));
    lines.filter(|line| !other.contains(line)).collect()
}

/// The lines that saving adds to the platformer's level after some work, and how many it takes away.
fn saved_after(work: impl FnOnce(&mut Driver)) -> (Vec<String>, usize) {
    let yard = hills();
    let (before, mut driver) = (yard.text(), edit_hills(&yard));
    work(&mut driver);
    assert_eq!(driver.shortcut('s').notice(), "Saved level.json");
    assert_eq!(objects(edit_hills(&yard).world()), objects(driver.world()));
    let after = yard.text();
    (only_in(&after, &before).into_iter().map(String::from).collect(), only_in(&before, &after).len())
}

/// All that each object of the level has, to four decimals, with what an actor works out from its place left out.
fn objects(world: &World) -> Vec<String> {
    fn describe(world: &World, entity: Entity) -> String {
        let is_derived = |name: &&str| ["children", "parent", "from_scene", "world_transform", "home"].contains(name);
        let names = world.components_of(entity).filter(|name| !is_derived(name) && !name.starts_with("verbatick."));
        let values = names.map(|name| format!("{name} {:.4?}", world.get_value(entity, name).unwrap().unwrap()));
        let mut children: Vec<_> = world.children(entity).iter().map(|child| describe(world, *child)).collect();
        children.sort();
        let jump = world.get::<Home>(entity).map(|home| home.jump);
        format!("{} {jump:?} {children:?}", values.collect::<Vec<_>>().join(" ")).replace("-0.0000", "0.0000")
    }

    let roots = world.query::<(Entity, &FromScene)>().into_iter().filter(|(it, _)| world.parent(*it).is_none());
    let mut all: Vec<_> =
        roots.filter_map(|(it, origin)| Some(format!("{} {}", origin.layer?, describe(world, it)))).collect();
    all.sort();
    all
}

#[test]
fn a_size_is_saved_as_the_objects_own() {
    let (lines, gone) = saved_after(|driver| {
        driver.click_on(352.0, 624.0).pull("handle right", vec2(64.0, 0.0));
        driver.click_on(112.0, 688.0).pull("handle top right", vec2(18.0, -32.0));
        driver.click_on(1230.0, 612.0).pull("handle left", vec2(-18.0, 0.0));
    });
    let expected = [
        r#"{"prefab": "ledge", "x": 384, "y": 624, "width": 192, "height": 32}"#,
        r#"{"prefab": "bee", "x": 1221, "y": 612, "width": 50, "height": 50}"#,
        r#"{"id": "hero", "prefab": "hero", "x": 121, "y": 672, "properties": {"jumpHeight": 120}, "width": 50, "height": 64}"#,
    ];
    assert_eq!((lines, gone), (expected.map(String::from).into(), 3));
}

#[test]
fn a_path_is_saved_where_it_was_written() {
    let (lines, gone) = saved_after(|driver| {
        driver.drag_from(vec2(1504.0, 648.0), vec2(0.0, -48.0)).pull("point 1", vec2(44.0, 0.0));
    });
    let line = r#"{"id": "ferry", "prefab": "lift", "x": 1504, "y": 600, "width": 128, "height": 16, "properties": {"path": {"points": [{"x": 1504, "y": 600}, {"x": 1900, "y": 600}], "speed": 130, "waitTime": 700}}}"#;
    assert_eq!((lines, gone), (vec![line.into()], 1));
}

#[test]
fn new_objects_and_copies_leave_to_their_actors_what_those_work_out() {
    let (lines, gone) = saved_after(|driver| {
        driver.click("prefab bee").click_on(500.0, 300.0).drag_from(vec2(500.0, 300.0), vec2(100.0, 0.0));
        driver.click("prefab coin").click_on(800.0, 300.0);
        select(driver.enter("search", "hero"), "hero");
        driver.shortcut('d').hold(Key::ShiftLeft).tap(Key::Right).release(Key::ShiftLeft);
    });
    let expected = [
        r#"{"prefab": "bee", "x": 600, "y": 300}"#,
        r#"{"prefab": "coin", "x": 800, "y": 300, "width": 24, "height": 24}"#,
        r#"{"prefab": "hero", "x": 122, "y": 688, "properties": {"jumpHeight": 120}}"#,
    ];
    assert_eq!((lines, gone), (expected.map(String::from).into(), 0));
}

#[test]
fn a_component_that_is_written_whole_has_what_its_actor_makes_of_the_new_place() {
    let (lines, _) = saved_after(|driver| {
        driver.drag_from(vec2(112.0, 688.0), vec2(100.0, 0.0)).enter("home.jump", "50");
    });
    assert!(lines[0].ends_with(r#""components": {"home": {"place": [212, 688], "jump": 50}}}"#), "{lines:?}");
}

/// A level that takes edits as the editor's does.
struct Bench {
    sim: Sim,
    opened: World,
    spawns: Vec<WorldEdit>,
}

impl Bench {
    fn new(game: &Game) -> Self {
        let sim = Sim::new(&game.clone().reloadable(), 0).unwrap();
        Self { opened: sim.world().clone(), sim, spawns: Vec::new() }
    }

    fn named(&self, name: &str) -> Entity {
        self.sim.world().find(name).unwrap()
    }

    fn edit(&mut self, edit: WorldEdit) -> Option<Entity> {
        let made = edit.apply(self.sim.world_mut()).unwrap();
        self.sim.refresh(Mode::Edit).unwrap();
        self.spawns.extend(matches!(edit, WorldEdit::Spawn { .. }).then_some(edit));
        made
    }

    fn set(&mut self, entity: Entity, component: &str, value: &impl Serialize) {
        self.edit(WorldEdit::Set { entity, component: component.into(), value: to_value(value).unwrap() });
    }

    fn spawn(&mut self, prefab: &str, layer: u32) -> Entity {
        self.edit(WorldEdit::Spawn { prefab: Some(prefab.into()), position: vec2(5.0, 6.0), layer }).unwrap()
    }

    fn save(&self, yard: &Yard) -> WrittenScene {
        let written = write_edited_scene(self.sim.world(), &self.opened, &self.spawns).unwrap();
        std::fs::write(yard.level(), &written.text).unwrap();
        written
    }
}

#[test]
fn resources_keep_their_edits_and_not_what_actors_did_to_them() {
    let yard = hills();
    let mut bench = Bench::new(&hills_game(&yard));
    bench.spawn("coin", 1);
    let value = Value::record([("lives", Value::UInt(5)), ("boss", to_value(&Some(bench.named("bee"))).unwrap())]);
    bench.edit(WorldEdit::SetResource { name: "rules".into(), value });
    let written = bench.save(&yard);
    assert!(
        written.text.contains(r#""resources": {"rules": {"lives": 5, "boss": {"$object": 1}}}"#),
        "{}",
        written.text
    );

    let mut bench = Bench::new(&hills_game(&yard));
    assert_eq!(bench.sim.world().resource::<Rules>(), &Rules { lives: 5, coins: 13, boss: Some(bench.named("bee")) });
    bench.edit(WorldEdit::Despawn(bench.named("bee")));
    let written = bench.save(&yard);
    assert!(written.text.contains(r#"{"lives": 5, "boss": null}"#) && written.left_out.is_empty(), "{written:?}");
}

#[test]
fn what_has_no_place_is_named() {
    let left_out = |yard: Yard, game: fn(&Yard) -> Game, work: fn(&mut Bench, Entity)| {
        let mut bench = Bench::new(&game(&yard));
        let camera = bench.sim.world().query::<Entity>().with::<Camera>().single();
        work(&mut bench, camera.unwrap_or(Entity::PLACEHOLDER));
        let [line] = &bench.save(&yard).left_out[..] else { panic!("{:?}", bench.save(&yard).left_out) };
        line.rsplit(": ").next().unwrap().to_owned()
    };
    let in_hills = |work| left_out(hills(), hills_game, work);
    assert_eq!(
        in_hills(|it, camera| it.set(camera, "camera", &Camera::default())),
        "it has changed, and is no object of the file"
    );
    assert_eq!(
        in_hills(|it, camera| _ = it.edit(WorldEdit::Despawn(camera))),
        "it is gone, and is no object of the file"
    );
    assert_eq!(
        in_hills(|it, camera| _ = it.edit(WorldEdit::Duplicate(camera))),
        "it is a copy of what is no object of the file"
    );
    assert_eq!(
        in_hills(|it, _| it.set(it.named("ferry"), "transform", &Transform::IDENTITY)),
        "it has moved, but its path or its target says where it starts"
    );
    let in_workshop = |work| left_out(Yard::with_level(WORKSHOP), Yard::game, work);
    let moved_part = in_workshop(|it, _| {
        let lamp = it.spawn("lamp", 0);
        it.set(it.sim.world().children(lamp)[0], "transform", &Transform::IDENTITY);
    });
    assert_eq!(moved_part, "it has changed, and belongs to a prefab or a map");
}

#[test]
fn a_child_that_leaves_its_parent_goes_on_referring_to_it() {
    let child = r#"{"id": "eye", "components": {"camera": {"target": {"$object": ".."}}}}"#;
    let level = format!(
        r#"{{"version": 1, "type": "level", "layers": [{{"objects": [{{"x": 0, "y": 0, "children": [{child}]}}]}}]}}"#
    );
    let yard = Yard::with_level(&level);
    let mut bench = Bench::new(&yard.game());
    bench.edit(WorldEdit::Reparent { entity: bench.named("eye"), parent: None });
    bench.save(&yard);
    let again = Bench::new(&yard.game());
    let (world, eye) = (again.sim.world(), again.named("eye"));
    assert!(
        world.parent(eye).is_none() && world.get::<Camera>(eye).unwrap().target.is_some_and(|target| target != eye)
    );
}

/// One edit of the kinds that the editor makes.
fn act(bench: &mut Bench, (kind, which, amount): (u8, usize, u8)) {
    let world = bench.sim.world().clone();
    let all = world.query::<(Entity, &FromScene)>().into_iter();
    let mut all: Vec<_> =
        all.filter(|(it, origin)| origin.layer.is_some() && world.name(*it) != Some("bulb")).map(|it| it.0).collect();
    // Mostly the last few, which are those with actors, and the new ones.
    all.reverse();
    let paths = all.iter().copied().filter(|it| world.has::<PathFollower>(*it));
    let pool: Vec<_> = all.iter().copied().take(6).chain(paths).collect();
    let (entity, other, number) =
        (pool[which % pool.len()], all[usize::from(amount) % all.len()], f32::from(amount) + 0.5);
    let (mut local, path) = (*world.get::<Transform>(entity).unwrap(), world.get::<PathFollower>(entity).cloned());
    let remove = |component: &str| WorldEdit::Remove { entity, component: component.into() };
    match (kind, path) {
        (0 | 1, Some(mut path)) => {
            path.points.insert(0, vec2(number, 7.0));
            (local.position, path.speed, path.wait) = (path.points[0], number, number / 7.0);
            bench.set(entity, "path_follower", &path);
            bench.set(entity, "transform", &local);
        }
        (0, None) => bench.set(entity, "transform", &Transform::at(vec2(number, -3.0)).with_angle(number / 50.0)),
        (1, None) => bench.set(entity, "path_follower", &PathFollower::new([local.position, Vec2::ONE], number, 0.0)),
        (2 | 3, _) => {
            let size = vec2(number, 40.0);
            world
                .get::<Sprite>(entity)
                .into_iter()
                .for_each(|it| bench.set(entity, "sprite", &it.clone().with_size(size)));
            if let Some(mut collider) = world.get::<Collider>(entity).cloned().filter(|_| kind == 3) {
                collider.shape = verbatick_core::Shape::rect(size.x, size.y);
                bench.set(entity, "collider", &collider);
            }
        }
        (4, _) => bench.set(entity, "collider", &Collider::capsule(number, 9.0).with_offset(Vec2::X)),
        (5, _) => bench.set(entity, "trigger", &Trigger::new(["a", "b"].into_iter().take(usize::from(amount % 3)))),
        (6, _) => bench.set(entity, "home", &Home { place: Vec2::ZERO, jump: number }),
        (7, _) => {
            _ = bench
                .edit(remove(["path_follower", "collider", "trigger", "body", "home", "name"][usize::from(amount % 6)]))
        }
        (8 | 9, _) => _ = bench.edit(WorldEdit::Duplicate(entity)),
        (10, _) => _ = bench.edit(WorldEdit::Despawn(entity)),
        (11, _) => {
            let is_above = std::iter::successors(Some(other), |it| world.parent(*it)).any(|it| it == entity);
            bench.edit(WorldEdit::Reparent { entity, parent: Some(other).filter(|_| !is_above && amount % 4 != 0) });
        }
        _ => {
            let prefab = world.get::<FromScene>(other).unwrap().prefab.map(|prefab| prefab.to_string());
            bench.edit(WorldEdit::Spawn { prefab, position: vec2(number, 1.0), layer: 0 });
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_are_there_after_saving_and_loading(in_hills: bool, acts in prop::collection::vec((0..13u8, 0..24usize, 0..90u8), 1..10)) {
        let yard = if in_hills { hills() } else { Yard::with_level(WORKSHOP) };
        let mut bench = Bench::new(&hills_game(&yard));
        acts.into_iter().for_each(|one| act(&mut bench, one));
        let written = bench.save(&yard);
        let again = Bench::new(&hills_game(&yard));
        let (edited, loaded) = (objects(bench.sim.world()).join("\n"), objects(again.sim.world()).join("\n"));
        prop_assert!(edited == loaded, "{:#?}\n{:#?}\n{}", only_in(&edited, &loaded), only_in(&loaded, &edited), written.text);
        prop_assert_eq!(&written.left_out, &[""; 0]);
        prop_assert_eq!(again.save(&yard), written);
    }
}

#[test]
fn a_level_of_a_map_takes_new_objects_and_says_that_the_maps_own_stay() {
    let yard = hills();
    std::fs::copy(yard.0.path().join("level2.json"), yard.level()).unwrap();
    let (before, mut driver) = (yard.text(), edit_hills(&yard));
    let hero =
        driver.world().query::<(&Home, &Transform)>().into_iter().find(|(home, _)| home.jump > 0.0).unwrap().1.position;
    driver.click_on(hero.x, hero.y).shortcut('d').drag_from(hero, vec2(100.0, -100.0)).shortcut('s');
    assert_eq!(driver.notice(), "Saved level.json");
    assert_eq!(edit_hills(&yard).world().query::<&Camera>().count(), 2, "{:?}", only_in(&yard.text(), &before));
    assert!(driver.drag_from(hero, vec2(100.0, 0.0)).shortcut('s').notice().ends_with("belongs to a prefab or a map"));
}
