//! Random lists of everything on both backends, and what the two do with bad ones.

use libtest_mimic::{Failed, Trial};
use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestRng, TestRunner};
use verbatick_backend::{Backend, DrawError, Preparer, render};
use verbatick_backend_software::SoftwareBackend;
use verbatick_draw::{
    Color, Command, DrawList, Group, Image, ImageId, Images, Material, PassKind, RenderTarget, Sprite,
};
use verbatick_math::{Affine2, Rect, uvec2, vec2};

use crate::random::{Layered, layered};
use crate::reference::Reference;
use crate::trial;

pub(crate) fn trials() -> Vec<Trial> {
    vec![
        Trial::test("layered::software_is_the_reference_at_every_simd_level_and_thread_count", || {
            rayon::ThreadPoolBuilder::new().num_threads(8).build()?.install(software_is_exact)
        }),
        trial("layered::bad_lists_are_named_errors", || bad_lists_are_named_errors(&mut SoftwareBackend::new())),
        trial("layered::a_bad_material_is_reported_once_with_its_place", a_bad_material_is_reported),
        #[cfg(feature = "gpu")]
        crate::gpu::on_gpu("random_lists_differ_by_no_more_than_overdraw_and_gain_allow", gpu_is_within_the_bound),
        #[cfg(feature = "gpu")]
        crate::gpu::on_gpu("bad_lists_are_named_errors", |gpu| {
            bad_lists_are_named_errors(gpu);
            Ok(())
        }),
    ]
}

fn for_random_lists(cases: u32, test: impl FnMut(Layered) -> Result<(), TestCaseError>) -> Result<(), Failed> {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 100, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()));
    let (seeds, test) = (|| any::<u64>().no_shrink(), std::cell::RefCell::new(test));
    let lists = (seeds(), proptest::collection::vec(seeds(), 1..12));
    Ok(runner.run(&lists, |(seed, steps)| test.borrow_mut()(layered(seed, &steps)))?)
}

fn software_is_exact() -> Result<(), Failed> {
    let (mut preparer, mut backends) = (Preparer::new(), SoftwareBackend::at_every_simd_level());
    backends.extend([(); 3].map(|()| SoftwareBackend::new()));
    backends.iter_mut().rev().zip([8, 3, 2]).for_each(|(backend, threads)| backend.set_threads(threads));
    assert_eq!(backends.last().map(SoftwareBackend::threads), Some(8));
    for_random_lists(300, |Layered { list, images, size, .. }| {
        let frame = preparer.prepare(&list, &images, size)?;
        let expected = Reference::default().render(frame)?;
        for backend in &mut backends {
            let same = backend.render(frame)? == expected;
            proptest::prop_assert!(same, "{} on {} threads: {list:?}", backend.simd_level(), backend.threads());
        }
        Ok(())
    })
}

/// Each quad over a pixel may add 1. An effect spreads differences about, and multiplies them by its gain.
#[cfg(feature = "gpu")]
fn gpu_is_within_the_bound(gpu: &mut verbatick_backend_wgpu::WgpuBackend) -> Result<(), Failed> {
    let (mut preparer, mut software) = (Preparer::new(), SoftwareBackend::new());
    for_random_lists(200, |Layered { list, images, size, gain }| {
        let frame = preparer.prepare(&list, &images, size)?;
        let mut overdraw = vec![0_u32; size.element_product() as usize];
        for bounds in frame.quads().iter().map(|quad| quad.bounds) {
            let (rows, columns) = (bounds.top.into()..size.y.min(bounds.bottom.into()), bounds.left..bounds.right);
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (u32::from(x), y))) {
                overdraw[(y * size.x + x.min(size.x - 1)) as usize] += 1;
            }
        }
        let anywhere = gain.map(|gain| (overdraw.iter().copied().max().unwrap_or(0) as f32 * gain).ceil() as u32);
        let (expected, actual) = (software.render(frame)?, gpu.render(frame)?);
        for (index, (a, b)) in expected.pixels().iter().zip(actual.pixels()).enumerate() {
            let bound = anywhere.unwrap_or(overdraw[index]);
            let within = a.iter().zip(b).all(|(a, b)| u32::from(a.abs_diff(*b)) <= bound);
            proptest::prop_assert!(within, "pixel {index} is {b:?}, not within {bound} of {a:?}: {list:?}");
        }
        Ok(())
    })
}

fn list_of(commands: impl IntoIterator<Item = Command>) -> DrawList {
    let mut list = DrawList::new(vec2(4.0, 4.0), Color::BLUE);
    list.add_pass(PassKind::World, Affine2::IDENTITY).commands.extend(commands);
    list
}

const ALL: Rect = Rect { min: vec2(0.0, 0.0), max: vec2(4.0, 4.0) };

fn bad_lists_are_named_errors(backend: &mut dyn Backend) {
    let (image, mut images) = (ImageId::of("gone"), Images::new());
    images.insert(image, Image::from_fn(1, 1, |_, _| Color::RED).unwrap());
    let (sprite, mut draw) =
        (Sprite::new(image, ALL), |list: &_, images: &_| render(backend, list, images, uvec2(4, 4)));
    assert_eq!(draw(&list_of([sprite.into()]), &images).unwrap().pixel(0, 0), Color::RED.to_array());

    let crossed = list_of([Group::new().into(), verbatick_draw::Clip::rect(ALL).into(), Command::PopGroup]);
    assert_eq!(draw(&crossed, &images), Err(DrawError::Unbalanced { pass: 0, command: 2, kind: "group" }));
    let open = list_of([Command::PushTransform(Affine2::IDENTITY)]);
    assert_eq!(draw(&open, &images), Err(DrawError::Unbalanced { pass: 0, command: 0, kind: "transform" }));
    let nowhere = list_of([sprite.transform(Affine2::NAN).into()]);
    assert_eq!(draw(&nowhere, &images), Err(DrawError::NonFiniteGeometry { pass: 0, command: 0, kind: "sprite" }));

    let stale = Err(DrawError::StaleImage { pass: 0, command: 0, image });
    let mut too_early = list_of([sprite.into()]);
    too_early.add_target(RenderTarget::new(image, uvec2(2, 2)), Affine2::IDENTITY);
    assert_eq!(draw(&too_early, &Images::new()), stale);
    images.remove(image);
    assert_eq!(draw(&list_of([sprite.into()]), &images), stale);
    assert_eq!(draw(&list_of([]), &images).unwrap().pixel(0, 0), Color::BLUE.to_array());
}

fn a_bad_material_is_reported() {
    let bad = Material::new("lake.wgsl", "fn material(pixel: Pixel) -> vec4f {\n    return vec4(depth);\n}");
    let (list, mut preparer) = (list_of([bad.clone().over(ALL).into(), bad.into()]), Preparer::new());
    let frame = preparer.prepare(&list, &Images::new(), uvec2(4, 4)).unwrap();
    let [error] = frame.material_errors() else { panic!("{:?}", frame.material_errors()) };
    assert!(error.starts_with("lake.wgsl:2:17: ") && error.contains("depth"), "{error}");
    assert_eq!(SoftwareBackend::new().render(frame).unwrap().pixel(0, 0), Color::MAGENTA.to_array());
}
