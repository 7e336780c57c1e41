use super::{Loan, NONE, make_room};

/// For each owner, a list of items. Lists are rebuilt on loading, so no result may depend on their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists {
    heads: Vec<u32>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    previous: u32,
    next: u32,
}

impl Lists {
    pub(crate) fn add(&mut self, owner: u32, item: u32) {
        if owner as usize >= self.heads.len() {
            make_room(&mut self.heads, owner as usize + 1);
            self.heads.resize(owner as usize + 1, NONE);
        }
        if item as usize >= self.links.len() {
            make_room(&mut self.links, item as usize + 1);
            self.links.resize(item as usize + 1, Link { previous: NONE, next: NONE });
        }
        let next = std::mem::replace(&mut self.heads[owner as usize], item);
        self.links[item as usize] = Link { previous: NONE, next };
        if next != NONE {
            self.links[next as usize].previous = item;
        }
    }

    pub(crate) fn remove(&mut self, owner: u32, item: u32) {
        let Link { previous, next } = self.links[item as usize];
        match previous {
            NONE => self.heads[owner as usize] = next,
            _ => self.links[previous as usize].next = next,
        }
        if next != NONE {
            self.links[next as usize].previous = previous;
        }
    }

    /// Lists `item` under both of its owners, for [`Self::pairs`].
    pub(crate) fn add_pair(&mut self, owners: [u32; 2], item: u32) {
        self.add(owners[0], item * 2);
        self.add(owners[1], item * 2 + 1);
    }

    pub(crate) fn remove_pair(&mut self, owners: [u32; 2], item: u32) {
        self.remove(owners[0], item * 2);
        self.remove(owners[1], item * 2 + 1);
    }

    #[inline]
    pub(crate) fn of(&self, owner: u32) -> impl Iterator<Item = u32> {
        let mut at = self.heads.get(owner as usize).copied().unwrap_or(NONE);
        std::iter::from_fn(move || {
            let next = self.links.get(at as usize)?.next;
            Some(std::mem::replace(&mut at, next))
        })
    }

    /// Each item that `owner` shares, and which of the two owners it is.
    #[inline]
    pub(crate) fn pairs(&self, owner: u32) -> impl Iterator<Item = (u32, usize)> {
        self.of(owner).map(|end| (end / 2, end as usize % 2))
    }

    /// Every item that the two owners share, among others of theirs. The walk ends with the shorter list.
    #[inline]
    pub(crate) fn shared(&self, [a, b]: [u32; 2]) -> impl Iterator<Item = u32> {
        self.of(a).zip(self.of(b)).flat_map(|(a, b)| [a / 2, b / 2])
    }

    /// The items of `owner`, in ascending order.
    pub(crate) fn sorted(&self, owner: u32) -> Loan<u32> {
        let mut items: Loan<_> = self.of(owner).collect();
        items.sort_unstable();
        items
    }

    /// As [`Self::pairs`], in ascending order.
    pub(crate) fn sorted_pairs(&self, owner: u32) -> Loan<(u32, usize)> {
        let mut items: Loan<_> = self.pairs(owner).collect();
        items.sort_unstable();
        items
    }
}
