use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use verbatick::prelude::*;
use verbatick::replay::{Checks, Replay, verify};

use crate::tool::tool;

const APP: &str = env!("CARGO_MANIFEST_DIR");

fn read(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap()
}

fn entries(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The game's dependency on the engine, as cargo understands it.
fn engine_of(game: &Path) -> serde_json::Value {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(game).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut dependencies = metadata["packages"][0]["dependencies"].as_array().unwrap().iter();
    dependencies.find(|it| it["name"] == "verbatick").unwrap().clone()
}

#[test]
fn a_new_game_has_a_replay_that_wins_and_the_golden_of_its_test() -> TestResult {
    let folder = tempfile::tempdir().unwrap();
    let said = tool(&folder, "new games/moon-hop", 0);
    assert_eq!(said, "Made the game moon-hop. To play it:\n  cd games/moon-hop\n  cargo run\n");
    assert_eq!(entries(folder.path()), ["games"]);
    let made = folder.path().join("games/moon-hop");
    assert_eq!(engine_of(&made)["req"], concat!("^", env!("CARGO_PKG_VERSION")));
    let library = read(&folder, "games/moon-hop/src/lib.rs");
    assert!(library.contains(r#"= "moon-hop";"#) && library.contains(r#"embed!("assets")"#), "{library}");
    for part in ["src", "assets"] {
        assert_eq!(entries(&made.join(part)), entries(&Path::new(APP).join("template").join(part)));
    }

    let game = crate::game().named("moon-hop").assets(Files::folder(made.join("assets")));
    let replay = Replay::open(made.join("replays/win.replay"))?;
    assert!(verify(&game, &replay, Checks::All, &mut |_| {})?.passed());
    assert_eq!(replay.goals().map(|(name, _)| name).collect::<Vec<_>>(), ["gather every star"]);
    let pixels =
        |game: &Path| verbatick::draw::Image::from_png(&fs::read(game.join("tests/golden/start.png")).unwrap());
    assert!(pixels(&made).unwrap().pixels() == pixels(Path::new(APP)).unwrap().pixels());
    Ok(())
}

#[test]
fn an_empty_repository_is_filled() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("ENGINE/.git")).unwrap();
    let said = tool(&folder, "new ENGINE/. --json --git file:///a\"b\\starter'", 0);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&said).unwrap()["name"], "ENGINE");
    let expected = ".git .gitattributes .github .gitignore Cargo.toml README.md assets build.rs clippy.toml replays \
                    rustfmt.toml src tests";
    assert_eq!(entries(&folder.path().join("ENGINE")).join(" "), expected);
    let manifest = read(&folder, "ENGINE/Cargo.toml");
    assert!(manifest.contains(r#"name = "ENGINE""#) && manifest.contains(r#"git = "file:///a\"b\\starter'","#));
    assert!(engine_of(&folder.path().join("ENGINE"))["source"].as_str().unwrap().starts_with("git+file:///a"));
}

#[cfg(unix)]
#[test]
fn a_path_leads_to_the_engine_whatever_it_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let odd = "é'{starter}#\"\\\n\x7f";
    let engine = folder.path().canonicalize().unwrap().join(odd).join("app");
    fs::create_dir_all(&engine).unwrap();
    fs::write(engine.join("Cargo.toml"), "[package]\nname = \"verbatick\"\n[lib]\npath = \"lib.rs\"").unwrap();
    tool(&folder, &format!("new deep/hop --path {odd}"), 0);
    assert!(read(&folder, "deep/hop/Cargo.toml").contains(r#"path = "../../é'{starter}#"#));
    let found = engine_of(&folder.path().join("deep/hop"));
    // Cargo has read the manifest there. It prints no delete character.
    assert_eq!(found["path"], engine.to_str().unwrap().replace('\x7f', ""));

    fs::create_dir(folder.path().join("whole")).unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_verbatick"));
    assert!(
        program
            .args(["new", ".", "--path", APP])
            .current_dir(folder.path().join("whole"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(engine_of(&folder.path().join("whole"))["path"], APP);
}

#[test]
fn what_is_refused_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("full")).unwrap();
    fs::write(folder.path().join("full/Cargo.toml"), "[package]\nname = \"other\"").unwrap();
    let long = "a".repeat(65);
    for (line, message) in [
        ("full", r#"full: the folder is not empty: it holds "Cargo.toml""#),
        ("full/Cargo.toml/hop", "Cargo.toml is not a folder"),
        ("none/../hop", "none: no such folder"),
        ("a/2048", r#"a/2048: "2048" cannot be a game's name: it must start with a letter"#),
        ("my.game", "it holds '.'; use the letters"),
        ("café", "it holds 'é'"),
        (&long, "longer than 64"),
        ("Verbatick", "the engine uses it"),
        ("proc-macro", "the engine uses it"),
        ("com1", "Windows allows no file"),
        ("hop --path none", "--path none: no such folder"),
        ("hop --path full", "--path full: neither it nor its folder app holds"),
        ("hop --git git@host:engine", "cargo takes a URL such as"),
        ("hop --git file:///a\nb", "cargo takes a URL such as"),
        ("hop --git file:///a --path full", "cannot be used with"),
    ] {
        let said = tool(&folder, &format!("new {line}"), 2);
        assert!(said.contains(message), "{line}: {said}");
        assert_eq!(entries(folder.path()), ["full"]);
        assert_eq!(entries(&folder.path().join("full")), ["Cargo.toml"]);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    // The first few files are within this limit on their size.
    let script = r#"trap "" XFSZ; ulimit -f 4; exec "$0" new a/hop"#;
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_verbatick")]).current_dir(folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(output.stderr.starts_with(b"a/hop: not made: "), "{output:?}");
    assert_eq!(entries(folder.path()), [""; 0]);
}
