//! Checks an Ogg file's pages. The decoder skips a bad one without a word, and would play the file with a hole in it.

const HEADER: usize = 27;
const LAST_PAGE: u8 = 4;

const CRC_TABLE: [u32; 256] = {
    let (mut table, mut step) = ([0; 256], 0);
    while step < 256 * 8 {
        let crc = if step % 8 == 0 { (step as u32 / 8) << 24 } else { table[step / 8] };
        table[step / 8] = (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
        step += 1;
    }
    table
};

/// The file up to the end of its last page. Taggers leave things after that.
pub(super) fn check(bytes: &[u8]) -> Result<&[u8], String> {
    let several = || Err("it holds more than one stream; save it as a single Vorbis stream".into());
    let (mut at, mut previous) = (0, None);
    loop {
        let page = page_at(&bytes[at..]).ok_or_else(|| format!("it is cut short, at byte {}", bytes.len()))?;
        let number = |at: usize| u32::from_le_bytes([page[at], page[at + 1], page[at + 2], page[at + 3]]);
        let (stream, sequence) = (number(14), number(18));
        if !page.starts_with(b"OggS") || number(22) != checksum(page) {
            return Err(format!("it is damaged: the page at byte {at} fails its checksum"));
        }
        match previous.replace((stream, sequence)) {
            Some((other, _)) if other != stream => return several(),
            Some((_, before)) if sequence != before.wrapping_add(1) => {
                return Err(format!("it is damaged: a page is missing at byte {at}"));
            }
            _ => at += page.len(),
        }
        if page[5] & LAST_PAGE != 0 {
            return if bytes[at..].starts_with(b"OggS") { several() } else { Ok(&bytes[..at]) };
        }
    }
}

fn page_at(bytes: &[u8]) -> Option<&[u8]> {
    let sizes = bytes.get(HEADER..HEADER + usize::from(*bytes.get(HEADER - 1)?))?;
    bytes.get(..HEADER + sizes.len() + sizes.iter().map(|size| usize::from(*size)).sum::<usize>())
}

fn checksum(page: &[u8]) -> u32 {
    let bytes = page[..22].iter().chain(&[0; 4]).chain(&page[26..]);
    bytes.fold(0, |crc, byte| (crc << 8) ^ CRC_TABLE[usize::from((crc >> 24) as u8 ^ byte)])
}
