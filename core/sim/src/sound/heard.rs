use verbatick_ecs::{Entity, World};
use verbatick_math::{Vec2, clamp};

use super::cue::RecentSounds;
use super::{Buses, Music, Sound, SoundLoop};
use crate::rules::Design;
use crate::slots::Lead;
use crate::{Camera, CameraOutput, Handle, RealTime, Symbol, Time, Transform, WorldTransform};

const LOUDEST: f32 = 16.0;
const FASTEST: f32 = 16.0;
const LONGEST_FADE: f32 = 60.0;
/// The share of its range within which a sound is at its full volume.
const NEAR: f32 = 0.25;

/// What one player should be hearing: to a mixer what a draw list is to a backend. Every number in it is finite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// How many ticks are complete. This and the other ticks here count as [`Sim::tick`](crate::Sim::tick) does.
    pub tick: u64,
    /// Ticks a second.
    pub tick_rate: u32,
    /// How many ticks back `cues` reaches.
    pub span: u64,
    /// The recent cues, oldest first, each with the count as it was sent. All of the last tick's are
    /// here, and up to [`Heard::EARLIER_CUES`] earlier ones.
    pub cues: Vec<(u64, HeardSound)>,
    /// The loops, in entity order.
    pub loops: Vec<(Entity, HeardSound)>,
    /// The music. Absent if it was changed after [`SOUND`](crate::SOUND), and so has yet to settle.
    pub music: Option<HeardMusic>,
    /// The buses.
    pub buses: Buses,
}

/// A cue or a loop, from where the listener is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeardSound {
    /// The asset.
    pub file: Handle<Sound>,
    /// Its bus.
    pub bus: Symbol,
    /// Its volume, faded by distance, before any bus.
    pub gain: f32,
    /// From −1, the left, to 1, the right.
    pub pan: f32,
    /// Its pitch, times the speed of play if it follows that. At 0 it holds its place.
    pub speed: f32,
}

/// The last change of [`Music`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeardMusic {
    /// The asset, or none for silence.
    pub file: Option<Handle<Sound>>,
    /// Its volume, before any bus.
    pub gain: f32,
    /// The seconds that the change takes.
    pub fade: f32,
    /// Whether it repeats.
    pub looping: bool,
    /// How many ticks were complete as it began.
    pub since: u64,
}

impl Heard {
    /// The file of each of its cues and loops, and of its music, audible or not.
    pub fn files(&self) -> impl Iterator<Item = Handle<Sound>> {
        let sounds = self.cues.iter().map(|(_, cue)| cue).chain(self.loops.iter().map(|(_, sound)| sound));
        sounds.map(|sound| sound.file).chain(self.music.and_then(|music| music.file))
    }

    /// The most cues from before the last tick that a world remembers.
    pub const EARLIER_CUES: usize = 512;

    /// What `player` hears, between ticks.
    pub fn of(world: &World, player: usize) -> Self {
        let (time, listener) = (Time::of(world), Listener::of(world, player));
        let earlier = world.resource::<RecentSounds>().0.iter().map(|(tick, sound)| (*tick, sound));
        let latest = world.events::<Sound>().map(|sound| (time.tick().saturating_sub(1), sound));
        let loops = world.query::<(Entity, &SoundLoop)>().into_iter().map(|(entity, sound)| {
            let heard = listener.hear(&sound.as_sound(world.get(entity).map(WorldTransform::position)));
            let scale = if world.has::<RealTime>(entity) { 1.0 } else { time.scale() };
            (entity, HeardSound { speed: within(heard.speed * scale, 0.0, FASTEST), ..heard })
        });
        let Music { file, volume, fade, looping, since } = *world.resource();
        let fade = within(fade, 0.0, LONGEST_FADE);
        let in_run = |tick| Lead::run_tick(world, tick);
        Self {
            tick: in_run(time.tick()),
            tick_rate: time.tick_rate(),
            span: RecentSounds::span(time),
            cues: earlier.chain(latest).map(|(tick, sound)| (in_run(tick), listener.hear(sound))).collect(),
            loops: loops.collect(),
            music: since.map(|since| HeardMusic { file, gain: gain(volume), fade, looping, since: in_run(since) }),
            buses: world.resource::<Buses>().clone(),
        }
    }
}

struct Listener {
    pose: Transform,
    /// The world units that the view spans. It goes by the design, so that a wider window sounds the same.
    extent: Vec2,
}

impl Listener {
    fn of(world: &World, player: usize) -> Self {
        let design = world.resource::<Design>().view_size;
        let cameras = world.query::<(&Camera, &WorldTransform)>().into_iter();
        let on_screen = cameras.filter(|(camera, _)| matches!(camera.output, CameraOutput::Viewport(_)));
        match on_screen.min_by_key(|(camera, _)| usize::from(camera.player) != player) {
            Some((camera, pose)) => Self { pose: pose.get().with_scale(Vec2::ONE), extent: design / camera.zoom },
            None => Self { pose: Transform::at(crate::camera::view_size(world) * 0.5), extent: design },
        }
    }

    fn hear(&self, sound: &Sound) -> HeardSound {
        let (nearness, side) = sound.position.map_or((1.0, 0.0), |position| {
            let (offset, range) = (self.pose.to_inner(position), sound.range.unwrap_or(self.extent.length()));
            let nearness = if range > 0.0 { (1.0 - offset.length() / range) / (1.0 - NEAR) } else { 0.0 };
            (within(nearness, 0.0, 1.0), offset.x / self.extent.x)
        });
        HeardSound {
            file: sound.file,
            bus: sound.bus,
            gain: gain(sound.volume) * nearness,
            pan: within(sound.pan + side, -1.0, 1.0),
            speed: within(sound.pitch, 1.0 / FASTEST, FASTEST),
        }
    }
}

/// A volume, kept to what can be mixed.
pub(super) fn gain(volume: f32) -> f32 {
    within(volume, 0.0, LOUDEST)
}

fn within(value: f32, low: f32, high: f32) -> f32 {
    clamp(if value.is_nan() { 0.0 } else { value }, low, high)
}
