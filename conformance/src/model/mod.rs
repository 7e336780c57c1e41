//! What a draw list means, worked out the slow and obvious way: floating point, and many samples in a pixel.
//! It shares no code with `prepare` or any backend. With each pixel it keeps how far a right answer may be from it.

mod effects;
mod layers;
mod mesh;
mod primitives;
mod text;

use std::collections::BTreeMap;

use verbatick_draw::{Blend, Color, Command, Filter, Image, ImageId, LineCap, Sprite};
use verbatick_math::{Affine2, Rect, UVec2, Vec2, max, min, uvec2, vec2};

use self::layers::Picture;
use crate::scene::Scene;

/// Premultiplied channels from 0 to 255.
type Channels = [f32; 4];

/// Samples each way in a pixel of a shape or a glyph.
const SAMPLES: u32 = 16;

/// How far, in pixels, `prepare` may move a sprite or a clip.
const PLACEMENT: f32 = 1.0 / 200.0;

/// How far the distance formula may be from a pixel's true coverage. It is furthest at turned corners.
const SHAPE_EDGE: f32 = 0.15;

/// Each pixel's place, its value, and by how much a right answer may differ: by the case's own model, if it has one.
pub(crate) fn expected(scene: &Scene) -> Vec<(UVec2, [u8; 4], u8)> {
    let Some(model) = &scene.own_model else { return Model::of(scene).pixels().collect() };
    every_pixel(UVec2::ZERO, scene.size).filter_map(|at| model(at).map(|(pixel, doubt)| (at, pixel, doubt))).collect()
}

#[derive(Clone)]
pub(crate) struct Model {
    size: UVec2,
    pixels: Vec<(Channels, f32)>,
    /// Each upright clip in force, in pixels. The first is the pass's viewport.
    clips: Vec<Rect>,
    /// Pixels to a view unit.
    unit: f32,
    /// The blend of the command being drawn.
    blend: Blend,
    /// The render targets drawn so far.
    targets: BTreeMap<ImageId, Picture>,
}

impl Model {
    /// Each pixel's place, its value, and by how much a right answer may differ.
    pub(crate) fn pixels(self) -> impl Iterator<Item = (UVec2, [u8; 4], u8)> {
        let round = |(at, (channels, doubt)): (_, (Channels, f32))| {
            (at, channels.map(|channel| channel.round() as u8), doubt.ceil() as u8)
        };
        every_pixel(UVec2::ZERO, self.size).zip(self.pixels).map(round)
    }

    fn command(&mut self, command: &Command, camera: Affine2, scene: &Scene) {
        self.blend = blend_of(command);
        match command {
            Command::Sprite(sprite) => match self.targets.get(&sprite.image).cloned() {
                Some(picture) => self.picture(sprite, camera * sprite.transform, &picture),
                None => self.sprite(sprite, camera * sprite.transform, scene.images.get(sprite.image)),
            },
            Command::Mesh(mesh) => self.mesh(mesh, camera * mesh.transform, scene),
            Command::Effect(effect) => self.effect(effect, camera),
            Command::Shape(shape) => {
                let holds = |point, inset: f32| {
                    let rect = shape.rect.grown(-inset);
                    let radius = max(min(shape.radius, shape.rect.size().min_element() / 2.0) - inset, 0.0);
                    let core = rect.grown(-radius);
                    rect.contains(point) && point.distance(point.max(core.min).min(core.max)) <= radius
                };
                let inside = |point| holds(point, 0.0) && !shape.outline.is_some_and(|width| holds(point, width));
                let color = premultiplied(shape.color, shape.blend);
                self.figure(shape.rect, camera * shape.transform, color, SHAPE_EDGE, inside);
            }
            Command::Line(line) => {
                let inside = |point: Vec2| {
                    let along = (point - line.from).dot(line.to - line.from) / line.from.distance_squared(line.to);
                    let nearest = line.from.lerp(line.to, min(max(along, 0.0), 1.0));
                    let beyond =
                        if line.cap == LineCap::Square { line.width / 2.0 / line.from.distance(line.to) } else { 0.0 };
                    let across = point.distance(line.from.lerp(line.to, along));
                    match line.cap {
                        LineCap::Round => point.distance(nearest) <= line.width / 2.0,
                        _ => (-beyond..1.0 + beyond).contains(&along) && across <= line.width / 2.0,
                    }
                };
                let (rect, color) = (Rect::from_corners(line.from, line.to), premultiplied(line.color, line.blend));
                self.figure(rect.grown(line.width), camera * line.transform, color, SHAPE_EDGE, inside);
            }
            Command::Text(text) => self.text(text, camera * text.transform, &scene.list.fonts),
            _ => self.primitive(command, camera, scene),
        }
    }

    fn sprite(&mut self, sprite: &Sprite, to_output: Affine2, image: Option<&Image>) {
        let (from_output, tint) = (to_output.inverse(), premultiplied(sprite.tint, sprite.blend));
        let color_at = |point: Vec2| -> Channels {
            let fraction = (from_output.transform_point2(point) - sprite.rect.min) / sprite.rect.size();
            match image {
                _ if !Rect::new(0.0, 0.0, 1.0, 1.0).contains(fraction) => [0.0; 4],
                None => premultiplied(Color::MAGENTA, Blend::Alpha),
                Some(image) => {
                    let texel = sample(image, sprite, fraction);
                    std::array::from_fn(|i| texel[i] * tint[i] / 255.0)
                }
            }
        };
        let rounding = if sprite.filter == Filter::Bilinear { 2.0 } else { 0.0 };
        self.paint(sprite.rect, to_output, PLACEMENT, |center| {
            let color = color_at(center);
            let gap = |point| color_at(point).iter().zip(color).map(|(a, b)| (a - b).abs()).fold(0.0, max);
            // A change of alpha changes what shows through as well.
            let doubt = 2.0 * around(center).map(gap).into_iter().fold(0.0, max);
            (color, if color == [0.0; 4] { doubt } else { doubt + rounding })
        });
    }

