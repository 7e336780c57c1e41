//! The software backend gives the goldens' very bytes, at every SIMD level.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use libtest_mimic::{Failed, Trial};
use verbatick_backend::{Backend, DrawError, Preparer, Tolerance, compare};
use verbatick_backend_software::SoftwareBackend;
use verbatick_conformance::{Case, Fault, cases};
use verbatick_draw::{DrawList, Image, Images};
use verbatick_math::UVec2;

use crate::reference::Reference;
use crate::{random, trial, verdict};

pub(crate) fn trials() -> Vec<Trial> {
    let named = cases().map(|case| Trial::test(format!("software::{}", case.name()), move || matches_golden(case)));
    let others = [
        trial("software::random_lists_match_the_reference_at_every_simd_level", random_lists),
        trial("software::extreme_numbers_are_drawn_alike_and_never_panic", extreme_numbers),
        trial("software::every_golden_belongs_to_one_case", every_golden_belongs_to_one_case),
    ];
    named.chain(others).collect()
}

fn goldens() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("goldens")
}

fn matches_golden(case: &'static Case) -> Result<(), Failed> {
    for mut backend in SoftwareBackend::at_every_simd_level() {
        let outcome = case.run_exact(&mut backend);
        let only_the_golden = outcome.faults.iter().all(|fault| matches!(fault, Fault::Golden(_) | Fault::NoGolden));
        if let Some(picture) = &outcome.picture
            && std::env::var_os("VERBATICK_BLESS").is_some()
            && !outcome.passed()
            && only_the_golden
        {
            let path = goldens().join(format!("{}.png", case.name()));
            std::fs::write(&path, encode_as_stored(picture)?)?;
            return Err(format!("wrote {}; look at it, then run the tests again", path.display()).into());
        }
        verdict(&format!("software-{}", backend.simd_level()), outcome)?;
    }
    Ok(())
}

fn encode_as_stored(picture: &Image) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels().as_flattened())?;
    writer.finish()?;
    Ok(file)
}

fn random_lists() {
    agree_on(0..400, |seed| random::list(seed, 12), Some(Reference::default()));
}

/// The reference is left out: on a shape billions of pixels across, the formula itself is noise.
fn extreme_numbers() {
    agree_on(0..3000, random::extreme_list, None);
}

fn agree_on(seeds: Range<u64>, list_for: impl Fn(u64) -> (DrawList, Images, UVec2), mut reference: Option<Reference>) {
    let (mut preparer, mut backends) = (Preparer::new(), SoftwareBackend::at_every_simd_level());
    let mut refused = 0;
    for seed in seeds.clone() {
        let (list, images, size) = list_for(seed);
        let frame = match preparer.prepare(&list, &images, size) {
            Err(DrawError::InvalidCommand { .. }) if reference.is_none() => {
                refused += 1;
                continue;
            }
            prepared => prepared.unwrap(),
        };
        let mut expected = reference.as_mut().map(|reference| reference.render(frame).unwrap());
        for backend in &mut backends {
            let picture = backend.render(frame).unwrap();
            if let Err(mismatch) = compare(expected.get_or_insert_with(|| picture.clone()), &picture, Tolerance::Exact)
            {
                panic!("seed {seed} with {}: {mismatch}", backend.simd_level());
            }
        }
    }
    assert!(refused < seeds.count() / 3, "{refused} lists were refused");
}

fn every_golden_belongs_to_one_case() {
    let names: BTreeSet<_> = cases().map(|case| format!("{}.png", case.name())).collect();
    let files = std::fs::read_dir(goldens()).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!(files.collect::<BTreeSet<_>>(), names);
    assert_eq!(names.len(), cases().count());
}
