/* Every scene of LVGL's `render` demo looks the same with texlet and without. */
#include <string.h>

#include "demos/render/lv_demo_render.h"
#include "screen.h"

/* The filters differ most at an edge from black to white. */
enum { AT_FULL_CONTRAST = 64 };

static uint8_t frames[2][DEMO_HEIGHT][DEMO_WIDTH][3];
static renderer drawing;

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    memcpy(frames[drawing][area->y1], pixels, 3 * lv_area_get_size(area));
    lv_display_flush_ready(display);
}

void test_render_demo(void) {
    for (lv_demo_render_scene_t id = 0; id < LV_DEMO_RENDER_SCENE_NUM; id++) {
        for (int is_faded = 0; is_faded < 2; is_faded++) {
            CASE("demo %s, faded %d", lv_demo_render_get_scene_name(id), is_faded);
            for (drawing = BY_LVGL; drawing <= BY_TEXLET; drawing++) {
                open_display(DEMO_WIDTH, DEMO_HEIGHT, 34, LV_COLOR_FORMAT_RGB888, drawing);
                lv_display_set_flush_cb(lv_display_get_default(), flush);
                lv_demo_render(id, is_faded ? LV_OPA_50 : LV_OPA_COVER);
                lv_refr_now(NULL);
            }
            const lv_point_t size = {DEMO_WIDTH, DEMO_HEIGHT};
            const uint8_t *ours = frames[BY_TEXLET][0][0], *theirs = frames[BY_LVGL][0][0];
            CHECK_AT_MOST(difference_of(ours, theirs, size, 1), AT_FULL_CONTRAST);
        }
    }
}
