// Answers a list of reads. The layout of `Read` is that of `Packed` in read.rs.

struct Read {
    point: vec3f,
    level: f32,
    ddx: vec3f,
    has_derivatives: u32,
    ddy: vec3f,
}

@group(1) @binding(0) var<storage> reads: array<Read>;
@group(1) @binding(1) var<storage, read_write> results: array<vec4f>;

// Each read takes 2×2 pixels, a derivative apart, for the drivers that pick one footprint for four
// pixels or that measure it between them whatever derivatives they are given.
@fragment
fn main(pixel: Pixel) -> @location(0) vec4f {
    let position = vec2u(pixel.center.xy);
    let index = position.y / 2u * READS_IN_ROW + position.x / 2u;
    let read = reads[min(index, arrayLength(&reads) - 1u)];
    let is_odd = (position & vec2u(1u)) == vec2u(1u);
    let point = read.point + select(vec3f(), read.ddx, is_odd.x) + select(vec3f(), read.ddy, is_odd.y);

    var result: vec4f;
    if read.has_derivatives == 1u {
        result = texlet_sample_grad(texlet_place(point), texlet_place(read.ddx), texlet_place(read.ddy));
    } else {
        result = texlet_sample_level(texlet_place(point), read.level);
    }
    if !any(is_odd) && index < arrayLength(&results) {
        results[index] = result;
    }
    return vec4f();
}
