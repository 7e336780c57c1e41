// `verbatick_backend::Triangle`.

const COLOR_BITS = 20u;

struct Triangle {
    @builtin(position) position: vec4f,
    // As a quad's, then the corner and the size of the source in 16-bit halves.
    @location(0) @interpolate(flat, either) style: vec4u,
    // Each three are the origins, the steps across and the steps down of four axes: here the edges and `u`…
    @location(1) @interpolate(flat, either) edges: vec4i,
    @location(2) @interpolate(flat, either) edges_x: vec4i,
    @location(3) @interpolate(flat, either) edges_y: vec4i,
    // …and here the channels.
    @location(4) @interpolate(flat, either) color: vec4i,
    @location(5) @interpolate(flat, either) color_x: vec4i,
    @location(6) @interpolate(flat, either) color_y: vec4i,
    @location(7) @interpolate(flat, either) v: vec3i,
}

@vertex
fn triangle_corner(
    @builtin(vertex_index) index: u32,
    @location(0) bounds: vec2u,
    @location(1) style: vec4u,
    @location(2) edges: vec4i,
    @location(3) edges_x: vec4i,
    @location(4) edges_y: vec4i,
    @location(5) color: vec4i,
    @location(6) color_x: vec4i,
    @location(7) color_y: vec4i,
    @location(8) v: vec3i,
) -> Triangle {
    return Triangle(corner_of(bounds, index), style, edges, edges_x, edges_y, color, color_x, color_y, v);
}

@fragment
fn shade_triangle(shape: Triangle) -> @location(0) vec4f {
    let pixel = vec2i(shape.position.xy);
    let edges = shape.edges + shape.edges_x * pixel.x + shape.edges_y * pixel.y;
    if any(edges.xyz < vec3(0)) {
        return to_blend(vec4(0u), shape.style.xy);
    }
    let color = (shape.color + shape.color_x * pixel.x + shape.color_y * pixel.y) >> vec4(COLOR_BITS);
    var paint = vec4u(clamp(color, vec4(0), vec4(255)));

    let info = bytes(shape.style.y);
    if (info.x & KIND_BITS) != 0u {
        let at = vec2(edges.w, shape.v.x + shape.v.y * pixel.x + shape.v.z * pixel.y);
        let whole = at >> info.zw;
        let size = vec2u(halves(shape.style.w)).xyxy;
        let both = vec4u(max(vec4(whole, whole + 1), vec4(0)));
        let texels = vec4i(select(min(both, size - 1u), both % size, (info.x & REPEATS) != 0u));
        let corner = halves(shape.style.z);
        paint = times(paint, filtered(corner + texels.xy, corner + texels.zw, at, info));
    }
    return to_blend(times(paint, bytes(shape.style.x)), shape.style.xy);
}
