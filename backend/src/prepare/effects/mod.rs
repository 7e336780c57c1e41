//! Effects to stages of quads.

mod blur;
mod lighting;
mod ramps;
mod shadows;

use verbatick_draw::{Blend, ColorMatrix, Effect, Vignette};

use self::ramps::Ramps;
use super::geometry::{Transform, round};
use super::images::ImageTable;
use super::layers::Stretch;
use super::{Fault, Ink, Target};
use crate::{EffectPaint, Recolor};

/// What is kept of effects from frame to frame.
pub(super) struct Effects {
    ramps: Ramps,
}

impl Effects {
    pub(super) fn new() -> Self {
        Self { ramps: Ramps::new() }
    }

    pub(super) fn end_frame(&mut self) {
        self.ramps.end_frame();
    }

    pub(super) fn bytes(&self) -> usize {
        self.ramps.bytes()
    }

    pub(super) fn lower(&mut self, effect: &Effect, table: &mut ImageTable, to: &mut Target) -> Result<(), Fault> {
        match effect {
            Effect::Blur(blur) => blur::lower_blur(blur, to),
            Effect::Bloom(bloom) => blur::lower_bloom(bloom, to),
            Effect::Vignette(vignette) => self.lower_vignette(vignette, table, to),
            Effect::ColorMatrix(matrix) => lower_matrix(matrix, to),
            Effect::Lighting(lighting) => lighting::lower(lighting, &mut self.ramps, table, to),
            _ => Err(Fault::Unknown),
        }
    }

    fn lower_vignette(&mut self, vignette: &Vignette, table: &mut ImageTable, to: &mut Target) -> Result<(), Fault> {
        finite("vignette", &[vignette.inner, vignette.outer])?;
        let ink = Ink::new(vignette.color, Blend::Alpha);
        if !(ink.is_invisible() || to.region.bounds.is_empty()) {
            let [min, max] = to.viewport;
            let placement = Transform { x_axis: [max[0] - min[0], 0.0], y_axis: [0.0, max[1] - min[1]], origin: min };
            let image = table.add_made(self.ramps.vignette(vignette), 0, to.frame)?;
            Stretch::whole(image, &placement).draw(to.region.bounds, ink, to);
        }
        Ok(())
    }
}

fn lower_matrix(matrix: &ColorMatrix, to: &mut Target) -> Result<(), Fault> {
    finite("colour matrix", matrix.rows.as_flattened())?;
    let area = to.effect_area(0);
    if !area.is_empty() {
        // On premultiplied colours, the number to add is a weight of alpha.
        let limit = ColorMatrix::MAX_ENTRY;
        let fixed = |entry: f32| round(f64::from(verbatick_math::clamp(entry, -limit, limit)) * 4096.0);
        let layer = to.copy_aside(area)?;
        to.add_effect(area, EffectPaint::Recolor(Recolor { layer, rows: matrix.rows.map(|row| row.map(fixed)) }));
        to.pool.give_back(layer);
    }
    Ok(())
}

fn finite(kind: &'static str, numbers: &[f32]) -> Result<(), Fault> {
    if numbers.iter().all(|number| number.is_finite()) { Ok(()) } else { Err(Fault::NonFinite(kind)) }
}
