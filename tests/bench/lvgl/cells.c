/* An image of each kind on a screen of each format. Only the image's own area is repainted. */
#include "costs.h"

typedef struct {
    const char *name;
    lv_color_format_t format;
} named_format;

static const named_format screens[] = {{"RGB565", LV_COLOR_FORMAT_RGB565},
                                       {"RGB888", LV_COLOR_FORMAT_RGB888},
                                       {"XRGB8888", LV_COLOR_FORMAT_XRGB8888},
                                       {"ARGB8888", LV_COLOR_FORMAT_ARGB8888}};
enum { SCREENS = sizeof screens / sizeof *screens };

static picture drawn;
static image stored;

/* texlet may take so many hundredths of what LVGL does. */
enum { MOST = 80, MOST_FOR_AN_ICON = 95 };

static void count_row(const named_format *format, const char *how, scene scene, uint32_t most) {
    store(&drawn, format->format, 0, &stored);
    scene.source = &stored.source;
    scene.strip_rows = 24;
    for (int at = 0; at < SCREENS; at++) {
        scene.screen_format = screens[at].format;
        uint32_t counts[2];
        for (renderer by = BY_LVGL; by <= BY_TEXLET; by++) {
            counts[by] = count_refresh(open_scene(&scene, by), by);
        }
        CASE("`%s`, %s on `%s`", format->name, how, screens[at].name);
        report(case_name, counts, 0, counts[BY_LVGL] / 100 * most);
    }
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

void count_cells(void) {
    static const named_format with_alpha_plane = {"RGB565A8", LV_COLOR_FORMAT_RGB565A8};
    const named_format *formats[] = {&screens[0], &with_alpha_plane, &screens[1], &screens[3]};
    paint_disc(64);
    for (size_t at = 0; at < sizeof formats / sizeof *formats; at++) {
        scene scene = {.scale_x = 384, .scale_y = 384};
        count_row(formats[at], "scaled", scene, MOST);
        scene.rotation = 300;
        count_row(formats[at], "turned", scene, MOST);
        scene.adjust = fade;
        count_row(formats[at], "turned and faded", scene, MOST);
    }
    paint_disc(16);
    count_row(&with_alpha_plane, "a 16x16 icon", (scene){.rotation = 300}, MOST_FOR_AN_ICON);
    paint_hand(&drawn);
    count_row(&screens[3], "a watch hand", (scene){.rotation = 300}, MOST);
}
