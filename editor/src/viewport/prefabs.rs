//! The list of the level's prefabs, and placing them.

use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{Align2, Color32, FontId, Mesh, Modifiers, Painter, ScrollArea, Sense, TextureId, Ui};
use verbatick_core::{FrameBuilder, Level, Mode, Scene, Sim, Sprite, WorldEdit};
use verbatick_math::{Affine2, Rect, Vec2};

use super::Viewport;
use super::drags::collider_of;
use super::lens::{around, corners};
use super::overlay::{edged, spot};
use super::shapes::Outline;
use super::things::{Kind, Thing};
use crate::landmarks::Landmark;
use crate::paint::{our_rect, theirs};
use crate::session::Session;
use crate::style::{GOOD, ROW};

/// A little higher than other rows, for its picture.
const HEIGHT: f32 = ROW + 4.0;

#[derive(Default)]
pub(super) struct Prefabs {
    /// The level that `entries` are of.
    scene: Option<Arc<Scene>>,
    entries: Vec<Entry>,
    /// The one that a click in the viewport places.
    pub(super) chosen: Option<usize>,
    /// Whether that is on its way from the list.
    pub(super) is_dragged: bool,
}

struct Entry {
    /// Absent for an empty object.
    prefab: Option<String>,
    layer: u32,
    /// What an object of it at the origin shows, from back to front.
    parts: Vec<Part>,
    bounds: Rect,
}

enum Part {
    Picture(Sprite, Affine2),
    Line(Vec<Vec2>, bool),
}

impl Prefabs {
    pub(super) fn end_drag(&mut self) {
        if std::mem::take(&mut self.is_dragged) {
            self.chosen = None;
        }
    }

    fn follow(&mut self, sim: &Sim, frames: &mut FrameBuilder) {
        let scene = sim.world().resource::<Level>().scene.and_then(|level| sim.assets().scene(level).ok());
        if scene.as_ref().map(Arc::as_ptr) != self.scene.as_ref().map(Arc::as_ptr) || self.entries.is_empty() {
            *self = Self { entries: entries(sim, scene.as_deref(), frames), scene, chosen: None, is_dragged: false };
        }
    }
}

/// Only the game knows what its actors make of a prefab, so each is made once in a copy of the world.
fn entries(sim: &Sim, scene: Option<&Scene>, frames: &mut FrameBuilder) -> Vec<Entry> {
    let (mut copy, layers) = (sim.clone(), scene.map_or(&[][..], |scene| &scene.layers));
    let own_layers = (0..).zip(layers).filter(|(_, layer)| layer.included_from.is_none());
    let used = own_layers.flat_map(|(index, layer)| layer.objects.iter().map(move |object| (&object.prefab, index)));
    let used: std::collections::BTreeMap<_, u32> = used.collect();
    let prefabs = scene.into_iter().flat_map(|scene| scene.prefabs.keys()).map(Some).chain([None]);
    let made = prefabs.map(|prefab| {
        // With others of its kind, or else in front.
        let layer =
            prefab.and_then(|prefab| used.get(prefab)).copied().unwrap_or(layers.len().saturating_sub(1) as u32);
        let entry = Entry { prefab: prefab.cloned(), layer, parts: Vec::new(), bounds: Rect::default() };
        let root = entry.spawn(Vec2::ZERO).apply(copy.world_mut()).ok().flatten();
        (entry, root)
    });
    let made: Vec<_> = made.collect();
    // What fails here fails again, and is reported, when the prefab is placed.
    _ = copy.refresh(Mode::Pause);
    let world = copy.world();
    let finish = |(mut entry, root): (Entry, Option<_>)| {
        let (mut waiting, mut things) = (Vec::from_iter(root), Vec::new());
        while let Some(entity) = waiting.pop() {
            waiting.extend(world.children(entity).iter().rev().copied());
            things.extend(Thing::of(world, entity, frames).filter(Thing::has_size));
        }
        entry.bounds = around(things.iter().flat_map(Thing::corners));
        let part = |thing: &Thing| match (world.get::<Sprite>(thing.entity), collider_of(world, thing.entity)) {
            (Some(sprite), _) if thing.kind == Kind::Picture => Part::Picture(sprite.clone(), thing.pose.to_affine()),
            (_, Some((collider, frame))) => {
                let Outline { points, is_closed, .. } = Outline::of(&collider.shape);
                Part::Line(points.into_iter().map(|point| frame.to_outer(point)).collect(), is_closed)
            }
            _ => Part::Line(thing.corners().into(), true),
        };
        entry.parts = things.iter().map(part).collect();
        entry
    };
    made.into_iter().map(finish).collect()
}

impl Entry {
    fn spawn(&self, position: Vec2) -> WorldEdit {
        WorldEdit::Spawn { prefab: self.prefab.clone(), position, layer: self.layer }
    }

    fn name(&self) -> &str {
        self.prefab.as_deref().unwrap_or("Empty object")
    }

