//! The order of systems.

use proptest::prelude::*;
use verbatick_ecs::*;

use crate::fixture::*;

const INPUT: SystemGroup = SystemGroup::new("input");
const PHYSICS: SystemGroup = SystemGroup::new("physics");

fn a() {}
fn b() {}
fn c() {}
fn read() {}
fn step() {}
fn sync() {}

fn order(systems: impl IntoIterator<Item = System>, groups: impl IntoIterator<Item = GroupConfig>) -> String {
    let mut builder = ScheduleBuilder::new();
    builder.group(PHYSICS.index(100)).system(sync.in_group(PHYSICS).index(1)).system(step.in_group(PHYSICS));
    builder.group(INPUT.index(-100)).system(read.in_group(INPUT));
    systems.into_iter().for_each(|system| _ = builder.system(system));
    groups.into_iter().for_each(|group| _ = builder.group(group));
    match builder.build(&world()) {
        Ok(schedule) => schedule.system_names().collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn index_comes_first_and_then_registration() {
    assert_eq!(order([c.index(0), a.index(200), b.into_system()], []), "read c b step sync a");
}

#[test]
fn after_delays_only_that_system() {
    assert_eq!(order([a.after(PHYSICS), b.index(0), c.index(101)], []), "read b step sync a c");
    assert_eq!(order([a.after(step), b.index(0)], []), "read b step a sync");
    assert_eq!(order([a.after(b), b.after(PHYSICS), c.after(INPUT)], []), "read c step sync b a");
}

#[test]
fn before_hoists_only_that_system() {
    assert_eq!(order([a.index(0), b.before(INPUT), c.before(PHYSICS)], []), "b read a c step sync");
    assert_eq!(order([a.before(sync).index(500), b.index(400)], []), "read step a sync b");
    assert_eq!(order([a.after(PHYSICS), b.index(300).before(a), c.index(200)], []), "read step sync b a c");
    assert_eq!(order([a.index(0), b.before(a).after(c), c.before(a)], []), "read c b a step sync");
}

#[test]
fn groups_take_the_same_constraints() {
    const LATE: SystemGroup = SystemGroup::new("late");
    const EMPTY: SystemGroup = SystemGroup::new("empty");
    let systems = || [a.in_group(LATE), b.index(0), c.in_group(LATE)];
    assert_eq!(order(systems(), []), "read a c b step sync");
    assert_eq!(order(systems(), [LATE.after(PHYSICS)]), "read b step sync a c");
    assert_eq!(order(systems(), [LATE.before(read)]), "a c read b step sync");
    assert_eq!(order([a.after(EMPTY), b.index(10), c.index(30)], [EMPTY.index(20)]), "read b a c step sync");
}

#[test]
fn a_cycle_or_an_unknown_target_names_the_systems() {
    let cycle = "the order has a cycle:";
    assert_eq!(
        order([a.after(b), b.after(c), c.after(a)], []),
        format!("{cycle} `a` runs after `b` runs after `c` runs after `a`")
    );
    assert_eq!(order([a.before(a)], []), format!("{cycle} `a` runs after `a`"));
    assert_eq!(
        order([a.after(PHYSICS).before(step)], []),
        format!("{cycle} `a` runs after group `physics` runs after `step` runs after `a`")
    );
    assert_eq!(order([a.after(b)], []), "`a` runs after `b`, which is not in the schedule");
    assert_eq!(
        order([], [INPUT.before(SystemGroup::new("sound"))]),
        "group `input` runs before group `sound`, which is not in the schedule"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Each system has a group of its own, so that it can be named at run time. Constraints follow the names, and so
    /// have no cycle.
    #[test]
    fn every_satisfiable_constraint_holds(
        indices in prop::array::uniform6(-2..3),
        constraints in prop::collection::vec((0..6_usize, 0..6_usize, any::<bool>()), 0..10),
    ) {
        let groups = ["0", "1", "2", "3", "4", "5"].map(SystemGroup::new);
        let mut builder = ScheduleBuilder::new();
        for (group, index) in groups.into_iter().zip(indices) {
            builder.group(group.index(index)).system(a.in_group(group).named(group.name()));
        }
        let constraints: Vec<_> = constraints.into_iter().filter(|(first, second, _)| first < second).collect();
        for &(first, second, hoist) in &constraints {
            let (first, second) = (groups[first], groups[second]);
            builder.group(if hoist { first.before(second) } else { second.after(first) });
        }
        let schedule = builder.build(&world()).unwrap();
        let place = |system: usize| schedule.system_names().position(|name| name == groups[system].name()).unwrap();
        prop_assert_eq!(schedule.system_names().len(), 6);
        prop_assert!(constraints.iter().all(|&(first, second, _)| place(first) < place(second)));
    }
}
