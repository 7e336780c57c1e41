//! The entity allocator.
//!
//! A new entity takes the lowest free slot. So there is no free list whose order could be lost: the versions alone
//! decide every later id. It also keeps the living entities close together.

use twox_hash::XxHash3_64;

use super::{PAGE_SLOTS, PAGE_WORDS, Presence, Shared, split};
use crate::error::Result;
use crate::state::Canonical;
use crate::{Entity, Error, MAX_ENTITIES};

#[derive(Clone)]
struct SlotPage {
    /// Odd while an entity lives in the slot. Zero in slots never used.
    versions: [u32; PAGE_SLOTS],
    /// Bit `n` is set if the entity may have a component in a column whose number is `n` modulo 32, so that a despawn
    /// visits few columns. Only a hint: it is neither hashed nor saved.
    columns: [u32; PAGE_SLOTS],
    alive: Presence,
}

#[derive(Clone, Default)]
pub(crate) struct Slots {
    pages: Vec<Shared<SlotPage>>,
    len: u32,
    /// The slots below this have been used.
    used: u32,
    /// No slot below this is free.
    lowest_free: u32,
}

/// Enough of the allocator to tell who is alive, in a form that a loop keeps in registers.
#[derive(Clone, Copy)]
pub(crate) struct Roll<'a>(&'a [Shared<SlotPage>]);

impl Roll<'_> {
    #[inline(always)]
    pub(crate) fn contains(self, entity: Entity) -> bool {
        let (page, slot) = split(entity.index());
        self.0.get(page).is_some_and(|page| page.get().versions[slot] == entity.version())
    }
}

impl Slots {
    /// The hint for one column.
    #[inline(always)]
    pub(crate) fn hint(column: usize) -> u32 {
        1 << (column % 32)
    }

    pub(crate) fn from_versions(versions: &[u32]) -> Result<Self> {
        if versions.len() > MAX_ENTITIES {
            return Err(Error::data(format_args!("{} entities are over the limit of {MAX_ENTITIES}", versions.len())));
        }
        let mut slots = Self::default();
        for (slot, &version) in (0..).zip(versions) {
            slots.occupy(Entity::new(slot, version), 0);
        }
        for (slot, &version) in (0..).zip(versions).filter(|(_, version)| *version % 2 == 0) {
            slots.free(slot);
            let (page, slot) = split(slot);
            slots.pages[page].get_mut().versions[slot] = version;
        }
        Ok(slots)
    }

    /// The version of each slot that has been used.
    pub(crate) fn versions(&self) -> impl Iterator<Item = u32> {
        self.pages.iter().flat_map(|page| &page.get().versions).copied().take(self.used as usize)
    }

    pub(crate) fn len(&self) -> usize {
        self.len as usize
    }

    pub(crate) fn used(&self) -> u32 {
        self.used
    }

    #[inline(always)]
    pub(crate) fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The living slots of a page.
    #[inline(always)]
    pub(crate) fn living(&self, page: usize) -> &Presence {
        self.pages.get(page).map_or(&Presence::EMPTY, |page| &page.get().alive)
    }

    #[inline(always)]
    pub(crate) fn alive(&self, word: usize) -> u64 {
        self.living(word / PAGE_WORDS).mask(word)
    }

    #[inline(always)]
    pub(crate) fn page_versions(&self, page: usize) -> &[u32; PAGE_SLOTS] {
        static UNUSED: [u32; PAGE_SLOTS] = [0; _];
        self.pages.get(page).map_or(&UNUSED, |page| &page.get().versions)
    }

    /// The entity that lives in a slot, or the one that will live there next.
    #[inline(always)]
    pub(crate) fn entity(&self, slot: u32) -> Entity {
        let (page, place) = split(slot);
        Entity::new(slot, self.page_versions(page)[place])
    }

    #[inline(always)]
    pub(crate) fn contains(&self, entity: Entity) -> bool {
        self.roll().contains(entity)
    }

