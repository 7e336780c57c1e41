//! Cameras: what they are, how they follow, and what they show.

mod follow;
mod shake;
mod view;

use std::ops::RangeInclusive;

use follow::{Motion, move_cameras};
use serde::{Deserialize, Serialize};
pub use shake::CameraShake;
use verbatick_draw::{Color, Image};
use verbatick_ecs::Entity;
use verbatick_math::{Rect, UVec2, Vec2};
pub use view::View;
pub(crate) use view::{Shot, view_size};

use crate::Handle;

/// Shows a player the world around its entity's [`Transform`](crate::Transform), which is added if there is none.
///
/// A player sees all of their cameras, in entity order. Without one, the view's top-left corner is the world's origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Camera {
    /// Who looks through it. A player who has no camera shares those of the first one's player.
    pub player: u8,
    /// What it follows. It stays where it is when the target is gone.
    pub target: Option<Entity>,
    /// Where it aims, relative to the target.
    pub offset: Vec2,
    /// Seconds in which it closes about two thirds of the distance to the target; 0 sticks to it.
    pub lag: f32,
    /// The size, in world units, of a box around its centre in which the target moves without being followed.
    pub dead_zone: Vec2,
    /// It aims where the target will be in so many seconds, along X and Y, up to a third of its picture ahead.
    pub look_ahead: Vec2,
    /// As `lag`, for how quickly looking ahead follows a change of velocity.
    pub look_ahead_lag: f32,
    /// How hard it is shaking, from 0 to 1. See [`Camera::shake`].
    pub trauma: f32,
    /// How it shakes.
    pub shaking: CameraShake,
    /// Above 1 magnifies.
    pub zoom: f32,
    /// The part of the world that it never sees past; the level's size if absent.
    pub bounds: Option<Rect>,
    /// Where its picture goes.
    pub output: CameraOutput,
    /// What its picture starts from. If absent, that is the game's background on the screen, and transparency in an image.
    pub background: Option<Color>,
    /// The first and last layer that it shows.
    pub layers: (i32, i32),
    /// Keeps itself and entities' sprites on whole pixels of the world, so that pixel art does not jitter.
    pub pixel_snap: bool,
    motion: Motion,
}

/// Where a [`Camera`]'s picture goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CameraOutput {
    /// A part of the view, which runs from 0 to 1 each way.
    Viewport(Rect),
    /// An image of this name and size that sprites and materials can show in the same frame, except to this camera and
    /// to earlier ones that draw into images.
    Image(Handle<Image>, UVec2),
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            player: 0,
            target: None,
            offset: Vec2::ZERO,
            lag: 0.0,
            dead_zone: Vec2::ZERO,
            look_ahead: Vec2::ZERO,
            look_ahead_lag: 0.3,
            trauma: 0.0,
            shaking: CameraShake::default(),
            zoom: 1.0,
            bounds: None,
            output: CameraOutput::Viewport(Rect::new(0.0, 0.0, 1.0, 1.0)),
            background: None,
            layers: (i32::MIN, i32::MAX),
            pixel_snap: false,
            motion: Motion::default(),
        }
    }
}

impl Camera {
    /// A camera that starts on `target` and follows it.
    pub fn following(target: Entity) -> Self {
        Self { target: Some(target), ..Self::default() }
    }

    /// With this lag, in seconds.
    #[must_use]
    pub fn with_lag(self, lag: f32) -> Self {
        Self { lag, ..self }
    }

    /// With a dead zone of this size.
    #[must_use]
    pub fn with_dead_zone(self, size: Vec2) -> Self {
        Self { dead_zone: size, ..self }
    }

    /// Looking ahead by these seconds along X and Y.
    #[must_use]
    pub fn with_look_ahead(self, seconds: Vec2) -> Self {
        Self { look_ahead: seconds, ..self }
    }

    /// With this zoom.
    #[must_use]
    pub fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Kept inside `bounds`.
    #[must_use]
    pub fn with_bounds(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// For this player.
    #[must_use]
    pub fn for_player(self, player: u8) -> Self {
        Self { player, ..self }
    }

    /// Filling a part of the view, given from 0 to 1 each way, as for a split screen or a minimap.
    #[must_use]
    pub fn with_viewport(self, part: Rect) -> Self {
        Self { output: CameraOutput::Viewport(part), ..self }
    }

    /// Drawing into an image of this name and size, as for a mirror or a monitor.
    #[must_use]
    pub fn into_image(self, name: impl Into<Handle<Image>>, size: UVec2) -> Self {
        Self { output: CameraOutput::Image(name.into(), size), ..self }
    }

    /// Starting from this colour. [`Color::TRANSPARENT`] lets earlier cameras show through.
    #[must_use]
    pub fn with_background(self, color: Color) -> Self {
        Self { background: Some(color), ..self }
    }

    /// Showing only these layers.
    #[must_use]
    pub fn with_layers(self, layers: RangeInclusive<i32>) -> Self {
        Self { layers: layers.into_inner(), ..self }
    }

    /// Kept on whole pixels.
    #[must_use]
    pub fn pixel_snap(self) -> Self {
        Self { pixel_snap: true, ..self }
    }

    /// What it fills of a view of this size, or of its image.
    fn area(&self, view_size: Vec2) -> Rect {
        match self.output {
            CameraOutput::Viewport(part) => Rect { min: part.min * view_size, max: part.max * view_size },
            CameraOutput::Image(_, size) => Rect { min: Vec2::ZERO, max: size.as_vec2() },
        }
    }

    /// Jumps to the target at the end of this tick, instead of gliding there.
    pub fn snap(&mut self) {
        self.motion.placed = false;
    }

    /// Adds trauma: 0.3 is a knock, and 1 the most. Only the picture shakes, so [`View`] and the pointer hold steady.
    pub fn shake(&mut self, trauma: f32) {
        self.trauma = verbatick_math::clamp(self.trauma + trauma, 0.0, 1.0);
    }
}

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {}

impl crate::feature::Feature for Setup {
    fn register(&self, registry: &mut verbatick_ecs::Registry) {
        registry.component_with_defaults::<Camera>("camera");
    }

    fn add_presentation(&self, schedule: &mut verbatick_ecs::ScheduleBuilder) {
        use verbatick_ecs::IntoSystem;
        schedule.system(move_cameras.in_group(crate::CAMERAS));
    }
}
