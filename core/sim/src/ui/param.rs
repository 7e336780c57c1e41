//! What systems read and change the UI with.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use verbatick_ecs::{Commands, CompositeParam, Entity, ParamItem, Res, World};
use verbatick_math::{Rect, Vec2};

use super::state::{Seat, UiState};
use super::tree::Tree;
use super::{Node, Theme, UiEvent, UiEventKind, Widget};
use crate::{Error, suggest};

/// A widget, as a system or a test names it: by its entity, or by text that is its id or else its label.
#[derive(Clone, Debug)]
pub struct Which<'a>(Key<'a>);

#[derive(Clone, Debug)]
enum Key<'a> {
    Entity(Entity),
    Text(Cow<'a, str>),
}

impl From<Entity> for Which<'_> {
    fn from(entity: Entity) -> Self {
        Self(Key::Entity(entity))
    }
}

impl<'a> From<&'a str> for Which<'a> {
    fn from(text: &'a str) -> Self {
        Self(Key::Text(text.into()))
    }
}

impl<'a> From<&'a String> for Which<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl fmt::Display for Which<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Key::Entity(entity) => entity.fmt(f),
            Key::Text(text) => write!(f, "{text:?}"),
        }
    }
}

impl Which<'_> {
    fn into_owned(self) -> Which<'static> {
        Which(match self.0 {
            Key::Entity(entity) => Key::Entity(entity),
            Key::Text(text) => Key::Text(text.into_owned().into()),
        })
    }

    fn is_about(&self, event: &UiEvent) -> bool {
        match &self.0 {
            Key::Entity(entity) => event.widget == *entity,
            Key::Text(text) => !text.is_empty() && (event.id == *text || event.label == *text),
        }
    }
}

/// A system parameter that reads the UI. Unlike [`Ui`], it can be used in a condition or a draw system.
pub struct Widgets<'w> {
    pub(super) tree: Tree<'w>,
    pub(super) state: &'w UiState,
    pub(super) theme: &'w Theme,
}

impl CompositeParam for Widgets<'_> {
    type Parts = (Tree<'static>, Res<'static, UiState>, Res<'static, Theme>);
    type Item<'w> = Widgets<'w>;

    fn assemble<'w>((tree, state, theme): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Widgets { tree, state: state.into_inner(), theme: theme.into_inner() }
    }
}

impl<'w> Widgets<'w> {
    /// The UI of a whole world, for guards, goals and tests.
    ///
    /// # Panics
    /// If the game never called [`Game::ui`](crate::Game::ui).
    #[track_caller]
    pub fn of(world: &'w World) -> Self {
        let state = world.get_resource().expect("to have widgets, call `Game::ui`");
        Self { tree: Tree::of(world), state, theme: world.resource() }
    }

