use std::ops::Range;

use verbatick_math::Rng;
use verbatick_math::glam::{Mat2, Mat3, Mat4, Vec3, vec2, vec3, vec4};

use crate::{all_pairs, assert_same, run};

/// `f`, for an expression of the floats `x` and `y`.
fn of_floats(expression: &str) -> String {
    format!(
        "fn f(a: u32, b: u32) -> u32 {{ let x = bitcast<f32>(a); let y = bitcast<f32>(b); return bitcast<u32>({expression}); }}"
    )
}

fn random_pairs(range: Range<f32>) -> Vec<[u32; 2]> {
    let mut rng = Rng::new(5);
    (0..3000).map(|_| [(); 2].map(|()| rng.range(range.clone()).to_bits())).collect()
}

fn awkward_pairs() -> Vec<[u32; 2]> {
    let sizes = [0.0, 1e-42, 0.25, 0.5, 1.0, 1.5, 2.5, 7.3, 8_388_607.5, 3e9, 5e9, 1e38, f32::INFINITY, f32::NAN];
    all_pairs(sizes.into_iter().flat_map(|size| [size, -size]).map(f32::to_bits))
}

/// The error may be `tolerance`, or that share of a result above 1.
#[track_caller]
fn assert_close(expression: &str, range: Range<f32>, tolerance: f64, expected: impl Fn(f32, f32) -> f64) {
    let pairs = random_pairs(range);
    for (pair, bits) in pairs.iter().zip(run(&of_floats(expression), &pairs)) {
        let [x, y] = pair.map(f32::from_bits);
        let (actual, expected) = (f64::from(f32::from_bits(bits)), expected(x, y));
        let allowed = tolerance * libm::fmax(expected.abs(), 1.0);
        assert!((actual - expected).abs() <= allowed, "{expression} at ({x}, {y}) is {actual}, not {expected}");
    }
}

#[test]
fn plain_float_arithmetic_is_exact() {
    let cases: [(&str, fn(f32, f32) -> f32); 17] = [
        ("x + y", |x, y| x + y),
        ("x - y", |x, y| x - y),
        ("-x * y", |x, y| -x * y),
        ("x / y", |x, y| x / y),
        ("fma(x, y, 0.1)", |x, y| x * y + 0.1),
        ("x % y", |x, y| x - y * (x / y).trunc()),
        ("sqrt(x)", |x, _| x.sqrt()),
        ("abs(x)", |x, _| x.abs()),
        ("floor(x)", |x, _| x.floor()),
        ("ceil(x)", |x, _| x.ceil()),
        ("round(x)", |x, _| x.round_ties_even()),
        ("modf(x).whole", |x, _| x.trunc()),
        ("fract(x)", |x, _| x - x.floor()),
        ("min(x, y)", |x, y| if x < y { x } else { y }),
        ("max(x, y)", |x, y| if x > y { x } else { y }),
        ("step(x, y) + f32(x != y) * 2.0 + f32(x >= y) * 4.0", |x, y| {
            f32::from(u8::from(x <= y) + 2 * u8::from(x != y) + 4 * u8::from(x >= y))
        }),
        ("sign(x)", |x, _| f32::from(i8::from(x > 0.0) - i8::from(x < 0.0))),
    ];
    let pairs = [awkward_pairs(), random_pairs(-9.0..9.0)].concat();
    for (expression, expected) in cases {
        assert_same(&of_floats(expression), &pairs, |a, b| {
            let result = expected(f32::from_bits(a), f32::from_bits(b));
            if result.is_nan() { 0x7fc0_0000 } else { result.to_bits() }
        });
    }
}

#[test]
fn conversions_saturate() {
    let mut pairs = awkward_pairs();
    pairs.retain(|[a, _]| !f32::from_bits(*a).is_nan());
    assert_same(&of_floats("i32(x)"), &pairs, |a, _| (f32::from_bits(a) as i32).min(2_147_483_520).cast_unsigned());
    assert_same(&of_floats("u32(x)"), &pairs, |a, _| (f32::from_bits(a) as u32).min(4_294_967_168));
    let pairs = random_pairs(-9.0..9.0);
    assert_same(&of_floats("f32(a)"), &pairs, |a, _| (a as f32).to_bits());
    assert_same(&of_floats("f32(i32(a))"), &pairs, |a, _| (a.cast_signed() as f32).to_bits());
}

