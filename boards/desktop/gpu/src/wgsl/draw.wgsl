// Draws one shape into a tile. The layout of `Shape` is that of `Packed` in paint/tile.rs.

struct Shape {
    // Takes a pixel's centre, measured from `anchor`, to (u·w, v·w, w) or to a direction.
    projection: mat3x3f,
    // A pixel (x, y, 1) of the screen's cell is drawn where none of these makes it negative.
    edges: array<vec3i, 4>,
    // Each takes the centre to how many pixels it lies within a smooth edge, in order round the shape.
    smooth_edges: mat4x3f,
    // The pixels to draw, within the tile: the first, then one past the last.
    area: vec4i,
    // Takes the centre to a depth from 0 to 65535.
    depth: vec3f,
    flags: u32,
    // The tint in the texture's encoding, and the opacity.
    tint: vec4f,
    // The colour to mix towards, in the same encoding, and the amount.
    recolor: vec4f,
    // The tile's place on the screen.
    origin: vec2i,
    anchor: vec2i,
    // From 1 to 255, or 0 for none.
    alpha_cutoff: f32,
}

const IS_SKY = 1u;
const AVERAGES = 2u;
const HAS_DEPTH = 4u;
const REPLACES = 8u;
const DITHERS = 16u;
const TARGET_ALPHA = 32u;
const TARGET_565 = 64u;
const TARGET_GREY = 128u;
const ADDS = 256u;
const MULTIPLIES = 512u;

struct Stored {
    rgba: u32,
    // 16 bits, a 17th once the pixel has been drawn, and 15 for what the rounded clip lets through.
    depth: u32,
}

@group(1) @binding(0) var<storage> shapes: array<Shape>;
@group(1) @binding(1) var<storage, read_write> tile: array<Stored>;

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

// The share of a pixel that lies between each pair of opposite edges.
fn smooth_coverage(edges: mat4x3f, center: vec3f) -> f32 {
    let through = saturate(center * edges + 0.5);
    let between = saturate(through.xy + through.zw - 1.0);
    return between.x * between.y;
}

// A filtered colour under the paint, as colour times alpha, and alpha.
fn painted(color: TexletColor, shape: Shape) -> vec4f {
    let replaces_opaque = has(shape.flags, REPLACES) && !has(shape.flags, TARGET_ALPHA);
    let own = select(
        vec4f(color.weighted, color.straight.a),
        vec4f(color.straight.rgb, 1.0),
        replaces_opaque || shape.alpha_cutoff > 0.0,
    );
    let recolored = mix(own.rgb, texlet_decode(shape.recolor.rgb) * own.a, shape.recolor.a);
    return vec4f(recolored * texlet_decode(shape.tint.rgb), own.a) * select(shape.tint.a, 1.0, replaces_opaque);
}

// `source` is colour times alpha, and alpha.
fn blend(source: vec4f, before: vec4f, coverage: f32, flags: u32) -> vec4f {
    let over = source * coverage;
    let under = vec4f(texlet_decode(before.rgb), 1.0) * before.a;
    let remaining = 1.0 - select(over.a, coverage, has(flags, REPLACES));
    let alpha = over.a + under.a * remaining;
    var light = over.rgb + under.rgb * remaining;
    if has(flags, ADDS) {
        light = over.rgb + under.rgb;
    } else if has(flags, MULTIPLIES) {
        light = over.rgb * (under.rgb + 1.0 - under.a) + under.rgb * remaining;
    }
    return select(vec4f(), vec4f(texlet_encode(light / alpha), alpha), alpha > 0.0);
}

// What the target would hold, as RGBA bytes, so that a later shape blends with just that.
fn quantise(color: vec4f, screen: vec2i, flags: u32) -> u32 {
    var bytes = vec4u(color * 255.0 + 0.5);
    if has(flags, TARGET_GREY) {
        bytes = vec4u(vec3u(u32(dot(color.rgb, vec3f(0.2126, 0.7152, 0.0722)) * 255.0 + 0.5)), 255u);
    } else if has(flags, TARGET_565) {
        let bits = vec3u(5u, 6u, 5u);
        var fields = vec3u(color.rgb * vec3f(31.0, 63.0, 31.0) + 0.5);
        if has(flags, DITHERS) {
            // The 4×4 Bayer matrix is the 2×2 one within itself.
            let x = u32(screen.x);
            let y = u32(screen.y);
            let threshold = ((x ^ y) & 1u) * 8u + (y & 1u) * 4u + ((x ^ y) & 2u) + (y & 2u) / 2u;
            fields = (bytes.rgb - (bytes.rgb >> bits) + (vec3u(threshold) >> (bits - 4u))) >> (8u - bits);
        }
        bytes = vec4u((fields << (8u - bits)) | (fields >> (2u * bits - 8u)), 255u);
    }
    return dot(bytes, vec4u(1u, 0x100u, 0x10000u, 0x1000000u));
}

@fragment
fn main(pixel: Pixel) -> @location(0) vec4f {
    let shape = shapes[pixel.item];
    let position = vec2i(pixel.center.xy);
    let screen = position + shape.origin;
    let center = vec3f(vec2f(screen - shape.anchor) + 0.5, 1.0);
    let point = shape.projection * center;
    // The read comes before any test, for the drivers that measure a footprint between neighbours.
    let mapped = through_table(pixel.item, mat3x3f(point, shape.projection[0], shape.projection[1]));
    let place = texlet_project(mapped[0], mapped[1], mapped[2]);
    let color = filtered(place[0], place[1], place[2], shape.flags);

    var is_inside = all(position >= shape.area.xy) && all(position < shape.area.zw);
    is_inside &= point.z > 0.0 || has(shape.flags, IS_SKY);
    for (var edge = 0; edge < 4; edge++) {
        is_inside &= dot(shapes[pixel.item].edges[edge], vec3i(screen & vec2i(TILE - 1), 1)) >= 0;
    }
    if !is_inside || color.straight.a * 255.0 < shape.alpha_cutoff - 0.5 {
        return vec4f();
    }
    let index = position.y * TILE + position.x;
    let state = tile[index].depth & 0xffff0000u;
    let coverage = smooth_coverage(shape.smooth_edges, center) * f32(state >> 17u) / 32767.0;
    // Less would be only the rounding of an edge that lies between two pixels.
    if coverage < 0x1p-13 {
        return vec4f();
    }

    let source = painted(color, shape);
    var depth = tile[index].depth & 0xffffu;
    if has(shape.flags, HAS_DEPTH) {
        let own = floor(dot(shape.depth, center) + 0.5);
        if own < 0.0 || own > f32(depth) {
            return vec4f();
        }
        // A pixel whose alpha rounds to 0 hides nothing.
        depth = select(depth, u32(own), source.a * 255.0 >= 0.5);
    }
    var rgba = tile[index].rgba;
    if any(source > vec4f()) || has(shape.flags, REPLACES) {
        let blended = blend(source, unpack4x8unorm(rgba), coverage, shape.flags);
        rgba = quantise(blended, screen, shape.flags);
    }
    tile[index] = Stored(rgba, depth | state | 0x10000u);
    return vec4f();
}
