/* A widget with a `transform_*` style looks as it does in LVGL. */
#include <string.h>

#include "screen.h"

static picture card;
static image stored;
static frame whole, cut;

static int32_t rotation, scale;

/* Makes the image the child of a transformed button. */
static lv_obj_t *wrap_in_a_button(lv_obj_t *widget, int32_t side) {
    lv_obj_t *button = lv_obj_create(lv_obj_get_parent(widget));
    lv_obj_set_size(button, side + 20, side);
    lv_obj_center(button);
    lv_obj_set_style_radius(button, 10, 0);
    lv_obj_set_style_bg_color(button, lv_color_hex(0x3070C0), 0);
    lv_obj_set_style_bg_opa(button, LV_OPA_COVER, 0);
    lv_obj_set_style_transform_pivot_x(button, LV_PCT(50), 0);
    lv_obj_set_style_transform_pivot_y(button, LV_PCT(50), 0);
    lv_obj_set_style_transform_rotation(button, rotation, 0);
    lv_obj_set_style_transform_scale(button, scale, 0);
    lv_obj_set_parent(widget, button);
    return button;
}

static void in_a_button(lv_obj_t *widget) { wrap_in_a_button(widget, 60); }

/* Its layers lie wholly inside it, so they have no alpha. */
static void in_a_page(lv_obj_t *widget) { wrap_in_a_button(widget, 600); }

static void in_a_faded_button(lv_obj_t *widget) {
    lv_obj_set_style_opa_layered(wrap_in_a_button(widget, 60), LV_OPA_50, 0);
}

static void in_two_buttons(lv_obj_t *widget) {
    lv_obj_set_style_bg_opa(wrap_in_a_button(wrap_in_a_button(widget, 50), 80), LV_OPA_30, 0);
}

static void test_styles(void) {
    static void (*const wraps[])(lv_obj_t *) = {in_a_button, in_a_page, in_a_faded_button,
                                                in_two_buttons};
    static const int32_t poses[][2] = {{200, 288}, {0, 200}, {0, 330}};
    for (size_t wrap = 0; wrap < sizeof wraps / sizeof *wraps; wrap++) {
        for (size_t pose = 0; pose < sizeof poses / sizeof *poses; pose++) {
            CASE("wrap %d, pose %d", (int)wrap, (int)pose);
            rotation = poses[pose][0];
            scale = poses[pose][1];
            scene scene = {.source = &stored.source,
                           .background = 0x203040,
                           .screen_format = LV_COLOR_FORMAT_RGB888,
                           .adjust = wraps[wrap]};
            check_alike(&scene, ALIKE);
            /* Each strip has a layer of its own, which may have another format. */
            show(&scene, BY_TEXLET, &whole);
            scene.strip_rows = 11;
            show(&scene, BY_TEXLET, &cut);
            CHECK_AT_MOST(difference(&whole, &cut), ONE_STEP);
        }
    }
}

static void in_a_plain_button(lv_obj_t *widget) {
    lv_obj_set_style_bg_color(wrap_in_a_button(widget, 120), lv_color_hex(0x2782E0), 0);
    lv_obj_add_flag(widget, LV_OBJ_FLAG_HIDDEN);
}

/* The strips with corners get ARGB8888 layers, and the others RGB565 ones. */
static void test_flat_color(void) {
    CASE("a flat colour has no bands");
    const scene scene = {.source = &stored.source, .strip_rows = 16, .adjust = in_a_plain_button};
    rotation = 0;
    scale = 240;
    show(&scene, BY_TEXLET, &ours);
    show(&scene, BY_LVGL, &theirs);
    for (int y = 20; y < SIDE - 20; y++) {
        CHECK(memcmp(ours.pixels[y][SIDE / 2], theirs.pixels[y][SIDE / 2], 3) == 0);
    }
}

static void in_a_masked_button(lv_obj_t *widget) {
    static image mask;
    store(&card, LV_COLOR_FORMAT_A8, 0, &mask);
    lv_obj_set_style_bitmap_mask_src(wrap_in_a_button(widget, 60), &mask.source, 0);
}

static void in_an_empty_button(lv_obj_t *widget) {
    lv_obj_set_style_bg_opa(wrap_in_a_button(widget, 60), LV_OPA_TRANSP, 0);
    lv_obj_add_flag(widget, LV_OBJ_FLAG_HIDDEN);
}

void test_layers(void) {
    paint_card(&card, true);
    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &stored);
    test_styles();
    test_flat_color();
    for (int is_empty = 0; is_empty < 2; is_empty++) {
        CASE(is_empty ? "an empty layer" : "a masked layer is left to LVGL");
        const scene scene = {.source = &stored.source,
                             .screen_format = LV_COLOR_FORMAT_RGB888,
                             .adjust = is_empty ? in_an_empty_button : in_a_masked_button};
        show(&scene, BY_TEXLET, &whole);
        show(&scene, BY_LVGL, &cut);
        CHECK(difference(&whole, &cut) == 0);
    }
}
