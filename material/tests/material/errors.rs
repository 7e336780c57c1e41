use verbatick_draw::{Color, ImageId, Material, Uniform};
use verbatick_material::{Placement, Program, TEXTURE_SLOTS};
use verbatick_math::{Rng, UVec2, Vec2};

/// The declarations are on line 1, and the body on line 3.
fn source(declarations: &str, body: &str) -> String {
    format!("{declarations}\nfn material(pixel: Pixel) -> vec4f {{\n{body}\n}}")
}

#[track_caller]
fn assert_refused(source: &str, place: &str, cause: &str) {
    let error = Program::compile("bad.wgsl", source).expect_err(cause).to_string();
    assert!(error.starts_with(&format!("bad.wgsl:{place}")) && error.contains(cause), "{error}");
}

#[test]
fn a_mistake_is_given_with_its_line_and_column() {
    let plain = "return vec4(1.0);";
    for (declarations, body, place, cause) in [
        ("", "return vec4(1.0)", "4:1:", "expected `;`"),
        ("", "/* ñ */ return colour;", "3:16:", "colour"),
        ("", "  return pixel.uv;", "3:10:", "found `vec2<f32>`"),
        ("", "return vec4(1.0); }\nfn open() { if true {", "5:2:", "expected"),
        ("fn again() { again(); }", plain, "1:4:", "recursive"),
        ("var source: texture_2d<f32>;", plain, "1:5:", "every material already has"),
        ("", "return vec4(dpdx(pixel.uv.x));", "3:13:", "derivatives"),
        ("", "return vec4(frexp(pixel.uv.x).fract);", "3:13:", "`frexp`"),
        ("", "return textureGather(0, source, nearest, pixel.uv);", "3:8:", "read a texture"),
        ("", "workgroupBarrier(); return vec4(1.0);", "3:1:", "this statement"),
        ("override gain = 1.0;", plain, "1:1:", "use a uniform"),
        ("var<storage> data: vec4f;", plain, "1:1:", "address spaces"),
        ("var sky: texture_cube<f32>;", plain, "1:1:", "texture_2d<f32>"),
        ("var mine: sampler;", plain, "1:1:", "`bilinear`"),
        ("var<private> wide: f64;", plain, "1:", "f64"),
        ("struct A { t: f32 } var<uniform> a: A; var<uniform> t: f32;", plain, "1:40:", "two uniforms are called `t`"),
        ("@fragment fn main() { return; }", plain, "1:", "entry points"),
    ] {
        assert_refused(&source(declarations, body), place, cause);
    }
    assert_refused("", "1:1:", "there is no `fn material(pixel: Pixel) -> vec4f`");
    assert_refused("\nfn material(uv: vec2f) -> vec4f { return uv.xyxy; }", "2:1:", "this must be");
    assert!(Program::compile("marked", &format!("\u{feff}{} // no newline", source("", plain))).is_ok());
}

#[test]
fn limits_are_refused_quickly() {
    let plain = "return vec4(1.0);";
    let textures: String = (0..5).map(|n| format!("var t{n}: texture_2d<f32>;\n")).collect();
    assert_refused(&source(&textures, plain), "5:1:", "more than four textures");
    assert_refused(&" ".repeat(70_000), "1:1:", "the limit is 65536");
    assert_refused(&source("var<uniform> many: array<vec4f, 600>;", plain), "1:1:", "more than 2048");
    assert_refused(&source("var<private> many: array<vec4f, 9999999>;", plain), "1:", "more than 8192");

    // Each function calls the one before it twice.
    let doubling = |depth: usize| {
        let functions = (1..=depth).map(|n| format!("fn g{n}(x: f32) -> f32 {{ return g{0}(g{0}(x)); }} ", n - 1));
        let first = "fn g0(x: f32) -> f32 { return sin(x); } ".to_owned();
        source(&(first + &functions.collect::<String>()), &format!("return vec4(g{depth}(pixel.uv.x));"))
    };
    assert_refused(&doubling(11), "2:1:", "the limit is 16384");
    assert_refused(&doubling(40), "1:", "too large");
    assert_refused(&doubling(500), "1:", "nest more than");
}

