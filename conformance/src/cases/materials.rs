//! Materials, each beside the same sum written in Rust.

use verbatick_draw::{Blend, Color, Group, ImageId, Material, PassKind, RenderTarget, Shape, Sprite};
use verbatick_math::{Affine2, Mat2, Vec2, atan2, cos, exp, max, sin, uvec2, vec2};

use super::{NIGHT, cell, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [material_with_a_mistake, material_that_never_ends]
    Blended: [
        material_inputs, material_uniforms, material_branches_and_loops, material_maths, material_four_textures,
        material_tint_and_blend, material_turned, material_of_an_atlas_part, material_as_an_effect,
        material_as_an_effect_on_a_group, material_reading_a_target, materials_by_the_thousand,
    ]
    Filtered: [material_ripple]
}

const COPY: &str = "return textureSample(source, nearest, pixel.uv);";

fn material(declarations: &str, body: &str) -> Material {
    Material::new("case.wgsl", format!("{declarations}\nfn material(pixel: Pixel) -> vec4f {{\n{body}\n}}"))
}

/// `material` over the whole view, which must show the opaque colour that `in_rust` gives for each pixel's centre.
fn filling(material: Material, in_rust: impl Fn(Vec2) -> [f32; 3] + 'static) -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(material.over(rect(0, 0, 64, 48))).model(move |at| {
        let [r, g, b] = in_rust(at.as_vec2() + 0.5).map(|channel| (channel * 255.0).round() as u8);
        Some(([r, g, b, 255], 1))
    });
    scene
}

/// Holds a scene to what the shared model makes of `plain`, which shows the same without a material.
fn like(mut scene: Scene, plain: &Scene) -> Scene {
    let (pixels, width) = (crate::model::expected(plain), plain.size.x);
    scene.model(move |at| pixels.get((at.y * width + at.x) as usize).map(|(_, pixel, doubt)| (*pixel, *doubt)));
    scene
}

/// `draw` is given the scene and a way to draw a sprite: once through a material that copies it, and once as it is.
fn as_sprites(background: Color, draw: impl Fn(&mut Scene, &dyn Fn(&mut Scene, Sprite))) -> Scene {
    let [mut scene, mut plain] = [(); 2].map(|()| Scene::new(background));
    let copy = material("", COPY);
    draw(&mut scene, &|scene, sprite| _ = scene.draw(sprite.material(copy.clone())));
    draw(&mut plain, &|scene, sprite| _ = scene.draw(sprite));
    like(scene, &plain)
}

/// Its place is magenta, whatever its tint.
fn magenta(material: Material) -> Scene {
    let [mut scene, mut plain] = [(); 2].map(|()| Scene::new(NIGHT));
    scene.draw(material.over(rect(8, 8, 8, 4)));
    plain.draw(Sprite::new(ImageId::of("absent"), rect(8, 8, 8, 4)));
    like(scene, &plain)
}

fn material_with_a_mistake() -> Scene {
    magenta(material("", "return vec4(pixel.nothing);"))
}

fn material_that_never_ends() -> Scene {
    magenta(material("", "var x = pixel.uv.x; while x >= 0.0 { x = x * 0.5 + 1.0; } return vec4(x);"))
}

fn material_inputs() -> Scene {
    let body =
        "return vec4(pixel.uv.x, pixel.position.y / pixel.size.y, (pixel.screen.x + pixel.screen.y) / 112.0, 1.0);";
    filling(material("", body), |at| [at.x / 64.0, at.y / 48.0, (at.x + at.y) / 112.0])
}

fn material_uniforms() -> Scene {
    let declarations = "struct Look { shade: vec3f, steps: i32 }
        var<uniform> look: Look;
        var<uniform> turn: mat2x2f;
        var<uniform> spots: array<vec4f, 2>;";
    let body = "let at = turn * pixel.uv;
        return vec4(look.shade * vec3(at.x, at.y, f32(look.steps) / 8.0) + spots[1].zwx, 1.0);";
    let turn = Mat2::from_cols_array(&[0.5, 0.1, 0.25, 0.7]);
    let material = material(declarations, body).uniform("shade", Color::rgb(255, 204, 102)).uniform("steps", 5);
    filling(material.uniform("turn", turn).uniform("spots", [9.0, 9.0, 9.0, 9.0, 0.3, 9.0, 0.1, 0.2]), move |at| {
        let at = turn * (at / vec2(64.0, 48.0));
        [at.x + 0.1, 0.8 * at.y + 0.2, 0.4 * 5.0 / 8.0 + 0.3]
    })
}

