/* What real screens transform, on 240x240 pixels in strips of 24 rows. */
#include "costs.h"

enum { SCREEN = 240, STRIP = 24 };

static lv_obj_t *open_screen(lv_color_format_t format, renderer renderer) {
    return open_display(SCREEN, SCREEN, STRIP, format, renderer);
}

static lv_obj_t *add_image(lv_obj_t *parent, const lv_image_dsc_t *source, int32_t degrees,
                           uint32_t scale) {
    lv_obj_t *widget = lv_image_create(parent);
    lv_image_set_src(widget, source);
    lv_obj_center(widget);
    lv_image_set_rotation(widget, 10 * degrees);
    lv_image_set_scale(widget, scale);
    return widget;
}

static void recolor_by(lv_obj_t *widget, lv_opa_t amount) {
    lv_obj_set_style_image_recolor(widget, lv_color_hex(0xFFA020), 0);
    lv_obj_set_style_image_recolor_opa(widget, amount, 0);
}

static void tint(lv_obj_t *widget) { recolor_by(widget, LV_OPA_COVER); }

static void fade(lv_obj_t *widget) { lv_obj_set_style_image_opa(widget, 128, 0); }

static void add(lv_obj_t *widget) { lv_image_set_blend_mode(widget, LV_BLEND_MODE_ADDITIVE); }

static void multiply(lv_obj_t *widget) { lv_image_set_blend_mode(widget, LV_BLEND_MODE_MULTIPLY); }

static void subtract(lv_obj_t *widget) {
    lv_image_set_blend_mode(widget, LV_BLEND_MODE_SUBTRACTIVE);
}

static void key_out(lv_obj_t *widget) {
    static const lv_image_colorkey_t key = {{0, 0, 0}, {255, 64, 255}};
    lv_obj_set_style_image_colorkey(widget, &key, 0);
}

#define RGB565 LV_COLOR_FORMAT_RGB565
#define RGB565A8 LV_COLOR_FORMAT_RGB565A8
#define RGB888 LV_COLOR_FORMAT_RGB888
#define XRGB LV_COLOR_FORMAT_XRGB8888
#define ARGB LV_COLOR_FORMAT_ARGB8888
#define PREMULTIPLIED LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED
#define A8 LV_COLOR_FORMAT_A8
#define L8 LV_COLOR_FORMAT_L8
#define AL88 LV_COLOR_FORMAT_AL88
#define I8 LV_COLOR_FORMAT_I8

/* In place of a limit: at most a hundredth more than LVGL takes. */
enum { NO_SLOWER = 0 };

typedef struct {
    const char *name;
    art art;
    int32_t width, height;
    lv_color_format_t source, screen;
    int32_t degrees;
    uint32_t scale;
    void (*adjust)(lv_obj_t *widget);
    /* For each pixel that it covers. */
    uint32_t limit;
} widget_row;

