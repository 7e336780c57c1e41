use std::convert::Infallible;
use std::fmt;

use fearless_simd::Level;
use tiny_skia::Pixmap;
use verbatick_backend::{Backend, Counters, DrawError, FeatureLevel, Frame, Quad};
use verbatick_draw::Image;

use crate::band::{Band, Sources};
use crate::lanes::Pixel;
use crate::level::{self, with_simd};
use crate::team::Team;

/// A band is about this large, so that it stays in a core's own cache while its quads are drawn.
const BAND_BYTES: usize = 256 << 10;

/// A small layer is cut into about this many bands, so that threads can share it.
const MIN_BANDS: usize = 8;

/// Quads are sorted into bands this many at a time, which bounds the memory that sorting takes.
const QUADS_AT_ONCE: usize = 1 << 16;

/// Draws frames on the CPU.
pub struct SoftwareBackend {
    level: Level,
    /// For each band, the quads that touch it.
    bins: Vec<Vec<u16>>,
    /// The layers after the output.
    layers: Vec<Vec<Pixel>>,
    pub(crate) team: Team,
    pixmap: Option<Pixmap>,
    counters: Counters,
}

impl fmt::Debug for SoftwareBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SoftwareBackend").finish_non_exhaustive()
    }
}

impl SoftwareBackend {
    /// A backend that uses the best SIMD instructions of this CPU, on one thread.
    pub fn new() -> Self {
        Self::at_level(Level::new())
    }

    /// A backend for each set of SIMD instructions that this CPU has, to check that they agree.
    #[doc(hidden)]
    pub fn at_every_simd_level() -> Vec<Self> {
        let mut backends: Vec<_> = level::all().into_iter().map(Self::at_level).collect();
        backends.dedup_by_key(|backend| backend.simd_level());
        backends
    }

    fn at_level(level: Level) -> Self {
        Self {
            level,
            bins: Vec::new(),
            layers: Vec::new(),
            team: Team::new(1),
            pixmap: None,
            counters: Counters::default(),
        }
    }

    /// Draws on up to this many threads: the caller's, and others from rayon's pool. The bytes stay the same.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) {
        self.team = Team::new(threads.min(rayon::current_num_threads() + 1));
    }

    /// The most threads that it draws on.
    pub fn threads(&self) -> usize {
        self.team.threads()
    }

    /// The name of the SIMD instructions that it uses, such as "avx2".
    pub fn simd_level(&self) -> String {
        level::name(self.level)
    }

    /// Draws into memory that is reused from frame to frame, and lends the premultiplied pixels, row after row.
    pub fn draw(&mut self, frame: &Frame) -> Result<&[[u8; 4]], DrawError> {
        let pixmap = self.draw_pixmap(frame)?;
        Ok(self.pixmap.insert(pixmap).data().as_chunks().0)
    }

    fn draw_pixmap(&mut self, frame: &Frame) -> Result<Pixmap, DrawError> {
        frame.check(self.feature_level())?;
        let [width, height] = frame.size().to_array();
        let kept = self.pixmap.take().filter(|pixmap| (pixmap.width(), pixmap.height()) == (width, height));
        let mut pixmap = kept.or_else(|| Pixmap::new(width, height)).ok_or(DrawError::OutputSize { width, height })?;
        self.draw_into(frame, pixmap.data_mut().as_chunks_mut().0);
        Ok(pixmap)
    }

    /// Draws a checked frame into as many pixels as it has.
    pub(crate) fn draw_into(&mut self, frame: &Frame, output: &mut [Pixel]) {
        let Ok(((), counters)) = Counters::measure(frame, |counters| {
            let mut layers = std::mem::take(&mut self.layers);
            layers.resize_with(frame.layers().len() - 1, Vec::new);
            for (layer, size) in layers.iter_mut().zip(&frame.layers()[1..]) {
                layer.resize(size.element_product() as usize, [0; 4]);
            }

            let mut background = Some(frame.background());
            for stage in frame.stages() {
                let (quads, width) = (&frame.quads()[stage.quads.clone()], frame.layers()[stage.layer as usize].x);
                if let Some(index) = (stage.layer as usize).checked_sub(1) {
                    let mut pixels = std::mem::take(&mut layers[index]);
                    self.draw_stage(&Sources { frame, output, layers: &layers }, quads, &mut pixels, width, None);
                    layers[index] = pixels;
                } else {
                    let from = Sources { frame, output: &[], layers: &layers };
                    self.draw_stage(&from, quads, output, width, background.take());
                }
            }
            counters.working_bytes = layers.iter().map(|layer| layer.capacity() * size_of::<Pixel>()).sum();
            self.layers = layers;
            Ok::<(), Infallible>(())
        });
        self.counters = counters;
    }

    /// Draws quads into a layer, after filling it with any `background`. Bands share nothing that changes, so their
    /// order cannot matter.
    fn draw_stage(
        &mut self,
        from: &Sources,
        quads: &[Quad],
        pixels: &mut [Pixel],
        width: u32,
        mut background: Option<Pixel>,
    ) {
        let (level, width) = (self.level, width as usize);
        let height = pixels.len() / width;
        let row_bits = (BAND_BYTES / size_of::<Pixel>() / width).min(height / MIN_BANDS).clamp(16, 128).ilog2();
        let band_count = height.div_ceil(1 << row_bits);
        self.bins.resize_with(band_count.max(self.bins.len()), Vec::new);
        let bins = &mut self.bins[..band_count];

        let mut rest = quads;
        while background.is_some() || !rest.is_empty() {
            let quads;
            (quads, rest) = rest.split_at(rest.len().min(QUADS_AT_ONCE));
            let mut work = if background.is_some() { pixels.len() } else { 0 };
            bins.iter_mut().for_each(Vec::clear);
            for (index, quad) in quads.iter().enumerate() {
                let rows = quad.bounds.rows();
                work = work.saturating_add(rows.len() * quad.bounds.width());
                for bin in &mut bins[rows.start >> row_bits..=(rows.end - 1) >> row_bits] {
                    bin.push(index as u16);
                }
            }
            let bands = pixels.chunks_mut(width << row_bits).zip(&*bins).enumerate();
            self.team.share(work, bands, |worker, (index, (pixels, bin))| {
                if let Some(color) = background {
                    pixels.fill(color);
                }
                if !bin.is_empty() {
                    let mut band = Band::new(pixels, width, index << row_bits);
                    with_simd!(level, simd => band.draw(simd, worker, from, quads, bin));
                }
            });
            background = None;
        }
    }
}

impl Default for SoftwareBackend {
    fn default() -> Self {
        Self::new()
    }
}

impl Backend for SoftwareBackend {
    fn name(&self) -> &str {
        "software"
    }

    fn feature_level(&self) -> FeatureLevel {
        if cfg!(feature = "materials") { FeatureLevel::MATERIALS } else { FeatureLevel::LAYERS }
    }

    fn render(&mut self, frame: &Frame) -> Result<Image, DrawError> {
        let [width, height] = frame.size().to_array();
        let bytes = self.draw_pixmap(frame)?.take();
        Image::from_premultiplied(width, height, bytes).map_err(|_| DrawError::OutputSize { width, height })
    }

    fn counters(&self) -> Counters {
        self.counters
    }
}
