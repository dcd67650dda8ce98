/* One LVGL screen, drawn without texlet and then with it. */
#include <string.h>

#include "boat.h"
#include "face.h"
#include "minute.h"
#include "panel.h"
#include "second.h"
#include "texlet_lvgl.h"

enum { WIDTH = 150, HEIGHT = 110, STRIP_ROWS = 22 };

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    const size_t row_bytes = lv_area_get_width(area) * sizeof(uint16_t);
    for (int32_t y = area->y1; y <= area->y2; y++, pixels += row_bytes) {
        memcpy(&panel[y][area->x1], pixels, row_bytes);
    }
    lv_display_flush_ready(display);
}

static void add_image(const lv_image_dsc_t *source, lv_point_t middle, int32_t degrees,
                      uint32_t scale) {
    lv_obj_t *image = lv_image_create(lv_screen_active());
    lv_image_set_src(image, source);
    lv_obj_set_pos(image, middle.x - source->header.w / 2, middle.y - source->header.h / 2);
    lv_image_set_rotation(image, 10 * degrees);
    lv_image_set_scale(image, scale);
}

static void add_label(const char *text, lv_point_t corner, int32_t degrees) {
    lv_obj_t *label = lv_label_create(lv_screen_active());
    lv_label_set_text(label, text);
    lv_obj_set_pos(label, corner.x, corner.y);
    lv_obj_set_style_text_color(label, lv_color_white(), 0);
    lv_obj_set_style_transform_rotation(label, 10 * degrees, 0);
}

static void show(const char *title) {
    static const lv_image_dsc_t boat = BOAT_LV_IMAGE, face = FACE_LV_IMAGE;
    static const lv_image_dsc_t minute = MINUTE_LV_IMAGE, second = SECOND_LV_IMAGE;
    static uint32_t strip[WIDTH * STRIP_ROWS / 2];
    lv_display_t *display = lv_display_create(WIDTH, HEIGHT);
    lv_display_set_buffers(display, strip, NULL, sizeof strip, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);
    lv_obj_remove_flag(lv_screen_active(), LV_OBJ_FLAG_SCROLLABLE);
    lv_obj_set_style_bg_color(lv_screen_active(), lv_color_hex(0x182848), 0);
    lv_obj_set_style_bg_opa(lv_screen_active(), LV_OPA_COVER, 0);

    add_label(title, (lv_point_t){4, 2}, 0);
    add_image(&boat, (lv_point_t){40, 58}, 12, LV_SCALE_NONE);
    add_image(&face, (lv_point_t){114, 46}, 340, 150);
    add_image(&minute, (lv_point_t){100, 99}, 83, LV_SCALE_NONE);
    add_image(&second, (lv_point_t){81, 66}, 6, 180);
    add_label("21.5 km", (lv_point_t){88, 80}, -8);
    lv_refr_now(display);
    panel_save(WIDTH, HEIGHT);
}

int main(void) {
    lv_init();
    show("LVGL alone");
    lv_deinit();

    lv_init();
    if (texlet_lvgl_init() != TEXLET_OK) {
        return 1;
    }
    show("With texlet");
    return 0;
}
