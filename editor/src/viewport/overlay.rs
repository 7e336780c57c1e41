//! What is drawn over the world: the grid, the level's bounds, markers, the selection and its handles.

use egui::{Align2, Color32, FontId, Painter, Pos2, Response, Shape, Stroke, Ui};
use verbatick_core::{Camera, CameraOutput, Level, PathFollower, Trigger};
use verbatick_draw::DrawList;
use verbatick_ecs::{Entity, World};
use verbatick_math::{Rect, Vec2, vec2};

use super::drags::collider_of;
use super::handles::{self, Handle};
use super::lens::{Lens, around, corners, touch};
use super::picture::Picture;
use super::shapes::Outline;
use super::things::{Kind, MARKER, Thing, path_of};
use super::{Tool, Viewport};
use crate::hierarchy::describe;
use crate::landmarks;
use crate::paint::{their_rect, theirs};
use crate::selection::Selection;
use crate::session::Session;
use crate::style::{ACCENT, GOOD, WARNING, WELL};

/// More markers or outlines than this could not be told apart, and would only slow each frame.
const MOST_MARKS: usize = 2_000;
/// Markers are named while there are no more than this in sight.
const MOST_NAMES: usize = 40;
/// The fewest points between the grid's lines.
const LEAST_PITCH: f32 = 12.0;

/// All that takes a look at every entity, kept until what it depends on changes.
#[derive(Default)]
pub(super) struct Overlay {
    key: Option<((u64, u64), Lens, Selection, Tool, bool)>,
    shapes: Vec<Shape>,
    names: Vec<(Vec2, String)>,
    pub(super) handles: Vec<Handle>,
    gizmos: Option<DrawList>,
}

impl Overlay {
    /// What the game's gizmos drew, in points from the corner of the lens's area.
    pub(super) fn gizmos(&self) -> Option<&DrawList> {
        self.gizmos.as_ref()
    }
}

impl Viewport {
    pub(super) fn refresh_overlay(&mut self, session: &mut Session) {
        let (lens, is_plain) = (self.lens(session), self.game_has_input(session));
        let key = Some((session.revision(), lens, session.selection.clone(), self.tool, is_plain));
        if std::mem::replace(&mut self.overlay.key, key) == self.overlay.key {
            return;
        }
        let (world, view_size) = (session.world(), session.sim().view_size());
        let mut marks = Marks { world, lens, view_size, shapes: Vec::new(), names: Vec::new() };
        let selected = session.selection.living(world).filter_map(|entity| Thing::of(world, entity, &mut self.frames));
        let selected: Vec<_> = selected.collect();
        let (mut handles, mut gizmos) = (Vec::new(), Ok(None));
        if !is_plain {
            let shows_cameras = !self.is_through_game(session);
            let things = Thing::all(world, &mut self.frames, |has_picture| !has_picture);
            marks.mark_all(things.filter(|thing| shows_cameras || thing.kind != Kind::Camera));
            handles = handles::of_selection(world, &selected, self.tool, &lens);
            gizmos = self.frames.build_gizmos(
                session.sim(),
                (lens.frame, lens.area.size()),
                session.selection.living(world),
            );
        }
        marks.mark_selected(&selected, self.tool);
        let Marks { shapes, names, .. } = marks;
        let (gizmos, offered) = session.report(gizmos).flatten().unzip();
        let offered = offered.into_iter().flatten().enumerate().map(|(index, it)| Handle::of_gizmo(index, it, &lens));
        handles.extend(offered.filter(|handle| lens.area.contains(handle.at)).take(MOST_MARKS));
        if gizmos.is_some() {
            // It has the list of fonts, to which they may have added.
            self.picture = Picture::default();
        }
        self.overlay = Overlay { key: self.overlay.key.take(), shapes, names, handles, gizmos };
    }

    pub(super) fn show_overlay(&mut self, ui: &Ui, response: &Response, session: &mut Session) {
        self.refresh_overlay(session);
        let lens = self.lens(session);
        let painter = ui.painter().with_clip_rect(their_rect(lens.area));
        if !self.is_through_game(session) {
            if self.grid.shows {
                paint_grid(&painter, &lens, self.grid.size);
            }
            paint_bounds(&painter, &lens, session.world().resource());
        }
        painter.extend(self.overlay.shapes.iter().cloned());
        for (at, name) in &self.overlay.names {
            label(&painter, *at, Align2::CENTER_TOP, name, 11.0);
        }
        for handle in &self.overlay.handles {
            handle.paint(&painter, false);
            landmarks::mark(ui.ctx(), &handle.name, their_rect(Rect::centered(handle.at, Vec2::splat(8.0))));
        }
        if !self.game_has_input(session) {
            self.show_pointer(&painter, response, session);
        }
    }
}

