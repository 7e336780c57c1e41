//! Which ticks are in view, and where each is drawn.

use std::ops::RangeInclusive;

use egui::Rangef;

/// The fewest ticks that the view can be zoomed to.
const NARROWEST: f64 = 12.0;
/// The least that the ruler's labels are apart, in points.
pub(super) const LABEL_ROOM: f32 = 104.0;

/// The first tick in view and how many there are, unless the whole run is.
#[derive(Clone, Copy, Default)]
pub(super) struct Zoom(Option<(f64, f64)>);

#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) across: Rangef,
    start: f64,
    span: f64,
    /// The start and span of the whole run.
    whole: (f64, f64),
}

impl Zoom {
    pub(super) fn is_whole(self) -> bool {
        self.0.is_none()
    }

    /// For a run of these ticks, of which at least `least` have room.
    pub(super) fn axis(self, ticks: RangeInclusive<u64>, least: u64, across: Rangef) -> Axis {
        let whole = (*ticks.start() as f64, (ticks.end() - ticks.start()).max(least).max(NARROWEST as u64) as f64);
        let (start, span) = self.0.unwrap_or(whole);
        let span = span.clamp(NARROWEST, whole.1);
        Axis { across, start: start.clamp(whole.0, whole.0 + (whole.1 - span)), span, whole }
    }
}

impl Axis {
    pub(super) fn x(&self, tick: f64) -> f32 {
        self.across.min + ((tick - self.start) / self.span) as f32 * self.across.span()
    }

    fn exact(&self, x: f32) -> f64 {
        self.start + f64::from(x - self.across.min) * self.ticks_a_point()
    }

    /// The nearest.
    pub(super) fn tick(&self, x: f32) -> u64 {
        self.exact(x).round() as u64
    }

    pub(super) fn ticks_a_point(&self) -> f64 {
        self.span / f64::from(self.across.span())
    }

    pub(super) fn in_view(&self) -> RangeInclusive<u64> {
        self.start.floor() as u64..=(self.start + self.span).ceil() as u64
    }

    /// Magnified, with the tick at `x` staying there.
    pub(super) fn zoomed(&self, factor: f32, x: f32) -> Zoom {
        let (span, fixed) = ((self.span / f64::from(factor)).clamp(NARROWEST, self.whole.1), self.exact(x));
        Zoom((span < self.whole.1).then_some((fixed - (fixed - self.start) * span / self.span, span)))
    }

    pub(super) fn panned(&self, points: f32) -> Zoom {
        self.starting_at(self.start - f64::from(points) * self.ticks_a_point())
    }

    /// Moved, if that is needed, so that `tick` is in view.
    pub(super) fn showing(&self, tick: u64) -> Zoom {
        self.starting_at((self.start).clamp(tick as f64 - 0.95 * self.span, tick as f64 - 0.05 * self.span))
    }

    fn starting_at(&self, start: f64) -> Zoom {
        Zoom((self.span < self.whole.1).then_some((start, self.span)))
    }

    /// The ticks between two labels of the ruler: a round number of them, or of seconds.
    pub(super) fn label_step(&self, rate: u64) -> u64 {
        let parts = [1, 2, 5, 10, 20, 30, 50, 100, 200, 500].into_iter().filter(|ticks| *ticks < rate);
        let seconds =
            [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 21_600].map(|seconds| seconds * rate);
        parts
            .chain(seconds)
            .find(|step| *step as f64 >= f64::from(LABEL_ROOM) * self.ticks_a_point())
            .unwrap_or(86_400 * rate)
    }
}

/// A tick's time, as in `1:02.50`.
pub(super) fn time_of(tick: u64, rate: u64) -> String {
    let hundredths = (u128::from(tick) * 100 + u128::from(rate / 2)) / u128::from(rate);
    format!("{}:{:02}.{:02}", hundredths / 6_000, hundredths / 100 % 60, hundredths % 100)
}
