//! The settings overlay: its frame, and its pages.

mod controls;
mod display;
mod sound;

use verbatick_core::ui::{self, Area, Node, Placement, Size, Theme, UiEvent, UiEventKind, Widget};
use verbatick_core::{DisplaySettings, InputLatch, Sim, WindowRequest};
use verbatick_draw::Color;
use verbatick_math::{Vec2, vec2};

use self::controls::Controls;
use super::choices::Choices;
use super::{Layer, Screen};
use crate::event::Event;
use crate::{BackendChoice, Failure};

const LARGEST: Vec2 = vec2(588.0, 452.0);
const LABEL_WIDTH: f32 = 170.0;
const PAUSE: &str = "Pause";
const DEBUG: &str = "Debug overlay";
const RESET: &str = "Reset";
const CLOSE: &str = "Close";
const NOTE: &str = "note";

/// What the settings show and change.
pub(super) struct Context<'a> {
    pub(super) sim: &'a Sim,
    /// Without one, a replay is being watched, and what is recorded cannot be chosen.
    pub(super) latch: Option<&'a mut InputLatch>,
    pub(super) choices: &'a mut Choices,
    pub(super) screen: &'a mut Screen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Display,
    Sound,
    Controls,
}

impl Page {
    const ALL: [Self; 3] = [Self::Display, Self::Sound, Self::Controls];

    fn title(self) -> String {
        format!("{self:?}")
    }

    fn id(self) -> String {
        format!("page.{self:?}")
    }
}

pub(super) struct Menu {
    pub(super) layer: Layer,
    page: Page,
    controls: Controls,
    /// The window, as the widgets show it. Without it they are out of date.
    shown: Option<(DisplaySettings, BackendChoice, Vec2)>,
}

impl Menu {
    pub(super) fn open(context: &mut Context) -> Result<Self, Failure> {
        let (theme, controls) = (theme(), Controls::new(context));
        let mut pages = vec![(Page::Display, display::rows(context)), (Page::Sound, sound::rows(context))];
        pages.extend(controls.rows().map(|rows| (Page::Controls, rows)));
        let tabs = pages.iter().map(|(page, _)| ui::button(page.title()).id(&page.title()));
        let header = ui::row([ui::label("Settings").text_scale(1.5).no_wrap(), ui::spacer()]).children(tabs);
        let footer = ui::row([
            ui::toggle(PAUSE, false).tooltip("Stops the game while the settings are open"),
            ui::toggle(DEBUG, false).visible(context.sim.overlays().debug),
            ui::spacer(),
            ui::button(RESET).tooltip("Gives this page the game's own settings"),
            ui::button(CLOSE).cancels(),
        ]);
        let rule = || ui::rect(theme.border).height(1.0);
        let root = ui::panel([header.align(Placement::Center), rule()])
            .children(pages.into_iter().map(|(page, rows)| ui::scroll(rows).id(&page.id()).grow(1.0)))
            .children([ui::label("").id(NOTE).text_scale(0.875).text_color(theme.muted), rule()])
            .children([footer.align(Placement::Center)]);
        let root = root.size(Size::Fill, Size::Fill).max_size(LARGEST).within(Area::Safe).modal();
        let mut menu = Self { layer: Layer::new(theme, root)?, page: Page::Display, controls, shown: None };
        menu.refresh(context).map(|()| menu)
    }

    pub(super) fn shows_volumes(&self) -> bool {
        self.page == Page::Sound
    }

    pub(super) fn is_rebinding(&self) -> bool {
        self.controls.is_waiting()
    }

    /// Says that the key just pressed cannot be bound.
    pub(super) fn refuse_key(&mut self) {
        self.controls.note = "That key opens an overlay. Press another, or Escape to cancel.".into();
        self.shown = None;
    }

    pub(super) fn hear(&mut self, event: Event, latch: Option<&mut InputLatch>) {
        if !latch.is_some_and(|latch| self.controls.capture(event, latch)) {
            self.layer.hear(event);
        }
    }

    /// Says whether it stays open.
    pub(super) fn tick(&mut self, context: &mut Context) -> Result<bool, Failure> {
        if self.controls.tick(context) {
            self.shown = None;
        }
        self.layer.tick(context.screen.pixels)?;
        for event in self.layer.widgets().events().to_vec() {
            if event.kind == UiEventKind::Clicked && event.label == CLOSE {
                return Ok(false);
            }
            if let Some(widget) = self.layer.widgets().get(event.widget).cloned() {
                self.answer(&event, &widget, context)?;
            }
        }
        self.refresh(context).map(|()| true)
    }

    fn answer(&mut self, event: &UiEvent, widget: &Widget, context: &mut Context) -> Result<(), Failure> {
        let name = if event.id.is_empty() { &event.label } else { &event.id }.as_str();
        let tab = Page::ALL.into_iter().find(|page| page.title() == name);
        match (event.kind, name, self.page) {
            (UiEventKind::Changed, PAUSE, _) => context.choices.pause = Some(widget.is_on()),
            (UiEventKind::Changed, DEBUG, _) => {
                context.choices.debug_overlay = Some(widget.is_on());
                context.screen.ask(WindowRequest::ToggleDebugOverlay);
            }
            (UiEventKind::Changed, _, Page::Display) => display::choose(name, widget, context),
            (UiEventKind::Changed, _, Page::Sound) => sound::choose(name, widget, context),
            (UiEventKind::Clicked, RESET, Page::Display) => display::reset(context),
            (UiEventKind::Clicked, RESET, Page::Sound) => context.choices.volumes.clear(),
            (UiEventKind::Clicked, RESET, Page::Controls) => self.controls.reset(context)?,
            (UiEventKind::Clicked, _, Page::Controls) if tab.is_none() => self.controls.begin(name, context)?,
            (UiEventKind::Clicked, ..) => self.page = tab.unwrap_or(self.page),
            _ => return Ok(()),
        }
        self.shown = None;
        Ok(())
    }

    /// Has the widgets show what is so, if that may have changed.
    fn refresh(&mut self, context: &mut Context) -> Result<(), Failure> {
        context.screen.display.presentation = context.choices.presentation(context.sim);
        let now = Some((context.screen.display, context.screen.backend, context.sim.view_size()));
        if std::mem::replace(&mut self.shown, now) == now {
            return Ok(());
        }
        let layer = &mut self.layer;
        for page in Page::ALL {
            layer.edit(&page.id(), |rows| rows.visible = page == self.page);
            layer.edit(&page.title(), |tab| tab.look.color = (page == self.page).then_some(Color::hex(0x3674e0)));
        }
        layer.edit(PAUSE, |toggle| toggle.set_on(context.choices.pauses()));
        layer.edit(DEBUG, |toggle| toggle.set_on(context.screen.display.debug_overlay));
        let note = match self.page {
            Page::Display => display::show(layer, context),
            Page::Sound => sound::show(layer, context),
            Page::Controls => self.controls.show(layer, context),
        };
        layer.edit(NOTE, |label| label.set_text(note));
        layer.settle(context.screen.pixels)
    }
}

fn theme() -> Theme {
    let mut theme = Theme::sized(16.0);
    // Light, so that a change of the display can be judged through it.
    theme.veil = theme.veil.with_alpha(0.35);
    theme
}

/// A row: a name, and what sets it.
fn field(name: impl Into<String>, controls: impl IntoIterator<Item = Node>) -> Node {
    ui::row([ui::label(name).width(LABEL_WIDTH)]).children(controls).align(Placement::Center)
}

/// A name from a game's code as a player would write it: `move_left` is "Move left".
fn readable(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if matches!(letter, '_' | '-' | '.') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
