//! Where a new game takes the engine from, as the TOML of its dependency.

use std::path::Path;

use crate::Failure;
use crate::locations::relative_to;

pub(super) fn by_version() -> String {
    entry("version", env!("CARGO_PKG_VERSION"))
}

pub(super) fn in_git(url: &str) -> Result<String, Failure> {
    let is_url = url.split_once("://").is_some_and(|(scheme, rest)| {
        ["file", "git", "http", "https", "ssh"].contains(&scheme)
            && !rest.is_empty()
            && !rest.contains(char::is_control)
    });
    if !is_url {
        let forms = "https://HOST/PATH, ssh://USER@HOST/PATH or file:///PATH";
        return Err(Failure::bad_input(format!("--git {url:?}: cargo takes a URL such as {forms}")));
    }
    Ok(entry("git", url))
}

/// `checkout` is the repository, or the crate's folder in it. If it is relative, so is the dependency, so that the
/// engine and the game can move together.
pub(super) fn at_path(checkout: &Path, game: &Path) -> Result<String, Failure> {
    let refuse = |cause: &str| Failure::bad_input(format!("--path {}: {cause}", checkout.display()));
    if !checkout.is_dir() {
        return Err(refuse("no such folder"));
    }
    let found = [checkout.into(), checkout.join("app")].into_iter().find(|folder| is_engine(folder));
    let found = found.ok_or_else(|| refuse("neither it nor its folder app holds the Cargo.toml of verbatick"))?;
    let found = found.canonicalize().map_err(|error| refuse(&error.to_string()))?;
    let relative = relative_to(game, &found).filter(|_| checkout.is_relative());
    let path = relative.as_deref().or(found.to_str()).ok_or_else(|| refuse("a Cargo.toml needs a path in UTF-8"))?;
    Ok(entry("path", path))
}

fn is_engine(folder: &Path) -> bool {
    let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    let mut package = manifest.lines().skip_while(|line| line.trim() != "[package]");
    package.find(|line| line.starts_with("name")).is_some_and(|line| line.trim() == r#"name = "verbatick""#)
}

/// A JSON string is a TOML one, but for the delete character.
fn entry(key: &str, text: &str) -> String {
    format!("{key} = {}", serde_json::Value::from(text)).replace('\x7f', r"\u007f")
}
