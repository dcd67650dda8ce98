/* Each effect gives LVGL's picture, from LVGL's own images and from textures. */
#include "screen.h"

static picture card;
static image stored, twin, mask;

static void recolor(lv_obj_t *widget) {
    lv_obj_set_style_image_recolor(widget, lv_color_hex(0xFF4000), 0);
    lv_obj_set_style_image_recolor_opa(widget, LV_OPA_50, 0);
}

static void fade(lv_obj_t *widget) { lv_obj_set_style_image_opa(widget, LV_OPA_50, 0); }

static void add(lv_obj_t *widget) { lv_image_set_blend_mode(widget, LV_BLEND_MODE_ADDITIVE); }

static void add_faded(lv_obj_t *widget) {
    add(widget);
    fade(widget);
}

static void multiply(lv_obj_t *widget) { lv_image_set_blend_mode(widget, LV_BLEND_MODE_MULTIPLY); }

static void subtract(lv_obj_t *widget) {
    lv_image_set_blend_mode(widget, LV_BLEND_MODE_SUBTRACTIVE);
}

/* It takes the card's blue corner. */
static void key_out(lv_obj_t *widget) {
    static const lv_image_colorkey_t key = {.low = {.blue = 165}, .high = {255, 255, 255}};
    lv_obj_set_style_image_colorkey(widget, &key, 0);
}

static void key_out_and_subtract(lv_obj_t *widget) {
    key_out(widget);
    subtract(widget);
}

static void mask_out(lv_obj_t *widget) { lv_image_set_bitmap_map_src(widget, &mask.source); }

static void tile(lv_obj_t *widget) {
    lv_obj_set_size(widget, 120, 100);
    lv_image_set_inner_align(widget, LV_IMAGE_ALIGN_TILE);
    lv_image_set_offset_x(widget, 13);
    lv_image_set_offset_y(widget, -7);
}

static void tile_keyed(lv_obj_t *widget) {
    tile(widget);
    key_out(widget);
}

static void round_corners(lv_obj_t *widget) { lv_obj_set_style_radius(widget, 12, 0); }

static void tile_a_background(lv_obj_t *widget) {
    lv_obj_t *box = lv_obj_create(lv_obj_get_parent(widget));
    lv_obj_set_size(box, 110, 90);
    lv_obj_set_pos(box, -9, 17);
    lv_obj_set_style_radius(box, 25, 0);
    lv_obj_set_style_bg_image_src(box, lv_image_get_src(widget), 0);
    lv_obj_set_style_bg_image_tiled(box, true, 0);
}

static void clip_to_a_circle(lv_obj_t *widget) {
    lv_obj_t *face = lv_obj_create(lv_obj_get_parent(widget));
    lv_obj_set_size(face, 40, 40);
    lv_obj_center(face);
    lv_obj_set_style_radius(face, LV_RADIUS_CIRCLE, 0);
    lv_obj_set_style_clip_corner(face, true, 0);
    lv_obj_set_parent(widget, face);
}

/* The picture is not first in the layer, and some of its rows lie between the corners. */
static void clip_to_corners_over_a_shape(lv_obj_t *widget) {
    clip_to_a_circle(widget);
    lv_obj_set_style_radius(lv_obj_get_parent(widget), 15, 0);
    lv_obj_set_style_bg_color(widget, lv_color_hex(0x608040), 0);
    lv_obj_set_style_bg_opa(widget, LV_OPA_COVER, 0);
}

static const struct {
    void (*adjust)(lv_obj_t *widget);
    bool can_turn;
    /* How far an untransformed texture may be from LVGL's picture. */
    int tolerance;
} effects[] = {
    {recolor, true, ONE_STEP},
    {add, true, ONE_STEP},
    {add_faded, true, 2 * ONE_STEP},
    {multiply, true, 2 * ONE_STEP},
    {subtract, true, ONE_STEP},
    {key_out, true, ONE_STEP},
    {key_out_and_subtract, false, ONE_STEP},
    {mask_out, true, ONE_STEP},
    {sharpen, true, ONE_STEP},
    {tile, false, ONE_STEP},
    {tile_keyed, false, ONE_STEP},
    /* LVGL draws a circle from samples, and texlet from its distance. */
    {round_corners, true, ALIKE},
    {clip_to_a_circle, true, ALIKE},
    {clip_to_corners_over_a_shape, true, ALIKE},
    {tile_a_background, false, ALIKE},
};

static void test_each_effect(void) {
    paint_card(&card, false);
    store(&card, LV_COLOR_FORMAT_A8, 0, &mask);
    store_blocks(&card, &texlet_format_bc1, &stored);
    store_twin(&stored.texture, &twin);
    for (size_t at = 0; at < sizeof effects / sizeof *effects; at++) {
        CASE("effect %d, untransformed", (int)at);
        scene scene = {.source = &twin.source,
                       .background = 0x7090B0,
                       .strip_rows = 25,
                       .adjust = effects[at].adjust};
        show(&scene, BY_LVGL, &theirs);
        scene.texture = &stored.texture;
        show(&scene, BY_TEXLET, &ours);
        CHECK_AT_MOST(difference(&ours, &theirs), effects[at].tolerance);
        if (!effects[at].can_turn) {
            continue;
        }

        CASE("effect %d, turned", (int)at);
        scene.rotation = 300;
        scene.scale_x = scene.scale_y = 300;
        show(&scene, BY_TEXLET, &ours);
        scene.texture = NULL;
        show(&scene, BY_TEXLET, &theirs);
        CHECK_AT_MOST(difference(&ours, &theirs), ONE_STEP);
        check_alike(&scene, ALIKE);
    }
}

