//! Random histories, checked against a list of plain structs, through every kind of restore.

use proptest::prelude::*;
use verbatick_ecs::{Commands, Entity, Exactness, Has, Name, Query, Snapshot, World};

use crate::fixture::*;

#[derive(Clone, Debug, Default)]
struct Thing {
    number: Option<u32>,
    name: Option<String>,
    coin: bool,
    parent: Option<Entity>,
    children: Vec<Entity>,
}

#[derive(Clone, Debug, Default)]
struct Model {
    /// The id that each slot has or will give next, and what lives there.
    slots: Vec<(Entity, Option<Thing>)>,
    score: u32,
}

fn id(index: usize, version: u64) -> Entity {
    Entity::from_bits((version << 32) | index as u64)
}

impl Model {
    fn get(&mut self, entity: Entity) -> Option<&mut Thing> {
        self.slots.get_mut(entity.index() as usize).filter(|slot| slot.0 == entity)?.1.as_mut()
    }

    fn living(&self) -> impl Iterator<Item = (Entity, &Thing)> {
        self.slots.iter().filter_map(|(entity, thing)| Some((*entity, thing.as_ref()?)))
    }

    /// Some id: mostly a slot's latest, and sometimes its first, which may be stale.
    fn pick(&self, choice: usize) -> Entity {
        let index = choice / 8 % (self.slots.len() + 1);
        self.slots.get(index).filter(|_| !choice.is_multiple_of(8)).map_or(id(index, 1), |slot| slot.0)
    }

    fn spawn(&mut self, things: impl IntoIterator<Item = Thing>) -> Vec<Entity> {
        let mut index = 0;
        let place = |thing| {
            index += self.slots[index..].iter().take_while(|slot| slot.1.is_some()).count();
            if index == self.slots.len() {
                self.slots.push((id(index, 1), None));
            }
            self.slots[index].1 = Some(thing);
            self.slots[index].0
        };
        things.into_iter().map(place).collect()
    }

    fn despawn(&mut self, entity: Entity) -> bool {
        let Some(children) = self.get(entity).map(|thing| thing.children.clone()) else { return false };
        children.into_iter().for_each(|child| _ = self.despawn(child));
        self.set_parent(entity, None);
        self.slots[entity.index() as usize] = (Entity::from_bits(entity.to_bits() + (2 << 32)), None);
        true
    }

    fn set_parent(&mut self, child: Entity, parent: Option<Entity>) -> bool {
        let mut ancestor = parent;
        while let Some(entity) = ancestor {
            let Some(thing) = self.get(entity).filter(|_| entity != child) else { return false };
            ancestor = thing.parent;
        }
        let Some(thing) = self.get(child) else { return false };
        let old = std::mem::replace(&mut thing.parent, parent);
        if old != parent {
            old.into_iter().for_each(|old| self.get(old).unwrap().children.retain(|&other| other != child));
            parent.into_iter().for_each(|parent| self.get(parent).unwrap().children.push(child));
        }
        true
    }
}

#[derive(Clone, Debug)]
enum Op {
    Spawn { count: u32, numbered: bool },
    Despawn(Picks),
    SetNumber(Picks, Option<u32>),
    SetName(Picks, Option<u8>),
    SetCoin(Picks, bool),
    SetParent(usize, Option<usize>),
    Bump(usize),
    BumpCoins,
    Breed,
    Score(u32),
    Carry(Route),
    Save,
    RollBack,
}

/// Evenly spaced entities. The spacing decides whether pages are packed or indexed, and words full or scattered.
#[derive(Clone, Debug)]
struct Picks {
    first: usize,
    step: usize,
    count: usize,
}

impl Picks {
    fn of(&self, model: &Model) -> Vec<Entity> {
        (0..self.count).map(|turn| model.pick(self.first + turn * self.step * 8)).collect()
    }
}

