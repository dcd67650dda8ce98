/* Each way in which floats and structs cross the interface by value. Every field differs, so the
 * C compiler and Rust must agree on every register and stack slot. */
#include "suite.h"

static int is_rect(texlet_rect rect, int32_t x, int32_t y, uint32_t width, uint32_t height) {
    return rect.x == x && rect.y == y && rect.width == width && rect.height == height;
}

/* One, two and four words come back in registers on some CPUs, and through memory on others. */
static void small_structs(void) {
    const texlet_cube_id five = {5}, nine = {9};
    CHECK(texlet_cube_id_resolve(five, nine).number == 5);
    CHECK(texlet_cube_id_resolve(texlet_cube_id_environment, nine).number == 9);

    const texlet_angle angle = texlet_radians(-1.25F);
    CHECK(angle.value == -1.25F && angle.unit == TEXLET_RADIANS);

    /* The second rectangle does not fit in the registers that the first leaves. */
    const texlet_rect first = {-3, 5, 20, 31}, second = {7, -11, 43, 29};
    CHECK(is_rect(texlet_rect_intersection(first, second), 7, 5, 10, 13));
    CHECK(is_rect(texlet_rect_union(first, second), -3, -11, 53, 47));
}

/* A hidden pointer to the result moves the arguments along. */
static void large_results(void) {
    const texlet_sprite sprite = texlet_sprite_centered(&texlet_texture_blank, 2.5F, -7.75F);
    CHECK(sprite.position[0] == 2.5F && sprite.position[1] == -7.75F && sprite.scale[1] == 1);

    const texlet_checkerboard board = texlet_checkerboard_default(48, 6);
    CHECK(board.size == 48 && board.squares == 6);
}

static void struct_between_pointers(void) {
    enum { WIDTH = 8, HEIGHT = 6 };
    uint8_t pixels[HEIGHT][WIDTH] = {{0}};
    const uint8_t white[4] = {255, 255, 255, 255};
    const texlet_rect clip = {2, 0, 5, 4}, rect = {1, 3, 4, 2};
    texlet_target target;
    OK(texlet_target_init(&target, &texlet_target_l8, WIDTH, HEIGHT, pixels, sizeof pixels));
    OK(texlet_target_set_clip(&target, clip));
    OK(texlet_target_fill(&target, rect, white));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            CHECK(pixels[y][x] == (y == 3 && x >= 2 && x < 5 ? 255 : 0));
        }
    }
}

/* Red rises with u and green with v. The second call has more arguments than registers. */
static void floats_between_pointers(void) {
    static const uint8_t texels[] = {0, 0, 255, 0, 0, 255, 255, 255};
    const float tiny[2] = {0.01F, 0};
    const texlet_sampler *sampler = &texlet_sampler_bilinear;
    texlet_texture texture;
    float rgba[4];
    OK(texlet_texture_init(&texture, &texlet_format_rg8, 2, 2, texels, sizeof texels));
    OK(texlet_texture_set_color_space(&texture, TEXLET_COLOR_LINEAR));
    OK(texlet_texture_sample_level(&texture, sampler, 0.375F, 0.625F, 0, rgba));
    CHECK(is_near(rgba, 0.25F, 0.75F, 0, 1));
    OK(texlet_texture_sample_grad(&texture, sampler, 0.625F, 0.5F, tiny, tiny, rgba));
    CHECK(is_near(rgba, 0.75F, 0.5F, 0, 1));
}

void test_by_value(void) {
    small_structs();
    large_results();
    struct_between_pointers();
    floats_between_pointers();
}
