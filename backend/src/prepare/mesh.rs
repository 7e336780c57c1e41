//! Meshes to triangles.

use verbatick_draw::{Blend, Color, Images, Mesh};

use super::geometry::{Transform, point};
use super::images::ImageTable;
use super::triangle::{Corners, Texturing};
use super::{Fault, Ink, Target};

pub(super) fn lower(mesh: &Mesh, images: &Images, table: &mut ImageTable, to: &mut Target) -> Result<(), Fault> {
    let triangles = checked_triangles(mesh)?;
    let image = mesh.image.map(|id| table.find(id, images, to.frame)).transpose()?;
    let missing = matches!(image, Some(None));
    let ink = if missing { Ink::new(Color::MAGENTA, Blend::Alpha) } else { Ink::new(mesh.tint, mesh.blend) };
    if ink.is_invisible() {
        return Ok(());
    }

    // Two steps, so that corners which coincide in the pass coincide on screen.
    let local = Transform::from(mesh.transform);
    for triangle in triangles {
        let vertices = triangle.map(|index| &mesh.vertices[index as usize]);
        let points = vertices.map(|vertex| to.camera.point(local.point(point(vertex.position))));
        let Some(corners) = Corners::new(points, to.region.bounds) else { continue };
        let colors = vertices.map(|vertex| if missing { [255; 4] } else { vertex.color.premultiplied() });
        let texturing = image.flatten().map(|image| {
            let uvs = vertices.map(|vertex| point(vertex.uv));
            Texturing { image, filter: mesh.filter, repeat: mesh.repeat, uvs }
        });
        corners.draw(colors, texturing, ink, to);
        to.check_size()?;
    }
    Ok(())
}

fn checked_triangles(Mesh { vertices, indices, transform, .. }: &Mesh) -> Result<&[[u32; 3]], Fault> {
    if !(transform.is_finite() && vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite())) {
        return Err(Fault::NonFinite("mesh"));
    }
    if let Some(place) = indices.iter().position(|index| *index as usize >= vertices.len()) {
        let (index, count) = (indices[place], vertices.len());
        return Err(Fault::Invalid(format!("the mesh's indices[{place}] is {index}, but it has {count} vertices")));
    }
    match indices.as_chunks() {
        (triangles, []) => Ok(triangles),
        _ => Err(Fault::Invalid(format!("the mesh has {} indices; each triangle needs three", indices.len()))),
    }
}
