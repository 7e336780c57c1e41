//! Builds every bundled replay into the probe, since wasm32 has no files.

use std::path::{Path, PathBuf};

fn main() -> std::io::Result<()> {
    let mut replays = Vec::new();
    for folder in ["../examples/replays", "replays"] {
        println!("cargo::rerun-if-changed={folder}");
        gather(&std::path::absolute(folder)?, &mut replays)?;
    }
    replays.sort();
    let entries: String = replays
        .iter()
        .map(|path| format!("({:?}, include_bytes!({path:?})),", path.file_name().unwrap_or_default()))
        .collect();
    std::fs::write(
        Path::new(&std::env::var_os("OUT_DIR").unwrap_or_default()).join("replays.rs"),
        format!("&[{entries}]"),
    )
}

fn gather(folder: &Path, replays: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            gather(&path, replays)?;
        } else if path.extension().is_some_and(|extension| extension == "replay") {
            replays.push(path);
        }
    }
    Ok(())
}
