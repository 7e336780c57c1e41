//! From egui's triangles and textures to a draw list's.

use std::collections::BTreeMap;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive};
use egui::{Color32, TextureFilter, TextureId, TextureOptions, TextureWrapMode, TexturesDelta};
use verbatick_draw::{Color, Filter, Image, ImageId, Mesh, Pass, PassKind, Vertex};
use verbatick_math::{Affine2, Rect, Vec2, vec2};

pub(crate) fn ours(point: egui::Pos2) -> Vec2 {
    vec2(point.x, point.y)
}

pub(crate) fn theirs(point: Vec2) -> egui::Pos2 {
    egui::pos2(point.x, point.y)
}

pub(crate) fn our_rect(rect: egui::Rect) -> Rect {
    Rect { min: ours(rect.min), max: ours(rect.max) }
}

pub(crate) fn their_rect(rect: Rect) -> egui::Rect {
    egui::Rect { min: theirs(rect.min), max: theirs(rect.max) }
}

pub(crate) fn our_color(color: Color32) -> Color {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    Color::rgba(red, green, blue, alpha)
}

/// A mesh's image does not wrap, so a texture that should is laid out this many times each way.
const REPEATS: usize = 32;

/// egui's textures, as images.
#[derive(Default)]
pub(crate) struct Textures(BTreeMap<TextureId, (Image, TextureOptions)>);

impl Textures {
    pub(crate) fn follow(&mut self, mut delta: TexturesDelta) {
        for (id, changes) in std::mem::take(&mut delta.set) {
            let (old, mut options) = (self.0.get(&id).map(|(image, _)| image), TextureOptions::default());
            let mut width = old.map_or(0, Image::width) as usize;
            let mut pixels = old.map_or_else(Vec::new, |old| old.pixels().as_flattened().to_vec());
            for change in changes {
                let ImageData::Color(part) = &change.image;
                options = change.options;
                let raw: Vec<_> = part.pixels().iter().flat_map(Color32::to_array).collect();
                let Some([x, y]) = change.pos else {
                    (width, pixels) = (part.width(), raw);
                    continue;
                };
                for (row, bytes) in raw.chunks(4 * part.width().max(1)).enumerate() {
                    pixels[4 * ((y + row) * width + x)..][..bytes.len()].copy_from_slice(bytes);
                }
            }
            if options.wrap_mode == TextureWrapMode::Repeat {
                let rows = Vec::from_iter(pixels.chunks(4 * width.max(1)).flat_map(|row| row.repeat(REPEATS)));
                (width, pixels) = (width * REPEATS, rows.repeat(REPEATS));
            }
            let height = pixels.len() / (4 * width.max(1));
            self.0.extend(
                Image::from_premultiplied(width as u32, height as u32, pixels).map(|image| (id, (image, options))),
            );
        }
        std::mem::take(&mut delta.free).into_iter().for_each(|id| _ = self.0.remove(&id));
    }

    pub(crate) fn images(&self) -> impl Iterator<Item = (ImageId, Image)> {
        self.0.iter().map(|(id, (image, _))| (image_id(*id), image.clone()))
    }
}

/// A user's texture is one of the game's images.
fn image_id(texture: TextureId) -> ImageId {
    match texture {
        TextureId::Managed(number) => ImageId::of(&format!("verbatick.editor.{number}")),
        TextureId::User(number) => ImageId::from_u64(number),
    }
}

/// A pass over the whole window, which has `scale` pixels to a point.
pub(crate) fn pass_of(primitives: &[ClippedPrimitive], textures: &Textures, scale: f32) -> Pass {
    let mut pass = Pass::new(PassKind::Screen, Affine2::IDENTITY);
    for ClippedPrimitive { clip_rect, primitive } in primitives {
        let Primitive::Mesh(mesh) = primitive else { continue };
        let clip = our_rect(clip_rect.intersect(egui::Rect::from_min_size(egui::Pos2::ZERO, [1e5; 2].into())));
        pass.push_clip(Rect { min: (clip.min * scale).round(), max: (clip.max * scale).round() });
        // A game's image may be a sheet, whose frames would bleed into each other.
        let options = textures.0.get(&mesh.texture_id).map_or(TextureOptions::NEAREST, |(_, options)| *options);
        let shrink = if options.wrap_mode == TextureWrapMode::Repeat { 1.0 / REPEATS as f32 } else { 1.0 };
        // Glyphs lie on whole pixels already.
        let is_smooth = options.magnification == TextureFilter::Linear && mesh.texture_id != TextureId::default();
        let vertices: std::sync::Arc<[_]> = mesh.vertices.iter().map(|it| our_vertex(it, scale, shrink)).collect();
        // Most of the area is plain, and is drawn much faster without the font's texture.
        let is_plain = |triangle: &[u32; 3]| {
            triangle.iter().all(|corner| mesh.vertices[*corner as usize].uv == egui::epaint::WHITE_UV)
        };
        // The outline of something that was given an absurd size.
        let is_endless =
            |triangle: &[u32; 3]| triangle.iter().any(|at| !(mesh.vertices[*at as usize].pos * scale).is_finite());
        let kind = |triangle: &[u32; 3]| (is_plain(triangle), is_endless(triangle));
        let runs = mesh.indices.as_chunks().0.chunk_by(|one, next| kind(one) == kind(next));
        for run in runs.filter(|run| !is_endless(&run[0])) {
            let corners = run.as_flattened();
            let (first, last) = corners.iter().fold((u32::MAX, 0), |(low, high), at| (low.min(*at), high.max(*at)));
            let indices: Vec<_> = corners.iter().map(|corner| corner - first).collect();
            let part = Mesh::new(&vertices[first as usize..=last as usize], indices);
            let image = Some(image_id(mesh.texture_id)).filter(|_| !is_plain(&run[0]));
            pass.push(part.image(image).filter(if is_smooth { Filter::Bilinear } else { Filter::Nearest }));
        }
        pass.pop_clip();
    }
    pass
}

fn our_vertex(vertex: &egui::epaint::Vertex, scale: f32, shrink: f32) -> Vertex {
    Vertex::textured(ours(vertex.pos) * scale, ours(vertex.uv) * shrink).color(our_color(vertex.color))
}
