//! Stand-ins for the `f32` methods whose results differ by platform or by build.

use std::f32::consts::{PI, TAU};

macro_rules! from_libm {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)+) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: f32),+) -> f32 {
            libm::$libm($($argument),+)
        }
    )+};
}

from_libm! {
    /// The sine of an angle.
    sin(angle) = sinf;
    /// The cosine of an angle.
    cos(angle) = cosf;
    /// The tangent of an angle.
    tan(angle) = tanf;
    /// The angle in −π/2..=π/2 whose sine is `x`.
    asin(x) = asinf;
    /// The angle in 0..=π whose cosine is `x`.
    acos(x) = acosf;
    /// The angle in −π/2..=π/2 whose tangent is `x`.
    atan(x) = atanf;
    /// The angle in −π..=π of the vector (`x`, `y`).
    atan2(y, x) = atan2f;
    /// The hyperbolic tangent.
    tanh(x) = tanhf;
    /// *e* to the power `x`.
    exp(x) = expf;
    /// The natural logarithm.
    ln(x) = logf;
    /// The logarithm to base 2.
    log2(x) = log2f;
    /// The logarithm to base 10.
    log10(x) = log10f;
    /// `base` to the power `exponent`.
    pow(base, exponent) = powf;
    /// The cube root.
    cbrt(x) = cbrtf;
    /// The length of the vector (`x`, `y`), without overflow on the way.
    hypot(x, y) = hypotf;
}

/// The sine and the cosine of an angle, in that order.
#[inline]
pub fn sin_cos(angle: f32) -> (f32, f32) {
    libm::sincosf(angle)
}

/// The lesser value; `b` when they are equal or either is NaN.
#[inline]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The greater value; `b` when they are equal or either is NaN.
#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `x` held between `low` and `high`. Never panics: where `low` is above `high`, `high` wins. A NaN `x` stays NaN.
#[inline]
pub fn clamp(x: f32, low: f32, high: f32) -> f32 {
    min(high, max(low, x))
}

/// The value that lies the fraction `t` of the way from `from` to `to`.
#[inline]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// `from` moved toward `to` by at most `step`.
#[inline]
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    clamp(to, from - step, from + step)
}

/// The same direction as `angle`, in −π..=π.
#[inline]
pub fn wrap_angle(angle: f32) -> f32 {
    if (-PI..=PI).contains(&angle) { angle } else { libm::remainderf(angle, TAU) }
}
