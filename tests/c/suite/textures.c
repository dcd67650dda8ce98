/* Reads, DDS files and builders: what they give, and what they refuse. */
#include "suite.h"

static uint8_t buffer[1024];
static texlet_texture texture;
static texlet_sampler sampler;
static float rgba[4];

static int texel_is(uint32_t x, uint32_t y, uint32_t level, uint32_t wanted) {
    uint8_t got[4] = {0};
    OK(texlet_texture_fetch(&texture, x, y, level, got));
    return ((uint32_t)got[0] << 24 | (uint32_t)got[1] << 16 | (uint32_t)got[2] << 8 | got[3]) ==
           wanted;
}

static texlet_texture_info info(void) {
    texlet_texture_info got = {0};
    OK(texlet_texture_get_info(&texture, &got));
    return got;
}

static float red_at(float u, float v) {
    OK(texlet_texture_sample(&texture, &sampler, u, v, rgba));
    return rgba[0];
}

void test_reads(void) {
    const uint8_t greys[] = {0, 255, 51, 102, /* level 1 */ 204};
    OK(texlet_texture_init_levels(&texture, &texlet_format_l8, 2, 2, 2, greys, sizeof greys));
    sampler = texlet_sampler_bilinear;
    CHECK(fabsf(red_at(0.25F, 0.75F) - 0.0331F) < 0.001F);
    OK(texlet_texture_set_color_space(&texture, TEXLET_COLOR_LINEAR));
    CHECK(fabsf(red_at(0.5F, 0.25F) - 0.5F) < 0.001F);

    sampler = texlet_sampler_nearest;
    const uint8_t border[4] = {153, 0, 0, 255};
    const uint32_t wraps[] = {TEXLET_WRAP_REPEAT, TEXLET_WRAP_MIRROR, TEXLET_WRAP_CLAMP,
                              TEXLET_WRAP_BORDER};
    const float near_edge[] = {0, 1, 1, 0.6F}, far_out[] = {1, 0, 1, 0.6F};
    OK(texlet_sampler_set_border(&sampler, border));
    for (int at = 0; at < 4; at++) {
        OK(texlet_sampler_set_wrap(&sampler, wraps[at], TEXLET_WRAP_CLAMP));
        CHECK(fabsf(red_at(1.25F, -0.25F) - near_edge[at]) +
                  fabsf(red_at(1.75F, -0.25F) - far_out[at]) <
              0.001F);
    }
    OK(texlet_sampler_set_origin(&sampler, TEXLET_ORIGIN_BOTTOM_LEFT));
    CHECK(fabsf(red_at(0.25F, 0.25F) - 0.2F) < 0.001F);

    sampler = texlet_sampler_default;
    OK(texlet_texture_sample_level(&texture, &sampler, 0.25F, 0.25F, 0.75F, rgba));
    CHECK(is_near(rgba, 0.6F, 0.6F, 0.6F, 1));
    OK(texlet_sampler_set_filters(&sampler, TEXLET_FILTER_NEAREST, TEXLET_FILTER_LINEAR,
                                  TEXLET_MIP_NEAREST));
    CHECK(red_at(0.4F, 0.4F) == 0);
    OK(texlet_sampler_set_bias(&sampler, 0.75F));
    CHECK(fabsf(red_at(0.25F, 0.25F) - 0.8F) < 0.001F);
    OK(texlet_sampler_set_level_range(&sampler, 0, 0.25F));
    CHECK(red_at(0.25F, 0.25F) == 0);

    const float ddx[2] = {0.5F, 0}, ddy[2] = {0, 2};
    texlet_footprint footprint;
    sampler = texlet_sampler_default;
    OK(texlet_sampler_set_anisotropy(&sampler, 16));
    OK(texlet_texture_footprint(&texture, &sampler, ddx, ddy, &footprint));
    CHECK(footprint.taps == 4 && footprint.level == 0 && fabsf(footprint.step[1]) == 0.5F);
    OK(texlet_texture_sample_footprint(&texture, &sampler, 0.75F, 0.5F, &footprint, rgba));
    CHECK(is_near(rgba, 0.7F, 0.7F, 0.7F, 1));
    OK(texlet_texture_sample_grad(&texture, &sampler, 0.25F, 0.5F, ddx, ddy, rgba));
    CHECK(is_near(rgba, 0.1F, 0.1F, 0.1F, 1));

    texlet_planes level;
    OK(texlet_texture_get_level(&texture, 1, &level));
    CHECK(level.format == &texlet_format_l8 && level.pixels == greys + 4 && level.extra == NULL);
    OK(texlet_texture_init_planes(&texture, &level));
    CHECK(texel_is(0, 0, 0, 0xccccccff));

    texlet_uv_transform transform = texlet_uv_transform_identity();
    float matrix[6];
    transform.rotation = texlet_degrees(90);
    transform.center[0] = transform.center[1] = 0.5F;
    transform.offset[1] = 3;
    transform.repeat[0] = 2;
    OK(texlet_uv_transform_matrix(&transform, matrix));
    CHECK(is_near(matrix, 0, 2, -0.5F, -1) && matrix[5] == 4);
}

