//! Aseprite's own files.

use verbatick_core::AssetSource;
use verbatick_import::Files;

use super::sheet::play;

const EVERYTHING: &[u8] = include_bytes!("../../../import/tests/import/sheets/files/everything.aseprite");
const MODES: &[u8] = include_bytes!("../../../import/tests/import/sheets/files/modes.aseprite");

/// False for an Aseprite file of many pixels, which may be valid, and is too slow to fuzz.
pub(super) fn is_quick(bytes: &[u8]) -> bool {
    let [_, _, _, _, 0xe0, 0xa5, header @ ..] = bytes else { return true };
    let frames_and_size = header.as_chunks().0.iter().take(3).map(|word| u64::from(u16::from_le_bytes(*word)));
    frames_and_size.product::<u64>() <= 1 << 18
}

/// A file is refused, or is a sheet that plays. If its pixels decode too, every frame lies within them.
pub fn check(bytes: &[u8]) {
    let files = Files::embedded(&[]).with_file("a.ase", bytes.to_vec());
    let sheet = files.sheet("a.ase");
    if let (Ok(sheet), true) = (sheet, is_quick(bytes)) {
        if let Ok(image) = files.image("a.ase") {
            let mut frames = 0..sheet.frame_count().unwrap();
            assert!(frames.all(|number| sheet.frame([number, 0]).max.cmple(image.size().as_vec2()).all()));
        }
        play(files, "a.ase", &sheet);
    }
}

/// A file with a chunk of each kind, and one with every blend mode. Neither is compressed.
pub fn seeds() -> Vec<Vec<u8>> {
    [EVERYTHING, MODES].map(|seed| verbatick_import::decode_image("seed", seed).map(|_| seed.to_vec()).unwrap()).into()
}
