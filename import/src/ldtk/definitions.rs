//! What all of a project's levels share: its kinds of layer and of entity, and its tilesets.

use std::collections::BTreeMap;

use verbatick_core::{TileKind, TileMap};
use verbatick_math::{Vec2, max};

use super::document::{Budget, color, for_each, given, name, number, numbers, whole};
use super::pictures::Fit;
use super::solidity;
use super::tilesets::Tileset;
use crate::json::Json;
use crate::walk::{At, Fields, Range};

/// Each by its `uid`.
#[derive(Default)]
pub(super) struct Definitions {
    pub(super) layers: BTreeMap<u32, LayerDefinition>,
    pub(super) entities: BTreeMap<u32, EntityDefinition>,
    pub(super) tilesets: BTreeMap<u32, Tileset>,
}

pub(super) struct LayerDefinition {
    pub(super) uid: u32,
    /// The share of the camera's movement that it keeps up with.
    pub(super) parallax: Vec2,
    pub(super) scale: f32,
    /// The point of a tile that lies on the same point of its cell.
    pub(super) tile_pivot: Vec2,
    pub(super) values: BTreeMap<u32, TileKind>,
}

pub(super) struct EntityDefinition {
    pub(super) name: String,
    pub(super) size: Vec2,
    pub(super) round: bool,
    pub(super) fit: Fit,
    pub(super) opacity: f32,
}

impl Definitions {
    pub(super) fn read(at: &At, project: &str, budget: &mut Budget) -> Option<Self> {
        let (fields, mut all) = (at.open_fields()?, Self::default());
        for_each(&fields, "tilesets", |at, fields| {
            define(&mut all.tilesets, at, fields, |_| Tileset::read(fields, project, budget))
        });
        for_each(&fields, "layers", |at, fields| {
            define(&mut all.layers, at, fields, |uid| LayerDefinition::read(fields, uid))
        });
        for_each(&fields, "entities", |at, fields| {
            define(&mut all.entities, at, fields, |_| EntityDefinition::read(fields))
        });
        Some(all)
    }
}

fn define<T>(
    known: &mut BTreeMap<u32, T>,
    at: &At,
    fields: &Fields,
    read: impl FnOnce(u32) -> Option<T>,
) -> Option<()> {
    let uid = fields.required("uid")?.whole(0)?;
    known.insert(uid, read(uid)?).and_then(|_| at.refuse(|| format!("an earlier definition has the uid {uid} too")))
}

/// The definition whose `uid` stands at `at`.
pub(super) fn defined<'a, T>(known: &'a BTreeMap<u32, T>, kind: &str, at: &At) -> Option<&'a T> {
    let uid = at.whole(0)?;
    known.get(&uid).or_else(|| at.refuse(|| format!("the project defines no {kind} with the uid {uid}")))
}

impl LayerDefinition {
    fn read(fields: &Fields, uid: u32) -> Option<Self> {
        const LEAST_SCALE: f32 = 0.01;

        let pair = |keys: [&str; 2]| Vec2::from(keys.map(|key| number(fields, key, Range::Any).unwrap_or(0.0)));
        let parallax = pair(["parallaxFactorX", "parallaxFactorY"]).clamp(Vec2::NEG_ONE, Vec2::ONE);
        let scales = given(fields, "parallaxScaling").and_then(|at| at.boolean()).unwrap_or(true);
        Some(Self {
            uid,
            parallax,
            scale: if scales { max(1.0 - parallax.x, LEAST_SCALE) } else { 1.0 },
            tile_pivot: pair(["tilePivotX", "tilePivotY"]).clamp(Vec2::ZERO, Vec2::ONE),
            values: read_values(fields, name(&fields.required("identifier")?)?),
        })
    }
}

fn read_values(layer: &Fields, layer_name: &str) -> BTreeMap<u32, TileKind> {
    let (mut groups, mut values, mut count) = (BTreeMap::new(), BTreeMap::new(), 0);
    for_each(layer, "intGridValuesGroups", |_, group| {
        groups.insert(whole(group, "uid")?, name(&given(group, "identifier")?)?.to_owned()).map(drop)
    });
    for_each(layer, "intGridValues", |at, fields| {
        count += 1;
        let value = whole(fields, "value").unwrap_or(count);
        if value > TileMap::MAX_VALUE {
            return at.refuse(|| format!("a value is at most {}", TileMap::MAX_VALUE));
        }
        let own = given(fields, "identifier").and_then(|at| name(&at));
        let group = whole(fields, "groupUid").and_then(|uid| groups.get(&uid)).map(String::as_str);
        let mut kind = TileKind::new(own.or(group).unwrap_or(layer_name));
        kind.fill = solidity::collider([own, group, Some(layer_name)].into_iter().flatten());
        kind.color = given(fields, "color").and_then(|at| color(&at));
        kind.properties = group.map(|group| ("group".into(), super::fields::text(group))).into_iter().collect();
        values.insert(value, kind).map(drop)
    });
    values
}

impl EntityDefinition {
    fn read(fields: &Fields) -> Option<Self> {
        let word = |key| given(fields, key).and_then(|at| at.text());
        let borders = given(fields, "nineSliceBorders")
            .filter(|at| !matches!(&at.node.json, Json::List(items) if items.is_empty()))
            .and_then(|at| numbers(&at, Range::NotNegative));
        let fit = match word("tileRenderMode") {
            Some("Stretch") => Fit::Stretch,
            Some("Cover") => Fit::Cover,
            Some("Repeat") => Fit::Repeat,
            Some("FullSizeCropped" | "Crop") => Fit::Cropped,
            Some("FullSizeUncropped") => Fit::Whole,
            Some("NineSlice") => Fit::NineSlice(borders.unwrap_or_default()),
            _ => Fit::Inside,
        };
        Some(Self {
            name: name(&fields.required("identifier")?)?.into(),
            size: ["width", "height"].map(|key| number(fields, key, Range::Positive).unwrap_or(16.0)).into(),
            round: word("renderMode") == Some("Ellipse"),
            fit,
            opacity: number(fields, "tileOpacity", Range::Share).unwrap_or(1.0),
        })
    }
}