fn op(scale: usize) -> impl Strategy<Value = Op> {
    let choice = || 0..1_000_000_usize;
    let picks = move || {
        let (step, count) = (prop::sample::select(&[1, 1, 2, 3, 9, 50, 100][..]), prop_oneof![1..3_usize, 1..scale]);
        (choice(), step, count).prop_map(|(first, step, count)| Picks { first, step, count })
    };
    prop_oneof![
        3 => (1..scale as u32 * 2, any::<bool>()).prop_map(|(count, numbered)| Op::Spawn { count, numbered }),
        2 => picks().prop_map(Op::Despawn),
        3 => (picks(), prop::option::of(0..99_u32)).prop_map(|(picks, number)| Op::SetNumber(picks, number)),
        3 => (picks(), any::<Option<u8>>()).prop_map(|(picks, name)| Op::SetName(picks, name)),
        2 => (picks(), any::<bool>()).prop_map(|(picks, coin)| Op::SetCoin(picks, coin)),
        4 => (choice(), prop::option::weighted(0.9, choice())).prop_map(|(child, parent)| Op::SetParent(child, parent)),
        1 => choice().prop_map(Op::Bump),
        1 => Just(Op::BumpCoins),
        1 => Just(Op::Breed),
        1 => (0..3_u32).prop_map(Op::Score),
        2 => prop::sample::select(&Route::ALL[..]).prop_map(Op::Carry),
        1 => Just(Op::Save),
        1 => Just(Op::RollBack),
    ]
}

fn breed(numbers: Query<(Entity, &Number)>, mut commands: Commands) {
    for (entity, number) in numbers.iter().filter(|(_, number)| number.0 % 5 == 0) {
        commands.despawn(entity);
        commands.spawn((Number(number.0 + 1),));
    }
}

fn set<T: verbatick_ecs::Component>(world: &mut World, entity: Entity, component: Option<T>) {
    match component {
        Some(component) => _ = world.insert(entity, component),
        None => _ = world.remove::<T>(entity),
    }
}

fn apply(op: &Op, world: &mut World, model: &mut Model, saved: &mut Option<(Snapshot, Model)>) {
    let numbered = |number| Thing { number: Some(number), ..Thing::default() };
    let mut edit = |picks: &Picks, in_world: &dyn Fn(&mut World, Entity), in_model: &dyn Fn(&mut Thing)| {
        for entity in picks.of(model) {
            in_world(world, entity);
            model.get(entity).map(in_model);
        }
    };
    match *op {
        Op::SetNumber(ref picks, number) => {
            edit(picks, &|world, entity| set(world, entity, number.map(Number)), &|thing| thing.number = number);
        }
        Op::SetName(ref picks, name) => {
            let name = name.map(|name| name.to_string());
            let in_world = |world: &mut World, entity| set(world, entity, name.as_ref().map(Name::new));
            edit(picks, &in_world, &|thing| thing.name = name.clone());
        }
        Op::SetCoin(ref picks, coin) => {
            edit(picks, &|world, entity| set(world, entity, coin.then_some(Coin)), &|thing| thing.coin = coin);
        }
        Op::Spawn { count, numbered: true } => {
            assert_eq!(world.spawn_batch((0..count).map(|n| (Number(n),))), model.spawn((0..count).map(numbered)));
        }
        Op::Spawn { count, numbered: false } => {
            let entities: Vec<_> = (0..count).map(|_| world.spawn(())).collect();
            assert_eq!(entities, model.spawn((0..count).map(|_| Thing::default())));
        }
        Op::Despawn(ref picks) => {
            picks.of(model).into_iter().for_each(|entity| assert_eq!(world.despawn(entity), model.despawn(entity)));
        }
        Op::SetParent(child, parent) => {
            let (child, parent) = (model.pick(child), parent.map(|parent| model.pick(parent)));
            assert_eq!(world.set_parent(child, parent).is_ok(), model.set_parent(child, parent));
        }
        Op::Bump(choice) => {
            let entity = model.pick(choice);
            world.query_mut::<&mut Number>().get_mut(entity).into_iter().for_each(|number| number.0 += 1);
            model.get(entity).and_then(|thing| thing.number.as_mut()).into_iter().for_each(|number| *number += 1);
        }
        Op::BumpCoins => {
            world.query_mut::<Option<&mut Number>>().with::<Coin>().into_iter().flatten().for_each(|n| n.0 += 1);
            let coins = model.slots.iter_mut().filter_map(|slot| slot.1.as_mut()).filter(|thing| thing.coin);
            coins.filter_map(|thing| thing.number.as_mut()).for_each(|number| *number += 1);
        }
        Op::Breed => {
            run(world, breed).unwrap();
            let parents = model.living().filter_map(|(entity, thing)| Some((entity, thing.number?)));
            let parents: Vec<_> = parents.filter(|(_, number)| number % 5 == 0).collect();
            model.spawn(parents.iter().map(|(_, number)| numbered(number + 1)));
            parents.into_iter().for_each(|(entity, _)| _ = model.despawn(entity));
        }
        Op::Score(score) => (world.resource_mut::<Score>().0, model.score) = (score, score),
        Op::Carry(route) => {
            let mut carried = route.carry(world, crate::fixture::world());
            assert_eq!(carried.hash().unwrap(), world.hash().unwrap());
            *world = carried;
        }
        Op::Save => *saved = Some((world.snapshot(), model.clone())),
        Op::RollBack => {
            if let Some((snapshot, old)) = saved {
                world.restore(snapshot);
                *model = old.clone();
            }
        }
    }
}

