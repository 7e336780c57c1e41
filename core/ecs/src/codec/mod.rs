//! Compact, positional bytes, in bincode's fixed-width little-endian format.
//!
//! The bytes name no fields, so they suit only records whose types do not change. Decoding is safe on damaged or
//! hostile input: time and memory grow only with its length.
//!
//! ```
//! use verbatick_ecs::codec;
//!
//! let mut bytes = Vec::new();
//! codec::encode(&(7_u16, "bee"), &mut bytes)?;
//! assert_eq!(codec::decode::<(u16, String)>(&bytes)?, (7, "bee".to_owned()));
//! # Ok::<(), verbatick_ecs::Error>(())
//! ```

mod reader;

use bincode::enc::write::Writer;
use bincode::error::EncodeError;
use serde::{Deserialize, Serialize, Serializer};

use crate::Error;
use crate::error::Result;

/// The most bytes that one value may take.
pub const MAX_BYTES: usize = 1 << 30;

/// How deeply lists, structs, options and variants may nest in what is decoded.
pub const MAX_DEPTH: usize = 320;

/// How many more elements than bytes the input may have. Only elements that take no bytes, such as tags, need this.
pub const MAX_EMPTY_ELEMENTS: usize = 1 << 22;

/// Appends the bytes of `value` to `out`. After an error, `out` is as it was.
pub fn encode<T: Serialize + ?Sized>(value: &T, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    let writer = Capped { end: start.saturating_add(MAX_BYTES), out };
    match bincode::serde::encode_into_writer(value, writer, bincode::config::legacy()) {
        Ok(()) => Ok(()),
        Err(error) => Err(abandon(error, out, start)),
    }
}

#[cold]
fn abandon(error: EncodeError, out: &mut Vec<u8>, start: usize) -> Error {
    out.truncate(start);
    match error {
        EncodeError::UnexpectedEnd => too_long(),
        EncodeError::OtherString(message) => Error::data(message),
        EncodeError::Serde(_) => Error::data("a list or map does not know its length, as with `serde(flatten)`"),
        other => Error::data(other),
    }
}

/// Reads a value that takes up all of `bytes`.
pub fn decode<'de, T: Deserialize<'de>>(bytes: &'de [u8]) -> Result<T> {
    let mut reader = reader::Reader::new(bytes)?;
    let result = T::deserialize(&mut reader);
    if result.is_ok() {
        reader.finish()?;
    }
    result
}

fn too_long() -> Error {
    Error::data("the data is over the limit of 1 GiB")
}

/// Writes a block at once, where serde would go byte by byte. The result is the same.
pub(crate) fn serialize_bytes<S: Serializer>(bytes: &impl AsRef<[u8]>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes.as_ref())
}

struct Capped<'a> {
    out: &'a mut Vec<u8>,
    end: usize,
}

impl Writer for Capped<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        if bytes.len() > self.end - self.out.len() {
            return Err(EncodeError::UnexpectedEnd);
        }
        self.out.extend_from_slice(bytes);
        Ok(())
    }
}
