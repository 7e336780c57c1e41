use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::sync::Arc;

use verbatick_core::{AssetSource, Buses, Handle, Heard, HeardMusic, HeardSound, Problem, Sound, Symbol};
use verbatick_ecs::Entity;
use verbatick_math::max;

use crate::clip::Reader;
use crate::cues::{Played, thin_out};
use crate::library::{Library, LoadedSound};
use crate::output::Output;
use crate::voice::{Control, Levels, Voice};

const MOST_CUES: usize = 64;
const MOST_LOOPS: usize = 32;
/// Pieces of music that are still fading out.
const MOST_LEAVING: usize = 3;
/// Seconds; as short as a fade can be without a click.
const BRIEF_FADE: f32 = 0.02;
/// A rollback that moves the start of a piece by no more than this many seconds leaves it playing.
const MUSIC_SLACK: f64 = 0.25;

/// Turns what a player should be hearing into samples. The same calls give the same samples.
pub struct Mixer {
    output: Output,
    library: Library,
    buses: Buses,
    host: Buses,
    /// Absent until it has heard something, and after a silence.
    played: Option<Played>,
    cues: VecDeque<Playing>,
    loops: BTreeMap<(Entity, &'static str), Playing>,
    /// The last change of music that was acted on.
    change: Option<HeardMusic>,
    music: Option<Playing>,
    leaving: VecDeque<Playing>,
}

struct Playing {
    control: Arc<Control>,
    bus: Symbol,
    /// Before any bus.
    levels: Levels,
}

impl Mixer {
    /// A silent mixer, which reads files from `source` when it first needs them.
    pub fn new(source: Arc<dyn AssetSource>) -> Self {
        Self {
            output: Output::new(),
            library: Library::new(source),
            buses: Buses::default(),
            host: Buses::default(),
            played: None,
            cues: VecDeque::new(),
            loops: BTreeMap::new(),
            change: None,
            music: None,
            leaving: VecDeque::new(),
        }
    }

    /// Starts, changes and stops sounds, from the next sample on. Call it after each tick, frame or rollback.
    ///
    /// A jump of over half a second, either way, is taken for a seek, as if after [`Mixer::silence`].
    pub fn hear(&mut self, heard: &Heard) {
        if self.played.as_ref().is_some_and(|played| !played.leads_to(heard)) {
            self.silence();
        }
        self.load(heard);
        self.buses.clone_from(&heard.buses);
        self.cues.retain(|cue| !cue.control.is_finished());
        self.leaving.retain(|piece| !piece.control.is_finished());
        for cue in thin_out(self.played.get_or_insert_with(|| Played::joining(heard)).take_new(heard)) {
            let started = self.start(cue.file, cue.bus, levels_of(&cue), 0.0, Place::ONCE);
            self.cues.extend(started);
        }
        keep_newest(&mut self.cues, MOST_CUES);
        self.follow_loops(heard);
        if let Some(music) = heard.music {
            self.follow_music(music, heard);
        }
        self.apply_levels();
    }

    /// Fades everything out at once. What is heard next starts afresh: with the loops, the music at its place, and
    /// the cues of that one tick.
    pub fn silence(&mut self) {
        let loops = std::mem::take(&mut self.loops).into_values();
        let all = self.cues.drain(..).chain(loops).chain(self.music.take()).chain(self.leaving.drain(..));
        all.for_each(|playing| playing.control.stop(BRIEF_FADE));
        (self.played, self.change) = (None, None);
    }

    /// Sets volumes that multiply the game's own, and are in no replay: those of a player's settings.
    pub fn set_host_buses(&mut self, buses: Buses) {
        self.host = buses;
        self.apply_levels();
    }

    /// Lets go of every file that is not playing, as when the level changes, and takes those that come next.
    pub fn keep_only(&mut self, sounds: impl IntoIterator<Item = LoadedSound>) {
        self.library.unload();
        for sound in sounds {
            if !self.library.has(sound.file) {
                self.library.insert(sound);
            }
        }
    }

    /// Plays `sound` for its file from now on. At the next [`Mixer::hear`] its loops start again, and music goes on from
    /// the same place. Cues that have begun run to their end.
    pub fn replace(&mut self, sound: LoadedSound) {
        let loops = self.loops.extract_if(.., |(_, name), _| *name == sound.file.name());
        loops.for_each(|(_, playing)| playing.control.stop(BRIEF_FADE));
        self.change = self.change.filter(|music| music.file != Some(sound.file));
        self.library.insert(sound);
    }

    /// Mixes the next frames, left and right, at [`SAMPLE_RATE`](crate::SAMPLE_RATE). Each sample is from −1 to 1.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        self.output.render(frames.as_flattened_mut(), 2);
    }