/// Neighbouring pixels take different ways.
fn material_branches_and_loops() -> Scene {
    let steps = "fn steps(first: u32) -> u32 {
        var n = first;
        for (var count = 0u; count < 40u; count++) {
            if n == 1u { return count; }
            if n % 2u == 0u { n /= 2u; continue; }
            n = 3u * n + 1u;
        }
        return 40u;
    }";
    let body = "let cell = vec2u(pixel.position);
        var blue = 0.2;
        switch cell.y % 3u { case 0u: { blue = 1.0; } case 1u: { blue = 0.6; } default: {} }
        return vec4(f32(steps(cell.x + 1u)) / 40.0, f32(steps(cell.y + 1u)) / 40.0, blue, 1.0);";
    let in_rust = |first: f32| {
        let next = |n: &u32| Some(if n.is_multiple_of(2) { n / 2 } else { 3 * n + 1 });
        std::iter::successors(Some(first as u32 + 1), next).take(40).take_while(|n| *n != 1).count() as f32 / 40.0
    };
    filling(material(steps, body), move |at| [in_rust(at.x), in_rust(at.y), [1.0, 0.6, 0.2][at.y as usize % 3]])
}

fn material_maths() -> Scene {
    let body = "let at = pixel.position / 16.0;
        let wave = 0.5 + 0.5 * sin(3.0 * at.x) * cos(2.0 * at.y);
        let spot = exp(-distance(at, vec2(2.0, 1.5)));
        return vec4(wave, mix(spot, sqrt(at.x / 4.0), 0.25), pow(atan2(at.y, at.x) / 1.6, 2.0), 1.0);";
    filling(material("", body), |at| {
        let at = at / 16.0;
        let (spot, angle) = (exp(-at.distance(vec2(2.0, 1.5))), atan2(at.y, at.x) / 1.6);
        [0.5 + 0.5 * sin(3.0 * at.x) * cos(2.0 * at.y), 0.75 * spot + 0.25 * (at.x / 4.0).sqrt(), angle * angle]
    })
}

fn material_four_textures() -> Scene {
    let declarations = ["a", "b", "c", "d"].map(|name| format!("var {name}: texture_2d<f32>;")).concat();
    let body = "let red = textureSample(a, nearest, pixel.uv).r;
        let green = textureSample(b, nearest_repeat, pixel.uv * 2.0).g;
        let blue = textureLoad(c, vec2(1, 0), 0).b * f32(textureDimensions(d).x) / 4.0;
        return vec4(red, green, blue * textureSample(d, bilinear, pixel.uv).r, 1.0);";
    let ids = ["a", "b", "c", "d"].into_iter().zip((0..).map(ImageId::from_u64));
    let material = ids.fold(material(&declarations, body), |material, (name, id)| material.texture(name, id));
    let mut scene = filling(material, |at| {
        let (red, green) = (cell(at.x as u32 / 8, 0).to_array()[0], cell(0, at.y as u32 / 3 % 8).to_array()[1]);
        [f32::from(red) / 255.0, f32::from(green) / 255.0, 0.8 * 0.75]
    });
    scene.grid();
    scene.grid();
    scene.image(2, 1, |x, _| gray(204 * x as u8));
    scene.image(3, 3, |_, _| Color::WHITE);
    scene
}

fn material_tint_and_blend() -> Scene {
    as_sprites(gray(120), |scene, draw| {
        let glow = scene.glow();
        for (left, blend) in [(0, Blend::Alpha), (16, Blend::Additive), (32, Blend::Multiply), (48, Blend::Screen)] {
            draw(scene, Sprite::new(glow, rect(left, 4, 16, 16)).blend(blend));
            draw(scene, Sprite::new(glow, rect(left, 24, 16, 16)).blend(blend).tint(Color::rgba(60, 255, 255, 200)));
        }
    })
}

