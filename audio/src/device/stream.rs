//! The link to the device. It outlives a device that goes, and takes up the next.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use crate::Mixer;
use crate::output::Output;

const RETRY: Duration = Duration::from_secs(2);
/// About 10 ms. Some systems' default is so long that a jump is heard after the landing.
const PERIOD_FRAMES: u32 = 512;

/// Set once a stream has stopped for good.
type Loss = Arc<AtomicBool>;

pub(super) struct Connection {
    stream: Option<(cpal::Stream, Loss)>,
    last_try: Option<Instant>,
    has_warned: bool,
}

impl Connection {
    pub(super) fn new() -> Self {
        Self { stream: None, last_try: None, has_warned: false }
    }

    /// Lets go of a device that has gone, looks for one now and then, and says whether there is one.
    #[expect(clippy::disallowed_methods, reason = "it only paces the tries, and the simulation cannot see them")]
    pub(super) fn maintain(&mut self, mixer: &mut Mixer) -> bool {
        if let Some((stream, _)) = self.stream.take_if(|(_, loss)| loss.load(Relaxed)) {
            drop(stream);
            // Played out to nowhere, so that the next device does not begin with the ends of old sounds.
            mixer.silence();
            mixer.render(&mut [[0.0; 2]; 8 * PERIOD_FRAMES as usize]);
        }
        if self.stream.is_none() && self.last_try.is_none_or(|last| last.elapsed() >= RETRY) {
            self.last_try = Some(Instant::now());
            match connect(mixer.output()) {
                Ok(stream) => self.stream = Some(stream),
                Err(_) if self.has_warned => {}
                Err(cause) => {
                    self.has_warned = true;
                    tracing::warn!("there is no sound device, so the game is silent ({cause})");
                }
            }
        }
        self.stream.is_some()
    }
}

fn connect(output: &Output) -> Result<(cpal::Stream, Loss), String> {
    hush_alsa();
    let device = cpal::default_host().default_output_device().ok_or("the system names none")?;
    let supported = device.default_output_config().map_err(|error| error.to_string())?;
    if supported.channels() == 0 || supported.sample_rate() == 0 {
        return Err("it has no channels, or no sample rate".into());
    }
    let build = match supported.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U8 => build::<u8>,
        _ => build::<f32>,
    };
    output.set_sample_rate(supported.sample_rate());
    let prompt = StreamConfig { buffer_size: BufferSize::Fixed(PERIOD_FRAMES), ..supported.config() };
    let built = build(&device, prompt, output).or_else(|_| build(&device, supported.config(), output));
    built.map_err(|error| error.to_string())
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    output: &Output,
) -> Result<(cpal::Stream, Loss), cpal::Error> {
    let (output, loss, channels) = (output.clone(), Loss::default(), config.channels);
    let mut mixed = vec![0.0; PERIOD_FRAMES as usize * usize::from(channels)];
    let first_call = Once::new();
    let fill = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
        first_call.call_once(hush_alsa);
        for part in samples.chunks_mut(mixed.len()) {
            let mixed = &mut mixed[..part.len()];
            output.render(mixed, channels);
            // 1.0 is a step beyond the greatest integer sample, and 24-bit ones would wrap round.
            part.iter_mut().zip(mixed).for_each(|(sample, mixed)| *sample = T::from_sample(*mixed * 0.999_999));
        }
    };
    let lost = loss.clone();
    let on_error = move |error: cpal::Error| {
        // Anew, which empties the buffer.
        hush_alsa();
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            lost.store(true, Relaxed);
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok((stream, loss))
}

/// ALSA prints a page of its own about a missing card. On this thread, that now goes to a new buffer instead.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}
