//! Rings on its 30th tick. With `--sound`, it rings another file.

use verbatick::prelude::*;

/// A tenth of a second at 48 kHz, held at half of full scale, as a 16-bit mono WAV file.
fn wave() -> Vec<u8> {
    let samples = 16384_i16.to_le_bytes().repeat(4800);
    let length = samples.len() as u32;
    let format = [16, 0x1_0001, 48_000, 96_000, 0x10_0002].map(u32::to_le_bytes).concat();
    [b"RIFF", &(36 + length).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &length.to_le_bytes(), &samples].concat()
}

pub(crate) fn game() -> Game {
    Game::new("bell", 64, 64)
        .assets(Files::embedded(&[]).with_file("bell.wav", wave()))
        .option("sound", "bell.wav", "The file to ring")
        .system(ring)
}

fn ring(time: Time, launch: Res<Launch>, mut commands: Commands) {
    if time.tick() == 30 {
        commands.send(Sound::new(launch.option("sound").unwrap_or_default()));
    }
}