#[test]
fn integers_follow_wgsl() {
    let pairs = all_pairs([0, 1, 2, 7, 31, 33, 1000, i32::MAX, i32::MIN, -1, -2, -7, -99_999].map(i32::cast_unsigned));
    let unsigned: [(&str, fn(u32, u32) -> u32); 10] = [
        ("a * b + a - b", |a, b| a.wrapping_mul(b).wrapping_add(a).wrapping_sub(b)),
        ("a / b", |a, b| a.checked_div(b).unwrap_or(a)),
        ("a % b", |a, b| a.checked_rem(b).unwrap_or(0)),
        ("(a << b) ^ (a >> b) ^ (~a >> 3u)", |a, b| a.wrapping_shl(b) ^ a.wrapping_shr(b) ^ (!a >> 3)),
        ("clamp(a, 5u, b)", |a, b| a.max(5).min(b)),
        ("u32(a <= b) | (u32(a > b) << 1u) | (u32(bool(a)) << 2u)", |a, b| 1 + u32::from(a > b) + 4 * a.min(1)),
        ("countOneBits(a) + reverseBits(b)", |a, b| a.count_ones().wrapping_add(b.reverse_bits())),
        ("countLeadingZeros(a) * 64u + countTrailingZeros(b)", |a, b| a.leading_zeros() * 64 + b.trailing_zeros()),
        ("firstLeadingBit(a)", |a, _| a.checked_ilog2().unwrap_or(u32::MAX)),
        ("firstTrailingBit(a)", |a, _| if a == 0 { u32::MAX } else { a.trailing_zeros() }),
    ];
    for (expression, expected) in unsigned {
        assert_same(&format!("fn f(a: u32, b: u32) -> u32 {{ return {expression}; }}"), &pairs, expected);
    }
    let signed: [(&str, fn(i32, i32) -> i32); 7] = [
        ("i / j", |i, j| i.checked_div(j).unwrap_or(i)),
        ("i % j", |i, j| i.checked_rem(j).unwrap_or(0)),
        ("-(i >> b)", |i, j| i.wrapping_shr(j.cast_unsigned()).wrapping_neg()),
        ("abs(i) ^ sign(j)", |i, j| i.wrapping_abs() ^ j.signum()),
        ("min(i, j) - max(i, 3)", |i, j| i.min(j).wrapping_sub(i.max(3))),
        ("dot(vec2(i, 2), vec2(3, j))", |i, j| i.wrapping_mul(3).wrapping_add(j.wrapping_mul(2))),
        ("firstLeadingBit(i)", |i, _| i.max(!i).checked_ilog2().map_or(-1, u32::cast_signed)),
    ];
    for (expression, expected) in signed {
        let source =
            format!("fn f(a: u32, b: u32) -> u32 {{ let i = i32(a); let j = i32(b); return u32({expression}); }}");
        assert_same(&source, &pairs, |a, b| expected(a.cast_signed(), b.cast_signed()).cast_unsigned());
    }
}

const ELEMENTARY: [(&str, Range<f32>, f64, fn(f64, f64) -> f64); 20] = [
    ("sin(x)", -7.0..7.0, 1e-6, |x, _| libm::sin(x)),
    ("cos(x)", -1000.0..1000.0, 1e-4, |x, _| libm::cos(x)),
    ("tan(x)", -1.3..1.3, 2e-6, |x, _| libm::tan(x)),
    ("asin(x)", -1.0..1.0, 1e-6, |x, _| libm::asin(x)),
    ("acos(x)", -1.0..1.0, 1e-6, |x, _| libm::acos(x)),
    ("atan(x)", -30.0..30.0, 1e-6, |x, _| libm::atan(x)),
    ("atan2(x, y)", -5.0..5.0, 1e-6, libm::atan2),
    ("sinh(x)", -5.0..5.0, 1e-6, |x, _| libm::sinh(x)),
    ("cosh(x)", -5.0..5.0, 1e-6, |x, _| libm::cosh(x)),
    ("tanh(x)", -60.0..60.0, 1e-6, |x, _| libm::tanh(x)),
    ("asinh(x)", -50.0..50.0, 1e-6, |x, _| libm::asinh(x)),
    ("acosh(x)", 1.1..50.0, 1e-6, |x, _| libm::acosh(x)),
    ("atanh(x)", -0.99..0.99, 1e-6, |x, _| libm::atanh(x)),
    ("exp(x)", -10.0..10.0, 1e-6, |x, _| libm::exp(x)),
    ("exp2(x)", -140.0..127.0, 1e-6, |x, _| libm::exp2(x)),
    ("log(x)", 0.0..3.0, 1e-6, |x, _| libm::log(x)),
    ("log2(x)", 0.0..1e30, 1e-6, |x, _| libm::log2(x)),
    ("pow(x, y)", 0.0..5.0, 2e-6, libm::pow),
    ("pow(x, 3.0) + inverseSqrt(abs(y))", -5.0..-0.1, 1e-6, |x, y| x * x * x + 1.0 / y.abs().sqrt()),
    ("ldexp(degrees(x), i32(y)) + radians(y)", 0.0..9.0, 1e-6, |x, y| {
        libm::ldexp(x.to_degrees(), y as i32) + y.to_radians()
    }),
];

#[test]
fn elementary_functions_are_accurate() {
    for (expression, range, tolerance, expected) in ELEMENTARY {
        assert_close(expression, range, tolerance, |x, y| expected(x.into(), y.into()));
    }
}

