//! Ogg Vorbis, through symphonia.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::units::Timestamp;
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;

use super::{Frame, SoundInfo, tamed};

/// The most frames in a Vorbis block.
const LONGEST_BLOCK: u64 = 8192;

/// Counts the frames in the packets, without decoding them, since the length that a file claims may be anything.
pub(super) fn measure(bytes: &Arc<[u8]>) -> Result<SoundInfo, String> {
    let mut reader = demultiplex(bytes)?;
    let parameters = parameters(&reader)?;
    let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
    let mut info = SoundInfo::new(parameters.sample_rate.unwrap_or(0), channels)?;
    guarded(|| VorbisDecoder::try_new(parameters, &Default::default()))?;
    while let Some(packet) = guarded(|| reader.next_packet())? {
        info.frames += packet.dur.get();
    }
    match reader.tracks()[0].num_frames {
        Some(claimed) if claimed > info.frames + LONGEST_BLOCK => {
            Err(format!("it is damaged: it claims {claimed} samples, and holds {}", info.frames))
        }
        _ => Ok(info),
    }
}

pub(super) fn decode(bytes: Arc<[u8]>, frames: u64) -> Result<Vec<Frame>, String> {
    let mut stream = Stream::open(bytes, 0)?;
    (0..frames).map(|_| Ok(stream.next_frame()?.unwrap_or_default())).collect()
}

/// Decodes a packet at a time.
pub(super) struct Stream {
    bytes: Arc<[u8]>,
    reader: OggReader<'static>,
    decoder: VorbisDecoder,
    /// The last packet's samples, interleaved, of which the first `taken` are gone.
    samples: Vec<f32>,
    taken: usize,
    channels: usize,
}

impl Stream {
    pub(super) fn open(bytes: Arc<[u8]>, start: u64) -> Result<Self, String> {
        let reader = demultiplex(&bytes)?;
        let parameters = parameters(&reader)?;
        let decoder = guarded(|| VorbisDecoder::try_new(parameters, &Default::default()))?;
        let samples = Vec::with_capacity(2 * LONGEST_BLOCK as usize);
        let mut stream = Self { bytes, reader, decoder, samples, taken: 0, channels: 1 };
        if start > 0 {
            stream.seek(start)?;
        }
        Ok(stream)
    }

    fn seek(&mut self, frame: u64) -> Result<(), String> {
        let track = &self.reader.tracks()[0];
        let wanted = track.start_ts.get().max(0).saturating_add_unsigned(frame);
        let to = SeekTo::Timestamp { ts: Timestamp::new(wanted), track_id: track.id };
        guarded(|| self.reader.seek(SeekMode::Accurate, to))?;
        while let Some(first) = self.decode_packet()? {
            let early = usize::try_from(wanted.saturating_sub(first)).unwrap_or(0);
            self.taken = early.saturating_mul(self.channels);
            if self.taken < self.samples.len() {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn rewind(&mut self) -> Result<(), String> {
        self.reader = demultiplex(&self.bytes)?;
        self.decoder.reset();
        self.samples.clear();
        Ok(())
    }

    pub(super) fn next_frame(&mut self) -> Result<Option<Frame>, String> {
        while self.taken >= self.samples.len() {
            if self.decode_packet()?.is_none() {
                return Ok(None);
            }
        }
        let frame = &self.samples[self.taken..][..self.channels];
        self.taken += self.channels;
        Ok(Some(Frame::new(tamed(frame[0]), tamed(frame[self.channels - 1]))))
    }

    /// Gives the time of the packet's first frame, or nothing at the end.
    fn decode_packet(&mut self) -> Result<Option<i64>, String> {
        guarded(|| {
            let Some(packet) = self.reader.next_packet()? else { return Ok(None) };
            let block = self.decoder.decode(&packet)?;
            block.copy_to_vec_interleaved(&mut self.samples);
            (self.taken, self.channels) = (0, block.num_planes());
            Ok(Some(packet.pts.get().saturating_add_unsigned(packet.trim_start.get())))
        })
    }
}

fn demultiplex(bytes: &Arc<[u8]>) -> Result<OggReader<'static>, String> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
    guarded(|| OggReader::try_new(source, Default::default()))
}

fn parameters<'a>(reader: &'a OggReader) -> Result<&'a AudioCodecParameters, String> {
    match reader.tracks().first().and_then(|track| track.codec_params.as_ref()) {
        Some(CodecParameters::Audio(parameters)) if parameters.codec == CODEC_ID_VORBIS => Ok(parameters),
        _ => Err("this Ogg file does not hold Vorbis; Opus and FLAC cannot be played".into()),
    }
}

/// The decoder asserts things about its input, and no file may bring a game down.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| format!("it is damaged: {error}")),
        Err(_) => Err("it is damaged: the decoder gave up on it".into()),
    }
}
