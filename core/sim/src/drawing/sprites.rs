//! From a [`Sprite`] to its command.

use verbatick_draw::{self as draw, Command, Material, TiledSprite};
use verbatick_ecs::World;
use verbatick_math::{Affine2, Rect, Vec2, vec2};

use super::batch::Place;
use super::canvas::{Canvas, MOST_COMMANDS, WORLD};
use super::loaded::CLEAR;
use crate::particles::{Sight, show_particles};
use crate::{Parallax, Sprite, SpriteMaterial, TileFrames, WorldTransform};

impl Canvas {
    pub(super) fn push_entities(&mut self, world: &World) {
        let sprites = world.query::<(&Sprite, &WorldTransform, Option<&SpriteMaterial>)>();
        for (sprite, transform, material) in sprites.without::<Parallax>().without::<TileFrames>() {
            if !(self.shot.layers.0..=self.shot.layers.1).contains(&sprite.layer) {
                continue;
            }
            let pose = self.pose(transform);
            let depth = if sprite.y_sort { sprite.depth + pose.position.y } else { sprite.depth };
            let place = Place { layer: sprite.layer, depth, scope: None };
            if material.is_some() || sprite.tiled || sprite.packing.is_some() {
                self.push_boxed(sprite, pose.to_affine(), material, place);
            } else if let Some((whole, _)) = self.shown(sprite, pose.to_affine(), self.visible) {
                self.push(WORLD, place, whole.into());
            }
        }
        self.push_particles(world);
    }

    fn push_particles(&mut self, world: &World) {
        let sight = Sight { shot: self.shot, visible: self.visible, fraction: self.fraction };
        show_particles(world, sight, |effect, cloud| {
            let image = effect.image.map(|image| self.loaded.image(Some(image)));
            let particles = cloud(image.map_or(Vec2::ONE, |(_, size)| size));
            if !particles.is_empty() {
                let mut batch =
                    draw::Particles::dots([]).frames(&*effect.frames).filter(self.filter).blend(effect.blend);
                (batch.image, batch.particles) = (image.map(|(id, _)| id), particles);
                self.push(WORLD, Place { layer: effect.layer, depth: effect.depth, scope: None }, batch.into());
            }
        });
    }

    /// Kept out of the loop, so that the usual sprite goes from registers straight to its place in the list.
    #[inline(never)]
    pub(super) fn push_boxed(
        &mut self,
        sprite: &Sprite,
        transform: Affine2,
        material: Option<&SpriteMaterial>,
        place: Place,
    ) {
        let material = material.map(|given| self.material_of(given));
        self.push_sprite(WORLD, place, sprite, transform, material);
    }

    pub(super) fn push_sprite(
        &mut self,
        batch: usize,
        place: Place,
        sprite: &Sprite,
        transform: Affine2,
        material: Option<Material>,
    ) {
        let shown = self.shown_in(batch);
        if let Some(packing) = sprite.packing.filter(|_| sprite.tiled && material.is_none())
            && let Some((whole, picture_size)) = self.shown(sprite, transform, shown)
        {
            let scale = (whole.rect.max / picture_size).min(Vec2::ONE);
            self.push_copies(batch, place, packing.repeat(whole, whole.rect, scale, shown));
        } else if let Some(command) = self.command_for(sprite, transform, material, shown) {
            self.push(batch, place, command);
        }
    }

    /// One tiled command cannot leave the gaps of a trimmed picture, so each copy is a sprite.
    pub(super) fn push_copies(
        &mut self,
        batch: usize,
        place: Place,
        copies: impl Iterator<Item = Option<draw::Sprite>>,
    ) {
        for copy in copies.take(MOST_COMMANDS + 1) {
            match copy {
                _ if self.count > MOST_COMMANDS => break,
                Some(copy) => self.push(batch, place, copy.into()),
                // It counts all the same, so that the limit bounds this loop.
                None => self.count += 1,
            }
        }
    }

