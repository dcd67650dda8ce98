/* `cargo xtask bench-lvgl`: the instructions of a refresh with texlet, as a share of those without.
 * It prints a Markdown table, and the deepest stack. */
#include "../screen.h"
#include "board.h"
#include "stack.h"

typedef struct {
    const char *name;
    lv_color_format_t format;
} named_format;

static const named_format screens[] = {{"RGB565", LV_COLOR_FORMAT_RGB565},
                                       {"RGB888", LV_COLOR_FORMAT_RGB888},
                                       {"XRGB8888", LV_COLOR_FORMAT_XRGB8888},
                                       {"ARGB8888", LV_COLOR_FORMAT_ARGB8888}};
enum { SCREENS = sizeof screens / sizeof *screens };

enum { STACK_WORDS = 4096 };
static int deepest_stack[2];

static picture drawn;
static image stored;

static void discard(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    LV_UNUSED(area);
    LV_UNUSED(pixels);
    lv_display_flush_ready(display);
}

/* Only the image's own area is repainted. */
static uint32_t count_refresh(const scene *scene, renderer renderer) {
    lv_obj_t *widget = open_scene(scene, renderer);
    lv_display_set_flush_cb(lv_display_get_default(), discard);
    lv_refr_now(NULL);
    lv_obj_invalidate(widget);
    const volatile uint32_t *top = stack_paint(STACK_WORDS);
    board_count_start();
    lv_refr_now(NULL);
    const uint32_t count = board_count_stop();
    const int depth = 4 * (int)(top - stack_deepest(top, STACK_WORDS));
    deepest_stack[renderer] = LV_MAX(deepest_stack[renderer], depth);
    return count;
}

static void print_row(const named_format *format, const char *how, scene scene) {
    store(&drawn, format->format, 0, &stored);
    scene.source = &stored.source;
    scene.strip_rows = 24;
    board_printf("| `%s`, %s |", format->name, how);
    for (int at = 0; at < SCREENS; at++) {
        scene.screen_format = screens[at].format;
        const uint32_t theirs = count_refresh(&scene, BY_LVGL);
        board_printf(" %d%% |",
                     (int)((100 * count_refresh(&scene, BY_TEXLET) + theirs / 2) / theirs));
    }
    board_print("\n");
}

static void fade(lv_obj_t *widget) { lv_obj_set_style_image_opa(widget, LV_OPA_50, 0); }

/* No two neighbours are alike, since LVGL skips work where they are. The middle is opaque. */
static void paint_disc(int side) {
    drawn = (picture){.width = side, .height = side};
    for (int at = 0; at < side * side; at++) {
        const int x = at % side * 64 / side;
        const int y = at / side * 64 / side;
        const int inside = 1024 - (x - 32) * (x - 32) - (y - 32) * (y - 32);
        const uint8_t texel[4] = {(uint8_t)(9 * x), (uint8_t)(7 * y), (uint8_t)(x * y),
                                  (uint8_t)LV_CLAMP(0, inside, 255)};
        lv_memcpy(drawn.texels[at], texel, sizeof texel);
    }
}

int main(void) {
    static const named_format with_alpha_plane = {"RGB565A8", LV_COLOR_FORMAT_RGB565A8};
    const named_format *formats[] = {&screens[0], &with_alpha_plane, &screens[1], &screens[3]};
    board_print("| Image |");
    for (int at = 0; at < SCREENS; at++) {
        board_printf(" On `%s` |", screens[at].name);
    }
    board_print("\n|---|--:|--:|--:|--:|\n");

    paint_disc(64);
    for (size_t at = 0; at < sizeof formats / sizeof *formats; at++) {
        scene scene = {.scale_x = 384, .scale_y = 384};
        print_row(formats[at], "scaled", scene);
        scene.rotation = 300;
        print_row(formats[at], "turned", scene);
        scene.adjust = fade;
        print_row(formats[at], "turned and faded", scene);
    }
    paint_disc(16);
    print_row(&with_alpha_plane, "a 16x16 icon", (scene){.rotation = 300});
    paint_hand(&drawn);
    print_row(&screens[3], "a watch hand", (scene){.rotation = 300});
    board_printf("\nDeepest stack: %d bytes with texlet, %d without\n", deepest_stack[BY_TEXLET],
                 deepest_stack[BY_LVGL]);
    return failures != 0;
}
