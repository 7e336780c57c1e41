//! How a game is shown. The simulation can ask for a change, and never read the result.

use serde::{Deserialize, Serialize};
use verbatick_draw::{MAX_IMAGE_SIDE, Presentation, Viewport};
use verbatick_ecs::{EventReader, ResMut};
use verbatick_math::{UVec2, Vec2};

use crate::Game;

/// An expanded view is at most this many times as wide, or as high, as the game was designed.
const MOST_EXPANSION: f32 = 4.0;

/// How a game starts out on the screen. See [`Game::display`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DisplaySettings {
    /// How the view is scaled, and how finely the world is drawn.
    pub presentation: Presentation,
    /// Whether the view grows to the window's shape, in place of black bars. Its size is recorded as input.
    pub expand: bool,
    /// Whether the window covers its monitor.
    pub fullscreen: bool,
    /// Whether frames wait for the monitor.
    pub vsync: bool,
    /// Whether the debug overlay shows. [`Game::debug_overlay`] lets players change that.
    pub debug_overlay: bool,
}

impl Default for DisplaySettings {
    fn default() -> Self {
        Self::new(Presentation::default())
    }
}

impl DisplaySettings {
    /// A pixel of the world to a view unit, enlarged crisply by a whole number.
    pub const PIXEL_ART: Self = Self::new(Presentation::PIXEL_ART);

    /// In a window, with vertical sync, and between black bars if need be.
    pub const fn new(presentation: Presentation) -> Self {
        Self { presentation, expand: false, fullscreen: false, vsync: true, debug_overlay: false }
    }

    /// With a view that grows to the window's shape.
    #[must_use]
    pub const fn expanding(self) -> Self {
        Self { expand: true, ..self }
    }

    /// Covering the monitor.
    #[must_use]
    pub const fn fullscreen(self) -> Self {
        Self { fullscreen: true, ..self }
    }

    /// With the debug overlay showing.
    #[must_use]
    pub const fn showing_debug_overlay(self) -> Self {
        Self { debug_overlay: true, ..self }
    }

    /// The size of the view in a window of `pixels`, for a game that was designed at `design`. It is never smaller.
    pub fn view_size(&self, design: Vec2, pixels: UVec2) -> Vec2 {
        if !self.expand {
            return design;
        }
        let room = pixels.as_vec2() / Viewport::new(design, pixels, self.presentation).scale();
        // Rounded down, so that the scale stays the same.
        let room = (room * 16.0).floor() / 16.0;
        room.min(design * MOST_EXPANSION).min(Vec2::splat(MAX_IMAGE_SIDE as f32)).max(design)
    }
}

/// An event that asks the window for a change. Headless runs and replays take notice only of `Present`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WindowRequest {
    /// Sets [`DisplaySettings::fullscreen`].
    Fullscreen(bool),
    /// Sets [`DisplaySettings::vsync`].
    Vsync(bool),
    /// Covers the monitor, or stops.
    ToggleFullscreen,
    /// Turns vertical sync on or off.
    ToggleVsync,
    /// Shows or hides the debug overlay.
    ToggleDebugOverlay,
    /// Changes from the GPU backend to the software one, or back.
    SwapBackend,
    /// Sets [`DisplaySettings::expand`].
    Expand(bool),
    /// Sets [`DisplaySettings::presentation`].
    Present(Presentation),
    /// Opens the settings overlay, in a game that [has it](Game::settings_overlay).
    OpenSettings,
}

/// Which of the ready-made overlays a game has. They are no part of its state, so adding one changes no replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlays {
    /// See [`Game::settings_overlay`].
    pub settings: bool,
    /// See [`Game::debug_overlay`].
    pub debug: bool,
}

/// # Overlays
impl Game {
    /// Adds the settings overlay, where players choose the display, the volumes and their controls. O opens it, and so
    /// does [`WindowRequest::OpenSettings`].
    pub fn settings_overlay(mut self) -> Self {
        self.overlays.settings = true;
        self
    }

    /// Adds the debug overlay. F3 shows and hides it, and so does a switch in the settings overlay.
    pub fn debug_overlay(mut self) -> Self {
        self.overlays.debug = true;
        self
    }
}

/// The presentation that the game last asked for. It is state, so that a replay's pictures are what the player saw.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct AskedPresentation(pub(crate) Option<Presentation>);

pub(crate) fn keep_presentation(requests: EventReader<WindowRequest>, mut asked: ResMut<AskedPresentation>) {
    for request in requests {
        if let WindowRequest::Present(presentation) = request {
            asked.0 = Some(*presentation);
        }
    }
}
