use std::collections::BTreeMap;
use std::sync::Arc;

use verbatick_core::{AssetSource, Handle, Problem, Sound};

use crate::clip::Clip;

/// Past this many bytes, the files that are not playing are let go.
const MOST_KEPT: usize = 128 << 20;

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
            self.clips.retain(|_, clip| clip.as_ref().is_none_or(|clip| Arc::strong_count(clip) > 1));
        }
        let loaded = self
            .source
            .sound(name)
            .and_then(|bytes| Clip::new(bytes).map(Arc::new).map_err(|cause| Problem::new(name, cause).into()));
        let clip = loaded.inspect_err(|error| self.problems.extend_from_slice(error.problems())).ok();
        self.clips.insert(name, clip.clone());
        clip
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
