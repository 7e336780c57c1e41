use verbatick_core::{Input, InputLatch, Key, Music, Sound};
use verbatick_ecs::{Commands, ResMut};
use verbatick_replay::Rollback;

use crate::*;

fn react(input: Input, mut music: ResMut<Music>, mut commands: Commands) {
    if input.pressed("click") {
        commands.send(Sound::new("click.wav"));
    }
    if input.pressed("theme") {
        music.play("ramp.wav").fade(0.0);
    }
    if input.pressed("boss") {
        music.play("right.wav").fade(0.0);
    }
}

/// Plays with each key down for one tick, on a timeline that can be corrected.
struct Netplay {
    rollback: Rollback,
    mixer: Mixer,
    presses: Vec<(u64, Key)>,
}

impl Netplay {
    fn new(presses: &[(u64, Key)]) -> Self {
        let game = game(files()).button("click", Key::C).button("theme", Key::T).button("boss", Key::B);
        let Rig { sim, mixer } = Rig::of(&game.system(react));
        Self { rollback: Rollback::new(sim), mixer, presses: presses.to_vec() }
    }

    fn input(&self, tick: u64) -> TickInput {
        let mut latch = InputLatch::new(self.rollback.sim().actions());
        self.presses.iter().filter(|(at, _)| *at == tick).for_each(|(_, key)| latch.press(*key));
        latch.take().clone()
    }

    fn play(&mut self, ticks: usize) -> Frames {
        let tick = |_| {
            self.rollback.step(self.input(self.rollback.sim().tick())).unwrap();
            listen(&mut self.mixer, self.rollback.sim())
        };
        (0..ticks).flat_map(tick).collect()
    }

    fn correct(&mut self, from: u64, presses: &[(u64, Key)]) {
        self.presses = presses.to_vec();
        let inputs: Vec<_> = (0..self.rollback.sim().tick()).map(|tick| self.input(tick)).collect();
        self.rollback.rerun_from(from, |tick, input| input.clone_from(&inputs[tick as usize - 1])).unwrap();
    }
}

#[test]
fn t10_a_sound_that_is_run_again_plays_once() {
    let mut play = Netplay::new(&[(5, Key::C)]);
    assert_eq!(sounding(&play.play(8)), [(5 * TICK, 0.5)]);
    play.correct(2, &[(5, Key::C)]);
    assert_eq!(sounding(&play.play(2)), []);
    // Here the mixer hears each tick of the second run too.
    play.rollback.rewind(2).unwrap();
    assert_eq!(sounding(&play.play(60)), []);
}

#[test]
fn t10_a_sound_that_a_rollback_adds_plays() {
    let mut play = Netplay::new(&[(5, Key::C)]);
    play.play(10);
    play.correct(2, &[(5, Key::C), (7, Key::C)]);
    assert_eq!(sounding(&play.play(5)), [(0, 0.5)]);
    play.correct(2, &[(5, Key::C), (7, Key::C)]);
    assert_eq!(sounding(&play.play(60)), []);
}

#[test]
fn t10_a_change_of_music_that_is_undone_reverts() {
    let mut play = Netplay::new(&[(0, Key::T), (100, Key::B)]);
    assert_eq!(play.play(106).last(), Some(&[0.0, 0.5]));
    play.correct(98, &[(0, Key::T)]);
    assert_eq!(play.play(2).last(), Some(&[ramp(108 * TICK - 1); 2]));
}

#[test]
fn what_a_rollback_only_moves_does_not_start_again() {
    let mut play = Netplay::new(&[(5, Key::C), (15, Key::C)]);
    play.play(8);
    play.correct(2, &[(3, Key::C), (15, Key::C)]);
    assert_eq!(sounding(&play.play(60)), [(7 * TICK, 0.5)]);

    let mut play = Netplay::new(&[(5, Key::T)]);
    play.play(8);
    play.correct(2, &[(3, Key::T)]);
    assert_eq!(play.play(2).last(), Some(&[ramp(5 * TICK - 1); 2]));
}

#[test]
fn a_sound_that_is_added_too_late_is_dropped() {
    let mut play = Netplay::new(&[]);
    play.play(60);
    play.correct(2, &[(5, Key::C)]);
    assert_eq!(sounding(&play.play(5)), []);
}
