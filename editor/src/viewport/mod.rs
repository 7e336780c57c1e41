//! The picture of the world, and the tools that work in it.

mod bar;
mod drags;
mod handles;
mod keys;
mod lens;
mod overlay;
mod picture;
mod pointer;
mod prefabs;
mod shapes;
mod things;

use egui::{Pos2, Sense, Ui};
use lens::{FreeCamera, Lens};
use overlay::Overlay;
use picture::Picture;
use pointer::Pointer;
use prefabs::Prefabs;
use things::{Thing, Things};
use verbatick_core::{Camera, FrameBuilder, Level, Mode};
use verbatick_draw::{DrawList, Images};
use verbatick_math::{Rect, Vec2};

use crate::landmarks;
use crate::paint::{our_rect, ours, theirs};
use crate::session::Session;

/// What the selection's handles work on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Object,
    Collider,
}

struct Grid {
    /// In world units.
    size: f32,
    shows: bool,
    snaps: bool,
}

pub(crate) struct Viewport {
    frames: FrameBuilder,
    /// In points, on whole pixels.
    area: Rect,
    /// The pixels in a point.
    scale: f32,
    camera: FreeCamera,
    /// Whether the game's camera is looked through: in the level, and in a run.
    through_game: [bool; 2],
    /// Where the game's view lies, and the points in a unit of it, while it is looked through.
    game_view: Option<(Rect, f32)>,
    tool: Tool,
    grid: Grid,
    things: Things,
    picture: Picture,
    overlay: Overlay,
    pointer: Pointer,
    prefabs: Prefabs,
    /// Whether a field, a menu or a dialog had the keyboard in the last frame.
    keys_were_elsewhere: bool,
    /// Whether an arrow key that moved the selection is still down, so that its repeats join the same step.
    pub(crate) is_nudging: bool,
}

impl Viewport {
    pub(crate) fn new(session: &Session) -> Self {
        let (camera, things, picture, overlay, pointer, prefabs) = Default::default();
        Self {
            frames: FrameBuilder::new(session.sim()),
            area: Rect::default(),
            scale: 1.0,
            camera,
            through_game: [false, true],
            game_view: None,
            tool: Tool::Object,
            grid: Grid { size: 16.0, shows: true, snaps: false },
            things,
            picture,
            overlay,
            pointer,
            prefabs,
            keys_were_elsewhere: false,
            is_nudging: false,
        }
    }

    /// Fills the middle of the window, where egui paints no background.
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.follow_assets(session);
        if session.run.is_none() {
            self.through_game[1] = true;
        }
        self.show_bar(ui, session);
        let given = ui.available_rect_before_wrap();
        landmarks::mark(ui.ctx(), "viewport", given);
        // The edges are left to the panels, which are resized by them.
        let inner = given.shrink(ui.style().interaction.resize_grab_radius_side);
        let response = ui.allocate_rect(inner, Sense::CLICK | Sense::DRAG);
        self.scale = ui.pixels_per_point();
        let (given, whole) = (our_rect(given), |corner: Vec2| (corner * self.scale).round() / self.scale);
        self.area = Rect { min: whole(given.min), max: whole(given.max.max(given.min + 1.0)) };
        if self.camera.is_new() {
            self.frame_level(session);
        }
        self.camera.fit(self.area.size());

