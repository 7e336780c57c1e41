use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::json;
use verbatick_draw::Image;
use verbatick_math::UVec2;
use verbatick_replay::write_atomically_with;

use super::arguments::Film;
use super::context::Context;
use crate::console::progress_bar;
use crate::failure::Status;
use crate::{Failure, Renderer};

/// Browsers slow down a GIF whose frames are shorter than two hundredths of a second.
const FASTEST_GIF: u16 = 50;

type Frames<'a> = &'a mut dyn ExactSizeIterator<Item = Result<Image, Failure>>;

pub(super) fn film(context: &Context, arguments: &Film) -> Result<Status, Failure> {
    let Film { output, look, .. } = arguments;
    let opened = context.open(&arguments.file)?;
    let mut playback = opened.playback()?;
    let from = arguments.span.from.unwrap_or(opened.replay.first_tick());
    let to = arguments.span.to.unwrap_or(opened.last_whole_tick());
    playback.run_to(from)?;
    playback.check_reachable(from, to)?;

    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let fps = if extension == "gif" { arguments.fps.min(FASTEST_GIF) } else { arguments.fps };
    let (rate, per_second) = (u64::from(playback.sim().tick_rate()), u64::from(fps));
    let count = ((to - from) * per_second / rate + 1) as u32;
    let (size, bar) = (look.image_size(playback.sim())?, progress_bar(count.into(), "frames"));
    let mut renderer = Renderer::new(playback.sim(), look.backend)?;
    let mut frames = (0..count).map(|frame| {
        // In 1/fps ticks, so that the arithmetic is exact.
        let time = u64::from(frame) * rate;
        let tick = time.div_ceil(per_second);
        playback.run_to(from + tick)?;
        bar.inc(1);
        let fraction = 1.0 - (tick * per_second - time) as f32 / f32::from(fps);
        renderer.render_between(playback.sim(), look.player, fraction, size)
    });
    match extension.as_str() {
        "gif" => write_atomically_with(output, |file| write_gif(BufWriter::new(file), output, size, fps, &mut frames))?,
        "png" | "apng" => {
            write_atomically_with(output, |file| write_apng(BufWriter::new(file), output, size, fps, &mut frames))?
        }
        _ if extension.is_empty() || output.is_dir() => write_numbered(output, &mut frames)?,
        _ => {
            return Err(Failure::bad_input(format!(
                "{}: a film is a .gif, a .png or .apng, or a folder",
                output.display()
            )));
        }
    }
    bar.finish_and_clear();
    opened.note_if_diverged(playback.sim());
    let file = output.display().to_string();
    context.report(
        format!("{file}: {count} frames of {}×{} at {fps} a second", size.x, size.y),
        json!({"file": file, "frames": count, "fps": fps, "width": size.x, "height": size.y}),
    );
    Ok(Status::Success)
}

fn unwritable<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Failure {
    move |error| Failure::bad_input(format!("{}: {error}", path.display()))
}

fn write_gif(out: impl Write, path: &Path, size: UVec2, fps: u16, frames: Frames) -> Result<(), Failure> {
    /// From 1, the best palette, to 30, the quickest.
    const QUANTISER_SPEED: i32 = 10;

    let (width, height) = (size.x as u16, size.y as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(unwritable(path))?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(unwritable(path))?;
    // Delays are whole hundredths, so each is taken from the running total, and the film keeps time.
    let hundredths = |frame: u64| frame * 100 / u64::from(fps);
    for (index, image) in (0..).zip(frames) {
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut image?.to_straight_rgba(), QUANTISER_SPEED);
        frame.delay = (hundredths(index + 1) - hundredths(index)) as u16;
        frame.dispose = gif::DisposalMethod::Background;
        encoder.write_frame(&frame).map_err(unwritable(path))?;
    }
    encoder.into_inner().map_err(unwritable(path))?.flush().map_err(unwritable(path))
}

fn write_apng(mut out: impl Write, path: &Path, size: UVec2, fps: u16, frames: Frames) -> Result<(), Failure> {
    let mut encoder = png::Encoder::new(&mut out, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(frames.len() as u32, 0).map_err(unwritable(path))?;
    encoder.set_frame_delay(1, fps).map_err(unwritable(path))?;
    let mut writer = encoder.write_header().map_err(unwritable(path))?;
    for image in frames {
        writer.write_image_data(&image?.to_straight_rgba()).map_err(unwritable(path))?;
    }
    writer.finish().map_err(unwritable(path))?;
    out.flush().map_err(unwritable(path))
}

/// The frames gather in a folder of their own, so that an earlier film stays whole until this one is.
fn write_numbered(folder: &Path, frames: Frames) -> Result<(), Failure> {
    let (name, count) = (|index: usize| format!("{index:06}.png"), frames.len());
    let staging = folder.join(".verbatick-frames.tmp");
    fs::create_dir_all(&staging).map_err(unwritable(folder))?;
    let staged = frames.enumerate().try_for_each(|(index, image)| {
        let png = image?.to_png();
        let write = |mut file: File| file.write_all(&png).and_then(|()| file.sync_all());
        File::create(staging.join(name(index))).and_then(write).map_err(unwritable(&folder.join(name(index))))
    });
    let put =
        |name: String| fs::rename(staging.join(&name), folder.join(&name)).map_err(unwritable(&folder.join(name)));
    let written = staged.and_then(|()| (0..count).map(name).try_for_each(put));
    _ = fs::remove_dir_all(&staging);
    written?;
    // The tail of a longer film would be taken for part of this one.
    let mut stale = (count..).map(|index| folder.join(name(index))).take_while(|path| path.is_file());
    stale.try_for_each(|path| fs::remove_file(&path).map_err(unwritable(&path)))
}