fn check(world: &World, model: &Model) {
    assert_eq!((world.len(), world.resource::<Score>().0), (model.living().count(), model.score));
    let all = world.query::<(Entity, Option<&Number>, Option<&Name>, Has<Coin>)>();
    let found = all.iter().map(|(id, number, name, coin)| {
        (id, number.map(|n| n.0), name.map(Name::as_str), coin, world.parent(id), world.children(id))
    });
    let expected = model.living().map(|(id, thing)| {
        (id, thing.number, thing.name.as_deref(), thing.coin, thing.parent, thing.children.as_slice())
    });
    assert!(found.eq(expected));

    let plain = world.query::<(Entity, &Number)>().without::<Coin>();
    let expected = model.living().filter(|(_, thing)| !thing.coin);
    let expected: Vec<_> = expected.filter_map(|(id, thing)| Some((id, thing.number?))).collect();
    let mut folded = Vec::new();
    plain.iter().for_each(|(id, number)| folded.push((id, number.0)));
    assert_eq!((plain.count(), &folded), (expected.len(), &expected));

    let both = world.query::<(&Name, &Number)>();
    let pair = |thing: &Thing| thing.name.clone().zip(thing.number);
    let copy = |(name, number): (&Name, &Number)| (name.to_string(), number.0);
    let mut matches = both.iter();
    for (id, thing) in model.living() {
        assert_eq!(both.get(id).map(copy), pair(thing));
        assert!(pair(thing).is_none_or(|pair| matches.next().map(copy) == Some(pair)));
    }
    assert!(matches.next().is_none());
}

fn play(ops: &[Op]) {
    let (mut world, mut model, mut saved) = (world(), Model::default(), None);
    for (step, op) in ops.iter().enumerate() {
        apply(op, &mut world, &mut model, &mut saved);
        check(&world, &model);
        // Not on every step, so that pages are sometimes left open across several.
        if step % 3 != 0 {
            assert_eq!(world.hash().unwrap(), world.hash_uncached().unwrap());
        }
    }
    if let Some((snapshot, old)) = saved {
        check(snapshot.world(), &old);
        let same_hash = snapshot.world().hash_uncached().unwrap() == world.hash().unwrap();
        assert_eq!(world.diff(snapshot.world(), Exactness::Logical).is_empty(), same_hash);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_small_world_follows_the_model(ops in prop::collection::vec(op(4), 1..80)) {
        play(&ops);
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_world_of_several_pages_follows_the_model(ops in prop::collection::vec(op(2000), 20..30)) {
        play(&ops);
    }
}
