use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A short name, such as a state's or an animation's, that is `Copy`. It compares, sorts and saves as its text.
///
/// Each distinct text is kept for the life of the process, so use a `String` for text that keeps changing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(&'static str);

static KNOWN: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());

const RECENT_SLOTS: usize = 1024;

thread_local! {
    /// Texts that this thread has asked for, by a hash, so that asking again takes no lock.
    static RECENT: [Cell<&'static str>; RECENT_SLOTS] = const { [const { Cell::new("") }; RECENT_SLOTS] };
}

impl Symbol {
    /// The symbol for `text`. It is cheap enough to call on every tick.
    pub fn new(text: &str) -> Self {
        let hash = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let pair = (hash ^ (hash >> 16)) as usize % (RECENT_SLOTS / 2) * 2;
        RECENT.with(|recent| {
            // Two slots for a hash, so that two busy names that share one do not keep evicting each other.
            let slots = &recent[pair..pair + 2];
            slots.iter().map(Cell::get).find(|kept| *kept == text).map(Self).unwrap_or_else(|| {
                let symbol = Self::intern(text);
                slots[1].set(slots[0].replace(symbol.0));
                symbol
            })
        })
    }

    fn intern(text: &str) -> Self {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kept) = known.get(text) {
            return Self(kept);
        }
        let kept = &*String::from(text).leak();
        known.insert(kept);
        Self(kept)
    }

    /// Its text.
    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl Deref for Symbol {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl PartialEq<&str> for Symbol {
    fn eq(&self, text: &&str) -> bool {
        self.0 == *text
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0)
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::new(&text))
    }
}
