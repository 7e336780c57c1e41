//! Sound files, checked and ready to play.

mod ogg;
mod pages;
mod wav;

use std::sync::{Arc, OnceLock};

use verbatick_core::{AssetError, Problem};
use verbatick_math::{Vec2, clamp};

/// A sample for each ear: `x` is the left.
pub(crate) type Frame = Vec2;

/// An Ogg file of up to this many frames, about five seconds, is decoded once. A longer one is decoded as it plays.
const MOST_DECODED: u64 = 1 << 18;

/// What a sound file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundInfo {
    /// Frames a second.
    pub sample_rate: u32,
    /// 1 or 2.
    pub channels: u16,
    /// Its length, in samples of one channel.
    pub frames: u64,
}

impl SoundInfo {
    fn new(sample_rate: u32, channels: usize) -> Result<Self, String> {
        if !(1_000..=384_000).contains(&sample_rate) {
            return Err(format!("its sample rate is {sample_rate} Hz; it must be from 1000 to 384000"));
        }
        match channels {
            1 | 2 => Ok(Self { sample_rate, channels: channels as u16, frames: 0 }),
            _ => Err(format!("it has {channels} channels; a sound is mono or stereo")),
        }
    }

    /// Its length in seconds.
    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.sample_rate)
    }
}

/// Decodes the whole of a WAV or Ogg Vorbis file, to see that it can be played. Messages call it `file`.
pub fn check_sound(file: &str, bytes: Vec<u8>) -> Result<SoundInfo, AssetError> {
    let clip = Arc::new(Clip::new(bytes).map_err(|cause| Problem::new(file, cause))?);
    Reader::new(clip.clone(), 0, false).for_each(drop);
    clip.fault().map_or(Ok(clip.info), |cause| Err(Problem::new(file, cause).into()))
}

pub(crate) struct Clip {
    pub(crate) info: SoundInfo,
    body: Body,
    /// What went wrong while it was being streamed.
    fault: OnceLock<String>,
}

enum Body {
    Wav(wav::Samples),
    Decoded(Vec<Frame>),
    Streamed(Arc<[u8]>),
}

impl Clip {
    pub(crate) fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let (info, body) = match bytes.as_slice() {
            [] => return Err("the file is empty".into()),
            [b'R', b'I', b'F', b'F', ..] => wav::read(bytes).map(|(info, samples)| (info, Body::Wav(samples)))?,
            [b'O', b'g', b'g', b'S', ..] => {
                let bytes = Arc::from(pages::check(&bytes)?);
                match ogg::measure(&bytes)? {
                    info if info.frames > MOST_DECODED => (info, Body::Streamed(bytes)),
                    info => (info, Body::Decoded(ogg::decode(bytes, info.frames)?)),
                }
            }
            _ => return Err("this is neither a WAV nor an Ogg file".into()),
        };
        if info.frames == 0 {
            return Err("it holds no samples".into());
        }
        Ok(Self { info, body, fault: OnceLock::new() })
    }

    pub(crate) fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.body {
            Body::Wav(samples) => samples.heap_bytes(),
            Body::Decoded(frames) => size_of_val(frames.as_slice()),
            Body::Streamed(bytes) => bytes.len(),
        }
    }
}

/// A clip's frames in order. It decodes on the thread that asks, so it cannot fall behind.
pub(crate) struct Reader {
    clip: Arc<Clip>,
    position: u64,
    looping: bool,
    stream: Option<ogg::Stream>,
}

impl Reader {
    pub(crate) fn new(clip: Arc<Clip>, start: u64, looping: bool) -> Self {
        let position = if looping { start % clip.info.frames } else { start };
        let stream = match &clip.body {
            Body::Streamed(bytes) if position < clip.info.frames => {
                ogg::Stream::open(bytes.clone(), position).map_err(|cause| clip.fault.set(cause)).ok()
            }
            _ => None,
        };
        Self { clip, position, looping, stream }
    }

    pub(crate) fn sample_rate(&self) -> u32 {
        self.clip.info.sample_rate
    }

    fn next_streamed(&mut self, rewind: bool) -> Option<Frame> {
        let stream = self.stream.as_mut()?;
        let frame = if rewind { stream.rewind() } else { Ok(()) }.and_then(|()| stream.next_frame());
        // A file that gives a few frames fewer than its packets promised still goes round.
        frame.map(|frame| Some(frame.unwrap_or_default())).unwrap_or_else(|cause| {
            _ = self.clip.fault.set(cause);
            (self.looping, self.position) = (false, self.clip.info.frames);
            None
        })
    }
}

impl Iterator for Reader {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let at_end = self.position >= self.clip.info.frames;
        if at_end && !self.looping {
            return None;
        }
        let index = if at_end { 0 } else { self.position };
        self.position = index + 1;
        match &self.clip.body {
            Body::Wav(samples) => Some(samples.frame(index as usize)),
            Body::Decoded(frames) => frames.get(index as usize).copied(),
            Body::Streamed(_) => self.next_streamed(at_end),
        }
    }
}

/// Floats can be anything, and one NaN would silence the whole mix.
fn tamed(sample: f32) -> f32 {
    if sample.is_nan() { 0.0 } else { clamp(sample, -16.0, 16.0) }
}
