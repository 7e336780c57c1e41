//! All the components of one type.

use std::any::Any;

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::page::Page;
use super::{PAGE_SLOTS, PAGE_WORDS, Shared, Slots, ones, split};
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

    #[cold]
    fn add_page(&mut self, index: usize) -> &mut Shared<Page<T>> {
        if self.pages.len() <= index {
            self.pages.resize_with(index + 1, || None);
        }
        let before = index.checked_sub(1).and_then(|before| self.pages[before].as_ref());
        let expected_full = before.is_some_and(|before| before.get().len() * 2 >= PAGE_SLOTS);
        self.pages[index].insert(Shared::new(Page::new(expected_full)))
    }

    /// Lists the hash of each page, where it has one.
    pub(crate) fn list_hashes(&mut self, canonical: &mut Canonical, out: &mut Vec<Option<u64>>) {
        self.cache_hashes(canonical);
        out.extend(self.pages.iter().map(|page| page.as_ref()?.cached_hash()));
    }

    /// The pages that hold anything, with their numbers.
    fn filled(&self) -> impl Iterator<Item = (usize, &Shared<Page<T>>)> {
        let pages = self.pages.iter().enumerate().filter_map(|(index, page)| Some((index, page.as_ref()?)));
        pages.filter(|(_, page)| page.get().len() > 0)
    }
}

fn hash_page<T: Component>(page: &Page<T>, canonical: &mut Canonical) -> Option<u64> {
    canonical.digest(|out| {
        page.present().occupied().serialize(&mut *out)?;
        ones(page.present().occupied()).try_for_each(|word| page.present().mask(word).serialize(&mut *out))?;
        page.slices().try_for_each(|run| run.iter().try_for_each(|value| value.serialize(&mut *out)))
    })
}

/// A column's values, in the form of a `Vec<T>`.
struct Values<'a, T: Component>(&'a Column<T>);

impl<T: Component> Serialize for Values<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.filled().map(|(_, page)| page.get().len()).sum()))?;
        for run in self.0.filled().flat_map(|(_, page)| page.get().slices()) {
            run.iter().try_for_each(|value| list.serialize_element(value))?;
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
        self.pages.iter_mut().flatten().for_each(Shared::seal);
    }

    fn contains(&self, slot: u32) -> bool {
        self.get(slot).is_some()
    }

    fn discard(&mut self, slot: u32) {
        self.remove(slot);
    }

    fn slots(&self) -> Vec<u32> {
        let slots =
            self.filled().flat_map(|(index, page)| page.get().present().slots().map(move |at| index * PAGE_SLOTS + at));
        slots.map(|slot| slot as u32).collect()
    }

    fn cache_hashes(&mut self, canonical: &mut Canonical) {
        for page in self.pages.iter_mut().flatten() {
            page.cache_hash(|page| hash_page(page, canonical));
        }
    }

    fn hash_pages(&self, canonical: &mut Canonical, out: &mut Vec<u8>) -> Option<()> {
        for (index, page) in self.filled() {
            let hash = canonical.cached(page).or_else(|| hash_page(page.get(), canonical))?;
            out.extend((index as u32).to_le_bytes());
            out.extend(hash.to_le_bytes());
        }
        Some(())
    }

    fn value(&self, slot: u32) -> Option<Result<Value>> {
        self.get(slot).map(to_value)
    }

    fn check_value(&self, value: &Value) -> Result<()> {
        from_value::<T>(value).map(drop)
    }

    fn insert_value(&mut self, slot: u32, value: &Value) -> Result<()> {
        from_value(value).map(|component| self.insert(slot, component))
    }

    fn encode(&self, out: &mut Vec<u8>) -> Result<()> {
        let mut masks = Vec::new();
        for (index, page) in self.filled() {
            let page = page.get().present();
            masks.extend(ones(page.occupied()).map(|word| ((index * PAGE_WORDS + word) as u32, page.mask(word))));
        }
        if masks.is_empty() { Ok(()) } else { codec::encode(&(masks, Values(self)), out) }
    }

    fn decode(&mut self, bytes: &[u8], slots: &Slots) -> Result<()> {
        let (masks, values): (Vec<(u32, u64)>, Vec<T>) = codec::decode(bytes)?;
        let owners: u64 = masks.iter().map(|(_, mask)| u64::from(mask.count_ones())).sum();
        if owners != values.len() as u64 || !masks.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(Error::data("the values do not match the list of their entities"));
        }
        if masks.iter().any(|&(word, mask)| mask & !slots.alive(word as usize) != 0) {
            return Err(Error::data("a value belongs to no living entity"));
        }
        let owners = masks.iter().flat_map(|&(word, mask)| ones(mask).map(move |bit| word * 64 + bit as u32));
        owners.zip(values).for_each(|(slot, value)| self.insert(slot, value));
        Ok(())
    }
}

impl Clone for Box<dyn AnyColumn> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}
