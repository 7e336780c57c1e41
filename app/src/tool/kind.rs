//! What a file that was named on the command line is.

use std::io::Read;
use std::path::Path;

use verbatick_draw::Capture;
use verbatick_import::{MapFile, has_image_signature, is_atlas, is_machine, read_file};
use verbatick_replay::{Replay, Save};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Scene,
    Map(MapFile),
    Sheet,
    Machine,
    Image,
    Sound,
    Font,
    Material,
    Capture,
    Replay,
    Save,
}

impl Kind {
    /// By its content, or else by its extension, so that a damaged file is refused as what it was meant to be.
    pub(super) fn of(path: &Path) -> Self {
        /// What follows an Aseprite file's length.
        const ASEPRITE: &[u8] = &[0xe0, 0xa5];

        let mut start = Vec::new();
        // A pipe can be read only once.
        if path.is_file() {
            _ = std::fs::File::open(path).and_then(|file| file.take(12).read_to_end(&mut start));
        }
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            _ if Replay::has_signature(&start) => Self::Replay,
            _ if Save::has_signature(&start) => Self::Save,
            _ if Capture::has_signature(&start) => Self::Capture,
            _ if start.starts_with(b"OggS") || (start.starts_with(b"RIFF") && start.ends_with(b"WAVE")) => Self::Sound,
            _ if start.get(4..6) == Some(ASEPRITE) && !start.starts_with(b"RIFF") => Self::Sheet,
            _ if has_image_signature(&start) => Self::Image,
            "wav" | "ogg" | "oga" | "mp3" | "flac" | "opus" => Self::Sound,
            "ttf" | "otf" | "ttc" => Self::Font,
            "wgsl" => Self::Material,
            "frame" => Self::Capture,
            "png" | "jpg" | "jpeg" | "gif" | "webp" | "bmp" | "tif" | "tiff" | "psd" | "avif" => Self::Image,
            "ase" | "aseprite" => Self::Sheet,
            "replay" => Self::Replay,
            "save" => Self::Save,
            _ => path
                .is_file()
                .then(|| read_file(path).ok())
                .flatten()
                .map_or(Self::Scene, |bytes| Self::of_text(&bytes)),
        }
    }

    fn of_text(bytes: &[u8]) -> Self {
        match MapFile::of(bytes) {
            Some(map) => Self::Map(map),
            None if is_machine(bytes) => Self::Machine,
            None if is_atlas(bytes) => Self::Sheet,
            None => Self::Scene,
        }
    }

    /// Whether a game can be played on it.
    pub(super) fn is_level(self) -> bool {
        matches!(self, Self::Scene | Self::Map(MapFile::Tiled | MapFile::Ldtk))
    }

    /// What messages call it.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Scene => "a scene",
            Self::Map(MapFile::Ldtk) => "an LDtk project",
            Self::Map(MapFile::Tileset) => "a tileset",
            Self::Map(MapFile::Template) => "an object template",
            Self::Map(_) => "a Tiled map",
            Self::Sheet => "a sheet",
            Self::Machine => "a state machine",
            Self::Image => "an image",
            Self::Sound => "a sound",
            Self::Font => "a font",
            Self::Material => "a material",
            Self::Capture => "a captured frame",
            Self::Replay => "a replay",
            Self::Save => "a save",
        }
    }
}
