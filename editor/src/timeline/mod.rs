//! The panel that looks back over a run, and opens and saves replays.

mod axis;
mod chart;
mod comparison;
mod files;
mod findings;
mod job;
mod lanes;

use std::path::{Path, PathBuf};

use axis::{Zoom, time_of};
use chart::Chart;
use comparison::Comparison;
use egui::{Align, Button, Context, DragValue, Key, Layout, Modifiers, RichText, Ui};
use files::{Answer, Chooser, Purpose};
use job::Job;
use verbatick_replay::{Divergence, Replay};

use crate::landmarks::Landmark;
use crate::run::{Recorded, Run};
use crate::session::{Session, Tone};
use crate::style::GOOD;

#[derive(Default)]
pub(crate) struct Timeline {
    chart: Chart,
    /// Of the replay that the run was opened from.
    comparison: Option<Comparison>,
    chooser: Option<Chooser>,
    /// Where a replay was last opened or saved.
    folder: Option<PathBuf>,
    saving: Option<(PathBuf, Job<Recorded>)>,
}

impl Timeline {
    /// Shown only while there is a run.
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(run) = &mut session.run else { return };
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            show_transport(ui, run);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.show_tools(ui, run));
        });
        let faults = findings::show(ui, run, self.comparison.as_mut());
        self.chart.show(ui, run, &mut session.watch.plotted, &faults);
    }

    fn show_tools(&mut self, ui: &mut Ui, run: &mut Run) {
        let save = ui.add_enabled(self.saving.is_none(), Button::new("Save replay…"));
        if save.on_hover_text("Write this run, with its edits, as a replay (Ctrl+Shift+S)").clicked() {
            self.ask_where_to_save(run);
        }
        ui.separator();
        if ui.add_enabled(!self.chart.zoom.is_whole(), Button::new("All")).on_hover_text("Show the whole run").clicked()
        {
            self.chart.zoom = Zoom::default();
        }
        for (sign, name, factor) in [("+", "zoom in", 2.0), ("−", "zoom out", 0.5)] {
            let button = ui.add(Button::new(sign).min_size([24.0, 0.0].into())).landmark(name);
            if button.on_hover_text("Zoom (the wheel over the ruler, or with Ctrl)").clicked() {
                self.chart.magnify = Some(factor);
            }
        }
        let saving = self.saving.as_ref().map(|(_, job)| format!("Saving: tick {}", job.reached()));
        let verifying = || Some(format!("Verifying: tick {}", self.comparison.as_ref()?.progress()?));
        if let Some(text) = saving
            .or_else(verifying)
            .or_else(|| Some(Path::new(run.opened()?.name()).file_name()?.display().to_string()))
        {
            ui.add(egui::Label::new(RichText::new(text).weak()).truncate());
        }
    }

    /// Comes before the toolbar's keys, which would take Ctrl+Shift+S for saving the level.
    pub(crate) fn take_keys(&mut self, ui: &Ui, session: &mut Session) {
        let Some(run) = session.run.as_mut().filter(|_| !ui.ctx().egui_wants_keyboard_input()) else { return };
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND | Modifiers::SHIFT, Key::S)) {
            self.ask_where_to_save(run);
        }
        let second = i64::from(run.sim().tick_rate());
        for (modifiers, key, ticks) in [
            (Modifiers::SHIFT, Key::Comma, -second),
            (Modifiers::SHIFT, Key::Period, second),
            (Modifiers::NONE, Key::Comma, -1),
            (Modifiers::NONE, Key::Period, 1),
            (Modifiers::NONE, Key::Home, i64::MIN),
            (Modifiers::NONE, Key::End, i64::MAX),
        ] {
            let presses = ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) as i64;
            if presses > 0 {
                run.seek(run.target().saturating_add_signed(ticks.saturating_mul(presses)));
            }
        }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.chooser.is_some()
    }

    /// Whether a replay is being verified or saved.
    pub(crate) fn is_busy(&self) -> bool {
        self.saving.is_some() || self.comparison.as_ref().is_some_and(|comparison| comparison.progress().is_some())
    }

    /// For every frame, whether the panel is shown or not.
    pub(crate) fn attend(&mut self, context: &Context, session: &mut Session) {
        let asked = session.watch.asked.take();
        match &mut session.run {
            Some(run) => {
                run.plot(&session.watch.plotted);
                asked.into_iter().for_each(|field| run.inquire(field));
            }
            None => self.chart = Chart::default(),
        }
        if session.run.as_ref().and_then(Run::opened).is_none() && self.comparison.take().is_some() {
            session.watch.differing.clear();
        }
        self.comparison.iter_mut().for_each(|comparison| comparison.attend(session));
        if let Some((path, job)) = self.saving.take_if(|(_, job)| job.is_finished()) {
            tell_of_saving(session, &path, job.finish());
        }
        self.show_chooser(context, session);
    }
}

/// # Replay files
impl Timeline {
    pub(crate) fn ask_for_replay(&mut self, session: &mut Session) {
        session.run.iter_mut().for_each(|run| run.set_running(false));
        self.chooser = Some(Chooser::new(Purpose::Open, self.folder.as_deref(), session.game.name()));
    }

