// Places on a cube.

alias TexletPlace = vec3f;

// Takes a direction (`w` = 1) or a derivative (`w` = 0) to the cube as a GPU lays it out. A cube
// seen from inside is that cube mirrored in x, so its X faces were swapped when it was uploaded.
fn texlet_stored(direction: vec3f, w: f32) -> vec3f {
    let finite = texlet_finite(direction);
    return select(finite, vec3f(w, 0.0, 0.0), all(finite == vec3f())) * vec3f(texlet.x_sign, 1.0, 1.0);
}

// A direction needs no division: its length does not matter.
fn texlet_project(point: vec3f, ddx: vec3f, ddy: vec3f) -> mat3x3f {
    return mat3x3f(point, ddx, ddy);
}

fn texlet_place(parts: vec3f) -> vec3f {
    return parts;
}
