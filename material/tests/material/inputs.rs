use verbatick_draw::{Color, Material};
use verbatick_material::{Evaluator, Placement, Program, TEXTURE_SLOTS, Texture};
use verbatick_math::{Affine2, UVec2, ivec2, uvec2, vec2};

use crate::shade;

fn returning(declarations: &str, color: &str) -> Material {
    Material::new("test", format!("{declarations} fn material(pixel: Pixel) -> vec4f {{ return {color}; }}"))
}

#[test]
fn uniforms_are_set_by_name() {
    let declarations = "
        struct Settings { gain: f32, steps: vec2i, on: u32 }
        @group(0) @binding(3) var<uniform> settings: Settings;
        var<uniform> tint: vec4f; var<uniform> plain: vec3f; var<uniform> warp: mat3x2f; var<uniform> unset: f32;
        var<uniform> levels: array<f32, 6>;";
    let color = "array(
        vec4(settings.gain, vec2f(-settings.steps), f32(settings.on) + unset) / 255.0,
        tint, vec4(plain, 1.0), (warp * vec3(1.0)).xyxy / 255.0, vec4(levels[i32(pixel.screen.x) - 3] / 255.0),
    )[i32(pixel.screen.x)]";
    let material = (returning(declarations, color).uniform("gain", 1.5).uniform("gain", 9))
        .uniform("steps", ivec2(-3, -4))
        .uniform("on", true)
        .uniform("tint", Color::rgba(200, 100, 0, 51))
        .uniform("plain", Color::rgba(200, 100, 0, 51))
        .uniform("warp", Affine2::from_scale_angle_translation(vec2(2.0, 3.0), 0.0, vec2(10.0, 20.0)))
        .uniform("levels", [5.0, 6.0, 7.0]);
    let expected = [[9, 3, 4, 1], [40, 20, 0, 51], [200, 100, 0, 255], [12, 23, 12, 23], [6; 4], [7; 4], [0; 4]];
    assert_eq!(shade(&material, uvec2(7, 1), &[]), expected);
}

#[test]
fn a_pixel_knows_where_it_is() {
    let material = returning("", "vec4(pixel.uv.y, pixel.position.x, pixel.size.y, pixel.screen.x * 2.0) / 255.0");
    let program = Program::compile("test", material.source()).unwrap();
    let turned = Affine2::from_cols(vec2(0.0, 2.0), vec2(4.0, 0.0), vec2(100.0, 10.0));
    let mut words = Vec::new();
    let placement = Placement::new(turned, turned, vec2(1.0, 42.0));
    program.bind(&material, &placement, [UVec2::ONE; TEXTURE_SLOTS], &mut words).unwrap();
    let spans = [(3, 5..7), (9, 0..0), (1, 20..21)];
    let pixels = Evaluator::new().shade(&program, &words, &[Texture::WHITE; TEXTURE_SLOTS], spans).to_vec();
    assert_eq!(pixels, [[21, 114, 42, 11], [23, 114, 42, 13], [51, 106, 42, 41]]);
}

#[test]
fn samplers_filter_clamp_and_repeat() {
    let texels = [[0; 4], [200; 4], [40; 4], [120; 4]];
    // Eight pixels go from a whole texture before its start to its end, so two lie in each texel.
    let along = |sampler: &str, coordinates: &str| {
        let material = returning("", &format!("textureSample(source, {sampler}, {coordinates})"));
        shade(&material, uvec2(8, 1), &[(uvec2(2, 2), &texels)]).iter().map(|pixel| pixel[1]).collect::<Vec<_>>()
    };
    let (across, down) = ("vec2(pixel.uv.x * 2.0 - 1.0, 0.25)", "vec2(0.5, pixel.uv.x * 2.0 - 1.0)");
    assert_eq!(along("nearest", across), [0, 0, 0, 0, 0, 0, 200, 200]);
    assert_eq!(along("nearest_repeat", across), [0, 0, 200, 200, 0, 0, 200, 200]);
    assert_eq!(along("nearest_repeat", &format!("{across}, vec2(1, 1)")), [120, 120, 40, 40, 120, 120, 40, 40]);
    assert_eq!(along("bilinear", across), [0, 0, 0, 0, 0, 50, 150, 200]);
    assert_eq!(along("bilinear_repeat", across), [50, 50, 150, 150, 50, 50, 150, 150]);
    assert_eq!(along("bilinear", down), [100, 100, 100, 100, 100, 95, 85, 80]);
    assert_eq!(along("bilinear", "vec2(1.0, -1.0) / (pixel.uv.x - pixel.uv.x)"), [200; 8]);
    assert_eq!(along("bilinear_repeat", "sqrt(-pixel.uv)"), [0; 8]);
}

#[test]
fn five_textures_keep_their_slots() {
    let declarations = "var a: texture_2d<f32>; var b: texture_2d<f32>; var c: texture_2d<f32>; var d: texture_2d<f32>;
        fn last(image: texture_2d<f32>) -> f32 { return textureLoad(image, vec2(99, -5), 0).r; }";
    let material =
        returning(declarations, "vec4(last(a) + last(source), last(b), last(c), f32(textureDimensions(d).x) / 255.0)");
    let texels = [[1; 4], [2; 4], [3; 4], [4; 4], [5; 4]];
    let textures = [1, 2, 3, 4, 5].map(|width| (uvec2(width, 1), &texels[..]));
    assert_eq!(shade(&material, UVec2::ONE, &textures), [[3, 3, 4, 5]]);
    assert!(Program::compile("test", material.source()).unwrap().textures().eq(["a", "b", "c", "d"]));
}

#[test]
fn uniform_work_is_done_once_for_a_draw() {
    let declarations = "var<uniform> time: f32;
        fn sum() -> f32 { var sum = 0.0; for (var i = 1; i <= 8; i++) { sum += sin(time * f32(i)); } return sum; }";
    let program = Program::compile("test", returning(declarations, "vec4(sum() * pixel.screen.x)").source()).unwrap();
    assert_eq!(program.wgsl().matches("material_word(").count(), 1);
    assert!(!program.wgsl().contains("round(") && !program.wgsl().contains("loop"));
}
