//! Tilesets, and the ranges of ids that a map gives them.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use verbatick_core::{Collider, TileCatalog, TileImage, TileKind};
use verbatick_draw::{ImageId, Tile, TileSheet};
use verbatick_math::{Affine2, Rect, UVec2, Vec2, uvec2, vec2};

use super::geometry::isometric;
use super::loader::{Loader, side};
use super::outlines::Surface;
use super::properties::{self, Named, pair};
use super::{objects, outlines};
use crate::json::Json;
use crate::walk::{At, Fields};

const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

#[derive(Default)]
pub(super) struct Tileset {
    name: String,
    /// Its one image with that image's size, unless it is a collection.
    sheet: Option<(TileImage, UVec2)>,
    /// The size of that image's file, once a tile past its stated size has been asked for.
    measured: OnceCell<UVec2>,
    pub(super) offset: Vec2,
    /// The point of a tile object that is at its position.
    pub(super) alignment: Option<Vec2>,
    fits_grid: bool,
    pub(super) keeps_aspect: bool,
    pub(super) tiles: BTreeMap<u32, Details>,
}

#[derive(Default)]
pub(super) struct Details {
    image: Option<TileImage>,
    pub(super) class: String,
    pub(super) properties: Named,
    /// Each frame's tile and milliseconds.
    pub(super) animation: Vec<(u32, u32)>,
    pub(super) fill: Option<Collider>,
    pub(super) colliders: Vec<Collider>,
}

impl Tileset {
    pub(super) fn read(loader: &mut Loader, at: &At) -> Option<Self> {
        let fields = at.open_fields()?;
        let choice = |key, [no, yes]: [&str; 2]| fields.get(key).and_then(|at| at.choice(&[(no, false), (yes, true)]));
        let offset = fields.get("tileoffset").and_then(|at| Some(pair(&at.open_fields()?, ["x", "y"], Vec2::ZERO)));
        let mut set = Self {
            name: fields.text("name").unwrap_or_default().into(),
            offset: offset.unwrap_or_default(),
            alignment: fields.get("objectalignment").and_then(|at| at.choice(&ALIGNMENTS)?),
            fits_grid: choice("tilerendersize", ["tile", "grid"]) == Some(true),
            keeps_aspect: choice("fillmode", ["stretch", "preserve-aspect-fit"]) == Some(true),
            ..Self::default()
        };
        if let Some((image, size)) = sized_image(loader, &fields, at) {
            let [width, height] = ["tilewidth", "tileheight"].map(|key| side(&fields.required(key)?, 1));
            let [margin, spacing] = ["margin", "spacing"].map(|key| fields.get(key).and_then(|at| side(&at, 0)));
            let mut image = TileImage::new(image, uvec2(width?, height?));
            (image.margin, image.spacing) = (UVec2::splat(margin.unwrap_or(0)), UVec2::splat(spacing.unwrap_or(0)));
            set.sheet = Some((image, size));
        }
        let diamond = fields.get("grid").and_then(|at| {
            let grid = at.open_fields().filter(|grid| grid.text("orientation") == Some("isometric"))?;
            Some(pair(&grid, ["width", "height"], Vec2::ONE).max(Vec2::ONE))
        });
        let Some(tiles) = fields.get("tiles") else { return set.with_old_properties(loader, &fields) };
        // Before Tiled 1.2, JSON had them by id.
        let by_id = matches!(tiles.node.json, Json::Object(_)).then(|| tiles.entries());
        let listed = by_id.is_none().then(|| tiles.list().map(|at| ("", at)));
        for (key, at) in by_id.into_iter().flatten().chain(listed.into_iter().flatten()) {
            let Some(fields) = at.open_fields() else { continue };
            let Some(id) = key.parse().ok().or_else(|| fields.required("id")?.whole(0)) else { continue };
            let details = set.read_tile(loader, (&fields, &at), diamond);
            set.tiles.insert(id, details);
        }
        set.with_old_properties(loader, &fields)
    }

