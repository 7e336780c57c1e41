//! A level's file, and the recovery file beside it.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::SystemTime;

use verbatick_import::{WrittenScene, read_file};
use verbatick_replay::write_atomically;

pub(super) struct SceneFile {
    pub(super) path: PathBuf,
    /// What it held when it was last read or written here.
    known: Vec<u8>,
    /// When it was last seen to change, which spares reading it.
    modified: Option<SystemTime>,
    /// What is writing the recovery file. A large level takes too long for a frame.
    writer: Option<JoinHandle<Result<(), String>>>,
}

impl SceneFile {
    pub(super) fn open(path: PathBuf) -> Result<Self, String> {
        let modified = modified(&path);
        let known = read_file(&path).map_err(|error| error.to_string())?;
        Ok(Self { path, known, modified, writer: None })
    }

    /// Whether another program has changed it. One that is gone has nothing to lose.
    pub(super) fn is_changed(&self) -> bool {
        read_file(&self.path).is_ok_and(|bytes| bytes != self.known)
    }

    /// As [`SceneFile::is_changed`], once for each change.
    pub(super) fn is_newly_changed(&mut self) -> bool {
        let now = modified(&self.path);
        std::mem::replace(&mut self.modified, now) != now && self.is_changed()
    }

    pub(super) fn write(&mut self, text: &str) -> Result<(), String> {
        write_atomically(&self.path, text.as_bytes()).map_err(|error| error.to_string())?;
        self.known = text.into();
        self.forget_recovery();
        Ok(())
    }

    /// Its name starts with a dot, so that it is never built into a game.
    pub(super) fn recovery_path(&self) -> PathBuf {
        self.path.with_file_name(format!(".{}.recovery", self.path.file_name().unwrap_or_default().display()))
    }

    /// The unsaved level that an editor left behind, if one did.
    pub(super) fn recovered(&self) -> Option<Vec<u8>> {
        read_file(&self.recovery_path()).ok().filter(|bytes| *bytes != self.known)
    }

    /// Such a file holds work that the recovered level lacks, so it counts as changed by another program.
    pub(super) fn doubt_if_newer_than_recovery(&mut self) {
        if self.modified > modified(&self.recovery_path()) {
            self.known.clear();
        }
    }

    pub(super) fn is_writing_recovery(&self) -> bool {
        self.writer.as_ref().is_some_and(|writer| !writer.is_finished())
    }

    pub(super) fn start_recovery(
        &mut self,
        written: impl FnOnce() -> Result<WrittenScene, String> + Send + 'static,
    ) -> Result<(), String> {
        let path = self.recovery_path();
        let write = move || write_atomically(&path, written()?.text.as_bytes()).map_err(|error| error.to_string());
        self.writer = Some(std::thread::Builder::new().spawn(write).map_err(|error| error.to_string())?);
        Ok(())
    }

    /// Waits for the recovery file, and says if it could not be written.
    pub(super) fn finish_recovery(&mut self) -> Result<(), String> {
        self.writer.take().map_or(Ok(()), |writer| writer.join().unwrap_or_else(|_| Err("its writer panicked".into())))
    }

    pub(super) fn forget_recovery(&mut self) {
        _ = self.finish_recovery();
        _ = std::fs::remove_file(self.recovery_path());
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
