/* The picture depends neither on how LVGL cuts up the screen nor on what it showed before. */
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

    CASE("canvas");
    scene.adjust = draw_on_a_canvas;
    show(&scene, BY_TEXLET, &cut);
    show(&scene, BY_LVGL, &whole);
    CHECK(difference(&whole, &cut) > 0);
    CHECK(difference_within_a_pixel(&whole, &cut) <= 40);
}