    pub(crate) fn ask_where_to_save(&mut self, run: &mut Run) {
        run.set_running(false);
        self.chooser = Some(Chooser::new(Purpose::Save, self.folder.as_deref(), run.sim().name()));
    }

    fn show_chooser(&mut self, context: &Context, session: &mut Session) {
        let Some(mut chooser) = self.chooser.take() else { return };
        let outcome = match (chooser.show(context), chooser.purpose) {
            (None, _) => return self.chooser = Some(chooser),
            (Some(Answer::Cancelled), _) => return,
            (Some(Answer::Chosen(path)), Purpose::Open) => self.open(session, &path, None, None),
            (Some(Answer::Chosen(path)), Purpose::Save) => self.save(session, path),
        };
        chooser.refusal = outcome.err();
        self.chooser = chooser.refusal.is_some().then_some(chooser);
    }

    /// Shows a replay at `tick`, or else where it diverges. Without a `divergence` from another build, it is verified.
    pub(crate) fn open(
        &mut self,
        session: &mut Session,
        path: &Path,
        tick: Option<u64>,
        divergence: Option<Divergence>,
    ) -> Result<(), String> {
        let replay = Replay::open(path).map_err(|error| error.to_string())?;
        let (first, last) = (replay.first_tick(), replay.last_tick());
        if let Some(tick) = tick.filter(|tick| !(first..=last).contains(tick)) {
            return Err(format!("{}: there is no tick {tick}; it runs from {first} to {last}", replay.name()));
        }
        let (game, whereabouts) = match &session.whereabouts {
            Some(whereabouts) => whereabouts.of_replay(path, &replay).map(|(game, own)| (game, Some(own)))?,
            None => (session.game.clone(), None),
        };
        let mut run = Run::replay(&game, &replay, whereabouts).map_err(|error| error.to_string())?;
        self.comparison = Some(match divergence {
            Some(_) => Comparison::of(replay, divergence, tick.is_none()),
            None => Comparison::start(game, replay, tick.is_none())?,
        });
        run.seek(tick.unwrap_or(first));
        session.show_run(run);
        session.watch.differing.clear();
        (self.chart, self.folder) = (Chart::default(), path.parent().map(Into::into));
        Ok(())
    }

    fn save(&mut self, session: &Session, path: PathBuf) -> Result<(), String> {
        let run = session.run.as_ref().ok_or("the run has been stopped")?;
        if let Some((other, _)) = &self.saving {
            return Err(format!("{} is still being saved", other.display()));
        }
        self.folder = path.parent().map(Into::into);
        self.saving = Some((path.clone(), Job::start(run.recording(path))?));
        Ok(())
    }
}

impl Drop for Timeline {
    /// Closing the editor does not cut a replay short.
    fn drop(&mut self) {
        _ = self.saving.take().map(|(_, job)| job.finish());
    }
}

fn tell_of_saving(session: &mut Session, path: &Path, outcome: Result<Recorded, String>) {
    let Some(Recorded { last_tick, strayed_at }) = session.report(outcome) else { return };
    let saved = format!("Saved {}, to tick {last_tick}", path.display());
    match strayed_at {
        None => session.say(Tone::Plain, saved),
        Some(tick) => session.say(
            Tone::Warning,
            format!("{saved}. From tick {tick} it is not the run that was shown, so the game is not deterministic; `audit` finds why"),
        ),
    }
}

fn show_transport(ui: &mut Ui, run: &mut Run) {
    let (first, reach, last, now) = (run.past().first(), run.past().reach(), run.past().last(), run.target());
    for (sign, name, tip, tick) in [
        ("⏮", "first tick", "To the start (Home)", first),
        ("−1", "tick back", "Back a tick (comma; a second with Shift)", now.saturating_sub(1).max(first)),
        ("+1", "tick on", "On a tick (full stop; a second with Shift)", (now + 1).min(reach)),
        ("⏭", "last tick", "To the end (End)", reach),
    ] {
        let button = ui.add_enabled(tick != now, Button::new(sign).min_size([26.0, 0.0].into()));
        if button.landmark(name).on_hover_text(tip).clicked() {
            run.seek(tick);
        }
    }
    ui.add_space(4.0);
    ui.label("Tick");
    let mut tick = run.target();
    let field = DragValue::new(&mut tick).range(first..=last).speed(0.25).update_while_editing(false);
    if ui.add_sized([58.0, ui.spacing().interact_size.y], field).landmark("tick").changed() {
        run.seek(tick);
    }
    // Digits of one width keep what follows still while they run.
    let time = time_of(run.target(), run.sim().tick_rate().into());
    ui.label(RichText::new(format!("of {last}  {time}")).monospace().weak());
    ui.separator();
    if run.is_running() && run.is_live() {
        ui.label(RichText::new("⏺ Recording").color(GOOD));
    } else {
        let does = "Play on from this tick yourself, in place of what follows. Undo brings that back";
        if ui.button("Take control").on_hover_text(does).clicked() {
            run.take_control();
        }
    }
    if run.is_seeking() {
        ui.weak(format!("Seeking: tick {}", run.sim().tick()));
    }
}
