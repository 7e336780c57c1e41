//! The evaluator against plain Rust, and what is refused. The conformance suite runs materials on the GPU.

mod arithmetic;
mod errors;
mod flow;
mod inputs;

use verbatick_draw::Material;
use verbatick_material::{Evaluator, Placement, Program, TEXTURE_SLOTS, Texture};
use verbatick_math::{UVec2, uvec2};

/// A texture's size and texels.
type Texels<'a> = (UVec2, &'a [[u8; 4]]);

/// Fills `size` with a material, which must give the same pixels at every SIMD level, and valid WGSL.
fn shade(material: &Material, size: UVec2, given: &[Texels]) -> Vec<[u8; 4]> {
    let program = Program::compile(material.name(), material.source()).unwrap_or_else(|error| panic!("{error}"));
    check_wgsl(&program);
    shade_with(&program, material, size, given)
}

fn shade_with(program: &Program, material: &Material, size: UVec2, given: &[Texels]) -> Vec<[u8; 4]> {
    let (mut sizes, mut textures) = ([UVec2::ONE; TEXTURE_SLOTS], [Texture::WHITE; TEXTURE_SLOTS]);
    for (slot, (size, texels)) in given.iter().enumerate() {
        (sizes[slot], textures[slot]) = (*size, Texture::new(texels, size.x));
    }
    let mut words = Vec::new();
    program.bind(material, &Placement::filling(size.as_vec2()), sizes, &mut words).unwrap();
    let rows = || (0..size.y as usize).map(|row| (row, 0..size.x as usize));
    let mut pictures = (Evaluator::at_every_simd_level().into_iter())
        .map(|mut evaluator| evaluator.shade(program, &words, &textures, rows()).to_vec());
    let first = pictures.next().unwrap();
    assert!(pictures.all(|other| other == first), "SIMD levels differ on {}", material.source());
    first
}

fn check_wgsl(program: &Program) {
    let host = "fn material_word(index: u32) -> u32 { return index; }
        fn material_texel(slot: u32, at: vec2i) -> vec4u { return vec4(slot); }";
    let text = format!("{host}{}", program.wgsl());
    let module = naga::front::wgsl::parse_str(&text).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
    naga::valid::Validator::new(Default::default(), Default::default()).validate(&module).unwrap();
}

/// Runs WGSL that defines `fn f(a: u32, b: u32) -> u32` with each pair of arguments as a pixel's own. It also runs
/// some pairs as uniforms, whose work takes another way, and requires the same results.
fn run(definitions: &str, pairs: &[[u32; 2]]) -> Vec<u32> {
    let varying = "fn material(pixel: Pixel) -> vec4f {
        let a = textureLoad(source, vec2(0, i32(pixel.screen.y)), 0);
        let b = textureLoad(source, vec2(1, i32(pixel.screen.y)), 0);
        return unpack4x8unorm(f(pack4x8unorm(a), pack4x8unorm(b)));
    }";
    let texels: Vec<_> = pairs.as_flattened().iter().map(|bits| bits.to_le_bytes()).collect();
    let (material, count) = (Material::new("varying", format!("{definitions}\n{varying}")), pairs.len() as u32);
    let results = shade(&material, uvec2(1, count), &[(uvec2(2, count), &texels)]);

    let uniform = "var<uniform> pair: vec2u;
        fn material(pixel: Pixel) -> vec4f { return unpack4x8unorm(f(pair.x, pair.y)); }";
    let material = Material::new("uniform", format!("{definitions}\n{uniform}"));
    let program = Program::compile(material.name(), material.source()).unwrap();
    for (pair, result) in pairs.iter().zip(&results).step_by(1 + pairs.len() / 100) {
        let alone = shade_with(&program, &material.clone().uniform("pair", *pair), UVec2::ONE, &[]);
        assert_eq!(alone, [*result], "{definitions} with the uniforms {pair:x?}");
    }
    results.into_iter().map(u32::from_le_bytes).collect()
}

/// Requires WGSL's `f` to be the same function as `expected`.
#[track_caller]
fn assert_same(definitions: &str, pairs: &[[u32; 2]], expected: impl Fn(u32, u32) -> u32) {
    for ([a, b], actual) in pairs.iter().zip(run(definitions, pairs)) {
        assert_eq!(actual, expected(*a, *b), "f({a:#x}, {b:#x}) of {definitions}");
    }
}

fn all_pairs(values: impl IntoIterator<Item = u32, IntoIter: Clone>) -> Vec<[u32; 2]> {
    let values = values.into_iter();
    values.clone().flat_map(|a| values.clone().map(move |b| [a, b])).collect()
}
