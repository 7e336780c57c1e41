//! A level and its layers.

use verbatick_core::{AssetError, MapContent, MapLayer, Parallax, SceneLayer};
use verbatick_draw::Color;
use verbatick_ecs::Value;
use verbatick_math::{Rect, Vec2};

use super::definitions::{LayerDefinition, defined};
use super::document::{beside, color, for_each, given, name, number, pixels};
use super::fields::{rectangle, text, vector};
use super::{Reader, pictures, scene_layer};
use crate::document;
use crate::text::Locator;
use crate::walk::{At, Fields, Range};

/// Where a level goes in the scene.
pub(super) struct Site {
    /// Among the project's levels.
    pub(super) index: usize,
    pub(super) bounds: Rect,
    /// Levels of a higher rank are drawn over it.
    pub(super) rank: i64,
    /// Whether it is only to be seen.
    pub(super) scenery: bool,
}

/// Where a layer goes in the scene.
pub(super) struct Placement<'a> {
    pub(super) definition: &'a LayerDefinition,
    pub(super) origin: Vec2,
    /// The side of a cell, in the layer's own pixels.
    pub(super) grid: f32,
    pub(super) opacity: f32,
    pub(super) visible: bool,
    pub(super) scenery: bool,
}

impl Placement<'_> {
    pub(super) fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.origin + pixel * self.definition.scale
    }
}

impl Reader<'_> {
    /// The error is that of the level's own file, if it has one.
    pub(super) fn level(&mut self, at: &At, site: &Site, locator: &mut Locator) -> Result<(), AssetError> {
        let Some(fields) = at.open_fields() else { return Ok(()) };
        let Some(path) = given(&fields, "externalRelPath").filter(|_| given(&fields, "layerInstances").is_none())
        else {
            self.contents(at, site, Some(locator));
            return Ok(());
        };
        let Some(asset) = name(&path).map(|path| beside(self.project, path)) else { return Ok(()) };
        if !self.opened.insert(asset.to_lowercase()) {
            path.report(|| "an earlier level has this file".into());
            return Ok(());
        }
        match self.files.read(&asset) {
            Ok((file, bytes)) => _ = document::parse(&file, &bytes, |top, _| self.contents(top, site, None))?,
            Err(error) => path.report(|| error.to_string()),
        }
        Ok(())
    }

    fn contents(&mut self, at: &At, site: &Site, mut locator: Option<&mut Locator>) -> Option<()> {
        let fields = at.open_fields()?;
        let level = &self.worlds.levels[site.index];
        let bounds = Rect { min: Vec2::ZERO, max: site.bounds.size() };
        let background = given(&fields, "__bgColor").and_then(|at| color(&at));
        let mut map = MapLayer::new(MapContent::Map { bounds, background });
        (map.class, map.offset) = ("level".into(), site.bounds.min);
        map.properties = self.level_properties(&fields, site).into_iter().collect();
        self.budget.entities(at, 1)?;
        self.add(site, 0, scene_layer(&level.name, map));

        if let Some(path) = given(&fields, "bgRelPath")
            && let Some(image) = name(&path).map(|path| beside(self.project, path))
            && let Some(layer) = pictures::background(&fields, &image, site.bounds)
        {
            self.require_image(&path, &image);
            self.budget.entities(at, 1 + layer.objects.len())?;
            self.add(site, 1, layer);
        }
        // The file lists them from front to back.
        let mut height = fields.required("layerInstances")?.list().len() + 2;
        for_each(&fields, "layerInstances", |at, layer| {
            height -= 1;
            self.budget.entities(at, 1)?;
            let layer = self.layer(at, layer, site, locator.as_deref_mut())?;
            self.add(site, height, layer);
            Some(())
        });
        Some(())
    }

    fn level_properties(&self, fields: &Fields, site: &Site) -> Vec<(String, Value)> {
        let level = &self.worlds.levels[site.index];
        let neighbours = self.worlds.neighbours(site.index, fields).into_iter().map(|(other, direction)| {
            let bounds = other.bounds.translated(site.bounds.min - level.bounds.min);
            Value::List(vec![text(&other.scene), rectangle(bounds), Value::Text(direction)])
        });
        let own = [
            ("ldtk.neighbours", Value::List(neighbours.collect())),
            ("ldtk.scene", text(&level.scene)),
            ("ldtk.position", vector(level.bounds.min)),
            ("ldtk.depth", Value::Int(level.depth.into())),
        ];
        let own = own.into_iter().chain(level.iid.as_deref().map(|iid| ("ldtk.id", text(iid))));
        self.properties(fields, None).into_iter().chain(own.map(|(key, value)| (key.into(), value))).collect()
    }

    fn layer(&mut self, at: &At, fields: &Fields, site: &Site, locator: Option<&mut Locator>) -> Option<SceneLayer> {
        let definition = defined(&self.definitions.layers, "layer", &fields.required("layerDefUid")?)?;
        let kinds = ["Entities", "IntGrid", "Tiles", "AutoLayer"].map(|kind| (kind, kind));
        let (name, kind) = (name(&fields.required("__identifier")?)?, fields.required("__type")?.choice(&kinds)?);
        let offset = ["__pxTotalOffsetX", "__pxTotalOffsetY"].map(|key| number(fields, key, Range::Any).unwrap_or(0.0));
        // With the camera on the level's middle, a layer that parallax scales has shrunk toward it.
        let shrinking =
            if definition.scale == 1.0 { Vec2::ZERO } else { site.bounds.size() * 0.5 * definition.parallax };
        let placement = Placement {
            definition,
            origin: site.bounds.min + shrinking + Vec2::from(offset) * definition.scale,
            grid: pixels(&fields.required("__gridSize")?, 1)? as f32,
            opacity: number(fields, "__opacity", Range::Share).unwrap_or(1.0),
            visible: given(fields, "visible").and_then(|at| at.boolean()).unwrap_or(true),
            scenery: site.scenery || (kind != "Entities" && definition.parallax != Vec2::ZERO),
        };
        let (content, objects) = if kind == "Entities" {
            let (objects, outlines) = self.entities(fields, &placement, locator);
            (MapContent::Objects(outlines), objects)
        } else {
            (MapContent::Tiles(self.grid(at, fields, kind == "IntGrid", &placement)?), Vec::new())
        };
        let mut map = MapLayer::new(content);
        (map.class, map.offset, map.visible) = (kind.into(), placement.origin, placement.visible);
        map.tint = Color::WHITE.with_alpha(placement.opacity);
        map.properties = [("ldtk.level".into(), text(&self.worlds.levels[site.index].name))].into_iter().collect();
        map.parallax = Parallax::new(Vec2::ONE - definition.parallax);
        map.parallax.origin = site.bounds.center();
        let mut layer = scene_layer(name, map);
        layer.objects = objects;
        Some(layer)
    }
}
