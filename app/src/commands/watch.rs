use std::time::Duration;

use verbatick_core::{Control, DisplaySettings, FrameBuilder, Key, MouseButton, Pacer, WindowRequest};
use verbatick_draw::{Align, Color, DrawList, Images, Shape, Text};
use verbatick_math::{Rect, UVec2, Vec2, clamp, vec2};
use verbatick_replay::Seeker;

use super::arguments::Watch;
use super::context::Context;
use super::loading;
use super::overlaid::{Overlaid, ShowsGame, first_backend};
use super::preloader::Preloader;
use super::speaker::Speaker;
use super::strip::{MARGIN, ROOM, Strip};
use crate::debug::Stopwatch;
use crate::failure::Status;
use crate::locations::data_folder;
use crate::overlay::{Beneath, Host};
use crate::window::{self, Event, Flow, Show, Wishes};
use crate::{Failure, Storage, console};

/// Speeds, in eighths of real time.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
const NORMAL_SPEED: usize = 3;
/// A long seek goes this many ticks a frame, so that the window stays alive.
const TICKS_A_FRAME: u64 = 1_000;
const STRIP_HEIGHT: f32 = 52.0;
const KEYS: &str = "Space pause    Left/Right step    Up/Down speed    PgUp/PgDn 5 s    Esc quit";

pub(super) fn watch(context: &Context, arguments: &Watch) -> Result<Status, Failure> {
    let opened = context.open(&arguments.file)?;
    let playback = opened.playback()?;
    let (sim, first) = (playback.sim().clone(), opened.replay.first_tick());
    playback.check_reachable(first, arguments.tick.unwrap_or(first))?;
    arguments.look.image_size(&sim)?;
    let player = Player {
        frames: FrameBuilder::new(&sim),
        pacer: Pacer::new(sim.tick_rate()),
        stopwatch: Stopwatch::default(),
        seeker: Seeker::new(playback),
        speaker: Speaker::new(arguments.look.player),
        preloader: Preloader::default(),
        viewer: arguments.look.player,
        target: arguments.tick.unwrap_or(first),
        reached: first,
        end: opened.replay.last_tick(),
        paused: arguments.tick.is_some(),
        speed: NORMAL_SPEED,
        pointer: None,
        dragging: false,
        quit: false,
    };
    let title = format!("{}: {}", sim.name(), opened.replay.name());
    let host = Host::new(&context.game, &sim, &Storage::in_folder(data_folder(&context.game)), UVec2::ONE);
    let (design, display) = (sim.design_size(), DisplaySettings::new(host.presentation(&sim)));
    let backend = first_backend(&host, arguments.look.backend);
    let window = window::open(Wishes { title, design, size: arguments.look.size, backend, display })?;
    let make = || Ok(Overlaid::new(player, host, arguments.look.backend));
    let (player, outcome) =
        loading::run(window, (design, display.presentation), make, |player| player.show.seeker.playback().sim());
    outcome?;
    player.inspect(|player| console::note(format!("stopped at {}", opened.replay.describe_tick(player.show.tick()))));
    Ok(Status::Success)
}

struct Player {
    seeker: Seeker,
    frames: FrameBuilder,
    pacer: Pacer,
    stopwatch: Stopwatch,
    speaker: Speaker,
    preloader: Preloader,
    viewer: usize,
    target: u64,
    /// The furthest tick played so far. Going anywhere before it is quick.
    reached: u64,
    /// The last tick that can be shown.
    end: u64,
    paused: bool,
    speed: usize,
    /// In the strip's units.
    pointer: Option<Vec2>,
    dragging: bool,
    quit: bool,
}

impl Player {
    fn tick(&self) -> u64 {
        self.seeker.playback().sim().tick()
    }

    fn first(&self) -> u64 {
        self.seeker.playback().replay().first_tick()
    }

    fn strip(&self) -> Strip {
        Strip::bottom(self.seeker.playback().sim().view_size(), STRIP_HEIGHT)
    }

    fn bar(&self) -> Rect {
        Rect::new(MARGIN, self.strip().rect.min.y + 10.0, ROOM, 8.0)
    }

    fn move_by(&mut self, ticks: i64) {
        self.target = self.target.saturating_add_signed(ticks).clamp(self.first(), self.end);
    }

    fn approach_target(&mut self, playing: bool) -> Result<(), verbatick_replay::Error> {
        let audibly = playing && self.speed == NORMAL_SPEED;
        if !audibly {
            self.speaker.silence();
        }
        if !playing && self.target != self.tick() + 1 {
            return self.seeker.seek(self.target.min(self.reached + TICKS_A_FRAME));
        }
        while self.tick() < self.target {
            let next = self.tick() + 1;
            self.stopwatch.time(next, |observer| self.seeker.seek_observed(next, observer))?;
            if audibly {
                self.speaker.hear(self.seeker.playback().sim());
            }
        }
        Ok(())
    }

