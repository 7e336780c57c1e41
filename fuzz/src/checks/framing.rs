//! Checksums and compression would stop a fuzzer at the door, so its input is a file without them: for each record,
//! a tag byte, a two-byte length and the plain payload.

use twox_hash::XxHash3_64;

/// A sealed file, in which records with the tag `packed` are compressed.
pub(super) fn frame(magic: &[u8; 8], packed: u8, mut plain: &[u8]) -> Vec<u8> {
    let mut file = [&magic[..], &1u32.to_le_bytes(), &[0; 12]].concat();
    while let [tag, low, high, rest @ ..] = plain {
        let payload;
        (payload, plain) = rest.split_at(usize::from(u16::from_le_bytes([*low, *high])).min(rest.len()));
        let payload = if *tag == packed { miniz_oxide::deflate::compress_to_vec(payload, 0) } else { payload.into() };
        let start = file.len();
        let check = |file: &[u8]| XxHash3_64::oneshot_with_seed(start as u64, &file[start..]).to_le_bytes();
        file.extend([*tag, 0].into_iter().chain((payload.len() as u32).to_le_bytes()));
        file.extend(&check(&file)[..2]);
        file.extend(payload);
        file.extend(&check(&file)[..4]);
    }
    let length = (file.len() as u64).to_le_bytes();
    file[12..20].copy_from_slice(&length);
    file[20..24].copy_from_slice(&XxHash3_64::oneshot_with_seed(12, &length).to_le_bytes()[..4]);
    file
}

pub(super) fn unframe(packed: u8, file: &[u8]) -> Vec<u8> {
    let (mut plain, mut rest) = (Vec::new(), &file[24..]);
    while let [tag, _, a, b, c, d, _, _, after @ ..] = rest {
        let (payload, after) = after.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        let payload =
            if *tag == packed { miniz_oxide::inflate::decompress_to_vec(payload).unwrap() } else { payload.into() };
        plain.extend([*tag].into_iter().chain(u16::try_from(payload.len()).unwrap().to_le_bytes()).chain(payload));
        rest = &after[4..];
    }
    plain
}
