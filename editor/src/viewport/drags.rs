//! What each kind of drag does to the world. It is always worked out from the state in which the drag began.

use std::f32::consts::PI;

use serde::Serialize;
use verbatick_core::{Collider, GizmoHandle, PathFollower, Shape, Sprite, Transform, WorldEdit, WorldTransform};
use verbatick_ecs::{Entity, World, to_value};
use verbatick_math::{Rect, Vec2, atan2, max, vec2, wrap_angle};

use super::shapes::{self, Outline};
use super::things::{Thing, outer_frame};

pub(super) type Edits = Result<Vec<WorldEdit>, String>;

/// What places and lengths keep to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Steps {
    /// The grid's size, while things snap to it.
    pub(super) grid: Option<f32>,
    /// What they move by otherwise, which keeps the file's numbers round.
    pub(super) fine: f32,
}

impl Steps {
    pub(super) fn step(self) -> f32 {
        self.grid.unwrap_or(self.fine)
    }

    /// How far something at `from` goes when it is pulled `by` so much.
    pub(super) fn shift(self, from: Vec2, by: Vec2) -> Vec2 {
        let base = if self.grid.is_some() { from } else { Vec2::ZERO };
        ((base + by) / self.step()).round() * self.step() - base
    }
}

/// How far a drag has come.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pull {
    /// In the world.
    pub(super) from: Vec2,
    pub(super) by: Vec2,
    pub(super) steps: Steps,
    /// Keeps to an axis, to the proportions, or to round angles.
    pub(super) is_strict: bool,
    pub(super) about_middle: bool,
}

impl Pull {
    fn shift(self, from: Vec2) -> Vec2 {
        let axis = if self.by.x.abs() >= self.by.y.abs() { Vec2::X } else { Vec2::Y };
        self.steps.shift(from, self.by) * if self.is_strict { axis } else { Vec2::ONE }
    }
}

pub(super) struct Drag {
    pub(super) label: &'static str,
    edits: Box<dyn Fn(&World, Pull) -> Edits>,
}

fn set(entity: Entity, component: &str, value: &impl Serialize) -> Result<WorldEdit, String> {
    let value = to_value(value).map_err(|error| error.to_string())?;
    Ok(WorldEdit::Set { entity, component: component.into(), value })
}

/// A collider that physics would refuse, as a polygon is while it crosses itself, is no edit.
fn set_collider(entity: Entity, collider: &Collider) -> Result<WorldEdit, String> {
    collider.shape.check().map_err(|error| error.to_string())?;
    set(entity, "collider", collider)
}

/// A direction of the world, within a frame.
fn inward(frame: &Transform, by: Vec2) -> Vec2 {
    Transform::IDENTITY.with_angle(frame.angle).with_scale(frame.scale).to_inner(by)
}

/// Where an entity stood.
struct Stand {
    entity: Entity,
    local: Transform,
    frame: Transform,
    path: Option<PathFollower>,
}

impl Stand {
    fn of(world: &World, entity: Entity) -> Option<Self> {
        Some(Self {
            entity,
            local: *world.get(entity)?,
            frame: outer_frame(world, entity),
            path: world.get(entity).cloned(),
        })
    }

    /// Moves and turns it as seen in the world. Its path is set too, so that rounding does not build up there.
    fn moved(&self, by: Vec2, turn: f32, edits: &mut Vec<WorldEdit>) -> Result<(), String> {
        let (by, mut local) = (inward(&self.frame, by), self.local);
        local.position += by;
        if turn != 0.0 {
            local.angle = wrap_angle(local.angle + turn * self.frame.scale.element_product().signum());
        }
        edits.push(set(self.entity, "transform", &local)?);
        if let Some(mut path) = self.path.clone() {
            path.points.iter_mut().for_each(|point| *point += by);
            edits.push(set(self.entity, "path_follower", &path)?);
        }
        Ok(())
    }
}

/// A side or a corner of a box is pulled.
struct Stretch {
    pose: Transform,
    rect: Rect,
    /// −1, 0 or 1 each way.
    side: Vec2,
    is_round: bool,
}

impl Stretch {
    /// The new size, and the point of the box that stays where it is.
    fn size(&self, pull: Pull) -> (Vec2, Vec2) {
        let Self { pose, rect, side, .. } = *self;
        let (was, step) = (rect.size(), pull.steps.step());
        let grip = pose.to_outer(rect.center() + 0.5 * side * was);
        let by = match pose.angle == 0.0 {
            true => inward(&pose, pull.steps.shift(grip, pull.by)),
            false => pull.steps.shift(side * was, inward(&pose, pull.by)),
        };
        let pulled = was + side * by * if pull.about_middle { 2.0 } else { 1.0 };
        let mut size = Vec2::select(pulled.cmpgt(Vec2::ZERO), pulled, was.min(Vec2::splat(step)));
        if pull.is_strict || self.is_round {
            let axis = usize::from(side.x == 0.0 || (side.y != 0.0 && size.y * was.x > size.x * was.y));
            size = was / was[axis] * size[axis];
        }
        let size = Vec2::select(was.cmpgt(Vec2::ZERO) & size.is_finite_mask(), size, was);
        (size, if pull.about_middle { rect.center() } else { rect.center() - 0.5 * side * was })
    }

