//! The commands along the top of the window, their keys, and the line at the bottom.

use egui::{Align, Button, Key, KeyboardShortcut, Label, Layout, Modifiers, RichText, Ui};
use verbatick_core::Mode;

use crate::dialogs::Dialogs;
use crate::session::{Session, Tone};
use crate::style::{ACCENT, BAD, GOOD, WARNING};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Save,
    Undo,
    Redo,
    PlayOrPause,
    Step,
    Stop,
    OpenReplay,
    Duplicate,
    Delete,
}

/// A key with Shift comes before the same key without, since that would take it too.
const KEYS: [(Command, Modifiers, Key); 10] = [
    (Command::OpenReplay, Modifiers::COMMAND, Key::O),
    (Command::Save, Modifiers::COMMAND, Key::S),
    (Command::Redo, Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z),
    (Command::Redo, Modifiers::COMMAND, Key::Y),
    (Command::Undo, Modifiers::COMMAND, Key::Z),
    (Command::Stop, Modifiers::SHIFT, Key::F5),
    (Command::PlayOrPause, Modifiers::NONE, Key::F5),
    (Command::Step, Modifiers::NONE, Key::F10),
    (Command::Duplicate, Modifiers::COMMAND, Key::D),
    (Command::Delete, Modifiers::NONE, Key::Delete),
];

impl Command {
    fn run(self, session: &mut Session, dialogs: &mut Dialogs) {
        match self {
            Self::Save => dialogs.save(session),
            Self::Undo => session.undo(),
            Self::Redo => session.redo(),
            Self::PlayOrPause => session.begin_run().into_iter().for_each(|run| run.set_running(!run.is_running())),
            Self::Step => {
                let Some(run) = session.begin_run() else { return };
                run.set_running(false);
                let stepped = run.step();
                session.report(stepped);
            }
            Self::Stop => session.stop(),
            Self::OpenReplay => dialogs.wants_replay = true,
            Self::Duplicate => session.duplicate_selection(),
            Self::Delete => session.delete_selection(),
        }
    }

    fn is_also_for_text(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Duplicate | Self::Delete)
    }
}

/// Runs after the panels, so that a number that is still being typed is in what is saved or played.
pub(crate) fn take_keys(ui: &Ui, session: &mut Session, dialogs: &mut Dialogs) {
    let is_typing = ui.ctx().egui_wants_keyboard_input();
    for (command, modifiers, key) in KEYS.into_iter().filter(|(command, ..)| !(is_typing && command.is_also_for_text()))
    {
        // A slow frame can have several presses.
        for _ in 0..ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) {
            ui.memory_mut(|memory| memory.stop_text_input());
            command.run(session, dialogs);
        }
    }
}

/// Whether a key is being pressed that runs a command even while text is being typed.
pub(crate) fn interrupts_typing(input: &egui::InputState) -> bool {
    let mut keys = KEYS.into_iter().filter(|(command, ..)| !command.is_also_for_text());
    keys.any(|(_, modifiers, key)| input.key_pressed(key) && input.modifiers.matches_logically(modifiers))
}

pub(crate) fn show(ui: &mut Ui, session: &mut Session, dialogs: &mut Dialogs) {
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, command: Command, text: &str, offered: Result<String, String>| {
        let key = KEYS.iter().find(|(known, ..)| *known == command);
        let key = key.map(|&(_, modifiers, key)| ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)));
        let button = ui.add_enabled(offered.is_ok(), Button::new(text).min_size([52.0, 22.0].into()));
        let button = match offered {
            Ok(does) => button.on_hover_text(format!("{does} ({})", key.unwrap_or_default())),
            Err(why) => button.on_disabled_hover_text(why),
        };
        chosen = chosen.or(button.clicked().then_some(command));
    };
    ui.horizontal_centered(|ui| {
        offer(ui, Command::Save, "Save", session.document.why_unsavable().map_or(Ok("Save the level".into()), Err));
        for (command, text, label) in
            [(Command::Undo, "Undo", session.to_undo()), (Command::Redo, "Redo", session.to_redo())]
        {
            let nothing = || format!("Nothing to {}", text.to_lowercase());
            offer(ui, command, text, label.map(|label| format!("{text}: {label}")).ok_or_else(nothing));
        }
        ui.separator();
        let mode = session.mode();
        let (text, does) = if mode == Mode::Play { ("Pause", "Hold time still") } else { ("Play", "Let time run") };
        offer(ui, Command::PlayOrPause, text, Ok(does.into()));
        offer(ui, Command::Step, "Step", Ok("Run one tick".into()));
        let stops = (mode != Mode::Edit).then(|| "Go back to editing the level".into());
        offer(ui, Command::Stop, "Stop", stops.ok_or_else(|| "Nothing is playing".into()));
        offer(ui, Command::OpenReplay, "Open replay…", Ok("Look through a recorded run".into()));
        ui.separator();
        let (doing, color) = match mode {
            Mode::Edit => ("Editing", ACCENT),
            Mode::Play => ("Playing", GOOD),
            _ => ("Paused", WARNING),
        };
        ui.label(RichText::new(doing).color(color));
        if mode != Mode::Edit {
            ui.weak("Edits go into this run, and not into the level");
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if session.document.is_unsaved() {
                ui.label(RichText::new("unsaved").color(WARNING));
            }
            let title = ui.label(RichText::new(session.document.title()).strong());
            if let Some(path) = session.document.path() {
                title.on_hover_text(path.display().to_string());
            }
        });
    });
    chosen.into_iter().for_each(|command| command.run(session, dialogs));
}

pub(crate) fn show_notice(ui: &mut Ui, session: &mut Session) {
    /// A refused level can have a thousand problems.
    const MOST_LINES: usize = 6;

    let (tone, text) = session.notice.as_ref().map_or((Tone::Plain, ""), |(tone, text)| (*tone, text));
    let color = match tone {
        Tone::Plain => ui.visuals().text_color(),
        Tone::Warning => WARNING,
        Tone::Error => BAD,
    };
    let mut lines: Vec<_> = text.lines().take(MOST_LINES).map(String::from).collect();
    lines.extend(text.lines().count().checked_sub(MOST_LINES + 1).map(|more| format!("and {} more", more + 1)));
    let label = Label::new(RichText::new(lines.join("\n")).color(color)).wrap().sense(egui::Sense::click());
    if ui.add(label).clicked() {
        session.notice = None;
    }
}
