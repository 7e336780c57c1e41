//! Compiles each source once, and binds it for each draw.

use verbatick_draw::{Color, Image, Images, Material};
use verbatick_material::{MaterialError, Placement, Program, TEXTURE_SLOTS};
use verbatick_math::Affine2;

use super::{Draw, Fault, ImageTable, Ink, Source, Target};
use crate::prepare::cache::Cache;
use crate::prepare::geometry::Transform;
use crate::{MaterialPaint, Paint};

const BUDGET: usize = 8 << 20;

pub(in crate::prepare) struct Programs {
    by_source: Cache<Box<str>, Result<Program, MaterialError>>,
    white: Image,
}

impl Programs {
    pub(in crate::prepare) fn new() -> Self {
        let white = Image::from_fn(1, 1, |_, _| Color::WHITE).expect("one pixel is a valid size");
        Self { by_source: Cache::lasting(BUDGET), white }
    }

    pub(in crate::prepare) fn end_frame(&mut self) {
        self.by_source.end_frame();
    }

    pub(in crate::prepare) fn bytes(&self) -> usize {
        self.by_source.bytes()
    }

    fn program(&mut self, material: &Material) -> Result<Program, String> {
        let source = material.source();
        if source.is_empty() {
            return Err(format!("{}: the material is missing or empty", material.name()));
        }
        let compiled = self.by_source.get(source).cloned().unwrap_or_else(|| {
            let compiled = Program::compile(material.name(), source);
            // Its instructions take about as much as its WGSL.
            let bytes = source.len() + compiled.as_ref().map_or(0, |program| 2 * program.wgsl().len());
            self.by_source.insert(source.into(), compiled, bytes).clone()
        });
        compiled.map_err(|mut error| {
            // Two names may share one source.
            error.name = material.name().to_owned();
            error.to_string()
        })
    }

    /// Adds the quad, or says what is wrong with the material.
    pub(super) fn add(
        &mut self,
        Draw { material, placement, source, size }: &Draw,
        ink: Ink,
        images: &Images,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<Result<(), String>, Fault> {
        let program = match self.program(material) {
            Ok(program) => program,
            Err(error) => return Ok(Err(error)),
        };
        let mut sources = [Source::whole(table.add(&self.white, to.frame)); TEXTURE_SLOTS];
        sources[0] = source.unwrap_or(sources[0]);
        for (slot, name) in sources[1..].iter_mut().zip(program.textures()) {
            *slot = match material.textures().find(|(known, _)| *known == name) {
                Some((_, image)) => Source::find(image, None, images, table, to.frame)?,
                None => Source::stand_in(table, to.frame),
            };
        }

        let (Some(axes), Some(uv), Some(position)) =
            (placement.axes([0.0; 2], [1.0; 2]), inverse(&placement.sides), inverse(&to.camera))
        else {
            return Ok(Ok(()));
        };
        let (first, sizes) = (to.frame.words.len(), sources.map(|source| source.texel_count()));
        if let Err(error) = program.bind(material, &Placement::new(uv, position, *size), sizes, &mut to.frame.words) {
            return Ok(Err(error.to_string()));
        }
        let textures = sources.map(|source| (source.image.texture, source.texels));
        to.frame.materials.push(MaterialPaint { program, words: first..to.frame.words.len(), textures, axes });
        to.add(placement.bounds, ink, Paint::Material(to.frame.materials.len() as u32 - 1));
        Ok(Ok(()))
    }
}

fn inverse(transform: &Transform) -> Option<Affine2> {
    let [x, y] = transform.inverse()?;
    let inverse = Affine2::from_cols_array(&[x.dx, y.dx, x.dy, y.dy, x.at_zero, y.at_zero].map(|entry| entry as f32));
    inverse.is_finite().then_some(inverse)
}
