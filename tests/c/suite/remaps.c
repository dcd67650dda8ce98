/* Draws by a table of coordinates, and batch reads. */
#include "suite.h"

enum { ONE = TEXLET_UV_ONE, SIDE = 16, LEVELS = 3 };

void test_remaps(void) {
    static const uint8_t steps[4] = {10, 20, 30, 40};
    int32_t points[3][2] = {{ONE / 8, 0}, {5 * ONE / 8, 0}, {9 * ONE / 8, 0}};
    texlet_remap_table table = {{1, 0, 4, 1}, 2, &points[0][0], 3};
    const texlet_paint paint = texlet_paint_default(&texlet_target_l8);
    uint8_t pixels[6] = {0};
    uint32_t size[2] = {0};
    texlet_texture texture;
    texlet_target target;
    texlet_remap remap;
    texlet_rect bounds;
    OK(texlet_texture_init(&texture, &texlet_format_l8, 4, 1, steps, sizeof steps));
    OK(texlet_target_init(&target, &texlet_target_l8, 6, 1, pixels, sizeof pixels));
    OK(texlet_remap_grid_size(4, 1, 2, size));
    CHECK(size[0] == 3 && size[1] == 1);
    OK(texlet_remap_init(&remap, &texture, &paint, &table));
    OK(texlet_remap_get_bounds(&remap, &bounds));
    CHECK(bounds.x == 1 && bounds.width == 4);
    OK(texlet_remap_render(&remap, &target));
    CHECK(memcmp(pixels, "\0\12\24\36\50\0", 6) == 0);
    points[0][0] = points[1][0];
    OK(texlet_remap_render(&remap, &target));
    CHECK(memcmp(pixels, "\0\36\36\36\50\0", 6) == 0);

    REFUSED(TABLE_SPACING, size, texlet_remap_grid_size(4, 1, 3, size));
    REFUSED(NULL_POINTER, remap, texlet_remap_init(&remap, &texture, &paint, NULL));
    table.point_count = 2;
    REFUSED(TABLE_LENGTH, remap, texlet_remap_init(&remap, &texture, &paint, &table));
    table.spacing = 0;
    REFUSED(TABLE_SPACING, remap, texlet_remap_init(&remap, &texture, &paint, &table));
    table.area.height = 0;
    REFUSED(ZERO_SIZE, remap, texlet_remap_init(&remap, &texture, &paint, &table));
    table.points = NULL;
    REFUSED(NULL_POINTER, remap, texlet_remap_init(&remap, &texture, &paint, &table));
    OK(texlet_target_init(&target, &texlet_target_rgb565, 3, 1, pixels, sizeof pixels));
    REFUSED(TARGET_MISMATCH, pixels, texlet_remap_render(&remap, &target));
    OK(texlet_target_init(&target, &texlet_target_l8, 6, 1, points, sizeof points));
    REFUSED(OVERLAP, points, texlet_remap_render(&remap, &target));
    memset(&remap, 0, sizeof remap);
    REFUSED(UNINITIALIZED, points, texlet_remap_render(&remap, &target));

    const texlet_sampler *sampler = &texlet_sampler_default;
    uint8_t rgba[3][4];
    OK(texlet_texture_read_bytes(&texture, sampler, &points[0][0], 3, 0, &rgba[0][0]));
    CHECK(rgba[1][0] == 30 && rgba[2][1] == 10 && rgba[2][3] == 255);
    REFUSED(NULL_POINTER, rgba, texlet_texture_read_bytes(&texture, sampler, NULL, 1, 0, rgba[0]));
    REFUSED(OVERLAP, points,
            texlet_texture_read_bytes(&texture, sampler, points[0], 1, 0, (uint8_t *)points));
}

