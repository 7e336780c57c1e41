//! A preamble, then checksummed records. docs/formats.md has the layout.

use std::io::{self, Read, Seek, SeekFrom, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;
use verbatick_ecs::codec;

use crate::Error;

const SEAL_AT: u64 = 12;
const PREAMBLE: usize = 24;
const HEAD: usize = 8;
const TAIL: usize = 4;
const LARGEST_RECORD: usize = 1 << 30;
/// A reader that does not know a tag with this bit may pass over its record.
const SKIPPABLE: u16 = 0x8000;

/// One kind of file.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) magic: [u8; 8],
    pub(crate) version: u32,
    pub(crate) noun: &'static str,
}

/// Seeded with the place in the file, so that records cannot be dropped, repeated or swapped unnoticed.
fn checksum(offset: u64, bytes: &[u8]) -> [u8; 4] {
    (XxHash3_64::oneshot_with_seed(offset, bytes) as u32).to_le_bytes()
}

pub(crate) struct RecordWriter<W> {
    out: W,
    file: String,
    /// Whole records that wait for one write, so that a kill seldom tears one.
    waiting: Vec<u8>,
    written: u64,
    /// A write that failed may have torn a record, and nothing after that could be read.
    torn: bool,
}

impl<W: Write> RecordWriter<W> {
    pub(crate) fn new(out: W, file: &str, format: Format) -> Self {
        let mut waiting = [&format.magic[..], &format.version.to_le_bytes()].concat();
        waiting.resize(PREAMBLE, 0);
        Self { out, file: file.into(), waiting, written: 0, torn: false }
    }

    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    pub(crate) fn out(&self) -> &W {
        &self.out
    }

    pub(crate) fn push(&mut self, tag: u16, value: &impl Serialize) -> Result<(), Error> {
        let mut payload = Vec::new();
        codec::encode(value, &mut payload).map_err(|error| Error::unfit(&self.file, error))?;
        self.push_bytes(tag, &payload)
    }

    pub(crate) fn push_bytes(&mut self, tag: u16, payload: &[u8]) -> Result<(), Error> {
        if payload.len() > LARGEST_RECORD {
            return Err(Error::unfit(&self.file, "a record would be larger than the limit of 1 GiB"));
        }
        let start = self.waiting.len();
        let offset = self.written + start as u64;
        self.waiting.extend(tag.to_le_bytes());
        self.waiting.extend((payload.len() as u32).to_le_bytes());
        let head_check = checksum(offset, &self.waiting[start..]);
        self.waiting.extend(&head_check[..2]);
        self.waiting.extend(payload);
        let check = checksum(offset, &self.waiting[start..]);
        self.waiting.extend(check);
        Ok(())
    }

    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.torn, true) {
            return Err(Error::io(&self.file)(io::Error::other("an earlier write to it failed")));
        }
        self.out.write_all(&self.waiting).and_then(|()| self.out.flush()).map_err(Error::io(&self.file))?;
        self.torn = false;
        self.written += self.waiting.len() as u64;
        self.waiting.clear();
        Ok(())
    }
}

impl<W: Write + Seek> RecordWriter<W> {
    /// Writes the final length into the preamble. It is what tells a truncated file from an unfinished one.
    pub(crate) fn seal(mut self) -> Result<W, Error> {
        self.flush()?;
        let length = self.written.to_le_bytes();
        let seal = [&length[..], &checksum(SEAL_AT, &length)].concat();
        let written = self.out.seek(SeekFrom::Start(SEAL_AT)).and_then(|_| self.out.write_all(&seal));
        written.and_then(|()| self.out.flush()).map_err(Error::io(&self.file))?;
        Ok(self.out)
    }
}

pub(crate) struct Record {
    pub(crate) tag: u16,
    pub(crate) offset: u64,
    pub(crate) payload: Vec<u8>,
}

pub(crate) struct RecordReader<R> {
    input: R,
    file: String,
    offset: u64,
    sealed_length: Option<u64>,
}

