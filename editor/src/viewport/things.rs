//! What there is to see and to pick, and where.

use verbatick_core::{
    Camera, Collider, FrameBuilder, FromScene, Level, MapPart, MapRole, PathFollower, Sprite, TileLayer, Transform,
    WorldTransform,
};
use verbatick_ecs::{Entity, World};
use verbatick_math::{Rect, Vec2};

use super::lens::{Lens, around, corners, touch};
use super::shapes::{self, Outline};
use crate::session::Session;

/// How far a marker reaches from its entity, in points.
pub(super) const MARKER: f32 = 8.0;
/// How near a line, or a very small picture, the pointer must be, in points.
const REACH: f32 = 3.0;

/// From the one that a click finds last to the one that it finds first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// It would otherwise hide what it follows.
    Camera,
    /// A collider, or a hidden sprite.
    Area,
    Picture,
    /// It has no size.
    Spot,
}

/// An entity that has a place.
#[derive(Clone, Copy)]
pub(super) struct Thing {
    pub(super) entity: Entity,
    pub(super) kind: Kind,
    pub(super) pose: Transform,
    /// What it covers, within `pose`.
    pub(super) rect: Rect,
}

impl Thing {
    pub(super) fn of(world: &World, entity: Entity, frames: &mut FrameBuilder) -> Option<Self> {
        Some(Self::made_of(world, (entity, world.get(entity)?, world.get(entity)), frames))
    }

    /// Those that can be picked, and that are `wanted` by whether they have a picture.
    pub(super) fn all(
        world: &World,
        frames: &mut FrameBuilder,
        wanted: impl Fn(bool) -> bool,
    ) -> impl Iterator<Item = Self> {
        let placed = world.query::<(Entity, &WorldTransform, Option<&Sprite>)>().into_iter();
        let kept = placed.filter(move |(entity, _, sprite)| {
            wanted(sprite.is_some_and(shows)) && !is_scenery(world, *entity, *sprite)
        });
        kept.map(|parts| Self::made_of(world, parts, frames))
    }

    fn made_of(
        world: &World,
        (entity, transform, sprite): (Entity, &WorldTransform, Option<&Sprite>),
        frames: &mut FrameBuilder,
    ) -> Self {
        let pose = transform.get();
        if let Some(sprite) = sprite {
            let kind = if shows(sprite) { Kind::Picture } else { Kind::Area };
            return Self { entity, kind, pose, rect: frames.bounds_of(sprite) };
        }
        let (kind, rect) = match world.get::<Collider>(entity) {
            Some(collider) => (Kind::Area, shapes::bounds(&collider.shape).translated(collider.offset)),
            None => (if world.has::<Camera>(entity) { Kind::Camera } else { Kind::Spot }, Rect::default()),
        };
        Self { entity, kind, pose: pose.with_scale(Vec2::ONE), rect }
    }

    pub(super) fn has_size(&self) -> bool {
        matches!(self.kind, Kind::Area | Kind::Picture)
    }

    /// In the world.
    pub(super) fn corners(&self) -> [Vec2; 4] {
        let affine = self.pose.to_affine();
        corners(self.rect).map(|corner| affine.transform_point2(corner))
    }

    pub(super) fn bounds(&self) -> Rect {
        around(self.corners())
    }

    /// Its bounds, with those of its path.
    pub(super) fn reach(&self, world: &World) -> Rect {
        around(self.corners().into_iter().chain(path_of(world, self.entity)))
    }

    fn is_at(&self, world: &World, place: Vec2, point: f32) -> bool {
        if !self.has_size() {
            return place.distance(self.pose.position) <= MARKER * point;
        }
        let bounds = self.bounds();
        if !touch(bounds.grown(REACH * point), Rect { min: place, max: place }) {
            return false;
        }
        let inner = self.pose.to_inner(place);
        match world.get::<Collider>(self.entity).filter(|_| !world.has::<Sprite>(self.entity)) {
            Some(collider) => Outline::of(&collider.shape).is_at(inner - collider.offset, REACH * point),
            None => bounds.size().min_element() < 2.0 * REACH * point || self.rect.contains(inner),
        }
    }

    /// Whether it touches a part of the window.
    fn meets(&self, part: Rect, lens: &Lens) -> bool {
        let within = |corner| self.pose.to_inner(lens.to_world(corner));
        touch(around(self.corners().map(|corner| lens.to_window(corner))), part)
            && touch(around(corners(part).map(within)), self.rect)
    }
}

fn shows(sprite: &Sprite) -> bool {
    sprite.visible && sprite.tint.a > 0
}

