//! Fetches each image, font and material when it is first drawn. One that fails is logged once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use verbatick_draw::{Color, FontId, Fonts, Image, ImageId, Images, Material};
use verbatick_ecs::World;
use verbatick_math::{UVec2, Vec2};

use crate::assets::Media;
use crate::{AssetError, Handle, Level, Scene};

/// The size at which a missing image is drawn, when its sprite gives none.
const MISSING_SIZE: Vec2 = Vec2::splat(16.0);
/// What sprites without an image are drawn from. No file can have an empty name.
const WHITE: (ImageId, Vec2) = (ImageId::of(""), Vec2::ONE);
/// What stands for a camera's image until that is drawn. No file can have this name.
pub(super) const CLEAR: ImageId = ImageId::of("/");
const RECENT_BITS: u32 = 8;
const NONE_RECENT: Recent = [("", WHITE); 2];

/// Two names to a slot, so that a pair of images which share it do not keep pushing each other out.
type Recent = [(&'static str, (ImageId, Vec2)); 2];

pub(super) struct Loaded {
    source: Arc<Media>,
    /// The revision of the media that these are of.
    revision: u64,
    level: Option<Handle<Scene>>,
    logged: BTreeSet<String>,
    pub(super) images: Images,
    pub(super) fonts: Fonts,
    known_images: BTreeMap<&'static str, (ImageId, Vec2)>,
    /// This frame's render targets, which hide files of the same names.
    targets: BTreeMap<&'static str, (ImageId, Vec2)>,
    /// Images that failed to load in this frame, and may yet turn out to be targets.
    missing: Vec<(&'static str, AssetError)>,
    /// Part of `targets` and `known_images`, by the address of the interned name, which spares most sprites a search.
    recent: Box<[Recent; 1 << RECENT_BITS]>,
    known_fonts: BTreeMap<String, FontId>,
    materials: BTreeMap<String, Material>,
}

impl Loaded {
    pub(super) fn new(source: Arc<Media>) -> Self {
        let plain = [(WHITE.0, Color::WHITE), (CLEAR, Color::TRANSPARENT)];
        let images = plain.into_iter().filter_map(|(id, color)| Some((id, Image::from_fn(1, 1, |_, _| color).ok()?)));
        let (fonts, known_images, targets, missing, known_fonts, materials) = Default::default();
        let recent = Box::new([NONE_RECENT; _]);
        let (revision, level, logged, images) = (source.revision(), None, BTreeSet::new(), images.collect());
        Self {
            source,
            revision,
            level,
            logged,
            images,
            fonts,
            known_images,
            targets,
            missing,
            recent,
            known_fonts,
            materials,
        }
    }

    /// Lets go of everything, if anything has been reloaded or has gone with its level.
    pub(super) fn follow(&mut self, world: &World) {
        let level = world.resource::<Level>().scene;
        if level != self.level {
            self.source.follow_level(world);
        }
        if self.revision != self.source.revision() {
            *self = Self { logged: std::mem::take(&mut self.logged), ..Self::new(self.source.clone()) };
        }
        self.level = level;
    }

    pub(super) fn is_of(&self, media: &Arc<Media>) -> bool {
        Arc::ptr_eq(&self.source, media) && self.revision == media.revision()
    }

    fn log(&mut self, error: &AssetError, remedy: &str) {
        if self.logged.insert(error.to_string()) {
            tracing::warn!("{error}; {remedy} in its place");
        }
    }

    /// An image's id and size.
    #[inline]
    pub(super) fn image(&mut self, image: Option<Handle<Image>>) -> (ImageId, Vec2) {
        let Some(name) = image.map(Handle::name).filter(|name| !name.is_empty()) else { return WHITE };
        match self.recent[slot_of(name)].iter().find(|(held, _)| std::ptr::eq(*held, name)) {
            Some((_, found)) => *found,
            None => self.remember(name),
        }
    }

    #[cold]
    fn remember(&mut self, name: &'static str) -> (ImageId, Vec2) {
        let found = self.load_image(name);
        let slot = &mut self.recent[slot_of(name)];
        *slot = [(name, found), slot[0]];
        found
    }

    fn load_image(&mut self, name: &'static str) -> (ImageId, Vec2) {
        if let Some(target) = self.targets.get(name) {
            return *target;
        }
        *self.known_images.entry(name).or_insert_with(|| {
            let id = ImageId::of(name);
            match self.source.image(name) {
                Ok(image) => {
                    let size = image.size().as_vec2();
                    self.images.insert(id, image);
                    (id, size)
                }
                Err(error) => {
                    self.missing.push((name, error));
                    (id, MISSING_SIZE)
                }
            }
        })
    }

    pub(super) fn log_missing_images(&mut self) {
        for (name, error) in std::mem::take(&mut self.missing) {
            if !self.targets.contains_key(name) {
                self.log(&error, "drawing magenta");
            }
        }
    }

    /// Has a name stand for a render target for the rest of this frame, so that no file is looked for.
    pub(super) fn declare_target(&mut self, image: Handle<Image>, size: UVec2) -> ImageId {
        let id = ImageId::of(image.name());
        self.set_target(image.name(), (id, size.as_vec2()));
        id
    }

    /// Has a name stand for [`CLEAR`], until it is declared.
    pub(super) fn announce_target(&mut self, image: Handle<Image>, size: Vec2) {
        self.set_target(image.name(), (CLEAR, size));
    }

    fn set_target(&mut self, name: &'static str, found: (ImageId, Vec2)) {
        self.targets.insert(name, found);
        self.recent[slot_of(name)] = NONE_RECENT;
    }

    /// A frame must not depend on those before it.
    pub(super) fn forget_targets(&mut self) {
        for name in std::mem::take(&mut self.targets).into_keys() {
            self.recent[slot_of(name)] = NONE_RECENT;
        }
    }

    pub(super) fn font(&mut self, name: &str) -> FontId {
        if let Some(known) = self.known_fonts.get(name) {
            return *known;
        }
        let id = FontId::of(name);
        match self.source.font(name) {
            Ok(font) => _ = self.fonts.insert(id, font),
            Err(error) => self.log(&error, "using the default font"),
        }
        *self.known_fonts.entry(name.into()).or_insert(id)
    }

    pub(super) fn material(&mut self, name: &str) -> Material {
        if let Some(known) = self.materials.get(name) {
            return known.clone();
        }
        let material = self.source.material(name).unwrap_or_else(|error| {
            self.log(&error, "drawing magenta");
            Material::new(name, "")
        });
        self.materials.entry(name.into()).or_insert(material).clone()
    }
}

#[inline]
fn slot_of(name: &'static str) -> usize {
    ((name.as_ptr().addr() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize
}
