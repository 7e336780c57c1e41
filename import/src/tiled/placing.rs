//! From an object of a map to one of a level.

use std::f32::consts::FRAC_PI_2;

use verbatick_core::{Collider, MapLayer, SceneObject, Shape, Sprite, TileFrame, TileFrames};
use verbatick_draw::{Color, Tile, TileLayout};
use verbatick_ecs::to_value;
use verbatick_math::{Affine2, Rect, Vec2, vec2};

use super::geometry::Geometry;
use super::loader::Loader;
use super::objects::{Form, Object};
use super::outlines::{self, Surface};
use super::properties;
use super::tileset::Tileset;
use crate::walk::At;

/// What an object takes from its layer.
pub(super) struct Setting<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) layer: &'a MapLayer,
    pub(super) surface: Surface,
    /// Whether what is lower is in front, rather than what is later.
    pub(super) top_down: bool,
}

/// The object, which is the `index`th of its layer, and its outline.
pub(super) fn place(
    loader: &mut Loader,
    (mut object, at): (Object, &At),
    index: usize,
    setting: &Setting,
) -> Option<(SceneObject, Option<Shape>)> {
    let mut placed = SceneObject::default();
    placed.angle = object.degrees.to_radians();
    let (around, shape) = match object.form.clone() {
        Form::Tile(set, id, tile) => {
            if let Some(own) = set.tiles.get(&id) {
                let shapes: u64 = own.colliders.iter().map(|collider| 512 + outlines::weight(&collider.shape)).sum();
                loader.spend(0, at)?;
                loader.spend(properties::weight(&own.properties) + shapes + 512 * own.animation.len() as u64, at)?;
                object.properties = own.properties.clone().into_iter().chain(object.properties).collect();
                if object.class.is_empty() {
                    object.class.clone_from(&own.class);
                }
            }
            let around = dress(loader, &mut placed, &object, (&set, id, tile), setting)?;
            (around, Some(Shape::rect(placed.size.x, placed.size.y)).filter(|shape| shape.check().is_ok()))
        }
        _ => {
            let (around, shape) = outlines::of_object(&object, setting.geometry.projection.matrix2);
            placed.size = around.size();
            (around, shape)
        }
    };
    let anchor = setting.layer.offset + setting.geometry.projection.transform_point2(object.position);
    placed.position = anchor + outlines::turn(object.degrees) * around.center() + 0.0;
    if !(placed.position.is_finite() && placed.size.is_finite()) {
        return at.refuse(|| "this object is too large, or too far away".into());
    }
    if let Some(sprite) = &mut placed.sprite {
        sprite.y_sort = setting.top_down;
        sprite.depth = if setting.top_down { anchor.y - placed.position.y } else { index as f32 };
    }
    let surface = setting.surface.with(&object.properties);
    if placed.collider.is_none() && placed.children.is_empty() && surface.is_asked_for() {
        placed.collider = shape.clone().map(|shape| surface.applied_to(Collider::new(shape)));
    }
    placed.name = Some(object.name).filter(|name| !name.is_empty());
    (placed.prefab, placed.properties) = (object.class, object.properties.into_iter().collect());
    Some((placed, shape))
}

/// Gives a tile object its sprite and colliders, and says what it covers from its position, before it is turned.
fn dress(
    loader: &Loader,
    placed: &mut SceneObject,
    object: &Object,
    (set, id, tile): (&Tileset, u32, Tile),
    Setting { geometry, layer, surface, .. }: &Setting,
) -> Option<Rect> {
    let (own, (image, source)) = (set.tiles.get(&id), set.picture(loader, id)?);
    let size = Vec2::select(object.size.cmpeq(Vec2::ZERO), source.size(), object.size.abs());
    let stretch = size / source.size();
    let scale = if set.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
    let alignment =
        set.alignment.unwrap_or(vec2(if geometry.layout == TileLayout::Isometric { 0.5 } else { 0.0 }, 1.0));
    let mut flips = tile.flips();
    if tile.is_diagonal() {
        (placed.angle, flips) = (placed.angle + FRAC_PI_2, (flips.1, !flips.0));
    }
    placed.size = source.size() * scale;

    let frame = |(id, length): &(u32, u32)| {
        set.picture(loader, *id).map(|(image, source)| TileFrame::new(image.image, source, *length))
    };
    let frames: Vec<_> = own.iter().flat_map(|own| &own.animation).filter_map(frame).collect();
    let (image, shown) = frames.first().map_or((image.image, source), |first| (first.image, first.source));
    let opacity = object.opacity.unwrap_or(1.0);
    let tint = Color { a: (f32::from(layer.tint.a) * opacity).round() as u8, ..layer.tint };
    let mut sprite =
        Sprite::new(image).with_source(shown).with_size(placed.size).with_tint(tint).with_blend(layer.blend);
    (sprite.flip_x, sprite.flip_y, sprite.visible) = (flips.0, flips.1, layer.visible && !object.hidden);
    placed.sprite = Some(sprite);
    if frames.len() > 1 {
        placed.components.push(("verbatick.tile_frames".into(), to_value(&TileFrames::from_iter(frames)).ok()?));
    }

    let surface = surface.with(&object.properties);
    let signs = Vec2::select([flips.0, flips.1].into(), Vec2::NEG_ONE, Vec2::ONE);
    let to_object = Affine2::from_scale(scale * signs) * Affine2::from_translation(-0.5 * source.size());
    let shapes = own.iter().flat_map(|own| &own.colliders).filter(|_| !surface.is_refused());
    let colliders = shapes.map(|collider| surface.applied_to(collider.transformed(to_object)));
    let mut colliders = colliders.filter(|collider| collider.shape.check().is_ok());
    placed.collider = colliders.next();
    placed.children.extend(colliders.map(|collider| {
        let mut child = SceneObject::default();
        (child.name, child.collider) = (Some("collider".into()), Some(collider));
        child
    }));
    Some(Rect::centered((0.5 - alignment) * size + set.offset * scale, size))
}
