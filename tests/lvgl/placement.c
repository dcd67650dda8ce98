/* An image fills the box that it was asked to, and moves with no jump and nothing left behind. */
#include <stdlib.h>

#include "screen.h"

static picture block;
static image stored;
static frame before, after;

/* A white block on black, so that a pixel's value is its coverage. */
static scene white_block(int32_t width, int32_t height) {
    paint_white(&block, width, height);
    store(&block, LV_COLOR_FORMAT_RGB565, 0, &stored);
    return (scene){
        .source = &stored.source, .screen_format = LV_COLOR_FORMAT_RGB888, .strip_rows = 16};
}

static void check_fills(const frame *shown, lv_area_t box) {
    int worst = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const bool is_inside = x >= box.x1 && x <= box.x2 && y >= box.y1 && y <= box.y2;
            worst = LV_MAX(worst, abs(shown->pixels[y][x][1] - 255 * is_inside));
        }
    }
    CHECK_AT_MOST(worst, 0);
}

static void test_boxes(void) {
    CASE("8x8 magnified 16 times");
    scene scene = white_block(8, 8);
    scene.scale_x = scene.scale_y = 16 * LV_SCALE_NONE;
    show(&scene, BY_TEXLET, &after);
    check_fills(&after, (lv_area_t){8, 8, 135, 135});

    /* In 256ths, none of these scales is exact. */
    static const lv_image_align_t fits[] = {LV_IMAGE_ALIGN_STRETCH, LV_IMAGE_ALIGN_CONTAIN};
    for (int at = 0; at < 4; at++) {
        CASE("fit %d", at);
        const lv_point_t size = at < 2 ? (lv_point_t){7, 7} : (lv_point_t){600, 6};
        scene = white_block(size.x, size.y);
        lv_obj_t *widget = open_scene(&scene, BY_TEXLET);
        const lv_area_t box = {10, 20, 109, at == 0 ? 96 : at == 1 ? 119 : 20};
        lv_obj_align(widget, LV_ALIGN_TOP_LEFT, box.x1, box.y1);
        lv_obj_set_size(widget, lv_area_get_width(&box), lv_area_get_height(&box));
        lv_image_set_inner_align(widget, fits[at % 2]);
        refresh(&after);
        check_fills(&after, box);
    }
}

/* The ramp is its own mirror image but for a swap of black and white, so this finds its middle. */
static void test_middle(void) {
    CASE("the middle of a stretched ramp");
    scene scene = white_block(8, 8);
    for (int at = 0; at < 64; at++) {
        block.texels[at][1] = at % 8 < 4 ? 0 : 255;
        block.texels[at][2] = at / 8 < 4 ? 0 : 255;
    }
    store(&block, LV_COLOR_FORMAT_ARGB8888, 0, &stored);
    scene.scale_x = scene.scale_y = 16 * LV_SCALE_NONE;
    show(&scene, BY_TEXLET, &after);
    const uint8_t *first = after.pixels[SIDE / 2 - 1][SIDE / 2 - 1];
    const uint8_t *second = after.pixels[SIDE / 2][SIDE / 2];
    CHECK_AT_MOST(abs(first[1] + second[1] - 255), 2);
    CHECK_AT_MOST(abs(first[2] + second[2] - 255), 2);
}

static void test_magnified_hand(void) {
    scene scene = white_block(4, 40);
    scene.scale_x = scene.scale_y = 2 * LV_SCALE_NONE;
    for (scene.rotation = 0; scene.rotation < 3600;
         scene.rotation += 300 + (scene.rotation > 1700)) {
        CASE("a 4x40 hand at 2x and %d", (int)scene.rotation);
        show(&scene, BY_TEXLET, &after);
        const ink ink = ink_of(&after);
        CHECK_AT_MOST(abs(ink.area - 64000), 200);
        CHECK_AT_MOST(abs(ink.middle.x - 50 * SIDE) + abs(ink.middle.y - 50 * SIDE), 4);
    }
}

static void zoom_image(lv_obj_t *widget, int32_t step) { lv_image_set_scale(widget, 256 + step); }

static void turn_image(lv_obj_t *widget, int32_t step) { lv_image_set_rotation(widget, step); }

static void turn_past_a_quarter(lv_obj_t *widget, int32_t step) { turn_image(widget, 900 + step); }

static void zoom_widget(lv_obj_t *widget, int32_t step) {
    lv_obj_set_style_transform_scale(widget, 256 + step, 0);
}

static void turn_widget(lv_obj_t *widget, int32_t step) {
    lv_obj_set_style_transform_rotation(widget, 2 * step, 0);
}

static void turn_quickly(lv_obj_t *widget, int32_t step) { turn_image(widget, 437 * step); }

/* In a step, the two edges at a corner move by a fifth of a pixel between them. */
static void test_motion(void) {
    static void (*const motions[])(lv_obj_t *, int32_t) = {
        zoom_image, turn_image, turn_past_a_quarter, zoom_widget, turn_widget, turn_quickly};
    const scene scene = white_block(60, 40);
    for (size_t at = 0; at < sizeof motions / sizeof *motions; at++) {
        lv_obj_t *widget = open_scene(&scene, BY_TEXLET);
        lv_obj_set_style_transform_pivot_x(widget, LV_PCT(50), 0);
        lv_obj_set_style_transform_pivot_y(widget, LV_PCT(50), 0);
        for (int32_t step = -10; step <= 10; step++) {
            CASE("motion %d, step %d", (int)at, (int)step);
            before = after;
            motions[at](widget, step);
            refresh(&after);
            check_nothing_is_stale(&after);
            if (step > -10 && motions[at] != turn_quickly) {
                CHECK(difference(&before, &after) > 0);
                CHECK_AT_MOST(difference(&before, &after), 255 / 5);
            }
        }
    }
}

static lv_area_t last_invalid;

static void round_to_eight(lv_event_t *event) {
    lv_area_t *area = lv_event_get_param(event);
    last_invalid = *area;
    area->x1 &= ~7;
    area->x2 |= 7;
}

static void check_is_rounded(lv_event_t *event) {
    const lv_area_t *area = lv_event_get_param(event);
    CHECK(area->x1 % 8 == 0 && area->x2 % 8 == 7);
}

static void test_invalid_areas(void) {
    CASE("a driver that rounds areas");
    scene scene = white_block(20, 20);
    scene.rotation = 100;
    lv_obj_t *widget = open_scene(&scene, BY_TEXLET);
    lv_display_t *display = lv_display_get_default();
    lv_display_add_event_cb(display, round_to_eight, LV_EVENT_INVALIDATE_AREA, NULL);
    lv_display_add_event_cb(display, check_is_rounded, LV_EVENT_FLUSH_START, NULL);
    refresh(&after);
    lv_image_set_rotation(widget, 200);
    refresh(&after);

    CASE("only an area that touches a transform grows");
    const lv_area_t near = {70, 70, 79, 79}, far = {10, 10, 19, 19};
    lv_obj_invalidate_area(lv_screen_active(), &near);
    CHECK(last_invalid.y1 < near.y1);
    lv_obj_invalidate_area(lv_screen_active(), &far);
    CHECK(last_invalid.y1 == far.y1);
    lv_screen_load(lv_obj_create(NULL));
    lv_obj_invalidate_area(lv_screen_active(), &near);
    CHECK(last_invalid.y1 == near.y1);
}

void test_placement(void) {
    test_boxes();
    test_middle();
    test_magnified_hand();
    test_motion();
    test_invalid_areas();
}
