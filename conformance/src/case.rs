use std::io::Cursor;

use verbatick_backend::{Backend, Difference, DrawError, Mismatch, Tolerance, compare, render};
use verbatick_draw::Image;
use verbatick_math::UVec2;

use crate::model;
use crate::scene::Scene;

/// One picture that a backend must get right.
#[derive(Debug)]
pub struct Case {
    pub(crate) name: &'static str,
    pub(crate) tolerance: Tolerance,
    pub(crate) scene: fn() -> Scene,
    /// An RGBA8 PNG file that holds the premultiplied bytes as they are, since not all of them have a straight form.
    pub(crate) golden: &'static [u8],
}

/// What one backend made of one case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The case.
    pub case: &'static Case,
    /// The limit to which it was held.
    pub tolerance: Tolerance,
    /// The picture, unless the backend refused to draw.
    pub picture: Option<Image>,
    /// How far the picture is from the golden, if they are of one size.
    pub difference: Option<Difference>,
    /// What is wrong. The case passed if nothing is.
    pub faults: Vec<Fault>,
}

/// One way in which a case failed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The backend refused to draw.
    #[error("not drawn: {0}")]
    Draw(DrawError),
    /// The case has no readable golden.
    #[error("the golden cannot be read")]
    NoGolden,
    /// The picture is too far from the golden.
    #[error("against the golden: {0}")]
    Golden(Mismatch),
    /// A pixel is too far from a value that was worked out without any backend.
    #[error("against {source_name}: pixel ({}, {}) is {actual:?}, not within {slack} of {expected:?}", at.x, at.y)]
    #[non_exhaustive]
    Independent {
        /// "a probe" or "the model".
        source_name: &'static str,
        /// The first such pixel.
        at: UVec2,
        /// What it should be.
        expected: [u8; 4],
        /// What it is.
        actual: [u8; 4],
        /// How far off it may be.
        slack: u8,
    },
}

impl Case {
    /// Its name, which is also that of its golden.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How far from the golden the contract lets a backend be.
    pub fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    /// The picture that the software backend draws. It is absent only while a new case is being written.
    pub fn golden(&self) -> Option<Image> {
        let mut reader = png::Decoder::new(Cursor::new(self.golden)).read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let info = reader.next_frame(&mut bytes).ok()?;
        Image::from_premultiplied(info.width, info.height, bytes).ok()
    }

    /// Draws it and holds the picture to the contract.
    pub fn run(&'static self, backend: &mut dyn Backend) -> Outcome {
        self.run_within(backend, self.tolerance)
    }

    /// Draws it and requires the very bytes of the golden, as of the software backend.
    pub fn run_exact(&'static self, backend: &mut dyn Backend) -> Outcome {
        self.run_within(backend, Tolerance::Exact)
    }

    fn run_within(&'static self, backend: &mut dyn Backend, tolerance: Tolerance) -> Outcome {
        let mut outcome = Outcome { case: self, tolerance, picture: None, difference: None, faults: Vec::new() };
        let scene = (self.scene)();
        let mut draw = |images| render(backend, &scene.list, images, scene.size);
        let picture = match scene.earlier_images.as_ref().map(&mut draw).transpose().and_then(|_| draw(&scene.images)) {
            Ok(picture) => picture,
            Err(error) => return Outcome { faults: vec![Fault::Draw(error)], ..outcome },
        };

        match self.golden().map(|golden| compare(&golden, &picture, tolerance)) {
            Some(Ok(difference)) => outcome.difference = Some(difference),
            Some(Err(mismatch)) => {
                outcome.difference = mismatch.difference();
                outcome.faults.push(Fault::Golden(mismatch));
            }
            None => outcome.faults.push(Fault::NoGolden),
        }
        if picture.size() == scene.size {
            let probes = scene.probes.iter().map(|(at, pixel)| (*at, *pixel, 0));
            outcome.faults.extend(first_stray("a probe", probes, &picture, tolerance));
            outcome.faults.extend(first_stray("the model", model::expected(&scene).into_iter(), &picture, tolerance));
        }
        Outcome { picture: Some(picture), ..outcome }
    }
}

impl Outcome {
    /// Whether nothing is wrong.
    pub fn passed(&self) -> bool {
        self.faults.is_empty()
    }
}

/// The first of `expected`, each a place, a pixel and its uncertainty, from which the picture is too far.
fn first_stray(
    source_name: &'static str,
    mut expected: impl Iterator<Item = (UVec2, [u8; 4], u8)>,
    picture: &Image,
    tolerance: Tolerance,
) -> Option<Fault> {
    expected.find_map(|(at, expected, uncertainty)| {
        let (actual, slack) = (picture.pixel(at.x, at.y), uncertainty.saturating_add(tolerance.limit()));
        let strays = expected.iter().zip(actual).any(|(a, b)| a.abs_diff(b) > slack);
        strays.then_some(Fault::Independent { source_name, at, expected, actual, slack })
    })
}