// clang-format off
static const widget_row widgets[] = {
    {"icon-16",            GLYPH,  16,  16,  RGB565A8,      RGB565, 25, 256, NULL,     BY_CORE(285, 487)},
    {"icon-32",            GLYPH,  32,  32,  ARGB,          RGB565, 25, 256, NULL,     BY_CORE(119, 198)},
    {"icon-tinted",        GLYPH,  32,  32,  A8,            RGB565, 25, 256, tint,     BY_CORE(98, 167)},
    {"label",              TEXT,   120, 20,  A8,            RGB565, 12, 256, tint,     BY_CORE(77, 134)},
    {"hand",               NEEDLE, 120, 12,  RGB565A8,      RGB565, 37, 256, NULL,     BY_CORE(128, 225)},
    {"hand-faded",         NEEDLE, 120, 12,  ARGB,          RGB565, 37, 256, fade,     BY_CORE(143, 246)},
    {"knob",               DISC,   96,  96,  RGB565A8,      RGB565, 25, 256, NULL,     BY_CORE(67, 121)},
    {"knob-premultiplied", DISC,   96,  96,  PREMULTIPLIED, RGB565, 25, 256, NULL,     BY_CORE(72, 129)},
    {"knob-24",            DISC,   96,  96,  ARGB,          RGB888, 25, 256, NULL,     BY_CORE(83, 134)},
    {"knob-32",            DISC,   96,  96,  ARGB,          XRGB,   25, 256, NULL,     BY_CORE(81, 131)},
    {"photo-32",           PHOTO,  160, 160, XRGB,          XRGB,   25, 256, NULL,     BY_CORE(68, 118)},
    {"map-i8",             PHOTO,  344, 344, I8,            RGB565, 25, 256, NULL,     BY_CORE(75, 142)},
    {"map-bc1",            PHOTO,  344, 344, DXT1,          RGB565, 25, 256, NULL,     BY_CORE(66, 117)},
    {"zoom-in",            PHOTO,  128, 128, RGB565,        RGB565, 0,  416, NULL,     BY_CORE(23, 40)},
    {"zoom-out",           PHOTO,  320, 240, RGB565,        RGB565, 0,  192, NULL,     BY_CORE(35, 59)},
    {"zoom-alpha",         DISC,   96,  96,  ARGB,          RGB565, 0,  336, NULL,     BY_CORE(51, 107)},
    {"quarter-turn",       PHOTO,  240, 240, RGB565,        RGB565, 90, 256, NULL,     BY_CORE(7, 10)},
    {"grey",               PHOTO,  96,  96,  L8,            RGB565, 25, 256, NULL,     NO_SLOWER},
    {"grey-zoom",          PHOTO,  96,  96,  L8,            RGB565, 0,  336, NULL,     NO_SLOWER},
    {"grey-alpha",         DISC,   96,  96,  AL88,          RGB565, 25, 256, NULL,     NO_SLOWER},
    {"grey-alpha-zoom",    DISC,   96,  96,  AL88,          RGB565, 0,  336, NULL,     NO_SLOWER},
    {"mask-zoom",          GLYPH,  64,  64,  A8,            RGB565, 0,  336, tint,     NO_SLOWER},
    {"keyed",              PHOTO,  96,  96,  RGB565,        RGB565, 25, 256, key_out,  NO_SLOWER},
    {"keyed-zoom",         PHOTO,  96,  96,  RGB565,        RGB565, 0,  336, key_out,  NO_SLOWER},
    {"added",              DISC,   96,  96,  RGB565A8,      RGB565, 25, 256, add,      NO_SLOWER},
    {"multiplied",         PHOTO,  96,  96,  RGB565,        RGB565, 0,  336, multiply, NO_SLOWER},
    {"subtracted",         DISC,   96,  96,  RGB565A8,      RGB565, 25, 256, subtract, NO_SLOWER},
    {"subtracted-zoom",    PHOTO,  96,  96,  RGB565,        RGB565, 0,  336, subtract, NO_SLOWER},
    {"sharp",              DISC,   96,  96,  RGB565A8,      RGB565, 25, 256, sharpen,  NO_SLOWER},
    {"sharp-mask",         GLYPH,  32,  32,  A8,            RGB565, 25, 256, sharpen,  NO_SLOWER},
    {"sharp-32",           PHOTO,  96,  96,  XRGB,          XRGB,   0,  336, sharpen,  NO_SLOWER},
    {"icon-zoom",          GLYPH,  16,  16,  RGB565A8,      RGB565, 0,  300, NULL,     NO_SLOWER},
};
// clang-format on

/* Each is a refresh of the screen, less one without the widget. */
void count_widgets(void) {
    for (const widget_row *row = widgets; row < widgets + sizeof widgets / sizeof *widgets; row++) {
        uint32_t counts[2] = {0, 0};
        const bool needs_texlet = row->source == I8 || row->source == DXT1;
        for (renderer by = needs_texlet ? BY_TEXLET : BY_LVGL; by <= BY_TEXLET; by++) {
            lv_obj_t *screen = open_screen(row->screen, by);
            const uint32_t empty = count_refresh(screen, by);
            const lv_image_dsc_t *source =
                paint_art(row->art, row->width, row->height, row->source);
            lv_obj_t *widget = add_image(screen, source, row->degrees, row->scale);
            if (row->adjust) {
                row->adjust(widget);
            }
            counts[by] = count_refresh(screen, by) - empty;
        }
        const uint32_t covered = row->width * row->scale / 256 * row->height * row->scale / 256;
        const uint32_t pixels = LV_MIN(covered, SCREEN * SCREEN);
        report(row->name, counts, pixels,
               row->limit ? row->limit * pixels : with_allowance(counts[BY_LVGL]));
    }
}

static lv_obj_t *add_box(lv_obj_t *parent, int32_t width, int32_t height, int32_t radius) {
    lv_obj_t *box = lv_obj_create(parent);
    lv_obj_set_size(box, width, height);
    lv_obj_set_style_radius(box, radius, 0);
    lv_obj_remove_flag(box, LV_OBJ_FLAG_SCROLLABLE);
    lv_obj_center(box);
    return box;
}

static lv_obj_t *add_label(lv_obj_t *parent, const char *text) {
    lv_obj_t *label = lv_label_create(parent);
    lv_obj_set_style_text_color(label, lv_color_white(), 0);
    lv_label_set_text(label, text);
    lv_obj_center(label);
    return label;
}

