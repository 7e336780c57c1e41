//! The layout of one tree. Widths are settled before heights, since text wraps.
//!
//! A row is a grid of one row, and a column a grid of one column. It takes only sums, products and comparisons, in a
//! fixed order, so the result is the same on every platform.

use verbatick_ecs::{Entity, World};
use verbatick_math::{Rect, Vec2, clamp, max, min, vec2};

use super::tree::Tree;
use super::typeset::Typeset;
use super::{Edges, Flow, Kind, Layout, Placement, Size, Theme, Widget, parts};
use crate::Error;

const X: usize = 0;
const Y: usize = 1;
/// The ems down to which wrapped text, a field or a scroll area gives way.
const LEAST: f32 = 4.0;

/// A widget, its rectangle, and how far it can scroll.
pub(super) type Arranged = (Entity, Rect, Vec2);

/// Lays out the tree under `root` within `area`.
pub(super) fn arrange(world: &World, theme: &Theme, root: Entity, area: Rect) -> Result<Vec<Arranged>, Error> {
    let tree = Tree::of(world);
    let Some(widget) = tree.widget(root) else { return Ok(Vec::new()) };
    let mut arranger = Arranger { items: Vec::new(), done: Vec::new() };
    let root = arranger.gather(world, &tree, theme, root, widget)?;
    arranger.float(root, area);
    Ok(arranger.done)
}

/// The length that something would like, and the least that it can do with.
#[derive(Clone, Copy, Default)]
struct Span {
    least: f32,
    best: f32,
}

impl Span {
    fn exactly(length: f32) -> Self {
        Self { least: length, best: length }
    }

    fn covering(self, other: Self) -> Self {
        Self { least: max(self.least, other.least), best: max(self.best, other.best) }
    }

    fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self { least: change(self.least), best: change(self.best) }
    }
}

/// A column or a row of a grid.
#[derive(Clone, Copy, Default)]
struct Track {
    span: Span,
    grow: f32,
    /// How long growing can make it.
    most: f32,
}

struct Item<'w> {
    entity: Entity,
    widget: &'w Widget,
    set: Typeset<'w>,
    padding: Edges,
    gap: f32,
    own: Vec2,
    flowing: Vec<usize>,
    anchored: Vec<usize>,
    /// That of its content, and then its own.
    content_width: Span,
    width: Span,
    /// Its content's height at the last width asked about.
    content_height: Option<(f32, Span)>,
}

impl Item<'_> {
    fn layout(&self) -> &Layout {
        &self.widget.layout
    }

    fn aspect(&self) -> Option<f32> {
        // Lengths are multiplied and divided by it, and must stay finite.
        self.layout().aspect.filter(|aspect| *aspect > 0.0).map(|aspect| clamp(aspect, 1e-6, 1e6))
    }

    fn limited(&self, axis: usize, length: f32) -> f32 {
        let Layout { min: least, max: most, .. } = self.layout();
        max(most.map_or(length, |most| min(length, most[axis])), max(least[axis], 0.0))
    }

    /// Its span, from that of its content.
    fn span(&self, axis: usize, mut content: Span) -> Span {
        if self.widget.kind == Kind::Scroll {
            content.least = min(content.least, self.set.ems(LEAST));
        }
        let span = match self.layout().size(axis) {
            Size::Units(units) => Span::exactly(units),
            _ => content.map(|length| length + self.padding.total()[axis]),
        };
        span.map(|length| self.limited(axis, length))
    }

    fn columns(&self) -> usize {
        match self.layout().flow {
            Flow::Row => self.flowing.len().max(1),
            Flow::Grid(columns) => (columns as usize).min(self.flowing.len()).max(1),
            Flow::Column | Flow::Stack => 1,
        }
    }

    /// Whether its children follow each other along `axis`.
    fn runs_along(&self, axis: usize) -> bool {
        matches!(self.layout().flow, Flow::Grid(_)) || self.layout().axis() == axis
    }

    fn placement(&self, axis: usize) -> Placement {
        self.layout().align.unwrap_or([Placement::Stretch, Placement::Center][axis])
    }
}

struct Arranger<'w> {
    items: Vec<Item<'w>>,
    done: Vec<Arranged>,
}

