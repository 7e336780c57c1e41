//! A map and its layers, as those of a level.

use verbatick_core::{MapContent, MapLayer, ObjectId, Prefab, Scene, SceneLayer, TileCatalog, TileMap, Vocabulary};
use verbatick_draw::{Blend, Color};
use verbatick_math::{IVec2, Rect, Vec2};

use super::geometry::Geometry;
use super::loader::Loader;
use super::outlines::Surface;
use super::placing::{Setting, place};
use super::properties::{self, pair};
use super::tileset::Tilesets;
use super::{cells, objects};
use crate::json::{Json, Node};
use crate::text::Locator;
use crate::walk::{At, Fields, Range};

const MOST_OBJECTS: usize = 4_000_000;

/// The name of the layer, and the entity, that stands for the map itself.
const MAP: &str = "map";

struct Reader<'a, 'f> {
    loader: &'a mut Loader<'f>,
    locator: Locator<'a>,
    geometry: Geometry,
    tilesets: Tilesets,
    catalog: TileCatalog,
    layers: Vec<SceneLayer>,
    objects: usize,
    /// The first and last cells that any layer's chunks hold.
    span: Option<(IVec2, IVec2)>,
    /// How far any layer is moved each way.
    offsets: Rect,
}

pub(super) fn read(loader: &mut Loader, top: &At, text: &str, vocabulary: &Vocabulary) -> Option<Scene> {
    let fields = top.open_fields()?;
    let (geometry, mut tilesets) = (Geometry::read(&fields)?, Tilesets::default());
    gather_ids(loader, top.node);
    for at in fields.get("tilesets").iter().flat_map(At::list) {
        tilesets.add(loader, &at);
    }
    let mut map = MapLayer::new(MapContent::Group);
    map.class = fields.text("class").unwrap_or_default().into();
    map.properties = properties::of(loader, &fields).into_iter().collect();
    map.parallax.origin = pair(&fields, ["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO);
    let (catalog, (layers, objects, span, offsets)) =
        (tilesets.catalog(geometry.cell_size, Surface::default()), Default::default());
    let mut reader =
        Reader { loader, locator: Locator::new(text), geometry, tilesets, catalog, layers, objects, span, offsets };
    reader.group(MAP, map, &fields);

    let Reader { geometry, layers, span, offsets, .. } = reader;
    let mut scene = Scene::default();
    let whole = geometry.size.map(|size| (IVec2::ZERO, size.as_ivec2().max(IVec2::ONE) - 1));
    let (first, last) = whole.or(span).unwrap_or_default();
    let cells = geometry.bounds(first, last);
    let bounds = Rect { min: (cells.min + offsets.min).floor(), max: (cells.max + offsets.max).ceil() };
    let background = fields.get("backgroundcolor").and_then(|at| properties::color(&at));
    (scene.width, scene.height) = whole.filter(|_| cells.min == Vec2::ZERO).map(|_| cells.max.into()).unzip();
    scene.layers = layers;
    scene.layers[0].map.as_mut()?.content = MapContent::Map { bounds, background };
    for class in scene.layers.iter().flat_map(|layer| &layer.objects).map(|object| &object.prefab) {
        if !class.is_empty() && !scene.prefabs.contains_key(class) {
            let mut prefab = Prefab::default();
            prefab.actor = vocabulary.has_actor(class).then(|| class.clone());
            scene.prefabs.insert(class.clone(), prefab);
        }
    }
    Some(scene)
}

/// Ahead of reading, since a property may refer to an object further on.
fn gather_ids(loader: &mut Loader, holder: &Node) {
    fn field<'a>(node: &'a Node, key: &str) -> Option<&'a Json<'a>> {
        let Json::Object(members) = &node.json else { return None };
        members.iter().find(|member| member.key == key).map(|member| &member.value.json)
    }
    let items = |key| if let Some(Json::List(items)) = field(holder, key) { items.as_slice() } else { &[] };
    let id = |object| if let Some(Json::Integer(id @ 1..)) = field(object, "id") { Some(*id) } else { None };
    loader.ids.extend(items("objects").iter().filter_map(id));
    items("layers").iter().for_each(|layer| gather_ids(loader, layer));
}

impl Reader<'_, '_> {
    fn push(&mut self, name: &str, map: MapLayer) -> &mut SceneLayer {
        let (mut layer, index) = (SceneLayer::default(), self.layers.len());
        (layer.name, layer.map) = (name.into(), Some(map));
        self.layers.push(layer);
        &mut self.layers[index]
    }

    fn group(&mut self, name: &str, group: MapLayer, fields: &Fields) {
        let index = self.layers.len();
        self.push(name, group.clone());
        for at in fields.get("layers").iter().flat_map(At::list) {
            self.layer(&at, &group);
        }
        let inner = (self.layers.len() - index - 1) as u32;
        self.layers[index].map.iter_mut().for_each(|group| group.inner_layers = inner);
    }

    fn layer(&mut self, at: &At, outer: &MapLayer) -> Option<()> {
        let fields = at.open_fields()?;
        let kinds = ["tilelayer", "objectgroup", "imagelayer", "group"].map(|kind| (kind, kind));
        let (kind, name) = (fields.required("type")?.choice(&kinds)?, fields.text("name").unwrap_or_default());
        let (mut layer, properties) = (inherit(&fields, outer), properties::of(self.loader, &fields));
        let mut surface = Surface::default().with(&properties);
        // What is not drawn where it is would be an invisible wall.
        surface.solid = surface.solid.or((layer.parallax.factor != Vec2::ONE).then_some(false));
        layer.properties = properties.into_iter().collect();
        if kind != "group" {
            self.offsets = Rect { min: self.offsets.min.min(layer.offset), max: self.offsets.max.max(layer.offset) };
        }
        match kind {
            "tilelayer" => {
                layer.content = MapContent::Tiles(self.tiles(at, &fields, surface)?);
                layer.offset += self.geometry.origin;
                self.push(name, layer);
            }
            "imagelayer" => {
                if let Some((image, _)) = self.loader.image(&fields) {
                    layer.content = MapContent::Image { image, source: None, size: None };
                }
                let [x, y] = ["repeatx", "repeaty"].map(|key| fields.boolean(key) == Some(true));
                layer.parallax = layer.parallax.repeated(x, y);
                layer.offset += pair(&fields, ["x", "y"], Vec2::ZERO);
                self.push(name, layer);
            }
            "objectgroup" => self.objects(name, layer, &fields, surface)?,
            _ => self.group(name, layer, &fields),
        }
        Some(())
    }

    fn tiles(&mut self, at: &At, fields: &Fields, surface: Surface) -> Option<TileMap> {
        let cells = cells::read(self.loader, fields, &self.tilesets, self.geometry.size.is_none())?;
        self.span = self.span.into_iter().chain(cells.span).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let catalog = if surface.alters() {
            self.loader.spend(0, at)?;
            self.loader.spend(self.tilesets.weight(), at)?;
            self.tilesets.catalog(self.geometry.cell_size, surface)
        } else {
            self.catalog.clone()
        };
        let mut map = TileMap::new(catalog, self.geometry.cell_size).with_tiles(cells.grid);
        (map.layout, map.order) = (self.geometry.layout, self.geometry.order);
        (map.collides, map.fill) = (!surface.is_refused(), surface.is_asked_for().then(|| surface.collider()));
        Some(map)
    }

    fn objects(&mut self, name: &str, mut layer: MapLayer, fields: &Fields, surface: Surface) -> Option<()> {
        let top_down = fields.get("draworder").and_then(|at| at.choice(&[("topdown", true), ("index", false)]));
        let setting = Setting { geometry: &self.geometry, layer: &layer, surface, top_down: top_down.unwrap_or(true) };
        let (mut objects, mut shapes) = (Vec::new(), Vec::new());
        for (index, at) in fields.get("objects").iter().flat_map(At::list).enumerate() {
            let Some(object) = objects::read(self.loader, &at, &self.tilesets) else { continue };
            let Some((mut object, shape)) = place(self.loader, (object, &at), index, &setting) else { continue };
            self.objects += 1 + object.children.len();
            if self.objects > MOST_OBJECTS {
                return at.refuse(|| format!("a map has at most {MOST_OBJECTS} objects"));
            }
            let id = at.open_fields().and_then(|fields| fields.get("id")?.whole(0)).filter(|id| *id > 0);
            (object.id, object.place) =
                (id.map(|id| ObjectId::Integer(id.into())), Some(self.locator.locate(at.node.at)));
            objects.push(object);
            shapes.push(shape);
        }
        layer.content = MapContent::Objects(shapes);
        self.push(name, layer).objects = objects;
        Some(())
    }
}

/// What every kind of layer has, joined with what the group around it has.
fn inherit(fields: &Fields, outer: &MapLayer) -> MapLayer {
    let mut layer = MapLayer::new(MapContent::Group);
    layer.class = fields.text("class").unwrap_or_default().into();
    layer.offset = outer.offset + pair(fields, ["offsetx", "offsety"], Vec2::ZERO);
    layer.visible = outer.visible && fields.boolean("visible") != Some(false);
    layer.parallax.origin = outer.parallax.origin;
    let factor = outer.parallax.factor * pair(fields, ["parallaxx", "parallaxy"], Vec2::ONE);
    layer.parallax.factor = factor.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
    layer.blend = match fields.text("mode") {
        Some("add") => Blend::Additive,
        Some("multiply") => Blend::Multiply,
        Some("screen") => Blend::Screen,
        _ => outer.blend,
    };
    // Tiled takes a tint that lacks its `#` for none.
    let tint = fields.get("tintcolor").filter(|at| at.text().is_some_and(|text| text.starts_with('#')));
    let mut tint = tint.and_then(|at| properties::color(&at)).unwrap_or(Color::WHITE).to_array().map(f32::from);
    tint[3] *= fields.number("opacity", Range::Share).unwrap_or(1.0);
    let outer = outer.tint.to_array();
    layer.tint = std::array::from_fn(|i| (tint[i] * f32::from(outer[i]) / 255.0).round() as u8).into();
    layer
}
