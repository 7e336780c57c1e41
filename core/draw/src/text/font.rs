use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use parley::fontique::Blob;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, MetadataProvider};

use crate::ImageId;

const MAX_FONT_BYTES: usize = 256 << 20;

/// The default font, then those that supply the symbols which it lacks. System fonts are never used.
pub(super) static BUILT_IN: LazyLock<[Font; 3]> = LazyLock::new(|| {
    use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
    [UBUNTU_LIGHT, HACK_REGULAR, NOTO_EMOJI_REGULAR]
        .map(|bytes| Font::checked(Blob::new(Arc::new(bytes))).expect("the built-in fonts are valid"))
});

/// How text refers to a font. It derives from a name, never from load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FontId(u64);

impl FontId {
    /// The id of the font called `name`. Its number is that of an [`ImageId`] of the same name.
    pub const fn of(name: &str) -> Self {
        Self(ImageId::of(name).to_u64())
    }

    /// The id with this number.
    pub const fn from_u64(number: u64) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn to_u64(self) -> u64 {
        self.0
    }
}

impl From<&str> for FontId {
    fn from(name: &str) -> Self {
        Self::of(name)
    }
}

/// Why some bytes are not a font that can be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// They do not start as a font does.
    #[error("not a TrueType or OpenType font")]
    NotAFont,
    /// They are a font packed for the web.
    #[error("a WOFF font; convert it to TTF or OTF")]
    Woff,
    /// There are more than 256 MiB of them.
    #[error("the font is larger than {} MiB", MAX_FONT_BYTES >> 20)]
    TooLarge,
    /// The file has no font with the index asked for.
    #[error("the file holds no font {0}, counting from 0")]
    NoSuchFont(u32),
    /// One of the font's tables is missing, cut short or invalid.
    #[error("the font's `{0}` table is missing or damaged")]
    Table(String),
    /// Its glyphs are bitmaps.
    #[error("the font has no outlines; bitmap fonts are not supported")]
    NoOutlines,
}

/// A TrueType or OpenType font. It never changes, and clones share its bytes.
#[derive(Clone)]
pub struct Font {
    pub(super) blob: Blob<u8>,
    /// How far its glyphs reach from their origins, in ems.
    pub(super) reach: f32,
}

impl Font {
    /// Takes a `.ttf` or `.otf` file, or the first font of a `.ttc` collection.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, FontError> {
        Self::from_collection(bytes, 0)
    }

    /// Takes one font of a `.ttc` collection, counting from 0.
    pub fn from_collection(bytes: impl Into<Vec<u8>>, index: u32) -> Result<Self, FontError> {
        let mut bytes = bytes.into();
        if bytes.len() > MAX_FONT_BYTES {
            return Err(FontError::TooLarge);
        }
        match bytes.as_chunks_mut::<4>().0 {
            [[b'w', b'O', b'F', _], ..] => return Err(FontError::Woff),
            // It becomes a collection of that font alone, so that nothing can choose another.
            [[b't', b't', b'c', b'f'], _, count, offsets @ ..] => {
                let offset = offsets.get(index as usize).filter(|_| index < u32::from_be_bytes(*count));
                offsets[0] = *offset.ok_or(FontError::NoSuchFont(index))?;
                *count = 1_u32.to_be_bytes();
            }
            _ if index > 0 => return Err(FontError::NoSuchFont(index)),
            _ => {}
        }
        Self::checked(Blob::new(Arc::new(bytes)))
    }

    fn checked(blob: Blob<u8>) -> Result<Self, FontError> {
        let font = FontRef::from_index(blob.data(), 0).map_err(|_| FontError::NotAFont)?;
        let damaged = |tag: &str| FontError::Table(tag.trim_end().escape_default().to_string());
        let end = |offset: u32, length: u32| u64::from(offset) + u64::from(length);
        let records = font.table_directory().table_records();
        if let Some(cut) = records.iter().find(|table| end(table.offset(), table.length()) > blob.len() as u64) {
            return Err(damaged(&cut.tag().to_string()));
        }
        let head = font.head().ok().filter(|head| (16..=16_384).contains(&head.units_per_em()));
        let head = head.ok_or_else(|| damaged("head"))?;
        let checks: [(&str, Result<(), ReadError>); 4] = [
            ("maxp", font.maxp().map(drop)),
            ("hhea", font.hhea().map(drop)),
            ("hmtx", font.hmtx().map(drop)),
            ("cmap", font.charmap().has_map().then_some(()).ok_or(ReadError::OutOfBounds)),
        ];
        if let Some((tag, _)) = checks.iter().find(|(_, check)| check.is_err()) {
            return Err(damaged(tag));
        }
        font.outline_glyphs().format().ok_or(FontError::NoOutlines)?;

        let edges = [head.x_min(), head.x_max(), head.y_min(), head.y_max()].map(i16::unsigned_abs);
        let reach = f32::from(edges.into_iter().fold(0, u16::max)) / f32::from(head.units_per_em());
        Ok(Self { blob, reach })
    }

    /// Bytes from which [`Font::from_bytes`] makes the same font.
    pub fn bytes(&self) -> &[u8] {
        self.blob.data()
    }

    /// A number that only this font and its clones have, by which a cache knows it.
    /// It differs from run to run, so it must never reach game state.
    pub fn revision(&self) -> u64 {
        self.blob.id()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.revision() == other.revision() || self.bytes() == other.bytes()
    }
}

impl Eq for Font {}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} bytes)", self.bytes().len())
    }
}

impl Serialize for Font {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bytes().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Font {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// The fonts that text may name. Text passes over one that is absent. Clones share the table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fonts(Arc<BTreeMap<FontId, Font>>);

impl Fonts {
    /// No fonts, which leaves the built-in ones.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a font, and returns the one that it replaced.
    pub fn insert(&mut self, id: impl Into<FontId>, font: Font) -> Option<Font> {
        Arc::make_mut(&mut self.0).insert(id.into(), font)
    }

    /// Takes a font out.
    pub fn remove(&mut self, id: FontId) -> Option<Font> {
        Arc::make_mut(&mut self.0).remove(&id)
    }

    /// The font with this id.
    pub fn get(&self, id: FontId) -> Option<&Font> {
        self.0.get(&id)
    }

    /// Every font, in order of id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (FontId, &Font)> {
        self.0.iter().map(|(id, font)| (*id, font))
    }
}
