//! The hash of a world: a hash of the names in use and the hashes of their pages.

use std::mem::take;

use twox_hash::XxHash3_64;

use super::{Canonical, HashMode};
use crate::error::Result;
use crate::registry::Role;
use crate::storage::AnyColumn;
use crate::{Error, ErrorKind, Value, World};

impl World {
    /// A hash of the logical state, the same on every platform. It reads −0.0 as 0.0 and leaves out the caches. Only
    /// the pages written since the last call are read again.
    ///
    /// A NaN is an error that names the entity and the field.
    pub fn hash(&mut self) -> Result<u64> {
        let mut canonical = Canonical::new(HashMode::Cached);
        canonical.bytes = take(&mut self.scratch.canonical);
        self.state.slots.cache_hashes();
        self.state.columns.iter_mut().for_each(|typed| typed.column.cache_hashes(&mut canonical));
        for (entry, resource) in self.schema.resources.iter().zip(&mut self.state.resources) {
            if entry.info.role != Role::Cache {
                resource.cache_hash(&mut canonical);
            }
        }
        let mut hashes = take(&mut self.scratch.hashes);
        hashes.clear();
        let hash = self.combine_hashes(&mut canonical, &mut hashes);
        (self.scratch.canonical, self.scratch.hashes) = (canonical.bytes, hashes);
        hash
    }

    /// The same number as [`hash`](Self::hash), read afresh from every value.
    pub fn hash_uncached(&self) -> Result<u64> {
        self.combine_hashes(&mut Canonical::new(HashMode::Fresh), &mut Vec::new())
    }

    /// A fresh hash that also covers the caches and the sign of zero, for comparing two runs of one build.
    pub fn hash_exact(&self) -> Result<u64> {
        self.combine_hashes(&mut Canonical::new(HashMode::Exact), &mut Vec::new())
    }

    fn combine_hashes(&self, canonical: &mut Canonical, out: &mut Vec<u8>) -> Result<u64> {
        let put_name = |out: &mut Vec<u8>, kind: &str, name: &str| {
            out.extend(kind.as_bytes());
            out.extend((name.len() as u32).to_le_bytes());
            out.extend(name.as_bytes());
        };
        out.extend(self.state.tick.to_le_bytes());
        self.state.slots.hash_pages(canonical, out);
        for (entry, column) in self.schema.components.iter().zip(self.state.any_columns()) {
            let start = out.len();
            column.hash_pages(canonical, out).ok_or_else(|| self.explain_column(entry.name, column))?;
            if out.len() > start {
                put_name(out, "component", entry.name);
            }
        }
        let exact = canonical.mode == HashMode::Exact;
        for (entry, resource) in self.schema.resources.iter().zip(&self.state.resources) {
            canonical.allow_nan = entry.info.role == Role::Cache;
            if entry.info.role == Role::Cache && !exact {
                continue;
            }
            let hash = resource.hash(canonical);
            let hash = hash.ok_or_else(|| fault(resource.value()).unwrap_or_else(unexplained).within(entry.name))?;
            if Some(hash) != if exact { entry.info.initial_exact_hash } else { entry.info.initial_hash } {
                out.extend(hash.to_le_bytes());
                put_name(out, entry.info.role.word(), entry.name);
            }
        }
        Ok(XxHash3_64::oneshot(out))
    }

    #[cold]
    fn explain_column(&self, name: &str, column: &dyn AnyColumn) -> Error {
        let explain = |slot| {
            let entity = self.state.slots.entity(slot);
            Some(fault(column.value(slot)?)?.on_entity(entity, self.name(entity)))
        };
        column.slots().into_iter().find_map(explain).unwrap_or_else(unexplained).within(name)
    }
}

/// Why a value could not be hashed.
fn fault(value: Result<Value>) -> Option<Error> {
    value.map_or_else(Some, |value| find_nan(&value))
}

/// For a type whose readable form differs from its compact one.
fn unexplained() -> Error {
    Error::data("the value holds a NaN, or fails to serialise")
}

fn find_nan(value: &Value) -> Option<Error> {
    if value.as_f64().is_some_and(f64::is_nan) {
        return Some(Error::new(ErrorKind::NotANumber, "the value is NaN"));
    }
    match value {
        Value::Option(Some(inner)) | Value::Tagged(_, inner) => find_nan(inner),
        _ => value.parts().into_iter().find_map(|(step, part)| Some(find_nan(part)?.within(step))),
    }
}
