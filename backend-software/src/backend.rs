use fearless_simd::{Level, Simd, dispatch};
use tiny_skia::Pixmap;
use verbatick_backend::{Backend, Counters, DrawError, FeatureLevel, Frame};
use verbatick_draw::Image;

use crate::band::Band;
use crate::lanes::Pixel;

/// A band is about this large, so that it stays in a core's own cache while its quads are drawn.
const BAND_BYTES: usize = 256 << 10;

/// Quads are sorted into bands this many at a time, which bounds the memory that sorting takes.
const QUADS_AT_ONCE: usize = 1 << 16;

/// Draws frames on the CPU.
pub struct SoftwareBackend {
    level: Level,
    /// For each band, the quads that touch it.
    bins: Vec<Vec<u16>>,
    pixmap: Option<Pixmap>,
    counters: Counters,
}

impl SoftwareBackend {
    /// A backend that uses the best SIMD instructions of this CPU.
    pub fn new() -> Self {
        Self::at_level(Level::new())
    }

    /// A backend for each set of SIMD instructions that this CPU has, to check that they agree.
    pub fn at_every_simd_level() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lower =
            [best.as_sse2().map(Simd::level), best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lower = [None::<Level>; 0];
        let mut backends: Vec<_> = lower.into_iter().flatten().chain([best]).map(Self::at_level).collect();
        backends.dedup_by_key(|backend| backend.simd_level());
        backends
    }

    fn at_level(level: Level) -> Self {
        Self { level, bins: Vec::new(), pixmap: None, counters: Counters::default() }
    }

    /// The name of the SIMD instructions that it uses, such as "avx2".
    pub fn simd_level(&self) -> String {
        let level = dispatch!(self.level, simd => format!("{:?}", Simd::level(simd)));
        level.split('(').next().unwrap_or_default().to_lowercase()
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

    /// Draws a checked frame into as many pixels as it has. Bands share nothing, so their order cannot matter.
    pub(crate) fn draw_into(&mut self, frame: &Frame, pixels: &mut [Pixel]) {
        let width = frame.size().x as usize;
        let row_bits = (BAND_BYTES / size_of::<Pixel>() / width).clamp(16, 128).ilog2();
        self.bins.resize_with((frame.size().y as usize).div_ceil(1 << row_bits), Vec::new);

        let mut background = Some(frame.background());
        let mut rest = frame.quads();
        while background.is_some() || !rest.is_empty() {
            let quads;
            (quads, rest) = rest.split_at(rest.len().min(QUADS_AT_ONCE));
            self.bins.iter_mut().for_each(Vec::clear);
            for (index, quad) in quads.iter().enumerate() {
                let rows = quad.bounds.rows();
                for bin in &mut self.bins[rows.start >> row_bits..=(rows.end - 1) >> row_bits] {
                    bin.push(index as u16);
                }
            }
            for (index, (pixels, bin)) in pixels.chunks_mut(width << row_bits).zip(&self.bins).enumerate() {
                let mut band = Band::new(pixels, width, index << row_bits);
                dispatch!(self.level, simd => band.draw(simd, frame, background, quads, bin));
            }
            background = None;
        }
        self.counters.quads = frame.quads().len();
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
        FeatureLevel::QUADS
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
