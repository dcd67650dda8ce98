// Exact addressing on a cube: faces, and the texels across their edges.

// The directions in which u and v grow on a face, then the face's own.
fn texlet_face_axes(face: u32) -> mat3x3f {
    let side = select(1.0, -1.0, (face & 1u) == 1u);
    let is_axis = vec3u(face / 2u) == vec3u(0u, 1u, 2u);
    let forward = select(vec3f(), vec3f(side), is_axis);
    let down = select(vec3f(0.0, -1.0, 0.0), vec3f(0.0, 0.0, side), is_axis.y);
    return mat3x3f(cross(forward, down), down, forward);
}

fn texlet_point(direction: vec3f) -> TexletPoint {
    let size = abs(direction);
    var face = 4u + u32(direction.z < 0.0);
    if size.x >= max(size.y, size.z) {
        face = u32(direction.x < 0.0);
    } else if size.y >= size.z {
        face = 2u + u32(direction.y < 0.0);
    }
    let local = direction * texlet_face_axes(face);
    return TexletPoint(face, (1.0 + local.xy / local.z) / 2.0);
}

// A tap stays on its face's plane.
fn texlet_tap(center: TexletPoint, offset: vec2f) -> TexletPoint {
    return TexletPoint(center.face, clamp(center.uv + offset, vec2f(-1.0), vec2f(2.0)));
}

fn texlet_texel(face: u32, index: vec2i, level: u32) -> vec4f {
    return textureLoad(texlet_texture, clamp(index, vec2i(), texlet_size(level) - 1), face, level);
}

// A texel, ready to be averaged. Past an edge, a linear read takes the first of the next face; past
// a corner, the mean of the three that meet there.
fn texlet_neighbour(face: u32, index: vec2i, level: u32, is_linear: bool) -> vec4f {
    let size = texlet_size(level);
    let held = clamp(index, vec2i(), size - 1);
    let crosses = (index != held) & vec2(is_linear && texlet.seamless == 1u);
    var sum = vec4f();
    if crosses.x == crosses.y {
        sum = texlet_weigh(texlet_texel(face, held, level));
    }
    for (var axis = 0; axis < 2; axis++) {
        let along = vec2i(axis) == vec2i(0, 1);
        if any(crosses & along) {
            // That texel's centre lies on the edge's plane, half a texel round the corner.
            let on_edge = select((vec2f(held) + 0.5) / vec2f(size), vec2f(index > held), along);
            let across = texlet_point(texlet_face_axes(face) * vec3f(2.0 * on_edge - 1.0, 1.0 - 1.0 / f32(size.x)));
            sum += texlet_weigh(texlet_texel(across.face, texlet_index(across, level), level));
        }
    }
    return select(sum, sum / 3.0, all(crosses));
}

fn texlet_read_grad(direction: vec3f, ddx: vec3f, ddy: vec3f) -> TexletColor {
    let center = texlet_point(direction);
    let local = transpose(texlet_face_axes(center.face)) * mat3x3f(direction, ddx, ddy);
    let slope = local[0].xy / local[0].z;
    let footprint = texlet_footprint(
        (local[1].xy - slope * local[1].z) / (2.0 * local[0].z),
        (local[2].xy - slope * local[2].z) / (2.0 * local[0].z),
    );
    return texlet_filter(center, footprint);
}
