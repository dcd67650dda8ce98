/* The helper for a flush callback gives what LVGL's own rotation and swap do. */
#include <string.h>

#include "lvgl_private.h"
#include "screen.h"

enum { WIDTH = 70, HEIGHT = 41, MOST_BYTES = 4 * WIDTH * HEIGHT };

static picture card;
static image stored;
static _Alignas(4) uint8_t by_texlet[MOST_BYTES], by_lvgl[MOST_BYTES];
static const texlet_target_format *panel_format;
static int flushes;

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    lv_area_t place = {0}, expected = *area;
    CHECK(texlet_lvgl_rotate_for_panel(display, area, pixels, panel_format, by_texlet,
                                       sizeof by_texlet, &place) == TEXLET_OK);
    lv_display_rotate_area(display, &expected);
    CHECK(lv_area_is_equal(&place, &expected));

    const lv_color_format_t format = lv_display_get_color_format(display);
    const int32_t size = lv_color_format_get_size(format);
    const int32_t width = lv_area_get_width(area), height = lv_area_get_height(area);
    int32_t stride = width * size;
    if (display->render_mode == LV_DISPLAY_RENDER_MODE_DIRECT) {
        stride = (int32_t)lv_display_get_buf_active(display)->header.stride;
        pixels += area->y1 * stride + area->x1 * size;
    }
    for (int32_t y = 0; y < height; y++) {
        memcpy(by_lvgl + y * width * size, pixels + y * stride, width * size);
    }
    lv_draw_sw_rotate(pixels, by_lvgl, width, height, stride, lv_area_get_width(&place) * size,
                      lv_display_get_rotation(display), format);
    if (panel_format == &texlet_target_rgb565_be) {
        lv_draw_sw_rgb565_swap(by_lvgl, width * height);
    }
    CHECK(memcmp(by_texlet, by_lvgl, width * height * size) == 0);
    flushes++;
    lv_display_flush_ready(display);
}

static void test_rotations(lv_color_format_t format, const texlet_target_format *panel) {
    panel_format = panel;
    for (int at = 0; at < 8; at++) {
        CASE("flushing format %d, case %d", format, at);
        const bool is_direct = at >= 4;
        lv_obj_t *screen = open_display(WIDTH, HEIGHT, is_direct ? HEIGHT : 9, format, BY_LVGL);
        lv_display_t *display = lv_display_get_default();
        if (is_direct) {
            lv_display_set_render_mode(display, LV_DISPLAY_RENDER_MODE_DIRECT);
        }
        lv_display_set_rotation(display, (lv_display_rotation_t)(at % 4));
        lv_display_set_flush_cb(display, flush);
        lv_image_set_src(lv_image_create(screen), &stored.source);
        flushes = 0;
        lv_refr_now(NULL);
        lv_obj_invalidate_area(screen, &(lv_area_t){3, 5, 29, 18});
        lv_refr_now(NULL);
        CHECK(flushes >= 2);
    }
}

static void test_refusals(void) {
    CASE("flush refusals");
    open_display(WIDTH, HEIGHT, 9, LV_COLOR_FORMAT_RGB565, BY_LVGL);
    lv_display_t *display = lv_display_get_default();
    const lv_area_t area = {0, 0, 9, 9};
    const texlet_target_format *panel = &texlet_target_rgb565;
    lv_area_t place = {0};
    CHECK(texlet_lvgl_rotate_for_panel(NULL, &area, by_lvgl, panel, by_texlet, 200, &place) ==
          TEXLET_ERROR_NULL_POINTER);
    CHECK(texlet_lvgl_rotate_for_panel(display, &area, by_lvgl, panel, by_texlet, 199, &place) ==
          TEXLET_ERROR_BUFFER_TOO_SHORT);
    CHECK(texlet_lvgl_rotate_for_panel(display, &area, by_texlet, panel, by_texlet, 200, &place) ==
          TEXLET_ERROR_OVERLAP);
    lv_display_set_color_format(display, LV_COLOR_FORMAT_I1);
    CHECK(texlet_lvgl_rotate_for_panel(display, &area, by_lvgl, panel, by_texlet, 200, &place) ==
          TEXLET_ERROR_TARGET_MISMATCH);
    CHECK(place.x2 == 0);
}

void test_flush(void) {
    paint_card(&card, false);
    store(&card, LV_COLOR_FORMAT_RGB888, 0, &stored);
    test_rotations(LV_COLOR_FORMAT_RGB565, &texlet_target_rgb565);
    test_rotations(LV_COLOR_FORMAT_RGB565, &texlet_target_rgb565_be);
    test_rotations(LV_COLOR_FORMAT_RGB888, &texlet_target_bgr8);
    test_rotations(LV_COLOR_FORMAT_ARGB8888, &texlet_target_bgra8);
    test_refusals();
}
