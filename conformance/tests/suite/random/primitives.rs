//! Random paths, shadows, and sprites that repeat.

use verbatick_draw::{
    Blend, Borders, Brush, Caster, Command, FillRule, Filter, Gradient, ImageId, LineCap, LineJoin, NineSlice, Outline,
    Particle, Particles, Path, Shadow, SliceFill, Sprite, Stagger, Stroke, Tile, TileLayout, TileSheet, TiledSprite,
    Tiles,
};
use verbatick_math::{Affine2, Rect, Rng, Vec2, ivec2, uvec2};

use super::{color, one_of, point};

pub(super) fn command(rng: &mut Rng, transform: Affine2, blend: Blend) -> Command {
    let (image, filter) =
        (ImageId::from_u64(rng.range(0..13_u32) as u64 / 4), one_of(rng, &[Filter::Nearest, Filter::Bilinear]));
    let (rect, tint) = (Rect::centered(Vec2::ZERO, point(rng, Vec2::splat(70.0))), color(rng));
    let source =
        rng.chance(0.5).then(|| Rect::from_corners(point(rng, Vec2::splat(8.0)), point(rng, Vec2::splat(30.0))));
    match rng.range(0..9) {
        0 => {
            let caster: Caster =
                if rng.chance(0.5) { path(rng).into() } else { Sprite::new(image, rect).source(source).into() };
            Shadow::new(caster, near(rng) / 8.0, rng.range(0.0..6.0))
                .color(tint)
                .transform(transform)
                .blend(blend)
                .into()
        }
        1 => {
            let [left, top, right, bottom] = [(); 4].map(|()| rng.range(0..4));
            let [edges, middle] =
                [(); 2].map(|()| one_of(rng, &[SliceFill::Stretch, SliceFill::Repeat, SliceFill::Empty]));
            let panel = NineSlice::new(image, rect, Borders { left, top, right, bottom }).edges(edges).middle(middle);
            panel
                .source(source)
                .scale(rng.range(0.3..4.0))
                .filter(filter)
                .tint(tint)
                .transform(transform)
                .blend(blend)
                .into()
        }
        2 => {
            let sprite =
                TiledSprite::new(image, rect).source(source).scale(point(rng, Vec2::splat(2.0))).offset(near(rng));
            sprite.filter(filter).tint(tint).transform(transform).blend(blend).into()
        }
        3 => tiles(rng, image).filter(filter).tint(tint).transform(transform).blend(blend).into(),
        4 => {
            let (dots, frames) = (rng.chance(0.3), Vec::from_iter(source));
            let particles = (0..6).map(|frame| {
                let particle =
                    Particle::new(near(rng), 0.0, color(rng)).size(point(rng, Vec2::splat(14.0))).frame(frame);
                particle.angle(if rng.chance(0.5) { 0.0 } else { rng.range(0.0..7.0) })
            });
            let batch = if dots { Particles::dots(particles) } else { Particles::new(image, particles) };
            batch.frames(frames).filter(filter).transform(transform).blend(blend).into()
        }
        _ => path(rng).transform(transform).blend(blend).into(),
    }
}

fn near(rng: &mut Rng) -> Vec2 {
    point(rng, Vec2::splat(60.0)) - 30.0
}

pub(super) fn path(rng: &mut Rng) -> Path {
    let mut outline = Outline::new().move_to(near(rng));
    for _ in 0..rng.range(1..7) {
        outline = match rng.range(0..8) {
            0 => outline.close(),
            1 => outline.move_to(near(rng)),
            2 => outline.quad_to(near(rng), near(rng)),
            3 => outline.cubic_to(near(rng), near(rng), near(rng)),
            4 => outline.arc_to(near(rng), rng.range(0.0..20.0), rng.range(0.0..7.0), rng.range(-7.0..7.0)),
            _ => outline.line_to(near(rng)),
        };
    }
    let colors = [color(rng), color(rng)];
    let brush: Brush = match rng.range(0..4) {
        0 => Gradient::linear(near(rng), near(rng), colors).stop(rng.unit(), color(rng)).into(),
        1 => Gradient::radial(near(rng), rng.range(0.0..40.0), colors).into(),
        _ => colors[0].into(),
    };
    if rng.chance(0.5) {
        return Path::fill(outline, brush).rule(one_of(rng, &[FillRule::NonZero, FillRule::EvenOdd]));
    }
    let dashes: Vec<f32> = (0..rng.range(0..3)).map(|_| rng.range(1.0..9.0)).collect();
    let stroke = Stroke::new(rng.range(0.0..8.0)).dashes(dashes).dash_offset(near(rng).x);
    let stroke = stroke.cap(one_of(rng, &[LineCap::Butt, LineCap::Round, LineCap::Square]));
    Path::stroke(outline, stroke.join(one_of(rng, &[LineJoin::Miter, LineJoin::Round, LineJoin::Bevel])), brush)
}

fn tiles(rng: &mut Rng, image: ImageId) -> Tiles {
    let sheet = TileSheet::new(image, uvec2(rng.range(1..9), rng.range(1..9))).spacing(uvec2(rng.range(0..2), 0));
    let tile = |index: i32| {
        let tile = Tile::new(rng.range(0..4)).flip(rng.chance(0.3), rng.chance(0.3)).diagonal(rng.chance(0.3));
        (ivec2(index % 6 - 3, index / 6 - 2), tile.third_turn(rng.chance(0.2)))
    };
    let layer = Tiles::new((0..24).map(tile).collect(), sheet);
    let others = [
        TileLayout::Isometric,
        TileLayout::Staggered(Stagger::EvenColumns),
        TileLayout::Hexagonal(Stagger::OddRows, 2.0),
    ];
    if rng.chance(0.6) { layer } else { layer.layout(one_of(rng, &others)).cell_size(point(rng, Vec2::splat(12.0))) }
}
