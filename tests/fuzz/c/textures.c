/* The calls that make, change and read textures and samplers. */
#include <math.h>

#include "world.h"

/* Defined in `targets/calls.rs`: whether `rgba` is what the reference model makes of a level. */
bool model_decodes_alike(uint32_t format, const texlet_planes *level, const void *rgba);

static size_t payload_bytes(const texlet_format *format, uint32_t width, uint32_t height,
                            uint32_t levels) {
    size_t size = 0;
    CALL(texlet_format_payload_bytes(format, width, height, levels, MAYBE(&size)));
    return size;
}

static uint32_t any_side(void) { return (uint32_t)about(1 + below(16)); }

static uint32_t any_levels(uint32_t width, uint32_t height) {
    return (uint32_t)about(one_in(2) ? texlet_full_chain_levels(width, height) : 1);
}

static texlet_texture_info info_of(const texlet_texture *texture) {
    texlet_texture_info info = {0};
    CALL(texlet_texture_get_info(texture, MAYBE(&info)));
    return info;
}

static texlet_uv_transform any_transform(void) {
    const texlet_uv_transform any = {{any_float(1), any_float(1)},
                                     {any_float(4), any_float(4)},
                                     any_angle(),
                                     {any_float(1), any_float(1)}};
    return one_in(4) ? texlet_uv_transform_identity() : any;
}

static void view_planes(texlet_texture *texture, const texlet_format *format, uint32_t width,
                        uint32_t height) {
    const size_t stride = about((size_t)4 * width + below(20)), extra_stride = about(width);
    const buffer pixels = any_buffer(stride * height, 1);
    const buffer extra = any_buffer(one_in(2) ? extra_stride * height : 1024, 1);
    const texlet_planes planes = {format, width,       height,     pixels.bytes, pixels.size,
                                  stride, extra.bytes, extra.size, extra_stride};
    CALL(texlet_texture_init_planes(texture, MAYBE(&planes)));
}

static void view_dds(texlet_texture *texture) {
    const buffer file = given_bytes(120 + any_byte());
    const void *bytes = MAYBE(file.bytes);
    CALL(texlet_texture_init_dds(texture, bytes, file.size));
    CALL(texlet_texture_init_dds_as(texture, any_choice(2), bytes, file.size));
    CALL(texlet_cube_init_dds(MAYBE(&world.cube), bytes, file.size));
    CALL(texlet_cube_init_dds_as(MAYBE(&world.cube), any_choice(2), bytes, file.size));
}

void view_step(void) {
    texlet_texture *texture = texture_to_change();
    const texlet_format *format = any_format();
    const uint32_t width = any_side(), height = one_in(2) ? any_side() : width;
    const uint32_t levels = any_levels(width, height);
    const size_t first = payload_bytes(format, width, height, 1);
    const size_t whole = payload_bytes(format, width, height, levels);
    buffer bytes, out;
    texlet_uv_transform transform;
    switch (below(9)) {
    case 0:
        bytes = any_buffer(whole, 1);
        CALL(texlet_texture_init_levels(texture, format, width, height, levels, bytes.bytes,
                                        bytes.size));
        break;
    case 1:
        bytes = any_buffer(first, 1);
        CALL(texlet_texture_init(texture, format, width, height, bytes.bytes, bytes.size));
        break;
    case 2:
        view_planes(texture, format, width, height);
        break;
    case 3:
        bytes = any_buffer(whole - first, 1);
        CALL(texlet_texture_set_mips(texture, levels, bytes.bytes, bytes.size));
        break;
    case 4:
        CALL(texlet_texture_set_color_space(texture, any_choice(2)));
        break;
    case 5:
        CALL(texlet_texture_set_alpha_mode(texture, any_choice(4)));
        break;
    case 6:
        transform = any_transform();
        CALL(texlet_uv_transform_matrix(MAYBE(&transform), OUT(float, 6)));
        CALL(texlet_texture_set_transform(texture, MAYBE(&transform)));
        break;
    case 7:
        bytes = any_buffer((size_t)4 * width * height, 1);
        out = any_buffer(first, 1);
        CALL(texlet_format_encode(format, bytes.bytes, bytes.size, out.bytes, out.size));
        break;
    default:
        view_dds(texture);
    }
}

static void build_checkerboard(texlet_texture *texture) {
    texlet_checkerboard board = texlet_checkerboard_default(any_side(), any_choice(5));
    board.colors[0][3] = any_byte();
    board.format = any_format();
    board.color_space = any_choice(2);
    board.mips = any_choice(2);
    size_t size = 0;
    CALL(texlet_checkerboard_bytes(MAYBE(&board), MAYBE(&size)));
    const buffer out = any_buffer(size, 1);
    CALL(texlet_texture_init_checkerboard(texture, MAYBE(&board), out.bytes, out.size,
                                          sampler_to_change()));
}

static void build_fractions(texlet_texture *texture) {
    const uint32_t width = any_side(), height = any_side(), channels = any_choice(6);
    const size_t count = (size_t)width * height * channels;
    const buffer in = any_buffer(count * sizeof(float), sizeof(float)), out = any_buffer(count, 1);
    CALL(texlet_texture_init_fractions(texture, width, height, channels, in.bytes,
                                       in.size / sizeof(float), out.bytes, out.size,
                                       sampler_to_change()));
}

