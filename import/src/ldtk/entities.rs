//! Entities, which become objects of the prefab that has their identifier.

use verbatick_core::{ObjectId, SceneObject, Shape};
use verbatick_draw::Color;
use verbatick_ecs::Value;
use verbatick_math::Vec2;

use super::Reader;
use super::definitions::defined;
use super::document::{color, for_each, given, name, number, numbers};
use super::fields::{text, vector};
use super::levels::Placement;
use super::pictures::{Look, dress};
use super::tilesets::read_rectangle;
use crate::text::Locator;
use crate::walk::{At, Fields, Range};

impl Reader<'_> {
    /// A layer's objects, and their outlines.
    pub(super) fn entities(
        &mut self,
        fields: &Fields,
        layer: &Placement,
        mut locator: Option<&mut Locator>,
    ) -> (Vec<SceneObject>, Vec<Option<Shape>>) {
        let (mut objects, mut outlines) = (Vec::new(), Vec::new());
        for_each(fields, "entityInstances", |at, fields| {
            self.budget.entities(at, 1)?;
            let (mut object, outline) = self.entity(fields, layer)?;
            self.budget.entities(at, object.children.len())?;
            let mut sprites =
                object.sprite.iter().chain(object.children.iter().filter_map(|part| part.sprite.as_ref()));
            if let Some(image) = sprites.find(|sprite| sprite.visible).and_then(|sprite| sprite.image) {
                self.require_image(at, image.name());
            }
            object.place = locator.as_mut().map(|locator| locator.locate(at.node.at));
            objects.push(object);
            outlines.push(Some(outline));
            Some(())
        });
        (objects, outlines)
    }

    fn entity(&self, fields: &Fields, layer: &Placement) -> Option<(SceneObject, Shape)> {
        let definition = defined(&self.definitions.entities, "entity", &fields.required("defUid")?)?;
        let [width, height] = ["width", "height"].map(|key| number(fields, key, Range::Positive));
        let size = Vec2::new(width.unwrap_or(definition.size.x), height.unwrap_or(definition.size.y));
        let pivot = Vec2::from(given(fields, "__pivot").and_then(|at| numbers(&at, Range::Any)).unwrap_or_default());
        let place = Vec2::from(numbers(&fields.required("px")?, Range::Any)?);

        let mut object = SceneObject::default();
        object.id = given(fields, "iid").and_then(|at| name(&at)).map(|iid| ObjectId::Text(iid.into()));
        object.name = Some(definition.name.clone());
        if !layer.scenery {
            object.prefab.clone_from(&definition.name);
        }
        (object.position, object.size) = (layer.to_world(place + (0.5 - pivot) * size), size * layer.definition.scale);
        object.properties = self.properties(fields, Some(layer));
        let tags = given(fields, "__tags").iter().flat_map(At::list).filter_map(|tag| tag.text().map(text)).collect();
        object.properties.extend([("ldtk.pivot".into(), vector(pivot)), ("ldtk.tags".into(), Value::List(tags))]);
        let own_color = given(fields, "__smartColor").and_then(|at| color(&at));
        object.properties.extend(own_color.map(|color| ("ldtk.color".into(), Value::Text(color.to_string()))));

        if let Some((image, source)) =
            given(fields, "__tile").and_then(|at| read_rectangle(&at, &self.definitions.tilesets))
        {
            let tint = Color::WHITE.with_alpha(definition.opacity * layer.opacity);
            dress(&mut object, &Look { image, source, tint, visible: layer.visible }, definition.fit, pivot);
        }
        let Vec2 { x, y } = object.size;
        Some((object, if definition.round { Shape::capsule(x, y) } else { Shape::rect(x, y) }))
    }
}
