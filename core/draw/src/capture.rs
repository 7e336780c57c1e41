//! A frame in a file, laid out as `docs/formats.md` says.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::Deserialize;
use serde::de::IgnoredAny;
use twox_hash::XxHash3_64;
use verbatick_math::{UVec2, uvec2};

use crate::image::pixel_count;
use crate::{DrawList, Image, ImageId, Images};

const SIGNATURE: &[u8; 8] = b"VBTKFRAM";
const VERSION: u32 = 1;

/// The most bytes in a file, packed or unpacked.
const MAX_BYTES: usize = 256 << 20;

/// No backend draws more.
const MAX_COMMANDS: usize = 4_000_000;

/// Why a captured frame could not be written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaptureError {
    /// The bytes do not start as a captured frame does.
    #[error("not a captured frame")]
    Signature,
    /// The file has this version, which is not one that can be read.
    #[error("the captured frame has format version {0}; this build reads version {VERSION}")]
    Version(u32),
    /// The file does not match its checksum.
    #[error("the captured frame is damaged or cut short")]
    Damaged,
    /// The frame is past a limit.
    #[error("a captured frame may hold {} MiB and {MAX_COMMANDS} commands, and this one holds more", MAX_BYTES >> 20)]
    TooLarge,
    /// The draw list holds a number that a file cannot.
    #[error("the draw list holds a NaN or an infinity, so it cannot be captured")]
    NonFinite,
    /// A part of the frame makes no sense.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// Which part, such as "the draw list".
        place: String,
        /// What is wrong with it.
        cause: String,
    },
}

fn invalid(place: impl ToString, cause: impl ToString) -> CaptureError {
    CaptureError::Invalid { place: place.to_string(), cause: cause.to_string() }
}

/// All that a backend needs to draw one frame again: the draw list, with its fonts and materials, and the images.
///
/// ```
/// use verbatick_draw::{Capture, Color, DrawList, Images};
/// use verbatick_math::{uvec2, vec2};
///
/// let capture = Capture::new(&DrawList::new(vec2(320.0, 180.0), Color::GOLD), &Images::new(), uvec2(1280, 720));
/// assert_eq!(Capture::from_bytes(&capture.to_bytes()?)?, capture);
/// # Ok::<(), verbatick_draw::CaptureError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Capture {
    /// What the frame shows.
    pub list: DrawList,
    /// The images that it may refer to.
    pub images: Images,
    /// The size of the output in pixels.
    pub size: UVec2,
}

impl Capture {
    /// A copy of a frame.
    pub fn new(list: &DrawList, images: &Images, size: UVec2) -> Self {
        Self { list: list.clone(), images: images.clone(), size }
    }