impl<'w> Arranger<'w> {
    /// Makes items of a widget and of all that shows in it, and finds the widths that they would like.
    fn gather(
        &mut self,
        world: &'w World,
        tree: &Tree<'w>,
        theme: &Theme,
        entity: Entity,
        widget: &'w Widget,
    ) -> Result<usize, Error> {
        let (mut flowing, mut anchored) = (Vec::new(), Vec::new());
        for (child, inner) in tree.children(entity).filter(|(_, inner)| inner.visible) {
            let floats = inner.layout.anchor.is_some() || widget.layout.flow == Flow::Stack;
            if floats { &mut anchored } else { &mut flowing }.push(self.gather(world, tree, theme, child, inner)?);
        }
        let set = Typeset::new(world, theme, &widget.look)?;
        let (padding, own) = (parts::padding(widget, theme), parts::own_size(widget, &set));
        let (gap, index) = (widget.layout.gap.unwrap_or(theme.gap), self.items.len());
        let least = match widget.kind {
            Kind::Label { wraps: true } | Kind::Slider { .. } | Kind::Progress { .. } | Kind::TextInput { .. } => {
                min(own.x, set.ems(LEAST))
            }
            _ => own.x,
        };
        let (content_width, width, content_height) = Default::default();
        self.items.push(Item {
            entity,
            widget,
            set,
            padding,
            gap,
            own,
            flowing,
            anchored,
            content_width,
            width,
            content_height,
        });

        let stacked = self.stacked(index).iter().map(|child| self.items[*child].width);
        let content = stacked.fold(total(&self.columns(index, None), gap), Span::covering);
        let item = &mut self.items[index];
        item.content_width = content.covering(Span { least, best: own.x });
        item.width = match (item.aspect(), widget.layout.width, widget.layout.height) {
            (Some(aspect), Size::Fit, Size::Units(height)) => Span::exactly(item.limited(X, height * aspect)),
            _ => item.span(X, item.content_width),
        };
        Ok(index)
    }

    /// The anchored children that count toward an item's size.
    fn stacked(&self, index: usize) -> &[usize] {
        let item = &self.items[index];
        if item.layout().flow == Flow::Stack { &item.anchored } else { &[] }
    }

    /// Widens `track` for a child that would like `span`, in a parent that has `room` if that is known yet.
    fn join(&self, track: &mut Track, child: usize, axis: usize, span: Span, room: Option<f32>) {
        let item = &self.items[child];
        let (span, grow) = match (item.layout().size(axis), room) {
            (Size::Share(share), Some(room)) => (Span::exactly(item.limited(axis, share * room)), 0.0),
            (Size::Units(_), _) => (span, 0.0),
            (Size::Fill, _) if item.layout().grow <= 0.0 => (span, 1.0),
            _ => (span, item.layout().grow),
        };
        // Lengths are divided by weights, and weights are summed: both must stay finite.
        let (grow, most) = if grow > 0.0 { (clamp(grow, 1e-6, 1e9), item.limited(axis, f32::MAX)) } else { (0.0, 0.0) };
        *track = Track { span: track.span.covering(span), grow: max(track.grow, grow), most: max(track.most, most) };
    }

    fn columns(&self, index: usize, room: Option<f32>) -> Vec<Track> {
        let (item, count) = (&self.items[index], self.items[index].columns());
        let mut tracks = vec![Track::default(); count.min(item.flowing.len())];
        for (place, &child) in item.flowing.iter().enumerate() {
            self.join(&mut tracks[place % count], child, X, self.items[child].width, room);
        }
        if matches!(item.layout().flow, Flow::Grid(_)) && tracks.iter().all(|track| track.grow <= 0.0) {
            tracks.iter_mut().for_each(|track| (track.grow, track.most) = (1.0, f32::MAX));
        }
        tracks
    }

    /// The widths of an item's columns, when it has `room` inside its padding.
    fn column_widths(&self, index: usize, room: f32) -> Vec<f32> {
        let item = &self.items[index];
        if item.runs_along(X) { share_out(&self.columns(index, Some(room)), room, item.gap) } else { vec![room] }
    }

    fn rows(&mut self, index: usize, widths: &[f32], inner_width: f32, room: Option<f32>) -> Vec<Track> {
        let (count, columns) = (self.items[index].flowing.len(), self.items[index].columns());
        let mut tracks = vec![Track::default(); count.div_ceil(columns)];
        for place in 0..count {
            let child = self.items[index].flowing[place];
            let width =
                self.length_in_cell(index, child, X, self.items[child].width, widths[place % columns], inner_width);
            let height = self.height(child, width);
            self.join(&mut tracks[place / columns], child, Y, height, room);
        }
        tracks
    }

