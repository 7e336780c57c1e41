//! The measures of each kind of widget, and of its parts, on which layout, the pointer and painting must agree.

use verbatick_math::{Rect, Vec2, clamp, max, min, vec2};

use super::state::{OpenList, Placed};
use super::typeset::{LINE, Typeset};
use super::{Edges, Flow, Kind, Theme, Widget};

/// In ems: a switch, the circle of a radio button or a slider, and the room between either and its label.
pub(super) const SWITCH: Vec2 = vec2(2.1, 1.15);
pub(super) const KNOB: f32 = 1.15;
pub(super) const BESIDE: f32 = 0.55;
/// The ems that a dropdown keeps for its arrow.
pub(super) const ARROW: f32 = 1.5;
/// The most options that a list shows at once.
const MOST_ROWS: f32 = 8.0;

pub(super) fn padding(widget: &Widget, theme: &Theme) -> Edges {
    let ems = |x: f32, y: f32| Edges::from((vec2(x, y) * widget.look.em(theme)).round());
    widget.layout.padding.unwrap_or_else(|| match widget.kind {
        Kind::Panel | Kind::NineSlice { .. } => theme.padding.into(),
        Kind::Button => ems(1.2, 0.42),
        Kind::Dropdown { .. } | Kind::TextInput { .. } => ems(0.65, 0.42),
        // So that in a row a label is nearer to its own mark than to the next.
        Kind::Toggle { .. } | Kind::Radio if !widget.label.is_empty() => {
            Edges { right: ems(0.6, 0.0).right, ..ems(0.0, 0.1) }
        }
        Kind::Toggle { .. } | Kind::Radio | Kind::Slider { .. } => ems(0.0, 0.1),
        // Room for a child's focus ring, and for the bar.
        Kind::Scroll => {
            let (ring, bar) = (Edges::from(3.0 * theme.line), 3.0 * theme.line + bar_width(theme));
            if widget.layout.flow == Flow::Row { Edges { bottom: bar, ..ring } } else { Edges { right: bar, ..ring } }
        }
        _ => Edges::default(),
    })
}

/// What a widget needs inside its padding, children aside.
pub(super) fn own_size(widget: &Widget, set: &Typeset) -> Vec2 {
    let line = (set.em * LINE).ceil();
    let beside = |mark: f32| match widget.label.as_str() {
        "" => vec2(set.ems(mark), line),
        label => set.measure(label, None) + vec2(set.ems(mark) + set.ems(BESIDE), 0.0),
    };
    match &widget.kind {
        Kind::Label { .. } | Kind::Button => set.measure(&widget.label, None),
        Kind::Toggle { .. } => beside(SWITCH.x),
        Kind::Radio => beside(KNOB),
        Kind::Slider { .. } | Kind::TextInput { .. } => vec2(set.ems(10.0), line),
        Kind::Progress { .. } => vec2(set.ems(10.0), max(set.ems(0.6), 1.0)),
        Kind::Dropdown { options, .. } => {
            let widths = options.iter().chain([&widget.label]).map(|option| set.measure(option, None).x);
            vec2(widths.fold(0.0, max) + set.ems(ARROW), line)
        }
        Kind::Image(sprite) => sprite.size.or(sprite.source.map(Rect::size)).unwrap_or_default(),
        _ => Vec2::ZERO,
    }
}

/// From where to where the middle of a slider's knob travels.
pub(super) fn travel(widget: &Widget, rect: Rect, theme: &Theme) -> (f32, f32) {
    let (inner, radius) = (padding(widget, theme).inside(rect), 0.5 * (widget.look.em(theme) * KNOB).round());
    (inner.min.x + radius, max(inner.max.x - radius, inner.min.x + radius + 1.0))
}

/// How far one notch of the wheel scrolls.
pub(super) fn notch(theme: &Theme) -> f32 {
    max((3.0 * theme.text_size).round(), 1.0)
}

pub(super) fn bar_width(theme: &Theme) -> f32 {
    max((0.65 * theme.text_size).round(), 3.0)
}

/// A scroll bar.
pub(super) struct Bar {
    pub(super) track: Rect,
    pub(super) thumb: Rect,
    /// How far the content moves as the thumb moves by one.
    pub(super) gearing: f32,
}

impl Bar {
    /// That of an area at `rect`, if it can scroll along `axis`.
    pub(super) fn of(placed: &Placed, rect: Rect, axis: usize, theme: &Theme) -> Option<Self> {
        let (range, length) = (placed.range[axis], rect.size()[axis]);
        (range > 0.0 && length > 0.0).then(|| {
            let mut track = rect;
            track.min[1 - axis] = rect.max[1 - axis] - bar_width(theme);
            let size = clamp(length * length / (length + range), 1.5 * theme.text_size, 0.95 * length).round();
            let (mut thumb, gearing) = (track, range / max(length - size, 1.0));
            thumb.min[axis] += placed.scroll[axis] / gearing;
            thumb.max[axis] = thumb.min[axis] + size;
            Self { track, thumb, gearing }
        })
    }
}

/// The open list of a dropdown: under it, or over it if there is more room there.
pub(super) struct List<'w> {
    pub(super) options: &'w [String],
    pub(super) rect: Rect,
    /// How many options show, and the first of them.
    pub(super) rows: u32,
    pub(super) first: u32,
    rim: f32,
    row_height: f32,
}

impl<'w> List<'w> {
    pub(super) fn of(widget: &'w Widget, open: OpenList, button: Rect, view: Vec2, theme: &Theme) -> Option<Self> {
        let Kind::Dropdown { options, .. } = &widget.kind else { return None };
        let (rim, row_height) = (3.0 * theme.line, max((1.8 * widget.look.em(theme)).round(), 1.0));
        let (above, below) = (button.min.y - 4.0 * rim, view.y - button.max.y - 4.0 * rim);
        let wanted = min(options.len() as f32, MOST_ROWS);
        let is_below = below >= wanted * row_height || below >= above;
        let rows = clamp((if is_below { below } else { above } / row_height).floor(), 1.0, wanted);
        let height = rows * row_height + 2.0 * rim;
        let top = if is_below { button.max.y + rim } else { button.min.y - rim - height };
        let left = max(min(button.min.x, view.x - button.width()), 0.0);
        let rect = Rect::new(left, top, button.width(), height);
        let first = (open.scrolled.round() as u32).min((options.len() as u32).saturating_sub(rows as u32));
        (!options.is_empty()).then_some(Self { options, rect, rows: rows as u32, first, rim, row_height })
    }

    /// How many options do not show.
    pub(super) fn hidden(&self) -> u32 {
        self.options.len() as u32 - self.rows
    }

    /// Each option that shows, with its place.
    pub(super) fn shown(&self) -> impl Iterator<Item = (u32, Rect)> {
        let inner = self.rect.grown(-self.rim);
        let place =
            move |row| Rect::new(inner.min.x, inner.min.y + row * self.row_height, inner.width(), self.row_height);
        (0..self.rows).map(move |row| (self.first + row, place(row as f32)))
    }

    pub(super) fn option_at(&self, point: Vec2) -> Option<u32> {
        self.shown().find(|(_, row)| row.contains(point)).map(|(option, _)| option)
    }
}
