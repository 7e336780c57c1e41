use verbatick_core::*;
use verbatick_ecs::{Commands, Entity, Name, Query, ResMut, With};
use verbatick_math::{Vec2, vec2};

use crate::{assert_survives_any_restore, blank, failure_of_next_tick, run, start};

/// The gain and pan that `player` hears `sound` at.
fn heard(sim: &mut Sim, player: usize, sound: Sound) -> Vec2 {
    sim.world_mut().send(sound);
    run(sim, 1);
    let (_, sound) = *Heard::of(sim.world(), player).cues.last().unwrap();
    (vec2(sound.gain, sound.pan) * 1000.0).round() / 1000.0
}

#[test]
fn without_a_camera_the_listener_is_the_centre_of_the_view() {
    // The diagonal is 500, so sounds are whole within 125, and gone at 500.
    let (mut sim, coin) = (start(Game::new("test", 400, 300)), Sound::new("coin.wav"));
    assert_eq!(heard(&mut sim, 0, coin.with_volume(0.8)), vec2(0.8, 0.0));
    assert_eq!(heard(&mut sim, 0, coin.at(vec2(100.0, 150.0))), vec2(1.0, -0.25));
    assert_eq!(heard(&mut sim, 0, coin.at(vec2(400.0, 150.0))), vec2(0.8, 0.5));
    assert_eq!(heard(&mut sim, 0, coin.at(vec2(200.0, 650.0))), vec2(0.0, 0.0));
    assert_eq!(heard(&mut sim, 0, coin.at(vec2(200.0, 250.0)).with_range(160.0).with_pan(0.3)), vec2(0.5, 0.3));
}

#[test]
fn each_player_listens_from_their_camera() {
    let (mut sim, coin) = (start(Game::new("test", 400, 300).players(3)), Sound::new("coin.wav"));
    sim.world_mut().spawn((Camera::default(), Transform::at(vec2(1000.0, 0.0))));
    let upside_down = Transform::at(vec2(1000.0, 0.0)).with_angle(std::f32::consts::PI);
    sim.world_mut().spawn((Camera::default().for_player(1).with_zoom(2.0), upside_down));
    assert_eq!(heard(&mut sim, 0, coin.at(vec2(1100.0, 0.0))), vec2(1.0, 0.25));
    assert_eq!(heard(&mut sim, 1, coin.at(vec2(1100.0, 0.0))), vec2(0.8, -0.5));
    assert_eq!(heard(&mut sim, 2, coin.at(vec2(1100.0, 0.0))), vec2(1.0, 0.25));
}

#[test]
fn numbers_out_of_range_are_clamped() {
    let (mut sim, coin) = (start(blank()), Sound::new("coin.wav"));
    assert_eq!(heard(&mut sim, 0, coin.with_volume(-1.0).with_pan(7.0)), vec2(0.0, 1.0));
    assert_eq!(heard(&mut sim, 0, coin.with_volume(f32::INFINITY).with_pitch(0.0)), vec2(16.0, 0.0));
    assert_eq!(Heard::of(sim.world(), 0).cues[1].1.speed, 0.0625);
    assert_eq!(heard(&mut sim, 0, coin.at(Vec2::INFINITY).with_range(-1.0)), vec2(0.0, 0.0));
}

#[test]
fn cues_are_remembered_for_half_a_second() {
    let mut sim = start(blank());
    run(&mut sim, 5);
    (0..1000).for_each(|_| sim.world_mut().send(Sound::new("coin.wav")));
    let mut remembered_after = |ticks| {
        run(&mut sim, ticks);
        Heard::of(sim.world(), 0).cues.iter().filter(|(tick, _)| *tick == 5).count()
    };
    assert_eq!([1, 1, 29, 1].map(&mut remembered_after), [1000, 512, 512, 0]);
}

#[test]
fn loops_follow_play_time_unless_they_are_in_real_time() {
    let (mut sim, hum) = (start(blank()), SoundLoop::new("hum.wav").with_pitch(2.0));
    sim.world_mut().spawn((hum,));
    sim.world_mut().spawn((hum, RealTime));
    let speeds = |sim: &mut Sim| {
        run(sim, 1);
        Heard::of(sim.world(), 0).loops.iter().map(|(_, sound)| sound.speed).collect::<Vec<_>>()
    };
    *sim.world_mut().resource_mut() = TimeScale(0.25);
    assert_eq!(speeds(&mut sim), [0.5, 2.0]);
    sim.world_mut().set_paused(true);
    assert_eq!(speeds(&mut sim), [0.0, 2.0]);
}

#[test]
fn music_starts_again_only_when_it_changes() {
    let mut sim = start(blank());
    let mut since_after = |change: fn(&mut Music)| {
        change(sim.world_mut().resource_mut());
        run(&mut sim, 10);
        Heard::of(sim.world(), 0).music.unwrap().since
    };
    assert_eq!(since_after(|music| _ = music.play("a.ogg")), 0);
    assert_eq!(since_after(|music| _ = music.play("a.ogg")), 0);
    assert_eq!(since_after(|music| _ = music.restart()), 20);
    assert_eq!(since_after(|music| _ = music.play("b.ogg")), 30);
}

#[test]
fn unknown_buses_and_missing_files_are_errors() {
    let failure = |change: fn(&mut verbatick_ecs::World)| {
        let mut sim = start(blank().bus("voices"));
        change(sim.world_mut());
        failure_of_next_tick(&mut sim)
    };
    let message = failure(|world| world.send(Sound::new("hi.wav").with_bus("voice")));
    assert!(message.contains(r#"the sound "hi.wav": no bus "voice"; did you mean "voices"?"#), "{message}");
    let message = failure(|world| world.resource_mut::<Buses>().set_muted("musik", true));
    assert!(message.contains(r#"no bus "musik"; did you mean "music"?"#), "{message}");
    let message = failure(|world| _ = world.spawn((Name::new("fan"), SoundLoop::default())));
    assert!(message.contains(r#""fan": sound_loop: a sound needs a file"#), "{message}");
    assert_eq!(Sim::new(&blank().bus("music"), 0).unwrap_err().to_string(), r#"the bus "music" is declared twice"#);
}

#[test]
fn sound_survives_any_restore() {
    fn script(
        time: Time,
        mut music: ResMut<Music>,
        mut buses: ResMut<Buses>,
        loops: Query<Entity, With<SoundLoop>>,
        mut commands: Commands,
    ) {
        match time.tick() {
            1 | 9 => commands.send(Sound::new("coin.wav").at(vec2(3.0, 4.0))),
            2 => _ = commands.spawn((Transform::IDENTITY, SoundLoop::new("hum.wav").with_bus("voices"))),
            3 => _ = music.play("a.ogg").fade(0.5),
            4 => buses.set_volume("voices", 0.5),
            5 => {
                let mut soundscape = Soundscape::default();
                (soundscape.music, soundscape.sounds) = (Some("b.ogg".into()), vec![Sound::new("gong.wav")]);
                commands.spawn((soundscape,));
            }
            7 => loops.iter().for_each(|entity| commands.despawn(entity)),
            _ => {}
        }
    }
    assert_survives_any_restore(&blank().tick_rate(10).bus("voices").system(script), 12);
}
