//! Random lists with meshes, materials, groups, clips of any shape and effects.

use verbatick_draw::{
    Blend, Bloom, Blur, Clip, ColorMatrix, Command, DrawList, Filter, Group, ImageId, Images, Light, Lighting,
    Material, Mesh, Shape, Sprite, Vertex, Vignette,
};
use verbatick_math::{Rect, Rng, UVec2, Vec2, vec2};

use super::{color, command, one_of, point, transform};

const BLENDS: [Blend; 6] = [Blend::Alpha, Blend::Alpha, Blend::Alpha, Blend::Additive, Blend::Multiply, Blend::Screen];

const WASH: &str = "var<uniform> ink: vec4f;
    fn material(pixel: Pixel) -> vec4f { return ink * (0.5 + 0.5 * sin(5.0 * pixel.uv.x + pixel.uv.y)); }";

pub(crate) struct Layered {
    pub(crate) list: DrawList,
    pub(crate) images: Images,
    pub(crate) size: UVec2,
    /// By how much its effects together may multiply a difference. It is absent where there are none.
    pub(crate) gain: Option<f32>,
}

/// Each of `steps` seeds one command, so a failing list shrinks by leaving steps out.
pub(crate) fn layered(seed: u64, steps: &[u64]) -> Layered {
    let (mut list, images, size) = super::list(seed, 0);
    let (pass, room, mut pops, mut gain) = (&mut list.passes[0], size.as_vec2(), Vec::new(), None);
    for rng in steps.iter().map(|step| Rng::new(*step)) {
        let rng = &mut { rng };
        match rng.range(0..20) {
            0 | 1 => {
                pass.push_group(Group::new().tint(color(rng)).blend(one_of(rng, &BLENDS)));
                pops.push(Command::PopGroup);
            }
            2 | 3 => {
                pass.push_clip(clip(rng, room).inverted(rng.chance(0.3)));
                pops.push(Command::PopClip);
            }
            4..=6 => pass.commands.extend(pops.pop()),
            7 | 8 => {
                let (effect, its_gain) = effect(rng, room);
                gain = Some(gain.unwrap_or(1.0) * its_gain);
                pass.push(effect);
            }
            9..=11 => _ = pass.push(mesh(rng, room)),
            12 => {
                let sprite = sprite(rng, room).tint(color(rng)).blend(one_of(rng, &BLENDS));
                pass.push(sprite.material(Material::new("wash.wgsl", WASH).uniform("ink", color(rng))));
            }
            13 => _ = pass.push(sprite(rng, room).blend(one_of(rng, &BLENDS))),
            _ => _ = pass.push(command(rng, &images, room)),
        }
    }
    pass.commands.extend(pops.into_iter().rev());
    Layered { list, images, size, gain }
}

fn sprite(rng: &mut Rng, room: Vec2) -> Sprite {
    let sprite = Sprite::centered(ImageId::from_u64(rng.range(0..3_u32).into()), point(rng, room));
    sprite.filter(one_of(rng, &[Filter::Nearest, Filter::Bilinear])).transform(transform(rng, room))
}

fn clip(rng: &mut Rng, room: Vec2) -> Clip {
    if rng.chance(0.5) {
        return sprite(rng, room).into();
    }
    let shape =
        Shape::rounded_rect(Rect::centered(Vec2::ZERO, point(rng, room * 2.0)), rng.range(0.0..20.0), color(rng));
    shape.transform(transform(rng, room)).into()
}

fn mesh(rng: &mut Rng, room: Vec2) -> Mesh {
    let vertex =
        |_| Vertex::textured(point(rng, room * 1.4) - room * 0.2, point(rng, vec2(2.0, 2.0))).color(color(rng));
    let mesh = Mesh::strip([(); 5].map(vertex)).image(sprite(rng, room).image).repeat(rng.chance(0.5));
    let mesh = if rng.chance(0.3) { mesh.image(None) } else { mesh };
    mesh.filter(one_of(rng, &[Filter::Nearest, Filter::Bilinear])).tint(color(rng)).blend(one_of(rng, &BLENDS))
}

/// An effect, and the most by which it multiplies a difference.
fn effect(rng: &mut Rng, room: Vec2) -> (Command, f32) {
    match rng.range(0..5) {
        0 => (Blur::new(rng.range(0.0..14.0)).into(), 1.0),
        1 => {
            let (threshold, intensity) = (rng.range(0.0..0.7), rng.range(0.0..2.0));
            let bloom = Bloom::new(rng.range(0.5..9.0)).threshold(threshold).intensity(intensity);
            (bloom.into(), 1.0 + intensity * (1.0 + 1.0 / (1.0 - threshold)))
        }
        2 => (Vignette::new(1.0).color(color(rng)).into(), 1.0),
        3 => (ColorMatrix::new([(); 3].map(|()| [(); 4].map(|()| rng.range(-0.5..1.0)))).into(), 4.0),
        _ => {
            let [direction, spread] = [(); 2].map(|()| rng.range(0.0..8.0));
            let light = Light::cone(point(rng, room), rng.range(1.0..90.0), direction, spread, color(rng));
            let lighting = Lighting::new(color(rng)).light(light).softness(rng.range(0.0..3.0)).haze(rng.unit());
            (lighting.occluder(Rect::centered(point(rng, room), point(rng, room / 3.0))).into(), 2.0)
        }
    }
}
