//! The state as bytes, for the same build of the same game.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::registry::Role;
use crate::storage::Slots;
use crate::{Error, World, codec};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    version: u32,
    tick: u64,
    slot_versions: Vec<u32>,
    #[serde(borrow)]
    components: Vec<Section<'a>>,
    /// Resources, events and caches.
    #[serde(borrow)]
    singles: [Vec<Section<'a>>; 3],
}

const ROLES: [Role; 3] = [Role::Resource, Role::Event, Role::Cache];

/// Each type is encoded apart, so that one that misreads its bytes is named and cannot spoil the rest.
#[derive(Serialize, Deserialize)]
struct Section<'a> {
    name: &'a str,
    #[serde(borrow, serialize_with = "codec::serialize_bytes")]
    bytes: Cow<'a, [u8]>,
}

impl Section<'_> {
    fn new(name: &'static str, encode: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Self> {
        let mut bytes = Vec::new();
        encode(&mut bytes).map_err(|error| error.within(name))?;
        Ok(Self { name, bytes: bytes.into() })
    }
}

impl World {
    /// The whole state, caches included, in a compact form that only the same build is sure to read.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut components = Vec::new();
        for (entry, column) in self.schema.components.iter().zip(self.state.any_columns()) {
            let section = Section::new(entry.name, |out| column.encode(out))?;
            components.extend((!section.bytes.is_empty()).then_some(section));
        }
        let mut singles = [const { Vec::new() }; 3];
        for (entry, resource) in self.schema.resources.iter().zip(&self.state.resources) {
            singles[entry.info.role as usize].push(Section::new(entry.name, |out| resource.encode(out))?);
        }
        let slot_versions = self.state.slots.versions().collect();
        let mut bytes = Vec::new();
        codec::encode(&Stored { version: VERSION, tick: self.tick(), slot_versions, components, singles }, &mut bytes)?;
        Ok(bytes)
    }

    /// Replaces the state with what [`to_bytes`](Self::to_bytes) gave. Damaged bytes are an error, and change nothing.
    pub fn restore_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        if let Some(version) = bytes.first_chunk().copied().map(u32::from_le_bytes).filter(|&found| found != VERSION) {
            return Err(Error::data(format_args!("the state has format {version}, and this build reads {VERSION}")));
        }
        let stored: Stored = codec::decode(bytes)?;
        if !stored.singles.iter().chain([&stored.components]).all(|list| list.is_sorted_by(|a, b| a.name < b.name)) {
            return Err(Error::data("the state's sections are repeated or out of order"));
        }
        self.load(|schema, state| {
            state.tick = stored.tick;
            state.slots = Slots::from_versions(&stored.slot_versions)?;
            for Section { name, bytes } in stored.components {
                let number = schema.column_named(name)?;
                let column = &mut state.columns[number].column;
                column.decode(&bytes, &state.slots).map_err(|error| error.within(name))?;
                column.slots().into_iter().for_each(|slot| state.slots.add_hints(slot, Slots::hint(number)));
            }
            for (role, sections) in ROLES.into_iter().zip(stored.singles) {
                for Section { name, bytes } in sections {
                    state.resources[schema.resource_named(role, name)?]
                        .decode(&bytes)
                        .map_err(|error| error.within(name))?;
                }
            }
            Ok(())
        })
    }

    /// The names of the caches, in order.
    pub fn cache_names(&self) -> impl Iterator<Item = &'static str> {
        self.schema.resources.iter().filter(|entry| entry.info.role == Role::Cache).map(|entry| entry.name)
    }

    /// One cache as bytes, for keeping beside a value tree.
    pub fn cache_bytes(&self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let cache = &self.state.resources[self.schema.resource_named(Role::Cache, name)?];
        cache.encode(&mut bytes).map_err(|error| error.within(name))?;
        Ok(bytes)
    }

    /// Replaces a cache with what [`cache_bytes`](Self::cache_bytes) gave. An error changes nothing.
    pub fn set_cache_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let cache = &mut self.state.resources[self.schema.resource_named(Role::Cache, name)?];
        cache.decode(bytes).map_err(|error| error.within(name))
    }
}