impl<R: Read> RecordReader<R> {
    pub(crate) fn new(input: R, file: &str, format: Format) -> Result<Self, Error> {
        let mut reader = Self { input, file: file.into(), offset: 0, sealed_length: None };
        let preamble = reader.read_up_to(PREAMBLE)?;
        let noun = format.noun;
        if preamble.is_empty() {
            return Err(reader.damaged(0, "the file is empty"));
        }
        if !preamble.starts_with(&format.magic[..preamble.len().min(8)]) {
            return Err(reader.damaged(0, format!("this is not a Verbatick {noun}")));
        }
        let Ok(preamble) = <[u8; PREAMBLE]>::try_from(preamble) else {
            return Err(reader.damaged(reader.offset, "the file is truncated"));
        };
        let version = u32::from_le_bytes(std::array::from_fn(|index| preamble[8 + index]));
        if version != format.version {
            let known = format.version;
            return Err(
                reader.damaged(8, format!("{noun} format version {version}; this engine reads version {known}"))
            );
        }
        let (length, check) = preamble[SEAL_AT as usize..].split_at(8);
        if length.iter().chain(check).any(|byte| *byte != 0) {
            if check != checksum(SEAL_AT, length) {
                return Err(reader.damaged(SEAL_AT, "the checksum of the file's length is wrong; the file is damaged"));
            }
            reader.sealed_length = Some(u64::from_le_bytes(std::array::from_fn(|index| length[index])));
        }
        Ok(reader)
    }

    /// Continues at a record that an earlier pass found, with `input` already there.
    pub(crate) fn resume(input: R, file: &str, offset: u64) -> Self {
        Self { input, file: file.into(), offset, sealed_length: None }
    }

    pub(crate) fn is_sealed(&self) -> bool {
        self.sealed_length.is_some()
    }

    /// The next record. An unsealed file may end anywhere, and ends with its last whole record.
    pub(crate) fn next(&mut self) -> Result<Option<Record>, Error> {
        let offset = self.offset;
        let mut bytes = self.read_up_to(HEAD)?;
        if self.sealed_length.is_some_and(|length| offset >= length) {
            return if bytes.is_empty() { Ok(None) } else { Err(self.damaged(offset, "there is data after the end")) };
        }
        let &[t0, t1, l0, l1, l2, l3, c0, c1] = bytes.as_slice() else { return self.cut_short() };
        if checksum(offset, &bytes[..6])[..2] != [c0, c1] {
            return Err(self.damaged(offset, "the checksum of a record's length is wrong; the file is damaged"));
        }
        let length = u32::from_le_bytes([l0, l1, l2, l3]) as usize;
        if length > LARGEST_RECORD {
            return Err(self.damaged(offset, format!("a record claims {length} bytes; the limit is 1 GiB")));
        }
        self.read_onto(&mut bytes, length + TAIL)?;
        if bytes.len() < HEAD + length + TAIL {
            return self.cut_short();
        }
        let check = bytes.split_off(HEAD + length);
        if check != checksum(offset, &bytes) {
            return Err(self.damaged(offset, "the checksum of a record is wrong; the file is damaged"));
        }
        bytes.drain(..HEAD);
        Ok(Some(Record { tag: u16::from_le_bytes([t0, t1]), offset, payload: bytes }))
    }

    /// The first record, which must have `tag`.
    pub(crate) fn header<T: DeserializeOwned>(&mut self, tag: u16) -> Result<T, Error> {
        match self.next()? {
            Some(record) if record.tag == tag => self.decode(&record),
            Some(record) => Err(self.damaged(record.offset, "the file does not start with a header")),
            None => Err(self.damaged(self.offset, "the file is truncated inside its header")),
        }
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self, record: &Record) -> Result<T, Error> {
        codec::decode(&record.payload).map_err(|error| self.damaged(record.offset, format!("a bad record: {error}")))
    }

    /// Passes over a record that this engine does not know, if that is safe.
    pub(crate) fn skip_unknown(&self, record: &Record) -> Result<(), Error> {
        if record.tag & SKIPPABLE != 0 {
            return Ok(());
        }
        Err(self.damaged(
            record.offset,
            format!("a record of kind {} is out of place, or needs a newer engine", record.tag),
        ))
    }

    pub(crate) fn damaged(&self, offset: u64, cause: impl Into<String>) -> Error {
        Error::Damaged { file: self.file.clone(), offset, cause: cause.into() }
    }

    fn cut_short(&self) -> Result<Option<Record>, Error> {
        match self.sealed_length {
            Some(length) => Err(self.damaged(self.offset, format!("the file is truncated; it had {length} bytes"))),
            None => Ok(None),
        }
    }

    fn read_up_to(&mut self, count: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.read_onto(&mut bytes, count).map(|()| bytes)
    }

    /// Memory grows with what arrives, never with what a length claims.
    fn read_onto(&mut self, bytes: &mut Vec<u8>, count: usize) -> Result<(), Error> {
        let read: io::Result<usize> = (&mut self.input).take(count as u64).read_to_end(bytes);
        self.offset += read.map_err(Error::io(&self.file))? as u64;
        Ok(())
    }
}
