//! The components or resources that are listed, in their order, with their values as last read.

use verbatick_core::Mode;
use verbatick_ecs::{Entity, Value, World};

use super::spot::{Root, visit};
use crate::session::Session;

/// How many of the other selected entities are compared with the one that is shown.
const COMPARED: usize = 32;
/// While ticks run, a value is read again only so often that it costs this many parts a frame.
const PARTS_A_FRAME: u32 = 2_000;

/// What comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Name,
    Transform,
    Game,
    Look,
    Engine,
    /// What the engine works out or keeps for itself.
    Internal,
}

pub(super) fn rank(world: &World, Root { name, is_resource }: Root) -> Rank {
    const INTERNAL: [&str; 7] =
        ["children", "from_scene", "map_part", "parent", "rng", "tile_collider", "world_transform"];
    const FOR_DESIGNERS: [&str; 4] = ["gravity", "theme", "ui_root", "widget"];
    let type_name = if is_resource { world.resource_type(name) } else { world.component_type(name) };
    let is_of = |engine| type_name.is_some_and(|it| it.starts_with(engine));
    match (name, name.strip_prefix("verbatick.")) {
        (_, Some(rest)) if FOR_DESIGNERS.contains(&rest) => Rank::Engine,
        (_, Some(_)) => Rank::Internal,
        _ if !["verbatick_core::", "verbatick_ecs::", "verbatick_math::"].into_iter().any(is_of) => Rank::Game,
        ("name", _) => Rank::Name,
        ("transform", _) => Rank::Transform,
        ("sprite" | "animation", _) => Rank::Look,
        _ if INTERNAL.contains(&name) => Rank::Internal,
        _ => Rank::Engine,
    }
}

pub(super) struct Section {
    pub(super) root: Root,
    pub(super) rank: Rank,
    pub(super) value: Result<Value, String>,
    /// What other selected entities have.
    pub(super) others: Vec<Value>,
    /// The revision that was read, if any was.
    read_at: Option<(u64, u64)>,
    /// How many parts it has.
    weight: u32,
    frames_stale: u32,
}

impl Section {
    fn new(world: &World, root: Root) -> Self {
        let (rank, value) = (rank(world, root), Ok(Value::Unit));
        Self { root, rank, value, others: Vec::new(), read_at: None, weight: 0, frames_stale: 0 }
    }

    /// Whether it is worth reading while it is folded, to show it on its heading.
    pub(super) fn is_light(&self) -> bool {
        self.weight <= PARTS_A_FRAME
    }

    pub(super) fn refresh(&mut self, session: &Session, entities: &[Entity]) {
        let revision = session.revision();
        if self.read_at == Some(revision) {
            return;
        }
        self.frames_stale += 1;
        let only_ticks_passed = session.mode() == Mode::Play && self.read_at.is_some_and(|at| at.0 == revision.0);
        if only_ticks_passed && self.frames_stale <= self.weight / PARTS_A_FRAME {
            return;
        }
        let read = |entity: Option<&Entity>| self.root.read(session.world(), entity.copied());
        let mut value = read(entities.first()).map(|value| value.unwrap_or(Value::Unit));
        let mut weight = 0_u32;
        value.iter_mut().for_each(|value| visit(value, &mut |_| weight = weight.saturating_add(1)));
        let others = entities.iter().skip(1).filter(|_| weight <= PARTS_A_FRAME);
        self.others = others.filter_map(|other| read(Some(other)).ok()?).collect();
        (self.value, self.weight, self.read_at, self.frames_stale) = (value, weight, Some(revision), 0);
    }
}

#[derive(Default)]
pub(super) struct Sections {
    /// The entity that is shown, and then some of the others that are selected. For resources, none.
    pub(super) entities: Vec<Entity>,
    pub(super) list: Vec<Section>,
}

impl Sections {
    /// Lists what `shown` has, or the resources, and keeps what is known of them already.
    pub(super) fn follow(&mut self, session: &Session, shown: Option<Entity>) {
        let world = session.world();
        let others = session.selection.living(world).filter(|other| Some(*other) != shown);
        let entities = Vec::from_iter(shown.into_iter().chain(others.take(if shown.is_some() { COMPARED } else { 0 })));
        let mut known = std::mem::take(&mut self.list);
        known.retain(|_| entities == self.entities);
        self.entities = entities;
        let names: Vec<_> = match shown {
            Some(entity) => world.components_of(entity).collect(),
            None => world.resource_names().collect(),
        };
        for root in names.into_iter().map(|name| Root { name, is_resource: shown.is_none() }) {
            let old = known.iter().position(|section| section.root == root);
            self.list.push(old.map_or_else(|| Section::new(world, root), |at| known.swap_remove(at)));
        }
        self.list.sort_by_key(|section| section.rank);
    }
}
