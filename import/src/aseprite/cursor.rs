/// Reads little-endian values, and fails at the end of its bytes.
pub(super) struct Cursor<'a>(pub(super) &'a [u8]);

impl<'a> Cursor<'a> {
    pub(super) fn take(&mut self, length: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..length).ok_or_else(|| "it is cut short".into())
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        self.take(N).map(|bytes| bytes.as_chunks().0[0])
    }

    pub(super) fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn word(&mut self) -> Result<u32, String> {
        self.array().map(|bytes| u16::from_le_bytes(bytes).into())
    }

    pub(super) fn short(&mut self) -> Result<i32, String> {
        self.array().map(|bytes| i16::from_le_bytes(bytes).into())
    }

    pub(super) fn dword(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn long(&mut self) -> Result<i32, String> {
        self.array().map(i32::from_le_bytes)
    }

    pub(super) fn text(&mut self) -> Result<String, String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length as usize)?).into_owned())
    }

    /// A part that starts with its length, which counts itself.
    pub(super) fn part(&mut self) -> Result<Self, String> {
        let length = self.dword()?.checked_sub(4).ok_or("its length is too small")?;
        self.take(length as usize).map(Self)
    }
}