/// Text that can be read over any picture.
pub(super) fn label(painter: &Painter, at: Vec2, anchor: Align2, text: &str, size: f32) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(size), Color32::WHITE);
    let place = anchor.anchor_size(theirs(at), galley.size());
    painter.rect_filled(place.expand2([4.0, 1.5].into()), 3.0, WELL.gamma_multiply(0.75));
    painter.galley(place.min, galley, Color32::WHITE);
}

/// A line with a dark edge, which shows on any ground.
pub(super) fn edged(points: Vec<Pos2>, is_closed: bool, width: f32, color: Color32) -> [Shape; 2] {
    let line =
        |points, stroke| if is_closed { Shape::closed_line(points, stroke) } else { Shape::line(points, stroke) };
    let edge = Stroke::new(width + 1.5, Color32::from_black_alpha(color.a() / 2));
    [line(points.clone(), edge), line(points, Stroke::new(width, color))]
}

/// The marker of a thing that has no size.
pub(super) fn spot(at: Vec2) -> [Shape; 2] {
    let tips = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| theirs(at + (MARKER - 1.0) * way));
    let diamond = Shape::convex_polygon(tips.into(), WELL.gamma_multiply(0.7), Stroke::new(1.5, Color32::WHITE));
    [diamond, Shape::circle_filled(theirs(at), 1.5, Color32::WHITE)]
}

/// Around a thing, or around its marker.
pub(super) fn outline(thing: &Thing, lens: &Lens, color: Color32) -> [Shape; 2] {
    let points = match thing.has_size() {
        true => thing.corners().map(|corner| lens.to_window(corner)),
        false => corners(Rect::centered(lens.to_window(thing.pose.position), Vec2::splat(2.0 * MARKER + 4.0))),
    };
    edged(points.map(theirs).into(), true, 1.5, color)
}

fn paint_grid(painter: &Painter, lens: &Lens, size: f32) {
    let mut doubles = std::iter::successors(Some(size), |pitch| Some(2.0 * pitch)).take(64);
    let Some(pitch) = doubles.find(|pitch| *pitch >= LEAST_PITCH * lens.point()) else { return };
    let (seen, width) = (lens.behind(lens.area), 1.0 / painter.pixels_per_point());
    for axis in 0..2 {
        let (first, count) = ((seen.min[axis] / pitch).ceil(), lens.area.size()[axis] * lens.point() / pitch);
        for line in (0..=count as u32).map(|line| first + line as f32) {
            let start = (lens.to_window(Vec2::splat(line * pitch))[axis] / width).floor() * width;
            let (mut rect, alpha) = (lens.area, if line % 4.0 == 0.0 { 64 } else { 28 });
            (rect.min[axis], rect.max[axis]) = (start, start + width);
            painter.add(plain(rect, Color32::from_rgba_unmultiplied(0x70, 0x78, 0x88, alpha)));
        }
    }
}

/// With hard edges, so that neighbours leave no seam.
fn plain(rect: Rect, color: Color32) -> Shape {
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(their_rect(rect), color);
    Shape::mesh(mesh)
}

/// Dims what lies outside the level.
fn paint_bounds(painter: &Painter, lens: &Lens, level: &Level) {
    let (whole, mut inner) = (lens.area, lens.area.grown(4.0));
    for (axis, extent) in [level.width, level.height].into_iter().enumerate() {
        let edge = |place: f32| lens.to_window(Vec2::splat(place)).clamp(whole.min - 4.0, whole.max + 4.0)[axis];
        if let Some(extent) = extent {
            (inner.min[axis], inner.max[axis]) = (edge(0.0), edge(extent));
        }
    }
    let outside = [
        Rect { min: whole.min, max: vec2(whole.max.x, inner.min.y) },
        Rect { min: vec2(whole.min.x, inner.max.y), max: whole.max },
        Rect { min: vec2(whole.min.x, inner.min.y), max: vec2(inner.min.x, inner.max.y) },
        Rect { min: vec2(inner.max.x, inner.min.y), max: vec2(whole.max.x, inner.max.y) },
    ];
    painter
        .extend(outside.into_iter().filter(|part| !part.is_empty()).map(|part| plain(part, WELL.gamma_multiply(0.7))));
    painter
        .add(Shape::closed_line(corners(inner).map(theirs).into(), Stroke::new(1.0, Color32::from_white_alpha(150))));
}

struct Marks<'a> {
    world: &'a World,
    lens: Lens,
    view_size: Vec2,
    shapes: Vec<Shape>,
    names: Vec<(Vec2, String)>,
}

