use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use verbatick_core::{AssetError, AssetSource, Handle, Problem, Sound};

use crate::clip::Clip;

/// Past this many bytes, the files that are not playing are let go.
const MOST_KEPT: usize = 128 << 20;

/// A sound that is ready to play. It can be made on any thread, and handed to a [`Mixer`](crate::Mixer).
#[derive(Clone)]
pub struct LoadedSound {
    pub(crate) file: Handle<Sound>,
    clip: Arc<Clip>,
}

impl LoadedSound {
    /// Reads the bytes of a WAV or Ogg Vorbis file, as the asset `file`.
    pub fn new(file: Handle<Sound>, bytes: Vec<u8>) -> Result<Self, AssetError> {
        Ok(Self { file, clip: Clip::new(bytes).map_err(|cause| Problem::new(file.name(), cause))?.into() })
    }
}

impl fmt::Debug for LoadedSound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LoadedSound").field(&self.file).finish()
    }
}

/// The files that have been asked for. A bad one is reported once, and not tried again.
pub(crate) struct Library {
    source: Arc<dyn AssetSource>,
    clips: BTreeMap<&'static str, Option<Arc<Clip>>>,
    problems: Vec<Problem>,
}

impl Library {
    pub(crate) fn new(source: Arc<dyn AssetSource>) -> Self {
        Self { source, clips: BTreeMap::new(), problems: Vec::new() }
    }

    pub(crate) fn get(&mut self, file: Handle<Sound>) -> Option<Arc<Clip>> {
        let name = file.name();
        if let Some(known) = self.clips.get(name) {
            return known.clone();
        }
        if self.clips.values().flatten().map(|clip| clip.heap_bytes()).sum::<usize>() > MOST_KEPT {
            self.unload();
        }
        let loaded = self.source.sound(name).and_then(|bytes| LoadedSound::new(file, bytes)).map(|sound| sound.clip);
        let clip = loaded.inspect_err(|error| self.problems.extend_from_slice(error.problems())).ok();
        self.clips.insert(name, clip.clone());
        clip
    }

    pub(crate) fn has(&self, file: Handle<Sound>) -> bool {
        self.clips.get(file.name()).is_some_and(Option::is_some)
    }

    pub(crate) fn insert(&mut self, sound: LoadedSound) {
        self.clips.insert(sound.file.name(), Some(sound.clip));
    }

    /// Lets go of the files that are not playing.
    pub(crate) fn unload(&mut self) {
        self.clips.retain(|_, clip| clip.as_ref().is_none_or(|clip| Arc::strong_count(clip) > 1));
    }

    pub(crate) fn take_problems(&mut self) -> Vec<Problem> {
        for (name, clip) in &mut self.clips {
            if let Some(cause) = clip.as_ref().and_then(|clip| clip.fault()) {
                self.problems.push(Problem::new(*name, cause));
                *clip = None;
            }
        }
        std::mem::take(&mut self.problems)
    }
}
