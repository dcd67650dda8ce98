/* Every kind of image and screen gives LVGL's picture. */
#include <string.h>

#include "lvgl_private.h"
#include "screen.h"

static picture card;
static image stored, twin;

static const scene turned = {.source = &stored.source,
                             .rotation = 1234,
                             .scale_x = 500,
                             .scale_y = 380,
                             .background = 0x203040,
                             .strip_rows = 20};

static void fade(lv_obj_t *widget) { lv_obj_set_style_image_opa(widget, 100, 0); }

static void fade_in_a_layer(lv_obj_t *widget) { lv_obj_set_style_opa_layered(widget, 150, 0); }

static void test_lvgl_formats(void) {
    static const lv_color_format_t formats[] = {
        LV_COLOR_FORMAT_RGB565,   LV_COLOR_FORMAT_RGB565_SWAPPED,
        LV_COLOR_FORMAT_RGB888,   LV_COLOR_FORMAT_XRGB8888,
        LV_COLOR_FORMAT_ARGB8888, LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED,
        LV_COLOR_FORMAT_RGB565A8, LV_COLOR_FORMAT_L8,
        LV_COLOR_FORMAT_AL88,     LV_COLOR_FORMAT_A8};
    enum { SCREEN_FORMATS = 5 };
    paint_card(&card, true);
    for (size_t at = 0; at < sizeof formats / sizeof *formats; at++) {
        CASE("image format %d", formats[at]);
        scene scene = turned;
        store(&card, formats[at], 0, &stored);
        check_alike(&scene, ALIKE);
        stored.source.header.stride = 0;
        show(&scene, BY_TEXLET, &theirs);
        CHECK(difference(&ours, &theirs) == 0);
        store(&card, formats[at], 12, &stored);
        show(&scene, BY_TEXLET, &theirs);
        CHECK(difference(&ours, &theirs) == 0);
    }

    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &stored);
    scene scene = turned;
    for (size_t at = 0; at < SCREEN_FORMATS; at++) {
        CASE("screen format %d", formats[at]);
        scene.screen_format = formats[at];
        check_alike(&scene, ALIKE);
    }
    void (*const styles[])(lv_obj_t *) = {fade, fade_in_a_layer, sharpen};
    store(&card, LV_COLOR_FORMAT_RGB565, 0, &stored);
    scene = turned;
    for (size_t at = 0; at < sizeof styles / sizeof *styles; at++) {
        CASE("style %d", (int)at);
        scene.adjust = styles[at];
        check_alike(&scene, ALIKE);
    }
}

/* LVGL cannot turn `scene`'s image, so compare with an ARGB8888 image of the same texels. */
static void check_against_twin(scene scene) {
    static frame direct;
    store_twin(&stored.texture, &twin);
    for (int is_upright = 0; is_upright < 2; is_upright++) {
        scene.rotation = is_upright ? 0 : scene.rotation;
        show(&scene, BY_TEXLET, &direct);
        const texlet_texture *texture = scene.texture;
        scene.texture = NULL;
        scene.source = &twin.source;
        check_alike(&scene, ALIKE);
        CHECK(difference(&direct, &ours) <= ONE_STEP);
        scene.texture = texture;
        scene.source = &stored.source;
    }
}

static void test_palettes(void) {
    for (int is_i8 = 0; is_i8 < 2; is_i8++) {
        CASE("I%d", is_i8 ? 8 : 4);
        const lv_color_format_t format = is_i8 ? LV_COLOR_FORMAT_I8 : LV_COLOR_FORMAT_I4;
        store(&card, format, 0, &stored);
        CHECK(texlet_texture_init(&stored.texture, is_i8 ? &texlet_format_i8 : &texlet_format_i4,
                                  card.width, card.height, stored.bytes,
                                  stored.source.data_size) == TEXLET_OK);
        check_against_twin(turned);
        show(&turned, BY_TEXLET, &ours);
        store(&card, format, 3, &stored);
        show(&turned, BY_TEXLET, &theirs);
        CHECK(difference(&ours, &theirs) == 0);
    }
}

static size_t most_heap_used(void) {
    lv_mem_monitor_t heap;
    lv_mem_monitor(&heap);
    return heap.max_used;
}

static void test_blocks(void) {
    for (int is_bc3 = 0; is_bc3 < 2; is_bc3++) {
        CASE("BC%d", is_bc3 ? 3 : 1);
        store_blocks(&card, is_bc3 ? &texlet_format_bc3 : &texlet_format_bc1, &stored);
        scene blocks = turned;
        blocks.texture = &stored.texture;
        check_against_twin(blocks);

        /* Untransformed, it is drawn in place too: the twin takes no less of the heap. */
        show(&(scene){.texture = &stored.texture}, BY_TEXLET, &ours);
        const size_t used = most_heap_used();
        show(&(scene){.source = &twin.source}, BY_TEXLET, &theirs);
        CHECK(difference(&ours, &theirs) <= ONE_STEP);
        /* With threads, the peak depends on how soon each task ends. */
        CHECK(used <= most_heap_used() || LV_USE_OS);
    }
}

/* Squares of one texel, shrunk to a quarter, turn grey only if the levels are read. */
static void test_mips_and_color_space(void) {
    CASE("mips");
    texlet_checkerboard board = texlet_checkerboard_default(32, 32);
    CHECK(texlet_texture_init_checkerboard(&stored.texture, &board, stored.bytes,
                                           sizeof stored.bytes, NULL) == TEXLET_OK);
    show(&(scene){.texture = &stored.texture, .scale_x = 64, .scale_y = 64}, BY_TEXLET, &ours);
    CHECK(LV_ABS(ours.pixels[SIDE / 2][SIDE / 2][1] - 188) <= ONE_STEP);

    CASE("colour spaces");
    /* A pixel then takes three quarters of a white texel, and a quarter of a black one. */
    const scene doubled = {.texture = &stored.texture, .scale_x = 512};
    show(&doubled, BY_TEXLET, &ours);
    CHECK(LV_ABS(ours.pixels[SIDE / 2][SIDE / 2 + 2][1] - 191) <= ONE_STEP);
    open_scene(&doubled, BY_TEXLET);
    CHECK(texlet_lvgl_init_with(&texlet_pipeline_all, TEXLET_COLOR_SRGB) == TEXLET_OK);
    CHECK(lv_draw_get_unit_count() == 2);
    refresh(&ours);
    CHECK(LV_ABS(ours.pixels[SIDE / 2][SIDE / 2 + 2][1] - 225) <= ONE_STEP);
}

/* LVGL draws the unturned image, and ignores the flag. */
static void test_premultiplied_flag(void) {
    CASE("the premultiplied flag");
    store(&card, LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED, 0, &stored);
    stored.source.header.cf = LV_COLOR_FORMAT_ARGB8888;
    stored.source.header.flags = LV_IMAGE_FLAGS_PREMULTIPLIED;
    scene scene = {.source = &stored.source, .screen_format = LV_COLOR_FORMAT_RGB888};
    show(&scene, BY_TEXLET, &theirs);
    scene.rotation = 1;
    show(&scene, BY_TEXLET, &ours);
    CHECK_AT_MOST(difference(&ours, &theirs), 16);
}

void test_formats(void) {
    test_lvgl_formats();
    test_premultiplied_flag();
    test_palettes();
    test_blocks();
    test_mips_and_color_space();
}
