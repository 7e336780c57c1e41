use serde::{Deserialize, Serialize};

use super::Sound;
use crate::Handle;

/// The resource that says what music should be playing: `music.play("theme.ogg").fade(2.0)`.
///
/// Music goes on through pauses, slow motion and changes of level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Music {
    pub(super) file: Option<Handle<Sound>>,
    pub(super) volume: f32,
    pub(super) fade: f32,
    pub(super) looping: bool,
    /// The tick of the last change, which tells a mixer where in the file to be. Absent until that tick settles.
    pub(super) since: Option<u64>,
}

impl Default for Music {
    fn default() -> Self {
        Self { file: None, volume: 1.0, fade: 1.0, looping: true, since: Some(0) }
    }
}

impl Music {
    /// Cross-fades to `file` over a second, and repeats it. If it is already the one playing, nothing changes.
    pub fn play(&mut self, file: impl Into<Handle<Sound>>) -> &mut Self {
        self.change_to(Some(file.into()))
    }

    /// Fades out over a second.
    pub fn stop(&mut self) -> &mut Self {
        self.change_to(None)
    }

    /// Cross-fades to the beginning of the same file.
    pub fn restart(&mut self) -> &mut Self {
        self.since = None;
        self
    }

    /// Sets the seconds that the change just asked for takes, from 0, a cut, to 60.
    pub fn fade(&mut self, seconds: f32) -> &mut Self {
        self.fade = seconds;
        self
    }

    /// Sets the volume of this piece. The next one starts at 1 again.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = volume;
        self
    }

    /// Lets this piece end, instead of repeating.
    pub fn once(&mut self) -> &mut Self {
        self.looping = false;
        self
    }

    /// The file that was last asked for. The simulation never learns that one has ended.
    pub fn playing(&self) -> Option<Handle<Sound>> {
        self.file
    }

    fn change_to(&mut self, file: Option<Handle<Sound>>) -> &mut Self {
        if self.file != file {
            *self = Self { file, since: None, ..Self::default() };
        }
        self
    }
}
