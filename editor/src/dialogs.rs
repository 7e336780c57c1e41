//! The questions that keep work from being lost.

use egui::{Context, Id, Modal};

use crate::session::{Session, Tone};

enum Question {
    /// The window is to close with a run whose edits or branches no replay holds.
    DropRun,
    /// The window is to close with unsaved edits to the level.
    Close,
    /// Saving would replace what another program wrote. Afterwards the window may be due to close.
    Overwrite { then_close: bool },
    /// An editor ended without saving this.
    Recover(Vec<u8>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
    Cancel,
}

pub(crate) struct Dialogs {
    question: Option<Question>,
    pub(crate) is_closed: bool,
    /// Whether the timeline is to ask for a replay to open.
    pub(crate) wants_replay: bool,
    /// Whether it is to ask where to save the run.
    pub(crate) wants_to_save_run: bool,
}

impl Dialogs {
    pub(crate) fn new(session: &Session) -> Self {
        let question = session.document.recovered().map(Question::Recover);
        Self { question, is_closed: false, wants_replay: false, wants_to_save_run: false }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub(crate) fn close(&mut self, session: &mut Session) {
        match session.run.as_mut().filter(|run| run.is_unsaved()) {
            Some(run) => {
                run.set_running(false);
                self.question = Some(Question::DropRun);
            }
            None => self.close_level(session),
        }
    }

    fn close_level(&mut self, session: &mut Session) {
        self.is_closed = !session.document.is_unsaved();
        if !self.is_closed {
            self.question = Some(Question::Close);
            session.run.iter_mut().for_each(|run| run.set_running(false));
        }
    }

    pub(crate) fn save(&mut self, session: &mut Session) {
        self.save_with_care(session, false);
    }

    fn save_with_care(&mut self, session: &mut Session, then_close: bool) {
        if session.document.is_changed_on_disk() {
            self.question = Some(Question::Overwrite { then_close });
        } else {
            self.save_anyway(session, then_close);
        }
    }

    fn save_anyway(&mut self, session: &mut Session, then_close: bool) {
        // What was left out is still worth reading.
        let is_whole = session.save() && !matches!(session.notice, Some((Tone::Warning, _)));
        self.is_closed = then_close && is_whole;
    }

    pub(crate) fn show(&mut self, context: &Context, session: &mut Session) {
        let Some(question) = self.question.take() else { return };
        match (ask(context, &question, session), question) {
            (None, question) => self.question = Some(question),
            (Some(Answer::Cancel), _) => {}
            (Some(Answer::Yes), Question::DropRun) => self.wants_to_save_run = true,
            (Some(Answer::No), Question::DropRun) => self.close_level(session),
            (Some(Answer::Yes), Question::Close) => self.save_with_care(session, true),
            (Some(Answer::No), Question::Close) => {
                session.document.forget_recovery();
                self.is_closed = true;
            }
            (Some(Answer::Yes), Question::Overwrite { then_close }) => self.save_anyway(session, then_close),
            (Some(Answer::No), Question::Overwrite { then_close }) => {
                self.is_closed = session.reopen(None) && then_close;
            }
            (Some(Answer::Yes), Question::Recover(text)) => {
                // One that would not open may have been mended since.
                let text = session.document.recovered().unwrap_or(text);
                if !session.reopen(Some(&text)) {
                    self.question = Some(Question::Recover(text));
                }
            }
            (Some(Answer::No), Question::Recover(_)) => session.document.forget_recovery(),
        }
    }
}

fn ask(context: &Context, question: &Question, session: &Session) -> Option<Answer> {
    let (title, unsavable) = (session.document.title(), session.document.why_unsavable());
    let (heading, text, answers): (_, _, &[_]) = match (question, unsavable) {
        (Question::DropRun, _) => (
            "Save the run before closing?",
            "It has edits or a branch that no replay holds.".into(),
            &[("Save it…", Answer::Yes), ("Discard the run", Answer::No), ("Cancel", Answer::Cancel)],
        ),
        (Question::Close, None) => (
            "Save before closing?",
            format!("{title} has edits that are not saved."),
            &[("Save and close", Answer::Yes), ("Discard and close", Answer::No), ("Cancel", Answer::Cancel)],
        ),
        (Question::Close, Some(why)) => (
            "Close, and lose the edits?",
            format!("They cannot be saved: {why}."),
            &[("Discard and close", Answer::No), ("Cancel", Answer::Cancel)],
        ),
        (Question::Overwrite { .. }, _) => (
            "The file has changed",
            format!("Another program has changed {title} since these edits began. Only one version can be kept."),
            &[("Keep mine", Answer::Yes), ("Keep the file's", Answer::No), ("Cancel", Answer::Cancel)],
        ),
        (Question::Recover(_), _) => (
            "Recover unsaved work?",
            format!(
                "The editor ended with edits to {title} that were not saved. The file stays as it is until you save."
            ),
            &[("Recover", Answer::Yes), ("Discard", Answer::No)],
        ),
    };
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16.0);
    let shown = Modal::new(Id::unique(heading)).frame(frame).show(context, |ui| {
        ui.set_width(360.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.heading(heading);
        ui.label(text);
        let buttons = ui.horizontal(|ui| answers.iter().filter(|(text, _)| ui.button(*text).clicked()).last());
        buttons.inner.map(|(_, answer)| *answer)
    });
    let may_cancel = answers.iter().any(|(_, answer)| *answer == Answer::Cancel);
    shown.inner.or((may_cancel && shown.should_close()).then_some(Answer::Cancel))
}
