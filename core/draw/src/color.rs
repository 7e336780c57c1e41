use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An sRGB colour with straight (not premultiplied) alpha. The default is white, which tints nothing.
///
/// It is serialised as a newtype struct named [`Color::SERDE_NAME`] that holds `"#rrggbbaa"` in human-readable formats
/// and four bytes in the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible and 255 is opaque.
    pub a: u8,
}

macro_rules! named_colors {
    ($($name:ident = $rgb:literal,)*) => {$(
        #[doc = concat!("`", stringify!($rgb), "`.")]
        pub const $name: Self = Self::hex($rgb);
    )*};
}

impl Color {
    /// The name by which a serialiser can recognise a colour.
    pub const SERDE_NAME: &str = "verbatick::Color";

    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    named_colors! {
        BLACK = 0x000000,
        DARK_GRAY = 0x404040,
        GRAY = 0x808080,
        LIGHT_GRAY = 0xc0c0c0,
        WHITE = 0xffffff,
        RED = 0xff0000,
        GREEN = 0x00ff00,
        BLUE = 0x0000ff,
        YELLOW = 0xffff00,
        CYAN = 0x00ffff,
        MAGENTA = 0xff00ff,
        ORANGE = 0xffa500,
        GOLD = 0xffd700,
        PINK = 0xffc0cb,
        PURPLE = 0x800080,
        BROWN = 0x8b4513,
        SKY_BLUE = 0x87ceeb,
    }

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with an opacity from 0 to 1.
    #[must_use]
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// The colour that lies the fraction `t`, from 0 to 1, of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let t = verbatick_math::clamp(t, 0.0, 1.0);
        let mix = |from: u8, to: u8| (verbatick_math::lerp(from.into(), to.into(), t) + 0.5) as u8;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// Red, green and blue multiplied by alpha, then alpha: the form that an [`Image`](crate::Image) holds.
    #[inline]
    pub const fn premultiplied(self) -> [u8; 4] {
        const fn scale(channel: u8, alpha: u8) -> u8 {
            ((channel as u16 * alpha as u16 + 127) / 255) as u8
        }
        [scale(self.r, self.a), scale(self.g, self.a), scale(self.b, self.a), self.a]
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes(self.to_array()))
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is neither `#rrggbb` nor `#rrggbbaa`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self::hex(rgb)),
            Some((8, Ok(rgba))) => Ok(rgba.to_be_bytes().into()),
            _ => Err(ParseColorError(text.to_owned())),
        }
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_newtype_struct(Self::SERDE_NAME, &self.to_string())
        } else {
            serializer.serialize_newtype_struct(Self::SERDE_NAME, &self.to_array())
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(Self::SERDE_NAME, ColorVisitor)
    }
}

struct ColorVisitor;

impl<'de> de::Visitor<'de> for ColorVisitor {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a colour, \"#rrggbb\" or \"#rrggbbaa\"")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Color, D::Error> {
        // `any`, because serde's buffer for tagged and flattened types claims to be human-readable whatever it holds.
        if inner.is_human_readable() { inner.deserialize_any(self) } else { inner.deserialize_tuple(4, self) }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, bytes: A) -> Result<Color, A::Error> {
        <[u8; 4]>::deserialize(de::value::SeqAccessDeserializer::new(bytes)).map(Color::from)
    }
}
