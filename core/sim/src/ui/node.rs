use verbatick_draw::{Align, Color, Font};
use verbatick_ecs::{Entity, Name, World};
use verbatick_math::Vec2;

use super::state::UiState;
use super::{Area, Edges, Flow, Kind, OnClick, Placement, Root, Size, Widget};
use crate::{Error, Handle, Scene, Scoped};

/// A widget and its children, ready to be spawned. Functions such as [`button`](super::button) make one.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Node {
    widget: Widget,
    id: Option<Name>,
    children: Vec<Node>,
    root: Root,
    scope: Option<Scoped>,
}

impl From<Widget> for Node {
    fn from(widget: Widget) -> Self {
        Self { widget, id: None, children: Vec::new(), root: Root::default(), scope: None }
    }
}

impl Node {
    /// A widget of any kind, with nothing set.
    pub fn new(kind: Kind) -> Self {
        Widget::new(kind).into()
    }

    /// Changes the widget in any way.
    pub fn with(mut self, change: impl FnOnce(&mut Widget)) -> Self {
        change(&mut self.widget);
        self
    }

    /// Spawns the tree, as [`Ui::spawn`](super::Ui::spawn) does, or [`Ui::spawn_in`](super::Ui::spawn_in) if there is a
    /// parent.
    pub fn spawn(self, world: &mut World, parent: Option<Entity>) -> Result<Entity, Error> {
        if !super::is_enabled(world) {
            return Err(Error::invalid("to have widgets, call `Game::ui`"));
        }
        let entity = world.spawn(());
        self.build(world, entity, parent).inspect_err(|_| _ = world.despawn(entity)).map(|()| entity)
    }

    /// Makes an empty entity into this widget.
    pub(super) fn build(self, world: &mut World, entity: Entity, parent: Option<Entity>) -> Result<(), Error> {
        world.set_parent(entity, parent)?;
        if parent.is_none_or(|parent| !world.has::<Widget>(parent)) || self.root.modal {
            world.insert(entity, self.root);
            world.resource_mut::<UiState>().arrivals.push(entity);
        }
        world.insert(entity, self.widget);
        self.id.into_iter().for_each(|id| _ = world.insert(entity, id));
        self.scope.into_iter().for_each(|scope| _ = world.insert(entity, scope));
        self.children.into_iter().try_for_each(|child| child.spawn(world, Some(entity)).map(drop))
    }

    pub(crate) fn visit(&self, visit: &mut dyn FnMut(&Widget)) {
        visit(&self.widget);
        self.children.iter().for_each(|child| child.visit(visit));
    }
}

/// # Content
impl Node {
    /// Gives it an id, which is its entity's `Name`.
    pub fn id(mut self, id: &str) -> Self {
        self.id = Some(Name::new(id));
        self
    }

    /// Adds children.
    pub fn children(mut self, children: impl IntoIterator<Item = Node>) -> Self {
        self.children.extend(children);
        self
    }

    /// Sets [`Widget::label`].
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.widget.label = label.into();
        self
    }

    /// Sets what a text input holds, or else the label.
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.widget.set_text(text);
        self
    }

    /// Sets [`Widget::tooltip`].
    pub fn tooltip(mut self, tooltip: impl Into<String>) -> Self {
        self.widget.tooltip = tooltip.into();
        self
    }

    /// Sets [`Widget::visible`].
    pub fn visible(mut self, visible: bool) -> Self {
        self.widget.visible = visible;
        self
    }

    /// Sets [`Widget::enabled`].
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.widget.enabled = enabled;
        self
    }

    /// Has a slider move in steps from its left end.
    pub fn step(mut self, size: f32) -> Self {
        if let Kind::Slider { step, .. } = &mut self.widget.kind {
            *step = size;
        }
        self
    }

    /// Sets the most graphemes that can be typed into a text input.
    pub fn max_length(mut self, graphemes: u32) -> Self {
        if let Kind::TextInput { max_length, .. } = &mut self.widget.kind {
            *max_length = graphemes;
        }
        self
    }

    /// Keeps a label's lines whole, however little room there is.
    pub fn no_wrap(mut self) -> Self {
        if let Kind::Label { wraps } = &mut self.widget.kind {
            *wraps = false;
        }
        self
    }
}

