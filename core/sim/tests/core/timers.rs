use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{Commands, ResMut};

use crate::{assert_survives_any_restore, blank, run, start};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Clocks {
    timer: Timer,
    gun: Cooldown,
    rings: Vec<u64>,
    shots: Vec<u64>,
}

fn wind(mut clocks: ResMut<Clocks>, time: Time) {
    for _ in 0..clocks.timer.tick_count(time) {
        clocks.rings.push(time.tick() + 1);
    }
    if clocks.gun.try_use(time) {
        clocks.shots.push(time.tick());
    }
}

fn after(ticks: u32, timer: Timer, scale: f32) -> Clocks {
    let mut sim = start(blank().resource::<Clocks>("clocks").system(wind));
    *sim.world_mut().resource_mut() = Clocks { timer, gun: Cooldown::new(timer.seconds), ..Clocks::default() };
    *sim.world_mut().resource_mut() = TimeScale(scale);
    run(&mut sim, ticks);
    sim.world().resource::<Clocks>().clone()
}

#[test]
fn timers_and_cooldowns_keep_to_whole_ticks_without_drift() {
    for (seconds, scale, ticks) in [(0.1, 1.0, 6), (0.7, 1.0, 42), (1.0 / 60.0, 1.0, 1), (0.1, 0.25, 24), (0.3, 2.0, 9)]
    {
        let clocks = after(30_000, Timer::every(seconds), scale);
        assert!(clocks.rings.iter().copied().eq((ticks..=30_000).step_by(ticks as usize)), "{seconds}");
        assert!(clocks.shots.iter().copied().eq((0..30_000).step_by(ticks as usize)), "{seconds}");
    }
}

#[test]
fn time_left_over_counts_toward_the_next_round() {
    let clocks = after(9, Timer::every(0.025), 1.0);
    assert_eq!((clocks.rings, clocks.shots), (vec![2, 3, 5, 6, 8, 9], vec![0, 2, 3, 5, 6, 8]));
    assert_eq!(after(60, Timer::every(0.001), 1.0).rings.len(), 1000);
    assert_eq!(after(3, Timer::every(0.0), 1.0).rings, [1, 2, 3]);
}

#[test]
fn a_timer_that_does_not_repeat_goes_off_once() {
    let partway = after(15, Timer::once(1.0), 1.0).timer;
    assert_eq!((partway.fraction(), partway.remaining(), partway.is_finished()), (0.25, 0.75, false));
    let clocks = after(200, Timer::once(1.0), 1.0);
    assert_eq!((clocks.rings, clocks.timer.is_finished()), (vec![60], true));
    assert!(after(9, Timer::once(0.0), 0.0).rings.is_empty(), "nothing goes off while time stands still");
}

#[test]
fn a_lifetime_follows_play_time_unless_it_is_real() {
    let mut sim = start(blank());
    let played = sim.world_mut().spawn((Lifetime::new(0.1),));
    let real = sim.world_mut().spawn((Lifetime::new(0.1), RealTime));
    *sim.world_mut().resource_mut() = TimeScale(0.5);
    let alive = [5, 1, 5, 1].map(|ticks| {
        run(&mut sim, ticks);
        [played, real].map(|entity| sim.world().contains(entity))
    });
    assert_eq!(alive, [[true, true], [true, false], [true, false], [false, false]]);
}

#[test]
fn they_survive_any_restore() {
    fn set(mut clocks: ResMut<Clocks>, mut commands: Commands) {
        (clocks.timer, clocks.gun) = (Timer::every(0.07), Cooldown::new(0.04));
        commands.spawn((Lifetime::new(0.13),));
    }
    assert_survives_any_restore(&blank().resource::<Clocks>("clocks").startup(set).system(wind), 14);
}
