//! The editor as a whole: its frame, and where each panel stands.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::epaint::ClippedShape;
use egui::{CentralPanel, Context, CursorIcon, OutputCommand, Panel, RawInput, Ui};
use verbatick_core::{Game, InputLatch, Launch, Mode, Sim, TickInput};
use verbatick_draw::{Color, DrawList, Images};
use verbatick_math::{Rect, UVec2, Vec2};
use verbatick_replay::Divergence;

use crate::dialogs::Dialogs;
use crate::hierarchy::Hierarchy;
use crate::input::{Gatherer, binds_command, feed};
use crate::inspector::Inspector;
use crate::paint::{Textures, our_rect, pass_of, theirs};
use crate::run::{Run, Whereabouts};
use crate::session::{Session, Tone};
use crate::timeline::Timeline;
use crate::viewport::Viewport;
use crate::{Input, landmarks, style, toolbar};

/// How often the recovery file is brought up to date, and the level's file is looked at.
const CARE_INTERVAL: Duration = Duration::from_secs(1);

/// An editor for one game.
pub struct Editor {
    pub(crate) context: Context,
    pub(crate) session: Session,
    pub(crate) panels: Panels,
    gatherer: Gatherer,
    textures: Textures,
    images: Images,
    /// What egui made in the last frame.
    pub(crate) shapes: Vec<ClippedShape>,
    size: Vec2,
    /// The display's pixels to a point, before the user's zoom.
    native_scale: f32,
    clock: Duration,
    next_care: Duration,
    caret: Option<Rect>,
    copied: Option<String>,
    cursor: CursorIcon,
}

pub(crate) struct Panels {
    hierarchy: Hierarchy,
    inspector: Inspector,
    pub(crate) viewport: Viewport,
    timeline: Timeline,
    dialogs: Dialogs,
}

impl Editor {
    /// The size in points that suits its window.
    pub const SIZE: UVec2 = UVec2::new(1280, 800);

    /// Opens the level that `game` starts in. Each play is launched with `launch`.
    pub fn new(game: Game, launch: Launch) -> Result<Self, String> {
        let (context, session) = (Context::default(), Session::new(game, launch)?);
        style::apply(&context);
        let (hierarchy, inspector, timeline) = Default::default();
        let (viewport, dialogs) = (Viewport::new(&session), Dialogs::new(&session));
        let panels = Panels { hierarchy, inspector, viewport, timeline, dialogs };
        let (gatherer, textures, images, shapes, clock, next_care, caret, copied) = Default::default();
        let (size, native_scale) = (Self::SIZE.as_vec2(), 1.0);
        Ok(Self {
            context,
            session,
            panels,
            gatherer,
            textures,
            images,
            shapes,
            size,
            native_scale,
            clock,
            next_care,
            caret,
            copied,
            cursor: CursorIcon::Default,
        })
    }

    /// Says where the game's files are, for the replays that are saved and opened.
    pub fn set_whereabouts(&mut self, whereabouts: Arc<dyn Whereabouts>) {
        self.session.whereabouts = Some(whereabouts);
    }

    /// Says what answers a game's requests to save and load. It is given the run and the input of each new tick.
    pub fn set_save_host(&mut self, host: impl Fn(&Sim, &mut TickInput) + Send + Sync + 'static) {
        self.session.save_host = Some(Arc::new(host));
    }

    /// Shows a replay at `tick`, or else where it diverges: from another build as `bisected` says, or from its own
    /// recording, which is found out in the background.
    pub fn open_replay(&mut self, path: &Path, tick: Option<u64>, bisected: Option<Divergence>) -> Result<(), String> {
        self.panels.timeline.open(&mut self.session, path, tick, bisected)
    }

    /// Whether work is going on that later frames will show: seeking, plotting, searching, verifying or saving.
    pub fn is_busy(&self) -> bool {
        self.panels.timeline.is_busy() || self.session.run.as_ref().is_some_and(Run::is_busy)
    }

