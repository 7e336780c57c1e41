//! The system's clipboard.

/// It connects when it is first used. If it cannot, it says so once, and text is still copied within the game.
#[derive(Default)]
pub(super) struct Clipboard {
    system: Option<Option<arboard::Clipboard>>,
    own: String,
}

impl Clipboard {
    pub(super) fn read(&mut self) -> String {
        match self.system() {
            // It may be empty, or hold a picture.
            Some(system) => system.get_text().unwrap_or_default(),
            None => self.own.clone(),
        }
    }

    pub(super) fn write(&mut self, text: String) {
        match self.system() {
            Some(system) => system.set_text(text).unwrap_or_else(|cause| tracing::warn!("cannot copy text: {cause}")),
            None => self.own = text,
        }
    }

    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        let explain = |cause: &arboard::Error| tracing::warn!("text is copied only within the game: {cause}");
        self.system.get_or_insert_with(|| arboard::Clipboard::new().inspect_err(explain).ok()).as_mut()
    }
}
