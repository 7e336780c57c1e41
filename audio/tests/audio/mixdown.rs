use std::ops::Range;

use verbatick_audio::Mixdown;
use verbatick_core::{Music, Sound, Time};
use verbatick_ecs::{Commands, ResMut};
use verbatick_math::Rng;

use crate::*;

fn mix(game: &Game, ticks: Range<u64>) -> Vec<u8> {
    let (mut sim, mut file) = (Sim::new(game, 3).unwrap(), Vec::new());
    let mut mixdown = Mixdown::new(&sim, 0, ticks.clone(), &mut file).unwrap();
    for _ in 0..ticks.end {
        sim.step(&TickInput::idle()).unwrap();
        mixdown.hear(&sim).unwrap();
    }
    assert_eq!(mixdown.finish().unwrap().problems, []);
    file
}

#[test]
fn a_cue_starts_on_the_sample_of_its_tick() {
    fn click(time: Time, mut commands: Commands) {
        if [1, 13].contains(&time.tick()) {
            commands.send(Sound::new("click.wav"));
        }
    }
    let game = game(files()).startup(|mut commands: Commands| commands.send(Sound::new("click.wav"))).system(click);
    for (rate, frames, clicks) in [
        (60, 11_200, [0, 800, 10_400]),
        (7, 96_000, [0, 6_857, 89_142]),
        (144, 4_666, [0, 333, 4_333]),
        (1_000, 672, [0, 48, 624]),
        (1, 672_000, [0, 48_000, 624_000]),
    ] {
        let mut data = vec![[0; 4]; frames];
        clicks.into_iter().for_each(|frame| data[frame] = [0, 0x40, 0, 0x40]);
        let mut expected = wav_of(1, 16, 2, 48_000, data.as_flattened());
        expected[28..32].copy_from_slice(&192_000u32.to_le_bytes());
        assert!(mix(&game.clone().tick_rate(rate), 0..14) == expected, "at {rate} ticks a second");
    }
}

#[test]
fn a_run_gives_the_same_file_every_time_and_a_part_is_cut_from_it() {
    fn racket(time: Time, mut rng: ResMut<Rng>, mut music: ResMut<Music>, mut commands: Commands) {
        music.play(if time.tick() < 60 { "walking.ogg" } else { "fall.ogg" });
        let file = *rng.pick(&["coin.ogg", "jump.ogg", "land.ogg", "break.ogg"]).unwrap();
        commands.send(Sound::new(file).with_pitch(rng.range(0.5..2.0)).at(rng.direction() * 200.0));
    }
    let Some(folder) = real_sounds() else { return };
    let game = game(Files::folder(folder)).system(racket);
    let whole = mix(&game, 0..150);
    assert!(whole[44..].iter().filter(|byte| **byte != 0).count() > 400_000);
    assert!(whole == mix(&game, 0..150));
    assert!(whole[44 + 70 * TICK * 4..][..30 * TICK * 4] == mix(&game, 70..100)[44..]);
}

#[test]
fn what_cannot_be_a_whole_file_is_refused() {
    let (mut rig, mut file) = (Rig::new(), Vec::new());
    // 4 GiB less the header is 1,342,177.3 ticks.
    let error = Mixdown::new(&rig.sim, 0, 0..1_342_178, &mut file).unwrap_err().to_string();
    assert!(error.contains("4 GiB") && file.is_empty(), "{error}");
    let mut mixdown = Mixdown::new(&rig.sim, 0, 0..1_342_177, &mut file).unwrap();
    rig.skip(2);
    assert_eq!(mixdown.hear(&rig.sim).unwrap_err().to_string(), "tick 2 cannot be mixed straight after tick 0");
    assert_eq!(mixdown.finish().unwrap_err().to_string(), "the mix ends at tick 0, not 1342177");
}
