//! Clips, groups and transforms.
//!
//! An upright rectangle clips by cutting quads down. Within any other clip, commands draw in place as if there were
//! none, and when it ends the result is mixed with a copy of what was there before. So a clip's edge is applied once,
//! however many commands cross it, and they all still blend with what lies behind.

use verbatick_draw::{Blend, Clip, ClipShape, Color, Command, Group, Shape};
use verbatick_math::Affine2;

use super::geometry::{Transform, pixels_between, point};
use super::layers::Mark;
use super::target::Region;
use super::{Fault, Ink, Target};
use crate::{EffectPaint, MAX_NESTING, Mix, Paint, PixelRect};

/// Nested transforms count as infinite beyond this, which leaves room to multiply by them.
const MAX_CAMERA_ENTRY: f64 = 1e100;

/// What is in force, from the outermost.
#[derive(Default)]
pub(super) struct Scopes(Vec<Scope>);

struct Scope {
    /// The command that pushed it.
    push: usize,
    kind: &'static str,
    /// What was in force before it.
    outer: (Transform, Region, Option<Mark>),
    ending: Ending,
}

/// What is left to draw when a scope ends. Each mark but `before` and `content` is at a quad that awaits its bounds.
enum Ending {
    Nothing,
    Group { before: Mark, clear: Mark, ink: Ink },
    Masked { before: Mark, clear: Mark, save: Mark, content: Mark, inverted: bool },
}

impl Scopes {
    pub(super) fn push_transform(&mut self, push: usize, transform: Affine2, to: &mut Target) -> Result<(), Fault> {
        let camera = to.camera.after(&transform.into());
        if ![camera.x_axis, camera.y_axis, camera.origin].as_flattened().iter().all(|n| n.abs() < MAX_CAMERA_ENTRY) {
            return Err(Fault::NonFinite("transform"));
        }
        self.push(push, "transform", to)?;
        to.camera = camera;
        Ok(())
    }

    pub(super) fn push_group(&mut self, push: usize, group: Group, to: &mut Target) -> Result<(), Fault> {
        let ending = self.push(push, "group", to)?;
        let before = to.frame.mark();
        let clear = begin_pending(to, Ink::fill([0; 4]), Paint::Solid)?;
        to.group = Some(clear);
        *ending = Ending::Group { before, clear, ink: Ink::new(group.tint, group.blend) };
        Ok(())
    }

    /// `draw` lowers the command whose coverage the clip admits.
    pub(super) fn push_clip(
        &mut self,
        push: usize,
        clip: &Clip,
        to: &mut Target,
        draw: impl FnOnce(&Command, &mut Target) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let ending = self.push(push, "clip", to)?;
        let mask: Command = match &clip.shape {
            ClipShape::Rect(rect) if !rect.is_finite() => return Err(Fault::NonFinite("clip")),
            ClipShape::Rect(rect) => {
                let rect = rect.intersection(*rect);
                let (min, max) = (point(rect.min), point(rect.max));
                if !clip.inverted && to.camera.keeps_upright(min, max) {
                    let [min, max] = to.camera.extent(min, max);
                    to.region.bounds = pixels_between(min, max, to.region.bounds);
                    return Ok(());
                }
                Shape::rect(rect, Color::WHITE).into()
            }
            ClipShape::Shape(shape) => shape.blend(Blend::Alpha).into(),
            ClipShape::Path(path) => path.clone().blend(Blend::Alpha).into(),
            ClipShape::Sprite(sprite) => sprite.blend(Blend::Alpha).into(),
            ClipShape::Text(text) => text.clone().blend(Blend::Alpha).into(),
            _ => return Err(Fault::Unknown),
        };

        let before = to.frame.mark();
        let clear = begin_pending(to, Ink::fill([0; 4]), Paint::Solid)?;
        draw(&mask, to)?;
        if !clip.inverted {
            to.region.bounds = to.frame.drawn_since(clear);
        }
        let save = begin_pending(to, Ink::REPLACE, to.frame.copy_of(before.layer))?;
        to.frame.draw_into(before.layer);
        *ending = Ending::Masked { before, clear, save, content: to.frame.mark(), inverted: clip.inverted };
        Ok(())
    }

    fn push(&mut self, push: usize, kind: &'static str, to: &Target) -> Result<&mut Ending, Fault> {
        let depth = self.0.len();
        if depth == MAX_NESTING {
            return Err(Fault::TooDeep);
        }
        self.0.push(Scope { push, kind, outer: (to.camera, to.region, to.group), ending: Ending::Nothing });
        Ok(&mut self.0[depth].ending)
    }

    pub(super) fn pop(&mut self, kind: &'static str, to: &mut Target) -> Result<(), Fault> {
        let scope = self.0.pop_if(|scope| scope.kind == kind).ok_or(Fault::Unbalanced(kind))?;
        (to.camera, to.region, to.group) = scope.outer;
        match scope.ending {
            Ending::Nothing => {}
            Ending::Group { before, clear, ink } => {
                let area = to.frame.drawn_since(clear);
                if area.is_empty() || ink.is_invisible() {
                    to.frame.rewind(before);
                } else {
                    to.frame.set_bounds(clear, area);
                    to.frame.draw_into(before.layer);
                    to.add(area, ink, to.frame.copy_of(clear.layer));
                }
                to.pool.give_back(clear.layer);
            }
            Ending::Masked { before, clear, save, content, inverted } => {
                let area = to.frame.drawn_since(content);
                if area.is_empty() {
                    to.frame.rewind(before);
                } else {
                    to.frame.set_bounds(clear, area);
                    to.frame.set_bounds(save, area);
                    let drawn = to.copy_aside(area)?;
                    let (shown, hidden) = if inverted { (save.layer, drawn) } else { (drawn, save.layer) };
                    to.add_effect(area, EffectPaint::Mix(Mix { mask: clear.layer, shown, hidden }));
                    to.pool.give_back(drawn);
                }
                to.pool.give_back(save.layer);
                to.pool.give_back(clear.layer);
            }
        }
        Ok(())
    }

    /// The latest push that has had no pop, and its kind.
    pub(super) fn unclosed(&self) -> Option<(usize, &'static str)> {
        self.0.last().map(|scope| (scope.push, scope.kind))
    }
}

/// Goes on to draw into a new layer, starting with a quad whose bounds are not known yet.
fn begin_pending(to: &mut Target, ink: Ink, paint: Paint) -> Result<Mark, Fault> {
    to.begin_layer(1)?;
    let mark = to.frame.mark();
    to.add(PixelRect::default(), ink, paint);
    Ok(mark)
}
