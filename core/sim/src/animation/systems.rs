//! Both systems read first and write only what changes, so that still sprites stay shared with snapshots.

use std::sync::Arc;

use verbatick_ecs::{Commands, Entity, EventWriter, Has, Name, Query, Res, With, Without};
use verbatick_math::{Vec2, vec2};

use super::{Animation, AnimationEvent, AnimationFinished};
use crate::assets::Timeline;
use crate::error::describe;
use crate::machine::with_entity_list;
use crate::{Assets, Error, Handle, RealTime, Sheet, Sprite, Symbol, Time};

/// The most frame events in a tick, from all animations together.
const MOST_EVENTS: u32 = 1_000_000;

/// Finds sheets, and remembers the last, which neighbours tend to share.
struct Sheets<'a> {
    assets: &'a Assets,
    last: Option<(Handle<Sheet>, Arc<Sheet>)>,
}

impl Sheets<'_> {
    fn find(&mut self, handle: Handle<Sheet>) -> Result<&Sheet, String> {
        let found = match self.last.take() {
            Some(same) if same.0 == handle => same,
            _ => (handle, self.assets.sheet(handle).map_err(|error| error.to_string())?),
        };
        Ok(&self.last.insert(found).1)
    }
}

fn find_clip(sheet: &Sheet, handle: Handle<Sheet>, name: Symbol) -> Result<&Timeline, String> {
    let clip = sheet.find_clip(name).map_err(|cause| format!("sheet {handle:?} has {cause}"))?;
    clip.check().map_err(|cause| format!("sheet {handle:?}: clip {name:?} {cause}"))?;
    Ok(clip)
}

fn blame(entity: Entity, names: &Query<&Name>, cause: &str) -> Error {
    Error::invalid(format!("{}: {cause}", describe(entity, names.get(entity).map(Name::as_str))))
}

pub(super) fn advance_animations(
    mut animations: Query<(Entity, &mut Animation, Has<RealTime>)>,
    names: Query<&Name>,
    assets: Res<Assets>,
    time: Time,
    mut marks: EventWriter<AnimationEvent>,
    mut endings: EventWriter<AnimationFinished>,
) -> Result<(), Error> {
    let ticks_of = |speed: f32, real: bool| f64::from(speed) * if real { 1.0 } else { f64::from(time.scale()) };
    let (mut sheets, mut sent) = (Sheets { assets: &assets, last: None }, 0);
    let mut advance = |entity: Entity, animation: &mut Animation, real: bool| {
        if !animation.speed.is_finite() {
            return Err(format!("its animation's speed is {}; it must be a finite number", animation.speed));
        }
        let clip = animation.clip;
        let timeline = find_clip(sheets.find(animation.sheet())?, animation.sheet(), clip)?;
        animation.advance(timeline, ticks_of(animation.speed, real), time.tick_rate().into(), |frame| {
            for name in timeline.events_on(frame) {
                if sent == MOST_EVENTS {
                    return Err(format!("animations would send over {MOST_EVENTS} events in a tick"));
                }
                sent += 1;
                marks.send(AnimationEvent { entity, clip, frame, name });
            }
            Ok(())
        })?;
        if animation.is_finished() {
            endings.send(AnimationFinished { entity, clip });
        }
        Ok(())
    };
    with_entity_list(|moving| {
        let found = animations.iter().filter(|(_, animation, real)| !animation.rests(ticks_of(animation.speed, *real)));
        moving.extend(found.map(|(entity, ..)| entity));
        for &entity in moving.iter() {
            if let Some((_, animation, real)) = animations.get_mut(entity) {
                advance(entity, animation, real).map_err(|cause| blame(entity, &names, &cause))?;
            }
        }
        Ok(())
    })
}

pub(super) fn add_animated_sprites(bare: Query<Entity, (With<Animation>, Without<Sprite>)>, mut commands: Commands) {
    for entity in &bare {
        commands.insert(entity, Sprite::default());
    }
}

pub(super) fn show_frames(
    animations: Query<(Entity, &Animation)>,
    mut sprites: Query<&mut Sprite>,
    names: Query<&Name>,
    assets: Res<Assets>,
) -> Result<(), Error> {
    let mut sheets = Sheets { assets: &assets, last: None };
    for (entity, animation) in &animations {
        let Some(sprite) = sprites.get(entity) else { continue };
        let sheet = sheets.find(animation.sheet()).map_err(|cause| blame(entity, &names, &cause))?;
        let cell = cell_shown(sheet, animation).map_err(|cause| blame(entity, &names, &cause))?;
        let wanted =
            (Some(sheet.image_of(cell)), Some(sheet.frame(cell)), sheet.packing(cell), anchor_on(sheet, cell, sprite));
        if (sprite.image, sprite.source, sprite.packing, sprite.anchor) != wanted
            && let Some(sprite) = sprites.get_mut(entity)
        {
            (sprite.image, sprite.source, sprite.packing, sprite.anchor) = wanted;
        }
    }
    Ok(())
}

pub(super) fn cell_shown(sheet: &Sheet, animation: &Animation) -> Result<[u32; 2], String> {
    if animation.clip.is_empty() {
        return Ok([0, 0]);
    }
    let clip = find_clip(sheet, animation.sheet(), animation.clip)?;
    Ok(clip.cells()[clip.frame_at(animation.step(clip)?) as usize])
}

/// The anchor that the sprite should have while it shows `cell`.
pub(super) fn anchor_on(sheet: &Sheet, cell: [u32; 2], sprite: &Sprite) -> Vec2 {
    // A sprite flips in place, and a frame must flip about its pivot.
    let mirror = |share: f32, flipped: bool| if flipped { 1.0 - share } else { share };
    sheet.anchor(cell).map_or(sprite.anchor, |at| vec2(mirror(at.x, sprite.flip_x), mirror(at.y, sprite.flip_y)))
}
