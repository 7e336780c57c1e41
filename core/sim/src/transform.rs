use serde::{Deserialize, Serialize};
use verbatick_ecs::{Commands, Entity, Parent, Query, With, Without, World};
use verbatick_math::{Affine2, Vec2, wrap_angle};

/// An entity's place, turn and size, relative to its parent if it has one. Games write this one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transform {
    /// In world units, which are pixels at the game's design size. Y is down.
    pub position: Vec2,
    /// In radians, from +X toward +Y.
    pub angle: f32,
    /// Scales sprites and children's positions, but not colliders.
    pub scale: Vec2,
}

impl Transform {
    /// No move, turn or scale.
    pub const IDENTITY: Self = Self::at(Vec2::ZERO);

    /// Upright at `position`.
    pub const fn at(position: Vec2) -> Self {
        Self { position, angle: 0.0, scale: Vec2::ONE }
    }

    /// With this angle.
    #[must_use]
    pub const fn with_angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// With this scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Where a point of this frame lies in the outer one.
    pub fn to_outer(&self, point: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.angle).rotate(point * self.scale)
    }

    /// Where a point of the outer frame lies in this one. An axis that is scaled to nothing gives 0.
    pub fn to_inner(&self, point: Vec2) -> Vec2 {
        let turned = Vec2::from_angle(-self.angle).rotate(point - self.position);
        Vec2::select(self.scale.cmpeq(Vec2::ZERO), Vec2::ZERO, turned / self.scale)
    }

    /// `child`, given in this frame, as seen from the outer one. Scales multiply by axis, so nothing shears.
    #[must_use]
    pub fn then(&self, child: &Self) -> Self {
        Self {
            position: self.to_outer(child.position),
            angle: self.angle + self.handedness() * child.angle,
            scale: self.scale * child.scale,
        }
    }

    /// The fraction `t` of the way to `other`, turning the short way round.
    #[must_use]
    #[inline]
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        // Measured back from `other`, so that 1 gives it exactly and what stands still never shimmers.
        let back = 1.0 - t;
        // A flip by negative scale happens at once, not through zero.
        let flips = (self.scale * other.scale).cmplt(Vec2::ZERO);
        Self {
            position: other.position + (self.position - other.position) * back,
            angle: other.angle
                + if self.angle == other.angle { 0.0 } else { wrap_angle(self.angle - other.angle) * back },
            scale: Vec2::select(flips, other.scale, other.scale + (self.scale - other.scale) * back),
        }
    }

    /// The same mapping as a matrix.
    #[inline]
    pub fn to_affine(&self) -> Affine2 {
        if self.angle == 0.0 {
            return Affine2::from_cols(Vec2::X * self.scale, Vec2::Y * self.scale, self.position);
        }
        Affine2::from_scale_angle_translation(self.scale, self.angle, self.position)
    }

    /// −1 in a mirrored frame, where angles run the other way.
    pub(crate) fn handedness(&self) -> f32 {
        if self.scale.x * self.scale.y < 0.0 { -1.0 } else { 1.0 }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec2> for Transform {
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

/// Where an entity was in the world at the end of the last two ticks. The engine adds it to every entity that has a
/// [`Transform`] and keeps it up to date.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldTransform {
    current: Transform,
    /// Absent while the entity stands still, which keeps scenery cheap to hash.
    previous: Option<Transform>,
    snap: bool,
}

impl WorldTransform {
    /// The pose at the end of the last tick.
    pub fn get(&self) -> Transform {
        self.current
    }

    /// The position at the end of the last tick.
    pub fn position(&self) -> Vec2 {
        self.current.position
    }

    /// The pose to draw, `fraction` of the way through the last tick.
    #[inline]
    pub fn interpolated(&self, fraction: f32) -> Transform {
        self.previous.map_or(self.current, |previous| previous.lerp(&self.current, fraction))
    }

    /// Draws this tick's move as a jump rather than a glide. Call it when you teleport something.
    pub fn snap(&mut self) {
        self.snap = true;
    }

    fn moved_to(&self, pose: Transform) -> Self {
        Self { current: pose, previous: (!self.snap && pose != self.current).then_some(self.current), snap: false }
    }
}

/// An entity's pose in the world right now, from its own and its ancestors' transforms.
pub(crate) fn pose_now(world: &World, entity: Entity) -> Transform {
    let local = world.get::<Transform>(entity).copied().unwrap_or_default();
    world.parent(entity).map_or(local, |parent| pose_now(world, parent).then(&local))
}

type Nodes<'w, 'a> = Query<'w, (Option<&'a Transform>, Option<&'a Parent>)>;
type Roots<'w, 'a> = Query<'w, (&'a Transform, &'a mut WorldTransform), Without<Parent>>;
type Attached<'w, 'a> = Query<'w, (Entity, &'a mut WorldTransform), (With<Transform>, With<Parent>)>;
type Lacking<'w, Present, Absent> = Query<'w, Entity, (With<Present>, Without<Absent>)>;

/// As [`pose_now`].
fn pose_among(nodes: &Nodes, entity: Entity) -> Transform {
    let (local, parent) = nodes.get(entity).unwrap_or_default();
    let local = local.copied().unwrap_or_default();
    parent.map_or(local, |parent| pose_among(nodes, parent.get()).then(&local))
}

pub(crate) fn derive_world_transforms(
    (roots, children, nodes): (Roots, Attached, Nodes),
    (newcomers, leavers): (Lacking<Transform, WorldTransform>, Lacking<WorldTransform, Transform>),
    mut commands: Commands,
) {
    for (local, derived) in roots {
        *derived = derived.moved_to(*local);
    }
    for (entity, derived) in children {
        *derived = derived.moved_to(pose_among(&nodes, entity));
    }
    for entity in newcomers {
        commands.insert(entity, WorldTransform { current: pose_among(&nodes, entity), previous: None, snap: false });
    }
    for entity in leavers {
        commands.remove::<WorldTransform>(entity);
    }
}

/// As [`derive_world_transforms`] while time stands still. Nothing glides, and only what has moved is written, so that
/// an editor's snapshots share the rest.
pub(crate) fn settle_world_transforms(world: &mut World) {
    let poses = world.query::<(Entity, &Transform, Option<&Parent>, Option<&WorldTransform>)>().into_iter();
    let moved = poses.filter_map(|(entity, local, parent, derived)| {
        let pose = parent.map_or(*local, |parent| pose_now(world, parent.get()).then(local));
        derived.is_none_or(|derived| derived.current != pose).then_some((entity, pose))
    });
    for (entity, current) in moved.collect::<Vec<_>>() {
        world.insert(entity, WorldTransform { current, previous: None, snap: false });
    }
    let leavers = world.query::<Entity>().with::<WorldTransform>().without::<Transform>();
    for entity in leavers.into_iter().collect::<Vec<_>>() {
        world.remove::<WorldTransform>(entity);
    }
}