void remap_case(uint32_t index, struct remap_output *output) {
    static const texlet_format *const formats[REMAP_FORMATS] = {
        &texlet_format_rgb565, &texlet_format_rgb565_be, &texlet_format_rgb565a8,
        &texlet_format_bgra8,  &texlet_format_bgrx8,     &texlet_format_rgb8,
        &texlet_format_a8,     &texlet_format_i4,        &texlet_format_i8,
        &texlet_format_bc1,    &texlet_format_bc3};
    static int32_t points[REMAP_WIDTH * REMAP_HEIGHT][2];
    const texlet_format *format = formats[index % REMAP_FORMATS];
    /* Each bit of it is a setting. The rest change with the index, so they meet in many ways. */
    const uint32_t way = index / REMAP_FORMATS;
    const texlet_uv_transform turned = {{0.1F, 0}, {1.5F, 1}, texlet_degrees(20), {0.5F, 0.5F}};
    const uint8_t border[4] = {200, 0, 90, 128};
    texlet_sampler sampler = index % 5 ? texlet_sampler_default : texlet_sampler_nearest;
    texlet_paint paint =
        texlet_paint_default(index % 3 ? &texlet_target_rgb565 : scene_targets[index / 3 % 6]);
    texlet_remap_table table = {{0, 0, REMAP_WIDTH, REMAP_HEIGHT}, way & 4 ? 4 : 1, points[0], 0};
    texlet_texture texture;
    texlet_target target;
    texlet_remap remap;
    uint32_t grid[2] = {0};
    size_t size = 0;

    /* Texels at an odd address are read from copies on some cores. */
    OK(texlet_format_payload_bytes(format, SIDE, SIDE, LEVELS, &size));
    OK(texlet_texture_init_levels(&texture, format, SIDE, SIDE, LEVELS, noise() + (index % 7 == 0),
                                  size));
    OK(texlet_texture_set_color_space(&texture, way >> 3 & 1));
    if (index % 13 == 0) {
        OK(texlet_texture_set_transform(&texture, &turned));
    }
    OK(texlet_sampler_set_wrap(&sampler, way & 3, way & 3));
    OK(texlet_sampler_set_border(&sampler, border));
    OK(texlet_sampler_set_origin(&sampler, index % 4 == 0));
    OK(texlet_sampler_set_bias(&sampler, index % 8 == 1 ? 0.75F : 0));
    paint.sampler = &sampler;
    paint.opacity = index % 9 == 2 ? 150 : 255;
    paint.dither = index % 17 == 0;
    paint.blend = index % 10 == 3 ? index / 10 % 4 : TEXLET_BLEND_OVER;
    paint.recolor[3] = index % 14 == 5 ? 99 : 0;
    paint.alpha_cutoff = index % 19 == 7 ? 99 : 0;

    /* A bent sweep from before the image to past it. */
    OK(texlet_remap_grid_size(REMAP_WIDTH, REMAP_HEIGHT, table.spacing, grid));
    table.point_count = (size_t)grid[0] * grid[1];
    for (uint32_t at = 0; at < table.point_count; at++) {
        const int32_t x = (int32_t)(at % grid[0] * table.spacing);
        const int32_t y = (int32_t)(at / grid[0] * table.spacing);
        points[at][0] = x * 1111 + y * 3001 - ONE / 5;
        points[at][1] = x * (x + 9) * 7 + y * 9973 - ONE / 30;
    }
    memcpy(output, noise() + 1, sizeof *output);
    OK(texlet_target_init(&target, paint.target, REMAP_WIDTH, REMAP_HEIGHT, output->pixels,
                          sizeof output->pixels));
    if (index % 6 == 1) {
        const texlet_rect face = {0, -5, REMAP_WIDTH, REMAP_WIDTH};
        OK(texlet_target_set_rounded_clip(&target, face, 20));
    }
    OK(texlet_remap_init(&remap, &texture, &paint, &table));
    OK(texlet_remap_render(&remap, &target));
    CHECK(memcmp(output->pixels, noise() + 1, sizeof output->pixels) != 0);
    OK(texlet_texture_read_bytes(&texture, &sampler, points[0], REMAP_READS, 0, output->bytes[0]));
    OK(texlet_texture_sample_level(&texture, &sampler, 0.3F, 0.71F, 0.6F, output->color));
}
