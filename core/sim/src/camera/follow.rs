use verbatick_draw::MAX_IMAGE_SIDE;
use verbatick_ecs::{Entity, World};
use verbatick_math::{Vec2, clamp, exp};

use super::{Camera, CameraOutput, view_size};
use crate::error::describe;
use crate::transform::pose_now;
use crate::{Error, Level, Time, Transform, WorldTransform};

pub(crate) fn move_cameras(world: &mut World) -> Result<(), Error> {
    let cameras: Vec<_> = world.query::<(Entity, &Camera)>().into_iter().map(|(e, c)| (e, c.clone())).collect();
    for (entity, camera) in cameras {
        check(&camera).map_err(|cause| Error::invalid(format!("{}: {cause}", describe(entity, world.name(entity)))))?;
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
        _ => Ok(()),
    }
}

/// Where the camera's centre goes this tick.
fn aim(world: &World, camera: &Camera, now: &Transform) -> Vec2 {
    let mut center = now.position;
    if let Some(target) = camera.target.filter(|target| world.contains(*target)) {
        let goal = pose_now(world, target).position + camera.offset;
        let remaining = if camera.placed && camera.lag > 0.0 { exp(-Time::of(world).dt() / camera.lag) } else { 0.0 };
        center = goal + (center - goal) * remaining;
    }
    let half = camera.area(view_size(world)).size() * 0.5 / camera.zoom;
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
