//! The hints for the engine's own components and resources.

use super::Hint;

pub(super) fn all() -> impl Iterator<Item = (&'static str, Hint)> {
    let by = |step| Hint::new().step(step);
    let table: [(Hint, &[&str]); 15] = [
        (
            by(1.0),
            &[
                "body.velocity",
                "camera.bounds",
                "camera.offset",
                "collider.offset",
                "collider.shape",
                "collider.surface_speed",
                "emitter.effect.gravity",
                "emitter.effect.speed",
                "joint.anchor_a",
                "joint.anchor_b",
                "joint.place",
                "parallax.origin",
                "path_follower.points",
                "sprite.size",
                "sprite.source",
                "transform.position",
                "verbatick.gravity",
            ],
        ),
        (
            by(1.0).range(0.0..),
            &[
                "body.character.snap_distance",
                "body.character.step_height",
                "camera.dead_zone",
                "collider.shape.polygon.radius",
                "emitter.rate",
                "joint.break_force",
                "joint.break_torque",
                "joint.kind.distance.length",
                "path_follower.speed",
                "sound_loop.range",
            ],
        ),
        (
            by(1.0).range(0.01..),
            &[
                "collider.shape.capsule",
                "collider.shape.circle",
                "collider.shape.height_field.spacing",
                "collider.shape.rect",
                "collider.shape.tiles.tile_size",
                "tile_map.cell_size",
            ],
        ),
        (by(0.01), &["animation.speed", "parallax.factor", "sprite.anchor", "transform.scale"]),
        (by(0.05), &["body.gravity_scale"]),
        (
            by(0.01).range(0.0..),
            &[
                "body.angular_damping",
                "body.linear_damping",
                "camera.lag",
                "camera.look_ahead_lag",
                "collider.density",
                "collider.friction",
                "collider.rolling_resistance",
                "collider.static_friction",
                "emitter.effect.drag",
                "joint.spring",
                "time_scale",
            ],
        ),
        (
            by(0.05).range(0.0..),
            &["emitter.effect.life", "lifetime.seconds", "path_follower.wait", "soundscape.fade", "tween.seconds"],
        ),
        (by(0.01).range(0.01..), &["body.mass", "camera.zoom"]),
        (by(0.01).range(0.0..=1.0), &["camera.shaking.reach", "camera.trauma", "collider.restitution"]),
        (by(0.01).range(0.0..=16.0), &["music.volume", "sound_loop.volume", "soundscape.volume"]),
        (by(0.01).range(0.0625..=16.0), &["sound_loop.pitch"]),
        (by(0.01).range(-1.0..=1.0), &["sound_loop.pan"]),
        (
            Hint::new().angle(),
            &[
                "body.angular_velocity",
                "body.character.max_slope",
                "camera.shaking.angle",
                "emitter.effect.angle",
                "emitter.effect.direction",
                "emitter.effect.spin",
                "joint.rest_angle",
                "transform.angle",
                "world_transform.current.angle",
                "world_transform.previous.angle",
            ],
        ),
        (Hint::new().label("first body"), &["joint.a"]),
        (Hint::new().label("second body"), &["joint.b"]),
    ];
    Vec::from_iter(table.iter().flat_map(|(hint, paths)| paths.iter().map(|path| (*path, *hint)))).into_iter()
}