    /// A widget's entity. Of several with one id or label, it is a control before anything else, and then the one
    /// that shows in the frontmost root.
    pub fn find<'a>(&self, which: impl Into<Which<'a>>) -> Option<Entity> {
        self.find_for(None, &which.into())
    }

    /// As [`Widgets::find`], preferring what `player` can use.
    fn find_for(&self, player: Option<usize>, which: &Which) -> Option<Entity> {
        let (tree, text) = match &which.0 {
            Key::Entity(entity) => return self.tree.widget(*entity).map(|_| *entity),
            Key::Text(text) => (&self.tree, text),
        };
        let matching = tree.all().filter(|(_, widget, id)| !text.is_empty() && (id == text || widget.label == *text));
        let ranked = matching.min_by_key(|(entity, widget, id)| {
            let root = tree.root_of(*entity);
            let is_theirs = player
                .is_none_or(|player| root.and_then(|root| tree.root(root)).is_some_and(|root| root.serves(player)));
            let depth = self.state.roots.iter().position(|known| Some(*known) == root).unwrap_or(usize::MAX);
            std::cmp::Reverse((id == text, is_theirs, tree.is_shown(*entity), widget.is_control(), depth))
        });
        ranked.map(|(entity, ..)| entity)
    }

    /// As [`Widgets::find`], with an error that gives the nearest spelling.
    pub(super) fn require(&self, player: Option<usize>, which: &Which) -> Result<Entity, Error> {
        self.find_for(player, which).ok_or_else(|| {
            let names = self.tree.all().flat_map(|(_, widget, id)| [id, &widget.label]).filter(|name| !name.is_empty());
            let hint = if let Key::Text(text) = &which.0 { suggest(text, names) } else { String::new() };
            Error::invalid(format!("no widget {which}{hint}"))
        })
    }

    /// A widget, to read its value from.
    pub fn get<'a>(&self, which: impl Into<Which<'a>>) -> Option<&'w Widget> {
        self.tree.widget(self.find(which)?)
    }

    /// Where a widget was in the view when the last tick ended, if it is visible.
    pub fn rect<'a>(&self, which: impl Into<Which<'a>>) -> Option<Rect> {
        self.find(which).filter(|entity| self.tree.is_shown(*entity)).map(|entity| self.tree.rect(entity))
    }

    /// How far a scroll area is scrolled.
    pub fn scrolled<'a>(&self, which: impl Into<Which<'a>>) -> Option<Vec2> {
        self.find(which).map(|entity| self.tree.placed(entity).scroll)
    }

    /// What players did in this tick, in order.
    pub fn events(&self) -> &'w [UiEvent] {
        &self.state.events
    }

    /// Whether a widget was clicked in this tick, by any player and any device.
    pub fn clicked<'a>(&self, which: impl Into<Which<'a>>) -> bool {
        self.happened(UiEventKind::Clicked, &which.into()).is_some()
    }

    /// A widget, if a player changed its value in this tick.
    pub fn changed<'a>(&self, which: impl Into<Which<'a>>) -> Option<&'w Widget> {
        self.tree.widget(self.happened(UiEventKind::Changed, &which.into())?)
    }

    /// What a text input holds, if Enter was pressed in it in this tick.
    pub fn submitted<'a>(&self, which: impl Into<Which<'a>>) -> Option<&'w str> {
        self.tree.widget(self.happened(UiEventKind::Submitted, &which.into())?).map(Widget::text)
    }

    /// The widget that has a player's focus.
    pub fn focused(&self, player: usize) -> Option<Entity> {
        self.seat(player)?.focus
    }

    /// The frontmost widget under a player's pointer that stops it or has a tooltip.
    pub fn hovered(&self, player: usize) -> Option<Entity> {
        self.seat(player)?.hovered
    }

    /// Whether a player's pointer is the UI's: over a widget that stops it, dragging one, or held by a modal root or an
    /// open list.
    pub fn has_pointer(&self, player: usize) -> bool {
        self.seat(player).is_some_and(Seat::has_pointer)
    }

    /// The bytes that a player has selected in the text input that they are editing. With none, it is empty, at the
    /// caret.
    pub fn selection(&self, player: usize) -> Option<std::ops::Range<usize>> {
        self.seat(player)?.editing.map(|editing| editing.selection())
    }

    /// How many times a tree has been laid out since the game began.
    #[doc(hidden)]
    pub fn layouts(&self) -> u64 {
        self.state.layouts
    }

    pub(super) fn seat(&self, player: usize) -> Option<&'w Seat> {
        self.state.seats.get(player)
    }

    fn happened(&self, kind: UiEventKind, which: &Which) -> Option<Entity> {
        self.events().iter().find(|event| event.kind == kind && which.is_about(event)).map(|event| event.widget)
    }
}

/// A system parameter that reads the UI as [`Widgets`] does, and changes it.
///
/// Changes are made in order when the system returns. One for an entity that is dead does nothing, and one for an id or
/// a label that no widget has fails the tick, with the nearest spelling. Setting what is already so costs no layout.
pub struct Ui<'w> {
    widgets: Widgets<'w>,
    commands: Commands<'w>,
}

impl CompositeParam for Ui<'_> {
    type Parts = (Widgets<'static>, Commands<'static>);
    type Item<'w> = Ui<'w>;

    fn assemble<'w>((widgets, commands): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Ui { widgets, commands }
    }
}

impl<'w> Deref for Ui<'w> {
    type Target = Widgets<'w>;

    fn deref(&self) -> &Widgets<'w> {
        &self.widgets
    }
}

