use verbatick_draw::{Blend, Color, Image};
use verbatick_math::{Rect, Vec2};

use super::{Parallax, Properties, TileMap};
use crate::{Gravity, Handle, Scene, Shape, Vocabulary};

/// What a [`SceneLayer`](crate::SceneLayer) that comes from a map holds, besides objects. It becomes an entity.
///
/// A map and each of its groups is a layer too, which comes before the layers in it. Nothing is inherited from those:
/// a layer's offset, tint, parallax and visibility are final, and so are its objects' places and sprites.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// What it is.
    pub content: MapContent,
    /// How many of the layers after it are in it, at any depth.
    pub inner_layers: u32,
    /// Its class.
    pub class: String,
    /// Its properties, which may hold [references](crate::ObjectId::to_reference).
    pub properties: Properties,
    /// Where in the world its origin is: the top-left corner of its image, or of the rectangle around cell (0, 0).
    pub offset: Vec2,
    /// Whether its tiles, image or background are drawn.
    pub visible: bool,
    /// Multiplies its tiles or image. Its alpha is the layer's opacity.
    pub tint: Color,
    /// How its tiles or image combine with what is under them.
    pub blend: Blend,
    /// How its tiles, its image or its objects' sprites follow the camera.
    pub parallax: Parallax,
}

/// What kind of layer a [`MapLayer`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MapContent {
    /// A whole map, or a level of a world.
    Map {
        /// What a picture of it covers, from the layer's offset.
        bounds: Rect,
        /// What fills those bounds.
        background: Option<Color>,
    },
    /// Other layers.
    Group,
    /// Tiles and values.
    Tiles(TileMap),
    /// A picture.
    Image {
        /// Its file.
        image: Handle<Image>,
        /// The pixels to use; all of them if absent.
        source: Option<Rect>,
        /// In world units; the source's size if absent.
        size: Option<Vec2>,
    },
    /// The layer's objects, with the outline of each about its centre, in the same order. The list may end early.
    Objects(Vec<Option<Shape>>),
}

impl MapLayer {
    /// A visible layer at the origin.
    pub fn new(content: MapContent) -> Self {
        let (inner_layers, class, properties, offset, blend, parallax) = Default::default();
        Self { content, inner_layers, class, properties, offset, visible: true, tint: Color::WHITE, blend, parallax }
    }
}

impl Scene {
    /// The part of the world that the level's maps cover, if it has any.
    #[doc(hidden)]
    pub fn map_bounds(&self) -> Option<Rect> {
        let layers = self.layers.iter().filter_map(|layer| layer.map.as_ref());
        let bounds = layers.filter_map(|layer| match layer.content {
            MapContent::Map { bounds, .. } => Some(bounds.translated(layer.offset)),
            _ => None,
        });
        bounds.reduce(Rect::union)
    }
}

impl Vocabulary {
    /// Whether the game has an actor of this name, for the objects of a class.
    #[doc(hidden)]
    pub fn has_actor(&self, name: &str) -> bool {
        self.actors.contains(&name)
    }

    /// The game's own gravity, for a level whose format gives none.
    #[doc(hidden)]
    pub fn gravity(&self) -> Gravity {
        *self.world.resource()
    }
}
