//! The part of `verbatick::embed!` that runs in the compiler.

use std::io;
use std::path::{Path, PathBuf};

use proc_macro::TokenStream;

/// Becomes a slice of the name and bytes of each file under a folder, which is relative to the package's `Cargo.toml`.
#[proc_macro]
pub fn files_under(folder: TokenStream) -> TokenStream {
    let code = list(&folder.to_string()).unwrap_or_else(|cause| format!("::core::compile_error!({cause:?})"));
    code.parse().expect("names are written as string literals")
}

fn list(literal: &str) -> Result<String, String> {
    let folder = literal.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|name| !name.contains('\\'));
    let folder = folder.ok_or("`embed!` takes a folder as a plain string with forward slashes, such as \"assets\"")?;
    let folder = Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(folder);
    let mut entries = Vec::new();
    let walked = folder.canonicalize().and_then(|root| walk(&mut vec![root], "", &mut entries));
    walked.map_err(|error| format!("the folder {} cannot be embedded: {error}", folder.display()))?;
    Ok(format!("&[{}]", entries.join(", ")))
}

/// Lists the last of the `open` folders. The first is the root.
fn walk(open: &mut Vec<PathBuf>, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    let mut children = open[open.len() - 1].read_dir()?.collect::<io::Result<Vec<_>>>()?;
    children.sort_by_key(std::fs::DirEntry::file_name);
    for child in children {
        let name = child.file_name().into_string().ok().filter(|name| !name.starts_with('.'));
        // A link that leads out is as unreadable in the binary as it is in the folder.
        let path = child.path().canonicalize().ok().filter(|path| path.starts_with(&open[0]));
        let Some((name, path)) = name.map(|name| format!("{prefix}{name}")).zip(path) else { continue };
        if path.is_file() {
            entries.push(format!("({name:?}, ::core::include_bytes!({:?}).as_slice())", path.to_string_lossy()));
        } else if path.is_dir() && !open.contains(&path) {
            open.push(path);
            walk(open, &format!("{name}/"), entries)?;
            open.pop();
        }
    }
    Ok(())
}
