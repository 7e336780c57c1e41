//! The systems. They write only what has changed, so a game without sound keeps its hashes and its shared pages.

use verbatick_ecs::{Entity, EventReader, Res, World};

use super::buses::BusNames;
use super::cue::RecentSounds;
use super::{Buses, Music, Sound, SoundLoop, Soundscape};
use crate::error::describe;
use crate::{Assets, Error};

pub(super) fn settle_sound(world: &mut World) -> Result<(), Error> {
    let blame = |world: &World, entity: Entity, component: &str, cause: String| {
        Error::invalid(format!("{}: {component}: {cause}", describe(entity, world.name(entity))))
    };
    RecentSounds::update(world);

    let fresh = world.query::<(Entity, &Soundscape)>().into_iter().filter(|(_, soundscape)| !soundscape.applied);
    for (entity, soundscape) in fresh.map(|(entity, soundscape)| (entity, soundscape.clone())).collect::<Vec<_>>() {
        BusNames::check_levels(world, &soundscape.buses)
            .and_then(|()| {
                soundscape.sounds.iter().try_for_each(|sound| check(sound, world.resource(), world.resource()))
            })
            .map_err(|cause| blame(world, entity, "soundscape", cause))?;
        soundscape.apply(world);
        world.insert(entity, Soundscape { applied: true, ..soundscape });
    }

    for (entity, sound) in world.query::<(Entity, &SoundLoop)>() {
        check(&sound.as_sound(None), world.resource(), world.resource())
            .map_err(|cause| blame(world, entity, "sound_loop", cause))?;
    }
    BusNames::check_levels(world, &world.resource::<Buses>().0).map_err(Error::invalid)?;
    if world.resource::<Music>().since.is_none() {
        world.resource_mut::<Music>().since = Some(world.tick());
    }
    Ok(())
}

pub(super) fn check_sounds(sounds: EventReader<Sound>, buses: Res<BusNames>, assets: Res<Assets>) -> Result<(), Error> {
    sounds.iter().try_for_each(|sound| check(sound, &buses, &assets)).map_err(Error::invalid)
}

fn check(sound: &Sound, buses: &BusNames, assets: &Assets) -> Result<(), String> {
    if sound.file.name().is_empty() {
        return Err("a sound needs a file".into());
    }
    buses.check(sound.bus, assets).map_err(|cause| format!("the sound {:?}: {cause}", sound.file))
}
