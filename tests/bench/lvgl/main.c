#include "board.h"
#include "costs.h"
#include "stack.h"

enum { STACK_WORDS = 4096 };
static uint32_t deepest_stack[2];

static void discard(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    LV_UNUSED(area);
    LV_UNUSED(pixels);
    lv_display_flush_ready(display);
}

uint32_t count_refresh(lv_obj_t *widget, renderer renderer) {
    lv_display_set_flush_cb(lv_display_get_default(), discard);
    lv_refr_now(NULL);
    lv_obj_invalidate(widget);
    const volatile uint32_t *top = stack_paint(STACK_WORDS);
    board_count_start();
    lv_refr_now(NULL);
    const uint32_t count = board_count_stop();
    const uint32_t depth = 4 * (uint32_t)(top - stack_deepest(top, STACK_WORDS));
    deepest_stack[renderer] = LV_MAX(deepest_stack[renderer], depth);
    return count;
}

void report(const char *name, const uint32_t counts[2], uint32_t pixels, uint32_t limit) {
    board_printf("%s\t%lu\t%lu\t%lu\t%lu\n", name, (unsigned long)counts[BY_LVGL],
                 (unsigned long)counts[BY_TEXLET], (unsigned long)pixels, (unsigned long)limit);
}

int main(void) {
    count_cells();
    count_widgets();
    count_flushes();
    count_screens();
    count_render_demo();
    report("stack", deepest_stack, 0, 0);
    return failures != 0;
}
