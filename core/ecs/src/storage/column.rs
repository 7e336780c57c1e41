//! All the components of one type.

use std::any::Any;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use super::page::Page;
use super::{PAGE_SLOTS, PAGE_WORDS, Presence, Shared, Slots, ones, split};
use crate::error::Result;
use crate::state::Canonical;
use crate::{Component, Error, Value, codec, from_value, to_value};

/// A column's pages, as queries see them.
pub(crate) type Pages<T> = [Option<Shared<Page<T>>>];

#[derive(Clone)]
pub(crate) struct Column<T: Component> {
    pages: Vec<Option<Shared<Page<T>>>>,
}

impl<T: Component> Column<T> {
    pub(crate) fn new() -> Self {
        Self { pages: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn pages(&self) -> &Pages<T> {
        &self.pages
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: u32) -> Option<&T> {
        let (page, slot) = split(slot);
        self.pages.get(page)?.as_ref()?.get().get(slot)
    }

    /// Opens the page for writing only if the slot has a value, so that a miss copies nothing.
    #[inline(always)]
    fn page_holding(&mut self, slot: u32) -> Option<(&mut Page<T>, usize)> {
        let (page, slot) = split(slot);
        let page = self.pages.get_mut(page)?.as_mut()?;
        page.get().present().contains(slot).then(|| (page.get_mut(), slot))
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.page_holding(slot).and_then(|(page, slot)| page.get_mut(slot))
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, slot: u32) -> Option<T> {
        self.page_holding(slot).and_then(|(page, slot)| page.remove(slot))
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, slot: u32, value: T) {
        let (index, slot) = split(slot);
        let page = match self.pages.get_mut(index) {
            Some(Some(page)) => page,
            _ => self.add_page(index),
        };
        page.get_mut().insert(slot, value);
    }

    /// One copy of `insert` for all the callers that are in no hurry.
    #[inline(never)]
    pub(crate) fn insert_out_of_line(&mut self, slot: u32, value: T) {
        self.insert(slot, value);
    }

    #[cold]
    fn add_page(&mut self, index: usize) -> &mut Shared<Page<T>> {
        while self.pages.len() <= index {
            self.pages.push(None);
        }
        let expected_full = matches!(&self.pages[..index], [.., Some(before)] if before.get().len() * 2 >= PAGE_SLOTS);
        self.pages[index].insert(Shared::new(Page::new(expected_full)))
    }

    /// Lists the hash of each page, where it has one.
    pub(crate) fn list_hashes(&mut self, canonical: &mut Canonical, out: &mut Vec<Option<u64>>) {
        self.cache_hashes(canonical);
        out.extend(self.pages.iter().map(|page| page.as_ref()?.cached_hash()));
    }

    /// The page with this number, if it holds anything.
    fn filled(&self, index: usize) -> Option<&Shared<Page<T>>> {
        match &self.pages[index] {
            Some(page) if page.get().len() > 0 => Some(page),
            _ => None,
        }
    }

    #[inline(never)]
    fn owners(&self) -> Owners {
        let mut owners = Owners::default();
        for index in 0..self.pages.len() {
            if let Some(page) = self.filled(index) {
                owners.add_page(index, page.get().present());
            }
        }
        owners
    }
}

/// The slots that have a value, as masks with the numbers of their words.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Owners(Vec<(u32, u64)>);

impl Owners {
    fn add_page(&mut self, index: usize, page: &Presence) {
        self.0.extend(ones(page.occupied()).map(|word| ((index * PAGE_WORDS + word) as u32, page.mask(word))));
    }

    fn count(&self) -> u64 {
        self.0.iter().map(|(_, mask)| u64::from(mask.count_ones())).sum()
    }

    fn slots(&self) -> Vec<u32> {
        let mut slots = Vec::with_capacity(self.count() as usize);
        self.0.iter().for_each(|&(word, mask)| slots.extend(ones(mask).map(|bit| word * 64 + bit as u32)));
        slots
    }

    /// The slots, if they suit this many values, and an entity lives in each.
    fn checked_slots(&self, values: usize, slots: &Slots) -> Result<Vec<u32>> {
        if self.count() != values as u64 || !self.0.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(Error::data("the values do not match the list of their entities"));
        }
        if self.0.iter().any(|&(word, mask)| mask & !slots.alive(word as usize) != 0) {
            return Err(Error::data("a value belongs to no living entity"));
        }
        Ok(self.slots())
    }
}

#[inline(never)]
fn hash_page<T: Component>(page: &Page<T>, canonical: &mut Canonical) -> Option<u64> {
    fn write_masks(present: &Presence, out: &mut Canonical) {
        out.bytes.extend(present.occupied().to_le_bytes());
        ones(present.occupied()).for_each(|word| out.bytes.extend(present.mask(word).to_le_bytes()));
    }
    canonical.digest(|out| {
        write_masks(page.present(), out);
        for (_, run) in page.runs() {
            for value in run {
                value.serialize(&mut *out)?;
            }
        }
        Ok(())
    })
}

/// A column's values, and how many they are, in the form of a `Vec<T>`.
struct Values<'a, T: Component>(&'a Column<T>, usize);

