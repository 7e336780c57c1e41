//! At the end of a tick: lays out the trees that changed, and settles what each player can use.

use verbatick_ecs::{Changed, Children, Entity, Parent, Query, Removed, ResMut, World};
use verbatick_math::{Rect, Vec2};

use super::arrange::arrange;
use super::interact::follow_carets;
use super::state::{Placed, Seat, UiState};
use super::tree::Tree;
use super::{Area, Root, Theme, Widget, focus};
use crate::error::describe;
use crate::rules::Design;
use crate::states::takes_input;
use crate::{Actions, Error, Scoped, View, WorldTransform};

type Changes<'w, T> = Query<'w, Entity, Changed<T>>;

pub(super) fn note_changes(
    (widgets, roots, families): (Changes<Widget>, Changes<Root>, Changes<Children>),
    childless: Removed<Children>,
    tree: Tree,
    mut state: ResMut<UiState>,
) {
    let changed = widgets.iter().chain(roots.iter()).chain(families.iter()).chain(childless.iter());
    let mut stale: Vec<_> = changed.filter_map(|entity| tree.root_of(entity)).collect();
    if !stale.is_empty() {
        stale.dedup();
        stale.sort_unstable_by_key(|root| root.index());
        state.stale = stale;
    }
}

pub(super) fn refresh(world: &mut World) -> Result<(), Error> {
    let mut state = std::mem::take(world.resource_mut::<UiState>());
    let outcome = refresh_with(world, &mut state);
    *world.resource_mut() = state;
    outcome
}

fn refresh_with(world: &mut World, state: &mut UiState) -> Result<(), Error> {
    let basis = (View::of(world).size(), *world.resource::<Theme>());
    let all_stale = state.laid_for.replace(basis) != Some(basis);
    let known = list_roots(world, state);
    let mut moved = false;
    for (place, &root) in state.roots.iter().enumerate() {
        let changed = state.stale.binary_search_by_key(&root.index(), |stale| stale.index()).is_ok();
        if all_stale || changed || place >= known {
            lay_out(world, root, &basis.1, basis.0)
                .map_err(|error| Error::invalid(format!("{}: {error}", describe(root, world.name(root)))))?;
            (state.layouts, moved) = (state.layouts + 1, true);
        }
        moved |= follow(world, root);
    }
    state.stale.clear();
    if moved {
        state.roots.sort_by_key(|root| world.get::<Root>(*root).map(|root| root.layer));
    }

    state.seats.resize_with(world.resource::<Actions>().players(), Seat::default);
    let wanted = state.wanted_focus.take();
    for (player, seat) in state.seats.iter_mut().enumerate() {
        moved |= list_live_roots(world, &state.roots, player, seat);
        moved |= focus::settle(world, seat, wanted);
    }
    for entity in std::mem::take(&mut state.wanted_in_sight) {
        focus::reveal(world, entity);
        moved = true;
    }
    if moved {
        state.seats.iter_mut().for_each(|seat| seat.tested = false);
    }
    follow_carets(world, state)
}

/// Drops the roots that are gone and adds new ones, and says how many are not new.
fn list_roots(world: &mut World, state: &mut UiState) -> usize {
    let orphans = world.query::<Entity>().with::<Widget>().without::<Parent>().without::<Root>();
    for orphan in orphans.iter().collect::<Vec<_>>() {
        world.insert(orphan, Root::default());
    }
    let roots = world.query::<Entity>().with::<Widget>().with::<Root>();
    state.roots.retain(|root| roots.contains(*root));
    let known = state.roots.len();
    state.roots.extend(state.arrivals.drain(..).filter(|root| roots.contains(*root)));
    if roots.count() > state.roots.len() {
        let mut listed: Vec<_> = state.roots.iter().map(|root| root.index()).collect();
        listed.sort_unstable();
        state.roots.extend(roots.iter().filter(|root| listed.binary_search(&root.index()).is_err()));
    }
    known
}

/// The pose that a root is attached to, if it is.
pub(super) fn attachment(world: &World, root: Entity) -> Option<&WorldTransform> {
    world.get(world.parent(root)?)
}

fn lay_out(world: &mut World, root: Entity, theme: &Theme, view: Vec2) -> Result<(), Error> {
    let screen = Rect { min: Vec2::ZERO, max: view };
    let area = match world.get::<Root>(root).map(|root| root.area) {
        _ if attachment(world, root).is_some() => Rect::default(),
        Some(Area::Safe) => theme.safe_area.inside(screen),
        Some(Area::Design) => Rect::centered(screen.center(), world.resource::<Design>().view_size.min(view)),
        _ => screen,
    };
    let has_controls = !Tree::of(world).controls([root]).is_empty();
    for (entity, rect, range) in arrange(world, theme, root, area)? {
        let old = world.get::<Placed>(entity).copied();
        let scroll = old.unwrap_or_default().scroll.min(range);
        let new = Placed { rect, range, scroll, shift: Vec2::ZERO, has_controls: has_controls && entity == root };
        if old != Some(new) {
            world.insert(entity, new);
        }
    }
    Ok(())
}

/// Moves an attached root to where its entity shows, and says whether that is somewhere new.
fn follow(world: &mut World, root: Entity) -> bool {
    let Some(pose) = attachment(world, root) else { return false };
    let player = world.get::<Root>(root).and_then(|root| root.player).unwrap_or(0);
    let shift = View::of(world).frame(player.into()).to_inner(pose.position());
    let moved = world.get::<Placed>(root).is_some_and(|placed| placed.shift != shift);
    if moved && let Some(placed) = world.get_mut::<Placed>(root) {
        placed.shift = shift;
    }
    moved
}

/// Says whether they are other roots than before.
fn list_live_roots(world: &World, roots: &[Entity], player: usize, seat: &mut Seat) -> bool {
    let (tree, scopes) = (Tree::of(world), world.query::<&Scoped>());
    let shown = |root: Entity| tree.root(root).filter(|own| own.serves(player) && tree.is_shown(root));
    let is_live = |root: &Entity| shown(*root).is_some() && takes_input(world, scopes.get(*root).copied());
    let modal = roots.iter().rposition(|root| shown(*root).is_some_and(|own| own.modal) && is_live(root));
    let live = || roots[modal.unwrap_or(0)..].iter().copied().filter(is_live);
    seat.modal = modal.is_some();
    let changed = !live().eq(seat.live.iter().copied());
    if changed {
        seat.live = live().collect();
    }
    changed
}