void build_step(void) {
    texlet_texture *texture = texture_to_change();
    const texlet_texture *source = any_texture();
    /* Enough for the RGBA8 chain of most textures and targets here. */
    size_t size = 1400;
    buffer out;
    switch (below(8)) {
    case 0:
        CALL(texlet_texture_mips_bytes(texture, MAYBE(&size)));
        out = any_buffer(size, 1);
        CALL(texlet_texture_build_mips(texture, out.bytes, out.size));
        break;
    case 1:
        build_checkerboard(texture);
        break;
    case 2:
        build_fractions(texture);
        break;
    case 3:
        CALL(texlet_texture_init_target(texture, any_target(), any_choice(2), sampler_to_change()));
        break;
    case 4:
        out = any_buffer(size, 1);
        CALL(texlet_texture_init_snapshot(texture, any_target(), any_choice(2), any_choice(2),
                                          out.bytes, out.size, sampler_to_change()));
        break;
    case 5:
        out = any_buffer(size, 1);
        CALL(texlet_texture_init_depth_preview(texture, MAYBE(&world.depth), out.bytes, out.size,
                                               sampler_to_change()));
        break;
    case 6:
        out = any_buffer(size, 1);
        CALL(texlet_texture_init_decompressed(texture, source, any_choice(2), out.bytes, out.size,
                                              sampler_to_change()));
        break;
    default:
        CALL(texlet_texture_ignoring_alpha_bytes(source, MAYBE(&size)));
        out = any_buffer(size, 1);
        CALL(texlet_texture_init_ignoring_alpha(texture, source, out.bytes, out.size,
                                                sampler_to_change()));
    }
}

void sampler_step(void) {
    texlet_sampler *sampler = sampler_to_change();
    const texlet_sampler *other = any_sampler();
    switch (below(8)) {
    case 0:
        if (sampler && other) {
            *sampler = *other;
            accept_changes();
        }
        break;
    case 1:
        CALL(texlet_sampler_set_wrap(sampler, any_choice(4), any_choice(4)));
        break;
    case 2:
        CALL(texlet_sampler_set_border(sampler, MAYBE(given_bytes(4).bytes)));
        break;
    case 3:
        CALL(texlet_sampler_set_filters(sampler, any_choice(2), any_choice(2), any_choice(3)));
        break;
    case 4:
        CALL(texlet_sampler_set_origin(sampler, any_choice(2)));
        break;
    case 5:
        CALL(texlet_sampler_set_anisotropy(sampler, any_choice(17)));
        break;
    case 6:
        CALL(texlet_sampler_set_bias(sampler, any_float(8)));
        break;
    default:
        CALL(texlet_sampler_set_level_range(sampler, any_float(4), any_float(8)));
    }
}

static void decode_level(const texlet_texture *texture, uint32_t level) {
    texlet_planes planes = {0};
    const bool exists = CALL(texlet_texture_get_level(texture, level, MAYBE(&planes)));
    const buffer out = any_buffer((size_t)4 * planes.width * planes.height, 1);
    if (!CALL(texlet_texture_decode(texture, level, out.bytes, out.size)) || !exists) {
        return;
    }
    uint32_t format = 0;
    while (format < FORMAT_COUNT && formats[format] != planes.format) {
        format++;
    }
    REQUIRE(model_decodes_alike(format, &planes, out.bytes));
}

void require_color(bool was_read, const float *rgba) {
    for (int channel = 0; was_read && channel < 4; channel++) {
        REQUIRE(isfinite(rgba[channel]) && rgba[channel] >= 0);
    }
}

void read_step(void) {
    const texlet_texture *texture = any_texture();
    const texlet_sampler *sampler = any_sampler();
    const uint32_t level = any_choice(info_of(texture).levels + 1);
    const float u = any_float(2), v = any_float(2);
    float *rgba = OUT(float, 4);
    texlet_footprint footprint = {any_choice(17), any_float(4), {any_float(1), any_float(1)}};
    switch (below(6)) {
    case 0:
        decode_level(texture, level);
        break;
    case 1:
        REQUIRE(texlet_texture_is_blank(texture) <= 1);
        CALL(texlet_texture_fetch(texture, any_choice(8), any_choice(8), level, OUT(uint8_t, 4)));
        break;
    case 2:
        READ(rgba, texlet_texture_sample(texture, sampler, u, v, rgba));
        READ(rgba, texlet_texture_sample_level(texture, sampler, u, v, footprint.level, rgba));
        break;
    case 3:
        READ(rgba, texlet_texture_sample_grad(texture, sampler, u, v, any_floats(2, 1),
                                              any_floats(2, 1), rgba));
        break;
    case 4:
        CALL(texlet_texture_footprint(texture, sampler, any_floats(2, 1), any_floats(2, 1),
                                      MAYBE(&footprint)));
        /* fallthrough */
    default:
        READ(rgba,
             texlet_texture_sample_footprint(texture, sampler, u, v, MAYBE(&footprint), rgba));
    }
}
