#include "screen.h"

#include <stdlib.h>
#include <string.h>

#include "board.h"
#include "lvgl_private.h"

char case_name[80];
int failures;
frame ours, theirs;

void check(bool holds, const char *condition, int line) {
    if (!holds) {
        board_printf("%s: line %d: %s\n", case_name, line, condition);
        failures++;
    }
}

void check_at_most(int value, int most, const char *what, int line) {
    if (value > most) {
        board_printf("%s: line %d: %s is %d, over %d\n", case_name, line, what, value, most);
        failures++;
    }
}

static frame panel;
static _Alignas(4) uint8_t buffer[SIDE * SIDE * 4];
static bool is_direct;

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    const lv_color_format_t format = lv_display_get_color_format(display);
    const int32_t size = lv_color_format_get_size(format);
    for (int32_t y = area->y1; y <= area->y2; y++) {
        const int32_t first =
            is_direct ? y * SIDE + area->x1 : (y - area->y1) * lv_area_get_width(area);
        const uint8_t *from = pixels + first * size;
        for (int32_t x = area->x1; x <= area->x2; x++, from += size) {
            uint8_t *to = panel.pixels[y][x];
            if (size == 2) {
                const int high = format == LV_COLOR_FORMAT_RGB565;
                const int word = from[high] << 8 | from[!high];
                to[0] = (uint8_t)((word >> 11) * 33 >> 2);
                to[1] = (uint8_t)((word >> 5 & 63) * 65 >> 4);
                to[2] = (uint8_t)((word & 31) * 33 >> 2);
            } else {
                to[0] = from[size == 1 ? 0 : 2];
                to[1] = from[size == 1 ? 0 : 1];
                to[2] = from[0];
            }
        }
    }
    /* A pixel that the next strip fails to paint will show. */
    if (!is_direct) {
        memset(pixels, 0x5A, lv_area_get_size(area) * size);
    }
    lv_display_flush_ready(display);
}

/* LVGL may never wake a draw thread that it gives work to just as the thread starts. */
static void await_draw_threads(void) {
#if LV_USE_OS
    const lv_draw_sw_unit_t *unit = (void *)LV_GLOBAL_DEFAULT()->draw_info.unit_head;
    for (int at = 0; at < LV_DRAW_SW_DRAW_UNIT_CNT; at++) {
        while (!unit->thread_dscs[at].inited) {
            sched_yield();
        }
    }
#endif
}

