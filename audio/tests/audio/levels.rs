use verbatick_core::{Buses, Music, RealTime, Sound, SoundLoop, TimeScale, Transform};
use verbatick_math::vec2;

use crate::*;

fn first_frame(sound: Sound) -> [f32; 2] {
    let mut rig = Rig::new();
    rig.world().send(sound);
    rig.play(1)[0]
}

#[test]
fn volume_pan_and_distance_set_the_gain() {
    let click = Sound::new("click.wav");
    assert_eq!(first_frame(click), [0.5, 0.5]);
    assert_eq!(first_frame(click.with_volume(0.8)), [0.4, 0.4]);
    assert_near(first_frame(click.with_pan(-1.0)), [0.5 * 2f32.sqrt(), 0.0]);
    // At the right edge: 200 of a range of 500 leaves 0.8, and the pan is a half.
    assert_near(first_frame(click.at(vec2(400.0, 150.0))), [0.4 * 0.5f32.sqrt(), 0.4 * 1.5f32.sqrt()]);
    assert_eq!(first_frame(click.at(vec2(200.0, 700.0))), [0.0, 0.0]);
    assert_eq!(first_frame(Sound::new("left.wav")), [0.5, 0.0]);
}

#[test]
fn pitch_is_speed() {
    let mut rig = Rig::new();
    rig.world().send(Sound::new("flat.wav").with_pitch(2.0));
    assert_eq!(sounding(&rig.play(40)).len(), 24_000);
    rig.world().send(Sound::new("ramp.wav").with_pitch(0.5));
    assert_eq!(rig.play(1)[601][0], (ramp(300) + ramp(301)) / 2.0);
}

#[test]
fn buses_multiply_and_reach_what_is_playing() {
    let mut rig = Rig::new();
    rig.world().resource_mut::<Music>().play("left.wav").fade(0.0);
    rig.world().send(Sound::new("flat.wav").with_bus("voices"));
    assert_eq!(rig.settled(), [0.75, 0.25]);
    rig.world().resource_mut::<Buses>().set_volume("effects", 0.0);
    rig.world().resource_mut::<Buses>().set_volume("voices", 0.5);
    assert_eq!(rig.settled(), [0.625, 0.125]);
    rig.world().resource_mut::<Buses>().set_volume("master", 0.5);
    assert_eq!(rig.settled(), [0.3125, 0.0625]);
    rig.world().resource_mut::<Buses>().set_muted("music", true);
    let muting = rig.play(1);
    assert_near(muting[240], [0.1875, 0.0625]);
    assert_eq!(muting[480], [0.0625, 0.0625]);

    let mut host = Buses::default();
    host.set_volume("master", 0.25);
    rig.mixer.set_host_buses(host);
    assert_eq!(rig.settled(), [0.015625, 0.015625]);
}

#[test]
fn a_loop_follows_its_entity_and_ends_without_a_click() {
    for despawn in [false, true] {
        let mut rig = Rig::new();
        let fan = rig.world().spawn((Transform::at(vec2(200.0, 150.0)), SoundLoop::new("flat.wav")));
        let mut all = rig.play(130);
        assert!(all[0] == [0.0; 2] && all[960..].iter().all(|frame| *frame == [0.25; 2]));
        rig.world().insert(fan, Transform::at(vec2(0.0, 150.0)));
        all.extend(rig.play(1));
        assert_near(all[all.len() - 1], [0.2 * 1.5f32.sqrt(), 0.2 * 0.5f32.sqrt()]);
        if despawn {
            rig.world().despawn(fan);
        } else {
            rig.world().remove::<SoundLoop>(fan);
        }
        let end = rig.play(3);
        assert_eq!(sounding(&end).len(), 960);
        all.extend(end);
        assert!(greatest_step(&all) < 0.0005);
    }
}

#[test]
fn a_pause_holds_loops_and_nothing_else() {
    let mut rig = Rig::new();
    rig.world().spawn((SoundLoop::new("ramp.wav"),));
    rig.play(10);
    rig.world().set_paused(true);
    assert!(sounding(&rig.play(60)[480..]).is_empty());
    rig.world().send(Sound::new("click.wav"));
    assert_eq!(sounding(&rig.play(1)), [(0, 0.5)]);
    rig.world().spawn((SoundLoop::new("right.wav"), RealTime));
    assert_eq!(rig.settled(), [0.0, 0.5]);

    rig.world().set_paused(false);
    // It ran on for the 512 frames in which it faded.
    assert_eq!(rig.play(1)[700][0], ramp(10 * TICK + 512 + 700));
    *rig.world().resource_mut() = TimeScale(0.5);
    assert_eq!(rig.play(1)[700][0], ramp(11 * TICK + 512 + 350));
}

#[test]
fn a_flood_is_turned_down_and_keeps_its_shape() {
    let mut rig = Rig::new();
    (0..10_000).for_each(|_| rig.world().send(Sound::new("tone.wav")));
    // Eight play, and add up to a sine of height 4.
    for (index, frame) in rig.play(30).into_iter().enumerate().skip(60) {
        assert_near(frame, [sine(200.0, 48_000, index); 2]);
    }
    rig.play(60);
    rig.world().send(Sound::new("click.wav"));
    assert_eq!(sounding(&rig.play(1)), [(0, 0.5)]);
}

#[test]
fn voices_are_capped_and_a_rare_sound_is_still_heard() {
    let mut rig = Rig::new();
    for _ in 0..30 {
        (0..1_000).for_each(|_| rig.world().send(Sound::new("flat.wav").with_volume(0.01)));
        rig.play(1);
    }
    assert_near(rig.settled(), [64.0 * 0.0025; 2]);
    (0..1_000).for_each(|_| rig.world().send(Sound::new("left.wav").with_volume(0.1)));
    rig.world().send(Sound::new("right.wav").with_volume(0.05));
    assert_near(rig.play(1)[0], [0.16 + 8.0 * 0.05, 0.16 + 0.025]);

    let mut rig = Rig::new();
    rig.world().spawn_batch((0..500).map(|_| (SoundLoop::new("left.wav").with_volume(0.01),)));
    rig.world().spawn((SoundLoop::new("right.wav").with_volume(0.02),));
    assert_near(rig.settled(), [31.0 * 0.005, 0.01]);
}

#[test]
fn a_scene_sets_loops_music_buses_and_cues() {
    let level = br#"{"version": 1, "type": "level", "prefabs": {"thing": {}}, "layers": [{"objects": [
        {"prefab": "thing", "x": 9000, "y": 0, "components": {
            "sound_loop": {"file": "right.wav", "volume": 0.5, "positional": false},
            "soundscape": {"music": "left.wav", "fade": 0, "buses": {"music": {"volume": 0.5}},
                "sounds": [{"file": "click.wav"}]}}}]}]}"#;
    let mut rig = Rig::of(&game(files().with_file("level.json", &level[..])).scene("level.json"));
    assert_eq!(rig.play(1)[0], [0.75, 0.5]);
    assert_eq!(rig.play(2)[TICK], [0.25, 0.25]);
}
