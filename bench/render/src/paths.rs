//! 1,000 translucent paths, no two alike, up to 80 pixels across. Half are filled and half are stroked, and each drifts
//! by its own fraction of a pixel in every frame.

use std::f32::consts::TAU;

use vello_cpu::kurbo;
use verbatick_draw::{Color, Outline, Pass, Path, Stroke};
use verbatick_math::{Affine2, Rng, Vec2, vec2};

use crate::contenders::{HEIGHT, Scene, Vello, WIDTH, skia_paint, skia_path, vello_color, vello_path, vello_transform};

const PATHS: usize = 1000;

pub struct Paths(Vec<Drifter>);

struct Drifter {
    ours: Path,
    for_vello: kurbo::BezPath,
    for_skia: tiny_skia::Path,
    color: Color,
    start: Vec2,
    velocity: Vec2,
    spin: f32,
}

impl Paths {
    /// If they are `turning` as well, no mask is ever of use twice.
    pub fn new(turning: bool) -> Self {
        let rng = &mut Rng::new(1);
        let drifter = |index: usize| {
            let (radius, lobes) = (rng.range(16.0..40.0), rng.range(5..9));
            let control = |lobe| Vec2::from_angle(TAU * lobe as f32 / lobes as f32) * radius * rng.range(0.5..1.0);
            let controls: Vec<Vec2> = (0..lobes).map(control).collect();
            let between = |lobe: usize| controls[lobe % lobes].midpoint(controls[(lobe + 1) % lobes]);
            let curve = |outline: Outline, lobe: usize| outline.quad_to(controls[lobe % lobes], between(lobe));
            let outline = (1..=lobes).fold(Outline::new().move_to(between(0)), curve).close();

            let color = Color::from((rng.next_u64() as u32 | 0x8040_4040).to_le_bytes());
            let stroke = Stroke::new(rng.range(1.5..5.0)).round();
            Drifter {
                ours: if index.is_multiple_of(2) {
                    Path::fill(&outline, color)
                } else {
                    Path::stroke(&outline, stroke, color)
                },
                for_vello: vello_path(&outline),
                for_skia: skia_path(&outline).unwrap(),
                color,
                start: vec2(rng.range(0.0..WIDTH as f32), rng.range(0.0..HEIGHT as f32)),
                velocity: rng.direction() * rng.range(0.2..1.5),
                spin: rng.range(0.01..0.05) * f32::from(turning),
            }
        };
        Self((0..PATHS).map(drifter).collect())
    }

    fn placed(&self, frame: u32) -> impl Iterator<Item = (&Drifter, Affine2)> {
        let time = frame as f32;
        self.0.iter().map(move |path| {
            (path, Affine2::from_angle_translation(path.spin * time, path.start + path.velocity * time))
        })
    }
}

impl Scene for Paths {
    /// Edges are sampled and placed differently by each.
    fn same_picture(&self) -> (u8, f64) {
        (160, 1.5)
    }

    fn ours(&self, frame: u32, pass: &mut Pass) {
        pass.commands.extend(self.placed(frame).map(|(path, transform)| path.ours.clone().transform(transform).into()));
    }

    fn vello(&self, frame: u32, Vello { context, .. }: &mut Vello) {
        for (path, transform) in self.placed(frame) {
            context.set_paint(vello_color(path.color));
            context.set_transform(vello_transform(transform));
            if let Some(stroke) = &path.ours.stroke {
                context.set_stroke(kurbo::Stroke::new(stroke.width.into()));
                context.stroke_path(&path.for_vello);
            } else {
                context.fill_path(&path.for_vello);
            }
        }
    }

    fn tiny_skia(&self, frame: u32, target: &mut tiny_skia::Pixmap) {
        for (path, transform) in self.placed(frame) {
            let [a, b, c, d, x, y] = transform.to_cols_array();
            let (paint, transform) = (skia_paint(path.color), tiny_skia::Transform::from_row(a, b, c, d, x, y));
            if let Some(stroke) = &path.ours.stroke {
                let stroke = tiny_skia::Stroke {
                    width: stroke.width,
                    line_join: tiny_skia::LineJoin::Round,
                    ..Default::default()
                };
                target.stroke_path(&path.for_skia, &paint, &stroke, transform, None);
            } else {
                target.fill_path(&path.for_skia, &paint, tiny_skia::FillRule::Winding, transform, None);
            }
        }
    }
}