impl Marks<'_> {
    fn line(&mut self, places: impl IntoIterator<Item = Vec2>, is_closed: bool, width: f32, color: Color32) {
        let points = places.into_iter().map(|place| theirs(self.lens.to_window(place))).collect();
        self.shapes.extend(edged(points, is_closed, width, color));
    }

    /// Gives a marker to each of these things, which have no picture, and shows every path.
    fn mark_all(&mut self, things: impl Iterator<Item = Thing>) {
        let (world, seen) = (self.world, self.lens.behind(self.lens.area.grown(MARKER)));
        let bare = things.filter(|thing| touch(thing.bounds(), seen));
        let bare: Vec<_> = bare.take(MOST_MARKS).collect();
        for thing in &bare {
            let at = self.lens.to_window(thing.pose.position);
            match thing.kind {
                Kind::Area if self.mark_collider(thing.entity, 0.8) => {}
                Kind::Area => self.line(thing.corners(), true, 1.0, Color32::from_white_alpha(150)),
                Kind::Camera => self.mark_camera(thing, at),
                _ => self.shapes.extend(spot(at)),
            }
            let is_told = thing.kind == Kind::Spot || (thing.kind == Kind::Area && world.has::<Trigger>(thing.entity));
            if is_told && bare.len() <= MOST_NAMES {
                let below = if thing.has_size() { -7.0 } else { MARKER + 4.0 };
                self.names.push((at + vec2(0.0, below), describe(world, thing.entity).into()));
            }
        }
        let paths = world.query::<Entity>().with::<PathFollower>().into_iter().map(|entity| path_of(world, entity));
        for path in paths.filter(|path| touch(around(path.iter().copied()), seen)).take(MOST_MARKS) {
            let dots = path.iter().map(|point| Shape::circle_filled(theirs(self.lens.to_window(*point)), 2.5, WARNING));
            let (dots, is_closed) = (Vec::from_iter(dots), path.len() > 2);
            self.line(path, is_closed, 1.5, WARNING);
            self.shapes.extend(dots);
        }
    }

    /// Says whether there is one.
    fn mark_collider(&mut self, entity: Entity, strength: f32) -> bool {
        let Some((collider, frame)) = collider_of(self.world, entity) else { return false };
        let (outline, color) = (Outline::of(&collider.shape), if collider.sensor { WARNING } else { GOOD });
        let places = outline.points.iter().map(|point| frame.to_outer(*point));
        self.line(places, outline.is_closed, 1.0, color.gamma_multiply(strength));
        true
    }

    /// Its body, and the edge of what it sees.
    fn mark_camera(&mut self, thing: &Thing, at: Vec2) {
        let Some(camera) = self.world.get::<Camera>(thing.entity) else { return };
        let size = match camera.output {
            CameraOutput::Viewport(part) => part.size() * self.view_size,
            CameraOutput::Image(_, size) => size.as_vec2(),
            _ => self.view_size,
        };
        let sight = thing.pose.with_scale(size / camera.zoom);
        if sight.scale.is_finite() {
            let edge = corners(Rect::centered(Vec2::ZERO, Vec2::ONE)).map(|corner| sight.to_outer(corner));
            self.line(edge, true, 1.0, Color32::from_white_alpha(170));
        }
        let (fill, rim) = (WELL.gamma_multiply(0.7), Stroke::new(1.0, Color32::WHITE));
        let part =
            |points: &[Vec2]| Shape::convex_polygon(points.iter().map(|it| theirs(at + *it)).collect(), fill, rim);
        self.shapes.push(part(&corners(Rect::new(-7.5, -4.5, 10.0, 9.0))));
        self.shapes.push(part(&[vec2(2.5, -1.5), vec2(7.5, -4.0), vec2(7.5, 4.0), vec2(2.5, 1.5)]));
    }

    fn mark_selected(&mut self, selected: &[Thing], tool: Tool) {
        let seen = self.lens.behind(self.lens.area.grown(MARKER));
        let color = if tool == Tool::Collider { ACCENT.gamma_multiply(0.5) } else { ACCENT };
        for thing in selected.iter().filter(|thing| touch(thing.bounds(), seen)).take(MOST_MARKS) {
            self.shapes.extend(outline(thing, &self.lens, color));
            if tool == Tool::Collider {
                self.mark_collider(thing.entity, 1.0);
            }
        }
        if selected.len() > 1 {
            self.line(corners(around(selected.iter().flat_map(Thing::corners))), true, 1.0, ACCENT.gamma_multiply(0.5));
        }
    }
}
