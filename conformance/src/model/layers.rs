//! What passes, clips, groups and transforms mean.

use verbatick_draw::{
    Blend, Clip, ClipShape, Color, Command, Filter, Image, ImageId, Pass, PassKind, Scaling, Shape, Sprite,
};
use verbatick_math::{Affine2, Rect, UVec2, Vec2, max};

use super::{Channels, Model, PLACEMENT, every_pixel, premultiplied, sample};
use crate::scene::Scene;

/// A model's pixels, to be drawn as an image.
#[derive(Clone)]
pub(super) struct Picture {
    image: Image,
    /// Each pixel's doubt, in all its channels.
    doubts: Image,
}

impl Model {
    pub(crate) fn of(scene: &Scene) -> Self {
        let (size, view_size, presentation) = (scene.size, scene.list.view_size, scene.list.presentation);
        let (fit, step) = ((size.as_vec2() / view_size).min_element(), presentation.world_scale.unwrap_or(1.0));
        let scale = if presentation.scaling == Scaling::Whole && fit >= step { fit - fit % step } else { fit };
        let corner = ((size.as_vec2() - (view_size * scale).round()) / 2.0).floor();
        let view = Rect { min: corner, max: corner + view_size * scale };
        let mut output = Self { unit: scale, clips: vec![view], ..Self::filled(size, Color::BLACK) };
        output.fill(view, premultiplied(scene.list.background, Blend::Alpha));

        let (mut targets, mut background) = (std::collections::BTreeMap::new(), scene.list.background);
        let mut passes = scene.list.passes.iter().peekable();
        let in_world = |pass: &&Pass| pass.kind == PassKind::World && pass.target.is_none();
        while let Some(pass) = passes.next() {
            if let Some(target) = pass.target {
                let model = targets.entry(target.image).or_insert_with(|| Self::filled(target.size, target.background));
                model.targets = output.targets.clone();
                model.pass(pass, scene);
                output.targets.insert(target.image, model.to_picture());
                continue;
            }
            match presentation.world_scale.filter(|_| in_world(&pass)) {
                Some(unit) => {
                    let blank = Self::filled((view_size * unit).ceil().as_uvec2(), background);
                    let mut world = Self { unit, targets: output.targets.clone(), ..blank };
                    world.pass(pass, scene);
                    std::iter::from_fn(|| passes.next_if(in_world)).for_each(|pass| world.pass(pass, scene));
                    let rect = Rect { min: corner, max: corner + world.size.as_vec2() * scale / unit };
                    let sprite = Sprite::new(ImageId::of("world"), rect).filter(presentation.upscale);
                    output.blend = Blend::Alpha;
                    output.picture(&sprite, Affine2::IDENTITY, &world.to_picture());
                }
                None => output.pass(pass, scene),
            }
            background = Color::TRANSPARENT;
        }
        output
    }

    fn filled(size: UVec2, color: Color) -> Self {
        let pixels = vec![(premultiplied(color, Blend::Alpha), 0.0); size.element_product() as usize];
        let clips = vec![Rect { min: Vec2::ZERO, max: size.as_vec2() }];
        Self { size, pixels, clips, unit: 1.0, blend: Blend::Alpha, targets: Default::default() }
    }

    /// Like this one, with nothing drawn.
    pub(super) fn blank(&self) -> Self {
        Self { pixels: vec![([0.0; 4], 0.0); self.pixels.len()], blend: Blend::Alpha, ..self.clone() }
    }

    fn fill(&mut self, rect: Rect, color: Channels) {
        for (at, pixel) in every_pixel(UVec2::ZERO, self.size).zip(&mut self.pixels) {
            pixel.0 = if rect.contains(at.as_vec2() + 0.5) { color } else { pixel.0 };
        }
    }

    pub(super) fn index(&self, at: UVec2) -> usize {
        (at.y * self.size.x + at.x) as usize
    }

    fn pass(&mut self, pass: &Pass, scene: &Scene) {
        let view = self.clips[0];
        let in_pixels = |rect: Rect| Rect { min: rect.min * self.unit, max: rect.max * self.unit }.translated(view.min);
        let viewport = pass.viewport.map_or(view, in_pixels);
        self.clips = vec![viewport, view];
        let to_pixels = Affine2::from_scale_angle_translation(Vec2::splat(self.unit), 0.0, viewport.min.round());
        self.until_pop(&mut pass.commands.iter(), to_pixels * pass.transform, scene);
        self.clips = vec![view];
    }

