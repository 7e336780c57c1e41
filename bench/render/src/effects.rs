//! A material beside the same effect in Rust, and a lit, bloomed frame on both backends.

use std::hint::black_box;

use bench_harness::{Report, cpu_ms, interleave, wall_ms};
use serde_json::json;
use verbatick_backend::{Backend, Preparer};
use verbatick_backend_software::SoftwareBackend;
use verbatick_backend_wgpu::WgpuBackend;
use verbatick_draw::{Bloom, Color, DrawList, Image, Images, Light, Lighting, Material, PassKind, Sprite, Vignette};
use verbatick_math::{Affine2, Rect, Rng, UVec2, uvec2, vec2};

use crate::ROUNDS;
use crate::contenders::{HEIGHT, IMAGE, Scene, WIDTH};
use crate::tiles::Map;

const RIPPLE_SIZE: UVec2 = uvec2(1280, 720);

const RIPPLE: &str = "
    var<uniform> time: f32;

    fn material(pixel: Pixel) -> vec4f {
        let away = pixel.uv - 0.5;
        let wave = sin(60.0 * length(away) - time);
        return textureSample(source, bilinear, pixel.uv + away * 0.03 * wave);
    }";

/// [`RIPPLE`], with the standard library's sine and a bilinear filter in integers, two channels at a time.
fn ripple_in_rust(source: &Image, time: f32, output: &mut [[u8; 4]]) {
    let (size, width, texels) = (source.size().as_vec2(), source.width() as usize, source.pixels());
    let (last, step) = (source.size().as_ivec2() - 1, 1.0 / size);
    let mix = |a: u32, b: u32, weight: u32| {
        let half = |shift: u32| {
            let [a, b] = [a, b].map(|texel| texel >> shift & 0x00ff_00ff);
            ((a * (256 - weight) + b * weight + 0x0080_0080) >> 8 & 0x00ff_00ff) << shift
        };
        half(0) | half(8)
    };
    for (y, row) in output.chunks_exact_mut(width).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let uv = (vec2(x as f32, y as f32) + 0.5) * step;
            let away = uv - 0.5;
            let at = (((uv + away * 0.03 * (60.0 * away.length() - time).sin()) * size - 0.5) * 256.0).as_ivec2();
            let columns = [0, 1].map(|next| ((at.x >> 8) + next).clamp(0, last.x) as usize);
            let [upper, lower] = [0, 1].map(|next| {
                let row = ((at.y >> 8) + next).clamp(0, last.y) as usize * width;
                let [left, right] = columns.map(|column| u32::from_le_bytes(texels[row + column]));
                mix(left, right, at.x as u32 & 255)
            });
            *pixel = mix(upper, lower, at.y as u32 & 255).to_le_bytes();
        }
    }
}

pub fn ripple(report: &mut Report) {
    const CASE: &str = "ripple-material";
    if !report.wants(CASE) {
        return;
    }
    let zigzag = |along: u32| (along * 3 % 510).abs_diff(255) as u8;
    let source = Image::from_fn(RIPPLE_SIZE.x, RIPPLE_SIZE.y, |x, y| Color::rgb(zigzag(x), zigzag(y), zigzag(x + y)));
    let (source, size) = (source.unwrap(), RIPPLE_SIZE.as_vec2());
    let (images, mut list) = (Images::from_iter([(IMAGE, source.clone())]), DrawList::new(size, Color::BLACK));
    let sprite = Sprite::new(IMAGE, Rect::new(0.0, 0.0, size.x, size.y));
    let material = Material::new("ripple.wgsl", RIPPLE).uniform("time", 1.5);
    list.add_pass(PassKind::World, Affine2::IDENTITY).push(sprite.material(material));

    let (mut preparer, mut backend, mut output) = (Preparer::new(), SoftwareBackend::new(), source.pixels().to_vec());
    backend.set_threads(1);
    ripple_in_rust(&source, 1.5, &mut output);
    let picture = backend.draw(preparer.prepare(&list, &images, RIPPLE_SIZE).unwrap()).unwrap();
    let gap = picture.as_flattened().iter().zip(output.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max();
    report.require(gap <= Some(2), &format!("{CASE}: Rust draws the same picture, not one {gap:?} away"));

    let mut ours = || cpu_ms(|| _ = black_box(backend.draw(preparer.prepare(&list, &images, RIPPLE_SIZE).unwrap())));
    let mut rust = || cpu_ms(|| ripple_in_rust(&source, black_box(1.5), black_box(&mut output)));
    let [ours, rust] = interleave(ROUNDS, [&mut ours, &mut rust]);
    report.case(CASE, ours, &[("Rust", rust)], Some(4.0));
}

/// A tile map under 16 lights and 32 occluders, with bloom and a vignette. Both sides use every core.
pub fn lit_and_bloomed(report: &mut Report) {
    const CASE: &str = "lit-and-bloomed";
    if !report.wants(CASE) {
        return;
    }
    let mut gpu = match WgpuBackend::new() {
        Ok(gpu) => gpu,
        Err(error) => return report.require(false, &format!("{CASE}: {error}")),
    };
    let (map, size, mut rng) = (Map::new(256), uvec2(WIDTH, HEIGHT), Rng::new(1));
    let mut place = || vec2(rng.unit(), rng.unit()) * size.as_vec2();
    let mut lighting = Lighting::new(Color::hex(0x303850)).softness(3.0);
    for _ in 0..16 {
        lighting = lighting.light(Light::point(place(), 350.0, Color::ORANGE));
        lighting = (0..2).fold(lighting, |lighting, _| lighting.occluder(Rect::centered(place(), vec2(50.0, 50.0))));
    }
    let (images, mut list) =
        (map.image().map(|image| (IMAGE, image.clone())), DrawList::new(size.as_vec2(), Color::BLACK));
    let (images, pass) = (Images::from_iter(images), list.add_pass(PassKind::World, Affine2::IDENTITY));
    map.ours(0, pass);
    pass.push(lighting).push(Bloom::new(12.0)).push(Vignette::new(0.6));

    let (mut first, mut second, mut software) = (Preparer::new(), Preparer::new(), SoftwareBackend::new());
    software.set_threads(std::thread::available_parallelism().map_or(1, usize::from));
    let (name, frame) = (gpu.adapter_name(), first.prepare(&list, &images, size).unwrap());
    let [a, b] = [software.render(frame), gpu.render(frame)].map(Result::unwrap);
    let gaps = a.pixels().as_flattened().iter().zip(b.pixels().as_flattened()).map(|(a, b)| a.abs_diff(*b));
    report.note(CASE, json!({ "difference_from": name, "max": gaps.max() }));

    let mut ours = || wall_ms(|| _ = black_box(software.draw(first.prepare(&list, &images, size).unwrap())));
    let mut draw = || gpu.submit(second.prepare(&list, &images, size).unwrap()).and_then(|()| gpu.wait()).unwrap();
    let [ours, theirs] = interleave(ROUNDS, [&mut ours, &mut || wall_ms(&mut draw)]);
    report.case(CASE, ours, &[(&name, theirs)], None);
}
