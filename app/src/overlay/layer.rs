//! A UI in a world of its own, which no replay knows of, drawn over the whole window.

use verbatick_core::ui::{Node, Theme, Widget, Widgets};
use verbatick_core::{FrameBuilder, Game, InputLatch, Sim, TickInput};
use verbatick_draw::{DrawList, PassKind};
use verbatick_math::{Affine2, UVec2, Vec2, max, min, vec2};

use crate::Failure;
use crate::event::Event;

pub(crate) const TICK_RATE: u32 = 60;
/// A window has room for at least this many units, unless it is too low for that to be readable.
const ROOM: Vec2 = vec2(620.0, 560.0);
/// In pixels to a unit. A window that is too low for it scrolls.
const READABLE: f32 = 0.75;

/// The pixels to an overlay's unit in a window, whatever the game's own size.
pub(crate) fn scale(pixels: UVec2) -> f32 {
    let fit = pixels.max(UVec2::ONE).as_vec2() / ROOM;
    min(fit.x, max((fit.y * 8.0).floor() / 8.0, READABLE))
}

pub(crate) struct Layer {
    pub(crate) sim: Sim,
    /// What a test holds by name, on top of what the devices do.
    pub(crate) scripted: TickInput,
    latch: InputLatch,
    /// The part of the last input that lasts.
    held: TickInput,
}

impl Layer {
    /// It is laid out by its first tick.
    pub(crate) fn new(theme: Theme, root: Node) -> Result<Self, Failure> {
        Self::with(|game| game, theme, root)
    }

    /// As [`Layer::new`], with what `part` adds to the layer's own game, such as a draw system.
    pub(crate) fn with(part: fn(Game) -> Game, theme: Theme, root: Node) -> Result<Self, Failure> {
        let game = Game::new("overlay", ROOM.x as u32, ROOM.y as u32).tick_rate(TICK_RATE).theme(theme);
        let mut sim = Sim::new(&part(game), 0)?;
        root.spawn(sim.world_mut(), None)?;
        Ok(Self { latch: InputLatch::new(sim.actions()), sim, scripted: TickInput::idle(), held: TickInput::idle() })
    }

    pub(crate) fn widgets(&self) -> Widgets<'_> {
        Widgets::of(self.sim.world())
    }

    /// Changes the widget with this id, if there is one.
    pub(crate) fn edit(&mut self, id: &str, change: impl FnOnce(&mut Widget)) {
        let found = self.widgets().find(id);
        let Some((entity, mut widget)) = found.and_then(|at| Some((at, self.widgets().get(at)?.clone()))) else {
            return;
        };
        change(&mut widget);
        self.sim.world_mut().insert(entity, widget);
    }

    /// The event's places are in the layer's units.
    pub(crate) fn hear(&mut self, event: Event) {
        event.feed(&mut self.latch);
    }

    pub(crate) fn tick(&mut self, pixels: UVec2) -> Result<(), Failure> {
        self.held.clone_from(self.latch.take());
        let (input, scripted) = (self.held.player_mut(0), self.scripted.player(0));
        scripted.active().for_each(|(action, value, source)| input.set(action, value, source));
        input.set_pointer(scripted.pointer().or(input.pointer()));
        input.set_wheel(input.wheel() + scripted.wheel());
        self.scripted.keep_only_held();
        self.settle(pixels)
    }

    /// Runs a tick with no new input, which lays out what has been edited.
    pub(crate) fn settle(&mut self, pixels: UVec2) -> Result<(), Failure> {
        self.held.set_view_size(Some(room(pixels)));
        self.sim.step(&self.held)?;
        self.held.keep_only_held();
        Ok(())
    }

    pub(crate) fn draw_over(&self, list: &mut DrawList, pixels: UVec2) -> Result<(), Failure> {
        let mut refitted = None;
        if self.sim.view_size() != room(pixels) {
            let mut input = self.held.clone();
            input.set_view_size(Some(room(pixels)));
            refitted.insert(self.sim.clone()).step(&input)?;
        }
        let sim = refitted.as_ref().unwrap_or(&self.sim);
        for mut pass in FrameBuilder::new(sim).build(sim, 0, 1.0)?.passes {
            (pass.kind, pass.transform) = (PassKind::Screen, Affine2::from_scale(Vec2::splat(scale(pixels))));
            list.passes.push(pass);
        }
        Ok(())
    }
}

/// The units that cover a window.
fn room(pixels: UVec2) -> Vec2 {
    (pixels.max(UVec2::ONE).as_vec2() / scale(pixels)).ceil()
}
