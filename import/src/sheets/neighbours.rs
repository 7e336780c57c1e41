//! Finds the files that an atlas names.

use crate::Files;

const IMAGE_EXTENSIONS: [&str; 5] = ["png", "webp", "jpg", "jpeg", "gif"];

/// The name of the asset that the atlas called `atlas` means by `path`, if that stays in the asset folder.
pub(super) fn resolve(atlas: &str, path: &str) -> Option<String> {
    if path.is_empty() || path.starts_with(['/', '\\']) || path.contains(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in atlas.split(['/', '\\']).chain([".."]).chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Exporters write the path that the image had on the artist's machine, or none, and people rename files. So this
/// tries the path, then its last part, and then the atlas's own name.
pub(super) fn find_image(atlas: &str, given: Option<&str>, files: &Files) -> Result<String, String> {
    let own = last_part(atlas);
    let stem = own.rsplit_once('.').map_or(own, |(stem, _)| stem);
    let paths = given.into_iter().flat_map(|path| [path, last_part(path)]).map(String::from);
    let paths = paths.chain(IMAGE_EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
    paths.filter_map(|path| resolve(atlas, &path)).find(|name| files.contains(name)).ok_or_else(|| match given {
        Some(path) if last_part(path) == format!("{stem}.png") => {
            format!("the image {path:?} is not found; put {stem}.png beside this file")
        }
        Some(path) => {
            format!("the image {path:?} is not found; put {} or {stem}.png beside this file", last_part(path))
        }
        None => format!("it names no image in meta.image, and there is no {stem}.png beside it"),
    })
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
