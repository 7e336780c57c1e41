//! Which widget has a player's focus, and where it goes next.

use verbatick_ecs::{Entity, World};
use verbatick_math::{Rect, Vec2, max, min};

use super::state::{Editing, Placed, Seat, Way};
use super::tree::Tree;
use super::{Kind, Theme, Widget};

/// The most places that the focus can go back to as roots close.
const MOST_EARLIER: usize = 16;

/// Keeps the focus on something usable, and says whether it moved. A root that comes to the front takes it, and gives
/// it back on leaving.
pub(super) fn settle(world: &mut World, seat: &mut Seat, wanted: Option<Entity>) -> bool {
    let tree = Tree::of(world);
    let is_valid = |entity: &Entity| {
        let is_live = || tree.root_of(*entity).is_some_and(|root| seat.live.contains(&root));
        tree.widget(*entity).is_some_and(Widget::is_control) && tree.is_usable(*entity) && is_live()
    };
    let top = navigable(&tree, seat).last();
    let kept = seat.focus.filter(is_valid).filter(|_| top == seat.top || top.is_none());
    let focus = wanted.filter(is_valid).or(kept).or_else(|| {
        let mut earlier = seat.earlier.iter().copied().chain(seat.focus).rev();
        earlier.find(|entity| is_valid(entity) && tree.root_of(*entity) == top).or_else(|| {
            let controls = tree.controls(top);
            controls.iter().find(|(_, widget)| widget.starts_focused).or(controls.first()).map(|(entity, _)| *entity)
        })
    });
    if std::mem::replace(&mut seat.top, top) != top {
        seat.earlier.extend(seat.focus);
        seat.earlier.retain(|entity| Some(*entity) != focus && world.contains(*entity));
        seat.earlier.drain(..seat.earlier.len().saturating_sub(MOST_EARLIER));
    }
    let moved = focus != seat.focus || (focus.is_some() && focus == wanted);
    if moved {
        give(world, seat, focus);
        focus.into_iter().for_each(|focus| reveal(world, focus));
    }
    moved
}

/// Moves the focus. A text input that gets it takes the keyboard, with all its text selected.
pub(super) fn give(world: &World, seat: &mut Seat, focus: Option<Entity>) {
    let since = world.tick();
    seat.editing = focus.and_then(|focus| match &world.get::<Widget>(focus)?.kind {
        Kind::TextInput { text, .. } => Some(Editing { caret: text.len() as u32, since, ..Editing::default() }),
        _ => None,
    });
    (seat.focus, seat.list, seat.resting_since, seat.moved_focus) = (focus, None, since, false);
}

/// The roots among which the keys move the focus.
pub(super) fn navigable<'a>(tree: &'a Tree, seat: &'a Seat) -> impl Iterator<Item = Entity> {
    let takes_keys = |root: &Entity| tree.root(*root).is_some_and(|root| !root.pointer_only);
    seat.live.iter().copied().filter(move |root| takes_keys(root) && tree.placed(*root).has_controls)
}

/// The control that lies a way from the focus. In order, and up and down, it goes round from the last to the first.
pub(super) fn neighbour(tree: &Tree, seat: &Seat, way: Way) -> Option<Entity> {
    let focus = seat.focus?;
    let own_root = tree.root_of(focus);
    let roots: Vec<_> = navigable(tree, seat).collect();
    let controls =
        if roots.iter().any(|root| Some(*root) == own_root) { tree.controls(roots) } else { tree.controls(own_root) };
    let Some(axis) = way.axis() else {
        let place = controls.iter().position(|(entity, _)| *entity == focus)?;
        let step = if way.is_forward() { 1 } else { controls.len() - 1 };
        return Some(controls[(place + step) % controls.len()].0);
    };

    let others = || controls.iter().map(|(entity, _)| *entity).filter(|entity| *entity != focus);
    let shares_root = |entity: &Entity| tree.root_of(*entity) == own_root;
    // What is scrolled out of sight can be reached only from within its area, and comes before what is outside.
    let area = tree.scrollers(focus).next();
    let shares_area = |entity: &Entity| area.is_some() && tree.scrollers(*entity).any(|other| Some(other) == area);
    let in_sight = |entity: &Entity| !tree.shown_rect(*entity).is_empty();
    let (from, sign) = (tree.rect(focus), if way.is_forward() { 1.0 } else { -1.0 });
    let nearest = |from: Rect, among: &mut dyn Iterator<Item = Entity>| {
        let scored = among.filter_map(|entity| Some((distance(from, tree.rect(entity), axis, sign)?, entity)));
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity)| entity)
    };
    nearest(from, &mut others().filter(shares_area))
        .or_else(|| nearest(from, &mut others().filter(in_sight).filter(shares_root)))
        .or_else(|| nearest(from, &mut others().filter(in_sight)))
        .or_else(|| {
            let behind = |entity: &Entity| axis == 1 && distance(from, tree.rect(*entity), axis, -sign).is_some();
            let reach = others().map(|entity| from.union(tree.rect(entity)).height()).fold(0.0, max);
            nearest(from.translated(Vec2::Y * -sign * reach), &mut others().filter(shares_root).filter(behind))
        })
}

/// How far `to` lies beyond `from`, if it does. Being off to one side counts for more than being far.
fn distance(from: Rect, to: Rect, axis: usize, sign: f32) -> Option<f32> {
    let ahead = if sign > 0.0 { to.min[axis] - from.max[axis] } else { from.min[axis] - to.max[axis] };
    let side = 1 - axis;
    let apart = max(to.min[side] - from.max[side], from.min[side] - to.max[side]);
    let aside = if apart < 0.0 { 0.0 } else { from.size()[axis] + 2.0 * apart };
    let off_centre = (to.center()[side] - from.center()[side]).abs();
    (ahead > -0.5 * min(from.size()[axis], to.size()[axis])).then_some(ahead + aside + 0.01 * off_centre)
}

/// How far an area that shows `window` must scroll to show `rect`, or else its start.
pub(super) fn scroll_needed(window: Rect, rect: Rect) -> Vec2 {
    (rect.max - window.max).max(Vec2::ZERO).min(rect.min - window.min)
}

fn reveal_in(world: &mut World, entity: Entity, scroller: Entity) {
    let (tree, margin) = (Tree::of(world), 3.0 * world.resource::<Theme>().line);
    let to = tree.placed(scroller).scroll + scroll_needed(tree.rect(scroller), tree.rect(entity).grown(margin));
    scroll_to(world, scroller, to);
}

/// Scrolls the areas around a widget until it shows.
pub(super) fn reveal(world: &mut World, entity: Entity) {
    let scrollers: Vec<_> = Tree::of(world).scrollers(entity).filter(|scroller| *scroller != entity).collect();
    scrollers.into_iter().for_each(|scroller| reveal_in(world, entity, scroller));
}

/// Scrolls an area as near to `to` as it goes, and says whether it moved.
pub(super) fn scroll_to(world: &mut World, scroller: Entity, to: Vec2) -> bool {
    let Some(&placed) = world.get::<Placed>(scroller) else { return false };
    let scroll = to.min(placed.range).max(Vec2::ZERO);
    scroll != placed.scroll && world.insert(scroller, Placed { scroll, ..placed })
}
