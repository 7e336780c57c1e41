//! The proof that each ban in `clippy.toml` fires. Each is broken here once, where its lint is expected, so
//! `cargo clippy --all-targets -- -D warnings` fails if it stays silent.

macro_rules! banned_functions {
    ($($function:path,)+) => {
        const FUNCTIONS: &[&str] = &[$(stringify!($function)),+];
        $(#[expect(clippy::disallowed_methods)] const _: () = _ = $function;)+
    };
}

macro_rules! banned_types {
    ($($name:ty,)+) => {
        const TYPES: &[&str] = &[$(stringify!($name)),+];
        $(#[expect(clippy::disallowed_types)] const _: usize = size_of::<$name>();)+
    };
}

banned_functions! {
    f32::sin, f32::cos, f32::tan, f32::sin_cos, f32::asin, f32::acos, f32::atan, f32::atan2, f32::sinh, f32::cosh,
    f32::tanh, f32::asinh, f32::acosh, f32::atanh, f32::exp, f32::exp2, f32::exp_m1, f32::ln, f32::ln_1p, f32::log,
    f32::log2, f32::log10, f32::powf, f32::powi, f32::cbrt, f32::hypot, f32::mul_add, f32::min, f32::max,
    f64::sin, f64::cos, f64::tan, f64::sin_cos, f64::asin, f64::acos, f64::atan, f64::atan2, f64::sinh, f64::cosh,
    f64::tanh, f64::asinh, f64::acosh, f64::atanh, f64::exp, f64::exp2, f64::exp_m1, f64::ln, f64::ln_1p, f64::log,
    f64::log2, f64::log10, f64::powf, f64::powi, f64::cbrt, f64::hypot, f64::mul_add, f64::min, f64::max,
    std::time::Instant::now, std::time::SystemTime::now, std::time::SystemTime::elapsed,
}

banned_types! {
    std::collections::HashMap<u8, u8>, std::collections::HashSet<u8>, std::hash::RandomState, std::hash::DefaultHasher,
}

#[test]
fn every_ban_has_its_proof() {
    let banned = include_str!("../clippy.toml").split("path = \"").skip(1).filter_map(|rest| rest.split('"').next());
    let proven = FUNCTIONS.iter().chain(TYPES).filter_map(|item| item.split('<').next());
    assert_eq!(banned.collect::<Vec<_>>(), proven.collect::<Vec<_>>());
}
