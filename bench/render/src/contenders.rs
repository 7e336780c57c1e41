//! Each contender keeps its memory between frames, and is timed from a scene to its finished pixels at 1080p.

use std::sync::Arc;

use vello_cpu::{ImageSource, RasterizerSettings, RenderMode, TargetInit, kurbo, peniko};
use verbatick_backend::Preparer;
use verbatick_backend_software::SoftwareBackend;
use verbatick_draw::{Color, DrawList, Image, ImageId, Images, Outline, Pass, PassKind, PathSegment};
use verbatick_math::{Affine2, Vec2, uvec2, vec2};

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;
pub const IMAGE: ImageId = ImageId::of("image");
const BACKGROUND: Color = Color::hex(0x182030);

/// One film, as each contender is best told to draw it.
pub trait Scene {
    /// What [`IMAGE`] stands for.
    fn image(&self) -> Option<&Image> {
        None
    }

    /// How far a peer's picture may be from ours, in one channel and on average, if nothing is missing or misplaced.
    fn same_picture(&self) -> (u8, f64);

    fn ours(&self, frame: u32, pass: &mut Pass);
    fn vello(&self, frame: u32, vello: &mut Vello);
    fn tiny_skia(&self, frame: u32, target: &mut tiny_skia::Pixmap);
}

pub trait Contender {
    /// Draws a frame of the scene, and lends its premultiplied RGBA bytes.
    fn draw(&mut self, scene: &dyn Scene, frame: u32) -> &[u8];
}

pub struct Ours {
    list: DrawList,
    images: Images,
    preparer: Preparer,
    backend: SoftwareBackend,
}

impl Ours {
    pub fn new(scene: &dyn Scene, threads: usize) -> Self {
        let mut list = DrawList::new(vec2(WIDTH as f32, HEIGHT as f32), BACKGROUND);
        list.add_pass(PassKind::World, Affine2::IDENTITY);
        let images = scene.image().map(|image| (IMAGE, image.clone())).into_iter().collect();
        let mut backend = SoftwareBackend::new();
        backend.set_threads(threads);
        Self { list, images, preparer: Preparer::new(), backend }
    }
}

impl Contender for Ours {
    fn draw(&mut self, scene: &dyn Scene, frame: u32) -> &[u8] {
        let pass = &mut self.list.passes[0];
        pass.commands.clear();
        scene.ours(frame, pass);
        let frame = self.preparer.prepare(&self.list, &self.images, uvec2(WIDTH, HEIGHT)).unwrap();
        self.backend.draw(frame).unwrap().as_flattened()
    }
}

/// On one thread, with its best SIMD level and its 8-bit pipeline.
pub struct Vello {
    pub context: vello_cpu::RenderContext,
    pub resources: vello_cpu::Resources,
    /// Whether it keeps glyphs in its experimental atlas.
    pub glyph_atlas: bool,
    target: vello_cpu::Pixmap,
}

impl Vello {
    pub fn new(glyph_atlas: bool) -> Self {
        let settings = vello_cpu::RenderSettings { num_threads: 0, ..Default::default() };
        Self {
            context: vello_cpu::RenderContext::new_with(WIDTH as u16, HEIGHT as u16, settings),
            resources: vello_cpu::Resources::new(),
            glyph_atlas,
            target: vello_cpu::Pixmap::new(WIDTH as u16, HEIGHT as u16),
        }
    }
}

impl Contender for Vello {
    fn draw(&mut self, scene: &dyn Scene, frame: u32) -> &[u8] {
        self.context.reset();
        scene.vello(frame, self);
        self.context.flush();
        let (render_mode, target_init) = (RenderMode::OptimizeSpeed, TargetInit::Clear(vello_color(BACKGROUND)));
        let settings = RasterizerSettings { render_mode, target_init, ..Default::default() };
        self.context.render_with(&mut self.target, &mut self.resources, settings);
        self.target.data_as_u8_slice()
    }
}

pub fn vello_color(color: Color) -> peniko::Color {
    peniko::Color::from_rgba8(color.r, color.g, color.b, color.a)
}

pub fn vello_transform(transform: Affine2) -> kurbo::Affine {
    kurbo::Affine::new(transform.to_cols_array().map(f64::from))
}

/// It knows whether it is opaque.
pub fn vello_image(image: &Image) -> ImageSource {
    let mut pixmap = vello_cpu::Pixmap::new(image.width() as u16, image.height() as u16);
    pixmap.data_as_u8_slice_mut().copy_from_slice(image.pixels().as_flattened());
    pixmap.recompute_may_have_transparency();
    ImageSource::Pixmap(Arc::new(pixmap))
}

pub fn vello_path(outline: &Outline) -> kurbo::BezPath {
    let point = |at: Vec2| kurbo::Point::new(at.x.into(), at.y.into());
    let element = |segment: &PathSegment| match *segment {
        PathSegment::MoveTo(to) => kurbo::PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => kurbo::PathEl::LineTo(point(to)),
        PathSegment::QuadTo(a, to) => kurbo::PathEl::QuadTo(point(a), point(to)),
        PathSegment::CubicTo(a, b, to) => kurbo::PathEl::CurveTo(point(a), point(b), point(to)),
        PathSegment::Close => kurbo::PathEl::ClosePath,
    };
    outline.segments().iter().map(element).collect()
}

pub struct TinySkia(tiny_skia::Pixmap);

impl TinySkia {
    pub fn new() -> Self {
        Self(tiny_skia::Pixmap::new(WIDTH, HEIGHT).unwrap())
    }
}

impl Contender for TinySkia {
    fn draw(&mut self, scene: &dyn Scene, frame: u32) -> &[u8] {
        self.0.fill(tiny_skia::Color::from_rgba8(BACKGROUND.r, BACKGROUND.g, BACKGROUND.b, BACKGROUND.a));
        scene.tiny_skia(frame, &mut self.0);
        self.0.data()
    }
}

pub fn skia_paint(color: Color) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(color.r, color.g, color.b, color.a);
    paint
}

pub fn skia_image(image: &Image) -> tiny_skia::Pixmap {
    let mut pixmap = tiny_skia::Pixmap::new(image.width(), image.height()).unwrap();
    pixmap.data_mut().copy_from_slice(image.pixels().as_flattened());
    pixmap
}

/// There is none if it is empty.
pub fn skia_path(outline: &Outline) -> Option<tiny_skia::Path> {
    let mut path = tiny_skia::PathBuilder::new();
    outline.segments().iter().for_each(|segment| match *segment {
        PathSegment::MoveTo(Vec2 { x, y }) => path.move_to(x, y),
        PathSegment::LineTo(Vec2 { x, y }) => path.line_to(x, y),
        PathSegment::QuadTo(a, Vec2 { x, y }) => path.quad_to(a.x, a.y, x, y),
        PathSegment::CubicTo(a, b, Vec2 { x, y }) => path.cubic_to(a.x, a.y, b.x, b.y, x, y),
        PathSegment::Close => path.close(),
    });
    path.finish()
}
