// The area filter, which only the exact way has.

// The mean of the texels of level 0 under a pixel's box, within the image or region.
fn area_color(uv: vec2f, ddx: vec2f, ddy: vec2f) -> TexletColor {
    let size = vec2f(texlet_size(0u));
    let center = texlet_stored(uv, 1.0) * size;
    // The sprite is upright or turned by quarters, so one derivative of each axis is zero.
    let side = max(abs(texlet_stored(ddx + ddy, 0.0)) * size, vec2f(1.0));
    let low = center - side / 2.0;
    let high = center + side / 2.0;
    let kept = vec4f(texlet.kept[0]);
    let first = clamp(floor(low), kept.xy, kept.zw);
    let count = vec2i(clamp(ceil(high) - 1.0, first, kept.zw) - first) + 1;

    var sum = vec4f();
    var total = 0.0;
    for (var index = 0; index < count.x * count.y; index++) {
        let texel = first + vec2f(vec2i(index % count.x, index / count.x));
        // A box that misses the region reads the nearest texels.
        let shares = max(min(high, texel + 1.0) - max(low, texel), vec2f(0x1p-20));
        sum += shares.x * shares.y * texlet_weigh(textureLoad(texlet_texture, vec2i(texel), 0, 0));
        total += shares.x * shares.y;
    }
    return texlet_color(sum / total);
}

fn filtered(uv: vec2f, ddx: vec2f, ddy: vec2f, flags: u32) -> TexletColor {
    if has(flags, AVERAGES) {
        return area_color(uv, ddx, ddy);
    }
    return texlet_color_grad(uv, ddx, ddy);
}
