//! Systems and groups switch on and off, with their hooks.

use verbatick_ecs::*;

use crate::fixture::*;

const BOSS: SystemGroup = SystemGroup::new("boss");

fn say<const WORD: char>(tick: Tick, mut log: ResMut<Log>) {
    log.0.push(format!("{tick}{WORD}"));
}

#[test]
fn a_switch_takes_effect_in_the_next_tick() {
    fn flip(tick: Tick, mut commands: Commands) {
        match tick.get() {
            1 => _ = (commands.switch_off("rain"), commands.switch_on(BOSS)),
            3 => _ = (commands.switch_on("rain"), commands.switch_off(BOSS)),
            _ => {}
        }
    }
    let mut systems = ScheduleBuilder::new();
    systems.system(flip).system(say::<'r'>.switch("rain")).system(say::<'s'>.switch("rain"));
    systems.group(BOSS.starts_off()).system(say::<'b'>.in_group(BOSS));
    assert_eq!(log_of(world, &systems, 5, |_| {}), ["0r", "0s", "1r", "1s", "2b", "3b", "4r", "4s"]);
}

#[test]
fn hooks_run_once_and_nest() {
    fn script(world: &mut World) {
        match world.tick() {
            1 | 3 => world.switch_on("minion").unwrap(),
            2 => world.switch_off(BOSS).unwrap(),
            4 => world.switch_on(BOSS).unwrap(),
            5 => world.switch_off(BOSS).and_then(|()| world.switch_on(BOSS)).unwrap(),
            6 => world.switch_off("minion").map(|()| world.set_paused(true)).unwrap(),
            _ => {}
        }
    }
    let mut systems = ScheduleBuilder::new();
    systems.group(BOSS.set_up(say::<'['>).clean_up(say::<']'>));
    systems.system(say::<'m'>.in_group(BOSS).switch("minion").starts_off().set_up(say::<'('>).clean_up(say::<')'>));
    systems.system((|| {}).set_up(say::<'!'>));
    let log = log_of(world, &systems, 8, script);
    assert_eq!(log.join(" "), "0[ 0! 1( 1m 2) 2] 4[ 4( 4m 5m 6)");
}

#[test]
fn what_is_off_before_the_first_tick_is_neither_set_up_nor_cleaned_up() {
    let mut systems = ScheduleBuilder::new();
    systems.group(BOSS.set_up(say::<'['>).clean_up(say::<']'>));
    let script =
        |world: &mut World| if world.tick() < 2 { world.switch_off(BOSS) } else { world.switch_on(BOSS) }.unwrap();
    assert_eq!(log_of(world, &systems, 4, script), ["2["]);
}

#[test]
fn neither_names_nor_untouched_switches_are_in_a_hash() {
    let hash = |system: System, off: bool| {
        let mut world = world();
        let schedule = ScheduleBuilder::new().system(system).build(&world).unwrap();
        schedule.attach(&mut world);
        if off {
            world.switch_off("rain").unwrap();
        }
        schedule.run(&mut world).unwrap();
        world.hash().unwrap()
    };
    let idle = || (|| {}).into_system();
    assert_eq!(hash(idle(), false), hash(idle().switch("rain").starts_off().set_up(|| {}).in_group(BOSS), false));
    assert_eq!(hash(idle().switch("rain"), true), hash(idle().switch("rain").named("other"), true));
    assert_ne!(hash(idle().switch("rain"), true), hash(idle().switch("rain"), false));
}

#[test]
fn a_save_may_name_switches_that_the_build_has_lost() {
    let mut old = world();
    run(&mut old, say::<'r'>.switch("rain")).unwrap();
    old.switch_off("rain").unwrap();
    assert!(!old.is_switched_on("rain").unwrap());
    let mut new = Route::Json.carry(&mut old, world());
    run(&mut new, say::<'s'>.switch("snow")).unwrap();
    assert_eq!(new.resource::<Log>().0, ["0r", "1s"]);
}

#[test]
fn an_unknown_switch_is_an_error_with_a_hint() {
    fn typo(mut commands: Commands) {
        commands.switch_off("bos");
    }
    let mut world = world();
    assert_eq!(
        run(&mut world, typo.in_group(BOSS)).unwrap_err().to_string(),
        r#"in system `typo`: there is no switch or group "bos"; did you mean "boss"? (allowed: boss)"#
    );
    assert_eq!(
        world.switch_on("typo").unwrap_err().to_string(),
        r#"there is no switch or group "typo"; give the system of that name one, with `.switch("typo")`"#
    );
}

#[test]
fn switches_and_hooks_are_checked_at_start_up() {
    assert!(refusal(say::<'a'>.starts_off()).contains("it needs a `switch`"));
    assert!(refusal(say::<'a'>.in_group(BOSS).switch("boss")).contains("has the name of a group"));
    assert!(refusal(say::<'a'>.set_up(|_: Res<Stranger>| {})).contains("Stranger` is not registered"));
    assert!(refusal(say::<'a'>.clean_up(say::<'b'>.every(2))).contains("has no place, period"));
    let mut systems = ScheduleBuilder::new();
    systems.system(say::<'a'>.switch("rain")).system(say::<'b'>.switch("rain").starts_off());
    assert!(systems.build(&world()).unwrap_err().to_string().contains("some start off and some do not"));
}
