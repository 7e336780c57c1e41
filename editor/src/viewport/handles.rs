//! The selection's handles: where they are, how they look, and which drag each begins.

use std::rc::Rc;

use egui::{Color32, Painter, Stroke, StrokeKind};
use verbatick_core::{GizmoHandle, Shape, Transform};
use verbatick_ecs::{Entity, World};
use verbatick_math::{Rect, Vec2, vec2};

use super::Tool;
use super::drags::{Drag, Edits, Line, SIDES, collider_of, fine_step};
use super::lens::{Lens, around};
use super::overlay::edged;
use super::shapes;
use super::things::Thing;
use crate::paint::theirs;
use crate::session::Session;
use crate::style::{ACCENT, GOOD, WARNING, WELL};

/// How near a handle the pointer must be, in points.
const REACH: f32 = 7.0;
/// Handles for sizes stand this far outside a thing, so that a small one can still be moved.
const GAP: f32 = 6.0;
/// The length of the stalk of a handle that stands apart.
const STALK: f32 = 28.0;

#[derive(Clone)]
enum Grip {
    Size(Thing, Vec2),
    Turn(Transform),
    Collider(Entity, Vec2),
    Point(Rc<Line>, usize),
    NewPoint(Rc<Line>, usize, Vec2),
    Gizmo(GizmoHandle),
}

#[derive(Clone)]
pub(super) struct Handle {
    /// Its landmark's.
    pub(super) name: String,
    /// In the window.
    pub(super) at: Vec2,
    /// Where its stalk starts, if it has one.
    root: Option<Vec2>,
    grip: Grip,
}

impl Handle {
    fn new(name: impl Into<String>, at: Vec2, grip: Grip) -> Self {
        Self { name: name.into(), at, root: None, grip }
    }

    pub(super) fn of_gizmo(index: usize, handle: GizmoHandle, lens: &Lens) -> Self {
        Self::new(format!("gizmo {index}"), lens.to_window(handle.place), Grip::Gizmo(handle))
    }

    pub(super) fn drag(&self, session: &Session) -> Option<Drag> {
        let world = session.world();
        match &self.grip {
            Grip::Size(thing, side) => Drag::resizing(world, *thing, *side),
            Grip::Turn(pivot) => Some(Drag::turning(world, session.selection.roots(world), *pivot)),
            Grip::Collider(entity, side) => Drag::shaping(world, *entity, *side),
            Grip::Point(line, index) => Some(Drag::of_point(line, *index, None)),
            Grip::NewPoint(line, index, point) => Some(Drag::of_point(line, *index, Some(*point))),
            Grip::Gizmo(handle) => Some(Drag::of_gizmo(handle.clone())),
        }
    }

    /// Whether a click does what a drag of no length would.
    pub(super) fn adds(&self) -> bool {
        matches!(self.grip, Grip::NewPoint(..))
    }

    pub(super) fn removal(&self) -> Option<Edits> {
        if let Grip::Point(line, index) = &self.grip { Some(line.without(*index)) } else { None }
    }

    pub(super) fn hint(&self) -> &'static str {
        match &self.grip {
            Grip::Collider(_, Vec2::ZERO) => "Drag to move the collider",
            Grip::Size(..) | Grip::Collider(..) => "Drag to resize. Shift keeps the proportions, and Alt the middle",
            Grip::Turn(_) => "Drag to rotate. Shift keeps to steps of 15°",
            Grip::Point(line, _) if line.fewest.is_some() => "Drag to move the point, or right-click to remove it",
            Grip::Point(..) => "Drag to move the point",
            Grip::NewPoint(..) => "Click or drag to add a point",
            Grip::Gizmo(_) => "Drag to change",
        }
    }

    pub(super) fn paint(&self, painter: &Painter, is_hot: bool) {
        let color = match &self.grip {
            Grip::Size(..) | Grip::Turn(_) => ACCENT,
            Grip::Point(line, _) | Grip::NewPoint(line, ..) if line.is_path() => WARNING,
            Grip::Gizmo(_) => Color32::from_rgb(0xe0, 0x8a, 0xff),
            _ => GOOD,
        };
        let (at, fill, rim) = (theirs(self.at), if is_hot { Color32::WHITE } else { color }, Stroke::new(1.0, WELL));
        if let Some(root) = self.root {
            painter.extend(edged(vec![theirs(root), at], false, 1.0, color));
        }
        match self.grip {
            Grip::Size(..) | Grip::Collider(..) => {
                painter.rect(egui::Rect::from_center_size(at, [6.0; 2].into()), 0.0, fill, rim, StrokeKind::Outside);
            }
            Grip::NewPoint(..) => {
                painter.circle_filled(at, 5.5, WELL);
                for arm in [egui::vec2(3.5, 0.0), egui::vec2(0.0, 3.5)] {
                    painter.line_segment([at - arm, at + arm], Stroke::new(1.5, fill));
                }
            }
            _ => _ = painter.circle(at, 4.5, fill, rim),
        }
    }
}

/// The nearest that is within reach of a point of the window. Of two as near, it is the later.
pub(super) fn nearest(handles: &[Handle], point: Vec2) -> Option<&Handle> {
    let distances = handles.iter().rev().map(|handle| (handle.at.distance(point), handle));
    let near = distances
        .filter(|(distance, handle)| *distance < if matches!(handle.grip, Grip::Size(..)) { GAP } else { REACH });
    near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, handle)| handle)
}

