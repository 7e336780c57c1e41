//! Reading the trees of widgets: who is whose, where each shows, and what is at a point.

use verbatick_ecs::{Children, CompositeParam, Entity, Name, ParamItem, Parent, Query, World};
use verbatick_math::{Rect, Vec2};

use super::state::Placed;
use super::{Kind, Root, Widget};

pub struct Tree<'w> {
    widgets: Query<'w, (Entity, &'static Widget, Option<&'static Name>)>,
    places: Query<'w, &'static Placed>,
    roots: Query<'w, &'static Root>,
    parents: Query<'w, &'static Parent>,
    families: Query<'w, &'static Children>,
}

impl CompositeParam for Tree<'_> {
    type Parts = (
        Query<'static, (Entity, &'static Widget, Option<&'static Name>)>,
        Query<'static, &'static Placed>,
        Query<'static, &'static Root>,
        Query<'static, &'static Parent>,
        Query<'static, &'static Children>,
    );
    type Item<'w> = Tree<'w>;

    fn assemble<'w>((widgets, places, roots, parents, families): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Tree { widgets, places, roots, parents, families }
    }
}

impl<'w> Tree<'w> {
    pub(super) fn of(world: &'w World) -> Self {
        let (widgets, places) = (world.query(), world.query());
        Self { widgets, places, roots: world.query(), parents: world.query(), families: world.query() }
    }

    /// Every widget, with its id.
    pub(super) fn all(&self) -> impl Iterator<Item = (Entity, &'w Widget, &'w str)> {
        self.widgets.iter().map(|(entity, widget, name)| (entity, widget, name.map_or("", Name::as_str)))
    }

    pub(super) fn widget(&self, entity: Entity) -> Option<&'w Widget> {
        self.widgets.get(entity).map(|(_, widget, _)| widget)
    }

    pub(super) fn id(&self, entity: Entity) -> Option<&'w str> {
        self.widgets.get(entity)?.2.map(Name::as_str)
    }

    pub(super) fn placed(&self, entity: Entity) -> Placed {
        self.places.get(entity).copied().unwrap_or_default()
    }

    pub(super) fn root(&self, entity: Entity) -> Option<&'w Root> {
        self.roots.get(entity)
    }

    /// The widget that it is laid out in.
    pub(super) fn parent(&self, entity: Entity) -> Option<Entity> {
        let parent = self.parents.get(entity).filter(|_| !self.roots.contains(entity))?.get();
        self.widgets.contains(parent).then_some(parent)
    }

    /// The widgets that are laid out in it, shown or not.
    pub(super) fn children(&self, entity: Entity) -> impl DoubleEndedIterator<Item = (Entity, &'w Widget)> {
        let children = self.families.get(entity).map_or(&[][..], |children| children).iter().copied();
        children.filter(|child| !self.roots.contains(*child)).filter_map(|child| Some((child, self.widget(child)?)))
    }

    /// It, and then each widget around it.
    pub(super) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |entity| self.parent(*entity))
    }

    pub(super) fn root_of(&self, entity: Entity) -> Option<Entity> {
        self.lineage(entity).last().filter(|top| self.roots.contains(*top))
    }

    pub(super) fn is_shown(&self, entity: Entity) -> bool {
        self.lineage(entity).all(|entity| self.widget(entity).is_some_and(|widget| widget.visible))
    }

    /// Whether it is shown and enabled.
    pub(super) fn is_usable(&self, entity: Entity) -> bool {
        self.lineage(entity).all(|entity| self.widget(entity).is_some_and(|widget| widget.visible && widget.enabled))
    }

    /// The scroll areas among it and what is around it, from the inside out.
    pub(super) fn scrollers(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.lineage(entity).filter(|entity| self.widget(*entity).is_some_and(|widget| widget.kind == Kind::Scroll))
    }

    /// Where it is in the view.
    pub(super) fn rect(&self, entity: Entity) -> Rect {
        let own = self.placed(entity);
        let around = self.lineage(entity).skip(1).map(|outer| self.placed(outer));
        own.rect.translated(around.fold(own.shift, |shift, outer| shift + outer.shift - outer.scroll))
    }

    /// The part of that which no scroll area cuts off.
    pub(super) fn shown_rect(&self, entity: Entity) -> Rect {
        self.scrollers(entity).fold(self.rect(entity), |rect, scroller| rect.intersection(self.rect(scroller)))
    }

    /// The radio buttons of a group.
    pub(super) fn radios(&self, group: Entity) -> impl Iterator<Item = (Entity, &'w Widget)> {
        self.children(group).filter(|(_, widget)| widget.kind == Kind::Radio)
    }

    /// A radio button's group, and its place in that.
    pub(super) fn place_in_group(&self, radio: Entity) -> Option<(Entity, usize)> {
        let group = self.parent(radio)?;
        Some((group, self.radios(group).position(|(other, _)| other == radio)?))
    }

    /// The usable controls in these trees, in order.
    pub(super) fn controls(&self, roots: impl IntoIterator<Item = Entity>) -> Vec<(Entity, &'w Widget)> {
        let mut waiting: Vec<_> = roots.into_iter().filter_map(|root| Some((root, self.widget(root)?))).collect();
        waiting.reverse();
        let mut controls = Vec::new();
        while let Some((entity, widget)) = waiting.pop() {
            if widget.visible && widget.enabled {
                controls.extend(widget.is_control().then_some((entity, widget)));
                waiting.extend(self.children(entity).rev());
            }
        }
        controls
    }

    /// The frontmost widget at a point of the view that is `wanted`.
    pub(super) fn hit(&self, roots: &[Entity], point: Vec2, wanted: fn(&Widget) -> bool) -> Option<Entity> {
        let within = |root: &Entity| self.hit_in(*root, self.widget(*root)?, point - self.placed(*root).shift, wanted);
        roots.iter().rev().find_map(within)
    }

    fn hit_in(&self, entity: Entity, widget: &Widget, point: Vec2, wanted: fn(&Widget) -> bool) -> Option<Entity> {
        let placed = self.placed(entity);
        let inside = placed.rect.contains(point);
        if !widget.visible || (!inside && widget.kind == Kind::Scroll) {
            return None;
        }
        let mut children = self.children(entity).rev();
        let inner = children.find_map(|(child, widget)| self.hit_in(child, widget, point + placed.scroll, wanted));
        inner.or((inside && wanted(widget)).then_some(entity))
    }
}
