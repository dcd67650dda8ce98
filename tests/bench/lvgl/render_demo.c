/* The scenes of LVGL's own `render` demo, opaque and faded to half. */
#include "costs.h"
#include "demos/render/lv_demo_render.h"

void count_render_demo(void) {
    for (lv_demo_render_scene_t id = 0; id < LV_DEMO_RENDER_SCENE_NUM; id++) {
        for (int is_faded = 0; is_faded < 2; is_faded++) {
            uint32_t counts[2];
            for (renderer by = BY_LVGL; by <= BY_TEXLET; by++) {
                lv_obj_t *screen = open_display(DEMO_WIDTH, DEMO_HEIGHT, DEMO_HEIGHT / 8,
                                                LV_COLOR_FORMAT_RGB565, by);
                lv_demo_render(id, is_faded ? LV_OPA_50 : LV_OPA_COVER);
                counts[by] = count_refresh(screen, by);
            }
            CASE("demo-%s%s", lv_demo_render_get_scene_name(id), is_faded ? "-faded" : "");
            report(case_name, counts, DEMO_WIDTH * DEMO_HEIGHT, with_allowance(counts[BY_LVGL]));
        }
    }
}
