//! Parents and children.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::{Entity, Error, ErrorKind, World};

/// The most ancestors that an entity may have.
pub const MAX_HIERARCHY_DEPTH: usize = 64;

pub(crate) const PARENT: &str = "parent";
pub(crate) const CHILDREN: &str = "children";

/// The built-in component of an entity that has a parent. Only `set_parent` and `despawn` change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parent(Entity);

impl Parent {
    /// The parent, which is always alive.
    pub fn get(&self) -> Entity {
        self.0
    }
}

/// The built-in component of an entity that has children, in the order in which they were attached. Only `set_parent`
/// and `despawn` change it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Children(Vec<Entity>);

impl Deref for Children {
    type Target = [Entity];

    fn deref(&self) -> &[Entity] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Children {
    type Item = &'a Entity;
    type IntoIter = std::slice::Iter<'a, Entity>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl World {
    /// The entity's parent, if it has one.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.get::<Parent>(entity).map(Parent::get)
    }

    /// The entity's children, in sibling order.
    pub fn children(&self, entity: Entity) -> &[Entity] {
        self.get::<Children>(entity).map_or(&[], |children| children)
    }

    /// Makes `child` the last child of `parent`, or a root if that is `None`. A child that has that parent already
    /// keeps its place.
    ///
    /// A dead entity, a cycle, or more than [`MAX_HIERARCHY_DEPTH`] ancestors is an error, and changes nothing.
    pub fn set_parent(&mut self, child: Entity, parent: Option<Entity>) -> Result<()> {
        if let Some(dead) = [Some(child), parent].into_iter().flatten().find(|&entity| !self.contains(entity)) {
            return Err(Error::no_entity(dead));
        }
        if self.parent(child) == parent {
            return Ok(());
        }
        if let Some(parent) = parent {
            self.check_adoption(child, parent)?;
        }
        self.detach(child);
        if let Some(parent) = parent {
            let (parents, children) = (self.schema.parent_column, self.schema.children_column);
            self.state.insert(parents, child.index(), Parent(parent));
            match self.state.column_mut::<Children>(children).get_mut(parent.index()) {
                Some(siblings) => siblings.0.push(child),
                None => self.state.insert(children, parent.index(), Children(vec![child])),
            }
        }
        Ok(())
    }

    fn check_adoption(&self, child: Entity, parent: Entity) -> Result<()> {
        let fault = if self.lineage(parent).any(|ancestor| ancestor == child) {
            "it would be its own ancestor".to_owned()
        } else if self.lineage(parent).count() + self.height(child) > MAX_HIERARCHY_DEPTH {
            format!("the hierarchy would be more than {MAX_HIERARCHY_DEPTH} deep")
        } else {
            return Ok(());
        };
        let error = Error::new(ErrorKind::Hierarchy, format_args!("cannot be a child of {parent}: {fault}"));
        Err(error.on_entity(child, self.name(child)))
    }

    /// The entity and then its ancestors.
    fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| self.parent(entity))
    }

    fn height(&self, entity: Entity) -> usize {
        self.children(entity).iter().map(|&child| 1 + self.height(child)).max().unwrap_or(0)
    }

    fn detach(&mut self, child: Entity) {
        let parents = self.state.column_mut::<Parent>(self.schema.parent_column);
        let Some(Parent(parent)) = parents.remove(child.index()) else { return };
        let children = self.state.column_mut::<Children>(self.schema.children_column);
        if let Some(siblings) = children.get_mut(parent.index()) {
            if let Some(place) = siblings.iter().rposition(|&sibling| sibling == child) {
                siblings.0.remove(place);
            }
            if siblings.is_empty() {
                children.remove(parent.index());
            }
        }
    }

    /// Removes the entity and all its descendants. Returns whether it was alive.
    pub fn despawn(&mut self, entity: Entity) -> bool {
        if !self.contains(entity) {
            return false;
        }
        if self.schema.hooked == 0 {
            self.despawn_silently(entity);
        } else {
            self.despawn_with_hooks(entity);
        }
        true
    }

    #[inline(always)]
    pub(crate) fn despawn_silently(&mut self, entity: Entity) {
        if self.state.slots.may_have(entity.index(), self.schema.parent_column) {
            self.detach(entity);
        }
        self.despawn_tree(entity);
    }

    fn despawn_tree(&mut self, entity: Entity) {
        let column = self.schema.children_column;
        if self.state.slots.may_have(entity.index(), column)
            && let Some(children) = self.state.column_mut::<Children>(column).remove(entity.index())
        {
            children.iter().for_each(|&child| self.despawn_tree(child));
        }
        self.state.free(entity.index());
    }

    /// Checks what `set_parent` guarantees, for state that came from outside.
    pub(crate) fn check_hierarchy(&self) -> Result<()> {
        let fault =
            |entity, message| Err(Error::new(ErrorKind::Hierarchy, message).on_entity(entity, self.name(entity)));
        let mut listed = vec![false; self.state.slots.used() as usize];
        for (entity, children) in self.query::<(Entity, &Children)>() {
            if children.is_empty() {
                return fault(entity, "its list of children is empty".to_owned());
            }
            for &child in children {
                if self.parent(child) != Some(entity) {
                    return fault(entity, format!("it lists {child}, which is not its child"));
                }
                if std::mem::replace(&mut listed[child.index() as usize], true) {
                    return fault(entity, format!("it lists the child {child} twice"));
                }
            }
        }
        for (entity, Parent(parent)) in self.query::<(Entity, &Parent)>() {
            if !listed[entity.index() as usize] {
                return fault(entity, format!("its parent {parent} does not list it"));
            }
            if self.lineage(*parent).nth(MAX_HIERARCHY_DEPTH).is_some() {
                return fault(entity, format!("its ancestors form a cycle or are more than {MAX_HIERARCHY_DEPTH}"));
            }
        }
        Ok(())
    }
}
