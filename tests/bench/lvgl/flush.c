/* Turning a strip for the panel, beside LVGL's own rotation followed by its swap. */
#include "board.h"
#include "costs.h"
#include "lvgl_private.h"

enum { WIDTH = 240, ROWS = 24 };
/* What checking the arguments may add, where the helper leaves the work to LVGL. */
enum { CHECKS = 800 };

static const struct {
    const char *name;
    lv_color_format_t format;
    const texlet_target_format *panel;
    lv_display_rotation_t rotation;
} rows[] = {
    {"flush-quarter", LV_COLOR_FORMAT_RGB565, &texlet_target_rgb565, LV_DISPLAY_ROTATION_90},
    {"flush-quarter-swap", LV_COLOR_FORMAT_RGB565, &texlet_target_rgb565_be,
     LV_DISPLAY_ROTATION_270},
    {"flush-half-swap", LV_COLOR_FORMAT_RGB565, &texlet_target_rgb565_be, LV_DISPLAY_ROTATION_180},
    {"flush-swap", LV_COLOR_FORMAT_RGB565, &texlet_target_rgb565_be, LV_DISPLAY_ROTATION_0},
    {"flush-quarter-24", LV_COLOR_FORMAT_RGB888, &texlet_target_bgr8, LV_DISPLAY_ROTATION_90},
    {"flush-quarter-32", LV_COLOR_FORMAT_XRGB8888, &texlet_target_bgrx8, LV_DISPLAY_ROTATION_90},
};

void count_flushes(void) {
    static _Alignas(4) uint8_t turned[4 * WIDTH * ROWS];
    for (size_t at = 0; at < sizeof rows / sizeof *rows; at++) {
        const lv_color_format_t format = rows[at].format;
        const uint8_t *strip = paint_art(PHOTO, WIDTH, ROWS, format)->data;
        open_display(WIDTH, WIDTH, ROWS, format, BY_LVGL);
        lv_display_t *display = lv_display_get_default();
        lv_display_set_rotation(display, rows[at].rotation);
        const lv_area_t area = {0, 0, WIDTH - 1, ROWS - 1};
        const int32_t size = lv_color_format_get_size(format);
        lv_area_t place;
        uint32_t counts[2];

        board_count_start();
        const texlet_status status = texlet_lvgl_rotate_for_panel(
            display, &area, strip, rows[at].panel, turned, sizeof turned, &place);
        counts[BY_TEXLET] = board_count_stop();
        CHECK(status == TEXLET_OK);

        board_count_start();
        lv_draw_sw_rotate(strip, turned, WIDTH, ROWS, WIDTH * size,
                          lv_area_get_width(&place) * size, rows[at].rotation, format);
        if (rows[at].panel == &texlet_target_rgb565_be) {
            lv_draw_sw_rgb565_swap(turned, WIDTH * ROWS);
        }
        counts[BY_LVGL] = board_count_stop();
        report(rows[at].name, counts, WIDTH * ROWS, counts[BY_LVGL] + CHECKS);
    }
}