    /// Paints the points for which `inside` holds, all of which lie in `rect`.
    fn figure(&mut self, rect: Rect, to_output: Affine2, color: Channels, edge: f32, inside: impl Fn(Vec2) -> bool) {
        let from_output = to_output.inverse();
        self.paint(rect, to_output, 1.0, |center| {
            let holds = |offset: Vec2| inside(from_output.transform_point2(center + offset));
            let offsets = every_pixel(UVec2::ZERO, UVec2::splat(SAMPLES));
            let offsets = offsets.map(|sample| (sample.as_vec2() + 0.5) / SAMPLES as f32 - 0.5);
            let coverage = offsets.clone().filter(|offset| holds(*offset)).count() as f32 / (SAMPLES * SAMPLES) as f32;
            let near_edge =
                coverage.fract() != 0.0 || offsets.into_iter().any(|offset| holds(offset * 1.5) != (coverage == 1.0));
            (color.map(|channel| channel * coverage), if near_edge { 255.0 * edge } else { 0.0 })
        });
    }

    /// Blends the colour that `source` gives, with its doubt, over each pixel whose centre is within `margin` of `rect`.
    fn paint(&mut self, rect: Rect, to_output: Affine2, margin: f32, source: impl Fn(Vec2) -> (Channels, f32)) {
        let corners = [rect.min, rect.max, vec2(rect.min.x, rect.max.y), vec2(rect.max.x, rect.min.y)]
            .map(|corner| to_output.transform_point2(corner));
        let low = corners.into_iter().fold(Vec2::MAX, Vec2::min) - margin - 0.5;
        let high = corners.into_iter().fold(Vec2::MIN, Vec2::max) + margin + 0.5;
        for at in every_pixel(low.ceil().as_uvec2(), high.as_uvec2().min(self.size)) {
            let center = at.as_vec2() + 0.5;
            let admits = |point| self.clips.iter().all(|rect| rect.contains(point));
            let admitted = around(center).map(admits);
            if admitted == [false; 4] {
                continue;
            }
            let (color, source_doubt) = source(center);
            let (pixel, doubt) = &mut self.pixels[(at.y * self.size.x + at.x) as usize];
            let (added, kept) = match self.blend {
                Blend::Multiply => ([0.0; 4], color.map(|channel| min(channel + 255.0 - color[3], 255.0) / 255.0)),
                Blend::Screen => (color, color.map(|channel| 1.0 - channel / 255.0)),
                _ => (color, [1.0 - color[3] / 255.0; 4]),
            };
            let exact: Channels = std::array::from_fn(|i| min(added[i] + pixel[i] * kept[i], 255.0));
            let kept = kept.into_iter().fold(0.0, max);
            // A tint, a coverage and a blend are each rounded to a byte.
            let whole = color.iter().chain(&exact).all(|channel| channel.fract() == 0.0);
            let rounding = if whole || color == [0.0; 4] { 0.0 } else { 1.5 };
            *doubt = if admitted == [true; 4] { *doubt * kept + source_doubt + rounding } else { 255.0 };
            *pixel = exact;
        }
    }
}

fn blend_of(command: &Command) -> Blend {
    match command {
        Command::Sprite(sprite) => sprite.blend,
        Command::Shape(shape) => shape.blend,
        Command::Line(line) => line.blend,
        Command::Text(text) => text.blend,
        Command::Path(path) => path.blend,
        Command::Shadow(shadow) => shadow.blend,
        Command::NineSlice(panel) => panel.blend,
        Command::TiledSprite(sprite) => sprite.blend,
        Command::Tiles(tiles) => tiles.blend,
        Command::Particles(particles) => particles.blend,
        Command::Mesh(mesh) => mesh.blend,
        _ => Blend::Alpha,
    }
}

/// The colour at `fraction` of the way across and down a sprite's source.
fn sample(image: &Image, sprite: &Sprite, fraction: Vec2) -> Channels {
    let source = sprite.source.unwrap_or(Rect { min: Vec2::ZERO, max: image.size().as_vec2() });
    let texel = |at: Vec2| {
        let at = at.clamp(source.min.floor(), source.max.ceil() - 1.0).as_uvec2().min(image.size() - 1);
        image.pixel(at.x, at.y).map(f32::from)
    };
    let at = source.min + fraction * source.size();
    if sprite.filter == Filter::Nearest {
        return texel(at.floor());
    }
    let (corner, weight) = ((at - 0.5).floor(), (at - 0.5).fract_gl());
    let mix = |a: Channels, b: Channels, weight: f32| std::array::from_fn(|i| a[i] + (b[i] - a[i]) * weight);
    let row = |down: f32| mix(texel(corner + vec2(0.0, down)), texel(corner + vec2(1.0, down)), weight.x);
    mix(row(0.0), row(1.0), weight.y)
}

fn premultiplied(color: Color, blend: Blend) -> Channels {
    let [r, g, b, a] = color.to_array().map(f32::from);
    let [r, g, b] = [r, g, b].map(|channel| (channel * a / 255.0).round());
    [r, g, b, if blend == Blend::Additive { 0.0 } else { a }]
}

fn around(point: Vec2) -> [Vec2; 4] {
    [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)].map(|corner| point + corner * PLACEMENT)
}

fn every_pixel(from: UVec2, to: UVec2) -> impl Iterator<Item = UVec2> + Clone {
    (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| uvec2(x, y)))
}