    #[inline(always)]
    pub(crate) fn roll(&self) -> Roll<'_> {
        Roll(&self.pages)
    }

    /// The entity that the first free slot at or after `from` will hold.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn next_free(&self, from: u32) -> Entity {
        let from = from.max(self.lowest_free);
        let slot = if from >= self.used { from } else { self.search_free(from) };
        assert!((slot as usize) < MAX_ENTITIES, "a world holds at most {MAX_ENTITIES} entities");
        self.entity(slot)
    }

    fn search_free(&self, from: u32) -> u32 {
        let word = from as usize / 64;
        let free = !self.alive(word) >> (from % 64);
        if free != 0 {
            return from + free.trailing_zeros();
        }
        let mut wanted = u64::MAX << (word % PAGE_WORDS) << 1;
        for (index, page) in self.pages.iter().enumerate().skip(word / PAGE_WORDS) {
            let roomy = !page.get().alive.full() & wanted;
            if roomy != 0 {
                let word = index * PAGE_WORDS + roomy.trailing_zeros() as usize;
                return word as u32 * 64 + self.alive(word).trailing_ones();
            }
            wanted = u64::MAX;
        }
        self.used
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn allocate(&mut self, hints: u32) -> Entity {
        let entity = self.next_free(0);
        self.occupy(entity, hints);
        entity
    }

    /// Brings to life the entity of the lowest free slot.
    #[inline(always)]
    fn occupy(&mut self, entity: Entity, hints: u32) {
        let (page, slot) = split(entity.index());
        if page == self.pages.len() {
            self.add_page();
        }
        let page = self.pages[page].get_mut();
        page.versions[slot] = entity.version();
        page.columns[slot] = hints;
        page.alive.set(slot);
        self.len += 1;
        self.lowest_free = entity.index() + 1;
        self.used = self.used.max(self.lowest_free);
    }

    #[cold]
    fn add_page(&mut self) {
        self.pages.push(Shared::new(SlotPage { versions: [0; _], columns: [0; _], alive: Presence::EMPTY }));
    }

    /// Frees the slot of a living entity, and gives its column hints.
    pub(crate) fn free(&mut self, slot: u32) -> u32 {
        self.len -= 1;
        self.lowest_free = self.lowest_free.min(slot);
        let (page, slot) = split(slot);
        let page = self.pages[page].get_mut();
        page.versions[slot] = page.versions[slot].wrapping_add(1);
        page.alive.clear(slot);
        page.columns[slot]
    }

    #[inline(always)]
    pub(crate) fn may_have(&self, slot: u32, column: usize) -> bool {
        self.may_have_any(slot, Self::hint(column))
    }

    #[inline(always)]
    pub(crate) fn may_have_any(&self, slot: u32, hints: u32) -> bool {
        let (page, slot) = split(slot);
        self.pages[page].get().columns[slot] & hints != 0
    }

    #[inline(always)]
    pub(crate) fn add_hints(&mut self, slot: u32, hints: u32) {
        let (page, slot) = split(slot);
        let page = &mut self.pages[page];
        if page.get().columns[slot] & hints != hints {
            page.get_mut().columns[slot] |= hints;
        }
    }

    pub(crate) fn seal(&mut self) {
        self.pages.iter_mut().for_each(Shared::seal);
    }

    pub(crate) fn cache_hashes(&mut self) {
        for (index, page) in self.pages.iter_mut().enumerate() {
            page.cache_hash(|page| Some(hash_page(page, index, self.used)));
        }
    }

    pub(crate) fn hash_pages(&self, canonical: &Canonical, out: &mut Vec<u8>) {
        out.extend(self.used.to_le_bytes());
        for (index, page) in self.pages.iter().enumerate() {
            let hash = canonical.cached(page).unwrap_or_else(|| hash_page(page.get(), index, self.used));
            out.extend(hash.to_le_bytes());
        }
    }
}

fn hash_page(page: &SlotPage, index: usize, used: u32) -> u64 {
    let used = (used as usize - index * PAGE_SLOTS).min(PAGE_SLOTS);
    let mut bytes = [[0; 4]; PAGE_SLOTS];
    for (bytes, version) in bytes.iter_mut().zip(&page.versions[..used]) {
        *bytes = version.to_le_bytes();
    }
    XxHash3_64::oneshot(bytes[..used].as_flattened())
}
