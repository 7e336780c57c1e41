use serde::{Deserialize, Serialize};
use verbatick_ecs::{CompositeParam, Entity, ParamItem, Query, Res, World};
use verbatick_math::{Rect, Vec2, clamp, exp};

use crate::error::describe;
use crate::rules::Design;
use crate::transform::pose_now;
use crate::{Error, Level, Time, Transform, WorldTransform};

/// Shows a player the world around its entity's [`Transform`], which is added if there is none.
///
/// Without a camera, the view's top-left corner is the world's origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Camera {
    /// Who looks through it. A player who has no camera shares the first one.
    pub player: u8,
    /// What it follows. It stays where it is when the target is gone.
    pub target: Option<Entity>,
    /// Where it aims, relative to the target.
    pub offset: Vec2,
    /// Seconds in which it closes about two thirds of the distance to the target; 0 sticks to it.
    pub lag: f32,
    /// Above 1 magnifies.
    pub zoom: f32,
    /// The part of the world that it never sees past; the level's size if absent.
    pub bounds: Option<Rect>,
    placed: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { player: 0, target: None, offset: Vec2::ZERO, lag: 0.0, zoom: 1.0, bounds: None, placed: false }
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

    /// Jumps to the target at the end of this tick, instead of gliding there.
    pub fn snap(&mut self) {
        self.placed = false;
    }
}

/// The frame whose origin is the top-left corner of `player`'s view, and whose unit is a view unit.
pub(crate) fn view_frame<'a>(
    cameras: impl IntoIterator<Item = (&'a Camera, &'a WorldTransform)>,
    player: usize,
    view_size: Vec2,
    fraction: f32,
) -> Transform {
    let Some((camera, pose)) = cameras.into_iter().min_by_key(|(camera, _)| usize::from(camera.player) != player)
    else {
        return Transform::IDENTITY;
    };
    let centered = pose.interpolated(fraction).with_scale(Vec2::splat(1.0 / camera.zoom));
    centered.then(&Transform::at(view_size * -0.5))
}

pub(crate) fn move_cameras(world: &mut World) -> Result<(), Error> {
    let cameras: Vec<_> = world.query::<(Entity, &Camera)>().into_iter().map(|(e, c)| (e, c.clone())).collect();
    for (entity, camera) in cameras {
        if !(camera.zoom > 0.0 && camera.zoom.is_finite()) {
            let who = describe(entity, world.name(entity));
            return Err(Error::invalid(format!("{who}: camera.zoom is {}; it must be above zero", camera.zoom)));
        }
        let now = pose_now(world, entity);
        let goal = aim(world, &camera, &now);
        let mut local = world.get::<Transform>(entity).copied().unwrap_or_default();
        if goal != now.position {
            local.position = world.parent(entity).map_or(goal, |parent| pose_now(world, parent).to_inner(goal));
        }
        world.insert(entity, local);
        if !camera.placed {
            world.insert(entity, Camera { placed: true, ..camera });
            if let Some(derived) = world.get_mut::<WorldTransform>(entity) {
                derived.snap();
            }
        }
    }
    Ok(())
}

/// Where the camera's centre goes this tick.
fn aim(world: &World, camera: &Camera, now: &Transform) -> Vec2 {
    let mut center = now.position;
    if let Some(target) = camera.target.filter(|target| world.contains(*target)) {
        let goal = pose_now(world, target).position + camera.offset;
        let remaining = if camera.placed && camera.lag > 0.0 { exp(-Time::of(world).dt() / camera.lag) } else { 0.0 };
        center = goal + (center - goal) * remaining;
    }
    let half = world.resource::<Design>().view_size * 0.5 / camera.zoom;
    let turn = Vec2::from_angle(now.angle).abs();
    let reach = half * turn.x + Vec2::new(half.y, half.x) * turn.y;
    let level = world.resource::<Level>();
    for (axis, level_extent) in [level.width, level.height].into_iter().enumerate() {
        let own = camera.bounds.map(|bounds| (bounds.min[axis], bounds.max[axis]));
        if let Some((low, high)) = own.or(level_extent.map(|extent| (0.0, extent))) {
            let fits = high - low >= 2.0 * reach[axis];
            center[axis] =
                if fits { clamp(center[axis], low + reach[axis], high - reach[axis]) } else { (low + high) * 0.5 };
        }
    }
    center
}

/// A system parameter that converts between the view and the world, by the camera's place at the end of the last
/// tick. It reads `Camera` and `WorldTransform`.
pub struct View<'w> {
    cameras: Query<'w, (&'static Camera, &'static WorldTransform)>,
    size: Vec2,
}

impl CompositeParam for View<'_> {
    type Parts = (Query<'static, (&'static Camera, &'static WorldTransform)>, Res<'static, Design>);
    type Item<'w> = View<'w>;

    fn assemble<'w>((cameras, design): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        View { cameras, size: design.view_size }
    }
}

impl<'w> View<'w> {
    /// The view of a whole world, for guards, goals and tests.
    pub fn of(world: &'w World) -> Self {
        Self { cameras: world.query(), size: world.resource::<Design>().view_size }
    }

    /// The size of the view, in view units.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The place in the world that shows at a point of the first player's view, such as the pointer.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.frame(0).to_outer(point)
    }

    /// The point of the first player's view at which a place in the world shows.
    pub fn to_view(&self, point: Vec2) -> Vec2 {
        self.frame(0).to_inner(point)
    }

    /// Any player's view as a frame in the world: its `to_outer` and `to_inner` are the two conversions.
    pub fn frame(&self, player: usize) -> Transform {
        view_frame(&self.cameras, player, self.size, 1.0)
    }
}