        if self.game_has_input(session) {
            (self.pointer, self.prefabs.chosen, self.is_nudging) = Default::default();
        } else {
            self.take_keys(ui, session);
            self.take_pointer(ui, &response, session);
        }
        self.game_view = self.is_through_game(session).then(|| self.letterbox(session));
        self.show_overlay(ui, &response, session);
    }

    fn follow_assets(&mut self, session: &Session) {
        if self.frames.follow(session.sim()) {
            (self.things, self.picture, self.overlay) = Default::default();
        }
    }

    /// A camera that has been edited to show nothing, as with a zoom of 0, cannot be looked through.
    fn is_through_game(&self, session: &Session) -> bool {
        let is_sound = |camera: &Camera| camera.zoom > 0.0 && camera.zoom.is_normal();
        self.through_game[usize::from(session.run.is_some())]
            && session.world().query::<&Camera>().into_iter().all(is_sound)
    }

    fn game_has_input(&self, session: &Session) -> bool {
        self.is_through_game(session) && session.mode() == Mode::Play
    }

    /// Goes over to the free camera, which starts from what is shown.
    fn free_camera(&mut self, session: &Session) -> &mut FreeCamera {
        if self.is_through_game(session) {
            self.camera = FreeCamera::like(&self.lens(session), self.area);
            self.through_game[usize::from(session.run.is_some())] = false;
        }
        &mut self.camera
    }

    /// Brings the selection into view.
    pub(crate) fn frame_selection(&mut self, session: &Session) {
        let (world, size) = (session.world(), self.area.size());
        let things = session.selection.living(world).filter_map(|entity| Thing::of(world, entity, &mut self.frames));
        if let Some(bounds) = things.map(|thing| thing.reach(world)).reduce(Rect::union) {
            // A small thing is shown among its neighbours, as the game would show it.
            let shown = bounds.union(Rect::centered(bounds.center(), 0.5 * session.sim().view_size()));
            self.free_camera(session).frame(shown, size);
        }
    }

    fn frame_level(&mut self, session: &Session) {
        let (level, size) = (session.world().resource::<Level>(), self.area.size());
        let bounds = match level.width.zip(level.height) {
            Some(size) => Rect { min: Vec2::ZERO, max: size.into() },
            None => {
                let (frame, view) = FrameBuilder::main_shot(session.sim(), 1.0);
                let seen = Rect::from_corners(frame.to_outer(view.min), frame.to_outer(view.max));
                Thing::all(session.world(), &mut self.frames, |_| true)
                    .map(|thing| thing.bounds())
                    .fold(seen, Rect::union)
            }
        };
        self.camera.frame(bounds, size);
    }

    /// The world, in its place in a window of `size` pixels that has `scale` pixels to a point.
    pub(crate) fn draw(&mut self, session: &Session, size: Vec2, scale: f32) -> Result<DrawList, String> {
        self.follow_assets(session);
        let (lens, game_unit) = (self.lens(session), self.is_through_game(session).then(|| self.letterbox(session).1));
        let mut list = self.picture.of(session, &mut self.frames, (lens, scale), game_unit)?.clone();
        list.view_size = size;
        if let Some(gizmos) = self.overlay.gizmos() {
            list.passes.extend(gizmos.passes.iter().map(|pass| picture::placed(pass.clone(), &lens, scale, scale)));
        }
        Ok(list)
    }

    pub(crate) fn images(&self) -> &Images {
        self.frames.images()
    }

    /// Where a point of the window lies in the game's view, if the game is to have the pointer there.
    pub(crate) fn to_game_view(&self, point: Pos2) -> Option<Vec2> {
        let (view, unit) = self.game_view?;
        view.contains(ours(point)).then(|| (ours(point) - view.min) / unit)
    }

    /// The point of the window that shows a place in the world.
    pub(crate) fn to_window(&self, session: &Session, place: Vec2) -> Pos2 {
        theirs(self.lens(session).to_window(place))
    }

    fn letterbox(&self, session: &Session) -> (Rect, f32) {
        let (sim, pixels) = (session.sim(), (self.area.size() * self.scale).round().as_uvec2());
        let fit = verbatick_draw::Viewport::new(sim.view_size(), pixels, sim.display().presentation);
        let view = Rect { min: fit.rect().min / self.scale, max: fit.rect().max / self.scale };
        (view.translated(self.area.min), fit.scale() / self.scale)
    }

    fn lens(&self, session: &Session) -> Lens {
        if !self.is_through_game(session) {
            return self.camera.lens(self.area);
        }
        let ((area, unit), (frame, _)) =
            (self.letterbox(session), FrameBuilder::main_shot(session.sim(), picture::fraction(session)));
        Lens { frame: frame.with_scale(frame.scale / unit), area }
    }
}