impl Ui<'_> {
    /// Spawns a tree, and gives its root.
    pub fn spawn(&mut self, root: Node) -> Entity {
        let entity = self.commands.spawn(());
        self.queue(move |world| root.build(world, entity, None));
        entity
    }

    /// Spawns a tree as the last child of a widget. As the child of an entity with a [`Transform`](crate::Transform),
    /// it is a root that is attached to that entity.
    pub fn spawn_in<'a>(&mut self, parent: impl Into<Which<'a>>, node: Node) -> Entity {
        let (entity, parent) = (self.commands.spawn(()), parent.into().into_owned());
        self.queue(move |world| match resolve(world, &parent)? {
            Some(parent) => node.build(world, entity, Some(parent)),
            None => {
                world.despawn(entity);
                Ok(())
            }
        });
        entity
    }

    /// Despawns a widget and its children.
    pub fn despawn<'a>(&mut self, which: impl Into<Which<'a>>) {
        self.run(which.into(), |world, entity| _ = world.despawn(entity));
    }

    /// Despawns a widget's children.
    pub fn clear<'a>(&mut self, which: impl Into<Which<'a>>) {
        self.run(which.into(), |world, entity| {
            world.children(entity).to_vec().into_iter().rev().for_each(|child| _ = world.despawn(child));
        });
    }

    /// Changes a widget in any way.
    pub fn edit<'a>(&mut self, which: impl Into<Which<'a>>, change: impl FnOnce(&mut Widget) + Send + Sync + 'static) {
        self.run(which.into(), |world, entity| {
            // On a copy, since borrowing the widget would have its whole page hashed again.
            let Some(mut widget) = world.get::<Widget>(entity).cloned() else { return };
            change(&mut widget);
            if world.get(entity) != Some(&widget) {
                world.insert(entity, widget);
            }
        });
    }

    /// Does [`Widget::set_text`].
    pub fn set_text<'a>(&mut self, which: impl Into<Which<'a>>, text: impl fmt::Display) {
        let text = text.to_string();
        self.edit(which, |widget| widget.set_text(text));
    }

    /// Does [`Widget::set_value`].
    pub fn set_value<'a>(&mut self, which: impl Into<Which<'a>>, value: f32) {
        self.edit(which, move |widget| widget.set_value(value));
    }

    /// Sets [`Widget::visible`].
    pub fn set_visible<'a>(&mut self, which: impl Into<Which<'a>>, visible: bool) {
        self.edit(which, move |widget| widget.visible = visible);
    }

    /// Sets [`Widget::enabled`].
    pub fn set_enabled<'a>(&mut self, which: impl Into<Which<'a>>, enabled: bool) {
        self.edit(which, move |widget| widget.enabled = enabled);
    }

    /// Replaces the [`Theme`].
    pub fn set_theme(&mut self, theme: Theme) {
        self.commands.run(move |world| *world.resource_mut() = theme);
    }

    /// Gives a control the focus of every player who can use it, at the end of this tick.
    pub fn focus<'a>(&mut self, which: impl Into<Which<'a>>) {
        self.run(which.into(), |world, entity| world.resource_mut::<UiState>().wanted_focus = Some(entity));
    }

    /// Scrolls the areas around a widget until it shows, at the end of this tick.
    pub fn reveal<'a>(&mut self, which: impl Into<Which<'a>>) {
        self.run(which.into(), |world, entity| world.resource_mut::<UiState>().wanted_in_sight.push(entity));
    }

    /// A panic is how a command fails its tick.
    fn queue(&mut self, change: impl FnOnce(&mut World) -> Result<(), Error> + Send + Sync + 'static) {
        self.commands.run(|world| change(world).unwrap_or_else(|error| panic!("{error}")));
    }

    fn run(&mut self, which: Which, change: impl FnOnce(&mut World, Entity) + Send + Sync + 'static) {
        let which = which.into_owned();
        self.queue(move |world| {
            resolve(world, &which).map(|found| found.map(|entity| change(world, entity))).map(drop)
        });
    }
}

fn resolve(world: &World, which: &Which) -> Result<Option<Entity>, Error> {
    match which.0 {
        Key::Entity(entity) => Ok(world.contains(entity).then_some(entity)),
        Key::Text(_) => Widgets::of(world).require(None, which).map(Some),
    }
}
