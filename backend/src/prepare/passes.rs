//! Which layer each pass draws into: the output, the world at its own resolution, or a render target.

use hashbrown::HashMap;
use verbatick_draw::{Blend, Color, DrawList, ImageId, MAX_IMAGE_SIDE, Pass, PassKind, RenderTarget};
use verbatick_math::UVec2;

use super::geometry::{Point, Transform, pixels_between, point};
use super::layers::{LayerPool, Stretch};
use super::target::Region;
use super::{Ink, Inputs, Preparer, Target};
use crate::{DrawError, Frame, Paint, PixelRect};

/// A layer that passes draw into, and where the view lies in it.
#[derive(Clone, Copy)]
struct Surface {
    layer: u32,
    view: PixelRect,
    view_size: Point,
    /// Pixels to a view unit.
    unit: f64,
}

impl Surface {
    fn to_pixels(self) -> Transform {
        Transform::scaling(self.unit, [self.view.left.into(), self.view.top.into()])
    }
}

/// World passes that have yet to reach the output.
struct World {
    surface: Surface,
    ink: Ink,
}

impl Preparer {
    pub(super) fn lower_passes(&mut self, inputs: Inputs) -> Result<(), DrawError> {
        let list = inputs.list;
        let world_size = world_size(list)?;
        let output = self.begin_output(list);
        for target in list.passes.iter().filter_map(|pass| pass.target) {
            self.lowering.images.set_target(target.image, None);
        }

        let (mut world, mut targets, mut output_is_blank) = (None::<World>, HashMap::new(), true);
        for (index, pass) in list.passes.iter().enumerate() {
            if !(pass.transform.is_finite() && pass.viewport.is_none_or(|rect| rect.is_finite())) {
                return Err(DrawError::NonFiniteCamera { pass: index });
            }
            let surface = match (pass.target, world_size.filter(|_| pass.kind == PassKind::World), &world) {
                (Some(target), ..) => self.begin_target(index, target, &mut targets)?,
                (None, Some(_), Some(world)) => world.surface,
                (None, Some((size, unit)), None) => {
                    // Only the first run of world passes has nothing but the background behind it.
                    let (background, ink) = match std::mem::take(&mut output_is_blank) {
                        true => (list.background, Ink::REPLACE),
                        false => (Color::TRANSPARENT, Ink::new(Color::WHITE, Blend::Alpha)),
                    };
                    let surface = self.begin_surface(index, size, background)?;
                    world
                        .insert(World { surface: Surface { unit, view_size: output.view_size, ..surface }, ink })
                        .surface
                }
                (None, None, _) => {
                    self.show_world(world.take(), output, list);
                    output_is_blank &= pass.commands.is_empty();
                    let (view, view_size) = (PixelRect::of_size(self.frame.size), point(self.frame.size.as_vec2()));
                    if pass.kind == PassKind::Screen {
                        Surface { view, view_size, unit: 1.0, ..output }
                    } else {
                        output
                    }
                }
            };
            self.lower_pass(index, pass, surface, inputs)?;
            if let Some(target) = pass.target {
                self.lowering.images.set_target(target.image, Some(self.frame.placed(surface.layer)));
            }
        }
        self.show_world(world, output, list);
        Ok(())
    }

    fn lower_pass(&mut self, index: usize, pass: &Pass, surface: Surface, inputs: Inputs) -> Result<(), DrawError> {
        let mut to = target(&mut self.frame, &mut self.pool, surface);
        if let Some(rect) = pass.viewport {
            to.viewport = [rect.min, rect.max.max(rect.min)].map(|corner| to.camera.point(point(corner)));
            to.region.bounds = pixels_between(to.viewport[0], to.viewport[1], surface.view);
            // From a whole pixel, so that a camera which keeps to whole pixels still does.
            to.camera.origin = to.viewport[0].map(|edge| (edge - 0.5).ceil());
        }
        to.camera = to.camera.after(&pass.transform.into());
        self.lowering.lower_pass(index, pass, inputs, &mut to)
    }

