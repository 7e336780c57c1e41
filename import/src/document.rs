//! What the engine's JSON formats have in common.

use verbatick_core::{AssetError, Problem};

use crate::digest::digest;
use crate::json::{self, Json};
use crate::read::{LARGEST_FILE, TOO_LARGE, decode_text};
use crate::text::Locator;
use crate::walk::{At, Fields, Findings};

const VERSION: f64 = 1.0;
/// Fields of a file that the simulation never reads.
pub(crate) const FREE_TEXT: [&str; 4] = ["name", "title", "gameType", "$schema"];

/// Parses a file and has `walk` read its top and text. Gives the result with the file's digest, or every problem.
pub(crate) fn read<T: Default>(
    file: &str,
    bytes: &[u8],
    walk: impl FnOnce(&At, &str) -> Option<T>,
) -> Result<(T, u64), AssetError> {
    parse(file, bytes, |top, text| (walk(top, text).unwrap_or_default(), digest(top.node)))
}

/// What `walk` makes of a JSON file's top and text, unless it reports a problem.
pub(crate) fn parse<T>(file: &str, bytes: &[u8], walk: impl FnOnce(&At, &str) -> T) -> Result<T, AssetError> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Problem::new(file, TOO_LARGE).into());
    }
    let text = decode_text(file, bytes)?;
    let root = json::parse(&text)
        .map_err(|error| Problem::new(file, error.cause).at(Locator::new(&text).locate(error.at), ""))?;

    let findings = Findings::default();
    let top = At::root(&root, &findings);
    top.report_duplicate_keys();
    let content = walk(&top, &text);
    findings.into_result(file, &text).map(|()| content)
}

/// Gives nothing if the file is of another version, since its other fields would then only mislead.
pub(crate) fn check_version(top: &Fields) -> Option<()> {
    if let Some(version) = top.required("version") {
        match version.as_f64() {
            Some(VERSION) => {}
            Some(other) => return version.refuse(|| format!("this engine reads version {VERSION}, not {other}")),
            None => _ = version.expected::<()>("the number 1"),
        }
    }
    Some(())
}

pub(crate) fn is_text(at: &At, wanted: &str) -> bool {
    matches!(&at.node.json, Json::Text(text) if text == wanted)
}