    fn until_pop(&mut self, commands: &mut std::slice::Iter<Command>, camera: Affine2, scene: &Scene) {
        while let Some(command) = commands.next() {
            match command {
                Command::PopClip | Command::PopGroup | Command::PopTransform => return,
                Command::PushTransform(transform) => self.until_pop(commands, camera * *transform, scene),
                Command::PushClip(clip) => self.clip(clip, commands, camera, scene),
                Command::PushGroup(group) => {
                    let mut inner = self.blank();
                    inner.until_pop(commands, camera, scene);
                    let tint = premultiplied(group.tint, group.blend);
                    self.blend = group.blend;
                    self.paint(self.clips[0], Affine2::IDENTITY, 0.0, |center| {
                        let (color, doubt) = inner.pixels[inner.index(center.as_uvec2())];
                        (std::array::from_fn(|i| color[i] * tint[i] / 255.0), doubt)
                    });
                }
                _ => self.command(command, camera, scene),
            }
        }
    }

    fn clip(&mut self, clip: &Clip, commands: &mut std::slice::Iter<Command>, camera: Affine2, scene: &Scene) {
        let shape: Command = match clip.shape.clone() {
            ClipShape::Rect(rect) if !clip.inverted && camera.x_axis.y == 0.0 && camera.y_axis.x == 0.0 => {
                let [a, b] = [rect.min, rect.max.max(rect.min)].map(|corner| camera.transform_point2(corner));
                self.clips.push(Rect::from_corners(a, b));
                self.until_pop(commands, camera, scene);
                self.clips.pop();
                return;
            }
            ClipShape::Rect(rect) => Shape::rect(rect, Color::WHITE).into(),
            ClipShape::Shape(shape) => shape.into(),
            ClipShape::Path(path) => path.into(),
            ClipShape::Sprite(sprite) => sprite.into(),
            ClipShape::Text(text) => text.into(),
            _ => unreachable!("the model knows every clip that a case uses"),
        };
        let (mut mask, before) = (self.blank(), self.pixels.clone());
        mask.command(&shape, camera, scene);
        self.until_pop(commands, camera, scene);

        for (((new, doubt), (old, old_doubt)), (mask, mask_doubt)) in
            self.pixels.iter_mut().zip(before).zip(mask.pixels)
        {
            let shown = if clip.inverted { 1.0 - mask[3] / 255.0 } else { mask[3] / 255.0 };
            let change = (0..4).map(|i| (new[i] - old[i]).abs()).fold(0.0, max) + *doubt + old_doubt;
            let rounding = if shown.fract() == 0.0 { 0.0 } else { 1.5 };
            *new = std::array::from_fn(|i| old[i] + (new[i] - old[i]) * shown);
            *doubt = old_doubt + (*doubt - old_doubt) * shown + change * mask_doubt / 255.0 + rounding;
        }
    }

    fn to_picture(&self) -> Picture {
        let image = |bytes: fn((UVec2, [u8; 4], u8)) -> [u8; 4]| {
            let bytes = self.clone().pixels().flat_map(bytes).collect();
            Image::from_premultiplied(self.size.x, self.size.y, bytes).expect("a model has a valid size")
        };
        Picture { image: image(|(_, pixel, _)| pixel), doubts: image(|(_, _, doubt)| [doubt; 4]) }
    }

    /// Draws a sprite of a picture, and carries its doubts along.
    pub(super) fn picture(&mut self, sprite: &Sprite, to_output: Affine2, picture: &Picture) {
        self.sprite(sprite, to_output, Some(&picture.image));
        let (from_output, nearby) = (to_output.inverse(), sprite.filter(Filter::Bilinear));
        self.paint(sprite.rect, to_output, PLACEMENT, |center| {
            let fraction = (from_output.transform_point2(center) - sprite.rect.min) / sprite.rect.size();
            ([0.0; 4], max(sample(&picture.doubts, sprite, fraction)[0], sample(&picture.doubts, &nearby, fraction)[0]))
        });
    }
}
