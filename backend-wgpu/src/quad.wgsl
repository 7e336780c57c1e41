// Every quad of a frame. The GPU rasterises only the bounds: coverage, texels, filtering and tint are worked out here
// in integers, exactly as `verbatick_backend::Quad` describes, and only the final blend is left to the hardware.

const NEAREST = 1u;
const BILINEAR = 2u;
const SHAPE = 3u;
const ALONE = 255u;
const MIN_RADIUS = 1.0 / 64.0;

// The size of the output is in `xy`.
@group(0) @binding(0) var<uniform> output: vec4f;
@group(0) @binding(1) var atlas: texture_2d_array<f32>;
@group(0) @binding(2) var alone: texture_2d<f32>;

struct Quad {
    @builtin(position) position: vec4f,
    // The colour; then the kind, the page and each axis's fraction bits. A byte each.
    @location(0) @interpolate(flat, either) style: vec2u,
    // An axis is its origin and its two steps.
    @location(1) @interpolate(flat, either) u: vec3i,
    @location(2) @interpolate(flat, either) v: vec3i,
    // Image: the least and the greatest coordinates covered. Shape: its centre and half its size.
    @location(3) @interpolate(flat, either) first: vec4u,
    // Image: the source's corner, and its last texel from there. Shape: its radii and its outline.
    @location(4) @interpolate(flat, either) second: vec4u,
    // Shape: its skew.
    @location(5) @interpolate(flat, either) third: vec2u,
}

@vertex
fn corner(
    @builtin(vertex_index) index: u32,
    @location(0) head: vec4u,
    @location(1) u: vec3i,
    @location(2) v: vec3i,
    @location(3) first: vec4u,
    @location(4) second: vec4u,
    @location(5) third: vec2u,
) -> Quad {
    let x = select(head.x, head.y, (index & 1u) != 0u) & 0xffffu;
    let y = select(head.x, head.y, (index & 2u) != 0u) >> 16u;
    let across = vec2f(vec2(x, y)) * 2.0 / output.xy - 1.0;
    return Quad(vec4(across.x, -across.y, 0.0, 1.0), head.zw, u, v, first, second, third);
}

@fragment
fn shade(quad: Quad) -> @location(0) vec4f {
    let info = bytes(quad.style.y);
    let pixel = vec2i(quad.position.xy);
    let at = vec2(quad.u.x, quad.v.x) + vec2(quad.u.y, quad.v.y) * pixel.x + vec2(quad.u.z, quad.v.z) * pixel.y;

    var paint = vec4(255u);
    if info.x == SHAPE {
        paint = vec4(shape_coverage(quad, vec2f(at) / vec2f(vec2(1u) << info.zw)));
    } else if info.x == NEAREST || info.x == BILINEAR {
        paint = image_color(quad, at, info);
    }
    let product = paint * bytes(quad.style.x) + 128u;
    return vec4f((product + (product >> vec4(8u))) >> vec4(8u)) / 255.0;
}

fn bytes(word: u32) -> vec4u {
    return (vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

fn image_color(quad: Quad, at: vec2i, info: vec4u) -> vec4u {
    let covered = bitcast<vec4i>(quad.first);
    if any(at < covered.xy) || any(at > covered.zw) {
        return vec4(0u);
    }
    let source = vec4i(quad.second);
    let whole = at >> info.zw;
    let near = source.xy + clamp(whole, vec2(0), source.zw);
    let first = texel(near, info.y);
    if info.x == NEAREST {
        return first;
    }
    let far = source.xy + clamp(whole + 1, vec2(0), source.zw);
    let weight = (bitcast<vec2u>(at) << (vec2(32u) - info.zw)) >> vec2(24u);
    let upper = weigh(first, texel(vec2(far.x, near.y), info.y), weight.x);
    let lower = weigh(texel(vec2(near.x, far.y), info.y), texel(far, info.y), weight.x);
    return weigh(upper, lower, weight.y);
}

fn texel(at: vec2i, page: u32) -> vec4u {
    if page == ALONE {
        return vec4u(textureLoad(alone, at, 0) * 255.0 + 0.5);
    }
    return vec4u(textureLoad(atlas, at, page, 0) * 255.0 + 0.5);
}

fn weigh(a: vec4u, b: vec4u, weight: u32) -> vec4u {
    return (a * (256u - weight) + b * weight + 128u) >> vec4(8u);
}

// `RoundedBox::coverage`.
fn shape_coverage(quad: Quad, at: vec2f) -> u32 {
    let place = bitcast<vec4f>(quad.first);
    let edge = bitcast<vec4f>(quad.second);
    let skew = bitcast<f32>(quad.third.x);
    let point = at - place.xy;
    let outer = filled(point, place.zw, edge.xy, skew);
    let inner = filled(point, place.zw - edge.zw, edge.xy - edge.zw, skew);
    return u32(max(outer - inner, 0.0) * 255.0 + 0.5);
}

fn filled(point: vec2f, half_size: vec2f, radius: vec2f, skew: f32) -> f32 {
    let inside = half_size - abs(point);
    let sides = saturate(min(inside + 0.5, half_size * 2.0));
    let square = sides.x * sides.y;
    let into_corner = radius - inside;
    if any(radius < vec2(MIN_RADIUS)) || any(into_corner <= vec2(0.0)) {
        return square;
    }
    let unit = into_corner * (1.0 / radius);
    let reach = sqrt(unit.x * unit.x + unit.y * unit.y);
    let slopes = unit * radius.yx;
    let mixed = select(2.0 * skew, -2.0 * skew, point.x * point.y < 0.0);
    let slope = sqrt(max(slopes.x * slopes.x + slopes.y * slopes.y + mixed * slopes.x * slopes.y, 1e-20));
    return min(square, saturate(0.5 - (reach - 1.0) * reach * (radius.x * radius.y) / slope));
}