/// # Layout
impl Node {
    /// Sets its width.
    pub fn width(mut self, width: impl Into<Size>) -> Self {
        self.widget.layout.width = width.into();
        self
    }

    /// Sets its height.
    pub fn height(mut self, height: impl Into<Size>) -> Self {
        self.widget.layout.height = height.into();
        self
    }

    /// Sets its width and height.
    pub fn size(mut self, width: impl Into<Size>, height: impl Into<Size>) -> Self {
        (self.widget.layout.width, self.widget.layout.height) = (width.into(), height.into());
        self
    }

    /// Has it take all the room that there is.
    pub fn fill(mut self) -> Self {
        (self.widget.layout.width, self.widget.layout.height) = (Size::Fill, Size::Fill);
        self
    }

    /// Sets the smallest that it can be.
    pub fn min_size(mut self, size: Vec2) -> Self {
        self.widget.layout.min = size;
        self
    }

    /// Sets the largest that it can be.
    pub fn max_size(mut self, size: Vec2) -> Self {
        self.widget.layout.max = Some(size);
        self
    }

    /// Keeps its width over its height at a ratio.
    pub fn aspect(mut self, ratio: f32) -> Self {
        self.widget.layout.aspect = Some(ratio);
        self
    }

    /// Gives it a share of its parent's spare room.
    pub fn grow(mut self, weight: f32) -> Self {
        self.widget.layout.grow = weight;
        self
    }

    /// Takes it out of its parent's flow, to a point of the parent such as an [`Anchor`](super::Anchor).
    pub fn anchor(mut self, point: impl Into<Vec2>) -> Self {
        self.widget.layout.anchor = Some(point.into());
        self
    }

    /// Sets its own point that lies on the anchor.
    pub fn pivot(mut self, point: impl Into<Vec2>) -> Self {
        self.widget.layout.pivot = Some(point.into());
        self
    }

    /// Moves it from where it would be.
    pub fn offset(mut self, offset: Vec2) -> Self {
        self.widget.layout.offset = offset;
        self
    }

    /// Sets how its children are arranged.
    pub fn flow(mut self, flow: Flow) -> Self {
        self.widget.layout.flow = flow;
        self
    }

    /// Sets the room around its content.
    pub fn padding(mut self, padding: impl Into<Edges>) -> Self {
        self.widget.layout.padding = Some(padding.into());
        self
    }

    /// Sets the room between its children.
    pub fn gap(mut self, gap: f32) -> Self {
        self.widget.layout.gap = Some(gap);
        self
    }

    /// Sets where each child lies across the flow.
    pub fn align(mut self, placement: Placement) -> Self {
        self.widget.layout.align = Some(placement);
        self
    }

    /// Sets where the children lie along the flow.
    pub fn justify(mut self, placement: Placement) -> Self {
        self.widget.layout.justify = placement;
        self
    }
}

/// # Look
impl Node {
    /// Sets [`Look::color`](super::Look::color).
    pub fn color(mut self, color: Color) -> Self {
        self.widget.look.color = Some(color);
        self
    }

    /// Sets [`Look::hover_color`](super::Look::hover_color).
    pub fn hover_color(mut self, color: Color) -> Self {
        self.widget.look.hover_color = Some(color);
        self
    }

    /// Sets [`Look::pressed_color`](super::Look::pressed_color).
    pub fn pressed_color(mut self, color: Color) -> Self {
        self.widget.look.pressed_color = Some(color);
        self
    }

    /// Sets [`Look::text_color`](super::Look::text_color).
    pub fn text_color(mut self, color: Color) -> Self {
        self.widget.look.text_color = Some(color);
        self
    }

    /// Sets [`Look::accent`](super::Look::accent).
    pub fn accent(mut self, color: Color) -> Self {
        self.widget.look.accent = Some(color);
        self
    }

    /// Sets [`Look::border`](super::Look::border).
    pub fn border(mut self, color: Color) -> Self {
        self.widget.look.border = Some(color);
        self
    }

    /// Sets [`Look::radius`](super::Look::radius).
    pub fn radius(mut self, radius: f32) -> Self {
        self.widget.look.radius = Some(radius);
        self
    }

