//! The wgpu backend keeps the contract, and uploads and batches as it promises.

use std::sync::{LazyLock, Mutex, PoisonError};

use libtest_mimic::{Completion, Failed, Trial};
use verbatick_backend::{Backend, DrawError, Preparer, Tolerance, compare, render};
use verbatick_backend_software::SoftwareBackend;
use verbatick_backend_wgpu::WgpuBackend;
use verbatick_conformance::cases;
use verbatick_draw::{Color, DrawList, Image, ImageId, Images, Material, PassKind, Shape, Sprite, Text};
use verbatick_math::{Affine2, Rect, UVec2, uvec2, vec2};

use crate::{random, verdict};

/// Words that the adapter's name must hold. wgpu moves on from one API to the next without saying so.
const ADAPTER_VARIABLE: &str = "VERBATICK_TEST_ADAPTER";
const LAVAPIPE: &str = "llvmpipe vulkan";

/// One backend serves every case, so each also meets what the others left behind.
static SHARED: LazyLock<Mutex<Result<WgpuBackend, String>>> = LazyLock::new(|| {
    let wanted = std::env::var(ADAPTER_VARIABLE).unwrap_or_else(|_| LAVAPIPE.to_owned());
    Mutex::new(WgpuBackend::new().map_err(|error| error.to_string()).and_then(|backend| {
        let name = backend.adapter_name();
        if wanted.to_lowercase().split(' ').all(|word| name.to_lowercase().contains(word)) {
            Ok(backend)
        } else {
            Err(format!("the adapter is {name:?}, not {wanted:?}; set {ADAPTER_VARIABLE} to test it"))
        }
    }))
});

pub(crate) fn on_gpu(name: &str, test: impl FnOnce(&mut WgpuBackend) -> Result<(), Failed> + Send + 'static) -> Trial {
    let required = ["CI", ADAPTER_VARIABLE].iter().any(|name| std::env::var_os(name).is_some());
    Trial::ignorable_test(format!("gpu::{name}"), move || {
        match &mut *SHARED.lock().unwrap_or_else(PoisonError::into_inner) {
            Ok(backend) => test(backend).map(|()| Completion::Completed),
            Err(why) if required => Err(why.into()),
            Err(why) => Ok(Completion::ignored_with(format!("skipped: {why}"))),
        }
    })
}

pub(crate) fn trials() -> Vec<Trial> {
    let named = cases().map(|case| on_gpu(case.name(), move |backend| verdict("gpu", case.run(backend))));
    let others = [
        on_gpu("each_random_draw_is_within_one", each_random_draw_is_within_one),
        on_gpu("many_images_take_one_call_and_one_upload", |_| many_images_take_one_call_and_one_upload()),
        on_gpu("changing_glyphs_and_images_take_bounded_memory", |_| changing_content_takes_bounded_memory()),
        on_gpu("more_quads_than_one_buffer_holds", more_quads_than_one_buffer_holds),
        on_gpu("a_large_picture_is_read_back_in_strips", a_large_picture_is_read_back_in_strips),
        on_gpu("the_largest_sizes_are_drawn_or_refused", the_largest_sizes_are_drawn_or_refused),
        on_gpu("a_lost_device_is_replaced_and_every_picture_is_as_before", |_| a_lost_device_is_replaced()),
        on_gpu("draws_of_one_material_share_calls", draws_of_one_material_share_calls),
        on_gpu("only_a_real_gpu_counts_as_hardware", only_a_real_gpu_counts_as_hardware),
    ];
    named.chain(others).collect()
}

pub(crate) fn agree(
    gpu: &mut WgpuBackend,
    list: &DrawList,
    images: &Images,
    size: UVec2,
    tolerance: Tolerance,
) -> Result<(), Failed> {
    let expected = render(&mut SoftwareBackend::new(), list, images, size)?;
    compare(&expected, &render(gpu, list, images, size)?, tolerance)?;
    Ok(())
}

fn list_of(size: UVec2, commands: impl IntoIterator<Item = impl Into<verbatick_draw::Command>>) -> DrawList {
    let mut list = DrawList::new(size.as_vec2(), Color::BLACK);
    list.add_pass(PassKind::World, Affine2::IDENTITY).commands.extend(commands.into_iter().map(Into::into));
    list
}

fn pattern(width: u32, height: u32, seed: u8) -> Image {
    let row = |y: u32| (0..width).flat_map(move |x| [(x * 7) as u8, (y * 5) as u8, seed, 255]);
    Image::from_premultiplied(width, height, (0..height).flat_map(row).collect()).unwrap()
}

fn each_random_draw_is_within_one(gpu: &mut WgpuBackend) -> Result<(), Failed> {
    for seed in 0..600 {
        let (list, images, size) = random::list(seed, 1);
        let expected = render(&mut SoftwareBackend::new(), &list, &images, size)?;
        // The mean says nothing of one flat colour, whose every pixel rounds the same way.
        let found = compare(&expected, &render(gpu, &list, &images, size)?, Tolerance::Blended);
        let difference = found.as_ref().map_or_else(|mismatch| mismatch.difference(), |difference| Some(*difference));
        assert!(difference.is_some_and(|difference| difference.max <= 1), "seed {seed}: {found:?}");
    }
    Ok(())
}

