//! Each contender keeps its memory between frames, and is timed from the list of sprites to the finished pixels.

use std::sync::Arc;

use verbatick_backend::Preparer;
use verbatick_backend_software::SoftwareBackend;
use verbatick_draw::{Color, DrawList, Filter, ImageId, Images, PassKind, Sprite};
use verbatick_math::{Affine2, Rect, uvec2, vec2};

use crate::scene::{BACKGROUND, HEIGHT, SIDE, Scene, WIDTH};

pub trait Contender {
    /// Draws the scene, and lends its premultiplied RGBA bytes.
    fn draw(&mut self, scene: &Scene) -> &[u8];
}

pub struct Ours {
    list: DrawList,
    images: Images,
    preparer: Preparer,
    backend: SoftwareBackend,
}

const IMAGE: ImageId = ImageId::of("sprite");

impl Ours {
    pub fn new(scene: &Scene) -> Self {
        let mut list = DrawList::new(vec2(WIDTH as f32, HEIGHT as f32), BACKGROUND);
        list.add_pass(PassKind::World, Affine2::IDENTITY);
        let images = Images::from_iter([(IMAGE, scene.image.clone())]);
        Self { list, images, preparer: Preparer::new(), backend: SoftwareBackend::new() }
    }
}

impl Contender for Ours {
    fn draw(&mut self, scene: &Scene) -> &[u8] {
        let filter = if scene.bilinear { Filter::Bilinear } else { Filter::Nearest };
        let sprite = Sprite::new(IMAGE, Rect::new(0.0, 0.0, SIDE as f32, SIDE as f32)).filter(filter);
        let pass = &mut self.list.passes[0];
        pass.commands.clear();
        for placed in &scene.sprites {
            pass.push(sprite.transform(placed.transform).tint(placed.tint.unwrap_or_default()));
        }
        let frame = self.preparer.prepare(&self.list, &self.images, uvec2(WIDTH, HEIGHT)).unwrap();
        self.backend.draw(frame).unwrap().as_flattened()
    }
}

/// On one thread, with its best SIMD level, its 8-bit pipeline, its fast path for rectangles and its own tint.
pub struct Vello {
    context: vello_cpu::RenderContext,
    resources: vello_cpu::Resources,
    image: Arc<vello_cpu::Pixmap>,
    target: vello_cpu::Pixmap,
}

impl Vello {
    pub fn new(scene: &Scene) -> Self {
        let settings = vello_cpu::RenderSettings { num_threads: 0, ..Default::default() };
        let mut image = vello_cpu::Pixmap::new(SIDE as u16, SIDE as u16);
        image.data_as_u8_slice_mut().copy_from_slice(scene.image.pixels().as_flattened());
        Self {
            context: vello_cpu::RenderContext::new_with(WIDTH as u16, HEIGHT as u16, settings),
            resources: vello_cpu::Resources::new(),
            image: Arc::new(image),
            target: vello_cpu::Pixmap::new(WIDTH as u16, HEIGHT as u16),
        }
    }
}

impl Contender for Vello {
    fn draw(&mut self, scene: &Scene) -> &[u8] {
        use vello_cpu::peniko::{self, ImageQuality, ImageSampler};
        use vello_cpu::{Image, ImageSource, RasterizerSettings, RenderMode, TargetInit, Tint, TintMode, kurbo};

        let color = |color: Color| peniko::Color::from_rgba8(color.r, color.g, color.b, color.a);
        let quality = if scene.bilinear { ImageQuality::Medium } else { ImageQuality::Low };
        let sampler = ImageSampler { quality, ..Default::default() };
        self.context.reset();
        self.context.set_paint(Image { image: ImageSource::Pixmap(self.image.clone()), sampler });
        for placed in &scene.sprites {
            self.context.set_transform(kurbo::Affine::new(placed.transform.to_cols_array().map(f64::from)));
            self.context.set_tint(placed.tint.map(|tint| Tint { color: color(tint), mode: TintMode::Multiply }));
            self.context.fill_rect(&kurbo::Rect::new(0.0, 0.0, SIDE.into(), SIDE.into()));
        }
        self.context.flush();
        let (render_mode, target_init) = (RenderMode::OptimizeSpeed, TargetInit::Clear(color(BACKGROUND)));
        let settings = RasterizerSettings { render_mode, target_init, ..Default::default() };
        self.context.render_with(&mut self.target, &mut self.resources, settings);
        self.target.data_as_u8_slice()
    }
}

/// Without anti-aliasing. It has no tint, so a tinted sprite is first multiplied into a scratch image.
pub struct TinySkia {
    image: tiny_skia::Pixmap,
    tinted: tiny_skia::Pixmap,
    target: tiny_skia::Pixmap,
}

impl TinySkia {
    pub fn new(scene: &Scene) -> Self {
        let mut image = tiny_skia::Pixmap::new(SIDE, SIDE).unwrap();
        image.data_mut().copy_from_slice(scene.image.pixels().as_flattened());
        Self { tinted: image.clone(), image, target: tiny_skia::Pixmap::new(WIDTH, HEIGHT).unwrap() }
    }
}

impl Contender for TinySkia {
    fn draw(&mut self, scene: &Scene) -> &[u8] {
        use tiny_skia::{FilterQuality, PixmapPaint, Transform};

        let quality = if scene.bilinear { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let paint = PixmapPaint { quality, ..Default::default() };
        self.target.fill(tiny_skia::Color::from_rgba8(BACKGROUND.r, BACKGROUND.g, BACKGROUND.b, BACKGROUND.a));
        for placed in &scene.sprites {
            let mut image = &self.image;
            if let Some(tint) = placed.tint.map(Color::premultiplied) {
                let tinted = self.tinted.data_mut().as_chunks_mut::<4>().0;
                for (to, from) in tinted.iter_mut().zip(self.image.data().as_chunks::<4>().0) {
                    *to = std::array::from_fn(|i| ((u16::from(from[i]) * u16::from(tint[i]) + 127) / 255) as u8);
                }
                image = &self.tinted;
            }
            let [a, b, c, d, x, y] = placed.transform.to_cols_array();
            if scene.bilinear {
                // It ignores the filter under a pure translation, so the scale is put off by a hair.
                let transform = Transform::from_row(a * (1.0 + 1e-6), b, c, d, x, y);
                self.target.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
            } else {
                self.target.draw_pixmap(x as i32, y as i32, image.as_ref(), &paint, Transform::identity(), None);
            }
        }
        self.target.data()
    }
}
