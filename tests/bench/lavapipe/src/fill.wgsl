// Fills the target by a matrix, whose rows ROW_U, ROW_V and ROW_W are put in front of this file.
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var reader: sampler;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1) * 4 - 1, f32(corner >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fill(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = vec3f(pixel.xy, 1);
    return textureSample(picture, reader, vec2f(dot(ROW_U, at), dot(ROW_V, at)) / dot(ROW_W, at));
}
