//! Other people's sheets, against their exports and pictures.

use std::collections::BTreeSet;

use super::*;
use crate::images::difference;
use crate::{files_under, test_data};

fn real() -> Option<Files> {
    Some(Files::folder(test_data()?.join("sheets")))
}

fn stored(files: &Files, name: &str) -> Vec<Image> {
    let sheet = sheet(files, name);
    let image = files.image(sheet.image().name()).unwrap();
    (0..sheet.frame_count().unwrap()).map(|number| cropped(&image, sheet.frame([number, 0]))).collect()
}

#[test]
fn every_real_sheet_loads_and_draws() {
    let Some(data) = test_data() else { return };
    let paths = files_under(&data.join("sheets"), &["ase", "aseprite", "json"]);
    assert!(paths.len() >= 31);
    for path in paths {
        let (files, name) = (Files::folder(path.parent().unwrap()), path.file_name().unwrap().to_str().unwrap());
        let sheet = sheet(&files, name);
        let first = frame(&files, &sheet, 0);
        if sheet.sprite([0, 0]).packing.is_none() {
            assert!(first == stored(&files, name)[0], "{}", path.display());
        }
    }
}

#[test]
fn aseprite_files_match_their_pictures_exactly() {
    let Some(files) = real() else { return };
    let single =
        "256_color_old_palette_chunk basic-16x16 big blend_multiply blend_saturation_bug tilemap tilemap_multi";
    let single = single.split(' ').map(|name| (name, 0, String::new()));
    let numbered = [("indexed", 1), ("layers_and_tags", 4), ("linked_cels", 3)];
    let numbered =
        numbered.into_iter().flat_map(|(name, count)| (0..count).map(move |n| (name, n, format!("_0{}", n + 1))));
    for (name, number, suffix) in single.chain(numbered) {
        let ours = &stored(&files, &format!("asefile/{name}.aseprite"))[number];
        assert_eq!(
            difference(ours, &files.image(&format!("asefile/{name}{suffix}.png")).unwrap()),
            0,
            "{name}{suffix}"
        );
    }
}

#[test]
fn aseprite_files_match_their_exports() {
    let Some(files) = real() else { return };
    for name in [
        "excalibur-aseprite/example/beetle.aseprite",
        "flixel-demos/Graphics/FlxAsepriteUtils/assets/player.ase",
        "ggez-aseprite/boonga.ase",
        "peachy/countAndColours.aseprite",
        "peachy/faces.aseprite",
        "peachy/sound.aseprite",
    ] {
        let export = format!("{}.json", name.rsplit_once('.').unwrap().0);
        let (ours, theirs) = (stored(&files, name), stored(&files, &export));
        let errors: Vec<_> = ours.iter().zip(&theirs).map(|(ours, theirs)| difference(ours, theirs)).collect();
        assert_eq!((errors, ours.len()), (vec![0; theirs.len()], theirs.len()), "{name}");

        let (own, exported) = (sheet(&files, name), sheet(&files, &export));
        for clip in own.clip_names() {
            assert_eq!(played(&files, name, clip, 70), played(&files, &export, clip, 70), "{name}: {clip}");
        }
        assert_eq!(own.slice_names().collect::<Vec<_>>(), exported.slice_names().collect::<Vec<_>>());
        own.slice_names().for_each(|slice| assert_eq!(own.slice(slice, [0, 0]), exported.slice(slice, [0, 0])));
    }
    assert_eq!(order(&files, "excalibur-aseprite/example/beetle.aseprite", "Animation 2", 2), [2, 1]);
    let heart = sheet(&files, "peachy/faces.aseprite").slice("Heart", [0, 0]).unwrap();
    assert_eq!(heart.bounds, Rect::new(256.0, 0.0, 32.0, 32.0));
}

#[test]
fn one_shape_is_the_same_from_a_rotated_and_from_a_trimmed_atlas() {
    let Some(files) = real() else { return };
    let [rotated, trimmed] = ["rotation", "trim"].map(|kind| {
        let name = format!("flixel-demos/Editors/TexturePackerAtlas/assets/test-{kind}.json");
        frame(&files, &sheet(&files, &name), 0)
    });
    let inked = |image: &Image| -> BTreeSet<_> {
        (0..image.width()).filter(|x| (0..image.height()).any(|y| image.pixel(*x, y)[3] > 0)).collect()
    };
    let content = |image: &Image| cropped(image, Rect::new(*inked(image).first().unwrap() as f32, 0.0, 56.0, 101.0));
    assert_eq!((trimmed.width(), inked(&trimmed).first()), (200, Some(&102)));
    // The colours of one have a watermark.
    let [rotated, trimmed] =
        [rotated, trimmed].map(|image| content(&image).pixels().iter().map(|pixel| pixel[3]).collect::<Vec<_>>());
    assert!(rotated == trimmed);
}

#[test]
fn rotated_and_trimmed_stars_look_like_their_plain_originals_at_half_size() {
    let Some(files) = real() else { return };
    let [packed, plain] = ["building1", "multi-pack-0"]
        .map(|name| sheet(&files, &format!("pixijs/tests/utils/assets/spritesheet/{name}.json")));
    for star in ["star1", "star2", "star3", "star4"] {
        let [small, large] = [&packed, &plain].map(|sheet| frame(&files, sheet, sheet.cell_of(star).unwrap()[0]));
        let error = |(x, y): (u32, u32)| {
            let sum: u32 = (0..4).map(|n| u32::from(large.pixel(2 * x + n % 2, 2 * y + n / 2)[3])).sum();
            (sum / 4).abs_diff(small.pixel(x, y)[3].into())
        };
        let mean = (0..32 * 32).map(|n| error((n % 32, n / 32))).sum::<u32>() / (32 * 32);
        assert!(mean <= 3, "{star}: {mean}");
    }
}
