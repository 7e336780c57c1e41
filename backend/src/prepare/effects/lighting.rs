//! Lights are added up in a map of their own, which then multiplies the picture.
//!
//! The map's alpha marks the shadows of one light at a time, so any number of lights take one stage.

use verbatick_draw::{Blend, Color, Light, Lighting};
use verbatick_math::{clamp, min, sin_cos};

use super::blur::Gaussian;
use super::finite;
use super::ramps::{self, Ramps};
use super::shadows::Casters;
use crate::prepare::geometry::{Transform, pixels_around, point};
use crate::prepare::images::ImageTable;
use crate::prepare::layers::Stretch;
use crate::prepare::{Fault, Ink, Target};
use crate::{Paint, PixelRect, QuadBlend};

/// Light changes slowly, so the shorter side of the map has at most this many pixels.
const MAP_SIDE: u32 = 540;

pub(super) fn lower(
    lighting: &Lighting,
    ramps: &mut Ramps,
    table: &mut ImageTable,
    to: &mut Target,
) -> Result<(), Fault> {
    check(lighting)?;
    let area = to.region.bounds;
    if area.is_empty() {
        return Ok(());
    }
    let [r, g, b, _] = lighting.ambient.premultiplied();
    let (ambient, before) = (Color::rgb(r, g, b), to.frame.mark());
    let factor = to.frame.layer_size().min_element().div_ceil(MAP_SIDE);
    let to_map = Transform::scaling(1.0 / f64::from(factor), [0.0; 2]).after(&to.camera);
    let map_area = area.shrunk(factor as u16);

    let lights = to.begin_layer(factor)?;
    to.add(map_area, Ink::fill([0; 4]), Paint::Solid);
    let (dark, mut casters) = (to.frame.mark(), Casters::new(&lighting.occluders, &to_map));
    for light in &lighting.lights {
        let Some(beam) = Beam::new(light, &to_map, map_area) else { continue };
        let image = table.add_made(ramps.light(light), 0, to.frame)?;
        if let Some(paint) = Stretch::whole(image, &beam.placement).paint(beam.bounds) {
            beam.draw(paint, &mut casters, to)?;
        }
    }

    let lit = to.frame.drawn_since(dark);
    if lit.is_empty() {
        to.frame.rewind(before);
        to.add(area, Ink::new(ambient, Blend::Multiply), Paint::Solid);
    } else {
        Gaussian::new(f64::from(lighting.softness) * to.unit / f64::from(factor)).blur(map_area, to)?;
        let total = to.begin_layer(1)?;
        to.add(map_area, Ink::fill(ambient.to_array()), Paint::Solid);
        to.add(map_area, Ink::new(Color::WHITE, Blend::Alpha), to.frame.copy_of(lights));

        to.frame.draw_into(before.layer);
        let haze = Color::WHITE.with_alpha(clamp(lighting.haze, 0.0, 1.0));
        for (map, ink) in [(total, Ink::new(Color::WHITE, Blend::Multiply)), (lights, Ink::new(haze, Blend::Additive))]
        {
            if !ink.is_invisible() {
                Stretch::enlarged(to.frame.placed(map), map_area, factor).draw(area, ink, to);
            }
        }
        to.pool.give_back(total);
    }
    to.pool.give_back(lights);
    Ok(())
}

fn check(Lighting { lights, occluders, softness, haze, .. }: &Lighting) -> Result<(), Fault> {
    finite("lighting", &[*softness, *haze])?;
    for Light { position, radius, intensity, direction, spread, feather, .. } in lights {
        finite("light", &[position.x, position.y, *radius, *intensity, *direction, *spread, *feather])?;
    }
    let mut corners = occluders.iter().flat_map(|occluder| &occluder.points);
    corners.try_for_each(|corner| finite("occluder", &corner.to_array()))
}

/// A light that reaches the map.
struct Beam<'a> {
    light: &'a Light,
    to_map: &'a Transform,
    /// From the unit square of its image to the map.
    placement: Transform,
    bounds: PixelRect,
}

impl<'a> Beam<'a> {
    fn new(light: &'a Light, to_map: &'a Transform, within: PixelRect) -> Option<Self> {
        if light.radius <= 0.0 || light.spread <= 0.0 || light.intensity <= 0.0 || light.color.a == 0 {
            return None;
        }
        let (sin, cos) = sin_cos(if ramps::half_angle(light).is_some() { light.direction } else { 0.0 });
        let [sin, cos] = [sin, cos].map(|part| f64::from(part) * f64::from(light.radius));
        let from_radii = Transform { x_axis: [cos, sin], y_axis: [-sin, cos], origin: point(light.position) };
        let extent = ramps::extent(light);
        let [width, height] = point(extent.size());
        let from_image = Transform { x_axis: [width, 0.0], y_axis: [0.0, height], origin: point(extent.min) };
        let placement = to_map.after(&from_radii).after(&from_image);
        let bounds = pixels_around(placement.extent([0.0; 2], [1.0; 2]), 0.0, within);
        (!bounds.is_empty()).then_some(Self { light, to_map, placement, bounds })
    }

    /// A colour cannot pass white, so a light of a greater intensity is drawn in equal parts.
    fn draw(&self, paint: Paint, casters: &mut Casters, to: &mut Target) -> Result<(), Fault> {
        let Light { position, color, intensity, shadows, .. } = *self.light;
        let intensity = min(intensity, Light::MAX_INTENSITY) * f32::from(color.a) / 255.0;
        let parts = intensity.ceil();
        let ink = Ink::new(color.with_alpha(intensity / parts), Blend::Additive);
        for _ in 0..parts as u32 {
            let shaded = shadows && casters.cast(self.to_map.point(point(position)), self.bounds, to)?;
            to.add(self.bounds, if shaded { Ink { blend: QuadBlend::Light, ..ink } } else { ink }, paint);
        }
        to.check_size()
    }
}