    fn paint(&self, painter: &Painter, frames: &mut FrameBuilder, to_window: Affine2, opacity: f32) {
        if self.parts.is_empty() {
            painter.extend(spot(to_window.translation));
        }
        for part in &self.parts {
            match part {
                Part::Picture(sprite, pose) => {
                    let quad = frames.quad_of(sprite, to_window * *pose);
                    painter.add(mesh_of(&quad, frames, opacity));
                }
                Part::Line(points, is_closed) => {
                    let points = points.iter().map(|point| theirs(to_window.transform_point2(*point)));
                    painter.extend(edged(points.collect(), *is_closed, 1.0, GOOD));
                }
            }
        }
    }
}

fn mesh_of(quad: &verbatick_draw::Sprite, frames: &FrameBuilder, opacity: f32) -> Mesh {
    let size = frames.images().get(quad.image).map_or(Vec2::ONE, |image| image.size().as_vec2());
    let [red, green, blue, alpha] = quad.tint.to_array();
    let color = Color32::from_rgba_unmultiplied(red, green, blue, alpha).gamma_multiply(opacity);
    let mut mesh = Mesh::with_texture(TextureId::User(quad.image.to_u64()));
    for (corner, texel) in
        corners(quad.rect).into_iter().zip(corners(quad.source.unwrap_or(Rect { min: Vec2::ZERO, max: size })))
    {
        mesh.vertices.push(Vertex {
            pos: theirs(quad.transform.transform_point2(corner)),
            uv: theirs(texel / size),
            color,
        });
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    mesh
}

impl Viewport {
    /// The list of prefabs, under the hierarchy.
    pub(crate) fn show_prefabs(&mut self, ui: &mut Ui, session: &mut Session) {
        self.follow_assets(session);
        self.prefabs.follow(session.sim(), &mut self.frames);
        ui.label(egui::RichText::new("Prefabs").size(12.0).weak())
            .on_hover_text("Click one and then the level, or drag it there");
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_enabled_ui(!self.game_has_input(session), |ui| {
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                HEIGHT,
                self.prefabs.entries.len(),
                |ui, visible| {
                    visible.for_each(|index| self.show_prefab(ui, index));
                },
            );
        });
    }

    fn show_prefab(&mut self, ui: &mut Ui, index: usize) {
        let (entry, is_chosen) = (&self.prefabs.entries[index], self.prefabs.chosen == Some(index));
        let (_, place) = ui.allocate_space([ui.available_width(), HEIGHT].into());
        let row = ui.interact(place, ui.scope_id().with(index), Sense::CLICK | Sense::DRAG);
        let (row, visuals) = (row.landmark(format!("prefab {}", entry.name())), ui.visuals());
        if is_chosen || row.hovered() {
            let fill = if is_chosen { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill };
            ui.painter().rect_filled(place, 3.0, fill);
        }
        let middle = our_rect(place).min + 0.5 * HEIGHT + Vec2::X * 2.0;
        let zoom = (HEIGHT - 6.0) / entry.bounds.size().max(Vec2::splat(1e-3)).max_element();
        let to_window =
            Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, middle - zoom * entry.bounds.center());
        entry.paint(ui.painter(), &mut self.frames, to_window, 1.0);
        let color =
            if entry.prefab.is_some() { visuals.widgets.inactive.text_color() } else { visuals.weak_text_color() };
        let start = theirs(middle + Vec2::X * (0.5 * HEIGHT + 4.0));
        ui.painter().text(start, Align2::LEFT_CENTER, entry.name(), FontId::proportional(13.0), color);

        if row.clicked() {
            self.prefabs.chosen = Some(index).filter(|_| !is_chosen);
        } else if row.drag_started() {
            (self.prefabs.chosen, self.prefabs.is_dragged) = (Some(index), true);
        }
    }

    /// The chosen prefab, and where it goes for a point of the window. It is its top-left corner that keeps to the grid.
    fn placing(&self, at: Vec2, keys: Modifiers, session: &Session) -> Option<(&Entry, Vec2)> {
        let (entry, lens) = (self.prefabs.entries.get(self.prefabs.chosen?)?, self.lens(session));
        Some((entry, self.steps(&lens, keys).shift(entry.bounds.min, lens.to_world(at)) + 0.0))
    }

    pub(super) fn place_prefab(&mut self, at: Vec2, keys: Modifiers, session: &mut Session) {
        if let Some((entry, position)) = self.placing(at, keys, session) {
            session.edit(&format!("Place {}", entry.name()), vec![entry.spawn(position)]);
        }
        self.prefabs.chosen = self.prefabs.chosen.filter(|_| keys.shift);
    }

    pub(super) fn show_preview(&mut self, painter: &Painter, at: Vec2, session: &Session) {
        let (lens, keys) = (self.lens(session), painter.ctx().input(|input| input.modifiers));
        let Some(((_, position), index)) = self.placing(at, keys, session).zip(self.prefabs.chosen) else { return };
        let to_window = Affine2::from_translation(lens.area.min) * lens.frame.to_affine().inverse();
        self.prefabs.entries[index].paint(
            painter,
            &mut self.frames,
            to_window * Affine2::from_translation(position),
            0.7,
        );
    }
}
