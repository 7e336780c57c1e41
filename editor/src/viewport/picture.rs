//! The game's own picture, moved into its part of the window.

use verbatick_core::FrameBuilder;
use verbatick_draw::{Color, Command, DrawList, ImageId, Pass, PassKind, RenderTarget, Shape, Sprite};
use verbatick_math::{Affine2, Rect, Vec2};

use super::lens::Lens;
use crate::paint::our_color;
use crate::run::Run;
use crate::session::Session;
use crate::style::WELL;

/// How far through the last tick the world is shown.
pub(super) fn fraction(session: &Session) -> f32 {
    session.run.as_ref().map_or(1.0, Run::fraction)
}

/// The last picture, and all that it depends on.
#[derive(Default)]
pub(super) struct Picture(Option<(((u64, u64), Lens, f32, Option<f32>, f32), DrawList)>);

impl Picture {
    /// In the window's pixels, of which a point has `scale`. With the points in a unit of the game's view, it is through the
    /// game's cameras.
    pub(super) fn of(
        &mut self,
        session: &Session,
        frames: &mut FrameBuilder,
        (lens, scale): (Lens, f32),
        game_unit: Option<f32>,
    ) -> Result<&DrawList, String> {
        let (sim, fraction) = (session.sim(), fraction(session));
        let key = (session.revision(), lens, scale, game_unit, fraction);
        if let Some(kept) = self.0.take().filter(|(known, _)| *known == key) {
            return Ok(&self.0.insert(kept).1);
        }
        let (game, unit) = match game_unit {
            Some(unit) => (frames.build(sim, 0, fraction), unit * scale),
            None => (frames.build_free(sim, lens.frame, lens.area.size(), fraction), scale),
        };
        let mut game = game.map_err(|error| error.to_string())?;
        let mut list = DrawList::new(Vec2::ONE, our_color(WELL));
        list.add_pass(PassKind::Ui, Affine2::IDENTITY).push(Shape::rect(pixels(&lens, scale), game.background));
        let passes = std::mem::take(&mut game.passes);
        let passes = match game.presentation.world_scale {
            Some(density) => coarsened(passes, &game, density),
            None => passes,
        };
        let place = |mut pass: Pass| {
            if game_unit.is_none() {
                pass.viewport = pass.viewport.filter(|_| pass.target.is_some());
            }
            // A backend refuses a whole frame for one of these, and a slip in the inspector must not end the editor.
            pass.commands.retain(|command| match command {
                Command::Sprite(sprite) => sprite.transform.is_finite() && sprite.rect.is_finite(),
                Command::TiledSprite(sprite) => sprite.transform.is_finite() && sprite.rect.is_finite(),
                _ => true,
            });
            placed(pass, &lens, scale, unit)
        };
        list.passes.extend(passes.into_iter().map(place));
        list.passes.retain(|pass| pass.transform.is_finite());
        list.fonts = game.fonts;
        Ok(&self.0.insert((key, list)).1)
    }
}

fn pixels(lens: &Lens, scale: f32) -> Rect {
    Rect { min: (lens.area.min * scale).round(), max: (lens.area.max * scale).round() }
}

/// A pass of a view that fills the lens's area, with `unit` pixels to each of its units.
pub(super) fn placed(mut pass: Pass, lens: &Lens, scale: f32, unit: f32) -> Pass {
    if pass.target.is_none() {
        let whole = pixels(lens, scale);
        let part = pass.viewport.map_or(whole, |part| enlarged(part, unit).translated(whole.min));
        let seen = Rect { min: part.min.max(whole.min), max: part.max.min(whole.max) };
        pass.transform =
            Affine2::from_scale_angle_translation(Vec2::splat(unit), 0.0, part.min - seen.min) * pass.transform;
        pass.viewport = Some(seen);
    }
    pass
}

fn enlarged(rect: Rect, factor: f32) -> Rect {
    Rect { min: rect.min * factor, max: rect.max * factor }
}

/// A list's resolution is for the whole window, so a game that draws its world more coarsely gets images for that.
fn coarsened(passes: Vec<Pass>, game: &DrawList, density: f32) -> Vec<Pass> {
    let size = (game.view_size * density - 1.0 / 64.0).ceil().max(Vec2::ONE);
    let is_coarse = |pass: &Pass| pass.kind == PassKind::World && pass.target.is_none();
    let (mut passes, mut done, mut runs) = (passes.into_iter().peekable(), Vec::new(), 0);
    while let Some(mut pass) = passes.next() {
        if !is_coarse(&pass) {
            done.push(pass);
            continue;
        }
        let image = ImageId::of(&format!("verbatick.editor.world {runs}"));
        let background = if runs == 0 { game.background } else { Color::TRANSPARENT };
        pass.target = Some(RenderTarget::new(image, size.as_uvec2()).background(background));
        pass.transform = Affine2::from_scale(Vec2::splat(density)) * pass.transform;
        pass.viewport = pass.viewport.map(|part| enlarged(part, density));
        done.push(pass);
        if !passes.peek().is_some_and(is_coarse) {
            let mut shown = Pass::new(PassKind::Ui, Affine2::IDENTITY);
            shown.push(
                Sprite::new(image, Rect { min: Vec2::ZERO, max: size / density }).filter(game.presentation.upscale),
            );
            done.push(shown);
            runs += 1;
        }
    }
    done
}
