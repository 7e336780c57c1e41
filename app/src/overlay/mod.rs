//! The overlays: UI that is drawn over a game and is no part of it. The window and the harness each have a [`Host`].
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "the harness needs only a part"))]

mod choices;
mod layer;
mod screen;
mod settings;

use std::collections::BTreeSet;

use verbatick_core::{Buses, Control, Game, InputLatch, Key, PadButton, Rebind, Sim, TextEntry, WindowRequest};
use verbatick_draw::{DrawList, Presentation, Viewport};
use verbatick_math::{UVec2, Vec2};

use self::choices::{Backend, Choices};
pub(crate) use self::layer::{Layer, TICK_RATE, scale};
pub(crate) use self::screen::{Screen, grant};
use self::settings::{Context, Menu};
use crate::debug::DebugOverlay;
use crate::event::{Event, PadChange};
use crate::storage::Keeper;
use crate::{BackendChoice, Failure, Storage};

const SETTINGS_KEY: Key = Key::O;
/// Unless the game binds it.
const SETTINGS_BUTTON: PadButton = PadButton::Select;
const DEBUG_KEY: Key = Key::F3;
/// With one of these, an overlay's key is a chord of the game's.
const CHORD_KEYS: [Key; 6] =
    [Key::ControlLeft, Key::ControlRight, Key::AltLeft, Key::AltRight, Key::SuperLeft, Key::SuperRight];
/// Choices are written once they have stood for this many ticks, so that a slider's drag is one write.
const SETTLING: u32 = TICK_RATE / 2;

/// The game under the overlays.
pub(crate) struct Beneath<'a> {
    pub(crate) sim: &'a Sim,
    /// A replay that is being watched has none.
    pub(crate) latch: Option<&'a mut InputLatch>,
}

/// Runs a game's overlays. It never changes the game's world.
pub(crate) struct Host {
    pub(crate) screen: Screen,
    pub(crate) debug: DebugOverlay,
    keeper: Keeper,
    choices: Choices,
    /// As they are stored.
    stored: Choices,
    /// The ticks since the choices last changed.
    unchanged: u32,
    /// The settings, while they are open.
    menu: Option<Menu>,
    /// Where the last frame's view lay, which is what the places of events are measured by.
    pub(crate) viewport: Option<Viewport>,
    /// In pixels.
    pointer: Option<Vec2>,
    held_keys: BTreeSet<Key>,
    /// The last key pressed, if the overlays took it, since its repeats are then theirs too.
    taken_key: Option<Key>,
}

impl Host {
    /// Its screen starts as the game and its player's stored choices would have it.
    pub(crate) fn new(game: &Game, sim: &Sim, storage: &Storage, pixels: UVec2) -> Self {
        let mut keeper = Keeper::new(storage, game);
        let choices = if sim.overlays().settings { Choices::read(&mut keeper) } else { Choices::default() };
        let backend = match choices.backend {
            Some(Backend::Gpu) => BackendChoice::Gpu,
            Some(Backend::Software) => BackendChoice::Software,
            None => BackendChoice::Auto,
        };
        Self {
            screen: Screen { pixels, display: choices.display(sim), backend, asked: Vec::new() },
            debug: DebugOverlay::default(),
            keeper,
            stored: choices.clone(),
            choices,
            unchanged: 0,
            menu: None,
            viewport: None,
            pointer: None,
            held_keys: BTreeSet::new(),
            taken_key: None,
        }
    }

    /// The UI that has the input, if one is open.
    pub(crate) fn front(&self) -> Option<&Layer> {
        self.menu.as_ref().map(|menu| &menu.layer)
    }

    pub(crate) fn front_mut(&mut self) -> Option<&mut Layer> {
        self.menu.as_mut().map(|menu| &mut menu.layer)
    }

    /// Whether the game is to run no ticks.
    pub(crate) fn pauses(&self) -> bool {
        self.menu.is_some() && self.choices.pauses()
    }

    /// Whether the player is looking at the volumes, and so needs something to hear.
    pub(crate) fn shows_volumes(&self) -> bool {
        self.menu.as_ref().is_some_and(Menu::shows_volumes)
    }

    pub(crate) fn volumes(&self) -> Buses {
        self.choices.volumes()
    }

    /// Says whether the event goes on to the game.
    pub(crate) fn hear(&mut self, event: Event, mut beneath: Beneath) -> Result<bool, Failure> {
        let to_pixels = |at: Option<Vec2>| Some(self.viewport?.to_output(at?));
        let to_layer = |at: Option<Vec2>| Some(to_pixels(at)? / layer::scale(self.screen.pixels));
        let on_layer = match event {
            Event::Pointer(at) => Event::Pointer(to_layer(at)),
            Event::Touch(finger, at) => Event::Touch(finger, to_layer(at)),
            other => other,
        };
        match event {
            Event::Pointer(at) => self.pointer = to_pixels(at),
            Event::Press(Control::Key(key)) => _ = self.held_keys.insert(key),
            Event::Release(Control::Key(key)) => _ = self.held_keys.remove(&key),
            Event::FocusLost => self.held_keys.clear(),
            Event::Repeat(key) if self.taken_key == Some(key) => return Ok(false),
            _ => {}
        }

        let wanted = self.asked_for_by(event, &beneath);
        let is_on_panel = self.debug.hear(on_layer, &self.screen, self.menu.is_some());
        let is_taken = self.menu.is_some() || wanted.is_some() || is_on_panel;
        match (&mut self.menu, wanted) {
            (Some(menu), Some(_)) if menu.is_rebinding() && matches!(event, Event::Press(_)) => menu.refuse_key(),
            (_, Some(WindowRequest::ToggleDebugOverlay)) => {
                self.screen.ask(WindowRequest::ToggleDebugOverlay);
                self.choices.debug_overlay.iter_mut().for_each(|shown| *shown = self.screen.display.debug_overlay);
            }
            (Some(menu), _) => menu.hear(on_layer, beneath.latch.as_deref_mut()),
            (None, Some(_)) => self.open(beneath)?,
            (None, None) => {}
        }
        if let Event::Press(Control::Key(key)) = event {
            self.taken_key = is_taken.then_some(key);
        }
        let is_for_all = matches!(
            event,
            Event::Release(_)
                | Event::FocusLost
                | Event::View(_)
                | Event::Pad(_, PadChange::Connected | PadChange::Disconnected)
        );
        Ok(!is_taken || is_for_all)
    }

