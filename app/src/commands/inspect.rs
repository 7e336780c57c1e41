//! One moment of a replay, as a picture or as data.

use serde_json::json;
use verbatick_core::{FrameBuilder, Sim};
use verbatick_draw::Capture;
use verbatick_replay::write_atomically;

use super::arguments::{Moment, Shot};
use super::context::Context;
use crate::backends::write_png;
use crate::failure::Status;
use crate::{Failure, Renderer, console};

pub(super) fn shot(context: &Context, arguments: &Shot) -> Result<Status, Failure> {
    let sim = go_to(context, &arguments.moment)?;
    let (look, size) = (&arguments.look, arguments.look.image_size(&sim)?);
    let (file, tick) = (arguments.output.display().to_string(), sim.tick());
    if arguments.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("frame")) {
        let mut frames = FrameBuilder::new(&sim);
        let list = frames.build(&sim, look.player, 1.0)?;
        write_atomically(
            &arguments.output,
            &Capture::new(&list, frames.images(), size).to_bytes().map_err(Failure::new)?,
        )?;
        context.report(
            format!("{file}: tick {tick}, {}×{}, {} commands", size.x, size.y, list.command_count()),
            json!({"file": file, "tick": tick, "width": size.x, "height": size.y, "commands": list.command_count()}),
        );
        return Ok(Status::Success);
    }
    let mut renderer = Renderer::new(&sim, look.backend)?;
    write_png(&arguments.output, &renderer.render(&sim, look.player, size)?)?;
    let backend = renderer.backend_name();
    context.report(
        format!("{file}: tick {tick}, {}×{}, drawn by {backend}", size.x, size.y),
        json!({"file": file, "tick": tick, "width": size.x, "height": size.y, "backend": backend}),
    );
    Ok(Status::Success)
}

pub(super) fn dump(context: &Context, moment: &Moment) -> Result<Status, Failure> {
    console::out(go_to(context, moment)?.world().to_value()?.to_json(!context.json));
    Ok(Status::Success)
}

fn go_to(context: &Context, moment: &Moment) -> Result<Sim, Failure> {
    let opened = context.open(&moment.file)?;
    let mut playback = opened.playback()?;
    playback.run_to(moment.tick.unwrap_or(opened.last_whole_tick()))?;
    opened.note_if_diverged(playback.sim());
    Ok(playback.into_sim())
}