    /// What is wrong with the files that it has met since the last call. Each is reported once, and plays as silence.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.library.take_problems()
    }

    #[cfg(feature = "device")]
    pub(crate) fn output(&self) -> &Output {
        &self.output
    }

    /// Reads every file that is named, audible or not, so that a bad one is found wherever the player happens to be.
    pub(crate) fn load(&mut self, heard: &Heard) {
        for file in heard.files() {
            self.library.get(file);
        }
    }

    fn follow_loops(&mut self, heard: &Heard) {
        let key = |(entity, sound): &(Entity, HeardSound)| (*entity, sound.file.name());
        let mut wanted: Vec<_> = heard.loops.iter().filter(|(_, sound)| sound.gain > 0.0).collect();
        // What is playing has an edge, so that two loops of about the same loudness do not keep swapping.
        let claim =
            |wish: &(Entity, HeardSound)| wish.1.gain * if self.loops.contains_key(&key(wish)) { 1.25 } else { 1.0 };
        // One that a pause is holding gives way to one that can be heard.
        wanted.sort_by(|a, b| (b.1.speed > 0.0).cmp(&(a.1.speed > 0.0)).then(claim(b).total_cmp(&claim(a))));
        let mut before = std::mem::take(&mut self.loops);
        for wish @ (_, sound) in wanted.into_iter().take(MOST_LOOPS) {
            let (bus, levels) = (sound.bus, levels_of(sound));
            let playing = match before.remove(&key(wish)) {
                Some(playing) => Some(Playing { bus, levels, ..playing }),
                None => self.start(sound.file, bus, levels, BRIEF_FADE, Place { seconds: 0.0, looping: true }),
            };
            self.loops.extend(playing.map(|playing| (key(wish), playing)));
        }
        before.values().for_each(|gone| gone.control.stop(BRIEF_FADE));
    }

    fn follow_music(&mut self, music: HeardMusic, heard: &Heard) {
        let seconds = |ticks: u64| ticks as f64 / f64::from(heard.tick_rate);
        let late = seconds(heard.tick.saturating_sub(1).saturating_sub(music.since));
        let levels = Levels { gain: music.gain, pan: 0.0, speed: 1.0 };
        let goes_on = self.change.replace(music).is_some_and(|last| {
            let shift = seconds(last.since.abs_diff(music.since));
            (last.file, last.looping) == (music.file, music.looping)
                && (shift == 0.0 || (late > 0.0 && shift <= MUSIC_SLACK))
        });
        if goes_on {
            self.music.iter_mut().for_each(|playing| playing.levels = levels);
            return;
        }
        // A change that lies in the past has only the rest of its fade to run.
        let fade = if late > 0.0 { max(music.fade - late as f32, BRIEF_FADE) } else { music.fade };
        if let Some(old) = self.music.take() {
            old.control.stop(max(fade, BRIEF_FADE));
            self.leaving.push_back(old);
        }
        keep_newest(&mut self.leaving, if fade > BRIEF_FADE { MOST_LEAVING } else { 0 });
        let place = Place { seconds: late, looping: music.looping };
        self.music = music.file.and_then(|file| self.start(file, Buses::MUSIC.into(), levels, fade, place));
    }

    fn start(&mut self, file: Handle<Sound>, bus: Symbol, levels: Levels, fade: f32, place: Place) -> Option<Playing> {
        let clip = self.library.get(file)?;
        let first = (place.seconds * f64::from(clip.info.sample_rate)).round() as u64;
        let voice = Voice::new(Reader::new(clip, first, place.looping), self.through_bus(bus, levels), fade);
        let control = voice.control().clone();
        self.output.play(voice).then_some(Playing { control, bus, levels })
    }

    fn through_bus(&self, bus: Symbol, levels: Levels) -> Levels {
        Levels { gain: levels.gain * self.buses.gain(&bus) * self.host.gain(&bus), ..levels }
    }

    fn apply_levels(&self) {
        for playing in self.cues.iter().chain(self.loops.values()).chain(&self.music).chain(&self.leaving) {
            playing.control.set(self.through_bus(playing.bus, playing.levels));
        }
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mixer")
            .field("cues", &self.cues.len())
            .field("loops", &self.loops.len())
            .finish_non_exhaustive()
    }
}

/// Where in its file a voice starts, and whether it goes round.
struct Place {
    seconds: f64,
    looping: bool,
}

impl Place {
    const ONCE: Self = Self { seconds: 0.0, looping: false };
}

fn levels_of(sound: &HeardSound) -> Levels {
    Levels { gain: sound.gain, pan: sound.pan, speed: sound.speed }
}

fn keep_newest(voices: &mut VecDeque<Playing>, count: usize) {
    voices.drain(..voices.len().saturating_sub(count)).for_each(|oldest| oldest.control.stop(BRIEF_FADE));
}
