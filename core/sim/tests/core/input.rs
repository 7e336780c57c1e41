mod devices;
mod rebinding;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{EventReader, EventWriter, IntoSystem, ResMut, codec};
use verbatick_math::vec2;

use crate::{blank, failure_of_next_tick, start};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

fn log_edges(input: Input, time: Time, mut log: ResMut<Log>) {
    for (edge, happened) in [("down", input.pressed("jump")), ("up", input.released("jump"))] {
        log.0.extend(happened.then(|| format!("{edge} {}", time.tick())));
    }
}

fn jumper() -> (Sim, InputLatch) {
    let game = blank().button("jump", Key::Space).button("jump", MouseButton::Left).axis("move", Key::A, Key::D);
    let sim = start(game.resource::<Log>("log").system(log_edges));
    let latch = InputLatch::new(sim.actions());
    (sim, latch)
}

fn ticks(sim: &mut Sim, latch: &mut InputLatch, count: u32) -> Vec<String> {
    (0..count).for_each(|_| sim.step(latch.take()).unwrap());
    sim.world().resource::<Log>().0.clone()
}

#[test]
fn a_press_is_seen_by_one_tick_whether_its_frame_runs_none_or_two() {
    let (mut sim, mut latch) = jumper();
    let mut pacer = Pacer::new(60);
    latch.press(Key::Space);
    let counts = [4, 4, 30, 17].map(|millis| pacer.advance(Duration::from_millis(millis)));
    assert_eq!(counts, [0, 0, 2, 1]);
    for count in counts {
        latch.press(Key::Space);
        ticks(&mut sim, &mut latch, count);
    }
    assert_eq!(ticks(&mut sim, &mut latch, 0), ["down 0"]);
}

#[test]
fn taps_between_two_ticks_keep_their_edges_in_order() {
    let (mut sim, mut latch) = jumper();
    for _ in 0..2 {
        latch.press(Key::Space);
        latch.release(Key::Space);
    }
    assert_eq!(ticks(&mut sim, &mut latch, 6), ["down 0", "up 1", "down 2", "up 3"]);
}

#[test]
fn a_flood_of_taps_ends_soon_and_in_the_true_state() {
    let (mut sim, mut latch) = jumper();
    for _ in 0..1000 {
        latch.press(Key::Space);
        latch.release(Key::Space);
    }
    assert_eq!(ticks(&mut sim, &mut latch, 100).last().unwrap(), "up 7");
}

#[test]
fn losing_focus_releases_what_is_held() {
    let (mut sim, mut latch) = jumper();
    latch.press(Key::Space);
    latch.press(Key::A);
    ticks(&mut sim, &mut latch, 2);
    assert_eq!(Input::of(sim.world()).axis("move"), -1.0);
    latch.release_all();
    assert_eq!(ticks(&mut sim, &mut latch, 2), ["down 0", "up 2"]);
    assert_eq!(Input::of(sim.world()).axis("move"), 0.0);
}

#[test]
fn an_action_is_held_while_any_of_its_controls_is() {
    let (mut sim, mut latch) = jumper();
    latch.press(Key::Space);
    latch.press(MouseButton::Left);
    latch.release(Key::Space);
    latch.press(Key::A);
    latch.press(Key::D);
    assert_eq!(ticks(&mut sim, &mut latch, 3), ["down 0"]);
    assert_eq!(Input::of(sim.world()).axis("move"), 0.0);
}

#[test]
fn a_click_is_where_the_pointer_was_and_is_quantised() {
    let (mut sim, mut latch) = jumper();
    latch.point_at(Some(vec2(10.03, 20.5)));
    latch.press(MouseButton::Left);
    latch.point_at(Some(vec2(99.0, 99.0)));
    ticks(&mut sim, &mut latch, 1);
    let input = Input::of(sim.world());
    assert_eq!((input.pointer(), input.source("jump")), (Some(vec2(10.0, 20.5)), Some(InputSource::Pointer)));
    ticks(&mut sim, &mut latch, 1);
    assert_eq!(Input::of(sim.world()).pointer(), Some(vec2(99.0, 99.0)));
}

#[test]
fn each_player_has_their_own_controls() {
    let mut sim = start(blank().button("fire", Key::Space).button_for(1, "fire", Key::Enter));
    let mut latch = InputLatch::new(sim.actions());
    latch.press(Key::Enter);
    let input = latch.take().clone();
    sim.step(&input).unwrap();
    assert_eq!([0, 1].map(|player| Input::of(sim.world()).player(player).held("fire")), [false, true]);

    let mut bytes = Vec::new();
    codec::encode(input.player(1), &mut bytes).unwrap();
    assert_eq!(codec::decode::<PlayerInput>(&bytes).unwrap(), *input.player(1));
}

#[test]
fn declaring_another_action_changes_no_hash() {
    let hashes = [blank(), blank().button("crouch", Key::C).players(3)].map(|game| {
        let mut sim = start(game.button("jump", Key::Space));
        let mut latch = InputLatch::new(sim.actions());
        latch.press(Key::Space);
        sim.step(latch.take()).unwrap();
        sim.hash().unwrap()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_misspelt_action_fails_the_tick_with_the_nearest_spelling() {
    let mut sim =
        start(blank().button("jump", Key::Space).system((|input: Input| _ = input.held("jmup")).named("hop")));
    let message = failure_of_next_tick(&mut sim);
    assert!(message.contains("`hop`") && message.contains(r#"no action "jmup"; did you mean "jump"?"#), "{message}");
}

#[test]
fn each_reader_gets_an_event_once_at_any_frame_rate() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Ping(u64);
    fn send(time: Time, mut pings: EventWriter<Ping>) {
        pings.send(Ping(time.tick()));
    }
    fn early(pings: EventReader<Ping>, mut log: ResMut<Log>) {
        log.0.extend(pings.iter().map(|ping| format!("early {}", ping.0)));
    }
    fn late(pings: EventReader<Ping>, mut log: ResMut<Log>) {
        log.0.extend(pings.iter().map(|ping| format!("late {}", ping.0)));
    }

    for frame_rate in [30, 60, 240] {
        let mut sim = start(
            blank().event::<Ping>("ping").resource::<Log>("log").system(early).system(send.every(25)).system(late),
        );
        let (mut pacer, mut frames) = (Pacer::new(60), FrameBuilder::new(&sim));
        for _ in 0..frame_rate {
            crate::run(&mut sim, pacer.advance(Duration::from_secs(1) / frame_rate + Duration::from_nanos(1)));
            frames.build(&sim, 0, pacer.fraction()).unwrap();
        }
        assert_eq!(sim.tick(), 60);
        assert_eq!(
            sim.world().resource::<Log>().0,
            ["late 0", "early 0", "late 25", "early 25", "late 50", "early 50"]
        );
    }
}

#[test]
fn catching_up_is_capped_and_leaves_no_debt() {
    let mut pacer = Pacer::new(60);
    assert_eq!(pacer.advance(Duration::from_secs(3600)), 6);
    assert_eq!(pacer.advance(Duration::from_millis(25)), 1);
    assert_eq!(pacer.fraction(), 0.5);

    // Ticks that take three times their period.
    let mut ticks = 1;
    for _ in 0..50 {
        ticks = pacer.advance(Duration::from_millis(50) * ticks);
    }
    assert_eq!(ticks, 6);
}