/* A mask takes the whole colour whatever its amount, and a grey image none of it. */
static void test_recolored_formats(void) {
    static const lv_color_format_t formats[] = {LV_COLOR_FORMAT_A8, LV_COLOR_FORMAT_L8,
                                                LV_COLOR_FORMAT_AL88, LV_COLOR_FORMAT_RGB565A8,
                                                LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED};
    paint_card(&card, true);
    for (size_t at = 0; at < sizeof formats / sizeof *formats; at++) {
        CASE("recoloured format %d", formats[at]);
        store(&card, formats[at], 0, &stored);
        check_alike(&(scene){.source = &stored.source, .rotation = 300, .adjust = recolor}, ALIKE);
    }
}

/* A keyed image is the image with those texels clear, across every cell and with no fringe. */
static void test_key_before_filtering(void) {
    paint_card(&card, false);
    store(&card, LV_COLOR_FORMAT_RGB888, 0, &stored);
    for (int at = 0; at < card.width * card.height; at++) {
        card.texels[at][3] = card.texels[at][2] > 165 ? 0 : 255;
    }
    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &twin);
    static const int32_t poses[][3] = {{0, 700, 900}, {300, 256, 256}, {2345, 900, 300}};
    for (size_t at = 0; at < sizeof poses / sizeof *poses; at++) {
        CASE("key, pose %d", (int)at);
        scene scene = {.source = &twin.source,
                       .rotation = poses[at][0],
                       .scale_x = poses[at][1],
                       .scale_y = poses[at][2],
                       .screen_format = LV_COLOR_FORMAT_RGB888};
        show(&scene, BY_TEXLET, &theirs);
        scene.source = &stored.source;
        scene.adjust = key_out;
        show(&scene, BY_TEXLET, &ours);
        CHECK_AT_MOST(difference(&ours, &theirs), 4);
    }
}

static void test_screen_that_texlet_lacks(void) {
    CASE("a texture on an L8 screen");
    paint_card(&card, false);
    store_blocks(&card, &texlet_format_bc1, &stored);
    store_twin(&stored.texture, &twin);
    scene scene = {.source = &twin.source, .rotation = 300, .screen_format = LV_COLOR_FORMAT_L8};
    show(&scene, BY_LVGL, &theirs);
    scene.texture = &stored.texture;
    show(&scene, BY_TEXLET, &ours);
    CHECK_AT_MOST(difference_within_a_pixel(&theirs, &ours), ALIKE);
}

static void skew_task(lv_event_t *event) {
    lv_draw_image_dsc_t *drawn = lv_draw_task_get_image_dsc(lv_event_get_draw_task(event));
    if (drawn) {
        drawn->skew_y = -450;
    }
}

static void skew_down(lv_obj_t *widget) {
    lv_obj_set_size(widget, 100, 100);
    lv_obj_add_flag(widget, LV_OBJ_FLAG_SEND_DRAW_TASK_EVENTS);
    lv_obj_add_event_cb(widget, skew_task, LV_EVENT_DRAW_TASK_ADDED, NULL);
}

static void skew_across(lv_obj_t *widget) { lv_obj_set_style_transform_skew_x(widget, 450, 0); }

/* LVGL's renderer draws nothing that is skewed, so these go by geometry. */
static void test_skew(void) {
    paint_white(&card, 30, 20);
    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &stored);
    scene scene = {.source = &stored.source,
                   .pivot = &(lv_point_t){0, 0},
                   .screen_format = LV_COLOR_FORMAT_RGB888,
                   .strip_rows = 7};
    for (int is_across = 0; is_across < 2; is_across++) {
        CASE("skew %d", is_across);
        scene.adjust = is_across ? skew_across : skew_down;
        lv_obj_t *widget = open_scene(&scene, BY_TEXLET);
        refresh(&ours);
        const ink ink = ink_of(&ours);
        CHECK_AT_MOST(LV_ABS(ink.area - 60000), 300);
        CHECK_AT_MOST(LV_ABS(ink.middle.x - 50 * SIDE - (is_across ? 1000 : 0)), 5);
        CHECK_AT_MOST(LV_ABS(ink.middle.y - 50 * SIDE + (is_across ? 0 : 1500)), 5);
        lv_obj_add_flag(widget, LV_OBJ_FLAG_HIDDEN);
        refresh(&ours);
        CHECK(ink_of(&ours).area == 0);
    }
}

void test_effects(void) {
    test_each_effect();
    test_recolored_formats();
    test_key_before_filtering();
    test_screen_that_texlet_lacks();
    test_skew();
}