static lv_obj_t *add_button(lv_obj_t *parent, int32_t width, int32_t height, int32_t radius) {
    lv_obj_t *button = add_box(parent, width, height, radius);
    lv_obj_set_style_bg_color(button, lv_color_hex(0x2080E0), 0);
    lv_obj_set_style_bg_opa(button, LV_OPA_COVER, 0);
    add_label(button, "Start workout");
    return button;
}

static void style_transform(lv_obj_t *widget, int32_t degrees, int32_t scale) {
    lv_obj_set_style_transform_scale(widget, scale, 0);
    lv_obj_set_style_transform_rotation(widget, 10 * degrees, 0);
    lv_obj_set_style_transform_pivot_x(widget, LV_PCT(50), 0);
    lv_obj_set_style_transform_pivot_y(widget, LV_PCT(50), 0);
}

static void build_button(lv_obj_t *screen) {
    style_transform(add_button(screen, 140, 56, 12), 20, 288);
}

static void build_label(lv_obj_t *screen) {
    style_transform(add_label(screen, "Heart rate 72\nSteps 10 482"), 45, 256);
}

static void build_page_zoom(lv_obj_t *screen) {
    style_transform(add_button(screen, 220, 220, 24), 0, 200);
}

static void build_recolored(lv_obj_t *screen) {
    recolor_by(add_image(screen, paint_art(DISC, 128, 128, ARGB), 25, 256), LV_OPA_50);
}

static void build_unsmoothed(lv_obj_t *screen) {
    sharpen(add_image(screen, paint_art(DISC, 176, 176, ARGB), 0, 288));
}

static void build_round(lv_obj_t *screen) {
    lv_obj_t *face = add_box(screen, SCREEN, SCREEN, LV_RADIUS_CIRCLE);
    lv_obj_set_style_clip_corner(face, true, 0);
    add_image(face, paint_art(PHOTO, 256, 256, RGB565), 30, 384);
}

/* texlet reads DXT1 where LVGL needs RGB565, in four times the flash. */
static void build_wallpaper(lv_obj_t *screen) {
    const lv_color_format_t format = lv_draw_get_unit_count() > 1 ? DXT1 : RGB565;
    lv_obj_set_style_radius(add_image(screen, paint_art(PHOTO, SCREEN, SCREEN, format), 0, 256), 20,
                            0);
}

static void build_nothing(lv_obj_t *screen) { LV_UNUSED(screen); }

/* Many small tasks, which is where a second draw unit costs the most. */
static void build_keypad(lv_obj_t *screen) {
    const lv_image_dsc_t *icon = paint_art(GLYPH, 16, 16, RGB565A8);
    for (int32_t at = 0; at < 25; at++) {
        lv_obj_t *key = add_box(screen, 40, 40, 0);
        lv_obj_align(key, LV_ALIGN_TOP_LEFT, 4 + at % 5 * 48, 4 + at / 5 * 48);
        lv_obj_set_style_bg_opa(key, LV_OPA_COVER, 0);
        add_image(key, icon, 0, 256);
    }
}

static const struct {
    const char *name;
    void (*build)(lv_obj_t *screen);
    /* For each pixel of the screen. */
    uint32_t limit;
} screens[] = {
    {"screen-button", build_button, BY_CORE(34, 66)},
    {"screen-label", build_label, BY_CORE(20, 35)},
    {"screen-page-zoom", build_page_zoom, BY_CORE(47, 100)},
    {"screen-recolour", build_recolored, BY_CORE(30, 52)},
    {"screen-unsmoothed", build_unsmoothed, BY_CORE(24, 42)},
    {"screen-round", build_round, BY_CORE(105, 165)},
    {"screen-wallpaper", build_wallpaper, BY_CORE(16, 24)},
    {"screen-empty", build_nothing, NO_SLOWER},
    {"screen-keypad", build_keypad, NO_SLOWER},
};

void count_screens(void) {
    for (size_t at = 0; at < sizeof screens / sizeof *screens; at++) {
        uint32_t counts[2];
        for (renderer by = BY_LVGL; by <= BY_TEXLET; by++) {
            lv_obj_t *screen = open_screen(RGB565, by);
            screens[at].build(screen);
            counts[by] = count_refresh(screen, by);
        }
        const uint32_t limit = screens[at].limit * SCREEN * SCREEN;
        report(screens[at].name, counts, SCREEN * SCREEN,
               limit ? limit : with_allowance(counts[BY_LVGL]));
    }
}
