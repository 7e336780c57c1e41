use verbatick_draw::{Color, Image};
use verbatick_ecs::{CompositeParam, Entity, ParamItem, Query, Res, World};
use verbatick_math::{Rect, Vec2, lerp};

use super::{Camera, CameraOutput};
use crate::input::InputState;
use crate::rules::Design;
use crate::{Handle, Transform, WorldTransform};

/// The size of the view, which a window may have expanded.
pub(crate) fn view_size(world: &World) -> Vec2 {
    world.resource::<InputState>().view_size.unwrap_or(world.resource::<Design>().view_size)
}

type Seen<'a> = (Entity, &'a Camera, &'a WorldTransform);

/// What one camera shows in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub(crate) camera: Option<Entity>,
    /// Its origin is the top-left corner of `area`, and its unit a view unit, or a pixel of `image`.
    pub(crate) frame: Transform,
    /// What it fills of the view, or of `image`.
    pub(crate) area: Rect,
    pub(crate) image: Option<Handle<Image>>,
    pub(crate) background: Option<Color>,
    pub(crate) layers: (i32, i32),
    /// The world units of the pixel that sprites keep to, if they do.
    pub(crate) pixel: Option<f32>,
}

impl Shot {
    /// A region of the world, at a view unit to the world unit.
    pub(crate) fn of_region(region: Rect) -> Self {
        let (frame, area) = (Transform::at(region.min), Rect { min: Vec2::ZERO, max: region.size() });
        Self { camera: None, frame, area, image: None, background: None, layers: (i32::MIN, i32::MAX), pixel: None }
    }

    /// The nearest place at which a sprite may stand.
    #[inline]
    pub(crate) fn snapped(&self, point: Vec2) -> Vec2 {
        self.pixel.map_or(point, |pixel| (point / pixel + 0.5).floor() * pixel)
    }
}

/// A system parameter that converts between the view and the world, by the cameras' places at the end of the last
/// tick. It reads `Camera` and `WorldTransform`.
pub struct View<'w> {
    cameras: Query<'w, (Entity, &'static Camera, &'static WorldTransform)>,
    poses: Query<'w, &'static WorldTransform>,
    size: Vec2,
}

impl CompositeParam for View<'_> {
    type Parts = (
        Query<'static, (Entity, &'static Camera, &'static WorldTransform)>,
        Query<'static, &'static WorldTransform>,
        Res<'static, Design>,
        Res<'static, InputState>,
    );
    type Item<'w> = View<'w>;

    fn assemble<'w>((cameras, poses, design, input): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        View { cameras, poses, size: input.view_size.unwrap_or(design.view_size) }
    }
}

impl<'w> View<'w> {
    /// The view of a whole world, for guards, goals and tests.
    pub fn of(world: &'w World) -> Self {
        Self { cameras: world.query(), poses: world.query(), size: view_size(world) }
    }

