//! Seeded random draw lists.

mod layers;
mod primitives;

use serde_json::Value;
use verbatick_draw::{
    Blend, Color, Command, DrawList, Filter, Image, ImageId, Images, Line, LineCap, PassKind, Shape, Sprite, Text,
};
use verbatick_math::{Affine2, Mat2, Rect, Rng, UVec2, Vec2, uvec2, vec2};

pub(crate) use self::layers::{Layered, layered};

/// A list of `commands` draws, its images, and an output size.
pub(crate) fn list(seed: u64, commands: usize) -> (DrawList, Images, UVec2) {
    let rng = &mut Rng::new(seed);
    // Some are tall enough for several bands.
    let size = uvec2(rng.range(1..90), if rng.chance(0.2) { rng.range(129..300) } else { rng.range(1..70) });
    let image = |id| {
        let (opaque, width, height) = (rng.chance(0.3), rng.range(1..40), rng.range(1..40));
        let texel = |_, _| if opaque { color(rng).with_alpha(1.0) } else { color(rng) };
        (ImageId::from_u64(id), Image::from_fn(width, height, texel).unwrap())
    };
    let images: Images = (0..3).map(image).collect();

    let mut list = DrawList::new(size.as_vec2(), color(rng));
    let camera = if rng.chance(0.7) { Affine2::IDENTITY } else { transform(rng, size.as_vec2() / 4.0) };
    let pass = list.add_pass(PassKind::World, camera);
    for _ in 0..commands {
        let command = command(rng, &images, size.as_vec2());
        if rng.chance(0.15) {
            pass.push_clip(Rect::centered(point(rng, size.as_vec2()), point(rng, size.as_vec2())))
                .push(command)
                .pop_clip();
        } else {
            pass.push(command);
        }
    }
    (list, images, size)
}

/// A list in which about one number in eight is zero, tiny or huge, yet finite.
pub(crate) fn extreme_list(seed: u64) -> (DrawList, Images, UVec2) {
    fn disturb(value: &mut Value, rng: &mut Rng) {
        match value {
            Value::Number(number) if number.is_f64() && rng.chance(0.125) => {
                let size = rng.pick(&[0.0, 1e-44, 1e-20, 1e-5, 1e-3, 300.0, 4e4, 3e6, 5e9, 1e20, 3e38]).unwrap();
                *value = (size * if rng.chance(0.5) { 1.0 } else { -1.0 }).into();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| disturb(item, rng)),
            Value::Object(fields) => fields.values_mut().for_each(|field| disturb(field, rng)),
            _ => {}
        }
    }

    let (mut list, images, size) = list(seed, 6);
    let rng = &mut Rng::new(!seed);
    let mut passes = serde_json::to_value(&list.passes).unwrap();
    disturb(&mut passes, rng);
    list.passes = serde_json::from_value(passes).unwrap();
    if rng.chance(0.1) {
        list.view_size.x = *rng.pick(&[1e-44, 1e-20, 1e20, 3e38]).unwrap();
    }
    (list, images, size)
}

fn command(rng: &mut Rng, images: &Images, room: Vec2) -> Command {
    let (transform, size) = (transform(rng, room), point(rng, Vec2::splat(60.0)));
    let blend = if rng.chance(0.2) { Blend::Additive } else { Blend::Alpha };
    match rng.range(0..20) {
        10.. => primitives::command(rng, transform, blend),
        0 => Text::new("Ag♥", Vec2::ZERO, size.x).color(color(rng)).transform(transform).blend(blend).into(),
        1 => {
            let cap = if rng.chance(0.5) { LineCap::Round } else { LineCap::Butt };
            Line::new(Vec2::ZERO, size, rng.range(0.0..6.0), color(rng))
                .cap(cap)
                .transform(transform)
                .blend(blend)
                .into()
        }
        2..=4 => {
            let radius = if rng.chance(0.3) { 0.0 } else { rng.range(0.0..30.0) };
            let outline = rng.chance(0.4).then(|| rng.range(0.0..8.0));
            let shape = Shape::rounded_rect(Rect::centered(Vec2::ZERO, size), radius, color(rng));
            shape.outline(outline).transform(transform).blend(blend).into()
        }
        _ => {
            let id = ImageId::from_u64(rng.range(0..13_u32) as u64 / 4);
            let whole = images.get(id).map_or(Vec2::ONE, |image| image.size().as_vec2());
            let source = rng.chance(0.5).then(|| Rect::from_corners(point(rng, whole * 1.1), point(rng, whole)));
            let size = if rng.chance(0.5) { source.map_or(whole, Rect::size) } else { size };
            let filter = if rng.chance(0.5) { Filter::Bilinear } else { Filter::Nearest };
            let tint = if rng.chance(0.5) { color(rng) } else { Color::WHITE };
            let sprite = Sprite::centered(id, size).source(source).flip(rng.chance(0.2), rng.chance(0.2));
            sprite.filter(filter).tint(tint).transform(transform).blend(blend).into()
        }
    }
}

fn color(rng: &mut Rng) -> Color {
    Color::from((rng.next_u64() as u32).to_le_bytes())
}

/// As often on a whole or a half pixel as not, since ties are where backends part.
fn point(rng: &mut Rng, room: Vec2) -> Vec2 {
    let point = vec2(rng.unit(), rng.unit()) * room;
    if rng.chance(0.5) { (point * 2.0).round() / 2.0 } else { point }
}

fn transform(rng: &mut Rng, room: Vec2) -> Affine2 {
    let matrix = match rng.range(0..8) {
        0 | 1 => Mat2::from_angle(rng.range(0.0..7.0)),
        2 => Mat2::from_angle(rng.range(0..4) as f32 * std::f32::consts::FRAC_PI_2),
        3 => Mat2::from_cols_array(&[(); 4].map(|()| rng.range(-2.0..2.0))),
        _ => Mat2::IDENTITY,
    };
    Affine2::from_mat2_translation(matrix, point(rng, room))
}

fn one_of<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    *rng.pick(items).unwrap()
}
