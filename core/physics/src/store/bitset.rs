use super::Loan;

/// A set of small integers that iterates in ascending order.
#[derive(Clone, Debug, Default)]
pub(crate) struct BitSet {
    words: Vec<u64>,
}

impl BitSet {
    #[inline]
    pub(crate) fn contains(&self, index: u32) -> bool {
        self.words.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Returns whether `index` is new to the set.
    #[inline]
    pub(crate) fn insert(&mut self, index: u32) -> bool {
        let word = index as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        let before = self.words[word];
        self.words[word] |= 1 << (index % 64);
        self.words[word] != before
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: u32) {
        if let Some(word) = self.words.get_mut(index as usize / 64) {
            *word &= !(1 << (index % 64));
        }
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
    }

    /// The lowest absent index, given that all below `known` are present.
    pub(crate) fn first_absent(&self, known: u32) -> u32 {
        let mut words = self.words.iter().zip(0..).skip(known as usize / 64);
        match words.find(|(word, _)| **word != u64::MAX) {
            Some((word, at)) => at * 64 + word.trailing_ones(),
            None => self.words.len() as u32 * 64,
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(|(at, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| at as u32 * 64 + rest.trailing_zeros());
                rest &= rest.wrapping_sub(1);
                bit
            })
        })
    }

    /// Tells which are members now, whatever is changed afterwards.
    pub(crate) fn frozen(&self) -> impl Fn(u32) -> bool + use<> {
        let words: Loan<u64> = self.words.iter().copied().collect();
        move |index| words.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Replaces the contents of `list` with the members.
    pub(crate) fn list_into(&self, list: &mut Vec<u32>) {
        list.clear();
        for (at, &word) in self.words.iter().enumerate().filter(|(_, word)| **word != 0) {
            let first = at as u32 * 64;
            if word == u64::MAX {
                list.extend(first..first + 64);
                continue;
            }
            let mut rest = word;
            while rest != 0 {
                list.push(first + rest.trailing_zeros());
                rest &= rest - 1;
            }
        }
    }
}