    /// Takes the window's size in pixels, and the pixels in a point.
    pub fn fit(&mut self, pixels: UVec2, scale: f32) {
        (self.size, self.native_scale) = (pixels.max(UVec2::ONE).as_vec2(), scale);
    }

    /// Takes what a device did.
    pub fn hear(&mut self, input: Input) {
        let is_free = !self.context.egui_wants_keyboard_input() && !self.panels.dialogs.is_asking();
        let game_has_keys = is_free && self.latch().is_some();
        if game_has_keys && matches!(input, Input::Shortcut(_)) && binds_command(self.sim().actions()) {
            return;
        }
        self.gatherer.hear(input, self.scale(), game_has_keys);
        let is_uncovered = |at: &_| self.context.layer_id_at(*at).is_none_or(|it| it.order == egui::Order::Background);
        let pointer = self.gatherer.pointer.filter(is_uncovered).and_then(|at| self.panels.viewport.to_game_view(at));
        self.latch().into_iter().for_each(|latch| feed(latch, input, pointer, game_has_keys));
    }

    /// What takes the game's input, while it is being played. Gamepads go straight there.
    pub fn latch(&mut self) -> Option<&mut InputLatch> {
        self.session.run.as_mut().and_then(Run::latch)
    }

    /// Runs the ticks that are due, showing each to `hear`, and then one frame of the panels.
    pub fn advance(&mut self, elapsed: Duration, hear: &mut dyn FnMut(&Sim)) {
        let advanced = self.session.run.as_mut().map_or(Ok(()), |run| run.advance(elapsed, hear));
        self.session.report(advanced);
        self.clock += elapsed;
        let screen_rect = egui::Rect::from_min_max(egui::Pos2::ZERO, theirs(self.size / self.scale()));
        let mut input =
            RawInput { screen_rect: Some(screen_rect), events: self.gatherer.take(), ..RawInput::default() };
        (input.time, input.max_texture_side) = (Some(self.clock.as_secs_f64()), Some(2048));
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(self.native_scale);
        let output = self.context.run_ui(input, |ui| self.panels.show(ui, &mut self.session));
        self.textures.follow(output.textures_delta);
        (self.shapes, self.cursor) = (output.shapes, output.platform_output.cursor_icon);
        self.caret = output.platform_output.ime.map(|text| our_rect(text.cursor_rect * self.scale()));
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.copied = Some(text);
            }
        }
        if self.clock >= self.next_care {
            self.next_care = self.clock + CARE_INTERVAL;
            self.care_for_files();
        }
    }

    fn care_for_files(&mut self) {
        let session = &mut self.session;
        let kept = session.document.keep_recovery();
        session.report(kept.map_err(|cause| format!("the recovery file cannot be written: {cause}")));
        if session.mode() == Mode::Edit
            && !self.panels.dialogs.is_asking()
            && session.document.is_newly_changed_on_disk()
        {
            let title = session.document.title();
            if session.document.is_unsaved() {
                session
                    .say(Tone::Warning, format!("Another program has changed {title}; saving will ask which to keep"));
            } else if session.reopen(None) {
                session.say(Tone::Plain, format!("Another program has changed {title}, so it was read again"));
            }
        }
    }

    /// The window's picture, whose view units are pixels.
    pub fn draw(&mut self) -> DrawList {
        // A window can be drawn before any time has passed.
        if self.shapes.is_empty() {
            self.advance(Duration::ZERO, &mut |_| {});
        }
        let scale = self.scale();
        let world = self.panels.viewport.draw(&self.session, self.size, scale);
        let mut list = self.session.report(world).unwrap_or_else(|| DrawList::new(self.size, Color::BLACK));
        list.passes.push(pass_of(&self.context.tessellate(self.shapes.clone(), scale), &self.textures, scale));
        let of_game = self.panels.viewport.images().iter().map(|(id, image)| (id, image.clone()));
        self.images = of_game.chain(self.textures.images()).collect();
        list
    }

    /// The images of the last picture.
    pub fn images(&self) -> &Images {
        &self.images
    }

    /// What it shows: the edited level, or a tick of a run.
    pub fn sim(&self) -> &Sim {
        self.session.sim()
    }

    /// What it is doing.
    pub fn mode(&self) -> Mode {
        self.session.mode()
    }

    /// Where the caret is, in pixels, while text is being entered.
    pub fn caret(&self) -> Option<Rect> {
        self.caret
    }

    /// The pointer's shape, by its name in CSS.
    pub fn cursor(&self) -> &'static str {
        match self.cursor {
            CursorIcon::Text => "text",
            CursorIcon::PointingHand => "pointer",
            CursorIcon::Crosshair => "crosshair",
            CursorIcon::Move => "move",
            CursorIcon::Grab => "grab",
            CursorIcon::Grabbing => "grabbing",
            CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => "ew-resize",
            CursorIcon::ResizeVertical | CursorIcon::ResizeNorth | CursorIcon::ResizeSouth => "ns-resize",
            CursorIcon::ResizeNeSw => "nesw-resize",
            CursorIcon::ResizeNwSe => "nwse-resize",
            _ => "default",
        }
    }

    /// What has been copied for the clipboard, since this was last called.
    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    /// Closes it, or asks first if there is unsaved work.
    pub fn ask_to_close(&mut self) {
        self.panels.dialogs.close(&mut self.session);
    }

    /// Whether its window may go.
    pub fn is_closed(&self) -> bool {
        self.panels.dialogs.is_closed
    }

    /// For an end that nobody asked for: writes any unsaved work to the recovery file, and says where that is.
    pub fn rescue(&mut self) -> Option<PathBuf> {
        self.session.document.rescue()
    }

    pub(crate) fn scale(&self) -> f32 {
        self.native_scale * self.context.zoom_factor()
    }
}