/// The sum is that of this code on x86-64. Every platform must give it too, outside the functions' domains as well.
#[test]
fn elementary_functions_are_portable() {
    let pairs = [awkward_pairs(), random_pairs(-9.0..9.0)].concat();
    let results = ELEMENTARY.into_iter().flat_map(|(expression, ..)| run(&of_floats(expression), &pairs));
    assert_eq!(
        results.fold(0_u64, |sum, bits| sum.wrapping_mul(31).wrapping_add(bits.into())),
        9_733_583_326_095_446_489
    );
}

#[test]
fn limits_that_shaders_rely_on_hold() {
    let at = |expression, x: f32, y: f32| f32::from_bits(run(&of_floats(expression), &[[x, y].map(f32::to_bits)])[0]);
    assert_eq!([at("sin(x)", 0.0, 0.0), at("pow(x, y)", 0.0, 0.01), at("atan2(x, y)", 0.0, 0.0)], [0.0; 3]);
    assert_eq!([at("exp(x)", 0.0, 0.0), at("pow(x, y)", 1.0, 7.7), at("log2(x)", 2.0, 0.0)], [1.0; 3]);
    let sines = run(&of_floats("sin(x)"), &random_pairs(1.569..1.572));
    assert!(sines.into_iter().map(f32::from_bits).all(|sine| (0.999_99..=1.0).contains(&sine)));
}

#[test]
fn vectors_and_matrices_agree_with_glam() {
    // Weighing the components makes each of them count.
    let cases: [(&str, fn(Vec3, Vec3) -> Vec3); 13] = [
        ("cross(U, V).zxy * 2.0 - 1.0 / (9.0 + V)", |u, v| {
            let cross = u.cross(v);
            vec3(cross.z, cross.x, cross.y) * 2.0 - 1.0 / (9.0 + v)
        }),
        ("normalize(U) * distance(U, V) + length(V)", |u, v| u.normalize() * u.distance(v) + v.length()),
        ("reflect(U, normalize(V))", |u, v| u.reflect(v.normalize())),
        ("refract(normalize(U), normalize(V), 0.7)", |u, v| u.normalize().refract(v.normalize(), 0.7)),
        ("faceForward(U, V, U)", |u, v| if u.dot(v) < 0.0 { u } else { -u }),
        ("mix(U, V, 0.3) + mix(U, V, saturate(V))", |u, v| {
            u.lerp(v, 0.3) + u + (v - u) * v.clamp(Vec3::ZERO, Vec3::ONE)
        }),
        ("smoothstep(vec3(-1.0), vec3(1.0), U)", |u, _| {
            let t = ((u + 1.0) / 2.0).clamp(Vec3::ZERO, Vec3::ONE);
            t * t * (3.0 - 2.0 * t)
        }),
        ("select(U, V, U < V) + f32(any(U > V)) + 2.0 * f32(all(U < V))", |u, v| {
            u.max(v) + f32::from(u8::from(u.cmpgt(v).any()) + 2 * u8::from(u.cmplt(v).all()))
        }),
        ("mat3x3(U, V, U * V) * mat3x3(V, V, U) * U", |u, v| {
            Mat3::from_cols(u, v, u * v) * Mat3::from_cols(v, v, u) * u
        }),
        ("U * (mat3x3(U, V, V) * 2.0 + transpose(mat3x3(V, U, U)))", |u, v| {
            (Mat3::from_cols(u, v, v) * 2.0 + Mat3::from_cols(v, u, u).transpose()).transpose() * u
        }),
        ("mat2x3(U, V) * (transpose(mat2x3(V, U)) * U)", |u, v| u * v.dot(u) + v * u.dot(u)),
        ("vec3(determinant(mat2x2(U.xy, V.yz)), determinant(mat3x3(U, V, U * V)), 0.0)", |u, v| {
            let small = Mat2::from_cols(u.truncate(), vec2(v.y, v.z));
            vec3(small.determinant(), Mat3::from_cols(u, v, u * v).determinant(), 0.0)
        }),
        ("vec3(determinant(mat4x4(vec4(U, 1.0), vec4(2.0, V), U.xyyx, V.zzxy)))", |u, v| {
            let (third, fourth) = (vec4(u.x, u.y, u.y, u.x), vec4(v.z, v.z, v.x, v.y));
            Vec3::splat(Mat4::from_cols(u.extend(1.0), vec4(2.0, v.x, v.y, v.z), third, fourth).determinant())
        }),
    ];
    for (expression, expected) in cases {
        let expression = expression.replace('U', "vec3(x, y, 0.5)").replace('V', "vec3(y, 1.25, x * y)");
        assert_close(&format!("dot({expression}, vec3(1.0, 0.3, -0.7))"), -2.0..2.0, 1e-4, |x, y| {
            expected(vec3(x, y, 0.5), vec3(y, 1.25, x * y)).dot(vec3(1.0, 0.3, -0.7)).into()
        });
    }
}
