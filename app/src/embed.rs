/// Builds a whole asset folder into the binary, as [`Files`](crate::Files). The folder is relative to the package's
/// `Cargo.toml`, and names that start with a dot are left out.
///
/// A debug build, or one with the editor, reads the folder itself as long as that is there, so that edits are reloaded
/// as the game runs and levels can be saved.
///
/// ```
/// let files = verbatick::embed!("src/bin");
/// assert!(files.contains("verbatick.rs"));
/// ```
#[macro_export]
macro_rules! embed {
    ($folder:literal) => {{
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder);
        if (cfg!(debug_assertions) || $crate::__HAS_EDITOR) && ::std::path::Path::new(folder).is_dir() {
            $crate::Files::folder(folder)
        } else {
            $crate::Files::embedded($crate::__files_under!($folder))
        }
    }};
}

/// For `embed!`, in which `cfg!` would see the game's features.
pub const __HAS_EDITOR: bool = cfg!(feature = "editor");
