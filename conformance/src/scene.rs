use verbatick_draw::{Color, Command, DrawList, Image, ImageId, Images, Pass, PassKind};
use verbatick_math::{Affine2, UVec2, uvec2};

/// What a case draws, and what some of its pixels must be.
pub(crate) struct Scene {
    pub(crate) list: DrawList,
    pub(crate) images: Images,
    pub(crate) size: UVec2,
    /// Images with which the list is drawn once beforehand, to leave something stale in the backend.
    pub(crate) earlier_images: Option<Images>,
    /// Premultiplied pixels that were worked out on paper.
    pub(crate) probes: Vec<(UVec2, [u8; 4])>,
    /// What the case has in place of the shared model.
    pub(crate) own_model: Option<Box<dyn Fn(UVec2) -> Option<([u8; 4], u8)>>>,
}

impl Scene {
    /// 64×48 pixels, a pixel to a unit.
    pub(crate) fn new(background: Color) -> Self {
        Self::sized(64, 48, background)
    }

    pub(crate) fn sized(width: u32, height: u32, background: Color) -> Self {
        let size = uvec2(width, height);
        let mut list = DrawList::new(size.as_vec2(), background);
        list.add_pass(PassKind::World, Affine2::IDENTITY);
        Self { list, images: Images::new(), size, earlier_images: None, probes: Vec::new(), own_model: None }
    }

    /// The latest pass.
    pub(crate) fn pass(&mut self) -> &mut Pass {
        self.list.passes.last_mut().expect("a scene starts with a pass")
    }

    pub(crate) fn draw(&mut self, command: impl Into<Command>) -> &mut Self {
        self.pass().push(command);
        self
    }

    /// Adds an image. Every case uses the same few ids, so a backend that keeps an old image fails.
    pub(crate) fn image(&mut self, width: u32, height: u32, color_at: impl FnMut(u32, u32) -> Color) -> ImageId {
        let id = ImageId::from_u64(self.images.iter().len() as u64);
        self.images.insert(id, Image::from_fn(width, height, color_at).expect("a case's image has a valid size"));
        id
    }

    /// Replaces the shared model. `model` gives a pixel's premultiplied value and how far a right answer may be from
    /// it, or nothing where it cannot tell.
    pub(crate) fn model(&mut self, model: impl Fn(UVec2) -> Option<([u8; 4], u8)> + 'static) -> &mut Self {
        self.own_model = Some(Box::new(model));
        self
    }

    /// Requires a pixel to hold exactly the four bytes of `stored`, which are not premultiplied again.
    pub(crate) fn probe(&mut self, x: u32, y: u32, stored: Color) -> &mut Self {
        self.probes.push((uvec2(x, y), stored.to_array()));
        self
    }
}
