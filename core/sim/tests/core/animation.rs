use verbatick_core::*;
use verbatick_ecs::{Commands, Query};
use verbatick_math::{Rect, Vec2, vec2};

use crate::{assert_survives_any_restore, blank, failure_of_next_tick, run, start};

fn with_sheet(sheet: Sheet) -> Game {
    let spawn = |mut commands: Commands| _ = commands.spawn((Transform::IDENTITY, Animation::new("sheet", "clip")));
    blank().sheet("sheet", sheet).startup(spawn)
}

fn game(clip: AnimationClip) -> Game {
    with_sheet(Sheet::grid("art.png", 1, 1).clip("clip", clip))
}

/// Three frames of a tick each, with an event on every one.
fn three() -> AnimationClip {
    AnimationClip::numbered(0..3).fps(60.0).event(2, "c").event(0, "a").event(1, "b")
}

fn animation(sim: &mut Sim) -> &mut Animation {
    let entity = sim.world().entities().next().unwrap();
    sim.world_mut().get_mut(entity).unwrap()
}

fn sprite(sim: &Sim) -> Sprite {
    sim.world().query::<&Sprite>().single().unwrap().clone()
}

/// For each tick: the frame shown, its events, and `!` if it finished.
fn play(sim: &mut Sim, speed: f32, ticks: u32) -> String {
    animation(sim).speed = speed;
    let tick = |_| {
        run(sim, 1);
        let events: String = sim.world().events::<AnimationEvent>().map(|event| event.name.as_str()).collect();
        let endings = "!".repeat(sim.world().events::<AnimationFinished>().count());
        format!("{}{events}{endings}", sprite(sim).source.unwrap().min.x)
    };
    (0..ticks).map(tick).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_mode_shows_its_frames_and_sends_each_event_once() {
    let uneven = || three().durations([2.0 / 60.0, 1.0 / 60.0, 0.05]);
    for (clip, speed, expected) in [
        (three(), 1.0, "0a 1b 2c 0a 1b 2c 0a"),
        (three().once(), 1.0, "0a 1b 2c! 2 2 2 2"),
        (three().reversed(), 1.0, "2c 1b 0a 2c 1b 0a 2c"),
        (three().ping_pong(), 1.0, "0a 1b 2c 1b 0a 1b 2c"),
        (three().ping_pong().once(), 1.0, "0a 1b 2c 1b 0a! 0 0"),
        (three().ping_pong().reversed(), 1.0, "2c 1b 0a 1b 2c 1b 0a"),
        (AnimationClip::numbered([4]).fps(20.0).event(0, "a").ping_pong(), 1.0, "4a 4 4 4a 4 4 4a"),
        (uneven(), 1.0, "0a 0 1b 2c 2 2 0a"),
        (uneven(), -1.0, "2c 2 2 1b 0a 0 2c"),
        (three().once(), -1.0, "2c 1b 0a! 0 0 0 0"),
        (three(), 0.5, "0a 0 1b 1 2c 2 0a"),
        (three(), 0.0, "0 0 0 0 0 0 0"),
        (three(), 2.0, "1ab 0ca 2bc 1ab 0ca 2bc 1ab"),
        (three().once(), 100.0, "2abc! 2 2 2 2 2 2"),
    ] {
        assert_eq!(play(&mut start(game(clip)), speed, 7), expected);
    }
}

#[test]
fn a_step_over_many_loops_misses_nothing_and_an_absurd_one_is_refused() {
    let mut sim = start(game(three()));
    assert_eq!(play(&mut sim, 3001.0, 1), format!("0{}a", "abc".repeat(1000)));
    assert_eq!(play(&mut sim, -3001.0, 1), format!("0{}", "cba".repeat(1000)));
    for (speed, expected) in [(1e30, "over 10000 frames in a tick"), (f32::NAN, "must be a finite number")] {
        let mut sim = sim.clone();
        animation(&mut sim).speed = speed;
        assert!(failure_of_next_tick(&mut sim).contains(expected));
    }
}

#[test]
fn a_finished_clip_can_go_back_or_start_again() {
    let mut sim = start(game(three().once()));
    assert_eq!(play(&mut sim, 1.0, 4), "0a 1b 2c! 2");
    animation(&mut sim).play("clip");
    assert!(animation(&mut sim).is_finished());
    assert_eq!(play(&mut sim, -1.0, 4), "2 1b 0a! 0");
    animation(&mut sim).restart();
    assert_eq!(play(&mut sim, 1.0, 1), "0a");
    animation(&mut sim).restart_at(2);
    assert_eq!(play(&mut sim, 1.0, 1), "2c!");
    animation(&mut sim).restart_at(3);
    assert!(failure_of_next_tick(&mut sim).contains("has no frame 3"));
}

#[test]
fn no_rounding_builds_up() {
    let frames = || AnimationClip::numbered(0..3);
    for (clip, fps) in [(frames().fps(7.0), 7), (frames().durations([0.1; 3]), 10)] {
        let mut sim = start(game(clip));
        for ticks in 1..=5_000 {
            run(&mut sim, 1);
            assert_eq!(animation(&mut sim).frame(), (ticks * fps - 1) / 60 % 3, "after {ticks} ticks");
        }
    }
}

#[test]
fn clips_follow_play_time_unless_they_are_marked() {
    let mut sim = start(game(three()));
    *sim.world_mut().resource_mut() = TimeScale(0.5);
    assert_eq!(play(&mut sim, 1.0, 4), "0a 0 1b 1");
    *sim.world_mut().resource_mut() = TimeScale(0.0);
    assert_eq!(play(&mut sim, 1.0, 2), "1 1");
    let entity = sim.world().entities().next().unwrap();
    sim.world_mut().insert(entity, RealTime);
    assert_eq!(play(&mut sim, 1.0, 2), "2c 0a");
}

#[test]
fn a_trimmed_frame_keeps_its_pivot_on_the_entity() {
    assert_eq!(Sheet::grid("art.png", 4, 2).columns(3).frame([7, 0]), Rect::new(4.0, 4.0, 4.0, 2.0));
    let source = Rect::new(20.0, 0.0, 8.0, 4.0);
    let trimmed = SheetFrame::new(source).trimmed(vec2(6.0, 10.0), Vec2::splat(16.0)).with_pivot(vec2(0.25, 1.0));
    let sheet = Sheet::atlas("art.png", [trimmed, SheetFrame::new(Rect::new(0.0, 0.0, 3.0, 3.0))]);
    let mut sim = start(with_sheet(sheet.clone().clip("clip", AnimationClip::numbered(0..2).fps(60.0))));
    assert_eq!((sprite(&sim).source, sprite(&sim).anchor), (Some(source), vec2(0.25, 1.0)));
    assert_eq!(sprite(&sim).packing.map(|packing| packing.offset), Some(vec2(6.0, 10.0)));
    sim.world_mut().query_mut::<&mut Sprite>().single_mut().unwrap().flip_x = true;
    run(&mut sim, 1);
    assert_eq!(sprite(&sim).anchor, vec2(0.75, 1.0));
    run(&mut sim, 1);
    assert_eq!(sprite(&sim).anchor, Vec2::splat(0.5));
    let message = Sim::new(&with_sheet(sheet.clip("clip", three())), 0).unwrap_err().to_string();
    assert!(message.contains("the sheet has 2 frames"), "{message}");
}

#[test]
fn bad_clips_are_named() {
    for (clip, expected) in [
        (three().durations([0.1]), "has 3 frames and 1 durations"),
        (three().durations([0.1, 0.0, 0.1]), "not a number above 0"),
        (three().fps(f32::NAN), "a rate above 0"),
        (three().event(3, "late"), r#"the event "late" on frame 3"#),
    ] {
        let message = Sim::new(&game(clip), 0).unwrap_err().to_string();
        assert!(message.starts_with(r#"sheet "sheet": clip "clip""#) && message.contains(expected), "{message}");
    }
    let mut sim = start(game(three()));
    animation(&mut sim).play("clpi");
    assert!(failure_of_next_tick(&mut sim).contains(r#"sheet "sheet" has no clip "clpi"; did you mean "clip"?"#));
}

#[test]
fn an_animation_survives_any_restore() {
    fn vary(animations: Query<&mut Animation>, time: Time) {
        for animation in animations {
            animation.speed = [0.7, 4.5, -1.3, 0.0][time.tick() as usize / 3 % 4];
        }
    }

    for clip in [three().ping_pong().fps(23.0), three().once()] {
        assert_survives_any_restore(&game(clip).system(vary), 16);
    }
}

#[test]
fn symbols_keep_their_text_when_there_are_more_than_a_thread_remembers() {
    let texts: Vec<_> = (0..5_000).map(|number| format!("name {number}")).collect();
    let first: Vec<_> = texts.iter().map(|text| Symbol::new(text)).collect();
    for (text, symbol) in texts.iter().zip(first) {
        assert!(symbol.as_str() == text && std::ptr::eq(Symbol::new(text).as_str(), symbol.as_str()));
    }
}
