//! Runs a program on the CPU, an instruction at a time over a batch of pixels.

mod code;
mod guards;
mod machine;

use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

pub(crate) use self::code::Code;
use self::machine::{BATCH, Register};
use crate::{Program, TEXTURE_SLOTS};

/// Premultiplied texels for a material to read. Its size is the one that [`Program::bind`] was given.
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a> {
    texels: &'a [[u8; 4]],
    stride: u32,
}

impl<'a> Texture<'a> {
    /// White all over.
    pub const WHITE: Self = Self { texels: &[[255; 4]], stride: 0 };

    /// A texture that starts with the first of `texels`, and whose rows are `stride` texels apart.
    pub fn new(texels: &'a [[u8; 4]], stride: u32) -> Self {
        Self { texels, stride }
    }
}

/// Colours pixels on the CPU. It holds only scratch memory: keep one for each thread.
pub struct Evaluator {
    level: Level,
    registers: Vec<Register>,
    pixels: Vec<[u8; 4]>,
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}

impl Evaluator {
    /// An evaluator that uses the best SIMD instructions of this CPU.
    pub fn new() -> Self {
        Self::at_level(Level::new())
    }

    /// An evaluator for each set of SIMD instructions that this CPU has, to check that they agree.
    #[doc(hidden)]
    pub fn at_every_simd_level() -> Vec<Self> {
        let best = Level::new();
        let levels = [Level::baseline(), best].into_iter();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = {
            use fearless_simd::Simd;
            levels.chain(best.as_sse4_2().map(Simd::level)).chain(best.as_avx2().map(Simd::level))
        };
        levels.map(Self::at_level).collect()
    }

    fn at_level(level: Level) -> Self {
        Self { level, registers: Vec::new(), pixels: Vec::new() }
    }

    /// The premultiplied pixels of `spans`, one span after another. Each is a row of the output and some of its columns.
    ///
    /// # Panics
    /// If `words` is shorter than what [`Program::bind`] gave.
    pub fn shade(
        &mut self,
        program: &Program,
        words: &[u32],
        textures: &[Texture; TEXTURE_SLOTS],
        spans: impl IntoIterator<Item = (usize, Range<usize>)>,
    ) -> &[[u8; 4]] {
        self.shade_spans(program.code(), words, textures, &mut spans.into_iter());
        &self.pixels
    }

    fn shade_spans(
        &mut self,
        code: &Code,
        words: &[u32],
        textures: &[Texture; TEXTURE_SLOTS],
        spans: &mut dyn Iterator<Item = (usize, Range<usize>)>,
    ) {
        self.pixels.clear();
        if self.registers.len() < code.register_count {
            self.registers.resize(code.register_count, Register::ZERO);
        }
        let from_words = code.words.iter().map(|(register, word)| (*register, words[*word]));
        for (register, bits) in code.constants.iter().copied().chain(from_words) {
            self.registers[register].0.fill(bits);
        }

        // Short spans share a batch, so that a small sprite costs no more for each pixel than a large one.
        let mut filled = 0;
        for (row, mut columns) in spans {
            while !columns.is_empty() {
                let lanes = filled..BATCH.min(filled + columns.len());
                for (lane, offset) in self.registers[0].0[lanes.clone()].iter_mut().zip(0..BATCH as u32) {
                    *lane = (columns.start as u32).wrapping_add(offset);
                }
                self.registers[1].0[lanes.clone()].fill(row as u32);
                (filled, columns.start) = (lanes.end % BATCH, columns.start + lanes.len());
                if filled == 0 {
                    self.run(code, words, textures, BATCH);
                }
            }
        }
        if filled > 0 {
            // The spare lanes repeat a pixel, so that they take no branch or turn of their own.
            for Register(lanes) in &mut self.registers[..2] {
                let last = lanes[filled - 1];
                lanes[filled..].fill(last);
            }
            self.run(code, words, textures, filled);
        }
    }

    fn run(&mut self, code: &Code, words: &[u32], textures: &[Texture; TEXTURE_SLOTS], count: usize) {
        let registers = &mut self.registers[..];
        dispatch!(self.level, simd => machine::run(simd, &code.instructions, registers, words, textures));
        self.pixels.extend(self.registers[code.color].0[..count].iter().map(|bytes| bytes.to_le_bytes()));
    }
}

impl Default for Evaluator {
    fn default() -> Self {
        Self::new()
    }
}