static void put_word(uint8_t *file, size_t offset, uint32_t word) {
    for (size_t at = 0; at < 4; at++) {
        file[offset + at] = (uint8_t)(word >> (8 * at));
    }
}

/* The header of a 4x4 DDS file, before texels that are all zero. */
static void write_header(const char four_cc[4]) {
    const uint32_t words[][2] = {{0, 0x20534444}, {4, 124}, {8, 0x1007}, {12, 4},
                                 {16, 4},         {76, 32}, {80, 4},     {108, 0x1000}};
    memset(buffer, 0, sizeof buffer);
    for (size_t at = 0; at < sizeof words / sizeof words[0]; at++) {
        put_word(buffer, words[at][0], words[at][1]);
    }
    memcpy(buffer + 84, four_cc, 4);
}

void test_dds(void) {
    static texlet_cube cube;
    write_header("DXT1");
    put_word(buffer, 128, 0xf800);
    OK(texlet_texture_init_dds(&texture, buffer, 136));
    CHECK(texel_is(3, 3, 0, 0xff0000ff) && info().color_space == TEXLET_COLOR_SRGB);
    REFUSED(BUFFER_TOO_SHORT, texture, texlet_texture_init_dds(&texture, buffer, 135));
    REFUSED(NOT_DDS, texture, texlet_texture_init_dds(&texture, buffer + 1, 136));
    REFUSED(DDS_NOT_CUBE, cube, texlet_cube_init_dds(&cube, buffer, 136));
    put_word(buffer, 112, 0xfe00);
    OK(texlet_cube_init_dds(&cube, buffer, 176));
    REFUSED(DDS_IS_CUBE, texture, texlet_texture_init_dds(&texture, buffer, 176));
    put_word(buffer, 112, 0x0e00);
    REFUSED(DDS_LAYOUT, cube, texlet_cube_init_dds(&cube, buffer, 176));
    write_header("ATI2");
    REFUSED(DDS_FORMAT, texture, texlet_texture_init_dds(&texture, buffer, 144));
    write_header("DXT4");
    REFUSED(DDS_PREMULTIPLIED, texture, texlet_texture_init_dds(&texture, buffer, 144));

    /* BC1_TYPELESS is sRGB, like an old header. */
    write_header("DX10");
    put_word(buffer, 128, 70);
    put_word(buffer, 132, 3);
    put_word(buffer, 140, 1);
    OK(texlet_texture_init_dds(&texture, buffer, 156));
    CHECK(info().color_space == TEXLET_COLOR_SRGB);

    /* The tag names a colour space that texlet does not know, so the caller must choose. */
    put_word(buffer, 32, 0x544c5854);
    put_word(buffer, 36, 2);
    REFUSED(UNKNOWN_COLOR_SPACE, texture, texlet_texture_init_dds(&texture, buffer, 156));
    REFUSED(UNKNOWN_MODE, texture, texlet_texture_init_dds_as(&texture, 2, buffer, 156));
    OK(texlet_texture_init_dds_as(&texture, TEXLET_COLOR_LINEAR, buffer, 156));
    CHECK(info().color_space == TEXLET_COLOR_LINEAR);
    put_word(buffer, 136, 4);
    REFUSED(UNKNOWN_COLOR_SPACE, cube, texlet_cube_init_dds(&cube, buffer, 196));
    OK(texlet_cube_init_dds_as(&cube, TEXLET_COLOR_SRGB, buffer, 196));
}

