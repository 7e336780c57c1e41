//! WAV files, which are played from their own bytes.

use std::ops::Range;

use super::{Frame, SoundInfo, tamed};

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
/// The real format is then the start of a GUID further on.
const EXTENSIBLE: u16 = 0xfffe;

pub(super) struct Samples {
    bytes: Vec<u8>,
    start: usize,
    format: Format,
}

#[derive(Clone, Copy)]
struct Format {
    floats: bool,
    sample_bytes: usize,
    frame_bytes: usize,
}

impl Samples {
    pub(super) fn frame(&self, index: usize) -> Frame {
        let Format { sample_bytes, frame_bytes, .. } = self.format;
        let frame = &self.bytes[self.start + index * frame_bytes..][..frame_bytes];
        let (left, right) = (&frame[..sample_bytes], &frame[frame_bytes - sample_bytes..]);
        Frame::new(tamed(self.format.sample(left)), tamed(self.format.sample(right)))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }
}

impl Format {
    fn sample(self, bytes: &[u8]) -> f32 {
        let whole = |bytes| i32::from_le_bytes(bytes) as f32 / 2_147_483_648.0;
        match *bytes {
            [a] => whole([0, 0, 0, a ^ 0x80]),
            [a, b] => whole([0, 0, a, b]),
            [a, b, c] => whole([0, a, b, c]),
            [a, b, c, d] if self.floats => f32::from_le_bytes([a, b, c, d]),
            [a, b, c, d] => whole([a, b, c, d]),
            _ => bytes.try_into().map_or(0.0, f64::from_le_bytes) as f32,
        }
    }
}

pub(super) fn read(bytes: Vec<u8>) -> Result<(SoundInfo, Samples), String> {
    if bytes.get(8..12).is_some_and(|form| form != b"WAVE") {
        return Err("this is a RIFF file, but not a WAV file".into());
    }
    let (info, format) = read_format(&bytes[find_chunk(&bytes, "fmt ")?])?;
    let data = find_chunk(&bytes, "data")?;
    let is_wrong = |sample| !format.sample(sample).is_finite();
    if format.floats
        && let Some(index) = bytes[data.clone()].chunks_exact(format.sample_bytes).position(is_wrong)
    {
        return Err(format!("it is damaged: sample {index} is not a finite number"));
    }
    let frames = (data.len() / format.frame_bytes) as u64;
    Ok((SoundInfo { frames, ..info }, Samples { bytes, start: data.start, format }))
}

fn find_chunk(bytes: &[u8], wanted: &str) -> Result<Range<usize>, String> {
    let mut at = 12;
    while let Some(&[ref name @ .., a, b, c, d]) = bytes.get(at..at + 8) {
        let (start, size) = (at + 8, u32::from_le_bytes([a, b, c, d]) as usize);
        let left = bytes.len() - start;
        if size > left {
            let name = name.escape_ascii();
            return Err(format!("it is cut short: its \"{name}\" chunk claims {size} bytes, and {left} are left"));
        }
        if name == wanted.as_bytes() {
            return Ok(start..start + size);
        }
        at = start + size + size % 2;
    }
    Err(format!("it is cut short or damaged: it has no {wanted:?} chunk"))
}

fn read_format(chunk: &[u8]) -> Result<(SoundInfo, Format), String> {
    let word = |at: usize| match chunk.get(at..at + 2) {
        Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
        _ => Err("it is damaged: its \"fmt \" chunk is too short"),
    };
    let encoding = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
    let (channels, frame_bytes, bits) = (usize::from(word(2)?), usize::from(word(12)?), word(14)?);
    let info = SoundInfo::new(u32::from(word(4)?) | (u32::from(word(6)?) << 16), channels)?;
    if !matches!((encoding, bits), (INTEGERS, 8 | 16 | 24 | 32) | (FLOATS, 32 | 64)) {
        return Err(format!(
            "its samples are {bits}-bit, in format {encoding}; save it as 8, 16, 24 or 32-bit PCM, or as floats"
        ));
    }
    let sample_bytes = usize::from(bits / 8);
    if frame_bytes != channels * sample_bytes {
        return Err(format!("it is damaged: a frame of {channels}×{bits} bits is said to take {frame_bytes} bytes"));
    }
    Ok((info, Format { floats: encoding == FLOATS, sample_bytes, frame_bytes }))
}
