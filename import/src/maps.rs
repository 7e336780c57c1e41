//! Tells Tiled's and LDtk's files from each other and from the rest, and hands each to its reader.

use verbatick_core::{AssetError, Problem, Scene, Vocabulary};

use crate::{Files, ldtk, text, tiled};

/// What kind of map editor's file some bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapFile {
    /// A map of Tiled's.
    Tiled,
    /// A tileset of Tiled's.
    Tileset,
    /// An object template of Tiled's.
    Template,
    /// An LDtk project, or one level of it.
    Ldtk,
}

impl MapFile {
    /// By the content alone, even if that is broken further on. A scene is none of them.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let text = text::decode(bytes).unwrap_or_else(|fault| fault.readable);
        if tiled::is_xml(&text) {
            return Some(match tiled::root_name(&text) {
                Some("tileset") => Self::Tileset,
                Some("template") => Self::Template,
                _ => Self::Tiled,
            });
        }
        let words = top_words(&text);
        let has = |keys: &[&str]| words.iter().any(|(word, is_key)| *is_key && keys.contains(word));
        match words.windows(2).find(|pair| pair[0] == ("type", true)).map(|pair| pair[1].0) {
            Some("level" | "ui" | "machine") => None,
            Some("map") => Some(Self::Tiled),
            Some("tileset") => Some(Self::Tileset),
            Some("template") => Some(Self::Template),
            _ if has(&["__header__", "jsonVersion", "layerInstances"]) => Some(Self::Ldtk),
            _ if has(&["tilesets", "orientation", "infinite"]) => Some(Self::Tiled),
            _ => has(&["tilewidth"]).then_some(Self::Tileset),
        }
    }

    /// The names of the scenes that together cover the file `name`: one for a map, and one for each world of a project.
    /// A tileset or a template has none, and is checked here, since no scene will read it.
    pub fn scenes(self, files: &Files, name: &str) -> Result<Vec<String>, AssetError> {
        let (file, bytes) = files.read(name)?;
        match self {
            Self::Tiled => Ok(vec![name.into()]),
            Self::Tileset => tiled::check_tileset(name, (&file, &bytes), files).map(|()| Vec::new()),
            Self::Template => tiled::check_template(name, (&file, &bytes), files).map(|()| Vec::new()),
            Self::Ldtk => ldtk::world_scenes(name, (&file, &bytes)),
        }
    }
}

/// The texts that stand directly in the outermost object, each with whether it is a key. It builds no tree, so a large
/// map is parsed only once.
fn top_words(text: &str) -> Vec<(&str, bool)> {
    const MOST_WORDS: usize = 1_000;

    let (mut words, mut depth, mut rest) = (Vec::new(), 0_i32, text);
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'"' | b'{' | b'}' | b'[' | b']' | b'/')) {
        let mark = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match mark {
            b'{' | b'[' => depth = depth.saturating_add(1),
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'/' if rest.starts_with('/') => rest = rest.split_once('\n').map_or("", |(_, after)| after),
            b'"' => {
                let mut escaped = false;
                let closes = |byte| {
                    let was_escaped = escaped;
                    escaped = byte == b'\\' && !was_escaped;
                    byte == b'"' && !was_escaped
                };
                let Some(end) = rest.bytes().position(closes) else { break };
                if depth == 1 && words.len() < MOST_WORDS {
                    words.push((&rest[..end], rest[end + 1..].trim_start().starts_with(':')));
                }
                rest = &rest[end + 1..];
            }
            _ => {}
        }
    }
    words
}

/// Reads the map, or the level of a project, called `name`. Any other file goes to `otherwise`, with what messages call it.
pub(crate) fn read(
    files: &Files,
    name: &str,
    vocabulary: &Vocabulary,
    otherwise: impl FnOnce(&str, &[u8]) -> Result<Scene, AssetError>,
) -> Result<Scene, AssetError> {
    let split = name.rsplit_once('#').filter(|(_, part)| !part.contains('.') && !files.contains(name));
    let (name, part) = split.map_or((name, None), |(name, part)| (name, Some(part)));
    let (file, bytes) = files.read(name)?;
    let by_name = || name.to_ascii_lowercase().ends_with(".ldtk").then_some(MapFile::Ldtk);
    match (MapFile::of(&bytes).or_else(by_name), part) {
        (Some(MapFile::Ldtk), _) => ldtk::read(files, (name, part), (&file, &bytes), vocabulary),
        (_, Some(part)) => {
            Err(Problem::new(file, format!("no level {part:?}: only an LDtk project has levels")).into())
        }
        (Some(_), None) => tiled::read_map(name, (&file, &bytes), files, vocabulary),
        (None, None) => otherwise(&file, &bytes),
    }
}

/// The refusal of a file that should have been a map.
pub(crate) fn no_map(file: &str, _: &[u8]) -> Result<Scene, AssetError> {
    Err(Problem::new(file, "this is neither a map of Tiled's nor an LDtk project").into())
}