static void checkerboards(void) {
    texlet_checkerboard board = texlet_checkerboard_default(8, 3);
    size_t size = 0;
    REFUSED(SQUARES, buffer,
            texlet_texture_init_checkerboard(&texture, &board, buffer, sizeof buffer, NULL));
    board.squares = 2;
    OK(texlet_checkerboard_bytes(&board, &size));
    CHECK(size == (64 + TEXLET_MIP_TEXELS(8, 8)) * 4);
    REFUSED(BUFFER_TOO_SHORT, buffer,
            texlet_texture_init_checkerboard(&texture, &board, buffer, size - 1, NULL));
    OK(texlet_texture_init_checkerboard(&texture, &board, buffer, size, &sampler));
    CHECK(texel_is(3, 3, 0, 0x000000ff) && texel_is(4, 3, 0, 0xffffffff) &&
          texel_is(0, 0, 3, 0xbcbcbcff));
    CHECK(red_at(1.25F, 0.25F) == 0);

    const uint32_t sizes[][2] = {{1, 1}, {5, 3}, {1, 300}, {16384, 9}, {16384, 16384}};
    for (size_t at = 0; at < sizeof sizes / sizeof sizes[0]; at++) {
        const uint32_t width = sizes[at][0], height = sizes[at][1];
        OK(texlet_format_payload_bytes(&texlet_format_l8, width, height,
                                       texlet_full_chain_levels(width, height), &size));
        CHECK(size == (size_t)width * height + TEXLET_MIP_TEXELS(width, height));
    }
}

static void fractions(void) {
    float numbers[5] = {-1, 0.5F, 2, 0.2F, 0};
    REFUSED(CHANNELS, buffer,
            texlet_texture_init_fractions(&texture, 1, 1, 0, numbers, 0, buffer, 9, NULL));
    REFUSED(CHANNELS, buffer,
            texlet_texture_init_fractions(&texture, 1, 1, 5, numbers, 5, buffer, 9, NULL));
    REFUSED(PAYLOAD_LENGTH, buffer,
            texlet_texture_init_fractions(&texture, 2, 1, 2, numbers, 5, buffer, 9, NULL));
    REFUSED(OVERLAP, numbers,
            texlet_texture_init_fractions(&texture, 2, 1, 2, numbers, 4, numbers, 4, NULL));
    OK(texlet_texture_init_fractions(&texture, 2, 1, 2, numbers, 4, buffer, 4, &sampler));
    CHECK(texel_is(0, 0, 0, 0x008000ff) && texel_is(1, 0, 0, 0xff3300ff) && red_at(1.1F, 0) == 1);
    numbers[3] = NAN;
    REFUSED(NOT_FINITE, buffer,
            texlet_texture_init_fractions(&texture, 1, 1, 4, numbers, 4, buffer, 9, NULL));
}