    fn material_of(&mut self, given: &SpriteMaterial) -> Material {
        let material = self.material(given.shader.name());
        let material =
            given.uniforms.iter().fold(material, |material, (name, value)| material.uniform(name, value.clone()));
        given.textures.iter().fold(material, |material, (name, image)| material.texture(name, self.image(*image)))
    }

    /// As [`Canvas::whole`], unless it is hidden, lies outside `shown`, or shows a camera's image that is not drawn yet.
    #[inline(always)]
    fn shown(&mut self, sprite: &Sprite, transform: Affine2, shown: Rect) -> Option<(draw::Sprite, Vec2)> {
        if !sprite.visible {
            return None;
        }
        let (whole, source_size) = self.whole(sprite, transform);
        let bounds = bounds_under(whole.transform, whole.rect);
        // What is not finite goes on, to be refused by name when the frame is prepared.
        ((bounds.overlaps(shown) || !bounds.is_finite()) && whole.image != CLEAR).then_some((whole, source_size))
    }

    #[inline(always)]
    pub(super) fn command_for(
        &mut self,
        sprite: &Sprite,
        transform: Affine2,
        material: Option<Material>,
        shown: Rect,
    ) -> Option<Command> {
        let (whole, source_size) = self.shown(sprite, transform, shown)?;
        let unpacked = || sprite.packing.map_or(whole, |packing| packing.unpack(whole));
        Some(match material {
            Some(material) => unpacked().material(material).into(),
            None if sprite.packing.is_some() => unpacked().into(),
            None if sprite.tiled && sprite.image.is_some() && whole.rect.max.cmpgt(source_size).any() => {
                let tiled = TiledSprite::new(whole.image, whole.rect).source(whole.source).transform(whole.transform);
                let scale = (whole.rect.max / source_size).min(Vec2::ONE);
                tiled.scale(scale).tint(whole.tint).filter(whole.filter).blend(whole.blend).into()
            }
            None => whole.into(),
        })
    }

    /// The sprite stretched over its size; and the size of its picture.
    pub(super) fn plain(&mut self, sprite: &Sprite, transform: Affine2) -> (draw::Sprite, Vec2) {
        let (whole, picture_size) = self.whole(sprite, transform);
        (sprite.packing.map_or(whole, |packing| packing.unpack(whole)), picture_size)
    }

    /// As [`Canvas::plain`], but not yet unpacked, and so with its top-left corner at the origin.
    #[inline(always)]
    pub(super) fn whole(&mut self, sprite: &Sprite, transform: Affine2) -> (draw::Sprite, Vec2) {
        let (image, image_size) = self.loaded.image(sprite.image);
        let (source, source_size) = match sprite.packing {
            None => (sprite.source, sprite.source.map_or(image_size, Rect::size)),
            Some(packing) => (sprite.source.or(Some(Rect { min: Vec2::ZERO, max: image_size })), packing.whole_size),
        };
        let size = sprite.size.unwrap_or(source_size);
        let flip = vec2(if sprite.flip_x { -1.0 } else { 1.0 }, if sprite.flip_y { -1.0 } else { 1.0 });
        let corner = transform.transform_point2((Vec2::splat(0.5) - flip * 0.5 - sprite.anchor) * size);
        let transform =
            Affine2::from_cols(transform.matrix2.x_axis * flip.x, transform.matrix2.y_axis * flip.y, corner);
        let plain = draw::Sprite::new(image, Rect { min: Vec2::ZERO, max: size }).source(source).transform(transform);
        (plain.tint(sprite.tint).filter(sprite.filter.unwrap_or(self.filter)).blend(sprite.blend), source_size)
    }
}

/// The upright rectangle around a transformed one.
#[inline]
pub(super) fn bounds_under(transform: Affine2, rect: Rect) -> Rect {
    let reach =
        transform.matrix2.x_axis.abs() * rect.width().abs() + transform.matrix2.y_axis.abs() * rect.height().abs();
    Rect::centered(transform.transform_point2(rect.center()), reach)
}