    /// The length of a child that would like `span`, in a cell of a parent that has `room`.
    fn length_in_cell(&self, parent: usize, child: usize, axis: usize, span: Span, cell: f32, room: f32) -> f32 {
        let (parent, layout) = (&self.items[parent], self.items[child].layout());
        let grows = layout.grow > 0.0 && parent.runs_along(axis);
        let follows_other_side = self.items[child].aspect().is_some() && layout.size(1 - axis) != Size::Fit;
        let stretches = grows || (parent.placement(axis) == Placement::Stretch && !follows_other_side);
        self.length(child, axis, span, cell, room, stretches)
    }

    fn length(&self, index: usize, axis: usize, span: Span, cell: f32, room: f32, stretches: bool) -> f32 {
        let item = &self.items[index];
        let length = match item.layout().size(axis) {
            Size::Units(units) => units,
            Size::Share(share) => share * room,
            Size::Fit if !stretches => clamp(cell, span.least, span.best),
            Size::Fit | Size::Fill => max(cell, span.least),
        };
        item.limited(axis, length)
    }

    /// The width that an item's children are laid out in. That of a scroll area can be more than it shows.
    fn inner_width(&self, index: usize, width: f32) -> f32 {
        let item = &self.items[index];
        let shown = max(width - item.padding.total().x, 0.0);
        match (&item.widget.kind, item.layout().axis()) {
            (Kind::Scroll, X) => max(shown, item.content_width.best),
            (Kind::Scroll, _) => max(shown, item.content_width.least),
            _ => shown,
        }
    }

    fn content_height(&mut self, index: usize, width: f32) -> Span {
        if let Some((_, known)) = self.items[index].content_height.filter(|(asked, _)| *asked == width) {
            return known;
        }
        let (inner, item) = (self.inner_width(index, width), &self.items[index]);
        let mut span = Span::exactly(match item.widget.kind {
            Kind::Label { wraps: true } if inner < item.own.x => {
                item.set.measure(&item.widget.label, Some(inner.round())).y
            }
            _ => item.own.y,
        });
        if !item.flowing.is_empty() {
            let (gap, widths) = (item.gap, self.column_widths(index, inner));
            span = span.covering(total(&self.rows(index, &widths, inner, None), gap));
        }
        for child in self.stacked(index).to_vec() {
            let width = self.length(child, X, self.items[child].width, inner, inner, false);
            span = span.covering(self.height(child, width));
        }
        self.items[index].content_height = Some((width, span));
        span
    }

    fn height(&mut self, index: usize, width: f32) -> Span {
        let (content, item) = (self.content_height(index, width), &self.items[index]);
        match item.aspect().filter(|_| item.layout().height == Size::Fit) {
            Some(aspect) => Span::exactly(item.limited(Y, width / aspect)),
            None => item.span(Y, content),
        }
    }

    /// Shrinks a size to an item's shape, if it has one. A width that fits may first grow to `room`.
    fn shaped(&self, index: usize, size: Vec2, room: f32) -> Vec2 {
        let item = &self.items[index];
        item.aspect().map_or(size, |aspect| {
            let follows = item.layout().width == Size::Fit && item.layout().height != Size::Fit;
            let width = min(if follows { item.limited(X, max(room, size.x)) } else { size.x }, size.y * aspect);
            vec2(width, width / aspect)
        })
    }

    /// Places an item by its anchor. An area that is only a point limits nothing.
    fn float(&mut self, index: usize, area: Rect) {
        let (room, span) = (area.size(), self.items[index].width);
        let cell = |axis: usize, span: Span| if room == Vec2::ZERO { span.best } else { room[axis] };
        let width = self.length(index, X, span, cell(X, span), room.x, false);
        let span = self.height(index, width);
        let size = self.shaped(index, vec2(width, self.length(index, Y, span, cell(Y, span), room.y, false)), room.x);
        let layout = self.items[index].layout();
        let anchor = layout.anchor.unwrap_or(Vec2::splat(0.5));
        self.place(index, area.min + anchor * room - layout.pivot.unwrap_or(anchor) * size, size);
    }

    fn place(&mut self, index: usize, corner: Vec2, size: Vec2) {
        let item = &self.items[index];
        let (entity, padding, layout) = (item.entity, item.padding, *item.layout());
        // Edges lie on whole units, so that they are sharp and neighbours meet.
        let whole = |point: Vec2| (point + layout.offset + 0.5).floor();
        let rect = Rect { min: whole(corner), max: whole(corner + size) };
        let shown = padding.inside(rect);
        let mut inner = shown;
        if item.widget.kind == Kind::Scroll {
            let (width, height) = (self.inner_width(index, rect.width()), self.content_height(index, rect.width()));
            let height = if layout.axis() == Y { height.best } else { height.least };
            inner.max = inner.max.max(inner.min + vec2(width, height).ceil());
        }
        self.done.push((entity, rect, inner.max - shown.max));
        if !self.items[index].flowing.is_empty() {
            self.place_flowing(index, inner);
        }
        for child in self.items[index].anchored.clone() {
            self.float(child, inner);
        }
    }