static void rendered(void) {
    const uint8_t red[4] = {255, 0, 0, 255}, blue[4] = {0, 0, 255, 255};
    const texlet_rect corner = {1, 1, 9, 9};
    uint16_t pixels[4], depths[4];
    texlet_target target;
    OK(texlet_target_init(&target, &texlet_target_rgb565, 2, 2, pixels, sizeof pixels));
    OK(texlet_target_clear(&target, red));
    REFUSED(BUFFER_TOO_SHORT, buffer,
            texlet_texture_init_snapshot(&texture, &target, 0, TEXLET_MIPS_FULL, buffer, 9, NULL));
    REFUSED(UNKNOWN_MODE, buffer,
            texlet_texture_init_snapshot(&texture, &target, 0, 2, buffer, 99, NULL));
    OK(texlet_texture_init_snapshot(&texture, &target, TEXLET_COLOR_LINEAR, TEXLET_MIPS_FULL,
                                    buffer, 10, NULL));
    OK(texlet_target_fill(&target, corner, blue));
    CHECK(texel_is(1, 1, 0, 0xff0000ff) && info().levels == 2);
    OK(texlet_texture_init_target(&texture, &target, TEXLET_COLOR_SRGB, NULL));
    CHECK(texel_is(1, 1, 0, 0x0000ffff) && texel_is(0, 1, 0, 0xff0000ff));

    const texlet_vertex vertices[3] = {
        {{0, 0}, 10, {0, 0}}, {{9, 0}, 10, {0, 0}}, {{0, 1}, 10, {0, 0}}};
    const texlet_paint paint = texlet_paint_default(&texlet_target_rgb565);
    texlet_depth_buffer depth;
    texlet_draw draw;
    OK(texlet_depth_buffer_init(&depth, 2, 2, 0.1F, 100, depths, 4));
    OK(texlet_depth_buffer_clear(&depth));
    OK(texlet_draw_init_triangle(&draw, &texlet_texture_blank, &paint, vertices));
    OK(texlet_depth_buffer_set_write(&depth, 0));
    OK(texlet_draw_render_with_depth(&draw, &target, &depth));
    CHECK(pixels[0] == 0xffff && depths[0] == 0xffff);
    OK(texlet_depth_buffer_set_write(&depth, 1));
    OK(texlet_draw_render_with_depth(&draw, &target, &depth));
    REFUSED(BUFFER_TOO_SHORT, buffer,
            texlet_texture_init_depth_preview(&texture, &depth, buffer, 3, NULL));
    OK(texlet_texture_init_depth_preview(&texture, &depth, buffer, 4, NULL));
    CHECK(texel_is(0, 0, 0, 0xfdfdfdff) && texel_is(0, 1, 0, 0xffffffff));
}

static void copies(void) {
    const uint8_t green_block[8] = {0xe0, 0x07};
    size_t size = 0;
    OK(texlet_texture_init(&texture, &texlet_format_bc1, 4, 4, green_block, sizeof green_block));
    REFUSED(
        BUFFER_TOO_SHORT, texture,
        texlet_texture_init_decompressed(&texture, &texture, TEXLET_MIPS_FULL, buffer, 83, NULL));
    OK(texlet_texture_init_decompressed(&texture, &texture, TEXLET_MIPS_FULL, buffer, 84, NULL));
    CHECK(texel_is(0, 0, 2, 0x00ff00ff) && !texlet_texture_is_blank(&texture));
    OK(texlet_texture_ignoring_alpha_bytes(&texture, &size));
    REFUSED(BUFFER_TOO_SHORT, texture,
            texlet_texture_init_ignoring_alpha(&texture, &texture, buffer + 84, size - 1, NULL));
    OK(texlet_texture_init_ignoring_alpha(&texture, &texture, buffer + 84, size, NULL));
    CHECK(info().alpha_mode == TEXLET_ALPHA_IGNORED && info().levels == 3);
    texture = texlet_texture_blank;
    CHECK(texel_is(0, 0, 0, 0xffffffff) && texlet_texture_is_blank(&texture) &&
          !texlet_texture_is_blank(NULL));
}

void test_builders(void) {
    checkerboards();
    fractions();
    rendered();
    copies();
}