    fn with_old_properties(mut self, loader: &Loader, fields: &Fields) -> Option<Self> {
        for (id, at) in fields.get("tileproperties").iter().flat_map(At::entries) {
            let id = id.parse().ok().or_else(|| at.refuse(|| "the key is not a tile's id".into()))?;
            self.tiles.entry(id).or_default().properties = properties::read(loader, &at, 0);
        }
        Some(self)
    }

    fn read_tile(&self, loader: &mut Loader, (fields, at): (&Fields, &At), diamond: Option<Vec2>) -> Details {
        let image = sized_image(loader, fields, at).map(|(image, whole)| {
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| side(&fields.get(key)?, 0));
            let size = width.zip(height).map(UVec2::from).filter(|size| size.min_element() > 0);
            let mut image = TileImage::new(image, size.unwrap_or(whole));
            image.margin = uvec2(x.unwrap_or(0), y.unwrap_or(0));
            image
        });
        let frame = |at: At| {
            let fields = at.open_fields()?;
            let [tile, duration] = ["tileid", "duration"].map(|key| fields.required(key)?.whole(0));
            tile.zip(duration)
        };
        let animation = fields.get("animation").iter().flat_map(At::list).filter_map(frame).collect();
        let properties = properties::of(loader, fields);
        let surface = Surface::default().with(&properties);

        let height = image.or(self.sheet.map(|(image, _)| image)).map_or(0.0, |image| image.tile_size.y as f32);
        let on_diamond = |cell: Vec2| Affine2::from_translation(vec2(0.0, height - cell.y)) * isometric(cell);
        let projection = diamond.map_or(Affine2::IDENTITY, on_diamond);
        let (group, mut colliders) = (fields.get("objectgroup"), Vec::new());
        let group = group.and_then(|group| group.open_fields());
        for at in group.as_ref().and_then(|group| group.get("objects")).iter().flat_map(At::list) {
            let Some(object) = objects::read(loader, &at, &Tilesets::default()) else { continue };
            colliders.extend(outlines::of_tile_shape(&object, projection, surface.with(&object.properties)));
        }
        let fill = (colliders.is_empty() && surface.is_asked_for()).then(|| surface.collider());
        Details {
            image,
            class: properties::class(fields).unwrap_or_default().into(),
            properties,
            animation,
            fill,
            colliders,
        }
    }

    /// Decodes its images, which a map leaves until they are drawn.
    pub(super) fn check_images(&self, loader: &Loader, at: &At) -> Option<()> {
        let own = self.tiles.values().filter_map(|tile| tile.image);
        let names: BTreeSet<_> =
            own.chain(self.sheet.map(|(image, _)| image)).map(|image| image.image.name()).collect();
        for name in names.into_iter().filter(|_| at.all_is_well()) {
            loader.measure(name.into()).map_or_else(|error| at.refuse(|| error.to_string()), Some)?;
        }
        Some(())
    }

    /// About how many bytes its tiles take in a catalog.
    fn weight(&self) -> u64 {
        let of_tile = |tile: &Details| {
            let shapes: u64 = tile.colliders.iter().map(|collider| outlines::weight(&collider.shape)).sum();
            256 + shapes + 8 * tile.animation.len() as u64 + properties::weight(&tile.properties)
        };
        self.tiles.values().map(of_tile).sum()
    }

    /// The image of a tile, and its pixels there.
    pub(super) fn picture(&self, loader: &Loader, id: u32) -> Option<(TileImage, Rect)> {
        let Some((image, size)) = self.sheet else {
            let image = self.tiles.get(&id)?.image?;
            return Some((
                image,
                Rect { min: image.margin.as_vec2(), max: (image.margin + image.tile_size).as_vec2() },
            ));
        };
        let sheet = TileSheet::new(ImageId::of(""), image.tile_size).margin(image.margin).spacing(image.spacing);
        let grown = || *self.measured.get_or_init(|| loader.measure(image.image).unwrap_or(size));
        Some((image, sheet.source(id, size).or_else(|| sheet.source(id, grown()))?))
    }

    fn in_cell(&self, mut image: TileImage, cell_size: Vec2) -> TileImage {
        image.offset = self.offset;
        if self.fits_grid {
            let stretch = cell_size / image.tile_size.as_vec2();
            image.scale = if self.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
            let spare = cell_size - image.scale * image.tile_size.as_vec2();
            image.offset = self.offset * image.scale + spare * vec2(0.5, -0.5);
        }
        image
    }
}

