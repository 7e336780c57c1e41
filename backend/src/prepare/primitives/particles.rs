//! Particles to quads.

use verbatick_draw::{Images, Particle, Particles, Shape};
use verbatick_math::{Affine2, Rect, Vec2, sin_cos};

use crate::prepare::geometry::{Transform, point};
use crate::prepare::images::ImageTable;
use crate::prepare::sprite::{Placement, Source};
use crate::prepare::{Fault, Ink, Target, shape};

pub(super) fn lower(batch: &Particles, images: &Images, table: &mut ImageTable, to: &mut Target) -> Result<(), Fault> {
    let finite =
        |particle: &Particle| particle.position.is_finite() && particle.size.is_finite() && particle.angle.is_finite();
    if !(batch.transform.is_finite()
        && batch.frames.iter().all(|frame| frame.is_finite())
        && batch.particles.iter().all(finite))
    {
        return Err(Fault::NonFinite("batch of particles"));
    }
    let to_output = to.camera.after(&batch.transform.into());
    let Some(image) = batch.image else {
        let camera = std::mem::replace(&mut to.camera, to_output);
        let lowered = batch.particles.iter().try_for_each(|particle| {
            let dot = Shape::rounded_rect(Rect::centered(Vec2::ZERO, particle.size), f32::MAX, particle.color);
            let transform = Affine2::from_angle_translation(particle.angle, particle.position);
            shape::lower_shape(&dot.transform(transform).blend(batch.blend), to)?;
            to.check_size()
        });
        to.camera = camera;
        return lowered;
    };

    let mut find = |frame: Option<Rect>| match frame {
        Some(frame) if frame.is_empty() => Ok(None),
        _ => Source::find(image, frame, images, table, to.frame).map(Some),
    };
    let sources: Vec<Option<Source>> = match batch.frames.as_slice() {
        [] => vec![find(None)?],
        frames => frames.iter().map(|frame| find(Some(*frame))).collect::<Result<_, _>>()?,
    };
    for particle in &batch.particles {
        let Some(source) = sources[particle.frame as usize % sources.len()] else { continue };
        let (sin, cos) = if particle.angle == 0.0 { (0.0, 1.0) } else { sin_cos(particle.angle) };
        let ([sin, cos], half) = ([sin, cos].map(f64::from), point(0.5 * particle.size));
        let placed = Transform { x_axis: [cos, sin], y_axis: [-sin, cos], origin: point(particle.position) };
        let placement = Placement::of_rect(half.map(|side| -side), half, &to_output.after(&placed), to.region.bounds);
        placement.draw(source, Ink::new(particle.color, batch.blend), batch.filter, table, to)?;
        to.check_size()?;
    }
    Ok(())
}
