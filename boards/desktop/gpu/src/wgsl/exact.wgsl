// texlet's sampling rules over texel loads. exact_flat.wgsl or exact_cube.wgsl adds the addressing.

// The stored bytes, one layer for each face.
@group(TEXLET_GROUP) @binding(1) var texlet_texture: texture_2d_array<f32>;

const TEXLET_NONE = 0u;
const TEXLET_NEAREST = 1u;
const TEXLET_LINEAR = 2u;

// A point on the stored image of one face.
struct TexletPoint {
    face: u32,
    uv: vec2f,
}

struct TexletFootprint {
    taps: u32,
    level: f32,
    // From one tap to the next, in uv units.
    step: vec2f,
}

fn texlet_size(level: u32) -> vec2i {
    return vec2i(max(textureDimensions(texlet_texture) >> vec2u(level), vec2u(1u)));
}

// A texel in linear light, ready to be averaged.
fn texlet_weigh(texel: vec4f) -> vec4f {
    let weight = select(1.0, texel.a, texlet.alpha_mode == TEXLET_COVERAGE);
    return vec4f(texlet_decode(texel.rgb) * weight, texel.a);
}

// The taps for the ellipse of two uv derivatives.
fn texlet_footprint(ddx: vec2f, ddy: vec2f) -> TexletFootprint {
    let size = vec2f(texlet_size(0u));
    let texels = vec4f(ddx * size, ddy * size);
    let largest = max(max(abs(texels.x), abs(texels.y)), max(abs(texels.z), abs(texels.w)));
    if largest < 0x1p-100 {
        return TexletFootprint(1u, select(-127.0, 0.0, largest == 0.0), vec2f());
    }
    // The shape is found at unit size, where no square overflows.
    let x = texels.xy / largest;
    let y = texels.zw / largest;
    let scale = clamp(largest * exp2(texlet.bias), 0x1p-100, 0x1p100);
    // A 2×2 matrix is a scaled rotation plus a scaled reflection, which add along the major axis.
    let unit_major = (length(vec2f(x.x + y.y, x.y - y.x)) + length(vec2f(x.x - y.y, x.y + y.x))) / 2.0;
    let major = unit_major * scale;
    let minor = abs(x.x * y.y - x.y * y.x) / unit_major * scale;

    let most = f32(texlet.anisotropy);
    let width = max(max(1.0, minor), major / most);
    let taps = clamp(ceil(major / width * (1.0 - 0x1p-16)), 1.0, most);
    if taps == 1.0 {
        return TexletFootprint(1u, log2(max(length(x), length(y)) * scale), vec2f());
    }
    // The first eigenvector of the matrix times its transpose, in the form that does not cancel.
    let squares = x * x + y * y;
    let gap = (squares.x - squares.y) / 2.0;
    let shear = x.x * x.y + y.x * y.y;
    let sum = length(vec2f(gap, shear)) + abs(gap);
    let axis = normalize(select(vec2f(shear, sum), vec2f(sum, shear), gap >= 0.0));
    return TexletFootprint(u32(taps), log2(width), axis * (major / taps) / size);
}

// The texel under a point, not yet wrapped.
fn texlet_index(point: TexletPoint, level: u32) -> vec2i {
    return vec2i(floor(point.uv * vec2f(texlet_size(level))));
}

// A read of a level that is made on the fly. Its texels are spread evenly over a window of a stored
// level, and each is the mean of the area that it covers.
fn texlet_read_made(uv: vec2f, level: u32, is_linear: bool) -> vec4f {
    let size = texlet.made[level].xy;
    let stored = texlet.made[level].z;
    let corner = texlet.kept[level].xy;
    let count = texlet.kept[level].zw - corner + 1;
    let on_level = (uv * vec2f(texlet_size(u32(stored))) - vec2f(corner)) * vec2f(size) / vec2f(count);
    let place = clamp(select(floor(on_level), on_level - 0.5, is_linear), vec2f(), vec2f(size - 1));
    // In these units a stored texel is `size` long, and a made one `count`.
    let start = vec2i(place) * count;
    let end = min((start + 2 * count + size - 1) / size, count);
    var mean = vec4f();
    for (var y = start.y / size.y; y < end.y; y++) {
        for (var x = start.x / size.x; x < end.x; x++) {
            let low = vec2i(x, y) * size - start;
            let in_first = clamp(low + size, vec2i(), count) - clamp(low, vec2i(), count);
            let in_second = clamp(low + size, count, 2 * count) - clamp(low, count, 2 * count);
            let share = mix(vec2f(in_first), vec2f(in_second), fract(place)) / vec2f(count);
            mean += share.x * share.y * texlet_weigh(textureLoad(texlet_texture, corner + vec2i(x, y), 0, stored));
        }
    }
    return mean;
}

// The mean of the four texels round a point, or the one under it.
fn texlet_read(point: TexletPoint, level: u32, is_linear: bool) -> vec4f {
    if texlet.made[level].w == 1 {
        return texlet_read_made(point.uv, level, is_linear);
    }
    let place = point.uv * vec2f(texlet_size(level)) - select(0.0, 0.5, is_linear);
    let first = floor(place);
    let fraction = select(vec2f(), place - first, is_linear);
    var mean = vec4f();
    for (var corner = 0; corner < select(1, 4, is_linear); corner++) {
        let next = vec2i(corner & 1, corner >> 1u);
        let share = select(1.0 - fraction, fraction, next == vec2i(1));
        mean += share.x * share.y * texlet_neighbour(point.face, vec2i(first) + next, level, is_linear);
    }
    return mean;
}

fn texlet_filter(center: TexletPoint, footprint: TexletFootprint) -> TexletColor {
    let asked = clamp(footprint.level, texlet.level_range.x, texlet.level_range.y);
    let is_linear = select(texlet.mag_filter, texlet.min_filter, asked > 0.0) == TEXLET_LINEAR;
    var level = clamp(asked, 0.0, f32(texlet.levels - 1u));
    if texlet.mip_filter == TEXLET_NONE {
        level = 0.0;
    } else if texlet.mip_filter == TEXLET_NEAREST {
        level = floor(level + 0.5);
    }
    let next_share = fract(level);
    let reads = footprint.taps * select(1u, 2u, next_share > 0.0);

    var mean = vec4f();
    for (var read = 0u; read < reads; read++) {
        let is_next = read >= footprint.taps;
        let tap = read - select(0u, footprint.taps, is_next);
        let point = texlet_tap(center, (f32(tap) - f32(footprint.taps - 1u) / 2.0) * footprint.step);
        let share = select(1.0 - next_share, next_share, is_next) / f32(footprint.taps);
        mean += share * texlet_read(point, u32(level) + u32(is_next), is_linear);
    }
    var color = texlet_color(mean);
    // A lone texel is no blend, so it keeps its colour even where it is clear.
    if !is_linear && reads == 1u && texlet.made[u32(level)].w == 0 && color.straight.a == 0.0 {
        let texel = texlet_texel(center.face, texlet_index(texlet_tap(center, vec2f()), u32(level)), u32(level));
        color.straight = vec4f(texlet_decode(texel.rgb), 0.0);
    }
    return color;
}

fn texlet_read_level(place: TexletPlace, level: f32) -> TexletColor {
    return texlet_filter(texlet_point(place), TexletFootprint(1u, level, vec2f()));
}
