//! The sounds. Each note of the tune is a cue that a tick sends, so the music cannot drift from the rules: it speeds up
//! with them, stops in a pause, and gains a voice as the combo grows.

use verbatick::prelude::*;

use super::Shift;
use super::shift::{Grade, News};

/// Each bar's chord, as its root and its third in semitones from C.
const CHORDS: [(i32, i32); 8] = [(0, 4), (-3, 3), (-7, 4), (-5, 4), (0, 4), (4, 3), (-7, 4), (-5, 4)];
/// Two bars of half beats. A digit is a note of the chord: root, third, fifth or octave.
const BASS: &[u8; 16] = b"0..02.0.0..02.32";
const MELODY: &[u8; 16] = b"2.12.3.21.01.2..";
const DESCANT: &[u8; 16] = b".3..2.1..3.2..12";

fn semitones(steps: i32) -> f32 {
    math::pow(2.0, steps as f32 / 12.0)
}

/// Plays one half beat, with so many of the pitched voices.
fn play(half_beat: u32, voices: u32, commands: &mut Commands) {
    let (root, third) = CHORDS[half_beat as usize / 8 % CHORDS.len()];
    commands.send(Sound::new(if half_beat.is_multiple_of(2) { "kick.wav" } else { "hat.wav" }).with_bus("music"));
    let parts = [("bass.wav", BASS, 0), ("pluck.wav", MELODY, 0), ("pluck.wav", DESCANT, 12)];
    for (file, notes, octave) in parts.into_iter().take(voices as usize) {
        if let Some(note) = char::from(notes[half_beat as usize % notes.len()]).to_digit(4) {
            let pitch = semitones(root + octave + [0, third, 7, 12][note as usize]);
            commands.send(Sound::new(file).with_pitch(pitch).with_bus("music"));
        }
    }
}

pub(super) fn warm_up(time: Time, mut commands: Commands) {
    if time.tick().is_multiple_of(18) {
        play((time.tick() / 18) as u32, 2, &mut commands);
    }
}

pub(super) fn accompany(news: EventReader<News>, shift: Res<Shift>, mut commands: Commands) {
    if 2 * shift.tick == shift.beat_length() {
        play(2 * shift.beat + 1, shift.multiplier(), &mut commands);
    }
    for &news in news.iter() {
        let sound = match news {
            News::Beat => {
                play(2 * shift.beat, shift.multiplier(), &mut commands);
                continue;
            }
            News::Laid { grade: Grade::Sloppy, .. } | News::Wrong(_) | News::TooFast(_) => Sound::new("splat.wav"),
            News::Laid { height, .. } => Sound::new("chop.wav").with_pitch(semitones([0, 2, 4, 7, 9, 12, 14][height])),
            News::Served { .. } => Sound::new("bell.wav"),
            News::WalkedOut => Sound::new("huff.wav"),
        };
        commands.send(sound);
    }
}
