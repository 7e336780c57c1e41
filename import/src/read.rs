use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use verbatick_core::{AssetError, Problem};
use verbatick_draw::Image;

pub(crate) const LARGEST_FILE: u64 = 256 << 20;
pub(crate) const TOO_LARGE: &str = "the file is larger than the limit of 256 MiB";

/// The bytes of an asset file, of at most 256 MiB.
pub fn read_file(path: &Path) -> Result<Vec<u8>, AssetError> {
    let refuse = |cause: String| AssetError::from(Problem::new(path.display().to_string(), cause));
    let explain = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => refuse("no such file".into()),
        _ if path.is_dir() => refuse("this is a folder, not a file".into()),
        _ => refuse(format!("cannot be read: {error}")),
    };
    let file = File::open(path).map_err(explain)?;
    let mut bytes = Vec::new();
    // A pipe or a device reports no length, so the read is bounded too.
    if file.metadata().map_err(explain)?.len() > LARGEST_FILE
        || file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(explain)? as u64 > LARGEST_FILE
    {
        return Err(refuse(TOO_LARGE.into()));
    }
    Ok(bytes)
}

/// Decodes an image file. `file` is what errors call it.
pub fn decode_image(file: &str, bytes: &[u8]) -> Result<Image, AssetError> {
    Image::from_png(bytes).map_err(|error| Problem::new(file, error.to_string()).into())
}