impl<T: Component> Serialize for Values<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.1))?;
        for index in 0..self.0.pages.len() {
            let Some(page) = self.0.filled(index) else { continue };
            for (_, run) in page.get().runs() {
                for value in run {
                    list.serialize_element(value)?;
                }
            }
        }
        list.end()
    }
}

/// A column whose type is known only at run time.
pub(crate) trait AnyColumn: Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn AnyColumn>;
    fn seal(&mut self);
    fn contains(&self, slot: u32) -> bool;
    fn discard(&mut self, slot: u32);
    fn slots(&self) -> Vec<u32>;
    fn cache_hashes(&mut self, canonical: &mut Canonical);
    /// Appends the number and hash of each page that holds anything, or gives `None` if one cannot be hashed.
    fn hash_pages(&self, canonical: &mut Canonical, out: &mut Vec<u8>) -> Option<()>;
    fn value(&self, slot: u32) -> Option<Result<Value>>;
    fn check_value(&self, value: &Value) -> Result<()>;
    fn insert_value(&mut self, slot: u32, value: &Value) -> Result<()>;
    /// Writes nothing for an empty column.
    fn encode(&self, out: &mut Vec<u8>) -> Result<()>;
    /// Fills an empty column, refusing slots in which no entity lives.
    fn decode(&mut self, bytes: &[u8], slots: &Slots) -> Result<()>;
}

impl<T: Component> AnyColumn for Column<T> {
    fn clone_box(&self) -> Box<dyn AnyColumn> {
        Box::new(self.clone())
    }

    fn seal(&mut self) {
        for index in 0..self.pages.len() {
            if let Some(page) = &mut self.pages[index] {
                page.seal();
            }
        }
    }

    fn contains(&self, slot: u32) -> bool {
        self.get(slot).is_some()
    }

    fn discard(&mut self, slot: u32) {
        self.remove(slot);
    }

    fn slots(&self) -> Vec<u32> {
        self.owners().slots()
    }

    fn cache_hashes(&mut self, canonical: &mut Canonical) {
        for index in 0..self.pages.len() {
            if let Some(page) = &mut self.pages[index] {
                page.cache_hash(|page| hash_page(page, canonical));
            }
        }
    }

    fn hash_pages(&self, canonical: &mut Canonical, out: &mut Vec<u8>) -> Option<()> {
        fn list(index: usize, hash: u64, out: &mut Vec<u8>) {
            out.extend((index as u32).to_le_bytes());
            out.extend(hash.to_le_bytes());
        }
        for index in 0..self.pages.len() {
            let Some(page) = self.filled(index) else { continue };
            let hash = if let Some(hash) = canonical.cached(page) { hash } else { hash_page(page.get(), canonical)? };
            list(index, hash, out);
        }
        Some(())
    }

    fn value(&self, slot: u32) -> Option<Result<Value>> {
        Some(to_value(self.get(slot)?))
    }

    fn check_value(&self, value: &Value) -> Result<()> {
        from_value::<T>(value)?;
        Ok(())
    }

    fn insert_value(&mut self, slot: u32, value: &Value) -> Result<()> {
        self.insert_out_of_line(slot, from_value(value)?);
        Ok(())
    }

    fn encode(&self, out: &mut Vec<u8>) -> Result<()> {
        let owners = self.owners();
        let values = Values(self, owners.count() as usize);
        if owners.0.is_empty() { Ok(()) } else { codec::encode(&(owners, values), out) }
    }

    fn decode(&mut self, bytes: &[u8], slots: &Slots) -> Result<()> {
        let (owners, values): (Owners, Vec<T>) = codec::decode(bytes)?;
        let owners = owners.checked_slots(values.len(), slots)?;
        for (index, value) in values.into_iter().enumerate() {
            self.insert_out_of_line(owners[index], value);
        }
        Ok(())
    }
}

impl Clone for Box<dyn AnyColumn> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}
