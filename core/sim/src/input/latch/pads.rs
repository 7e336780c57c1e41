//! Gamepads: which player has which, and their dead zones.

use std::collections::BTreeMap;

use verbatick_math::{Vec2, clamp};

use super::InputLatch;
use super::controls::PRESSED;
use crate::{Control, PadButton, PadStick};

#[derive(Clone, Debug)]
pub(super) struct Seats {
    players: usize,
    seated: BTreeMap<u64, usize>,
    /// Where each pad sat when it was last unplugged.
    left: BTreeMap<u64, usize>,
}

impl Seats {
    pub(super) fn new(players: usize) -> Self {
        Self { players, seated: BTreeMap::new(), left: BTreeMap::new() }
    }

    pub(super) fn of(&self, pad: u64) -> Option<usize> {
        self.seated.get(&pad).copied()
    }

    pub(super) fn is_taken(&self, player: usize) -> bool {
        self.seated.values().any(|seat| *seat == player)
    }

    fn deal(&mut self, pad: u64) {
        if self.of(pad).is_none() {
            let mut seats = self.left.get(&pad).copied().into_iter().chain(0..self.players);
            let seat = seats.find(|seat| self.players == 1 || !self.is_taken(*seat));
            self.seated.extend(seat.map(|seat| (pad, seat)));
        }
    }
}

/// What is past the dead zone, from 0 to 1.
fn live_part(travel: f32, dead_zone: f32) -> f32 {
    if travel.is_finite() { clamp((travel - dead_zone) / (1.0 - dead_zone), 0.0, 1.0) } else { 0.0 }
}

/// # Gamepads
///
/// A pad is known by any number that the caller likes.
impl InputLatch {
    /// A pad was plugged in. It goes to the player who last had it if they have no other, or else to the first who has
    /// none. In a game for one, every pad is that player's.
    pub fn connect_pad(&mut self, pad: u64) {
        self.seats.deal(pad);
    }

    /// A pad was unplugged. What it held is released, and the other pads keep their players.
    pub fn disconnect_pad(&mut self, pad: u64) {
        self.disengage(|device, _| device == Some(pad));
        self.levels.retain(|(device, _), _| *device != Some(pad));
        let seat = self.seats.seated.remove(&pad);
        self.seats.left.extend(seat.map(|seat| (pad, seat)));
    }

    /// A pad's button or trigger moved: 0 is up, and 1 is down. A pad that has no player gets one by a press, if it
    /// can.
    pub fn press_pad(&mut self, pad: u64, button: PadButton, travel: f32) {
        let control = Control::from(button);
        if travel > PRESSED {
            self.seats.deal(pad);
        }
        let level = match control.is_analogue() {
            true => live_part(travel, self.actions.trigger_dead_zone),
            false => f32::from(travel > PRESSED),
        };
        self.set_level(Some(pad), control, level);
    }

    /// A pad's stick moved. Each axis runs from −1 to 1, with Y down.
    pub fn tilt_pad(&mut self, pad: u64, stick: PadStick, to: Vec2) {
        let live = to.normalize_or_zero() * live_part(to.length(), self.actions.stick_dead_zone);
        let mut sides =
            [(stick.left(), -live.x), (stick.right(), live.x), (stick.up(), -live.y), (stick.down(), live.y)];
        // The strongest first, since that is the one that a rebinding should take.
        sides.sort_by(|(_, a), (_, b)| b.abs().total_cmp(&a.abs()).then(a.total_cmp(b)));
        for (tilt, level) in sides {
            self.set_level(Some(pad), tilt.into(), clamp(level, 0.0, 1.0));
        }
    }
}
