//! Finds the files that an atlas names.

use crate::Files;
use crate::files::normalise;

const IMAGE_EXTENSIONS: [&str; 5] = ["png", "webp", "jpg", "jpeg", "gif"];

/// The name of the asset that the atlas called `atlas` means by `path`, unless that is absolute.
pub(super) fn resolve(atlas: &str, path: &str) -> Option<String> {
    let path = normalise(path).ok().filter(|path| !path.is_empty())?;
    normalise(&format!("{atlas}/../{path}")).ok()
}

/// Exporters write the path that the image had on the artist's machine, or none, and people rename files. So this
/// tries the path, then its last part, and then the atlas's own name.
pub(super) fn find_image(atlas: &str, given: Option<&str>, files: &Files) -> Result<String, String> {
    let own = last_part(atlas);
    let stem = own.rsplit_once('.').map_or(own, |(stem, _)| stem);
    let paths = given.into_iter().flat_map(|path| [path, last_part(path)]).map(String::from);
    let paths = paths.chain(IMAGE_EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
    paths.filter_map(|path| resolve(atlas, &path)).find(|name| files.contains(name)).ok_or_else(|| {
        let usual = format!("{stem}.png");
        let Some(path) = given else {
            return format!("it names no image in meta.image, and there is no {usual} beside it");
        };
        let wanted = if last_part(path) == usual { usual } else { format!("{} or {usual}", last_part(path)) };
        // This names a file that differs only in a letter, or in case.
        let why = [path, last_part(path)].into_iter().find_map(|path| files.read(&resolve(atlas, path)?).err());
        let why = why.map_or_else(String::new, |error| format!(" ({error})"));
        format!("the image {path:?} is not found; put {wanted} beside this file{why}")
    })
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
