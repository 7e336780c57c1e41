//! Plays sheets' clips on sprites.

mod events;
mod playback;
mod slices;
mod systems;

use std::sync::Arc;

use verbatick_ecs::{IntoSystem, Registry, ScheduleBuilder, World};

use crate::feature::{Feature, declared_twice};
use crate::{ANIMATION, Game, Sheet};
pub use events::{AnimationEvent, AnimationFinished};
pub use playback::Animation;
use systems::{add_animated_sprites, advance_animations, show_frames};

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    pub(crate) sheets: Vec<(&'static str, Arc<Sheet>)>,
}

impl Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry
            .component_with_defaults::<Animation>("animation")
            .event::<AnimationEvent>("animation_event")
            .event::<AnimationFinished>("animation_finished");
    }

    fn mistakes(&self, _: &World) -> Vec<String> {
        let faults =
            self.sheets.iter().filter_map(|(name, sheet)| Some(format!("sheet {name:?}: {}", sheet.check().err()?)));
        faults.chain(declared_twice("sheet", self.sheets.iter().map(|(name, _)| *name))).collect()
    }

    fn add_simulation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(advance_animations.in_group(ANIMATION));
    }

    fn add_presentation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(add_animated_sprites.in_group(ANIMATION)).system(show_frames.in_group(ANIMATION));
    }
}

/// # Animation
impl Game {
    /// Registers a sprite sheet, for [`Animation::new`].
    pub fn sheet(mut self, name: &'static str, sheet: Sheet) -> Self {
        self.animation.sheets.push((name, Arc::new(sheet)));
        self
    }
}
