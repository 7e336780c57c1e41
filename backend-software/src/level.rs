//! Which SIMD instructions draw. Every level is another copy of all the drawing code to compile, so x86-64 has only
//! two: a vector holds eight pixels, which AVX-512 does nothing for.

use fearless_simd::Level;

/// Evaluates `$work` with `$simd` bound to the token of the best level that `$level` includes.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        {
            use fearless_simd::Simd;
            match ($level.as_avx2(), $level.as_sse2().expect("x86-64 has SSE2")) {
                (Some($simd), _) => $simd.vectorize(
                    #[inline(always)]
                    || $work,
                ),
                (None, $simd) => $work,
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            fearless_simd::dispatch!($level, $simd => $work)
        }
    }};
}
pub(crate) use with_simd;

/// The levels of this CPU, from the lowest. Two may be the same.
pub(crate) fn all() -> Vec<Level> {
    vec![Level::baseline(), Level::new()]
}

/// Such as "avx2".
pub(crate) fn name(level: Level) -> String {
    let level = with_simd!(level, simd => format!("{:?}", fearless_simd::Simd::level(simd)));
    level.split('(').next().unwrap_or_default().to_lowercase()
}