    /// A length of the old box, in one of `size`. Dividing first makes the box's own sides exact.
    fn length(&self, length: Vec2, size: Vec2) -> Vec2 {
        let was = self.rect.size();
        Vec2::select(size.cmpeq(was), length, length / was * size)
    }
}

/// A line of points that handles can move.
#[derive(Clone)]
pub(super) struct Line {
    entity: Entity,
    holder: Holder,
    pub(super) frame: Transform,
    pub(super) points: Vec<Vec2>,
    pub(super) is_closed: bool,
    /// The fewest points that it may have, if their number can change.
    pub(super) fewest: Option<usize>,
}

#[derive(Clone)]
enum Holder {
    Path(PathFollower),
    Collider(Collider),
}

impl Line {
    pub(super) fn of_path(world: &World, entity: Entity) -> Option<Self> {
        let (path, local) = (world.get::<PathFollower>(entity)?, *world.get::<Transform>(entity)?);
        let points = if path.points.is_empty() { vec![local.position] } else { path.points.clone() };
        let holder = Holder::Path(path.clone());
        Some(Self { entity, holder, frame: outer_frame(world, entity), is_closed: true, points, fewest: Some(1) })
    }

    pub(super) fn of_collider(world: &World, entity: Entity) -> Option<Self> {
        let (collider, frame) = collider_of(world, entity)?;
        let fewest = match collider.shape {
            Shape::Polygon { .. } | Shape::Chain { closed: true, .. } => Some(3),
            Shape::Chain { .. } => Some(2),
            Shape::Segment { .. } | Shape::HeightField { .. } => None,
            _ => return None,
        };
        let Outline { points, is_closed, .. } = Outline::of(&collider.shape);
        Some(Self { entity, holder: Holder::Collider(collider.clone()), frame, points, is_closed, fewest })
    }

    pub(super) fn is_path(&self) -> bool {
        matches!(self.holder, Holder::Path(..))
    }

    pub(super) fn without(&self, index: usize) -> Edits {
        if self.fewest.is_none_or(|fewest| self.points.len() <= fewest) {
            return Err("It cannot do with fewer points".into());
        }
        let mut points = self.points.clone();
        points.remove(index);
        self.through(points)
    }

    fn through(&self, points: Vec<Vec2>) -> Edits {
        match self.holder.clone() {
            Holder::Path(mut path) => {
                path.points = points;
                Ok(vec![set(self.entity, "path_follower", &path)?])
            }
            Holder::Collider(mut collider) => {
                collider.shape = shapes::through(&collider.shape, points);
                Ok(vec![set_collider(self.entity, &collider)?])
            }
        }
    }
}

/// An entity's collider, and the frame of its shape in the world.
pub(super) fn collider_of(world: &World, entity: Entity) -> Option<(&Collider, Transform)> {
    let (collider, pose) = (world.get::<Collider>(entity)?, world.get::<WorldTransform>(entity)?.get());
    Some((collider, pose.with_scale(Vec2::ONE).then(&Transform::at(collider.offset))))
}

impl Drag {
    fn new(label: &'static str, edits: impl Fn(&World, Pull) -> Edits + 'static) -> Self {
        Self { label, edits: Box::new(edits) }
    }

    pub(super) fn edits(&self, world: &World, pull: Pull) -> Edits {
        (self.edits)(world, pull)
    }

    /// `lead` is the place that snaps to the grid.
    pub(super) fn moving(world: &World, entities: impl Iterator<Item = Entity>, lead: Vec2) -> Self {
        let stands: Vec<_> = entities.filter_map(|entity| Stand::of(world, entity)).collect();
        Self::new("Move", move |_, pull| {
            let mut edits = Vec::new();
            stands.iter().try_for_each(|stand| stand.moved(pull.shift(lead), 0.0, &mut edits))?;
            Ok(edits)
        })
    }

