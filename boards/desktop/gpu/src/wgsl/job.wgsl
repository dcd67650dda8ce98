// One triangle over the viewport's top-left half, which holds the whole attachment. A larger one
// would be clipped into two, and lavapipe's anisotropy goes wrong along the seam.

struct Pixel {
    @builtin(position) center: vec4f,
    // Which item of the job's input this pass is for.
    @location(0) @interpolate(flat) item: u32,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32, @builtin(instance_index) item: u32) -> Pixel {
    return Pixel(vec4f(f32(corner & 1u) * 2.0 - 1.0, 1.0 - f32(corner & 2u), 0.0, 1.0), item);
}
