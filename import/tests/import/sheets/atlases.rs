//! Reading JSON atlases.

use verbatick_import::is_atlas;

use super::*;

const NAME: &str = "art/a.json";

fn plain(x: u32) -> String {
    format!(r#""frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}"#)
}

fn atlas_of(frames: &str) -> Files {
    files(format!(r#"{{"frames": {frames}, "meta": {{"image": "packed.png"}}}}"#))
}

#[test]
fn f6_frames_keep_the_files_order_as_an_object_and_as_an_array() {
    let listed = |frame: fn(u32) -> String| (1..=10).map(frame).collect::<Vec<_>>().join(",");
    let object = atlas_of(&format!("{{{}}}", listed(|n| format!(r#""{n}": {{{}}}"#, plain(n)))));
    let array = atlas_of(&format!("[{}]", listed(|n| format!(r#"{{"filename": "{n}", {}}}"#, plain(n)))));
    let read = sheet(&object, NAME);
    assert_eq!([0, 1, 2, 9].map(|number| read.frame([number, 0]).min.x), [1.0, 2.0, 3.0, 10.0]);
    assert_eq!(read, sheet(&array, NAME));
}

#[test]
fn f7_the_image_is_found_beside_the_file_or_the_message_says_what_to_do() {
    let image = |files: Files| sheet(&files, NAME).image().name();
    for path in
        [r"C:\\Users\\Zoé\\packed.png", "/home/zoe/packed.png", "../../../out/packed.png", r"..\\art\\packed.png"]
    {
        assert_eq!(image(edited("packed.png", path)), "art/packed.png");
    }
    assert_eq!(
        image(edited("packed.png", "été 1/b c.png").with_file("art/été 1/b c.png", atlas_png())),
        "art/été 1/b c.png"
    );
    for given in ["", r#""image": null,"#, r#""image": "renamed.png","#] {
        assert_eq!(image(edited(r#""image": "packed.png","#, given).with_file("art/a.png", atlas_png())), "art/a.png");
    }

    let unnamed = refusal(&edited(r#""image": "packed.png","#, ""));
    assert!(unnamed.ends_with("it names no image in meta.image, and there is no a.png beside it"), "{unnamed}");
    let missing = refusal(&edited("packed.png", r"C:\\Packed.png"));
    let start =
        r#"art/a.json:17:14: meta.image: the image "C:\\Packed.png" is not found; put Packed.png or a.png beside"#;
    assert!(missing.starts_with(start) && missing.contains("packed.png"), "{missing}");
}

#[test]
fn only_a_lone_file_may_name_an_image_outside_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("data");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(root.path().join("packed.png"), atlas_png()).unwrap();
    std::fs::write(folder.join("a.json"), ATLAS.replace("packed.png", "../packed.png")).unwrap();
    assert_eq!(sheet(&Files::around(&folder), "a.json").image().name(), "../packed.png");
    assert!(Files::folder(&folder).sheet("a.json").unwrap_err().to_string().contains("is not found"));
}

#[test]
fn tags_animations_and_frame_names_give_clips() {
    let files = files(ATLAS);
    let order = |clip| order(&files, NAME, clip, 8);
    assert_eq!(order("sway"), [0, 1, 2, 1, 0, 1, 2]);
    assert_eq!(order("blink"), [2, 0, 2, 0, 2, 0, 2, 0]);
    assert_eq!(order("pas_léger"), [0, 1, 0, 1, 0, 1, 0, 1]);
    assert_eq!(["white", "white.png"].map(order), [[2], [2]]);
    assert_eq!(played(&files, NAME, "pas_léger", 9).iter().filter(|frame| **frame == 0).count(), 3);

    // TexturePacker sorts by name.
    let sorted =
        [(1, "run/1.png"), (2, "run/10.png"), (3, "run/2.png")].map(|(x, name)| format!("{name:?}: {{{}}}", plain(x)));
    assert_eq!(super::order(&atlas_of(&format!("{{{}}}", sorted.join(","))), NAME, "run", 3), [0, 2, 1]);
}

#[test]
fn slices_are_measured_from_the_untrimmed_frame() {
    let read = sheet(&files(ATLAS), NAME);
    let hit = read.slice("hit", [1, 0]).unwrap();
    assert_eq!(hit.bounds, Rect::new(4.0, 1.0, 3.0, 2.0));
    assert_eq!((hit.center, hit.pivot), (Some(Rect::new(5.0, 1.0, 1.0, 1.0)), Some(vec2(5.0, 3.0))));
    assert_eq!(read.slice("hit", [2, 0]), None);
}

#[test]
fn aseprites_inner_padding_is_no_part_of_a_frame() {
    let padded = r#"[{"frame": {"x": 3, "y": 0, "w": 10, "h": 8}, "sourceSize": {"w": 8, "h": 6},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 6}}]"#;
    assert_eq!(sheet(&atlas_of(padded), NAME).frame([0, 0]), Rect::new(4.0, 1.0, 8.0, 6.0));
}

#[test]
fn frames_can_lie_in_several_images() {
    let page = |image: &str, name: &str| {
        format!(r#"{{"image": "{image}", "frames": [{{"filename": "{name}", {}}}]}}"#, plain(0))
    };
    let phaser = format!(r#"{{"textures": [{}, {}]}}"#, page("packed.png", "a"), page("b.png", "b"));
    let pack = |own: &str, image: &str, other: &str| {
        format!(
            r#"{{"frames": {{"{own}": {{{}}}}}, "animations": {{"both": ["a", "b"]}},
            "meta": {{"image": "{image}", "related_multi_packs": ["{other}.json"]}}}}"#,
            plain(0)
        )
    };
    for json in [phaser, pack("a", "packed.png", "b")] {
        let files = files(json).with_file("art/b.png", atlas_png());
        let read = sheet(&files.with_file("art/b.json", pack("b", "b.png", "a").into_bytes()), NAME);
        let image = |name| read.sprite(read.cell_of(name).unwrap()).image.unwrap().name();
        assert_eq!(["a", "b"].map(image), ["art/packed.png", "art/b.png"]);
    }
}

#[test]
fn an_atlas_is_the_same_however_it_was_saved() {
    let marked = format!("\u{feff}{}", ATLAS.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let (frames, meta) = ATLAS[1..].trim_end().strip_suffix('}').unwrap().split_once(",\n  \"meta\"").unwrap();
    let reordered = format!(r#"{{"meta"{meta},{frames}}}"#).replace(r#""w": 3, "h": 2"#, r#""h": 2, "w": 3"#);
    let decimals = (0..10).fold(ATLAS.to_owned(), |text, n| text.replace(&format!(": {n},"), &format!(": {n}.0,")));
    let escaped = ATLAS.replacen('é', r"\u00e9", 1);
    let clean = sheet(&files(ATLAS), NAME);
    let texts = [marked.clone(), reordered, decimals, escaped].map(String::into_bytes);
    for bytes in texts.into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert!(bytes != ATLAS.as_bytes() && is_atlas(&bytes));
        assert_eq!(sheet(&files(bytes), NAME), clean);
    }
    assert_ne!(sheet(&edited(r#""duration": 50"#, r#""duration": 60"#), NAME).digest, clean.digest);
}

#[test]
fn a_mistake_is_named_with_its_place() {
    #[rustfmt::skip]
    let cases = [
        (r#""trimmed": true,"#, "// trimmed", "6:7: JSON has no comments; remove this one"),
        (r#""duration": 50"#, r#""duration": 50,"#, "10:21: JSON allows no trailing comma; remove this one"),
        (r#""x": 12"#, r#""x": 13"#, "this reaches to (17, 4), and art/packed.png is 16×8"),
        (r#""y": 1, "w": 3"#, r#""y": 6, "w": 3"#, "this reaches to (3, 9)"),
        (r#""w": 4"#, r#""w": 0"#, "expected a whole number from 1"),
        (r#"["white.png""#, r#"["whit.png""#, r#"animations.blink[0]: no frame "whit.png"; did you mean "white.png"?"#),
        ("pingpong", "pingpang", r#"did you mean "pingpong"?"#),
        (r#""from": 0, "to": 2"#, r#""from": 2, "to": 1"#, "ends at frame 1, before it starts at frame 2"),
        (r#""trimmed": true"#, r#""triangles": [[0, 1, 2]]"#, "this frame is packed as a polygon"),
    ];
    for (old, new, cause) in cases {
        let message = refusal(&edited(old, new));
        assert!(message.starts_with("art/a.json:") && message.contains(cause), "{message}");
    }
    assert!(refusal(&atlas_of("[]")).ends_with("a sheet needs at least one frame"));
    assert!(refusal(&files(atlas_png())).contains("this is a plain image"));
    assert!(refusal(&files(ATLAS).with_file("art/packed.png", Vec::new())).ends_with("the file is empty"));
}
