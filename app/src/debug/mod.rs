//! The debug overlay: a panel of times and counts, and its switches for what is drawn over the world. It only reads the
//! game, and does nothing while it is hidden.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "the harness needs only a part"))]

mod graph;
mod meter;
mod panel;
mod stopwatch;

use std::collections::BTreeMap;

use verbatick_backend::Counters;
use verbatick_core::{Control, DebugView, Sim};
use verbatick_math::{UVec2, Vec2};

pub(crate) use self::meter::FrameTimes;
use self::meter::Meter;
use self::panel::Panel;
pub(crate) use self::stopwatch::{Stopwatch, TickCosts};
use crate::Failure;
use crate::event::Event;
use crate::overlay::{Layer, Screen};

/// Whether it shows is for the [`Screen`] to say.
#[derive(Default)]
pub(crate) struct DebugOverlay {
    /// Made when it first shows, and then kept for its switches.
    panel: Option<Panel>,
    meter: Meter,
    /// In the panel's units.
    pointer: Option<Vec2>,
    /// Whether each finger that is down began on the panel.
    fingers: BTreeMap<u64, bool>,
}

impl DebugOverlay {
    fn shown(&self, screen: &Screen) -> Option<&Panel> {
        self.panel.as_ref().filter(|_| screen.display.debug_overlay)
    }

    /// The panel's UI, while it shows.
    pub(crate) fn layer(&self, screen: &Screen) -> Option<&Layer> {
        self.shown(screen).map(|panel| &panel.layer)
    }

    /// What is to be drawn over the world.
    pub(crate) fn view(&self, screen: &Screen) -> DebugView {
        self.shown(screen).map(|panel| panel.view.clone()).unwrap_or_default()
    }

    /// Says whether it keeps an event from the game: a click, a touch or the wheel, on the panel. The event's places are
    /// in the panel's units.
    pub(crate) fn hear(&mut self, event: Event, screen: &Screen, is_covered: bool) -> bool {
        let panel = self.panel.as_ref().filter(|_| screen.display.debug_overlay && !is_covered);
        let is_on_panel = |at: Option<Vec2>| panel.zip(at).is_some_and(|(panel, at)| panel.covers(at));
        let (is_heard, is_taken) = match event {
            Event::Pointer(at) => {
                self.pointer = at;
                (panel.is_some(), false)
            }
            Event::Release(Control::Mouse(_)) | Event::FocusLost => (true, false),
            Event::Press(Control::Mouse(_)) | Event::Wheel(_) => (false, is_on_panel(self.pointer)),
            Event::Touch(finger, None) => (false, self.fingers.remove(&finger) == Some(true)),
            Event::Touch(finger, at) => (false, *self.fingers.entry(finger).or_insert(is_on_panel(at))),
            _ => (false, false),
        };
        if let Some(panel) = self.panel.as_mut().filter(|_| is_heard || is_taken) {
            if is_taken && !matches!(event, Event::Touch(..)) {
                // It may have moved while the panel was hidden or covered.
                panel.layer.hear(Event::Pointer(self.pointer));
            }
            panel.layer.hear(event);
        }
        is_taken
    }

    /// Runs one of the overlays' own ticks.
    pub(crate) fn tick(&mut self, sim: &Sim, screen: &Screen) -> Result<(), Failure> {
        match &mut self.panel {
            _ if !screen.display.debug_overlay => self.meter = Meter::default(),
            Some(panel) => panel.tick(screen.pixels)?,
            None => self.panel = Some(Panel::new(sim, screen.pixels)?),
        }
        Ok(())
    }

    /// Counts a frame and the ticks that led to it, and says whether it is time to [report](Self::report).
    pub(crate) fn count(&mut self, screen: &Screen, frame: FrameTimes, ticks: &TickCosts) -> bool {
        let Some(panel) = self.panel.as_mut().filter(|_| screen.display.debug_overlay) else { return false };
        let is_due = self.meter.count(frame, ticks);
        panel.plot(&self.meter);
        is_due
    }

    /// Renews the panel's figures. The counters are those of the last frame.
    pub(crate) fn report(
        &mut self,
        sim: &Sim,
        pixels: UVec2,
        backend: &str,
        counters: &Counters,
    ) -> Result<(), Failure> {
        let Some(panel) = &mut self.panel else { return Ok(()) };
        panel.show(self.meter.read(sim), sim, backend, counters);
        panel.layer.settle(pixels)
    }
}
