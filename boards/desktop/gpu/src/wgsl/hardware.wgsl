// Reads through the GPU's own sampler.

@group(TEXLET_GROUP) @binding(1) var texlet_texture: TexletSampled;
@group(TEXLET_GROUP) @binding(2) var texlet_sampler: sampler;
// The same without anisotropy, which some drivers wrongly apply to a read at a given level.
@group(TEXLET_GROUP) @binding(3) var texlet_level_sampler: sampler;

fn texlet_read_level(place: TexletPlace, level: f32) -> TexletColor {
    return texlet_color(textureSampleLevel(texlet_texture, texlet_level_sampler, place, level));
}

fn texlet_read_grad(place: TexletPlace, ddx: TexletPlace, ddy: TexletPlace) -> TexletColor {
    // WebGPU's samplers have no bias.
    let scale = exp2(texlet.bias);
    return texlet_color(textureSampleGrad(texlet_texture, texlet_sampler, place, ddx * scale, ddy * scale));
}
