// The paints that most quads have.

const MIN_RADIUS = 1.0 / 64.0;

@fragment
fn shade_quad(quad: Quad) -> @location(0) vec4f {
    let info = bytes(quad.style.y);
    let at = coordinates(quad.u, quad.v, vec2i(quad.position.xy));
    let kind = info.x & KIND_BITS;

    var paint = vec4(255u);
    if kind == SHAPE {
        paint = vec4(shape_coverage(quad, vec2f(at) / vec2f(vec2(1u) << info.zw)));
    } else if kind != 0u {
        paint = image_color(quad, at, info);
    }
    return to_blend(times(paint, bytes(quad.style.x)), quad.style);
}

// `third` holds the way from a pixel to its texel of the mask, in 16-bit halves that wrap, and the mask's page.
@fragment
fn shade_masked_image(quad: Quad) -> @location(0) vec4f {
    let pixel = vec2i(quad.position.xy);
    let color = image_color(quad, coordinates(quad.u, quad.v, pixel), bytes(quad.style.y));
    let at = (pixel + halves(quad.third.x)) & vec2(0xffff);
    var coverage: vec4f;
    if quad.third.y == ALONE {
        coverage = textureLoad(slot1, at, 0);
    } else {
        coverage = textureLoad(atlas, at, quad.third.y, 0);
    }
    return to_blend(times(times(color, bytes(quad.style.x)), to_bytes(coverage)), quad.style);
}

// `first` holds the least and the greatest coordinates covered, and `second` the source's corner and its last texel
// from there.
fn image_color(quad: Quad, at: vec2i, info: vec4u) -> vec4u {
    let covered = bitcast<vec4i>(quad.first);
    if any(at < covered.xy) || any(at > covered.zw) {
        return vec4(0u);
    }
    let source = vec4i(quad.second);
    let whole = at >> info.zw;
    let near = source.xy + clamp(whole, vec2(0), source.zw);
    return filtered(near, source.xy + clamp(whole + 1, vec2(0), source.zw), at, info);
}

// `RoundedBox::coverage`. `first` holds the centre and half the size, `second` the radii and the outline, and `third`
// the skew.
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
