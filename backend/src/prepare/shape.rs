//! Rectangles, circles and lines to quads. Each is a rounded box.

use verbatick_draw::{Line, LineCap, Shape};
use verbatick_math::vec2;

use super::geometry::{Point, Transform, greater, lesser, negligible, pixels_around, pixels_between, point, round};
use super::{Fault, Ink, Target};
use crate::{Paint, PixelRect, RoundedBox, ShapePaint};

/// A rounded box in its own coordinates.
struct Figure {
    to_output: Transform,
    min: Point,
    max: Point,
    radius: f64,
    outline: Option<f64>,
    ink: Ink,
}

pub(super) fn lower_shape(shape: &Shape, to: &mut Target) -> Result<(), Fault> {
    let Shape { rect, radius, outline, transform, color, blend, .. } = *shape;
    if !(rect.is_finite() && radius.is_finite() && outline.is_none_or(f32::is_finite) && transform.is_finite()) {
        return Err(Fault::NonFinite("shape"));
    }
    let figure = Figure {
        to_output: to.camera.after(&transform.into()),
        min: point(rect.min.min(rect.max)),
        max: point(rect.min.max(rect.max)),
        radius: radius.into(),
        outline: outline.map(f64::from),
        ink: Ink::new(color, blend),
    };
    figure.lower(to);
    Ok(())
}

pub(super) fn lower_line(line: &Line, to: &mut Target) -> Result<(), Fault> {
    if !(line.from.is_finite() && line.to.is_finite() && line.width.is_finite() && line.transform.is_finite()) {
        return Err(Fault::NonFinite("line"));
    }
    let (start, end) = (point(line.from), point(line.to));
    let [x, y] = [0, 1].map(|i| end[i] - start[i]);
    let length = (x * x + y * y).sqrt();
    let [x, y] = if length > 0.0 { [x / length, y / length] } else { [1.0, 0.0] };
    let along = Transform { x_axis: [x, y], y_axis: [-y, x], origin: start };
    let half_width = 0.5 * f64::from(line.width);
    let beyond = if line.cap == LineCap::Butt { 0.0 } else { half_width };
    let radius = if line.cap == LineCap::Round { half_width } else { 0.0 };
    let figure = Figure {
        to_output: to.camera.after(&line.transform.into()).after(&along),
        min: [-beyond, -half_width],
        max: [length + beyond, half_width],
        radius,
        outline: None,
        ink: Ink::new(line.color, line.blend),
    };
    figure.lower(to);
    Ok(())
}

impl Figure {
    fn lower(mut self, to: &mut Target) {
        let half_side = 0.5 * lesser(self.max[0] - self.min[0], self.max[1] - self.min[1]);
        if half_side <= 0.0 || self.ink.is_invisible() || self.outline.is_some_and(|width| width <= 0.0) {
            return;
        }
        self.radius = greater(lesser(self.radius, half_side), 0.0);
        self.outline = self.outline.filter(|width| *width < half_side);

        let extent = self.to_output.extent(self.min, self.max);
        let solid = self.fills_whole_pixels(extent, to.region.bounds);
        let bounds = if solid {
            pixels_between(extent[0], extent[1], to.region.bounds)
        } else {
            pixels_around(extent, 1.0, to.region.bounds)
        };
        if !bounds.is_empty()
            && let Some(paint) = if solid { Some(Paint::Solid) } else { self.paint(bounds, &mut to.frame.boxes) }
        {
            to.add(bounds, self.ink, paint);
        }
    }

    /// Whether it is a plain upright rectangle, each of whose edges lies between pixels or out of sight.
    fn fills_whole_pixels(&self, extent: [Point; 2], visible: PixelRect) -> bool {
        let Transform { x_axis, y_axis, .. } = self.to_output;
        let limits = [[visible.left, visible.right], [visible.top, visible.bottom]];
        let between_pixels = |edge: f64, [low, high]: [u16; 2]| {
            edge <= low.into() || edge >= high.into() || negligible(edge - f64::from(round(edge)))
        };
        self.radius == 0.0
            && self.outline.is_none()
            && (0..2).any(|i| x_axis[i] == 0.0 && y_axis[1 - i] == 0.0)
            && extent.iter().all(|corner| (0..2).all(|i| between_pixels(corner[i], limits[i])))
    }

    fn paint(&self, bounds: PixelRect, boxes: &mut Vec<RoundedBox>) -> Option<Paint> {
        let inverse = self.to_output.inverse()?;
        // Pixels to one of the figure's units, across each pair of sides.
        let scale = inverse.map(|coordinate| 1.0 / coordinate.slope());
        let in_pixels = [0, 1].map(|i| inverse[i].scaled(scale[i]));
        let inset = greater(self.radius, self.outline.unwrap_or(0.0));

        let [x, y] = [0, 1].map(|i| {
            // Counting from the middle of what is visible, and drawing in sides that are far out of sight, keeps the
            // numbers small enough for an `f32`.
            let (middle, reach) = in_pixels[i].range(bounds);
            let far = reach + 2.0 * inset * scale[i] + 4.0;
            let [low, high] = [self.min[i], self.max[i]].map(|edge| edge * scale[i] - middle);
            let (low, high) = (greater(low, lesser(high, 0.0) - far), lesser(high, greater(low, 0.0) + far));
            let axis = in_pixels[i].shifted(-middle).to_axis(bounds, Some([low - 0.5, high + 0.5]));
            axis.map(|axis| (axis, (0.5 * (low + high)) as f32, (0.5 * (high - low)) as f32))
        });
        let ((x, center_x, half_width), (y, center_y, half_height)) = (x?, y?);
        let across_sides = |length: f64| vec2((length * scale[0]) as f32, (length * scale[1]) as f32);
        boxes.push(RoundedBox {
            center: vec2(center_x, center_y),
            half_size: vec2(half_width, half_height),
            radius: across_sides(self.radius),
            outline: self.outline.map(across_sides),
            skew: (in_pixels[0].dx * in_pixels[1].dx + in_pixels[0].dy * in_pixels[1].dy) as f32,
        });
        Some(Paint::Shape(ShapePaint { shape: boxes.len() as u32 - 1, x, y }))
    }
}