    /// About the position of `pivot`, whose angle is what comes to be round.
    pub(super) fn turning(world: &World, entities: impl Iterator<Item = Entity>, pivot: Transform) -> Self {
        let stands: Vec<_> = entities.filter_map(|entity| Stand::of(world, entity)).collect();
        Self::new("Rotate", move |_, pull| {
            let bearing = |place: Vec2| atan2(place.y - pivot.position.y, place.x - pivot.position.x);
            let step = if pull.is_strict || pull.steps.grid.is_some() { PI / 12.0 } else { PI / 180.0 };
            let wanted = pivot.angle + bearing(pull.from + pull.by) - bearing(pull.from);
            let (turn, mut edits) = ((wrap_angle(wanted) / step).round() * step - pivot.angle, Vec::new());
            for stand in &stands {
                let arm = stand.frame.to_outer(stand.local.position) - pivot.position;
                stand.moved(Vec2::from_angle(turn).rotate(arm) - arm, turn, &mut edits)?;
            }
            Ok(edits)
        })
    }

    /// The sprite and the collider together.
    pub(super) fn resizing(world: &World, Thing { entity, pose, rect, .. }: Thing, side: Vec2) -> Option<Self> {
        let (stand, sprite) = (Stand::of(world, entity)?, world.get::<Sprite>(entity).cloned());
        let collider = world.get::<Collider>(entity).cloned();
        let is_round = collider.as_ref().is_some_and(|collider| matches!(collider.shape, Shape::Circle { .. }));
        let stretch = Stretch { pose, rect, side, is_round };
        Some(Self::new("Resize", move |_, pull| {
            let ((size, fixed), mut edits) = (stretch.size(pull), Vec::new());
            let length = |length| stretch.length(length, size);
            stand.moved(pose.to_affine().transform_vector2(fixed - length(fixed)), 0.0, &mut edits)?;
            if let Some(mut sprite) = sprite.clone() {
                sprite.size = Some(sprite.size.map_or(size, length));
                edits.push(set(entity, "sprite", &sprite)?);
            }
            if let Some(mut collider) = collider.clone() {
                (collider.shape, collider.offset) =
                    (shapes::stretched(&collider.shape, length), length(collider.offset));
                edits.push(set_collider(entity, &collider)?);
            }
            Ok(edits)
        }))
    }

    /// The collider alone: a side or a corner of it, or with no side all of it.
    pub(super) fn shaping(world: &World, entity: Entity, side: Vec2) -> Option<Self> {
        let (collider, pose) = collider_of(world, entity).map(|(collider, pose)| (collider.clone(), pose))?;
        let is_round = matches!(collider.shape, Shape::Circle { .. });
        let stretch = Stretch { pose, rect: shapes::bounds(&collider.shape), side, is_round };
        Some(Self::new(if side == Vec2::ZERO { "Move collider" } else { "Resize collider" }, move |_, pull| {
            let mut collider = collider.clone();
            if side == Vec2::ZERO {
                collider.offset += inward(&pose, pull.shift(pose.position));
            } else {
                let (size, fixed) = stretch.size(Pull { about_middle: pull.about_middle || is_round, ..pull });
                collider.shape = shapes::stretched(&collider.shape, |length| stretch.length(length, size));
                collider.offset += fixed - stretch.length(fixed, size);
            }
            Ok(vec![set_collider(entity, &collider)?])
        }))
    }

    /// A point of a line, which with `new` is first put in at that place.
    pub(super) fn of_point(line: &Line, index: usize, new: Option<Vec2>) -> Self {
        let mut line = line.clone();
        new.into_iter().for_each(|point| line.points.insert(index, point));
        Self::new(if new.is_some() { "Add point" } else { "Move point" }, move |_, pull| {
            let mut points = line.points.clone();
            let from = line.frame.to_outer(points[index]);
            points[index] += inward(&line.frame, pull.shift(from));
            line.through(points)
        })
    }

    pub(super) fn of_gizmo(handle: GizmoHandle) -> Self {
        Self::new("Drag handle", move |world, pull| {
            let edit = handle.dragged_to(world, handle.place + pull.shift(handle.place));
            Ok(vec![edit.map_err(|error| error.to_string())?])
        })
    }
}

/// The step that suits a zoom: a whole unit, until that is many points wide.
pub(super) fn fine_step(point: f32) -> f32 {
    let mut halves = std::iter::successors(Some(1.0), |step: &f32| Some(0.5 * step));
    halves.find(|step| *step <= max(16.0 * point, 1e-3)).unwrap_or(1.0)
}

/// Every side and corner of a box, with its name.
pub(super) const SIDES: [(Vec2, &str); 8] = [
    (vec2(-1.0, -1.0), "top left"),
    (vec2(1.0, -1.0), "top right"),
    (vec2(1.0, 1.0), "bottom right"),
    (vec2(-1.0, 1.0), "bottom left"),
    (vec2(0.0, -1.0), "top"),
    (vec2(1.0, 0.0), "right"),
    (vec2(0.0, 1.0), "bottom"),
    (vec2(-1.0, 0.0), "left"),
];
