//! Captured frames. A checksum and compression would stop a fuzzer at the door, so its input is the file's body: a byte
//! each for the width and the height, the draw list, a zero, and the images.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use twox_hash::XxHash3_64;
use verbatick_backend::render;
use verbatick_backend_software::SoftwareBackend;
use verbatick_draw::Capture;

const FIXTURE: &[u8] = include_bytes!("../../../core/draw/tests/draw/version1.frame");
const HEADER_BYTES: usize = 24;

/// A larger render target is valid, and too slow to fuzz.
const MAX_TARGET_SIDE: u32 = 512;

fn sealed(plain: &[u8]) -> Option<Vec<u8>> {
    let (&[width, height], rest) = plain.split_first_chunk()?;
    let mut parts = rest.splitn(2, |byte| *byte == 0);
    let (list, images) = (parts.next()?, parts.next().unwrap_or_default());
    let numbers = [width.into(), height.into(), list.len() as u32].map(u32::to_le_bytes);
    let body = [numbers.as_flattened(), list, images].concat();
    let packed = compress_to_vec(&body, 0);
    let checksum = XxHash3_64::oneshot_with_seed(body.len() as u64, &packed);
    Some([&FIXTURE[..12], &(body.len() as u32).to_le_bytes(), &checksum.to_le_bytes(), &packed].concat())
}

/// A frame is refused, or is written back as it was read and then drawn or refused.
pub fn check(bytes: &[u8]) {
    _ = Capture::from_bytes(bytes);
    let Some(Ok(capture)) = sealed(bytes).map(|file| Capture::from_bytes(&file)) else { return };
    // A number too large for an `f32` reads as an infinity, which cannot be written.
    if let Ok(file) = capture.to_bytes() {
        assert_eq!(Capture::from_bytes(&file).as_ref(), Ok(&capture));
    }
    let mut targets = capture.list.passes.iter().filter_map(|pass| pass.target);
    if targets.all(|target| target.size.max_element() <= MAX_TARGET_SIDE) {
        _ = render(&mut SoftwareBackend::new(), &capture.list, &capture.images, capture.size);
    }
}

/// The fixture, which holds a command of each kind.
pub fn seeds() -> Vec<Vec<u8>> {
    let body = decompress_to_vec(&FIXTURE[HEADER_BYTES..]).unwrap();
    let (list, images) = body[12..].split_at(u32::from_le_bytes(body[8..12].try_into().unwrap()) as usize);
    let plain = [&[body[0], body[4]], list, &[0], images].concat();
    let capture = Capture::from_bytes(&sealed(&plain).unwrap()).unwrap();
    render(&mut SoftwareBackend::new(), &capture.list, &capture.images, capture.size).unwrap();
    vec![plain]
}
