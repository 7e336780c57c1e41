use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use verbatick_core::{AssetSource, Sheet};
use verbatick_math::{UVec2, uvec2};

use super::clips::{check_cell, read_cell, read_clip};
use crate::walk::{At, Fields};

/// The fields that cut an image into a grid. Without them, `url` names a sheet's own file.
const GRID_FIELDS: [&str; 4] = ["frameWidth", "frameHeight", "margin", "spacing"];

/// Each sheet is a copy, so a few bytes can stand for all that a file holds.
const MOST_PARTS: usize = 1_000_000;
const TOO_MANY: &str = "the sheet files before this one hold more than the limit of 1000000 frames and steps of clips";

/// Reads something from the file of a name, or says why it cannot.
type Lookup<'a, T> = &'a mut dyn FnMut(&str) -> Result<T, String>;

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
        // Many sheets can share a file, which is read once.
        let (mut files, mut parts) = (BTreeMap::new(), 0);
        let mut sheet_in = |url: &str| {
            if parts > MOST_PARTS {
                return Err(TOO_MANY.into());
            }
            let read = || source.sheet(url).map_err(|error| error.to_string());
            files.entry(url.to_owned()).or_insert_with(read).clone().inspect(|sheet| parts += sheet.part_count())
        };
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
            sheets.entries.insert(name.into(), read_sheet(&at, &mut size_of, &mut sheet_in).unwrap_or_default());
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

fn read_sheet(at: &At, size_of: Lookup<UVec2>, sheet_in: Lookup<Sheet>) -> Option<Entry> {
    let fields = at.fields(&["url", "frameWidth", "frameHeight", "margin", "spacing", "animations"])?;
    let url_at = fields.required("url");
    let url = url_at.and_then(|at| Some((at, at.text()?)));
    let is_grid = GRID_FIELDS.iter().any(|key| fields.get(key).is_some());
    let mut entry = match url.filter(|_| !is_grid).map(|(at, url)| (at, url, sheet_in(url))) {
        Some((.., Ok(sheet))) => Entry {
            grid: sheet.frame_count().map(|count| uvec2(count.max(1), 1)),
            clips: sheet.clip_names().map(String::from).collect(),
            sheet: Some(sheet),
        },
        Some((at, url, Err(why))) if why == TOO_MANY || size_of(url).is_err() => at.refuse(|| why).unwrap_or_default(),
        None if url.is_some_and(|(_, url)| size_of(url).is_err() && sheet_in(url).is_ok()) => at
            .refuse(|| format!("an atlas lists its own frames; leave out {}", GRID_FIELDS.join(", ")))
            .unwrap_or_default(),
        _ => read_grid(at, &fields, url, size_of).unwrap_or_default(),
    };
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

fn read_grid(at: &At, fields: &Fields, url: Option<(At, &str)>, size_of: Lookup<UVec2>) -> Option<Entry> {
    let [width, height] = ["frameWidth", "frameHeight"].map(|key| fields.required(key)?.whole(1));
    let [margin, spacing] = ["margin", "spacing"].map(|key| fields.get(key).map_or(Some(0), |at| at.whole(0)));
    let (url_at, url) = url?;
    let image = size_of(url).map_or_else(|why| url_at.refuse(|| why), Some)?;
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
