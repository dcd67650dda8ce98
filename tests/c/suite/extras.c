/* Edges, matrices, effects, rounded clips, the area filter and constant samplers. */
#include "suite.h"

enum { SIDE = 8 };
static uint8_t pixels[SIDE * SIDE][3];
static texlet_target target;
static texlet_texture image;
static texlet_draw draw;

/* Clears the target to one grey, and renders the draw. */
static void render_over(uint8_t grey) {
    memset(pixels, grey, sizeof pixels);
    OK(texlet_draw_render(&draw, &target));
}

static int pixel_is(int x, int y, int red, int green, int blue) {
    const uint8_t *pixel = pixels[y * SIDE + x];
    return pixel[0] == red && pixel[1] == green && pixel[2] == blue;
}

static void set_image(uint32_t width, const uint8_t *rgba) {
    OK(texlet_texture_init(&image, &texlet_format_rgba8, width, 1, rgba, 4 * (size_t)width));
    OK(texlet_texture_set_color_space(&image, TEXLET_COLOR_LINEAR));
}

static void shapes(void) {
    static const uint8_t texels[8] = {200, 200, 200, 255, 100, 100, 100, 255};
    const texlet_paint paint = texlet_paint_default(&texlet_target_rgb8);
    const texlet_rect second = {1, 0, 1, 1};
    const float matrix[6] = {4, 0, 0.75F, 0, 4, 1};
    const float corners[8] = {0.75F, -9, 4, -7, 4, 7, 0.75F, 9};
    const float crossed[8] = {0, 0, 8, 0, 0, 8, 8, 8};
    texlet_sprite sprite = texlet_sprite_at(0.75F, 0);
    set_image(2, texels);

    OK(texlet_draw_init_hard_sprite(&draw, &image, &paint, &sprite));
    render_over(0);
    CHECK(pixel_is(0, 0, 0, 0, 0) && pixel_is(2, 0, 100, 100, 100));
    OK(texlet_draw_init_matrix_sprite(&draw, &image, &paint, matrix, &second));
    render_over(0);
    CHECK(pixel_is(0, 1, 25, 25, 25) && pixel_is(4, 4, 75, 75, 75) && pixel_is(2, 5, 0, 0, 0));
    OK(texlet_draw_init_hard_matrix_sprite(&draw, &image, &paint, matrix, NULL));
    render_over(0);
    CHECK(pixel_is(0, 1, 0, 0, 0) && pixel_is(1, 1, 200, 200, 200));
    OK(texlet_draw_init_smooth_quad(&draw, &image, &paint, corners));
    render_over(0);
    CHECK(pixel_is(0, 0, 50, 50, 50));
    REFUSED(QUAD_CROSSED, draw, texlet_draw_init_quad(&draw, &image, &paint, crossed));
    REFUSED(QUAD_CROSSED, draw, texlet_draw_init_smooth_quad(&draw, &image, &paint, crossed));
    REFUSED(NULL_POINTER, draw, texlet_draw_init_matrix_sprite(&draw, &image, &paint, NULL, NULL));

    sprite.position[0] = 0;
    sprite.scale[0] = 0.5F;
    OK(texlet_draw_init_area_sprite(&draw, &image, &paint, &sprite));
    render_over(0);
    CHECK(pixel_is(0, 0, 150, 150, 150));
    sprite.angle = texlet_degrees(10);
    REFUSED(NOT_UPRIGHT, draw, texlet_draw_init_area_sprite(&draw, &image, &paint, &sprite));
}

static void render_with(const texlet_paint *paint) {
    const texlet_sprite sprite = texlet_sprite_at(0, 0);
    OK(texlet_draw_init_sprite(&draw, &image, paint, &sprite));
    render_over(100);
}

static void effects(void) {
    static const uint8_t texels[8] = {51, 0, 255, 255, 9, 9, 9, 100};
    const texlet_paint plain = texlet_paint_default(&texlet_target_rgb8);
    texlet_paint paint = plain;
    set_image(2, texels);
    paint.blend = TEXLET_BLEND_ADD;
    render_with(&paint);
    CHECK(pixel_is(0, 0, 151, 100, 255));
    paint.blend = TEXLET_BLEND_MULTIPLY;
    render_with(&paint);
    CHECK(pixel_is(0, 0, 20, 0, 100));
    paint = plain;
    memcpy(paint.recolor, (const uint8_t[]){51, 200, 0, 51}, 4);
    paint.alpha_cutoff = 101;
    render_with(&paint);
    CHECK(pixel_is(0, 0, 51, 40, 204) && pixel_is(1, 0, 100, 100, 100));
}

static void rounded_clip(void) {
    const uint8_t white[4] = {255, 255, 255, 255};
    const texlet_rect whole = {0, 0, SIDE, SIDE};
    memset(pixels, 0, sizeof pixels);
    OK(texlet_target_set_rounded_clip(&target, whole, UINT32_MAX));
    OK(texlet_target_clear(&target, white));
    CHECK(pixel_is(0, 0, 0, 0, 0) && pixel_is(1, 0, 56, 56, 56) && pixel_is(3, 3, 255, 255, 255));
    OK(texlet_target_remove_rounded_clip(&target));
    OK(texlet_target_clear(&target, white));
    CHECK(pixel_is(0, 0, 255, 255, 255));
}

/* Whether two samplers have the same fields. The last byte of their modes is padding. */
static int are_alike(const texlet_sampler *first, const texlet_sampler *second) {
    return first->opaque == second->opaque &&
           memcmp(first->opaque_modes, second->opaque_modes, sizeof first->opaque_modes - 1) == 0 &&
           memcmp(first->opaque_levels, second->opaque_levels, 3 * sizeof(int32_t)) == 0;
}

static void constant_samplers(void) {
    static const texlet_sampler data =
        TEXLET_SAMPLER(TEXLET_WRAP_CLAMP, TEXLET_WRAP_CLAMP, TEXLET_FILTER_NEAREST,
                       TEXLET_FILTER_NEAREST, TEXLET_MIP_NONE, 1);
    static const texlet_sampler odd = TEXLET_SAMPLER_WITH(
        TEXLET_WRAP_MIRROR, TEXLET_WRAP_BORDER, TEXLET_FILTER_NEAREST, TEXLET_FILTER_LINEAR,
        TEXLET_MIP_NEAREST, 16, TEXLET_ORIGIN_BOTTOM_LEFT, 0x01020384, -1.5);
    const uint8_t border[4] = {1, 2, 3, 0x84};
    texlet_sampler made = texlet_sampler_default;
    OK(texlet_sampler_set_wrap(&made, TEXLET_WRAP_MIRROR, TEXLET_WRAP_BORDER));
    OK(texlet_sampler_set_filters(&made, TEXLET_FILTER_NEAREST, TEXLET_FILTER_LINEAR,
                                  TEXLET_MIP_NEAREST));
    OK(texlet_sampler_set_anisotropy(&made, 16));
    OK(texlet_sampler_set_origin(&made, TEXLET_ORIGIN_BOTTOM_LEFT));
    OK(texlet_sampler_set_border(&made, border));
    OK(texlet_sampler_set_bias(&made, -1.5F));
    CHECK(are_alike(&data, &texlet_sampler_data) && are_alike(&odd, &made) &&
          !are_alike(&odd, &data));
}

void test_extras(void) {
    OK(texlet_target_init(&target, &texlet_target_rgb8, SIDE, SIDE, pixels, sizeof pixels));
    shapes();
    effects();
    rounded_clip();
    constant_samplers();
}
