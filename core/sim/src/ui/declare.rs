use verbatick_ecs::{IntoSystem, Registry, ScheduleBuilder, SystemGroup, World};

use super::interact::interact;
use super::refresh::{note_changes, refresh};
use super::state::{Placed, UiState};
use super::typeset::Measures;
use super::{Node, OnClick, Root, Theme, Widget};
use crate::feature::Feature;
use crate::rules::Design;
use crate::states::Declared;
use crate::{Game, GameStates, Key, LEVELS, ModifierKey, MouseButton, PadButton, PadStick};

/// Works the widgets by the tick's input, before any other system.
pub const INPUT: SystemGroup = SystemGroup::new("verbatick.ui.input");
/// Lays out the widgets that changed. Its index is 650; what changes after it is drawn where it was for a tick.
pub const LAYOUT: SystemGroup = SystemGroup::new("verbatick.ui.layout");

/// The button action that clicks and drags: the left mouse button, or a finger.
pub const CLICK: &str = "verbatick.ui.click";
/// The axis that moves the focus, or a slider, left and right: the arrows, the direction pad and the left stick.
pub const ACROSS: &str = "verbatick.ui.across";
/// The axis that moves the focus up and down: the arrows, the direction pad and the left stick.
pub const DOWN: &str = "verbatick.ui.down";
/// The axis that moves the focus in order: Shift+Tab and Tab, and the bumpers.
pub const NEXT: &str = "verbatick.ui.next";
/// The button action that works what has the focus: Enter, Space and the south button.
pub const ACCEPT: &str = "verbatick.ui.accept";
/// The button action that closes a list, leaves a text input or cancels: Escape and the east button.
pub const BACK: &str = "verbatick.ui.back";

/// Whether an action is one of the UI's.
pub(crate) fn is_own(action: &str) -> bool {
    action.starts_with("verbatick.ui.")
}

/// Whether the game called [`Game::ui`].
pub(crate) fn is_enabled(world: &World) -> bool {
    world.get_resource::<UiState>().is_some()
}

/// Within `LEVELS`: after the states have changed, and before their hooks for entering.
const SPAWN: i32 = -15;

/// # UI
impl Game {
    /// Lets the game have [widgets](crate::ui), and binds the six actions that work them.
    pub fn ui(mut self) -> Self {
        if std::mem::replace(&mut self.ui.enabled, true) {
            return self;
        }
        self.text_fields()
            .wheel()
            .button(CLICK, MouseButton::Left)
            .axis(ACROSS, Key::Left, Key::Right)
            .axis(ACROSS, PadButton::Left, PadButton::Right)
            .axis(DOWN, Key::Up, Key::Down)
            .axis(DOWN, PadButton::Up, PadButton::Down)
            .stick(ACROSS, DOWN, PadStick::Left)
            .axis(NEXT, ModifierKey::Shift + Key::Tab, Key::Tab)
            .axis(NEXT, PadButton::LeftBumper, PadButton::RightBumper)
            .button(ACCEPT, Key::Enter)
            .button(ACCEPT, Key::NumpadEnter)
            .button(ACCEPT, Key::Space)
            .button(ACCEPT, PadButton::South)
            .button(BACK, Key::Escape)
            .button(BACK, PadButton::East)
    }

    /// Spawns a tree of widgets whenever the game enters a state, for as long as that lasts. It calls [`Game::ui`].
    pub fn screen(mut self, state: &'static str, root: Node) -> Self {
        self.ui.screens.push((state, root.scoped(state)));
        self.ui()
    }

    /// Sets the [`Theme`] that the game starts with, in place of [`Theme::for_view`]. It calls [`Game::ui`].
    pub fn theme(mut self, theme: Theme) -> Self {
        self.ui.theme = Some(theme);
        self.ui()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Setup {
    enabled: bool,
    theme: Option<Theme>,
    screens: Vec<(&'static str, Node)>,
}

impl Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        if self.enabled {
            registry
                .component_with_defaults::<Widget>("verbatick.widget")
                .component_with_defaults::<Root>("verbatick.ui_root")
                .component::<Placed>("verbatick.ui_place")
                .resource("verbatick.ui", UiState::default())
                .resource("verbatick.theme", Theme::sized(16.0))
                .constant(Measures::default())
                .constant(self.clone());
        }
    }

    fn mistakes(&self, world: &World) -> Vec<String> {
        let mut mistakes = Vec::new();
        for (state, root) in &self.screens {
            let declared = world.resource::<Declared>();
            let mut causes = Vec::from_iter(declared.find(state).err());
            root.visit(&mut |widget| {
                causes.extend(widget.on_click.iter().filter_map(|deed| match deed {
                    OnClick::Switch(state) | OnClick::Push(state) => declared.find(state).err(),
                    OnClick::Act(action) => declared.check_action(action).err(),
                    _ => None,
                }));
            });
            mistakes.extend(causes.into_iter().map(|cause| format!("the screen of {state:?}: {cause}")));
        }
        mistakes
    }

    fn add_simulation(&self, schedule: &mut ScheduleBuilder) {
        if self.enabled {
            schedule.group(INPUT.index(i32::MIN).even_if_paused()).system(interact.in_group(INPUT));
        }
    }

    fn add_presentation(&self, schedule: &mut ScheduleBuilder) {
        if self.enabled {
            schedule.group(LAYOUT.index(650).even_if_paused());
            schedule.system(spawn_screens.in_group(LEVELS).index(SPAWN));
            schedule.system(note_changes.in_group(LAYOUT)).system(refresh.in_group(LAYOUT));
        }
    }

    fn start(&self, world: &mut World) -> Result<(), crate::Error> {
        if self.enabled {
            *world.resource_mut() = self.theme.unwrap_or(Theme::for_view(world.resource::<Design>().view_size));
        }
        Ok(())
    }
}

fn spawn_screens(world: &mut World) -> Result<(), crate::Error> {
    let (states, screens) = (world.resource::<GameStates>(), &world.resource::<Setup>().screens);
    let of = |entered| screens.iter().filter(move |(state, _)| *state == entered).map(|(_, root)| root.clone());
    let due: Vec<_> = states.just_entered().flat_map(of).collect();
    due.into_iter().try_for_each(|root| root.spawn(world, None).map(drop))
}
