//! A JSON atlas as a whole. Fields that are not read are allowed, since every exporter adds its own.

use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::{AssetError, AssetSource, Problem, suggest};
use verbatick_math::UVec2;

use super::frames::{Page, read_frames};
use super::tags::{read_slice, read_tag};
use super::{Draft, neighbours};
use crate::Files;
use crate::json::{self, Json};
use crate::read::decode_text;
use crate::text::Locator;
use crate::walk::{At, Fields, Findings};

/// Whether a file is meant as a JSON atlas rather than as a scene or a map, even if it has mistakes.
pub fn is_atlas(bytes: &[u8]) -> bool {
    let Ok(text) = decode_text("", bytes) else { return false };
    match json::parse(&text).map(|root| root.json) {
        Ok(Json::Object(members)) => {
            let has = |keys: &[&str]| members.iter().any(|member| keys.contains(&&*member.key));
            has(&["frames", "textures", "meta"]) && !has(&["layers", "prefabs", "levels"])
        }
        Ok(_) => false,
        Err(_) => text.contains("\"sourceSize\""),
    }
}

pub(super) fn read(file: &str, bytes: &[u8], name: &str, files: &Files) -> Result<Draft, AssetError> {
    let mut reader = Reader { files, sizes: BTreeMap::new(), draft: Draft::default() };
    walk(file, bytes, |top| reader.read_atlas(name, top))?;
    Ok(reader.draft)
}

fn walk(file: &str, bytes: &[u8], read: impl FnOnce(&Fields)) -> Result<(), AssetError> {
    let text = decode_text(file, bytes)?;
    let root = json::parse(&text)
        .map_err(|error| Problem::new(file, error.cause).at(Locator::new(&text).locate(error.at), ""))?;
    let findings = Findings::default();
    if let Some(top) = At::root(&root, &findings).open_fields() {
        read(&top);
    }
    findings.into_result(file, &text)
}

struct Reader<'a> {
    files: &'a Files,
    /// Of the images tried so far, so that none is decoded twice.
    sizes: BTreeMap<String, Result<UVec2, String>>,
    draft: Draft,
}

impl Reader<'_> {
    fn read_atlas(&mut self, name: &str, top: &Fields) {
        self.read_pages(name, top);
        let meta = top.get("meta");
        let meta = meta.filter(|at| matches!(at.node.json, Json::Object(_))).and_then(|at| at.open_fields());
        let in_meta = |key| meta.as_ref().and_then(|meta| meta.get(key));
        if let Some(tags) = in_meta("frameTags") {
            self.draft.tags = tags.list().filter_map(|tag| read_tag(&tag, self.draft.frames.len())).collect();
        }
        if let Some(slices) = in_meta("slices") {
            self.draft.slices = slices.list().filter_map(|slice| read_slice(&slice)).collect();
        }
        if let Some(animations) = top.get("animations") {
            self.read_animations(name, &animations, in_meta("related_multi_packs"));
        }
    }

    fn read_pages(&mut self, name: &str, top: &Fields) {
        // The form for Phaser lists several images, each with its frames.
        if let Some(textures) = top.get("textures").filter(|_| top.get("frames").is_none()) {
            for texture in textures.filled_list().filter_map(|texture| texture.open_fields()) {
                self.read_page(name, texture.get("image"), texture.required("frames"));
            }
            return;
        }
        let meta = top.get("meta").and_then(|meta| meta.open_fields());
        self.read_page(name, meta.as_ref().and_then(|meta| meta.get("image")), top.required("frames"));
    }

    fn read_page(&mut self, name: &str, image: Option<At>, frames: Option<At>) {
        let Some(frames) = frames else { return };
        let image = image.filter(|at| !matches!(at.node.json, Json::Null));
        let given = image.and_then(|at| at.text()).filter(|path| !path.is_empty());
        let found = neighbours::find_image(name, given, self.files).and_then(|image| {
            let decode = || self.files.image(&image).map(|image| image.size()).map_err(|error| error.to_string());
            Ok((self.sizes.entry(image.clone()).or_insert_with(decode).clone()?, image))
        });
        let found = found.map_or_else(|cause| image.unwrap_or(frames).refuse(|| cause), Some);
        let index = self.draft.images.len() as u32;
        let page = found.as_ref().map(|(size, name)| Page { index, name, size: *size });
        self.draft.frames.extend(read_frames(&frames, page.as_ref()));
        self.draft.images.extend(found.map(|(_, name)| name));
    }

    fn read_animations(&mut self, name: &str, at: &At, related: Option<At>) {
        let mut numbers = self.numbers();
        let mut missing = BTreeSet::new();
        for (_, frames) in at.entries().filter(|(_, frames)| matches!(frames.node.json, Json::List(_))) {
            for frame in frames.list() {
                if let Json::Text(name) = &frame.node.json
                    && !numbers.contains_key(&**name)
                {
                    missing.insert(name.to_string());
                }
            }
        }
        if let Some(related) = related.filter(|_| !missing.is_empty()) {
            self.borrow_frames(name, &related, &missing);
            numbers = self.numbers();
        }
        for (animation, frames) in at.entries() {
            let frames = frames.filled_list().filter_map(|at| {
                let name = at.text()?;
                let hint = || suggest(name, numbers.keys().map(String::as_str));
                numbers.get(name).copied().or_else(|| at.refuse(|| format!("no frame {name:?}{}", hint())))
            });
            self.draft.animations.push((animation.into(), frames.collect()));
        }
    }

    /// Of frames with one name, the first counts.
    fn numbers(&self) -> BTreeMap<String, u32> {
        let frames = self.draft.frames.iter().enumerate().rev();
        frames.map(|(number, frame)| (frame.name.clone(), number as u32)).collect()
    }

    /// Adds the `wanted` frames of the other files of a multipack, in which an animation can span several images.
    fn borrow_frames(&mut self, name: &str, related: &At, wanted: &BTreeSet<String>) {
        let (files, own, mut seen) = (self.files, self.draft.frames.len(), BTreeSet::new());
        for at in related.list() {
            let Some(path) = at.text() else { continue };
            let Some(other) = neighbours::resolve(name, path) else {
                at.report(|| "expected a path relative to this file".into());
                continue;
            };
            if seen.insert(other.clone()) {
                let read = files.read(&other);
                let read = read.and_then(|(file, bytes)| walk(&file, &bytes, |top| self.read_pages(&other, top)));
                read.unwrap_or_else(|error| at.report(|| error.to_string()));
            }
        }
        let others = self.draft.frames.split_off(own);
        self.draft.frames.extend(others.into_iter().filter(|frame| wanted.contains(&frame.name)));
    }
}
