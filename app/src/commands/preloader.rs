use verbatick_core::{Handle, Level, Scene, Sim};

use super::speaker::Speaker;

/// Loads what each level will draw and play, on every core, before its first frame.
#[derive(Default)]
pub(super) struct Preloader {
    /// Absent until the first call. Being in no level counts as a level.
    level: Option<Option<Handle<Scene>>>,
}

impl Preloader {
    pub(super) fn follow(&mut self, sim: &Sim, speaker: &mut Speaker) {
        let level = sim.world().resource::<Level>().scene;
        if self.level.replace(level) != Some(level) {
            speaker.preload(sim, std::thread::available_parallelism().map_or(1, usize::from));
        }
    }
}