    /// Whether `bytes` start as a captured frame does. The first eight are enough.
    #[doc(hidden)]
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
    }

    /// The file. It is written only if it can be read back.
    pub fn to_bytes(&self) -> Result<Vec<u8>, CaptureError> {
        pixel_count(self.size.x, self.size.y).map_err(|error| invalid("the output", error))?;
        let image_bytes: u64 = self.images.iter().map(|(_, image)| 16 + size_of_val(image.pixels()) as u64).sum();
        let room = (MAX_BYTES as u64 - 12).checked_sub(image_bytes).ok_or(CaptureError::TooLarge)?;
        let mut json = Capped(Vec::new(), room as usize);
        serde_json::to_writer(&mut json, &self.list)
            .map_err(|error| if error.is_io() { CaptureError::TooLarge } else { invalid("the draw list", error) })?;
        // JSON writes null for such a number, which reads as an error or as something else.
        match read_list(&json.0) {
            Ok(list) if list == self.list => {}
            Err(error) if !error.to_string().contains("null") => return Err(error),
            _ => return Err(CaptureError::NonFinite),
        }

        let mut body = [self.size.x, self.size.y, json.0.len() as u32].map(u32::to_le_bytes).concat();
        body.extend(json.0);
        for (id, image) in self.images.iter() {
            body.extend(id.to_u64().to_le_bytes());
            body.extend(image.size().to_array().map(u32::to_le_bytes).as_flattened());
            body.extend(image.pixels().as_flattened());
        }
        let (length, packed) = (body.len() as u32, compress_to_vec(&body, 3));
        let checksum = XxHash3_64::oneshot_with_seed(length.into(), &packed);
        let file =
            [&SIGNATURE[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &packed].concat();
        if file.len() > MAX_BYTES { Err(CaptureError::TooLarge) } else { Ok(file) }
    }

    /// Reads a file. It is safe on any bytes, and refuses one past the limits before it spends the memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CaptureError> {
        let body = unpack(bytes)?;
        let rest = &mut body.as_slice();
        let cut_short = |place: &str| invalid(place, "the file ends in the middle of it");

        let size = read_size(rest).ok_or_else(|| cut_short("the output"))?;
        pixel_count(size.x, size.y).map_err(|error| invalid("the output", error))?;
        let json = take(rest).and_then(|length| rest.split_off(..u32::from_le_bytes(length) as usize));
        let list = read_list(json.ok_or_else(|| cut_short("the draw list"))?)?;

        let mut images = Images::new();
        while !rest.is_empty() {
            let place = format!("images[{}]", images.iter().len());
            let (id, size) = take(rest).zip(read_size(rest)).ok_or_else(|| cut_short(&place))?;
            let count = pixel_count(size.x, size.y).map_err(|error| invalid(&place, error))?;
            let pixels = rest.split_off(..count * 4).ok_or_else(|| cut_short(&place))?;
            let image =
                Image::from_premultiplied(size.x, size.y, pixels.to_vec()).map_err(|error| invalid(&place, error))?;
            if images.insert(ImageId::from_u64(u64::from_le_bytes(id)), image).is_some() {
                return Err(invalid(place, "an earlier image has the same id"));
            }
        }
        Ok(Self { list, images, size })
    }
}

fn unpack(file: &[u8]) -> Result<Vec<u8>, CaptureError> {
    let rest = &mut file.strip_prefix(SIGNATURE).ok_or(CaptureError::Signature)?;
    let version = u32::from_le_bytes(take(rest).ok_or(CaptureError::Damaged)?);
    if version != VERSION {
        return Err(CaptureError::Version(version));
    }
    if file.len() > MAX_BYTES {
        return Err(CaptureError::TooLarge);
    }
    let length = u32::from_le_bytes(take(rest).ok_or(CaptureError::Damaged)?);
    if take(rest).map(u64::from_le_bytes) != Some(XxHash3_64::oneshot_with_seed(length.into(), rest)) {
        return Err(CaptureError::Damaged);
    }
    if length as usize > MAX_BYTES {
        return Err(CaptureError::TooLarge);
    }
    let body = decompress_to_vec_with_limit(rest, length as usize).ok();
    body.filter(|body| body.len() == length as usize).ok_or(CaptureError::Damaged)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn read_size(bytes: &mut &[u8]) -> Option<UVec2> {
    Some(uvec2(u32::from_le_bytes(take(bytes)?), u32::from_le_bytes(take(bytes)?)))
}

fn read_list(json: &[u8]) -> Result<DrawList, CaptureError> {
    // A command takes far more room in memory than in the file, so they are first counted, which takes none.
    #[derive(Deserialize)]
    struct List {
        passes: Vec<Pass>,
    }
    #[derive(Deserialize)]
    struct Pass {
        commands: Vec<IgnoredAny>,
    }

    let explain = |error| invalid("the draw list", error);
    let counted: List = serde_json::from_slice(json).map_err(explain)?;
    if counted.passes.iter().map(|pass| pass.commands.len()).sum::<usize>() > MAX_COMMANDS {
        return Err(CaptureError::TooLarge);
    }
    serde_json::from_slice(json).map_err(explain)
}

/// Bytes, and the most that there may be.
struct Capped(Vec<u8>, usize);

impl std::io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if bytes.len() > self.1 - self.0.len() {
            Err(std::io::ErrorKind::FileTooLarge.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
