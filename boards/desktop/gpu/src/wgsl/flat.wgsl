// Places on a flat texture.

alias TexletPlace = vec2f;

// Takes a point (`w` = 1) or a derivative (`w` = 0) to the stored image.
fn texlet_stored(uv: vec2f, w: f32) -> vec2f {
    let point = texlet_finite(vec3f(uv, w));
    return texlet_finite(vec3f(dot(texlet.to_u.xyz, point), dot(texlet.to_v.xyz, point), 0.0)).xy;
}

// The place that (u·w, v·w, w) stands for, then its change for each change of those three.
fn texlet_project(point: vec3f, ddx: vec3f, ddy: vec3f) -> mat3x2f {
    let uv = point.xy / point.z;
    return mat3x2f(uv, (ddx.xy - uv * ddx.z) / point.z, (ddy.xy - uv * ddy.z) / point.z);
}

fn texlet_place(parts: vec3f) -> vec2f {
    return parts.xy;
}