    fn key(&mut self, key: Key) {
        let five_seconds = 5 * i64::from(self.seeker.playback().sim().tick_rate());
        match key {
            Key::Space if self.target == self.end => (self.target, self.paused) = (self.first(), false),
            Key::Space => self.paused = !self.paused,
            Key::Left | Key::Right => {
                self.paused = true;
                self.move_by(if key == Key::Left { -1 } else { 1 });
            }
            Key::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Down => self.speed = self.speed.saturating_sub(1),
            Key::PageUp => self.move_by(-five_seconds),
            Key::PageDown => self.move_by(five_seconds),
            Key::Home => self.target = self.first(),
            Key::End => self.target = self.end,
            Key::Escape => self.quit = true,
            _ => {}
        }
    }

    fn draw_controls(&self, list: &mut DrawList) {
        let (playback, bar) = (self.seeker.playback(), self.bar());
        let (replay, tick) = (playback.replay(), self.tick());
        let x_of = |tick: u64| {
            bar.min.x + bar.width() * (tick - self.first()) as f32 / (self.end - self.first()).max(1) as f32
        };
        let hash = playback.sim().world().hash_uncached().ok().map(|hash| hash as u32);
        let diverged = replay.hash_at(tick).is_some_and(|recorded| Some(recorded) != hash);
        let accent = Color::hex(if diverged { 0xff6b5e } else { 0x59c2ff });

        let pass = self.strip().begin(list, Color::BLACK.with_alpha(0.75));
        pass.push(Shape::rounded_rect(bar, 4.0, Color::hex(0x4a5160)));
        pass.push(Shape::rounded_rect(Rect { max: vec2(x_of(tick), bar.max.y), ..bar }, 4.0, accent));
        for (_, reached) in replay.goals() {
            pass.push(Shape::rect(Rect::centered(vec2(x_of(reached), bar.center().y), vec2(3.0, 16.0)), Color::YELLOW));
        }
        pass.push(Shape::circle(vec2(x_of(tick), bar.center().y), 7.0, Color::WHITE));

        let pace = if self.paused { "paused".into() } else { format!("{}x", SPEEDS[self.speed] as f32 / 8.0) };
        let warning = if diverged { "    differs from the recording" } else { "" };
        let status = format!("{} of {}    {pace}{warning}", replay.describe_tick(tick), self.end);
        pass.push(Text::new(status, vec2(bar.min.x, bar.max.y + 9.0), 16.0).color(if diverged {
            accent
        } else {
            Color::WHITE
        }));
        pass.push(
            Text::new(KEYS, vec2(bar.max.x, bar.max.y + 11.0), 13.0).align(Align::Right).color(Color::hex(0xb4bccc)),
        );
    }
}

impl ShowsGame for Player {
    fn parts(&mut self) -> (Beneath<'_>, &mut Speaker) {
        (Beneath { sim: self.seeker.playback().sim(), latch: None }, &mut self.speaker)
    }

    fn frames(&mut self) -> &mut FrameBuilder {
        &mut self.frames
    }

    fn stopwatch(&mut self) -> &mut Stopwatch {
        &mut self.stopwatch
    }
}

impl Show for Player {
    fn event(&mut self, event: Event) {
        match event {
            Event::Press(Control::Key(key)) => self.key(key),
            Event::Repeat(key) if key != Key::Space => self.key(key),
            Event::Press(Control::Mouse(MouseButton::Left)) => {
                self.dragging = self.pointer.is_some_and(|at| self.bar().grown(MARGIN).contains(at));
            }
            Event::Release(Control::Mouse(MouseButton::Left)) | Event::FocusLost => self.dragging = false,
            Event::Pointer(at) => self.pointer = at.map(|at| at / self.strip().scale),
            _ => {}
        }
        if let Some(at) = self.pointer.filter(|_| self.dragging) {
            let share = clamp((at.x - self.bar().min.x) / self.bar().width(), 0.0, 1.0);
            self.target = self.first() + (f64::from(share) * (self.end - self.first()) as f64).round() as u64;
        }
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        let playing = !self.paused && !self.dragging && self.tick() == self.target;
        if playing {
            let eighths = SPEEDS[self.speed];
            // In portions, since the pacer caps each.
            let portions = eighths.div_ceil(8);
            let ticks: u32 = (0..portions).map(|_| self.pacer.advance(elapsed * eighths / (8 * portions))).sum();
            self.move_by(ticks.into());
            self.paused = self.target == self.end;
        }
        if let Err(error) = self.approach_target(playing) {
            console::note(error);
            (self.end, self.target, self.paused) = (self.tick(), self.tick(), true);
        }
        self.preloader.follow(self.seeker.playback().sim(), &mut self.speaker);
        self.reached = self.reached.max(self.tick());
        Ok(if self.quit { Flow::Quit } else { Flow::Continue })
    }

    fn draw(&mut self) -> Result<DrawList, Failure> {
        let fraction = if self.paused || self.dragging { 1.0 } else { self.pacer.fraction() };
        let mut list = self.frames.build(self.seeker.playback().sim(), self.viewer, fraction)?;
        self.draw_controls(&mut list);
        Ok(list)
    }

    fn images(&self) -> &Images {
        self.frames.images()
    }
}