/// The frame that an entity's own transform, and its path, are given in.
pub(super) fn outer_frame(world: &World, entity: Entity) -> Transform {
    ancestors(world, entity).find_map(|above| world.get(above)).map_or(Transform::IDENTITY, WorldTransform::get)
}

pub(super) fn ancestors(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(world.parent(entity), |above| world.parent(*above))
}

/// The points of its path, in the world.
pub(super) fn path_of(world: &World, entity: Entity) -> Vec<Vec2> {
    let Some(path) = world.get::<PathFollower>(entity) else { return Vec::new() };
    let frame = outer_frame(world, entity);
    path.points.iter().map(|point| frame.to_outer(*point)).collect()
}

/// Every thing of one revision.
#[derive(Default)]
pub(super) struct Things {
    revision: Option<(u64, u64)>,
    /// With their bounds.
    all: Vec<(Rect, Thing)>,
    /// How many objects the level's file lists.
    listed: usize,
}

impl Things {
    pub(super) fn of(&mut self, session: &Session, frames: &mut FrameBuilder) -> &Self {
        if self.revision.replace(session.revision()) != Some(session.revision()) {
            let world = session.world();
            let scene = world.resource::<Level>().scene.and_then(|level| session.sim().assets().scene(level).ok());
            self.listed = scene.map_or(0, |scene| scene.listed().count());
            self.all.clear();
            self.all.extend(Thing::all(world, frames, |_| true).map(|thing| (thing.bounds(), thing)));
        }
        self
    }

    /// Those whose bounds touch a part of the world.
    fn near(&self, part: Rect) -> impl Iterator<Item = &Thing> {
        self.all.iter().filter(move |(bounds, _)| touch(*bounds, part)).map(|(_, thing)| thing)
    }

    /// What is at a point of the window, from the top down. An object comes before the parts that its prefab gave it.
    pub(super) fn at(&self, world: &World, lens: &Lens, point: Vec2) -> Vec<Entity> {
        let place = lens.to_world(point);
        let order = |thing: &Thing| match world.get::<Sprite>(thing.entity).filter(|_| thing.kind == Kind::Picture) {
            Some(sprite) => {
                (thing.kind, sprite.layer, sprite.depth + if sprite.y_sort { thing.pose.position.y } else { 0.0 })
            }
            None => (thing.kind, 0, 0.0 - thing.rect.size().element_product()),
        };
        let found = self
            .near(Rect { min: place, max: place }.grown(MARKER * lens.point()))
            .filter(|thing| thing.is_at(world, place, lens.point()));
        let mut found: Vec<_> = found.map(|thing| (order(thing), thing.entity)).collect();
        found.sort_by(|(one, _), (other, _)| (one.0, one.1).cmp(&(other.0, other.1)).then(one.2.total_cmp(&other.2)));
        let mut seen = std::collections::BTreeSet::new();
        let with_owners = found.into_iter().rev().flat_map(|(_, entity)| [self.owner(world, entity), entity]);
        with_owners.filter(|entity| seen.insert(*entity)).collect()
    }

    /// The objects that touch a part of the window.
    pub(super) fn within(&self, world: &World, lens: &Lens, part: Rect) -> Vec<Entity> {
        let follows = |entity| world.get::<Camera>(entity).is_some_and(|camera| camera.target.is_some());
        let found = self.near(lens.behind(part)).filter(|thing| thing.meets(part, lens));
        found.filter(|thing| !follows(thing.entity)).map(|thing| self.owner(world, thing.entity)).collect()
    }

    /// The object of the level that an entity is a part of, or else the entity.
    fn owner(&self, world: &World, entity: Entity) -> Entity {
        let is_object =
            |origin: &FromScene| origin.layer.is_some() && origin.number.is_none_or(|it| (it as usize) < self.listed);
        let mut chain = std::iter::once(entity).chain(ancestors(world, entity));
        chain.find(|entity| world.get(*entity).is_some_and(is_object)).unwrap_or(entity)
    }
}

/// Backgrounds and a map's layers lie under everything, and would take every click. The hierarchy selects them.
fn is_scenery(world: &World, entity: Entity, sprite: Option<&Sprite>) -> bool {
    let is_tiles = |entity| world.has::<TileLayer>(entity);
    let is_of_layer = || world.get::<MapPart>(entity).is_some_and(|part| part.role != MapRole::Object);
    match sprite {
        Some(sprite) if sprite.layer == -1 && world.name(entity) == Some("background") => true,
        Some(_) => is_of_layer(),
        None => is_of_layer() || is_tiles(entity) || world.parent(entity).is_some_and(is_tiles),
    }
}
