use std::fs;

use verbatick_core::AssetSource;
use verbatick_import::{Files, read_file};

use crate::sheet_png;

#[test]
fn names_stay_inside_the_folder_and_near_misses_are_offered() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir_all(root.path().join("assets/art é")).unwrap();
    fs::write(root.path().join("assets/art é/Hero.png"), sheet_png()).unwrap();
    fs::write(root.path().join("outside.png"), sheet_png()).unwrap();
    let files = Files::folder(root.path().join("assets"));

    for name in ["art é/Hero.png", r"art é\Hero.png", "./x/../art é//Hero.png"] {
        assert_eq!(files.image(name).unwrap().width(), 48);
    }
    let refusal = |name: &str| files.image(name).unwrap_err().to_string();
    assert_eq!(refusal("../outside.png"), "../outside.png: this leads out of the asset folder");
    assert!(refusal(root.path().join("outside.png").to_str().unwrap()).contains("not an absolute path"));
    assert!(refusal("art é/Hreo.png").ends_with(r#"no such file; did you mean "Hero.png"?"#));
    assert!(refusal("art é").ends_with("this is a folder, not a file"));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(read_file(file.path()).unwrap_err().to_string().ends_with("larger than the limit of 256 MiB"));
}

#[test]
fn files_can_come_from_a_function() {
    let files = Files::from_fn(|name| (name == "art/a.png").then(sheet_png));
    assert_eq!(files.image(r"art\a.png").unwrap().width(), 48);
    assert_eq!(files.image("b.png").unwrap_err().to_string(), "b.png: no such file");
}

#[test]
#[cfg(unix)]
fn symbolic_links_are_followed_only_within_the_folder() {
    use std::os::unix::fs::symlink;

    let root = tempfile::tempdir().unwrap();
    let at = |name: &str| root.path().join(name);
    fs::create_dir_all(at("assets/art")).unwrap();
    fs::write(at("assets/art/own.png"), sheet_png()).unwrap();
    fs::write(at("outside.png"), sheet_png()).unwrap();
    let links =
        [("art/own.png", "in.png"), ("art", "pictures"), ("../outside.png", "out.png"), ("..", "up"), ("loop", "loop")];
    links.into_iter().for_each(|(target, link)| symlink(target, at("assets").join(link)).unwrap());
    symlink("assets", at("linked")).unwrap();

    for files in [Files::folder(at("assets")), Files::folder(at("linked"))] {
        assert!(files.image("in.png").is_ok() && files.image("pictures/own.png").is_ok());
        for name in ["out.png", "up/outside.png", "up/assets/in.png", "loop"] {
            let refusal = files.image(name).unwrap_err().to_string();
            assert!(refusal.ends_with("is a symbolic link to nothing inside the asset folder"), "{refusal}");
            assert!(!files.contains(name));
        }
    }
    let lone = Files::around(at("assets"));
    assert!(lone.image("out.png").is_ok() && lone.image("../outside.png").is_ok());
}

#[test]
fn a_file_that_comes_goes_or_is_renamed_is_noticed() {
    let root = tempfile::tempdir().unwrap();
    let files = Files::folder(root.path());
    let look = || (files.contains("a.png"), files.stamp("a.png"));
    let absent = look();
    fs::write(root.path().join("a.png"), sheet_png()).unwrap();
    assert!(!absent.0 && look().0 && look().1 != absent.1);
    fs::rename(root.path().join("a.png"), root.path().join("b.png")).unwrap();
    assert_eq!(look(), absent);
}