    /// Draws the black bars.
    fn begin_output(&mut self, list: &DrawList) -> Surface {
        let (viewport, all) = (list.viewport(self.frame.size), PixelRect::of_size(self.frame.size));
        let view = pixels_between(point(viewport.rect().min), point(viewport.rect().max), all);
        let output = Surface { layer: 0, view, view_size: point(list.view_size), unit: viewport.scale().into() };
        let bars = [
            PixelRect { bottom: view.top, ..all },
            PixelRect { top: view.bottom, ..all },
            PixelRect { left: 0, right: view.left, ..view },
            PixelRect { left: view.right, right: all.right, ..view },
        ];
        let mut to = target(&mut self.frame, &mut self.pool, output);
        for bar in bars.into_iter().filter(|bar| !bar.is_empty()) {
            to.add(bar, Ink::new(Color::BLACK, Blend::Alpha), Paint::Solid);
        }
        output
    }

    fn begin_target(
        &mut self,
        pass: usize,
        RenderTarget { image, size, background, .. }: RenderTarget,
        targets: &mut HashMap<ImageId, Surface>,
    ) -> Result<Surface, DrawError> {
        let invalid = |why: &str| {
            let reason = format!("the render target is {}×{} pixels; {why}", size.x, size.y);
            Err(DrawError::InvalidPass { pass, reason })
        };
        self.lowering.images.set_target(image, None);
        match targets.get(&image) {
            Some(surface) if surface.view_size == point(size.as_vec2()) => Ok(*surface),
            Some(_) => invalid("an earlier pass gave it another size"),
            None if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE => {
                invalid(&format!("each side must be from 1 to {MAX_IMAGE_SIDE}"))
            }
            None => Ok(*targets.entry(image).or_insert(self.begin_surface(pass, size, background)?)),
        }
    }

    /// A new layer, filled, with a pixel to a unit.
    fn begin_surface(&mut self, pass: usize, size: UVec2, background: Color) -> Result<Surface, DrawError> {
        let layer = self.pool.take(size, &mut self.frame).map_err(|fault| fault.at(pass, 0))?;
        let surface = Surface { layer, view: PixelRect::of_size(size), view_size: point(size.as_vec2()), unit: 1.0 };
        let mut to = target(&mut self.frame, &mut self.pool, surface);
        to.add(surface.view, Ink::fill(background.premultiplied()), Paint::Solid);
        to.check_size().map_err(|fault| fault.at(pass, 0))?;
        Ok(surface)
    }

    fn show_world(&mut self, world: Option<World>, output: Surface, list: &DrawList) {
        let Some(World { surface, ink }) = world else { return };
        let (image, filter) = (self.frame.placed(surface.layer), list.presentation.upscale);
        let to_pixels = output.to_pixels().after(&Transform::scaling(1.0 / surface.unit, [0.0; 2]));
        let mut to = target(&mut self.frame, &mut self.pool, output);
        Stretch { image, source: surface.view, to_pixels, filter }.draw(output.view, ink, &mut to);
        self.pool.give_back(surface.layer);
    }
}

/// Goes on to draw into the whole view of `surface`, in view units.
fn target<'a>(frame: &'a mut Frame, pool: &'a mut LayerPool, surface: Surface) -> Target<'a> {
    frame.draw_into(surface.layer);
    let (camera, region) = (surface.to_pixels(), Region { bounds: surface.view });
    let viewport = [camera.origin, camera.point(surface.view_size)];
    Target { frame, pool, camera, region, unit: surface.unit, viewport, group: None }
}

/// The size of the world's own layer, and its pixels to a view unit, if it has one.
fn world_size(list: &DrawList) -> Result<Option<(UVec2, f64)>, DrawError> {
    let Some(scale) = list.presentation.world_scale else { return Ok(None) };
    // The margin keeps a rounding error from adding a row.
    let size = (list.view_size * scale - 1.0 / 64.0).ceil();
    if !(scale > 0.0 && size.max_element() <= MAX_IMAGE_SIDE as f32) {
        return Err(DrawError::WorldScale(scale));
    }
    Ok(Some((size.as_uvec2().max(UVec2::ONE), scale.into())))
}