    /// What an event asks for, if it is the press of one of the overlays' own controls.
    fn asked_for_by(&self, event: Event, Beneath { sim, latch }: &Beneath) -> Option<WindowRequest> {
        let (has, actions) = (sim.overlays(), latch.as_deref().map_or(sim.actions(), InputLatch::actions));
        let is_typing = || {
            let entry = sim.world().get_resource::<TextEntry>().filter(|_| latch.is_some() && self.menu.is_none());
            entry.is_some_and(|entry| entry.caret().is_some())
        };
        let is_bound = |control: Control| {
            let mut all = (0..actions.players()).flat_map(|player| {
                actions.iter().flat_map(move |(action, ..)| {
                    actions.bindings(player, action).chain(actions.negative_bindings(player, action))
                })
            });
            all.any(|binding| binding.control() == control || binding.held().contains(&control))
        };
        match event {
            Event::Press(_) if CHORD_KEYS.iter().any(|key| self.held_keys.contains(key)) => None,
            Event::Press(Control::Key(DEBUG_KEY)) if has.debug => Some(WindowRequest::ToggleDebugOverlay),
            Event::Press(Control::Key(SETTINGS_KEY)) if has.settings && !is_typing() => {
                Some(WindowRequest::OpenSettings)
            }
            Event::Pad(_, PadChange::Button(SETTINGS_BUTTON, travel)) if has.settings && travel > 0.5 => {
                (!is_bound(SETTINGS_BUTTON.into())).then_some(WindowRequest::OpenSettings)
            }
            _ => None,
        }
    }

    /// Takes notice of what the game has asked of the window.
    pub(crate) fn notice(&mut self, request: WindowRequest, beneath: Beneath) -> Result<(), Failure> {
        self.screen.assume(request);
        match request {
            WindowRequest::OpenSettings if beneath.sim.overlays().settings => self.open(beneath)?,
            WindowRequest::OpenSettings => tracing::warn!("to have settings to open, call `Game::settings_overlay`"),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, Beneath { sim, mut latch }: Beneath) -> Result<(), Failure> {
        if self.menu.is_some() {
            return Ok(());
        }
        if let Some(latch) = latch.as_deref_mut() {
            latch.rebind(Rebind::cancel())?;
            latch.release_all();
            latch.point_at(None);
        }
        let pointer = self.pointer.map(|at| at / layer::scale(self.screen.pixels));
        let menu = Menu::open(&mut Context { sim, latch, choices: &mut self.choices, screen: &mut self.screen })?;
        self.menu.insert(menu).layer.hear(Event::Pointer(pointer));
        Ok(())
    }

    pub(crate) fn close(&mut self, latch: Option<&mut InputLatch>) {
        if let (Some(_), Some(latch)) = (self.menu.take(), latch) {
            _ = latch.rebind(Rebind::cancel());
            latch.point_at(self.pointer.zip(self.viewport).map(|(at, viewport)| viewport.to_view(at)));
        }
        self.store();
    }

    /// Runs one of the overlays' own ticks.
    pub(crate) fn tick(&mut self, Beneath { sim, mut latch }: Beneath) -> Result<(), Failure> {
        self.debug.tick(sim, &self.screen)?;
        let Some(menu) = &mut self.menu else { return Ok(()) };
        let before = self.choices.clone();
        let (choices, screen) = (&mut self.choices, &mut self.screen);
        let stays_open = menu.tick(&mut Context { sim, latch: latch.as_deref_mut(), choices, screen })?;
        self.unchanged = if before == self.choices { self.unchanged.saturating_add(1) } else { 0 };
        if !stays_open {
            self.close(latch);
        } else if self.unchanged == SETTLING {
            self.store();
        }
        Ok(())
    }

    /// How the game's frames are to reach the window.
    pub(crate) fn presentation(&self, sim: &Sim) -> Presentation {
        self.choices.presentation(sim)
    }

    /// Has a frame of the game's follow the player's choices, and adds the overlays to it.
    pub(crate) fn draw_over(&self, list: &mut DrawList, sim: &Sim, pixels: UVec2) -> Result<(), Failure> {
        list.presentation = self.presentation(sim);
        self.debug
            .layer(&self.screen)
            .into_iter()
            .chain(self.front())
            .try_for_each(|layer| layer.draw_over(list, pixels))
    }

    fn store(&mut self) {
        if self.stored != self.choices {
            self.stored.clone_from(&self.choices);
            self.choices.write(&mut self.keeper);
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.store();
        // A write that failed is tried once more.
        self.keeper.write();
    }
}
