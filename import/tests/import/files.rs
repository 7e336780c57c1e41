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