fn many_images_take_one_call_and_one_upload() -> Result<(), Failed> {
    let (gpu, size) = (&mut WgpuBackend::new()?, uvec2(64, 64));
    let id = |index: u32| ImageId::from_u64((index % 16).into());
    let mut images: Images = (0..16).map(|n| (id(n), pattern(16 << (n % 8), 16 << (n % 8), n as u8 * 16))).collect();
    let sprite = |n: u32| Sprite::new(id(n), Rect::new((n % 63) as f32, (n / 63 % 63) as f32, 2.0, 2.0));
    let list = list_of(size, (0..4000).map(sprite));

    // The atlas grows on the way, and must keep what it held.
    let mut draw = |images: &Images| {
        agree(gpu, &list, images, size, Tolerance::Exact).map(|()| (gpu.counters().draw_calls, gpu.counters().uploads))
    };
    assert_eq!(draw(&images)?, (1, 16));
    assert_eq!(draw(&images)?, (1, 0));
    images.insert(id(3), pattern(50, 20, 1));
    assert_eq!(draw(&images)?, (1, 1));
    Ok(())
}

fn changing_content_takes_bounded_memory() -> Result<(), Failed> {
    let (mut gpu, mut software, mut preparer) = (WgpuBackend::new()?, SoftwareBackend::new(), Preparer::new());
    let (size, id, mut uploaded) = (uvec2(96, 96), ImageId::of("film"), 0);
    for step in 0..120 {
        let images = Images::from_iter([(id, pattern(100 + step, 100, step as u8))]);
        let mut list = list_of(size, [Sprite::new(id, Rect::new(0.0, 0.0, 96.0, 48.0))]);
        list.passes[0].push(Text::new("W", vec2(-30.0, -240.0), 700.0 + step as f32));
        list.passes[0].push(Text::new("kept", vec2(4.0, 70.0), 16.0).color(Color::RED));
        let frame = preparer.prepare(&list, &images, size)?;
        compare(&software.render(frame)?, &gpu.render(frame)?, Tolerance::Blended)?;
        assert_eq!(gpu.counters().uploads, if step == 0 { 6 } else { 2 });
        uploaded += gpu.counters().uploaded_bytes;
    }
    assert_eq!(gpu.counters().texture_bytes, 2048 * 2048 * 4, "the atlas never grew");
    assert!(uploaded > 5 * gpu.counters().texture_bytes, "it was filled several times over");
    Ok(())
}

fn more_quads_than_one_buffer_holds(gpu: &mut WgpuBackend) -> Result<(), Failed> {
    let dot = |n: u32| Shape::rect(Rect::new((n % 61) as f32, (n / 61 % 61) as f32, 1.0, 1.0), Color::hex(n));
    agree(
        gpu,
        &list_of(uvec2(61, 61), (0..(1 << 20) + 1000).map(dot)),
        &Images::new(),
        uvec2(61, 61),
        Tolerance::Exact,
    )?;
    assert_eq!(gpu.counters().draw_calls, 2);
    Ok(())
}

fn a_large_picture_is_read_back_in_strips(gpu: &mut WgpuBackend) -> Result<(), Failed> {
    let (size, id) = (uvec2(4001, 2200), ImageId::of("ruler"));
    let list = list_of(size, [0.0, 3993.0].map(|x| Sprite::new(id, Rect::new(x, 0.0, 8.0, 2200.0))));
    agree(gpu, &list, &Images::from_iter([(id, pattern(8, 2200, 9))]), size, Tolerance::Exact)
}

fn the_largest_sizes_are_drawn_or_refused(gpu: &mut WgpuBackend) -> Result<(), Failed> {
    let id = ImageId::of("long");
    let images = Images::from_iter([(id, pattern(16_384, 2, 9))]);
    for size in [uvec2(64, 2), uvec2(16_384, 2)] {
        let list = list_of(size, [Sprite::new(id, Rect { min: vec2(0.0, 0.0), max: size.as_vec2() })]);
        match render(gpu, &list, &images, size) {
            Err(DrawError::DeviceLimit(message)) => assert!(message.contains("16384×2 pixels"), "{message}"),
            _ => agree(gpu, &list, &images, size, Tolerance::Exact)?,
        }
    }
    let mut preparer = Preparer::new();
    let minimised = preparer.prepare(&DrawList::new(vec2(4.0, 4.0), Color::RED), &images, uvec2(0, 4))?;
    assert_eq!(gpu.render(minimised), Err(DrawError::OutputSize { width: 0, height: 4 }));
    Ok(())
}

fn only_a_real_gpu_counts_as_hardware(gpu: &mut WgpuBackend) -> Result<(), Failed> {
    let on_cpu = ["llvmpipe", "SwiftShader", "Basic Render"].iter().any(|name| gpu.adapter_name().contains(name));
    assert_eq!((gpu.is_hardware(), WgpuBackend::hardware().is_ok()), (!on_cpu, !on_cpu));
    Ok(())
}

fn a_lost_device_is_replaced() -> Result<(), Failed> {
    let gpu = &mut WgpuBackend::new()?;
    let names = ["clip_by_text", "light_shadows", "material_ripple"];
    for (lost, case) in (1..).zip(cases().filter(|case| names.contains(&case.name()))) {
        let before = case.run(gpu);
        gpu.lose_device();
        let after = case.run(gpu);
        assert_eq!((&after.picture, gpu.counters().device_resets), (&before.picture, lost));
        verdict("gpu", after)?;
    }
    assert_eq!(gpu.counters().device_resets, names.len());
    Ok(())
}

fn draws_of_one_material_share_calls(gpu: &mut WgpuBackend) -> Result<(), Failed> {
    let flat =
        Material::new("flat.wgsl", "var<uniform> ink: vec4f; fn material(pixel: Pixel) -> vec4f { return ink; }");
    let dot = |n: u32| flat.clone().uniform("ink", Color::hex(n * 99)).over(Rect::new(n as f32, 0.0, 1.0, 1.0));
    agree(gpu, &list_of(uvec2(100, 1), (0..100).map(dot)), &Images::new(), uvec2(100, 1), Tolerance::Exact)?;
    assert_eq!(gpu.counters().draw_calls, 1);
    Ok(())
}
