//! Writes Aseprite files, as the format's specification lays them out.

use miniz_oxide::deflate::compress_to_vec_zlib;

pub(super) const VISIBLE: u16 = 1;
pub(super) const BACKGROUND: u16 = 8;
pub(super) const REFERENCE: u16 = 64;
pub(super) const GROUP: u16 = 1;
pub(super) const TILEMAP: u16 = 2;
/// Flags of the header.
pub(super) const LAYER_OPACITY: u16 = 1;
pub(super) const GROUP_OPACITY: u16 = 2;
/// Flags of a tile.
pub(super) const FLIP_X: u32 = 1 << 31;
pub(super) const FLIP_Y: u32 = 1 << 30;
pub(super) const DIAGONAL: u32 = 1 << 29;

pub(super) type Chunk = Vec<u8>;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn dwords(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// The file, a frame and a chunk all start with their length and their kind.
pub(super) fn part(kind: u16, body: &[Vec<u8>]) -> Vec<u8> {
    let body = body.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// Frame `n` lasts `n + 1` twentieths of a second. Index 1 is the clear one.
pub(super) fn file([width, height]: [u16; 2], bits: u16, flags: u16, frames: &[Vec<Chunk>]) -> Vec<u8> {
    let mut header = words(&[frames.len() as u16, width, height, bits, flags, 0, 100, 0, 0, 0, 0, 1]);
    header.resize(122, 0);
    let frames = (1_u16..).zip(frames).map(|(number, chunks)| {
        part(0xf1fa, &[words(&[chunks.len() as u16, number.saturating_mul(50), 0, 0, 0]), chunks.concat()])
    });
    part(0xa5e0, &[header, frames.flatten().collect()])
}

/// A tilemap layer has tileset 0.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub(super) flags: u16,
    pub(super) kind: u16,
    pub(super) level: u16,
    pub(super) mode: u16,
    pub(super) opacity: u16,
}

pub(super) const PLAIN: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, mode: 0, opacity: 255 };

pub(super) fn layer(Layer { flags, kind, level, mode, opacity }: Layer) -> Chunk {
    let tileset = if kind == TILEMAP { dwords(&[0]) } else { Vec::new() };
    part(0x2004, &[words(&[flags, kind, level, 0, 0, mode, opacity, 0]), text("ink"), tileset])
}

#[derive(Clone, Copy)]
pub(super) struct Cel {
    pub(super) layer: u16,
    pub(super) at: [i16; 2],
    pub(super) opacity: u8,
    pub(super) z_index: i16,
}

pub(super) fn on(layer: u16) -> Cel {
    Cel { layer, at: [0, 0], opacity: 255, z_index: 0 }
}

impl Cel {
    fn of_kind(self, kind: u16, body: &[Vec<u8>]) -> Chunk {
        let place = words(&[self.layer, self.at[0] as u16, self.at[1] as u16]);
        part(0x2005, &[place, vec![self.opacity], words(&[kind, self.z_index as u16]), vec![0; 5], body.concat()])
    }

    pub(super) fn raw(self, size: [u16; 2], pixels: &[u8]) -> Chunk {
        self.of_kind(0, &[words(&size), pixels.into()])
    }

    pub(super) fn linked(self, frame: u16) -> Chunk {
        self.of_kind(1, &[words(&[frame])])
    }

    pub(super) fn packed(self, size: [u16; 2], pixels: &[u8], level: u8) -> Chunk {
        self.of_kind(2, &[words(&size), compress_to_vec_zlib(pixels, level)])
    }

    pub(super) fn tiles(self, [across, down]: [u16; 2], tiles: &[u32]) -> Chunk {
        let masks = dwords(&[DIAGONAL - 1, FLIP_X, FLIP_Y, DIAGONAL]);
        self.of_kind(3, &[words(&[across, down, 32]), masks, vec![0; 10], compress_to_vec_zlib(&dwords(tiles), 0)])
    }
}

/// Without pixels, it is in another file.
pub(super) fn tileset(size: [u16; 2], count: u32, pixels: Option<&[u8]>) -> Chunk {
    let (flags, tail) = match pixels.map(|pixels| compress_to_vec_zlib(pixels, 0)) {
        Some(packed) => (6, [dwords(&[packed.len() as u32]), packed].concat()),
        None => (5, dwords(&[0, 0])),
    };
    part(0x2023, &[dwords(&[0, flags, count]), words(&size), vec![0; 16], text("tiles"), tail])
}

pub(super) fn palette(first: u32, colours: &[[u8; 4]]) -> Chunk {
    let end = first + colours.len() as u32;
    let entries = colours.iter().flat_map(|colour| [words(&[1]), colour.to_vec(), text("named")].concat());
    part(0x2019, &[dwords(&[end, first, end - 1, 0, 0]), entries.collect()])
}

pub(super) fn tag(name: &str, [from, to]: [u16; 2], direction: u8, repeats: u16) -> Chunk {
    part(0x2018, &[words(&[1, 0, 0, 0, 0, from, to]), vec![direction], words(&[repeats]), vec![0; 10], text(name)])
}

/// Each key is a frame, the bounds, the centre and the pivot.
pub(super) fn slice(name: &str, keys: &[[u32; 11]]) -> Chunk {
    part(0x2022, &[dwords(&[keys.len() as u32, 3, 0]), text(name), dwords(keys.as_flattened())])
}

/// The probe and the fuzzer read this file, so it must be what the test has checked.
#[track_caller]
pub(super) fn assert_stored(name: &str, bytes: &[u8]) {
    let stored = format!("{}/tests/import/sheets/files/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::fs::read(&stored).ok().as_deref() != Some(bytes) {
        let fresh = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&fresh, bytes).unwrap();
        panic!("{stored} is stale; replace it with {fresh}");
    }
}