pub(super) fn of_selection(world: &World, selected: &[Thing], tool: Tool, lens: &Lens) -> Vec<Handle> {
    let mut handles = Vec::new();
    match (selected, tool) {
        ([], _) => {}
        ([thing], Tool::Collider) if collider_of(world, thing.entity).is_some() => {
            of_collider(world, thing.entity, lens, &mut handles);
        }
        ([thing], _) => {
            let frame = Frame { pose: thing.pose, rect: thing.rect, lens };
            if thing.has_size() {
                handles.extend(frame.sides(GAP, false, |side| Grip::Size(*thing, side)));
            }
            handles.push(frame.turner(thing.pose));
            let Some(line) = Line::of_path(world, thing.entity) else { return handles };
            let first = handles.len();
            of_line(line, lens, &mut handles);
            // The thing itself is to be dragged where it stands, so a point under it hangs below.
            let (middle, below) = (lens.to_window(thing.pose.position), frame.beyond(Vec2::Y, STALK));
            if let Some(hidden) = handles[first..].iter_mut().find(|handle| handle.at.distance(middle) < REACH) {
                (hidden.root, hidden.at) = (Some(hidden.at), below);
            }
        }
        (many, _) => {
            let all = around(many.iter().flat_map(Thing::corners));
            handles.push(Frame { pose: Transform::IDENTITY, rect: all, lens }.turner(Transform::at(all.center())));
        }
    }
    handles
}

/// A box of the world, as the window shows it.
struct Frame<'a> {
    pose: Transform,
    rect: Rect,
    lens: &'a Lens,
}

impl Frame<'_> {
    /// So many points outside a side or a corner.
    fn beyond(&self, side: Vec2, gap: f32) -> Vec2 {
        let at = self.lens.to_window(self.pose.to_outer(self.rect.center() + 0.5 * side * self.rect.size()));
        at + gap * Vec2::from_angle(self.pose.angle - self.lens.frame.angle).rotate(side * self.pose.scale.signum())
    }

    fn sides(&self, gap: f32, is_round: bool, grip: impl Fn(Vec2) -> Grip) -> Vec<Handle> {
        let sides = SIDES.into_iter().filter(|(side, _)| !is_round || side.element_product() == 0.0);
        sides.map(|(side, name)| Handle::new(format!("handle {name}"), self.beyond(side, gap), grip(side))).collect()
    }

    fn turner(&self, pivot: Transform) -> Handle {
        let handle = Handle::new("handle turn", self.beyond(Vec2::NEG_Y, STALK), Grip::Turn(pivot));
        Handle { root: Some(self.beyond(Vec2::NEG_Y, GAP + 4.0)), ..handle }
    }
}

fn of_collider(world: &World, entity: Entity, lens: &Lens, handles: &mut Vec<Handle>) {
    let Some((collider, pose)) = collider_of(world, entity) else { return };
    let frame = Frame { pose, rect: shapes::bounds(&collider.shape), lens };
    // The middle of a triangle's bounds can be that of its longest side, which has a handle too.
    let points = shapes::Outline::of(&collider.shape).points;
    let middle = lens.to_window(pose.to_outer(points.iter().sum::<Vec2>() / points.len().max(1) as f32));
    handles.push(Handle::new("handle middle", middle, Grip::Collider(entity, Vec2::ZERO)));
    match Line::of_collider(world, entity) {
        Some(line) => of_line(line, lens, handles),
        None => {
            let is_round = matches!(collider.shape, Shape::Circle { .. });
            handles.extend(frame.sides(0.0, is_round, |side| Grip::Collider(entity, side)));
        }
    }
}

fn of_line(line: Line, lens: &Lens, handles: &mut Vec<Handle>) {
    let (line, step) = (Rc::new(line), fine_step(lens.point()));
    let (points, shown) = (&line.points, |point| lens.to_window(line.frame.to_outer(point)));
    let (last, near) = (points.len().saturating_sub(1), lens.area.grown(REACH));
    let mut new = Vec::new();
    // Two points that are joined both ways have one line between them.
    let legs = if line.is_closed && points.len() > 2 { points.len() } else { last };
    for index in 0..legs {
        let (from, to) = (points[index], points[(index + 1) % points.len()]);
        if shown(from).distance(shown(to)) > 4.0 * REACH {
            new.push((index + 1, from.midpoint(to)));
        }
    }
    if legs == last && !points.is_empty() {
        let onward =
            (shown(points[last]) - shown(points[last.saturating_sub(1)])).normalize_or(vec2(1.0, 1.0).normalize());
        let beyond = line.frame.to_inner(lens.to_world(shown(points[last]) + 1.5 * STALK * onward));
        new.push((points.len(), (beyond / step).round() * step));
    }
    let old = points.iter().enumerate().map(|(index, point)| {
        Handle::new(format!("point {index}"), shown(*point), Grip::Point(Rc::clone(&line), index))
    });
    let new = new.into_iter().filter(|_| line.fewest.is_some()).map(|(index, point)| {
        Handle::new(format!("new point {index}"), shown(point), Grip::NewPoint(Rc::clone(&line), index, point))
    });
    handles.extend(old.chain(new).filter(|handle| near.contains(handle.at)));
}
