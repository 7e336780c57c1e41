// What a material's own WGSL is appended to. See `verbatick_material::Program::wgsl`.

@group(1) @binding(4) var slot3: texture_2d<f32>;
@group(1) @binding(5) var slot4: texture_2d<f32>;
@group(2) @binding(0) var<uniform> words: array<vec4u, 1024>;

var<private> drawn: Quad;

// `first` holds the least and the greatest coordinates covered. `second` and `third.x` hold the corner of each texture,
// and the bytes of `third.y` the pages of those after the first. In place of fraction bits is the draw's first word.
@fragment
fn shade_material(quad: Quad) -> @location(0) vec4f {
    drawn = quad;
    let pixel = vec2i(quad.position.xy);
    let at = coordinates(quad.u, quad.v, pixel);
    let covered = bitcast<vec4i>(quad.first);
    if any(at < covered.xy) || any(at > covered.zw) {
        return to_blend(vec4(0u), quad.style);
    }
    return to_blend(times(material_shade(pixel), bytes(quad.style.x)), quad.style);
}

fn material_word(index: u32) -> u32 {
    let at = (drawn.style.y >> 16u) + index;
    return words[at >> 2u][at & 3u];
}

fn material_texel(slot: u32, within: vec2i) -> vec4u {
    var corner = drawn.third.x;
    var page = bytes(drawn.style.y).y;
    if slot > 0u {
        corner = drawn.second[(slot - 1u) & 3u];
        page = bytes(drawn.third.y)[(slot - 1u) & 3u];
    }
    let at = halves(corner) + within;
    if page != ALONE {
        return to_bytes(textureLoad(atlas, at, page, 0));
    }
    switch slot {
        case 0u: { return to_bytes(textureLoad(slot0, at, 0)); }
        case 1u: { return to_bytes(textureLoad(slot1, at, 0)); }
        case 2u: { return to_bytes(textureLoad(slot2, at, 0)); }
        case 3u: { return to_bytes(textureLoad(slot3, at, 0)); }
        default: { return to_bytes(textureLoad(slot4, at, 0)); }
    }
}