fn material_turned() -> Scene {
    as_sprites(NIGHT, |scene, draw| {
        let grid = Sprite::centered(scene.grid(), vec2(24.0, 32.0));
        draw(scene, grid.transform(turned(90.0, 18.0, 14.0)).flip(true, false));
        let plain = Sprite::centered(scene.plain(Color::GOLD), vec2(20.0, 30.0));
        draw(scene, plain.transform(turned(25.0, 48.0, 28.0)));
    })
}

/// `uv` spans the part, and nothing outside it can be read.
fn material_of_an_atlas_part() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let part = Sprite::new(scene.grid(), rect(0, 0, 64, 48)).source(rect(2, 3, 4, 2));
    scene.draw(part.material(material("", "return textureSample(source, nearest, pixel.uv * 2.0 - 0.5);")));
    scene.model(|at| Some((cell((at.x / 8).clamp(2, 5), (at.y / 12 + 2).clamp(3, 4)).to_array(), 0)));
    scene
}

fn material_as_an_effect() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = Sprite::new(scene.grid(), rect(0, 0, 64, 48));
    let mirror = material("", "return textureSample(source, nearest, vec2(1.0 - pixel.uv.x, pixel.uv.y)).bgra;");
    scene.draw(grid).pass().push_clip(rect(0, 12, 40, 30)).push(mirror).pop_clip();
    scene.model(|at| {
        let [r, g, b, a] = cell(7 - at.x / 8, at.y / 6).to_array();
        Some((
            if at.x < 40 && (12..42).contains(&at.y) { [b, g, r, a] } else { cell(at.x / 8, at.y / 6).to_array() },
            0,
        ))
    });
    scene
}

/// It may read and draw where the group has drawn nothing.
fn material_as_an_effect_on_a_group() -> Scene {
    let [mut scene, mut plain] = [(); 2].map(|()| Scene::new(NIGHT));
    let shift = material("", "return textureSample(source, nearest, pixel.uv - vec2(0.5, 0.25));");
    scene.pass().push_group(Group::new()).push(Shape::rect(rect(4, 4, 20, 20), Color::GOLD)).push(shift).pop_group();
    plain.draw(Shape::rect(rect(36, 16, 20, 20), Color::GOLD));
    like(scene, &plain)
}

fn material_reading_a_target() -> Scene {
    as_sprites(NIGHT, |scene, draw| {
        let target = RenderTarget::new(ImageId::of("target"), uvec2(14, 10)).background(Color::BLUE);
        let grid = Sprite::new(scene.grid(), rect(1, 1, 8, 8));
        scene.list.add_target(target, Affine2::IDENTITY).push(grid);
        scene.list.add_pass(PassKind::Ui, Affine2::IDENTITY);
        draw(scene, Sprite::new(target.image, rect(4, 4, 56, 40)));
    })
}

/// Two materials take turns, and every draw has uniforms of its own.
fn materials_by_the_thousand() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let materials =
        ["color", "color.bgra"].map(|value| material("var<uniform> color: vec4f;", &format!("return {value};")));
    let color = |x: u32, y: u32| Color::rgb(4 * x as u8, 5 * y as u8, 4 * x as u8);
    for (x, y) in (0..64 * 48).map(|n| (n % 64, n / 64)) {
        scene.draw(materials[y as usize % 2].clone().uniform("color", color(x, y)).over(rect(x, y, 1, 1)));
    }
    scene.model(move |at| Some((color(at.x, at.y).to_array(), 0)));
    scene
}

fn material_ripple() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let body = "let away = pixel.uv - 0.5;
        return textureSample(source, bilinear, pixel.uv + away * 0.2 * sin(20.0 * length(away) - time));";
    let ramps = scene.image(16, 16, |x, y| Color::rgb(16 * x as u8, 16 * y as u8, 90));
    scene.draw(
        Sprite::new(ramps, rect(0, 0, 64, 48)).material(material("var<uniform> time: f32;", body).uniform("time", 2.0)),
    );
    scene.model(|at| {
        let uv = (at.as_vec2() + 0.5) / vec2(64.0, 48.0);
        let texel = (uv + (uv - 0.5) * 0.2 * sin(20.0 * (uv - 0.5).length() - 2.0)) * 16.0 - 0.5;
        let [r, g] = texel.to_array().map(|along| ((16.0 * max(along, 0.0)).round() as u32).min(240) as u8);
        Some(([r, g, 90, 255], 1))
    });
    scene
}
