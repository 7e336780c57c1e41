use verbatick_draw::{Command, Filter, FontId, Image, ImageId, Material, RenderTarget, Text};
use verbatick_ecs::Entity;
use verbatick_math::{Rect, UVec2, Vec2};

use super::Pen;
use super::batch::{Batch, Place};
use super::loaded::Loaded;
use crate::camera::Shot;
use crate::{Handle, Sim, Transform, WorldTransform};

pub(super) const MOST_COMMANDS: usize = 4_000_000;

// Indices into `Canvas::batches`.
pub(super) const WORLD: usize = 0;
pub(super) const OVERLAY: usize = 1;
pub(super) const UI: usize = 2;
pub(super) const FIRST_TARGET: usize = 3;

/// What a draw system draws on. Pick a pass, and draw with the [`Pen`] that it gives.
///
/// ```
/// # use verbatick_core::Canvas;
/// # use verbatick_draw::Color;
/// # use verbatick_math::{Rect, vec2};
/// fn hud(canvas: &mut Canvas) {
///     canvas.ui().color(Color::RED).rect(Rect::new(4.0, 4.0, 60.0, 8.0));
///     canvas.ui().text(vec2(4.0, 14.0), "Level 1");
/// }
/// ```
///
/// Draw systems run once for each camera. What they put in the UI, or in a target, counts for the first one alone.
pub struct Canvas {
    pub(super) batches: Vec<Batch>,
    pub(super) targets: Vec<RenderTarget>,
    /// How many commands the frame was given, which may be more than it holds.
    pub(super) count: usize,
    pub(super) loaded: Loaded,
    pub(super) filter: Filter,
    pub(super) view_size: Vec2,
    /// That of a new pen.
    pub(super) text_size: f32,
    pub(super) shot: Shot,
    /// Whether `shot` is the first on the screen.
    pub(super) is_main: bool,
    pub(super) visible: Rect,
    pub(super) fraction: f32,
    pub(super) seconds: f32,
    pub(super) player: usize,
}

/// # Passes
impl Canvas {
    pub(super) fn new(sim: &Sim) -> Self {
        Self {
            batches: std::iter::repeat_with(Batch::default).take(FIRST_TARGET).collect(),
            targets: Vec::new(),
            count: 0,
            loaded: Loaded::new(sim.assets().media().clone()),
            filter: sim.rules().filter,
            view_size: sim.view_size(),
            text_size: 0.0,
            shot: Shot::of_region(Rect::default()),
            is_main: true,
            visible: Rect::default(),
            fraction: 1.0,
            seconds: 0.0,
            player: 0,
        }
    }

    /// Draws in world units, through the camera, sorted among the entities' sprites.
    pub fn world(&mut self) -> Pen<'_> {
        Pen::new(self, WORLD)
    }

    /// Draws in world units, through the camera, over the world and as sharply as the display allows. Text stands at a
    /// place in the world, upright, and its size is in view units whatever the zoom.
    pub fn overlay(&mut self) -> Pen<'_> {
        Pen::new(self, OVERLAY)
    }

    /// Draws in view units, from the top-left corner of the view, over everything.
    pub fn ui(&mut self) -> Pen<'_> {
        Pen::new(self, UI)
    }

    /// Draws in the pixels of an image that starts transparent in each frame, and is painted before all else. Sprites
    /// and materials find it by its name. An entity's sprite should give its own size, since it is placed first.
    pub fn target(&mut self, name: impl Into<Handle<Image>>, size: UVec2) -> Pen<'_> {
        let target = RenderTarget::new(self.loaded.declare_target(name.into(), size), size);
        let index = self.targets.iter().position(|known| *known == target).unwrap_or_else(|| {
            self.targets.push(target);
            self.targets.len() - 1
        });
        if self.batches.len() == FIRST_TARGET + index {
            self.batches.push(Batch::default());
        }
        Pen::new(self, FIRST_TARGET + index)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, batch: usize, place: Place, command: Command) {
        let shown = match batch {
            WORLD | OVERLAY => (self.shot.layers.0..=self.shot.layers.1).contains(&place.layer),
            _ => self.is_main,
        };
        self.count += usize::from(shown);
        if shown && self.count <= MOST_COMMANDS {
            self.batches[batch].push(place, command);
        }
    }

    /// The highest layer that this camera shows.
    pub(crate) fn top_layer(&self) -> i32 {
        self.shot.layers.1
    }

    /// What shows of a batch's coordinates.
    pub(super) fn shown_in(&self, batch: usize) -> Rect {
        match batch {
            WORLD | OVERLAY => self.visible,
            UI => Rect { min: Vec2::ZERO, max: self.view_size },
            _ => Rect { min: Vec2::ZERO, max: self.targets[batch - FIRST_TARGET].size.as_vec2() },
        }
    }
}

/// # This frame
impl Canvas {
    /// The size of the view, in view units.
    pub fn view_size(&self) -> Vec2 {
        self.view_size
    }

    /// The camera that is being drawn for, if the player has any.
    pub fn camera(&self) -> Option<Entity> {
        self.shot.camera
    }

    /// A rectangle around the part of the world that this camera shows.
    pub fn visible(&self) -> Rect {
        self.visible
    }

    /// The point of the view at which this camera shows a place in the world.
    pub fn to_view(&self, point: Vec2) -> Vec2 {
        self.shot.area.min + self.shot.frame.to_inner(point)
    }

    /// The player whom this frame is for.
    pub fn player(&self) -> usize {
        self.player
    }

    /// How far through the last tick this frame is, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// The moment that this frame shows, in seconds since the start. It runs smoothly between ticks.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Where an entity appears in this frame.
    #[inline]
    pub fn pose(&self, transform: &WorldTransform) -> Transform {
        let pose = transform.interpolated(self.fraction);
        Transform { position: self.shot.snapped(pose.position), ..pose }
    }
}

/// # Assets, for [`Pen::draw`]
///
/// Each is loaded once. One that cannot be is logged, and draws magenta, or in the default font.
impl Canvas {
    /// An image's id.
    pub fn image(&mut self, name: impl Into<Handle<Image>>) -> ImageId {
        self.loaded.image(Some(name.into())).0
    }

    /// The id of a TTF or OTF font.
    pub fn font(&mut self, name: &str) -> FontId {
        self.loaded.font(name)
    }

    /// The material in a WGSL file, with its uniforms at zero.
    pub fn material(&mut self, name: &str) -> Material {
        self.loaded.material(name)
    }

    /// The width and height that a text takes.
    pub fn measure(&self, text: &Text) -> Vec2 {
        text.measure(&self.loaded.fonts)
    }
}
