//! Bytes to text, and offsets in text to lines and columns.

/// Why bytes are not text. `readable` is what came before the fault.
pub(crate) struct NotText {
    pub(crate) readable: String,
    pub(crate) encoding: &'static str,
}

/// Reads UTF-8 or UTF-16 of either byte order, with or without a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, NotText> {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Our formats start with an ASCII character, so a zero beside it gives UTF-16 away.
        [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, NotText> {
    std::str::from_utf8(bytes).map(String::from).map_err(|error| NotText {
        readable: String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned(),
        encoding: "UTF-8",
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => text.push(character),
            Err(_) => return Err(NotText { readable: text, encoding: "UTF-16" }),
        }
    }
    if odd.is_empty() { Ok(text) } else { Err(NotText { readable: text, encoding: "UTF-16" }) }
}

/// Finds the line and column, both from 1, of offsets that come in rising order.
pub(crate) struct Locator<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
    column: u32,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    pub(crate) fn locate(&mut self, offset: usize) -> (u32, u32) {
        let bytes = self.text.as_bytes();
        while self.offset < offset.min(bytes.len()) {
            match bytes[self.offset] {
                b'\r' if bytes.get(self.offset + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => (self.line, self.column) = (self.line + 1, 1),
                0x80..0xc0 => {}
                _ => self.column += 1,
            }
            self.offset += 1;
        }
        (self.line, self.column)
    }
}
