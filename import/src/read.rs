use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use verbatick_core::{AssetError, Problem};
use verbatick_draw::{Font, Material};

use crate::text::{self, Locator};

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

/// Reads a TTF or OTF file. `file` is what errors call it.
pub fn decode_font(file: &str, bytes: &[u8]) -> Result<Font, AssetError> {
    Font::from_bytes(bytes.to_vec()).map_err(|error| Problem::new(file, error.to_string()).into())
}

/// Reads a WGSL file, without checking what it says. `file` is what errors call it.
pub fn decode_material(file: &str, bytes: &[u8]) -> Result<Material, AssetError> {
    Ok(Material::new(file, decode_text(file, bytes)?))
}

pub(crate) fn decode_text(file: &str, bytes: &[u8]) -> Result<String, AssetError> {
    text::decode(bytes).map_err(|fault| {
        let cause = format!("this is not {} text; save the file as UTF-8", fault.encoding);
        Problem::new(file, cause).at(Locator::new(&fault.readable).locate(fault.readable.len()), "").into()
    })
}
