use serde::{Deserialize, Serialize};
use verbatick_draw::MAX_IMAGE_SIDE;
use verbatick_ecs::{Entity, World};
use verbatick_math::{Vec2, clamp, exp};

use super::shake::Tremor;
use super::{Camera, CameraOutput, view_size};
use crate::transform::pose_now;
use crate::tween::for_each_with;
use crate::{Error, Level, RealTime, Time, Transform, WorldTransform};

/// What a camera carries from tick to tick. Pairs are for the end of the tick before last, and of the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motion {
    pub(super) placed: bool,
    /// How far ahead of the target it looks.
    lead: Vec2,
    pub(super) zooms: [f32; 2],
    pub(super) tremors: [Tremor; 2],
    /// The least and greatest X, and Y, that it may see.
    limits: [Option<(f32, f32)>; 2],
}

impl Motion {
    /// The nearest centre to `pose`'s from which a picture of `size` world units stays in bounds.
    pub(super) fn confine(&self, pose: &Transform, size: Vec2) -> Vec2 {
        let (mut center, half, turn) = (pose.position, size * 0.5, Vec2::from_angle(pose.angle).abs());
        let reach = half * turn.x + Vec2::new(half.y, half.x) * turn.y;
        for (axis, limits) in self.limits.into_iter().enumerate() {
            if let Some((low, high)) = limits {
                let fits = high - low >= 2.0 * reach[axis];
                center[axis] =
                    if fits { clamp(center[axis], low + reach[axis], high - reach[axis]) } else { (low + high) * 0.5 };
            }
        }
        center
    }
}

pub(crate) fn move_cameras(world: &mut World) -> Result<(), Error> {
    for_each_with::<Camera>(world, move_camera)
}

fn move_camera(world: &mut World, entity: Entity) -> Result<(), String> {
    let Some(mut camera) = world.get::<Camera>(entity).cloned() else { return Ok(()) };
    check(&camera)?;
    let time = Time::of(world);
    let dt = if world.has::<RealTime>(entity) { time.real() } else { time }.dt();
    let (level, was) = (world.resource::<Level>(), camera.motion);
    let limits = |axis: usize, extent: Option<f32>| {
        camera.bounds.map(|bounds| (bounds.min[axis], bounds.max[axis])).or(extent.map(|extent| (0.0, extent)))
    };
    camera.motion.limits = [limits(0, level.width), limits(1, level.height)];
    camera.motion.zooms = [if was.placed { was.zooms[1] } else { camera.zoom }, camera.zoom];
    let last = was.tremors[1];
    camera.motion.tremors = [last, if dt > 0.0 { camera.shaking.advance(&mut camera.trauma, last, dt) } else { last }];

    let (now, size) = (pose_now(world, entity), camera.area(view_size(world)).size() / camera.zoom);
    let position = follow(world, &mut camera, &now, size, dt);
    let goal = camera.motion.confine(&Transform { position, ..now }, size);
    if goal != now.position || !world.has::<Transform>(entity) {
        let mut local = world.get::<Transform>(entity).copied().unwrap_or_default();
        local.position = world.parent(entity).map_or(goal, |parent| pose_now(world, parent).to_inner(goal));
        world.insert(entity, local);
    }
    if !was.placed {
        camera.motion.placed = true;
        world.get_mut::<WorldTransform>(entity).into_iter().for_each(WorldTransform::snap);
    }
    if world.get::<Camera>(entity) != Some(&camera) {
        world.insert(entity, camera);
    }
    Ok(())
}

fn check(camera: &Camera) -> Result<(), String> {
    match camera.output {
        CameraOutput::Viewport(part) if part.size().max_element() > 4.0 => {
            Err("camera.output is more than four views across; give a viewport from 0 to 1 each way".to_owned())
        }
        _ if !(camera.zoom > 0.0 && camera.zoom.is_finite()) => {
            Err(format!("camera.zoom is {}; it must be above zero", camera.zoom))
        }
        CameraOutput::Image(_, size) if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE => {
            Err(format!("camera.output is {}×{}; each side must be from 1 to {MAX_IMAGE_SIDE}", size.x, size.y))
        }
        _ if !(camera.dead_zone.cmpge(Vec2::ZERO).all() && camera.dead_zone.is_finite()) => {
            Err(format!("camera.dead_zone is {}; it must be a size of 0 or more", camera.dead_zone))
        }
        _ if !camera.look_ahead.is_finite() => {
            Err(format!("camera.look_ahead is {}; it must be finite", camera.look_ahead))
        }
        _ if !camera.shaking.is_sound() => Err("each number of camera.shaking must be from 0 to a million".to_owned()),
        _ => Ok(()),
    }
}

/// Where the camera's centre goes this tick, bounds aside. Its picture is `size` world units.
fn follow(world: &World, camera: &mut Camera, now: &Transform, size: Vec2, dt: f32) -> Vec2 {
    let Some(target) = camera.target.filter(|target| world.contains(*target)) else { return now.position };
    let place = pose_now(world, target).position;
    if !camera.motion.placed {
        camera.motion.lead = Vec2::ZERO;
        return place + camera.offset;
    }
    if dt > 0.0 {
        let moved = world.get::<WorldTransform>(target).map_or(Vec2::ZERO, |last| place - last.position());
        let wanted = within(moved * camera.look_ahead / dt, size / 3.0);
        camera.motion.lead = glide(camera.motion.lead, wanted, camera.look_ahead_lag, dt);
    }
    let mut goal = place + camera.offset + camera.motion.lead;
    if camera.dead_zone != Vec2::ZERO {
        let axes = Transform { scale: Vec2::ONE, ..*now };
        let seen = axes.to_inner(goal);
        goal = axes.to_outer(seen - within(seen, camera.dead_zone * 0.5));
    }
    glide(now.position, goal, camera.lag, dt)
}

fn within(point: Vec2, reach: Vec2) -> Vec2 {
    Vec2::new(clamp(point.x, -reach.x, reach.x), clamp(point.y, -reach.y, reach.y))
}

fn glide(from: Vec2, to: Vec2, lag: f32, dt: f32) -> Vec2 {
    match lag > 0.0 {
        true if dt == 0.0 => from,
        true => to + (from - to) * exp(-dt / lag),
        false => to,
    }
}