/// Each kind of nesting compiles up to a limit, and overflows no stack.
#[test]
fn deep_nesting_is_refused() {
    let kinds: [fn(usize) -> String; 6] = [
        |n| format!("return vec4(x{});", " + x".repeat(n)),
        |n| format!("return vec4({}x{});", "abs(".repeat(n), ")".repeat(n)),
        |n| format!("return vec4({}x);", "- ".repeat(n)),
        |n| format!("return pixel.uv{}.xyxy;", ".yx".repeat(n)),
        |n| format!("{} {{}} return vec4(x);", "if y {} else /* */ ".repeat(n)),
        |n| format!("{} x += 1.0; {} return vec4(x);", "if y {".repeat(n), "}".repeat(n)),
    ];
    for kind in kinds {
        let nested = |depth| source("", &format!("var x = pixel.uv.x; let y = x > 0.5; {}", kind(depth)));
        Program::compile("deep", &nested(90)).unwrap();
        // Near the limit, naga or lowering may refuse it first.
        _ = Program::compile("deep", &nested(250));
        assert_refused(&nested(3000), "3:", "nest more than");
    }
}

#[test]
fn a_value_must_fit_its_uniform() {
    let declarations = "var<uniform> at: vec2f; var<uniform> count: u32; var<uniform> path: array<vec2f, 2>;";
    let material = Material::new("m.wgsl", source(declarations, "return at.xyxy;"));
    let program = Program::compile(material.name(), material.source()).unwrap();
    let error = |material: Material| {
        let mut words = Vec::new();
        let bound = program.bind(&material, &Placement::filling(Vec2::ONE), [UVec2::ONE; TEXTURE_SLOTS], &mut words);
        assert!(words.is_empty());
        bound.unwrap_err().to_string()
    };
    let cases: [(&str, Uniform, &str); 7] = [
        ("att", 1.0.into(), "2:1: there is no uniform `att` to set; the material has `at`, `count`, `path`"),
        ("at", 1.0.into(), "1:1: `at` holds 2 numbers, but was given 1"),
        ("at", Vec2::NAN.into(), "1:1: `at` was given a NaN or an infinity"),
        ("at", Color::RED.into(), "1:1: `at` cannot hold Colors([#ff0000ff])"),
        ("count", 1.0.into(), "1:25: `count` holds integers, but was given floats"),
        ("count", (-1).into(), "1:25: `count` cannot hold -1"),
        ("path", [Vec2::ONE; 3].into(), "1:50: `path` holds up to 4 numbers, in elements of 2, but was given 6"),
    ];
    for (name, value, expected) in cases {
        assert_eq!(error(material.clone().uniform(name, value)), format!("m.wgsl:{expected}"));
    }
    let expected = "m.wgsl:2:1: there is no texture `noise` to set; the material has none";
    assert_eq!(error(material.texture("noise", ImageId::of("noise.png"))), expected);
}

#[test]
fn mistyped_sources_never_panic() {
    let whole = source(
        "struct S { m : mat2x2f , n : array < vec2f , 3 > } var < uniform > s : S ;
        fn g ( p : ptr < function , vec2f > , t : texture_2d < f32 > ) { * p += textureSample ( t , nearest , * p ) . xy ; }",
        "var v = pixel . uv ; for ( var i = 0 ; i < 3 ; i ++ ) { if v . x > 0.5 { break ; } g ( & v , source ) ;
        v = s . m * s . n [ i ] + v [ i ] ; } switch i32 ( v . y ) { case 1 { discard ; } default { } } return v . xyxy ;",
    );
    let (words, mut rng): (Vec<&str>, _) = (whole.split(' ').collect(), Rng::new(3));
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut mistyped = words.clone();
        let [place, other] = [(); 2].map(|()| rng.range(0..words.len() as u32) as usize);
        mistyped[place] = words[other];
        accepted += usize::from(Program::compile("typo", &mistyped.join(" ")).is_ok());
    }
    assert!((50..1000).contains(&accepted), "{accepted}");
}