    /// Sets [`Look::font`](super::Look::font).
    pub fn font(mut self, font: impl Into<Handle<Font>>) -> Self {
        self.widget.look.font = Some(font.into());
        self
    }

    /// Sets [`Look::text_size`](super::Look::text_size).
    pub fn text_size(mut self, size: f32) -> Self {
        self.widget.look.text_size = Some(size);
        self
    }

    /// Sets [`Look::text_scale`](super::Look::text_scale).
    pub fn text_scale(mut self, scale: f32) -> Self {
        self.widget.look.text_scale = Some(scale);
        self
    }

    /// Sets [`Look::text_align`](super::Look::text_align).
    pub fn text_align(mut self, align: Align) -> Self {
        self.widget.look.text_align = Some(align);
        self
    }

    /// Sets [`Look::opacity`](super::Look::opacity).
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.widget.look.opacity = Some(opacity);
        self
    }
}

/// # Behaviour
impl Node {
    /// Has a click switch to a game state.
    pub fn switches(mut self, state: &str) -> Self {
        self.widget.on_click.push(OnClick::Switch(state.into()));
        self
    }

    /// Has a click load a level or a UI scene, and leave the game's states as they are.
    pub fn loads(mut self, scene: impl Into<Handle<Scene>>) -> Self {
        self.widget.on_click.push(OnClick::Load(scene.into()));
        self
    }

    /// Has a click push a game state.
    pub fn pushes(mut self, state: &str) -> Self {
        self.widget.on_click.push(OnClick::Push(state.into()));
        self
    }

    /// Has a click pop the game state on top.
    pub fn pops(mut self) -> Self {
        self.widget.on_click.push(OnClick::Pop);
        self
    }

    /// Has a click run the [`on_action`](crate::GameState::on_action) hooks of the state on top.
    pub fn acts(mut self, action: &str) -> Self {
        self.widget.on_click.push(OnClick::Act(action.into()));
        self
    }

    /// Has a click despawn its root.
    pub fn closes(mut self) -> Self {
        self.widget.on_click.push(OnClick::Close);
        self
    }

    /// Has a click end the game.
    pub fn quits(mut self) -> Self {
        self.widget.on_click.push(OnClick::Quit);
        self
    }

    /// Has a click open the [settings overlay](crate::Game::settings_overlay).
    pub fn opens_settings(mut self) -> Self {
        self.widget.on_click.push(OnClick::OpenSettings);
        self
    }

    /// Has the [`BACK`](super::BACK) action click it.
    pub fn cancels(mut self) -> Self {
        self.widget.cancels = true;
        self
    }

    /// Gives it the focus when its root appears.
    pub fn focused(mut self) -> Self {
        self.widget.starts_focused = true;
        self
    }

    /// Lets it be clicked and focused, though it is no control.
    pub fn interactive(mut self) -> Self {
        self.widget.interactive = true;
        self
    }

    /// Has it despawned when the game leaves a state. A root takes no input while a state above that one pauses.
    pub fn scoped(mut self, state: &str) -> Self {
        self.scope = Some(Scoped::to(state));
        self
    }
}

/// # Roots
///
/// These count only for the topmost node of a tree, or for one that is modal.
impl Node {
    /// Lets only one player use it, counting from 0.
    pub fn player(mut self, player: u8) -> Self {
        self.root.player = Some(player);
        self
    }

    /// Leaves it out of the frames that are drawn for other players.
    pub fn private(mut self) -> Self {
        self.root.private = true;
        self
    }

    /// Sets its layer in the UI pass.
    pub fn layer(mut self, layer: i32) -> Self {
        self.root.layer = layer;
        self
    }

    /// Sets the part of the view that it is laid out in.
    pub fn within(mut self, area: Area) -> Self {
        self.root.area = area;
        self
    }

    /// Has it take all input from the game and from the roots behind it.
    pub fn modal(mut self) -> Self {
        self.root.modal = true;
        self
    }

    /// Leaves the keyboard and pads to the game.
    pub fn pointer_only(mut self) -> Self {
        self.root.pointer_only = true;
        self
    }
}
