use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Commands, Entity, Name, Query, Res, With, Without};

use crate::error::describe;
use crate::{AnimationClip, Assets, Error, Handle, Sheet, Sprite, Symbol, Time};

/// Plays a clip of a [`Sheet`] on the entity's [`Sprite`], which is added if there is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animation {
    sheet: Handle<Sheet>,
    clip: Symbol,
    /// 1 is the clip's own rate, and 0 pauses it.
    pub speed: f32,
    /// Counted in ticks, so that at speed 1 no rounding builds up.
    elapsed: f64,
    frame: u32,
    finished: bool,
}

impl Default for Animation {
    fn default() -> Self {
        Self::new(Handle::default(), "")
    }
}

impl Animation {
    /// Starts `clip` of `sheet`.
    pub fn new(sheet: impl Into<Handle<Sheet>>, clip: &str) -> Self {
        Self { sheet: sheet.into(), clip: clip.into(), speed: 1.0, elapsed: 0.0, frame: 0, finished: false }
    }

    /// Switches to `clip`, unless it is already the one playing. So it is safe to call on every tick.
    pub fn play(&mut self, clip: &str) {
        if self.clip != clip {
            self.clip = clip.into();
            self.restart();
        }
    }

    /// Goes back to the clip's first frame.
    pub fn restart(&mut self) {
        (self.elapsed, self.frame, self.finished) = (0.0, 0, false);
    }

    /// The sheet that it plays from.
    pub fn sheet(&self) -> Handle<Sheet> {
        self.sheet
    }

    /// The name of the clip.
    pub fn clip(&self) -> &'static str {
        self.clip.as_str()
    }

    /// Which of the clip's frames shows, from 0.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether a clip that does not loop has shown its last frame for that frame's whole time.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Picks this tick's frame, and moves on by a tick.
    fn advance(&mut self, clip: &AnimationClip, tick_rate: f64) -> [u32; 2] {
        let count = clip.cells.len() as i64;
        let reached = (self.elapsed * f64::from(clip.fps) / tick_rate).floor() as i64;
        self.finished = !clip.looping && reached >= count;
        self.frame = if clip.looping { reached.rem_euclid(count) } else { reached.clamp(0, count - 1) } as u32;
        if !self.finished {
            self.elapsed += f64::from(self.speed);
        }
        clip.cells[self.frame as usize]
    }
}

pub(crate) fn add_animated_sprites(bare: Query<Entity, (With<Animation>, Without<Sprite>)>, mut commands: Commands) {
    for entity in &bare {
        commands.insert(entity, Sprite::default());
    }
}

pub(crate) fn animate(
    mut animated: Query<(Entity, &mut Animation, &mut Sprite)>,
    names: Query<&Name>,
    assets: Res<Assets>,
    time: Time,
) -> Result<(), Error> {
    let mut last: Option<(Handle<Sheet>, Arc<Sheet>)> = None;
    for (entity, animation, sprite) in &mut animated {
        let blame = |cause: String| {
            Error::invalid(format!("{}: {cause}", describe(entity, names.get(entity).map(Name::as_str))))
        };
        let (handle, sheet) = match last.take() {
            Some(same) if same.0 == animation.sheet => last.insert(same),
            _ => last.insert((animation.sheet, assets.sheet(animation.sheet).map_err(|e| blame(e.to_string()))?)),
        };
        let clip = sheet.find_clip(animation.clip).map_err(|cause| blame(format!("sheet {handle:?} has {cause}")))?;
        sprite.image = Some(sheet.image());
        sprite.source = Some(sheet.frame(animation.advance(clip, time.tick_rate().into())));
    }
    Ok(())
}

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    pub(crate) sheets: Vec<(&'static str, Arc<Sheet>)>,
}

impl crate::feature::Feature for Setup {
    fn register(&self, registry: &mut verbatick_ecs::Registry) {
        registry.component_with_defaults::<Animation>("animation");
    }

    fn mistakes(&self, _: &verbatick_ecs::World) -> Vec<String> {
        let faults =
            self.sheets.iter().filter_map(|(name, sheet)| Some(format!("sheet {name:?}: {}", sheet.check().err()?)));
        faults.chain(crate::feature::declared_twice("sheet", self.sheets.iter().map(|(name, _)| *name))).collect()
    }

    fn add_presentation(&self, schedule: &mut verbatick_ecs::ScheduleBuilder) {
        use verbatick_ecs::IntoSystem;
        schedule.system(add_animated_sprites.in_group(crate::ANIMATION)).system(animate.in_group(crate::ANIMATION));
    }
}

/// # Animation
impl crate::Game {
    /// Registers a sprite sheet, for [`Animation::new`].
    pub fn sheet(mut self, name: &'static str, sheet: Sheet) -> Self {
        self.animation.sheets.push((name, Arc::new(sheet)));
        self
    }
}
