// Mirrors what has been drawn above the waterline, through ripples that grow as they come nearer.

var<uniform> time: f32;
// The waterline, from 0 at the top of the view to 1 at the bottom.
var<uniform> line: f32;

fn material(pixel: Pixel) -> vec4f {
    let below = pixel.uv.y - line;
    let near = below / (1.0 - line);
    let wave = 60.0 / (near + 0.45);
    let swell = sin(wave + 1.8 * time + 1.5 * sin(14.0 * pixel.uv.x + 0.7 * time));
    let chop = sin(2.3 * wave - 2.6 * time + 37.0 * pixel.uv.x);
    let shift = vec2f(0.011 * swell + 0.006 * chop, 0.016 * chop) * (near + 0.08);
    let mirrored = textureSample(source, bilinear, vec2f(pixel.uv.x, line - 0.004 - 1.45 * below) + shift).rgb;
    let deep = vec3f(0.015, 0.04, 0.11);
    return vec4f(deep + mirrored * (0.72 - 0.2 * near + 0.09 * swell), 1.0);
}
