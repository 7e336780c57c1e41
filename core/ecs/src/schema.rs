//! Finding a registered type's place in the state.

use std::any::{TypeId, type_name};

use crate::error::Result;
use crate::event::EventQueue;
use crate::hierarchy::{CHILDREN, PARENT};
use crate::registry::{ComponentInfo, Entry, ResourceInfo, Role};
use crate::type_map::TypeMap;
use crate::{Children, Component, Error, ErrorKind, Parent, suggest};

/// A finished registry. Entries are in order of name, and the state's columns and resources are numbered likewise.
pub(crate) struct Schema {
    pub(crate) components: Vec<Entry<ComponentInfo>>,
    pub(crate) resources: Vec<Entry<ResourceInfo>>,
    pub(crate) column_numbers: TypeMap<usize>,
    /// The columns that are writable and have no hooks, so that one look-up settles the usual case.
    pub(crate) plain_columns: TypeMap<usize>,
    pub(crate) resource_numbers: TypeMap<usize>,
    pub(crate) parent_column: usize,
    pub(crate) children_column: usize,
    /// The hints of the columns that have hooks.
    pub(crate) hooked: u32,
}

impl Schema {
    #[inline(always)]
    pub(crate) fn column<T: Component>(&self) -> Result<usize> {
        match self.column_numbers.get(TypeId::of::<T>()) {
            Some(&number) => Ok(number),
            None => Err(Error::unregistered("component", type_name::<T>())),
        }
    }

    #[inline(always)]
    pub(crate) fn plain_column<T: Component>(&self) -> Option<usize> {
        self.plain_columns.get(TypeId::of::<T>()).copied()
    }

    /// Like `column`, but refuses the components that only the hierarchy may write.
    #[inline(always)]
    pub(crate) fn writable_column<T: Component>(&self) -> Result<usize> {
        if TypeId::of::<T>() == TypeId::of::<Parent>() {
            Err(read_only(PARENT))
        } else if TypeId::of::<T>() == TypeId::of::<Children>() {
            Err(read_only(CHILDREN))
        } else {
            self.column::<T>()
        }
    }

    /// `column`, out of line, for what is not done once for each entity.
    #[inline(never)]
    pub(crate) fn find_column(&self, id: TypeId, type_name: &str) -> Result<usize> {
        self.column_numbers.get(id).copied().ok_or_else(|| Error::unregistered("component", type_name))
    }

    /// `writable_column`, likewise.
    #[inline(never)]
    pub(crate) fn find_writable_column(&self, id: TypeId, type_name: &str) -> Result<usize> {
        let column = self.find_column(id, type_name)?;
        if column == self.parent_column || column == self.children_column {
            return Err(read_only(self.components[column].name));
        }
        Ok(column)
    }

    pub(crate) fn column_named(&self, name: &str) -> Result<usize> {
        self.components
            .binary_search_by_key(&name, |entry| entry.name)
            .map_err(|_| Error::unregistered("component", name))
    }

    /// Like `column_named`, with the nearest spelling in its error.
    pub(crate) fn look_up_column(&self, name: &str) -> Result<usize> {
        self.column_named(name).map_err(|error| {
            let hint = suggest(name, self.components.iter().map(|entry| entry.name));
            Error::new(error.kind(), format_args!("{error}{hint}"))
        })
    }

    pub(crate) fn component_name(&self, id: TypeId) -> Option<&'static str> {
        self.column_numbers.get(id).map(|&column| self.components[column].name)
    }

    pub(crate) fn writable_column_named(&self, name: &str) -> Result<usize> {
        if name == PARENT || name == CHILDREN { Err(read_only(name)) } else { self.column_named(name) }
    }

    #[inline]
    pub(crate) fn resource(&self, stored: TypeId) -> Option<usize> {
        self.resource_numbers.get(stored).copied()
    }

    pub(crate) fn resource_named(&self, role: Role, name: &str) -> Result<usize> {
        let found = self.resources.binary_search_by_key(&(name, role), |entry| (entry.name, entry.info.role));
        found.map_err(|_| Error::unregistered(role.word(), name))
    }

    #[inline]
    pub(crate) fn event<T: Component>(&self) -> Result<usize> {
        self.resource(TypeId::of::<EventQueue<T>>()).ok_or_else(|| Error::unregistered("event", type_name::<T>()))
    }
}

#[cold]
fn read_only(name: &str) -> Error {
    Error::new(ErrorKind::Borrow, format_args!("the component `{name}` is read-only; use `set_parent`"))
}
