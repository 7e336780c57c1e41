//! Opens the files that a map refers to, each once, and keeps count of what they have cost.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use verbatick_core::{AssetError, AssetSource, Handle, Problem};
use verbatick_draw::{Image, MAX_IMAGE_SIDE};
use verbatick_math::{UVec2, uvec2};

use super::color_key::keyed_name;
use super::digest::Digest;
use super::objects::Object;
use super::tileset::Tileset;
use super::{is_xml, properties, tmx, xml};
use crate::files::normalise;
use crate::read::{LARGEST_FILE, TOO_LARGE, decode_text};
use crate::text::Locator;
use crate::walk::{At, Fields, Findings};
use crate::{Files, json};

const DEEPEST: usize = 64;
const MOST_PROBLEMS: usize = 1_000;
/// A list of cells is then read as the CSV that it also is.
const CELLS: json::Bulk = json::Bulk { through: &["layers", "chunks"], key: "data" };

pub(super) struct Loader<'a> {
    files: &'a Files,
    /// The names of the files being read, each of which refers to the next.
    open: Vec<String>,
    /// By name; `None` for one that was refused.
    pub(super) tilesets: BTreeMap<String, Option<Rc<Tileset>>>,
    pub(super) templates: BTreeMap<String, Option<Rc<Object>>>,
    /// Those of the map's objects.
    pub(super) ids: BTreeSet<i64>,
    pub(super) digest: Digest,
    pub(super) cells: u64,
    unpacked: u64,
    problems: Vec<Problem>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(files: &'a Files) -> Self {
        let (open, tilesets, templates, ids, digest, problems) = Default::default();
        Self { files, open, tilesets, templates, ids, digest, cells: 0, unpacked: 0, problems }
    }

    /// The digest, if nothing was wrong.
    pub(super) fn finish(self) -> Result<u64, AssetError> {
        if self.problems.is_empty() { Ok(self.digest.finish()) } else { Err(self.problems.into_iter().collect()) }
    }

    /// Parses a file that should hold a `kind`, and has `read` go through it, with its text.
    pub(super) fn within<T>(
        &mut self,
        name: &str,
        (file, bytes): (&str, &[u8]),
        kind: &str,
        read: impl FnOnce(&mut Self, &At, &str) -> Option<T>,
    ) -> Option<T> {
        self.open.push(name.into());
        let outcome = || -> Result<Option<T>, AssetError> {
            if bytes.len() as u64 > LARGEST_FILE {
                return Err(Problem::new(file, TOO_LARGE).into());
            }
            let text = decode_text(file, bytes)?;
            let root =
                if is_xml(&text) { xml::parse(&text).map(tmx::convert) } else { json::parse_with(&text, Some(CELLS)) };
            let root =
                root.map_err(|error| Problem::new(file, error.cause).at(Locator::new(&text).locate(error.at), ""))?;
            self.digest.put_file(&root);
            let findings = Findings::default();
            let top = At::root(&root, &findings);
            top.report_duplicate_keys();
            let found = top.open_fields().and_then(|fields| match fields.text("type") {
                Some(other) if other != kind => {
                    top.refuse(|| format!("expected a {kind} of Tiled's, found a {other:.40}"))
                }
                _ => read(self, &top, &text),
            });
            findings.into_result(file, &text).map(|()| found)
        };
        let outcome = outcome();
        self.open.pop();
        outcome.unwrap_or_else(|error| {
            let room = MOST_PROBLEMS.saturating_sub(self.problems.len()).max(1);
            self.problems.extend(error.problems().iter().take(room).cloned());
            None
        })
    }

    /// Reads the file that `at` names, unless `held` has it.
    pub(super) fn follow<T>(
        &mut self,
        at: &At,
        kind: &str,
        held: fn(&mut Self) -> &mut BTreeMap<String, Option<Rc<T>>>,
        read: impl FnOnce(&mut Self, &At) -> Option<T>,
    ) -> Option<Rc<T>> {
        let name = self.resolve(at.text()?);
        if let Some(known) = held(self).get(&name) {
            return known.clone();
        }
        if let Some(first) = self.open.iter().position(|open| *open == name) {
            return at.refuse(|| format!("these files form a cycle: {} → {name}", self.open[first..].join(" → ")));
        }
        if self.open.len() >= DEEPEST {
            return at.refuse(|| format!("files refer to each other more than {DEEPEST} deep"));
        }
        let found = match self.files.read(&name) {
            Ok((file, bytes)) => self.within(&name, (&file, &bytes), kind, |loader, top, _| read(loader, top)),
            Err(error) => at.refuse(|| error.to_string()),
        };
        held(self).entry(name).or_insert(found.map(Rc::new)).clone()
    }

    /// The asset name of a path in the file being read. One that is absolute, or leads out, is refused when it is read.
    pub(super) fn resolve(&self, path: &str) -> String {
        if path.starts_with(['/', '\\']) || path.contains(':') {
            return path.replace('\\', "/");
        }
        let own = self.open.last().map_or("", String::as_str);
        let joined = format!("./{}/{path}", &own[..own.rfind(['/', '\\']).unwrap_or(0)]);
        normalise(&joined).unwrap_or(joined)
    }

    /// The image of a tileset, a tile or a layer, if it has one, and the size that the file gives for it.
    pub(super) fn image(&self, fields: &Fields) -> Option<(Handle<Image>, Option<UVec2>)> {
        if let Some(embedded) = fields.get("imagedata") {
            return embedded.refuse(|| "an image inside a map cannot be read; save it as a file of its own".into());
        }
        let at = fields.get("image")?;
        let name = self.resolve(at.text().filter(|path| !path.is_empty())?);
        if !self.files.contains(&name) {
            at.report(|| self.files.read(&name).err().map(|error| error.to_string()).unwrap_or_default());
        }
        let [width, height] =
            ["imagewidth", "imageheight"].map(|key| side(&fields.get(key)?, 0).filter(|side| *side > 0));
        let key = fields.get("transparentcolor").and_then(|key| properties::color(&key));
        let name = key.map(|key| keyed_name(&name, key)).unwrap_or(name);
        Some((name.as_str().into(), width.zip(height).map(|(width, height)| uvec2(width, height))))
    }

    /// For when the file does not say, or says less than the map uses.
    pub(super) fn measure(&self, image: Handle<Image>) -> Result<UVec2, AssetError> {
        self.files.image(image.name()).map(|image| image.size())
    }

    /// Counts bytes that the files did not hold as such. Once past the limit, it refuses everything.
    pub(super) fn spend(&mut self, bytes: u64, at: &At) -> Option<()> {
        let before = self.unpacked;
        self.unpacked = before.saturating_add(bytes);
        if before <= LARGEST_FILE && self.unpacked > LARGEST_FILE {
            at.report(|| "the map unpacks to more than the limit of 256 MiB".into());
        }
        (self.unpacked <= LARGEST_FILE).then_some(())
    }
}

/// A length in an image.
pub(super) fn side(at: &At, least: u32) -> Option<u32> {
    let side = at.whole(least)?;
    if side > MAX_IMAGE_SIDE {
        at.expected(&format!("at most the limit of {MAX_IMAGE_SIDE} pixels"))
    } else {
        Some(side)
    }
}
