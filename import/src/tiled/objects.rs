//! Objects and templates, as their files give them.

use std::rc::Rc;

use verbatick_draw::Tile;
use verbatick_ecs::Value;
use verbatick_math::Vec2;

use super::cells::tile_of;
use super::loader::Loader;
use super::properties::{self, Named, pair};
use super::tileset::{Tileset, Tilesets};
use crate::walk::{At, Fields, Range};

#[derive(Clone, Default)]
pub(super) struct Object {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) position: Vec2,
    pub(super) size: Vec2,
    pub(super) degrees: f32,
    pub(super) hidden: bool,
    pub(super) opacity: Option<f32>,
    pub(super) form: Form,
    pub(super) properties: Named,
}

#[derive(Clone, Default)]
pub(super) enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    /// Its tileset, its id there, and its flips.
    Tile(Rc<Tileset>, u32, Tile),
}

pub(super) fn read(loader: &mut Loader, at: &At, tilesets: &Tilesets) -> Option<Object> {
    let fields = at.open_fields()?;
    let mut object = Object::default();
    if let Some(template) = fields.get("template") {
        let template = loader.follow(&template, "template", |loader| &mut loader.templates, read_template)?;
        let points = if let Form::Polygon(points) | Form::Polyline(points) = &template.form { points.len() } else { 0 };
        loader.spend(0, at)?;
        let texts = template.name.len() + template.class.len();
        loader.spend(properties::weight(&template.properties) + (8 * points + texts) as u64, at)?;
        object = Object::clone(&template);
    }
    // Tiled writes these into an instance empty, when they are the template's.
    object.name = fields.text("name").filter(|name| !name.is_empty()).map_or(object.name, String::from);
    object.class = properties::class(&fields).map_or(object.class, String::from);
    object.position = pair(&fields, ["x", "y"], Vec2::ZERO);
    object.size = pair(&fields, ["width", "height"], object.size);
    object.degrees = fields.number("rotation", Range::Any).unwrap_or(object.degrees);
    object.hidden = fields.boolean("visible").map_or(object.hidden, |visible| !visible);
    object.opacity = fields.number("opacity", Range::Share).or(object.opacity);
    object.form = form(loader, &fields, tilesets).unwrap_or(object.form);
    let text = fields.get("text").and_then(|text| Some(Value::Text(text.open_fields()?.text("text")?.into())));
    object.properties.extend(text.map(|text| ("text".into(), text)));
    object.properties.extend(properties::of(loader, &fields));
    Some(object)
}

pub(super) fn read_template(loader: &mut Loader, top: &At) -> Option<Object> {
    let (fields, mut tilesets) = (top.open_fields()?, Tilesets::default());
    if let Some(tileset) = fields.get("tileset") {
        tilesets.add(loader, &tileset)?;
    }
    read(loader, &fields.required("object")?, &tilesets)
}

fn form(loader: &Loader, fields: &Fields, tilesets: &Tilesets) -> Option<Form> {
    if let Some((at, tile)) = fields.get("gid").and_then(|at| Some((at, tile_of(at.whole(0)?)?))) {
        let (set, id) = tilesets.find(loader, tile).unwrap_or_else(|cause| at.refuse(|| cause))?;
        return Some(Form::Tile(set.clone(), id, tile));
    }
    let point = |at: At| Some(pair(&at.open_fields()?, ["x", "y"], Vec2::ZERO));
    let points = |key| fields.get(key).map(|at| at.list().filter_map(point).collect());
    let flags = [("ellipse", Form::Ellipse), ("capsule", Form::Capsule), ("point", Form::Point)];
    let flagged = flags.into_iter().find(|(key, _)| fields.boolean(key) == Some(true)).map(|(_, form)| form);
    flagged.or_else(|| points("polygon").map(Form::Polygon)).or_else(|| points("polyline").map(Form::Polyline))
}
