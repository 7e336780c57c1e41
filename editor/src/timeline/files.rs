//! The dialog that asks which replay to open, or where to save one.

use std::path::{Path, PathBuf};

use egui::{Button, Context, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

use crate::landmarks::Landmark;
use crate::style::{BAD, ROW, WARNING};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Open,
    Save,
}

pub(super) enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

pub(super) struct Chooser {
    pub(super) purpose: Purpose,
    text: String,
    /// Why the last choice was refused.
    pub(super) refusal: Option<String>,
    /// Whether it has said that the file exists.
    has_warned: bool,
    /// A folder, and the folders and replays in it. A folder's name ends with a slash.
    listing: Option<(PathBuf, Vec<String>)>,
    wants_focus: bool,
}

impl Chooser {
    /// It starts in `folder`, or else where a game keeps its replays.
    pub(super) fn new(purpose: Purpose, folder: Option<&Path>, game: &str) -> Self {
        let usual = Path::new(if Path::new("replays").is_dir() { "replays" } else { "" });
        let folder = folder.unwrap_or(usual);
        let stem = game.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let unused = (1..).map(|number| folder.join(format!("{stem}-{number}.replay"))).find(|path| !path.exists());
        let path = unused.filter(|_| purpose == Purpose::Save).unwrap_or_else(|| folder.join(""));
        let text = path.display().to_string();
        Self { purpose, text, refusal: None, has_warned: false, listing: None, wants_focus: true }
    }

    /// What is typed, as its folder and what follows that.
    fn parts(&self) -> (&str, &str) {
        self.text.split_at(self.text.rfind(std::path::is_separator).map_or(0, |slash| slash + 1))
    }

    fn path(&self) -> Option<PathBuf> {
        let path = PathBuf::from(self.text.trim());
        let is_bare = path.extension().is_none() && !(self.purpose == Purpose::Open && path.exists());
        let names_a_file = !self.parts().1.trim().is_empty() && !path.is_dir();
        names_a_file.then(|| if is_bare { path.with_extension("replay") } else { path })
    }

    pub(super) fn show(&mut self, context: &Context) -> Option<Answer> {
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(16.0);
        let shown = Modal::new(Id::unique("replay file")).frame(frame).show(context, |ui| self.fill(ui));
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Answer::Cancelled))
    }

    fn fill(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(460.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        let (heading, verb) = match self.purpose {
            Purpose::Open => ("Open a replay", "Open"),
            Purpose::Save => ("Save the run as a replay", if self.has_warned { "Replace" } else { "Save" }),
        };
        ui.heading(heading);
        let field = TextEdit::singleline(&mut self.text).hint_text("The file's path").desired_width(f32::INFINITY);
        let field = ui.add(field).landmark("replay path");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        let picked = self.show_listing(ui);
        if field.changed() || picked.is_some() {
            (self.refusal, self.has_warned) = (None, false);
        }
        let path = self.path();
        if let Some(refusal) = &self.refusal {
            ui.label(RichText::new(refusal).color(BAD));
        } else if let Some(path) = path.as_ref().filter(|_| self.has_warned) {
            ui.label(RichText::new(format!("{} exists already. Replace it?", path.display())).color(WARNING));
        }
        let (is_clicked, is_cancelled) = ui
            .horizontal(|ui| {
                let confirm = ui.add_enabled(path.is_some(), Button::new(verb)).landmark("confirm");
                (confirm.clicked(), ui.button("Cancel").clicked())
            })
            .inner;
        if is_cancelled {
            return Some(Answer::Cancelled);
        }
        // Only the button replaces a file, so that a key that repeats cannot.
        let is_confirmed = is_clicked || ((is_entered || picked == Some(true)) && !self.has_warned);
        self.wants_focus |= is_entered && !self.has_warned;
        let path = path.filter(|_| is_confirmed)?;
        if self.purpose == Purpose::Save && path.exists() && !std::mem::replace(&mut self.has_warned, true) {
            return None;
        }
        Some(Answer::Chosen(path))
    }

    /// If a row is clicked, says whether that was twice.
    fn show_listing(&mut self, ui: &mut Ui) -> Option<bool> {
        let (typed, name) = self.parts();
        let (typed, name) = (typed.to_owned(), name.to_owned());
        let folder = Path::new(if typed.is_empty() { "." } else { &typed });
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        self.listing.take_if(|(listed, _)| *listed != folder);
        let (folder, entries) = self.listing.get_or_insert_with(|| (folder.clone(), list(&folder)));
        ui.add(egui::Label::new(RichText::new(format!("In {}", folder.display())).small().weak()).truncate());
        let mut picked = None;
        egui::Frame::NONE.fill(crate::style::WELL).corner_radius(3).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let rows = ScrollArea::vertical().auto_shrink(false).max_height(8.0 * ROW).min_scrolled_height(8.0 * ROW);
            rows.show_rows(ui, ROW, entries.len(), |ui, visible| {
                for entry in &entries[visible] {
                    let row = ui.selectable_label(*entry == name, entry);
                    picked = picked.take().or(row.clicked().then(|| (entry.clone(), row.double_clicked())));
                }
            });
        });
        let (entry, is_twice) = picked?;
        let is_folder = entry.ends_with('/');
        let inside = match folder.parent().filter(|_| entry == "../") {
            Some(parent) => parent.join("").display().to_string(),
            None => typed + &entry,
        };
        self.text = if is_folder && self.purpose == Purpose::Save { inside + &name } else { inside };
        Some(is_twice && !is_folder)
    }
}

fn list(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        if entry.path().is_dir() { Some(name + "/") } else { name.ends_with(".replay").then_some(name) }
    });
    let mut entries: Vec<_> = entries.chain(folder.parent().map(|_| "../".into())).collect();
    entries.sort_by_key(|name| (!name.ends_with('/'), name.to_lowercase()));
    entries
}