    fn place_flowing(&mut self, index: usize, inner: Rect) {
        let (room, gap) = (inner.size(), self.items[index].gap);
        let widths = self.column_widths(index, room.x);
        let rows = self.rows(index, &widths, room.x, Some(room.y));
        let item = &self.items[index];
        let heights = if item.runs_along(Y) { share_out(&rows, room.y, gap) } else { vec![room.y] };
        let (columns, justify, placements) =
            (item.columns(), item.layout().justify, [X, Y].map(|axis| item.placement(axis)));
        let (lefts, tops) = (starts(&widths, room.x, gap, justify), starts(&heights, room.y, gap, justify));
        for (place, child) in item.flowing.clone().into_iter().enumerate() {
            let (column, row) = (place % columns, place / columns);
            let cell = vec2(widths[column], heights[row]);
            let width = self.length_in_cell(index, child, X, self.items[child].width, cell.x, room.x);
            let span = self.height(child, width);
            let height = self.length_in_cell(index, child, Y, span, cell.y, room.y);
            let size = self.shaped(child, vec2(width, height), cell.x);
            let lead = Vec2::from(placements.map(lead)) * (cell - size);
            self.place(child, inner.min + vec2(lefts[column], tops[row]) + lead, size);
        }
    }
}

/// The share of spare room that goes before.
fn lead(placement: Placement) -> f32 {
    match placement {
        Placement::Start | Placement::Stretch => 0.0,
        Placement::Center => 0.5,
        Placement::End => 1.0,
    }
}

fn gaps(count: usize, gap: f32) -> f32 {
    count.saturating_sub(1) as f32 * gap
}

fn total(tracks: &[Track], gap: f32) -> Span {
    let add = |sum: Span, track: &Track| Span { least: sum.least + track.span.least, best: sum.best + track.span.best };
    tracks.iter().fold(Span::exactly(gaps(tracks.len(), gap)), add)
}

/// The length of each track. With too little room, each gives way by as much as it is able to. With room to spare,
/// those that grow end in proportion to their weights, unless one needs more than that or may not have as much.
fn share_out(tracks: &[Track], room: f32, gap: f32) -> Vec<f32> {
    let all = total(tracks, gap);
    if all.best >= room {
        let given = if all.best > all.least { min((all.best - room) / (all.best - all.least), 1.0) } else { 0.0 };
        return tracks.iter().map(|Track { span, .. }| span.best - given * (span.best - span.least)).collect();
    }
    let mut tracks = tracks.to_vec();
    loop {
        let lengths = grow_into(&tracks, room - total(&tracks, gap).best);
        let mut settled = true;
        for (track, length) in tracks.iter_mut().zip(&lengths) {
            if track.grow > 0.0 && *length > track.most {
                (track.span.best, track.grow, settled) = (max(track.span.best, track.most), 0.0, false);
            }
        }
        if settled {
            return lengths;
        }
    }
}

fn grow_into(tracks: &[Track], spare: f32) -> Vec<f32> {
    let mut growing: Vec<_> = tracks.iter().filter(|track| track.grow > 0.0).collect();
    growing.sort_by(|a, b| (a.span.best / a.grow).total_cmp(&(b.span.best / b.grow)));
    let (mut pool, mut weight, mut rate) = (spare, 0.0, 0.0);
    for track in growing {
        if weight > 0.0 && track.span.best >= rate * track.grow {
            break;
        }
        (pool, weight) = (pool + track.span.best, weight + track.grow);
        rate = pool / weight;
    }
    tracks.iter().map(|track| max(track.span.best, rate * track.grow)).collect()
}

/// Where each track begins.
fn starts(lengths: &[f32], room: f32, gap: f32, justify: Placement) -> Vec<f32> {
    let spare = max(lengths.iter().fold(room - gaps(lengths.len(), gap), |left, length| left - length), 0.0);
    let spread = if justify == Placement::Stretch { spare / max(lengths.len() as f32 - 1.0, 1.0) } else { 0.0 };
    let advance = |next: &mut f32, length: &f32| Some(std::mem::replace(next, *next + length + gap + spread));
    lengths.iter().scan(spare * lead(justify), advance).collect()
}
