/* The picture depends neither on how LVGL cuts up the screen nor on what it showed before. */
#include "lvgl_private.h"
#include "screen.h"

static picture card;
static image stored;
static frame whole, cut;

static void test_strips(scene scene) {
    CASE("strips at %d, scale %d", (int)scene.rotation, (int)scene.scale_x);
    scene.is_direct = true;
    show(&scene, BY_TEXLET, &whole);
    scene.is_direct = false;
    for (scene.strip_rows = 1; scene.strip_rows < SIDE; scene.strip_rows *= 7) {
        show(&scene, BY_TEXLET, &cut);
        CHECK(difference(&whole, &cut) == 0);
    }
}

static void stretch(lv_obj_t *widget) {
    lv_obj_set_size(widget, SIDE + 1, SIDE + 1); /* LVGL rounds the scale down. */
    lv_obj_align(widget, LV_ALIGN_TOP_LEFT, 0, 0);
    lv_image_set_inner_align(widget, LV_IMAGE_ALIGN_COVER);
}

/* No background shows at the edges of an opaque image that is stretched over the screen. */
static void test_wallpaper(void) {
    CASE("wallpaper");
    scene scene = {.source = &stored.source, .strip_rows = 16, .adjust = stretch};
    show(&scene, BY_TEXLET, &whole);
    scene.background = 0xFFFFFF;
    show(&scene, BY_TEXLET, &cut);
    CHECK(difference(&whole, &cut) == 0);
}

static void test_animation(bool is_direct) {
    CASE("animation, direct %d", is_direct);
    scene scene = {.source = &stored.source,
                   .background = 0x203040,
                   .strip_rows = is_direct ? 0 : 10,
                   .is_direct = is_direct};
    lv_obj_t *widget = open_scene(&scene, BY_TEXLET);
    for (int32_t step = 12; step >= 0; step--) {
        scene.rotation = 450 * step + step % 3 * 7 + (step == 0 ? 100 : 0);
        scene.scale_x = scene.scale_y = 200 + 40 * step;
        lv_image_set_rotation(widget, scene.rotation);
        lv_image_set_scale(widget, scene.scale_x);
        refresh(&cut);
    }
    show(&scene, BY_TEXLET, &whole);
    CHECK(difference(&whole, &cut) == 0);
}

/* A canvas queues all its tasks before any is drawn. They must still land in order. */
static void draw_on_a_canvas(lv_obj_t *widget) {
    lv_obj_t *canvas = lv_canvas_create(lv_obj_get_parent(widget));
    lv_canvas_set_draw_buf(canvas, lv_draw_buf_create(SIDE, SIDE, LV_COLOR_FORMAT_RGB565, 0));
    lv_layer_t layer;
    lv_canvas_init_layer(canvas, &layer);
    lv_draw_fill_dsc_t fill;
    lv_draw_fill_dsc_init(&fill);
    fill.color = lv_color_hex(0x0000FF);
    lv_draw_fill(&layer, &fill, &(lv_area_t){0, 0, SIDE - 1, SIDE - 1});
    lv_draw_image_dsc_t sprite;
    lv_draw_image_dsc_init(&sprite);
    sprite.src = &stored.source;
    sprite.rotation = -300;
    lv_draw_image(&layer, &sprite, &(lv_area_t){50, 50, 49 + card.width, 49 + card.height});
    fill.color = lv_color_hex(0xFF0000);
    lv_draw_fill(&layer, &fill, &(lv_area_t){70, 0, 74, SIDE - 1});
    lv_canvas_finish_layer(canvas, &layer);
}

/* Images among LVGL's own translucent shapes, some overlapping and some apart. */
static void add_crowd(lv_obj_t *widget) {
    for (int32_t at = 0; at < 24; at++) {
        lv_obj_t *shape = lv_obj_create(lv_obj_get_parent(widget));
        lv_obj_set_size(shape, 20 + at, 30);
        lv_obj_set_pos(shape, at * 53 % 110, at * 29 % 110);
        lv_obj_set_style_radius(shape, 9, 0);
        lv_obj_set_style_bg_color(shape, lv_color_hex(0x1F4B87U * (uint32_t)at), 0);
        lv_obj_set_style_bg_opa(shape, LV_OPA_70, 0);
        lv_obj_t *turned = lv_image_create(lv_obj_get_parent(widget));
        lv_image_set_src(turned, &stored.source);
        lv_obj_set_pos(turned, at * 37 % 100, at * 61 % 110);
        lv_image_set_rotation(turned, 10 + 147 * at);
        lv_image_set_scale(turned, 150);
    }
}

static void await_each_task(lv_event_t *event) {
    lv_layer_t *layer = lv_event_get_layer(event);
    while (layer->draw_task_head) {
        lv_draw_dispatch_wait_for_request();
        lv_draw_dispatch();
    }
}

static void add_crowd_in_single_file(lv_obj_t *widget) {
    add_crowd(widget);
    lv_obj_t *screen = lv_obj_get_parent(widget);
    for (uint32_t at = 0; at < lv_obj_get_child_count(screen); at++) {
        lv_obj_add_event_cb(lv_obj_get_child(screen, (int32_t)at), await_each_task,
                            LV_EVENT_DRAW_MAIN_BEGIN, NULL);
    }
}

/* With an OS, LVGL's threads draw while texlet does. The picture is that of drawing in order. */
static void test_threads(void) {
    CASE("threads");
    scene scene = {.source = &stored.source, .adjust = add_crowd_in_single_file};
    show(&scene, BY_TEXLET, &whole);
    scene.adjust = add_crowd;
    for (int round = 0; round < (LV_USE_OS ? 10 : 1); round++) {
        show(&scene, BY_TEXLET, &cut);
        CHECK(difference(&whole, &cut) == 0);
    }
}

void test_refresh(void) {
    paint_card(&card, false);
    store(&card, LV_COLOR_FORMAT_RGB565, 0, &stored);
    scene scene = {.source = &stored.source, .scale_x = 1100, .scale_y = 333, .rotation = 3333};
    test_strips(scene);
    scene.rotation = 0;
    test_strips(scene);
    test_wallpaper();
    test_animation(false);
    test_animation(true);
    test_threads();

    CASE("canvas");
    scene.adjust = draw_on_a_canvas;
    show(&scene, BY_TEXLET, &cut);
    show(&scene, BY_LVGL, &whole);
    CHECK(difference(&whole, &cut) > 0);
    CHECK(difference_within_a_pixel(&whole, &cut) <= 40);
}