fn sized_image(
    loader: &mut Loader,
    fields: &Fields,
    at: &At,
) -> Option<(verbatick_core::Handle<verbatick_draw::Image>, UVec2)> {
    let (image, size) = loader.image(fields)?;
    let size = size.or_else(|| loader.measure(image).map_or_else(|error| at.refuse(|| error.to_string()), Some))?;
    // Tile objects are cut by it, so it counts even if the file does not give it.
    loader.digest.put(b'm', u64::from(size.x) << 32 | u64::from(size.y));
    Some((image, size))
}

/// Tilesets by the index of their first tile; `None` for one that was refused.
#[derive(Default)]
pub(super) struct Tilesets(BTreeMap<u32, Option<Rc<Tileset>>>);

impl Tilesets {
    /// Reads an embedded tileset, or follows a reference to one.
    pub(super) fn add(&mut self, loader: &mut Loader, at: &At) -> Option<()> {
        let fields = at.open_fields()?;
        let first = fields.required("firstgid").and_then(|at| at.whole(1));
        let tileset = match fields.get("source") {
            Some(source) => loader.follow(&source, "tileset", |loader| &mut loader.tilesets, Tileset::read),
            None => Tileset::read(loader, at).map(Rc::new),
        };
        // One file may be listed any number of times.
        loader.spend(0, at)?;
        loader.spend(tileset.as_ref().map_or(0, |set| set.weight()), at)?;
        self.0.insert(first? - 1, tileset);
        Some(())
    }

    /// The tileset of a tile and its id there, unless that tileset has been refused already.
    pub(super) fn find(&self, loader: &Loader, tile: Tile) -> Result<Option<(&Rc<Tileset>, u32)>, String> {
        let gid = tile.index() + 1;
        let found = self.0.range(..=tile.index()).next_back();
        let (first, Some(set)) = found.ok_or_else(|| format!("no tileset has the id {gid}"))? else { return Ok(None) };
        let id = tile.index() - first;
        let lacks = || format!("the id {gid} is tile {id} of the tileset {:?}, which has no such tile", set.name);
        set.picture(loader, id).map(|_| Some((set, id))).ok_or_else(lacks)
    }

    /// About how many bytes a catalog takes.
    pub(super) fn weight(&self) -> u64 {
        self.0.values().flatten().map(|set| 256 + set.weight()).sum()
    }

    /// `surface` is what a layer says of all its tiles' colliders.
    pub(super) fn catalog(&self, cell_size: Vec2, surface: Surface) -> TileCatalog {
        let ends = self.0.keys().skip(1).copied().chain([Tile::MAX_INDEX]);
        let sets = self.0.iter().zip(ends).filter_map(|((first, set), end)| Some((*first, set.as_ref()?, end)));
        sets.fold(TileCatalog::new(), |mut catalog, (first, set, end)| {
            // Tiles that reach past the next tileset's first have no id.
            let index_of = |id: u32| first.checked_add(id).filter(|index| *index < end);
            if let Some((image, _)) = set.sheet {
                catalog = catalog.with_image(first, set.in_cell(image, cell_size));
            }
            for (index, tile) in set.tiles.iter().filter_map(|(id, tile)| Some((index_of(*id)?, tile))) {
                if let Some(image) = tile.image.filter(|_| set.sheet.is_none()) {
                    catalog = catalog.with_image(index, set.in_cell(image, cell_size));
                }
                if !tile.animation.is_empty() {
                    let frames = tile.animation.iter().filter_map(|(id, length)| Some((index_of(*id)?, *length)));
                    catalog = catalog.with_animation(index, frames);
                }
                let mut kind = TileKind::new(&tile.class);
                kind.properties = tile.properties.clone().into_iter().collect();
                kind.fill = tile.fill.clone().map(|fill| surface.applied_to(fill));
                kind.colliders = tile.colliders.iter().map(|shape| surface.applied_to(shape.clone())).collect();
                if kind != TileKind::default() {
                    catalog = catalog.with_tile(index, kind);
                }
            }
            catalog
        })
    }
}
