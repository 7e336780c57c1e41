//! The lines over the ruler: a tick that fails, a divergence, and what last changed a field.

use egui::{Color32, Label, RichText, Ui};
use verbatick_ecs::Value;

use super::comparison::Comparison;
use crate::field::brief;
use crate::landmarks::Landmark;
use crate::run::{Cause, Run};
use crate::style::{ACCENT, BAD};

/// Gives the ticks of the faults.
pub(super) fn show(ui: &mut Ui, run: &mut Run, comparison: Option<&mut Comparison>) -> Vec<u64> {
    let mut faults = Vec::new();
    if let Some((tick, cause)) = run.past().failure().cloned() {
        faults.push(tick);
        if line(ui, BAD, &format!("Tick {tick} fails: {cause}"), "", |ui| go(ui, "go to failure", tick - 1)) {
            run.seek(tick - 1);
        }
    }
    if let Some(comparison) = comparison
        && let Some(divergence) = comparison.divergence(run)
    {
        let (tick, compared_at) = (divergence.tick, comparison.compared_at(divergence));
        faults.push(tick);
        let mut text = format!("Diverged at tick {tick}");
        text.extend(divergence.system.iter().map(|system| format!(", in `{system}`")));
        text += &match &divergence.differences[..] {
            [] => format!(": {}", divergence.context),
            [first, rest @ ..] => {
                let when = if compared_at == tick { ":".into() } else { format!(". By tick {compared_at}:") };
                let more = if rest.is_empty() { String::new() } else { format!(", and {} more", rest.len()) };
                format!("{when} {first}{more}")
            }
        };
        if line(ui, BAD, &text, &comparison.report(divergence), |ui| go(ui, "go to divergence", tick)) {
            comparison.lead(run);
        }
    }
    show_inquiry(ui, run);
    faults
}

fn show_inquiry(ui: &mut Ui, run: &mut Run) {
    let Some(inquiry) = run.inquiry() else { return };
    let world = run.sim().world();
    let spelt = |value: &Option<Value>| value.as_ref().map_or_else(|| "nothing".into(), |value| brief(value, world));
    let answer = match inquiry.change() {
        _ if inquiry.is_open() => {
            format!("has not changed since tick {}; looking further back…", inquiry.looked_back_to())
        }
        None => format!("did not change from the start to tick {}", inquiry.until()),
        Some(change) => {
            let cause = match &change.cause {
                Cause::System(name) => format!("`{name}`"),
                Cause::Input => "the tick's input".into(),
                Cause::Edit => "an edit".into(),
            };
            let (before, after) = (spelt(&change.before), spelt(&change.after));
            format!("was last changed at tick {} by {cause}, from {before} to {after}", change.tick)
        }
    };
    let (text, tick) =
        (format!("{} {answer}", inquiry.field().title(world)), inquiry.change().map(|change| change.tick));
    let (is_closed, jump) = line(ui, ACCENT, &text, "", |ui| {
        let jump = tick.filter(|tick| go(ui, "go to change", *tick));
        (ui.small_button("×").on_hover_text("Close").landmark("close answer").clicked(), jump)
    });
    jump.into_iter().for_each(|tick| run.seek(tick));
    if is_closed {
        run.end_inquiry();
    }
}

fn go(ui: &mut Ui, landmark: &str, tick: u64) -> bool {
    ui.small_button(format!("Go to tick {tick}")).landmark(landmark).clicked()
}

/// The text is cut to the room that the buttons leave. Its tooltip has all of it, or else `details`.
fn line<T>(ui: &mut Ui, color: Color32, text: &str, details: &str, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    let fill = |ui: &mut Ui| {
        let pressed = buttons(ui);
        let label = Label::new(RichText::new(text.replace('\n', " ")).color(color)).truncate();
        ui.add(label.show_tooltip_when_elided(false)).on_hover_text(if details.is_empty() { text } else { details });
        pressed
    };
    ui.horizontal(fill).inner
}
