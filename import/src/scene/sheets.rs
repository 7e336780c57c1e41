use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use verbatick_core::{AssetSource, Sheet};
use verbatick_math::{UVec2, uvec2};

use super::clips::{check_cell, read_cell, read_clip};
use crate::walk::{At, Fields};

/// The fields that cut an image into a grid. Without them, a `url` that is no picture's names a sheet's own file.
const GRID_FIELDS: [&str; 4] = ["frameWidth", "frameHeight", "margin", "spacing"];

/// Each sheet is a copy, so a few bytes can stand for all that a file holds.
const MOST_PARTS: usize = 1_000_000;
const PICTURE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];

/// The files behind a scene's sheets. Many sheets can share one, which is read once.
struct SheetFiles<'a> {
    source: &'a dyn AssetSource,
    sheets: BTreeMap<String, Result<Sheet, String>>,
    sizes: BTreeMap<String, Result<UVec2, String>>,
    parts: usize,
}

impl SheetFiles<'_> {
    fn sheet(&mut self, url: &str) -> Result<Sheet, String> {
        if self.parts > MOST_PARTS {
            return Err(format!(
                "the sheet files before this one hold more than the limit of {MOST_PARTS} frames and steps of clips"
            ));
        }
        let read = || self.source.sheet(url).map_err(|error| error.to_string());
        let sheet = self.sheets.entry(url.to_owned()).or_insert_with(read).clone()?;
        self.parts += sheet.part_count();
        Ok(sheet)
    }

    fn image_size(&mut self, url: &str) -> Result<UVec2, String> {
        let decode = || self.source.image(url).map(|image| image.size()).map_err(|error| error.to_string());
        self.sizes.entry(url.to_owned()).or_insert_with(decode).clone()
    }
}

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
        let mut files = SheetFiles { source, sheets: BTreeMap::new(), sizes: BTreeMap::new(), parts: 0 };
        for (name, at) in listed.entries() {
            if name.contains('#') {
                at.report(|| "a sheet's name cannot hold a #".into());
            }
            sheets.names.insert(name.into());
            sheets.entries.insert(name.into(), read_sheet(&at, &mut files).unwrap_or_default());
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

    /// The sheet that `at` names, and the column and row of its frame `frame`.
    pub(super) fn frame(&self, at: &At, frame: Option<At>) -> Option<(&Sheet, [u32; 2])> {
        let entry = self.reference(at).and_then(|name| self.entries.get(name));
        let cell = frame.map_or(Some([0, 0]), |frame| read_cell(&frame, entry.and_then(|entry| entry.grid)));
        entry?.sheet.as_ref().zip(cell)
    }

    pub(super) fn into_map(self) -> BTreeMap<String, Arc<Sheet>> {
        self.entries.into_iter().filter_map(|(name, entry)| Some((name, Arc::new(entry.sheet?)))).collect()
    }
}

fn read_sheet(at: &At, files: &mut SheetFiles) -> Option<Entry> {
    let fields = at.fields(&["url", "frameWidth", "frameHeight", "margin", "spacing", "animations"])?;
    let url_at = fields.required("url");
    let url = url_at.and_then(|at| Some((at, at.text()?)));
    let is_grid = GRID_FIELDS.iter().any(|key| fields.get(key).is_some());
    let entry = match url {
        Some((url_at, url)) if !is_grid && !has_extension(url, &PICTURE_EXTENSIONS) => read_listed(&url_at, url, files),
        Some((_, url)) if has_extension(url, &["json"]) => {
            at.refuse(|| format!("an atlas lists its own frames; leave out {}", GRID_FIELDS.join(", ")))
        }
        _ => read_grid(at, &fields, url, files),
    };
    let mut entry = entry.unwrap_or_default();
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

fn has_extension(url: &str, extensions: &[&str]) -> bool {
    url.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// A sheet whose file lists its frames.
fn read_listed(url_at: &At, url: &str, files: &mut SheetFiles) -> Option<Entry> {
    let sheet = files.sheet(url).map_or_else(|why| url_at.refuse(|| why), Some)?;
    Some(Entry {
        grid: sheet.frame_count().map(|count| uvec2(count.max(1), 1)),
        clips: sheet.clip_names().map(String::from).collect(),
        sheet: Some(sheet),
    })
}

fn read_grid(at: &At, fields: &Fields, url: Option<(At, &str)>, files: &mut SheetFiles) -> Option<Entry> {
    let [width, height] = ["frameWidth", "frameHeight"].map(|key| fields.required(key)?.whole(1));
    let [margin, spacing] = ["margin", "spacing"].map(|key| fields.get(key).map_or(Some(0), |at| at.whole(0)));
    let (url_at, url) = url?;
    let image = files.image_size(url).map_or_else(|why| url_at.refuse(|| why), Some)?;
    let (width, height, margin, spacing) = (width?, height?, margin?, spacing?);
    let fitting = |side: u32, frame: u32| {
        side.saturating_sub(margin).checked_sub(frame).map_or(0, |rest| 1 + rest / frame.saturating_add(spacing))
    };
    let grid = Some(uvec2(fitting(image.x, width), fitting(image.y, height))).filter(|grid| grid.min_element() > 0);
    let grid = grid.or_else(|| {
        at.refuse(|| format!("a frame of {width}×{height} does not fit in {url}, which is {}×{}", image.x, image.y))
    });
    let sheet = Sheet::grid(url, width, height).margin(margin).spacing(spacing);
    Some(Entry { sheet: Some(sheet), grid, clips: BTreeSet::new() })
}