impl Panels {
    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        landmarks::begin(ui.ctx());
        let (width, height) = ui.available_size().into();
        Panel::top("commands").exact_size(34.0).show(ui, |ui| toolbar::show(ui, session, &mut self.dialogs));
        Panel::bottom("notice").resizable(false).show(ui, |ui| toolbar::show_notice(ui, session));
        if session.run.is_some() {
            let panel = Panel::bottom("timeline").resizable(true).default_size(220.0).size_range(60.0..=0.7 * height);
            panel.show(ui, |ui| {
                ui.take_available_space();
                self.timeline.show(ui, session);
            });
        }
        Panel::left("entities").default_size(220.0).size_range(120.0..=0.4 * width).show(ui, |ui| {
            ui.take_available_space();
            let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 4));
            let prefabs = Panel::bottom("prefabs").frame(frame).resizable(true).default_size(0.28 * height);
            prefabs.size_range(40.0..=0.6 * ui.available_height()).show(ui, |ui| {
                ui.take_available_space();
                self.viewport.show_prefabs(ui, session);
            });
            CentralPanel::no_frame().frame(frame).show(ui, |ui| self.hierarchy.show(ui, session));
        });
        Panel::right("inspector").default_size(320.0).size_range(200.0..=0.5 * width).show(ui, |ui| {
            ui.take_available_space();
            self.inspector.show(ui, session);
        });
        if std::mem::take(&mut self.hierarchy.wants_framing) {
            self.viewport.frame_selection(session);
        }
        CentralPanel::no_frame().show(ui, |ui| self.viewport.show(ui, session));
        if !self.dialogs.is_asking() && !self.timeline.is_asking() {
            self.timeline.take_keys(ui, session);
            toolbar::take_keys(ui, session, &mut self.dialogs);
        }
        if std::mem::take(&mut self.dialogs.wants_replay) {
            self.timeline.ask_for_replay(session);
        }
        if std::mem::take(&mut self.dialogs.wants_to_save_run) {
            session.run.iter_mut().for_each(|run| self.timeline.ask_where_to_save(run));
        }
        self.timeline.attend(ui.ctx(), session);
        self.dialogs.show(ui.ctx(), session);
        if !ui.input(|input| input.pointer.any_down())
            && !self.viewport.is_nudging
            && !ui.ctx().egui_wants_keyboard_input()
        {
            session.end_gesture();
        }
    }
}
