// `verbatick_backend::EffectPaint`. The layers that an effect reads are in the slots.

// The texel of the first layer at a place, which is clamped to the least and the greatest in `third`.
fn clamped(quad: Quad, at: vec2i) -> vec4u {
    return to_bytes(textureLoad(slot0, clamp(at, halves(quad.third.x), halves(quad.third.y)), 0));
}

// `u` holds the factor, the threshold or −1, and the gain.
@fragment
fn shade_shrink(quad: Quad) -> @location(0) vec4f {
    let factor = quad.u.x;
    let corner = vec2i(quad.position.xy) * factor;
    var sum = vec4(0u);
    for (var down = 0; down < factor; down++) {
        for (var across = 0; across < factor; across++) {
            let color = clamped(quad, corner + vec2(across, down));
            let excess = max(i32(max(max(color.r, color.g), color.b)) - quad.u.y, 0);
            sum += select(times(color, vec4(u32((excess * quad.u.z + 128) >> 8u))), color, quad.u.y < 0);
        }
    }
    let count = u32(factor * factor);
    return vec4f((sum + count / 2u) / count) / 255.0;
}

// `u` holds the step along the line and the reach, and `v` the shift and the middle weight. The bytes of `first` are
// the other weights.
@fragment
fn shade_convolve(quad: Quad) -> @location(0) vec4f {
    let pixel = vec2i(quad.position.xy);
    var sum = clamped(quad, pixel) * u32(quad.v.y);
    var weights = quad.first;
    for (var away = 1; away <= quad.u.z; away++) {
        sum += (clamped(quad, pixel - quad.u.xy * away) + clamped(quad, pixel + quad.u.xy * away)) * (weights.x & 255u);
        weights = (weights >> vec4(8u)) | (weights.yzwx << vec4(24u));
    }
    let shift = u32(quad.v.x);
    return vec4f(min((sum + (1u << (shift - 1u))) >> vec4(shift), vec4(255u))) / 255.0;
}

// `u`, `v`, `first` and `second` hold the weights of red, green, blue and alpha.
@fragment
fn shade_recolor(quad: Quad) -> @location(0) vec4f {
    let old = vec4i(to_bytes(textureLoad(slot0, vec2i(quad.position.xy), 0)));
    let blue_alpha = bitcast<vec3i>(quad.first.xyz) * old.b + bitcast<vec3i>(quad.second.xyz) * old.a;
    let sum = quad.u * old.r + quad.v * old.g + blue_alpha + 2048;
    let ceiling = max(max(old.r, old.g), max(old.b, old.a));
    return vec4f(vec4(clamp(sum >> vec3(12u), vec3(0), vec3(ceiling)), old.a)) / 255.0;
}

// The slots hold the mask, what it shows and what it hides.
@fragment
fn shade_mix(quad: Quad) -> @location(0) vec4f {
    let pixel = vec2i(quad.position.xy);
    let coverage = to_bytes(textureLoad(slot0, pixel, 0)).aaaa;
    let shown = times(to_bytes(textureLoad(slot1, pixel, 0)), coverage);
    return vec4f(shown + times(to_bytes(textureLoad(slot2, pixel, 0)), 255u - coverage)) / 255.0;
}
