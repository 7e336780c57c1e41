use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use verbatick_core::{AssetSource, Sheet};
use verbatick_math::{UVec2, uvec2};

use super::clips::{check_cell, read_clip};
use crate::walk::At;

/// A sheet, as far as it could be read. One with problems is still known by name, so that they are reported once.
#[derive(Default)]
struct Entry {
    sheet: Option<Sheet>,
    /// Columns and rows of whole frames.
    grid: Option<UVec2>,
    clips: BTreeSet<String>,
}

/// The sprite sheets of one scene.
#[derive(Default)]
pub(super) struct Sheets {
    names: BTreeSet<String>,
    entries: BTreeMap<String, Entry>,
}

impl Sheets {
    pub(super) fn read(listed: Option<At>, source: &dyn AssetSource) -> Self {
        let mut sheets = Self::default();
        let Some(listed) = listed else { return sheets };
        // Many sheets can share an image, which is decoded once.
        let mut sizes = BTreeMap::new();
        let mut size_of = |url: &str| {
            let decode = || source.image(url).map(|image| image.size()).map_err(|error| error.to_string());
            sizes.entry(url.to_owned()).or_insert_with(decode).clone()
        };
        for (name, at) in listed.entries() {
            if name.contains('#') {
                at.report(|| "a sheet's name cannot hold a #".into());
            }
            sheets.names.insert(name.into());
            sheets.entries.insert(name.into(), read_sheet(&at, &mut size_of).unwrap_or_default());
        }
        sheets
    }

    /// Text that must name a sheet.
    pub(super) fn reference<'a>(&self, at: &At<'a>) -> Option<&'a str> {
        at.reference("spritesheet", &self.names)
    }

    /// Text that must name a clip of `sheet`.
    pub(super) fn clip_reference<'a>(&self, sheet: &str, at: &At<'a>) -> Option<&'a str> {
        at.reference("animation", &self.entries.get(sheet)?.clips)
    }

    pub(super) fn check_cell(&self, sheet: &str, cell: [u32; 2], at: &At) {
        check_cell(self.entries.get(sheet).and_then(|entry| entry.grid), cell, at);
    }

    pub(super) fn into_map(self) -> BTreeMap<String, Arc<Sheet>> {
        self.entries.into_iter().filter_map(|(name, entry)| Some((name, Arc::new(entry.sheet?)))).collect()
    }
}

fn read_sheet(at: &At, size_of: &mut dyn FnMut(&str) -> Result<UVec2, String>) -> Option<Entry> {
    let fields = at.fields(&["url", "frameWidth", "frameHeight", "animations"])?;
    let [width, height] = ["frameWidth", "frameHeight"].map(|key| fields.required(key)?.whole(1));
    let url_at = fields.required("url");
    let url = url_at.and_then(|url| url.text());
    let image_size = url_at.zip(url).and_then(|(at, url)| size_of(url).map_or_else(|why| at.refuse(|| why), Some));

    let mut entry = Entry::default();
    if let (Some(url), Some(width), Some(height), Some(image)) = (url, width, height, image_size) {
        entry.sheet = Some(Sheet::grid(url, width, height));
        entry.grid = Some(image / uvec2(width, height)).filter(|grid| grid.min_element() > 0).or_else(|| {
            at.refuse(|| format!("a frame of {width}×{height} does not fit in {url}, which is {}×{}", image.x, image.y))
        });
    }
    if let Some(animations) = fields.get("animations") {
        for (name, animation) in animations.entries() {
            entry.clips.insert(name.into());
            if let Some(clip) = read_clip(&animation, entry.grid) {
                entry.sheet = entry.sheet.map(|sheet| sheet.clip(name, clip));
            }
        }
    }
    Some(entry)
}
