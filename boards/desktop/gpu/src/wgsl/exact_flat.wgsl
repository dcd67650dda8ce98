// Exact addressing on a flat texture: the wrap modes.

const TEXLET_REPEAT = 0u;
const TEXLET_MIRROR = 1u;
const TEXLET_CLAMP = 2u;
const TEXLET_BORDER = 3u;

fn texlet_point(uv: vec2f) -> TexletPoint {
    return TexletPoint(0u, uv);
}

// Brings a coordinate within ±2 without changing what it reads, so that indices stay small.
fn texlet_near_image(uv: vec2f) -> vec2f {
    let tiles = texlet.wrap <= vec2u(TEXLET_MIRROR);
    return select(clamp(uv, vec2f(-1.0), vec2f(2.0)), uv - 2.0 * trunc(uv / 2.0), tiles);
}

fn texlet_tap(center: TexletPoint, offset: vec2f) -> TexletPoint {
    return TexletPoint(0u, texlet_near_image(center.uv + offset));
}

fn texlet_texel(face: u32, index: vec2i, level: u32) -> vec4f {
    let size = texlet_size(level);
    let period = select(size, 2 * size, texlet.wrap == vec2u(TEXLET_MIRROR));
    // GPUs divide floats much faster than integers. The half keeps rounding from changing the floor.
    let tiled = index - period * vec2i(floor((vec2f(index) + 0.5) / vec2f(period)));
    let folded = min(tiled, 2 * size - 1 - tiled);
    let held = clamp(index, texlet.kept[level].xy, texlet.kept[level].zw);
    let wrapped = select(held, folded, texlet.wrap <= vec2u(TEXLET_MIRROR));
    let is_border = any((texlet.wrap == vec2u(TEXLET_BORDER)) & (index != held));
    return select(textureLoad(texlet_texture, wrapped, face, level), texlet.border, is_border);
}

// A texel, ready to be averaged.
fn texlet_neighbour(face: u32, index: vec2i, level: u32, is_linear: bool) -> vec4f {
    return texlet_weigh(texlet_texel(face, index, level));
}

fn texlet_read_grad(uv: vec2f, ddx: vec2f, ddy: vec2f) -> TexletColor {
    return texlet_filter(texlet_point(uv), texlet_footprint(ddx, ddy));
}
