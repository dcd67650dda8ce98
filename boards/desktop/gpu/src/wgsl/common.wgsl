// What both ways share. Each supplies `texlet_read_level` and `texlet_read_grad`, which take
// places on the stored image. The layout of `TexletState` is that of `State` in binding.rs.

struct TexletState {
    // Rows that take (u, v, 1) to the stored image: the UV transform, then the origin.
    to_u: vec4f,
    to_v: vec4f,
    // A texel in the texture's own encoding.
    border: vec4f,
    wrap: vec2u,
    level_range: vec2f,
    mag_filter: u32,
    min_filter: u32,
    mip_filter: u32,
    anisotropy: u32,
    bias: f32,
    levels: u32,
    srgb: u32,
    alpha_mode: u32,
    // -1 for a cube that is seen from inside, otherwise 1.
    x_sign: f32,
    seamless: u32,
    // The first and the last texel that clamping may read at each level.
    kept: array<vec4i, 15>,
    // For a level of an atlas region that is made on the fly: its width and height, the stored
    // level on which its `kept` lies, and 1. Otherwise zero.
    made: array<vec4i, 15>,
}

@group(TEXLET_GROUP) @binding(0) var<uniform> texlet: TexletState;

const TEXLET_COVERAGE = 0u;
const TEXLET_PREMULTIPLIED = 1u;
const TEXLET_SEPARATE = 2u;
const TEXLET_IGNORED = 3u;

// Stored colour to linear light.
fn texlet_decode(color: vec3f) -> vec3f {
    if texlet.srgb == 0u {
        return color;
    }
    let curve = pow((color + 0.055) / 1.055, vec3f(2.4));
    return select(curve, color / 12.92, color <= vec3f(0.04045));
}

// Linear light to stored colour.
fn texlet_encode(light: vec3f) -> vec3f {
    let held = saturate(light);
    if texlet.srgb == 0u {
        return held;
    }
    let curve = 1.055 * pow(held, vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, held * 12.92, held <= vec3f(0.0031308));
}

// A filtered mean, in both forms.
struct TexletColor {
    straight: vec4f,
    // Colour times alpha. Premultiplied colour can be more than that, and then adds light.
    weighted: vec3f,
}

fn texlet_color(mean: vec4f) -> TexletColor {
    if texlet.alpha_mode == TEXLET_SEPARATE {
        return TexletColor(mean, mean.rgb * mean.a);
    }
    if texlet.alpha_mode == TEXLET_IGNORED {
        return TexletColor(vec4f(mean.rgb, 1.0), mean.rgb);
    }
    return TexletColor(select(vec4f(), vec4f(mean.rgb / mean.a, mean.a), mean.a > 0.0), mean.rgb);
}

fn texlet_sample_level(place: TexletPlace, level: f32) -> vec4f {
    return texlet_read_level(texlet_stored(place, 1.0), texlet_finite(vec3f(level)).x + texlet.bias).straight;
}

fn texlet_sample_grad(place: TexletPlace, ddx: TexletPlace, ddy: TexletPlace) -> vec4f {
    return texlet_color_grad(place, ddx, ddy).straight;
}

fn texlet_color_grad(place: TexletPlace, ddx: TexletPlace, ddy: TexletPlace) -> TexletColor {
    return texlet_read_grad(texlet_stored(place, 1.0), texlet_stored(ddx, 0.0), texlet_stored(ddy, 0.0));
}

// NaN becomes 0, and the rest is held within ±2^60. A shader may not rely on comparing with NaN,
// so this works on the bits.
fn texlet_finite(value: vec3f) -> vec3f {
    let bits = bitcast<vec3u>(value);
    let size = bits & vec3u(0x7fffffffu);
    let held = (bits ^ size) | min(size, vec3u(0x5d800000u));
    return bitcast<vec3f>(select(held, vec3u(), size > vec3u(0x7f800000u)));
}
