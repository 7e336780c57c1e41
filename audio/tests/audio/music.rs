use std::f32::consts::FRAC_1_SQRT_2;

use verbatick_core::{Music, Sound, SoundLoop};

use crate::*;

#[test]
fn a_cross_fade_keeps_its_power() {
    let mut rig = Rig::new();
    rig.world().resource_mut::<Music>().play("left.wav").fade(0.0);
    assert_eq!(rig.play(1)[0], [0.5, 0.0]);
    rig.world().resource_mut::<Music>().play("right.wav").fade(0.5);
    let frames = rig.play(31);
    assert_eq!((frames[0], frames[24_000]), ([0.5, 0.0], [0.0, 0.5]));
    assert_near(frames[12_000], [0.5 * FRAC_1_SQRT_2; 2]);
    assert!(frames.iter().all(|[left, right]| (left * left + right * right - 0.25).abs() < 1e-4));
    rig.world().resource_mut::<Music>().stop();
    let frames = rig.play(61);
    assert!(frames[47_999][1] > 0.0 && frames[48_000..].iter().all(|frame| *frame == [0.0; 2]));
}

#[test]
fn music_goes_on_in_a_pause_and_can_end() {
    let mut rig = Rig::new();
    rig.world().resource_mut::<Music>().play("flat.wav").fade(0.0).volume(0.5).once();
    rig.world().set_paused(true);
    assert_eq!(sounding(&rig.play(70)), (0..48_000).map(|index| (index, 0.125)).collect::<Vec<_>>());
}

#[test]
fn a_seek_takes_the_music_along_and_leaves_cues_and_loops_behind() {
    let mut rig = Rig::new();
    rig.world().resource_mut::<Music>().play("ramp.wav");
    rig.play(100);
    let earlier = rig.sim.snapshot();
    rig.world().spawn((SoundLoop::new("flat.wav"),));
    for _ in 0..250 {
        rig.world().send(Sound::new("tone.wav"));
        rig.skip(1);
    }
    // The file is 300 ticks long.
    assert_eq!(rig.settled()[0], 0.25 + ramp(52 * TICK - 1));
    rig.sim.restore(&earlier);
    assert_eq!(rig.settled()[0], ramp(102 * TICK - 1));

    let mut frames = vec![[0.0; 2]; 2 * TICK];
    rig.mixer.silence();
    rig.mixer.render(&mut frames);
    assert_eq!(sounding(&frames).len(), 960);
    rig.world().send(Sound::new("tone.wav"));
    rig.skip(3);
    assert_eq!(rig.settled()[0], ramp(107 * TICK - 1));
}

#[test]
fn a_replaced_file_is_heard_at_once_in_music_and_in_loops() {
    let louder = || verbatick_audio::LoadedSound::new("flat.wav".into(), wav([0.5; 48_000])).unwrap();
    let starts: [fn(&mut World); 2] = [
        |world| _ = world.resource_mut::<Music>().play("flat.wav").fade(0.0),
        |world| _ = world.spawn((SoundLoop::new("flat.wav").everywhere(),)),
    ];
    for start in starts {
        let mut rig = Rig::new();
        start(rig.world());
        let before = rig.settled();
        rig.mixer.keep_only([louder()]);
        assert_near(rig.settled(), before);
        rig.mixer.replace(louder());
        assert_near(rig.settled(), before.map(|sample| 2.0 * sample));
        assert!(before[0] > 0.1);
    }
}