    /// The size of the view, in view units.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The place in the world that shows at a point of the first player's view, such as the pointer.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.to_world_for(0, point)
    }

    /// The place in the world that shows at a point of any player's view, through the topmost camera there.
    pub fn to_world_for(&self, player: usize, point: Vec2) -> Vec2 {
        let shots = self.steady_shots(player);
        let topmost = shots.iter().rfind(|shot| shot.image.is_none() && shot.area.contains(point));
        topmost.map_or_else(|| self.frame(player).to_outer(point), |shot| shot.frame.to_outer(point - shot.area.min))
    }

    /// The point of the first player's view at which their first camera shows a place in the world.
    pub fn to_view(&self, point: Vec2) -> Vec2 {
        self.frame(0).to_inner(point)
    }

    /// Any player's view, through their first camera, as a frame in the world: its `to_outer` and `to_inner` are the
    /// two conversions.
    pub fn frame(&self, player: usize) -> Transform {
        let main = self.steady_shots(player).into_iter().find(|shot| shot.image.is_none());
        main.map_or(Transform::IDENTITY, |shot| shot.frame.then(&Transform::at(-shot.area.min)))
    }

    /// What `player` sees, in painting order: the images, and then at least one shot on the screen. The world has
    /// `density` pixels to a view unit.
    pub(crate) fn shots(&self, player: usize, fraction: f32, density: f32) -> Vec<Shot> {
        self.gather(player, |camera| self.shot(camera, fraction, density, true))
    }

    /// As the game sees them, which is without shake.
    fn steady_shots(&self, player: usize) -> Vec<Shot> {
        self.gather(player, |camera| self.shot(camera, 1.0, 1.0, false))
    }

    fn gather(&self, player: usize, shot: impl Fn(Seen) -> Shot) -> Vec<Shot> {
        let owners = self.cameras.iter().map(|(_, camera, _)| camera.player);
        let owner = owners.min_by_key(|owner| usize::from(*owner) != player);
        let own = self.cameras.iter().filter(|(_, camera, _)| Some(camera.player) == owner);
        let mut shots: Vec<_> = own.map(shot).collect();
        shots.sort_by_key(|shot| shot.image.is_none());
        if shots.last().is_none_or(|shot| shot.image.is_some()) {
            shots.push(Shot::of_region(Rect { min: Vec2::ZERO, max: self.size }));
        }
        shots
    }

    fn shot(&self, (entity, camera, pose): Seen, fraction: f32, density: f32, shaken: bool) -> Shot {
        let (image, density) = match camera.output {
            CameraOutput::Image(image, _) => (Some(image), 1.0),
            CameraOutput::Viewport(_) => (None, density),
        };
        // The extent glides as the position does, so what is in bounds at both ends is in bounds between them.
        let zoom = match camera.motion.zooms {
            [was, is] if was != is && is == camera.zoom && was > 0.0 && fraction < 1.0 => {
                1.0 / lerp(1.0 / was, 1.0 / is, fraction)
            }
            _ => camera.zoom,
        };
        let mut shot = Shot {
            camera: Some(entity),
            frame: pose.interpolated(fraction).with_scale(Vec2::splat(1.0 / zoom)),
            area: camera.area(self.size),
            image,
            background: camera.background,
            layers: camera.layers,
            pixel: camera.pixel_snap.then(|| 1.0 / (zoom * density)),
        };
        let before = pose.interpolated(0.0);
        if before.angle != pose.get().angle {
            shot.frame.position = camera.motion.confine(&shot.frame, shot.area.size() / zoom);
        }
        let (center, mut half) = (shot.frame.position, shot.area.size() * 0.5);
        if camera.pixel_snap {
            // Rounded apart, a camera and its target would step on different ticks. The gap between them is steady.
            let target = camera.target.and_then(|target| self.poses.get(target));
            let anchor = target.map_or(center, |target| target.interpolated(fraction).position);
            let pace = pose.position() - before.position;
            let led = target.map_or(Vec2::ZERO, |target| target.position() - target.interpolated(0.0).position);
            // A target that roams in the dead zone would only rattle the scenery.
            let following = pace.cmpne(Vec2::ZERO) & (led - pace).abs().cmple(pace.abs() * 1.001);
            let anchor = Vec2::select(following, anchor, center);
            // Half a dead zone is often a whole number and a half, which rounding errors would tip either way.
            let gap = center - anchor + 0.01 / (zoom * density);
            shot.frame.position = shot.snapped(anchor) + shot.snapped(gap);
            half = (half * density).floor() / density;
        }
        let jolt = camera.shaking.jolt(camera.motion.tremors, fraction, shot.area.height());
        if let Some(jolt) = jolt.filter(|_| shaken) {
            let whole = Transform::at((jolt.position * density + 0.5).floor() / density);
            shot.frame = shot.frame.then(if camera.pixel_snap { &whole } else { &jolt });
        }
        shot.frame = shot.frame.then(&Transform::at(-half));
        shot
    }
}