lv_obj_t *open_display(int32_t width, int32_t height, int32_t strip_rows, lv_color_format_t format,
                       renderer renderer) {
    if (lv_is_initialized()) {
        lv_deinit();
    }
    lv_init();
    await_draw_threads();
    if (renderer == BY_TEXLET) {
        CHECK(texlet_lvgl_init() == TEXLET_OK);
    }
    lv_display_t *display = lv_display_create(width, height);
    const uint32_t bytes = strip_rows * width * lv_color_format_get_size(format);
    CHECK(bytes <= sizeof buffer);
    lv_display_set_color_format(display, format);
    lv_display_set_buffers(display, buffer, NULL, bytes, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_obj_t *screen = lv_screen_active();
    lv_obj_remove_flag(screen, LV_OBJ_FLAG_SCROLLABLE);
    lv_obj_set_style_bg_color(screen, lv_color_hex(0x182848), 0);
    lv_obj_set_style_bg_opa(screen, LV_OPA_COVER, 0);
    return screen;
}

lv_obj_t *open_scene(const scene *scene, renderer renderer) {
    lv_obj_t *screen = open_display(
        SIDE, SIDE, scene->strip_rows ? scene->strip_rows : SIDE,
        scene->screen_format ? scene->screen_format : LV_COLOR_FORMAT_RGB565, renderer);
    lv_display_t *display = lv_display_get_default();
    is_direct = scene->is_direct;
    if (is_direct) {
        lv_display_set_render_mode(display, LV_DISPLAY_RENDER_MODE_DIRECT);
    }
    lv_display_set_flush_cb(display, flush);
    lv_obj_set_style_bg_color(screen, lv_color_hex(scene->background), 0);

    static lv_image_dsc_t wrapper;
    if (scene->texture) {
        CHECK(texlet_lvgl_image_init(&wrapper, scene->texture) == TEXLET_OK);
    }
    lv_obj_t *widget = lv_image_create(screen);
    lv_image_set_src(widget, scene->texture ? &wrapper : scene->source);
    lv_obj_center(widget);
    if (scene->pivot) {
        lv_image_set_pivot(widget, scene->pivot->x, scene->pivot->y);
    }
    lv_image_set_rotation(widget, scene->rotation);
    lv_image_set_scale_x(widget, scene->scale_x ? scene->scale_x : LV_SCALE_NONE);
    lv_image_set_scale_y(widget, scene->scale_y ? scene->scale_y : LV_SCALE_NONE);
    if (scene->adjust) {
        scene->adjust(widget);
    }
    return widget;
}

void sharpen(lv_obj_t *widget) { lv_image_set_antialias(widget, false); }

void refresh(frame *shown) {
    lv_refr_now(NULL);
    *shown = panel;
}

void show(const scene *scene, renderer renderer, frame *shown) {
    open_scene(scene, renderer);
    refresh(shown);
}

int difference_of(const uint8_t *a, const uint8_t *b, lv_point_t size, int reach) {
    int worst = 0;
    for (int at = 0; at < 3 * size.x * size.y; at++) {
        if (abs(a[at] - b[at]) <= worst) {
            continue;
        }
        const int x = at / 3 % size.x;
        const int y = at / 3 / size.x;
        int least = 255;
        int most = 0;
        for (int v = LV_MAX(y - reach, 0); v <= LV_MIN(y + reach, size.y - 1); v++) {
            for (int u = LV_MAX(x - reach, 0); u <= LV_MIN(x + reach, size.x - 1); u++) {
                const int near = b[3 * (v * size.x + u) + at % 3];
                least = LV_MIN(least, near);
                most = LV_MAX(most, near);
            }
        }
        worst = LV_MAX3(worst, least - a[at], a[at] - most);
    }
    return worst;
}

int difference(const frame *a, const frame *b) {
    return difference_of((const uint8_t *)a, (const uint8_t *)b, (lv_point_t){SIDE, SIDE}, 0);
}

int difference_within_a_pixel(const frame *a, const frame *b) {
    return difference_of((const uint8_t *)a, (const uint8_t *)b, (lv_point_t){SIDE, SIDE}, 1);
}

void check_nothing_is_stale(const frame *shown) {
    lv_obj_invalidate(lv_screen_active());
    lv_refr_now(NULL);
    CHECK(memcmp(shown, &panel, sizeof panel) == 0);
}

/* One pixel, as a scale times a sine. */
enum { PIXEL = LV_SCALE_NONE << LV_TRIGO_SHIFT };

/* The nearest whole pixel to half of such a length. */
static int32_t half_of(int32_t length) {
    return (length + (length < 0 ? -PIXEL : PIXEL)) / (2 * PIXEL);
}

/* LVGL's pivot is half a texel and half a pixel further on than texlet's. This moves its picture by
 * the whole pixels of that. */
static void move_to_our_pivot(const scene *scene, frame *shown) {
    const int16_t degrees = (int16_t)(scene->rotation / 10);
    const int32_t sine = lv_trigo_sin(degrees), cosine = lv_trigo_cos(degrees);
    const int32_t across = scene->scale_x ? scene->scale_x : LV_SCALE_NONE;
    const int32_t down = scene->scale_y ? scene->scale_y : LV_SCALE_NONE;
    const int32_t right = half_of(across * cosine - down * sine - PIXEL);
    const int32_t lower = half_of(across * sine + down * cosine - PIXEL);
    const int32_t offset = 3 * (lower * SIDE + right);
    uint8_t *bytes = (uint8_t *)shown;
    memmove(bytes + LV_MAX(offset, 0), bytes + LV_MAX(-offset, 0), sizeof *shown - abs(offset));
}

void check_alike(const scene *scene, int tolerance) {
    show(scene, BY_TEXLET, &ours);
    show(scene, BY_LVGL, &theirs);
    CHECK(difference(&ours, &theirs) > 0);
    move_to_our_pivot(scene, &theirs);
    CHECK_AT_MOST(difference_within_a_pixel(&theirs, &ours), tolerance);
}

ink ink_of(const frame *shown) {
    int64_t sum = 0, moment[2] = {0, 0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const int32_t green = shown->pixels[y][x][1];
            moment[0] += green * (100 * x + 50);
            moment[1] += green * (100 * y + 50);
            sum += green;
        }
    }
    const int64_t weight = LV_MAX(sum, 1);
    return (ink){(int32_t)(100 * sum / 255),
                 {(int32_t)(moment[0] / weight), (int32_t)(moment[1] / weight)}};
}
