// What every shader shares. The GPU rasterises only a quad's bounds: coverage, texels, filtering and tint are worked out
// in integers, exactly as `verbatick_backend::Quad` describes, and only the final blend is left to the hardware.

const NEAREST = 1u;
const BILINEAR = 2u;
const SHAPE = 3u;
const KIND_BITS = 15u;
const REPEATS = 64u;
const MULTIPLIES = 128u;

// The page of a texture that is not in the atlas, but in a slot.
const ALONE = 255u;

// The size of the layer being drawn is in `xy`.
@group(0) @binding(0) var<uniform> output: vec4f;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(1) @binding(1) var slot0: texture_2d<f32>;
@group(1) @binding(2) var slot1: texture_2d<f32>;
@group(1) @binding(3) var slot2: texture_2d<f32>;

struct Quad {
    @builtin(position) position: vec4f,
    // The colour; then the kind with its flags, the page and each axis's fraction bits. A byte each.
    @location(0) @interpolate(flat, either) style: vec2u,
    // An axis is its origin and its two steps.
    @location(1) @interpolate(flat, either) u: vec3i,
    @location(2) @interpolate(flat, either) v: vec3i,
    // Each fragment function says what it finds in these.
    @location(3) @interpolate(flat, either) first: vec4u,
    @location(4) @interpolate(flat, either) second: vec4u,
    @location(5) @interpolate(flat, either) third: vec2u,
}

@vertex
fn quad_corner(
    @builtin(vertex_index) index: u32,
    @location(0) head: vec4u,
    @location(1) u: vec3i,
    @location(2) v: vec3i,
    @location(3) first: vec4u,
    @location(4) second: vec4u,
    @location(5) third: vec2u,
) -> Quad {
    return Quad(corner_of(head.xy, index), head.zw, u, v, first, second, third);
}

fn corner_of(bounds: vec2u, index: u32) -> vec4f {
    let x = select(bounds.x, bounds.y, (index & 1u) != 0u) & 0xffffu;
    let y = select(bounds.x, bounds.y, (index & 2u) != 0u) >> 16u;
    let across = vec2f(vec2(x, y)) * 2.0 / output.xy - 1.0;
    return vec4(across.x, -across.y, 0.0, 1.0);
}

fn bytes(word: u32) -> vec4u {
    return (vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

fn halves(word: u32) -> vec2i {
    return vec2i(vec2(word & 0xffffu, word >> 16u));
}

fn to_bytes(texel: vec4f) -> vec4u {
    return vec4u(texel * 255.0 + 0.5);
}

// a ⊗ b
fn times(a: vec4u, b: vec4u) -> vec4u {
    let product = a * b + 128u;
    return (product + (product >> vec4(8u))) >> vec4(8u);
}

// What the hardware is to blend for a source.
fn to_blend(source: vec4u, style: vec2u) -> vec4f {
    let factor = min(source + (255u - source.a), vec4(255u));
    return vec4f(select(source, factor, (style.y & MULTIPLIES) != 0u)) / 255.0;
}

fn coordinates(u: vec3i, v: vec3i, pixel: vec2i) -> vec2i {
    return vec2(u.x, v.x) + vec2(u.y, v.y) * pixel.x + vec2(u.z, v.z) * pixel.y;
}

fn texel(at: vec2i, page: u32) -> vec4u {
    if page == ALONE {
        return to_bytes(textureLoad(slot0, at, 0));
    }
    return to_bytes(textureLoad(atlas, at, page, 0));
}

// The texel at `near`, mixed toward `far` by the fractions of `at` if the kind is bilinear.
fn filtered(near: vec2i, far: vec2i, at: vec2i, info: vec4u) -> vec4u {
    let first = texel(near, info.y);
    if (info.x & KIND_BITS) == NEAREST {
        return first;
    }
    let weight = (bitcast<vec2u>(at) << (vec2(32u) - info.zw)) >> vec2(24u);
    let upper = weigh(first, texel(vec2(far.x, near.y), info.y), weight.x);
    let lower = weigh(texel(vec2(near.x, far.y), info.y), texel(far, info.y), weight.x);
    return weigh(upper, lower, weight.y);
}

fn weigh(a: vec4u, b: vec4u, weight: u32) -> vec4u {
    return (a * (256u - weight) + b * weight + 128u) >> vec4(8u);
}
