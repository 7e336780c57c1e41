//! WAV and Ogg files.

use verbatick_audio::check_sound;

const SWEEP: &[u8] = include_bytes!("../../../audio/tests/audio/fixtures/sweep.ogg");
const PAGE_HEADER: usize = 27;

/// With each Ogg page's checksum made right, since a wrong one would stop a fuzzer at the door.
fn sealed(bytes: &[u8]) -> Vec<u8> {
    let mut file = bytes.to_vec();
    let mut rest = file.as_mut_slice();
    while let Some(page) = page_length(rest).and_then(|length| rest.split_off_mut(..length)) {
        page[22..26].fill(0);
        let shift = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
        let crc = page.iter().fold(0, |crc, byte| (0..8).fold(crc ^ (u32::from(*byte) << 24), shift));
        page[22..26].copy_from_slice(&crc.to_le_bytes());
    }
    file
}

fn page_length(bytes: &[u8]) -> Option<usize> {
    let count = usize::from(*bytes.get(PAGE_HEADER - 1).filter(|_| bytes.starts_with(b"OggS"))?);
    Some(
        PAGE_HEADER
            + count
            + bytes.get(PAGE_HEADER..PAGE_HEADER + count)?.iter().map(|size| usize::from(*size)).sum::<usize>(),
    )
}

/// A sound is refused, or decodes to its end and has a length.
pub fn check(bytes: &[u8]) {
    if let Ok(info) = check_sound("sound", sealed(bytes)) {
        assert!(info.seconds() > 0.0 && matches!(info.channels, 1 | 2), "{info:?}");
    }
}

/// An Ogg file, and WAV files of integers and of floats, plain and extensible.
pub fn seeds() -> Vec<Vec<u8>> {
    let wav = |tag: u16, encoding: u16, channels: u16, bits: u16| {
        let format = [tag, channels, 8000, 0, 0, 0, channels * bits / 8, bits, 22, bits, 0, 0, encoding, 0];
        let format = format.map(u16::to_le_bytes);
        [b"RIFF\x60\0\0\0WAVEfmt \x1c\0\0\0", format.as_flattened(), b"data\x30\0\0\0", &[0x3e; 48]].concat()
    };
    let seeds = [
        SWEEP.to_vec(),
        wav(1, 1, 1, 8),
        wav(1, 1, 2, 16),
        wav(0xfffe, 1, 2, 24),
        wav(3, 3, 1, 32),
        wav(0xfffe, 3, 2, 64),
    ];
    seeds.map(|seed| check_sound("seed", sealed(&seed)).map(|_| seed).unwrap()).into()
}
