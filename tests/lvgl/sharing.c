/* What texlet leaves to LVGL, what it takes from LVGL's decoders, and what it refuses. */
#include "lvgl_private.h"
#include "screen.h"

static picture card;
static image stored, twin, mask;
static frame ours, theirs;

static void recolor(lv_obj_t *widget) {
    lv_obj_set_style_image_recolor(widget, lv_color_hex(0xFF0000), 0);
    lv_obj_set_style_image_recolor_opa(widget, LV_OPA_50, 0);
}

static void add(lv_obj_t *widget) { lv_image_set_blend_mode(widget, LV_BLEND_MODE_ADDITIVE); }

static void key_out(lv_obj_t *widget) {
    static const lv_image_colorkey_t key = {{0, 0, 0}, {255, 255, 128}};
    lv_obj_set_style_image_colorkey(widget, &key, 0);
}

static void mask_out(lv_obj_t *widget) { lv_image_set_bitmap_map_src(widget, &mask.source); }

static void tile(lv_obj_t *widget) {
    lv_obj_set_size(widget, 120, 100);
    lv_image_set_inner_align(widget, LV_IMAGE_ALIGN_TILE);
}

static void round_corners(lv_obj_t *widget) {
    lv_image_set_rotation(widget, 0);
    lv_obj_set_style_radius(widget, 12, 0);
}

static size_t free_heap(void) {
    lv_mem_monitor_t heap;
    lv_mem_monitor(&heap);
    return heap.free_size;
}

/* A DXT image gets each effect too, by way of the adapter's decoder. */
static void test_effects(void) {
    void (*const effects[])(lv_obj_t *) = {recolor, add, key_out, mask_out, tile, round_corners};
    store(&card, LV_COLOR_FORMAT_A8, 0, &mask);
    store_blocks(&card, &texlet_format_bc1, &stored);
    store_twin(&stored.texture, &twin);
    for (size_t at = 0; at < sizeof effects / sizeof *effects; at++) {
        CASE("effect %d", (int)at);
        scene scene = {.source = &twin.source,
                       .rotation = 300,
                       .background = 0x203040,
                       .strip_rows = 50,
                       .adjust = effects[at]};
        show(&scene, BY_LVGL, &theirs);
        show(&scene, BY_TEXLET, &ours);
        CHECK(difference(&ours, &theirs) == 0);
        scene.texture = &stored.texture;
        show(&scene, BY_TEXLET, &ours);
        CHECK(difference(&ours, &theirs) == 0);
    }

    /* The cache is off, then too small for the image, then large enough. */
    const scene scene = {.texture = &stored.texture, .adjust = recolor};
    show(&scene, BY_TEXLET, &theirs);
    for (uint32_t cache = 0; cache < 9000; cache += 4000) {
        CASE("a cache of %d", (int)cache);
        lv_obj_t *widget = open_scene(&scene, BY_TEXLET);
        lv_image_cache_resize(cache, true);
        const size_t at_first = free_heap();
        refresh(&ours);
        const size_t after_one = free_heap();
        CHECK((at_first > after_one + twin.source.data_size) == (cache > twin.source.data_size));
        lv_obj_invalidate(widget);
        refresh(&ours);
        CHECK(free_heap() == after_one);
        CHECK(difference(&ours, &theirs) == 0);
    }
}

static void check_left_to_lvgl(const scene *scene) {
    show(scene, BY_TEXLET, &ours);
    show(scene, BY_LVGL, &theirs);
    CHECK(difference(&ours, &theirs) == 0);
}

static void test_handing_back(void) {
    scene scene = {.source = &stored.source, .rotation = 300, .strip_rows = 10};
    CASE("an L8 screen");
    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &stored);
    scene.screen_format = LV_COLOR_FORMAT_L8;
    check_left_to_lvgl(&scene);
    scene.screen_format = 0;

    CASE("a small pipeline");
    show(&scene, BY_LVGL, &theirs);
    open_scene(&scene, BY_LVGL);
    CHECK(texlet_lvgl_init_with(&texlet_pipeline_rgb565_bilinear, TEXLET_COLOR_LINEAR) ==
          TEXLET_OK);
    refresh(&ours);
    CHECK(difference(&ours, &theirs) == 0);

    CASE("no antialiasing");
    scene.adjust = sharpen;
    check_left_to_lvgl(&scene);
    scene.adjust = NULL;

    CASE("grey");
    store(&card, LV_COLOR_FORMAT_L8, 0, &stored);
    check_left_to_lvgl(&scene);

    CASE("a format that texlet lacks");
    store(&card, LV_COLOR_FORMAT_RGB565, 0, &stored);
    stored.source.header.cf = LV_COLOR_FORMAT_AL88;
    check_left_to_lvgl(&scene);

    CASE("an image that is cut short");
    store(&card, LV_COLOR_FORMAT_RGB565A8, 0, &stored);
    stored.source.data_size = 100;
    check_left_to_lvgl(&scene);
}

static lv_result_t packed_info(lv_image_decoder_t *decoder, lv_image_decoder_dsc_t *session,
                               lv_image_header_t *header) {
    LV_UNUSED(decoder);
    *header = twin.source.header;
    return session->src == &stored.source ? LV_RESULT_OK : LV_RESULT_INVALID;
}

static lv_result_t packed_open(lv_image_decoder_t *decoder, lv_image_decoder_dsc_t *session) {
    LV_UNUSED(decoder);
    static lv_draw_buf_t pixels;
    session->decoded = &pixels;
    return lv_draw_buf_from_image(&pixels, &twin.source);
}

/* Stands for a PNG decoder: `stored` unpacks to `twin`. */
static void unpack_by_decoder(lv_obj_t *widget) {
    lv_image_decoder_t *decoder = lv_image_decoder_create();
    lv_image_decoder_set_info_cb(decoder, packed_info);
    lv_image_decoder_set_open_cb(decoder, packed_open);
    lv_image_set_src(widget, &stored.source);
}

static void test_other_decoders(void) {
    CASE("a packed image");
    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &twin);
    store(&card, LV_COLOR_FORMAT_XRGB8888, 8, &stored);
    stored.source.header.cf = LV_COLOR_FORMAT_RAW_ALPHA;
    scene scene = {.source = &twin.source, .rotation = 300};
    show(&scene, BY_TEXLET, &theirs);
    scene.adjust = unpack_by_decoder;
    show(&scene, BY_TEXLET, &ours);
    CHECK(difference(&ours, &theirs) == 0);

    CASE("a packed image that is labelled with the format that it unpacks to");
    stored.source.header.cf = LV_COLOR_FORMAT_ARGB8888;
    show(&scene, BY_TEXLET, &ours);
    CHECK(difference(&ours, &theirs) == 0);
}

static void swap_source(lv_event_t *event) {
    lv_draw_image_dsc_t *drawn = lv_draw_task_get_image_dsc(lv_event_get_draw_task(event));
    if (drawn) {
        drawn->src = &stored.source;
    }
}

static void swap_source_of_tasks(lv_obj_t *widget) {
    lv_obj_add_flag(widget, LV_OBJ_FLAG_SEND_DRAW_TASK_EVENTS);
    lv_obj_add_event_cb(widget, swap_source, LV_EVENT_DRAW_TASK_ADDED, NULL);
}

static void test_edited_tasks(void) {
    CASE("an event swaps in a source with another stride");
    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &twin);
    store(&card, LV_COLOR_FORMAT_ARGB8888, 8, &stored);
    scene scene = {.source = &twin.source, .rotation = 300};
    show(&scene, BY_TEXLET, &theirs);
    scene.adjust = swap_source_of_tasks;
    show(&scene, BY_TEXLET, &ours);
    CHECK(difference(&ours, &theirs) == 0);
}

static void test_refusals(void) {
    CASE("refusals");
    lv_image_dsc_t source = {0};
    texlet_texture texture = {0};
    lv_deinit();
    CHECK(texlet_lvgl_init() == TEXLET_ERROR_UNINITIALIZED);
    lv_init();
    CHECK(texlet_lvgl_image_init(&source, &texlet_texture_blank) == TEXLET_ERROR_UNINITIALIZED);
    CHECK(texlet_lvgl_init_with(NULL, TEXLET_COLOR_LINEAR) == TEXLET_ERROR_NULL_POINTER);
    CHECK(texlet_lvgl_init_with(&texlet_pipeline_all, 7) == TEXLET_ERROR_UNKNOWN_MODE);
    CHECK(lv_draw_get_unit_count() == 1);

    CHECK(texlet_lvgl_init() == TEXLET_OK);
    CHECK(texlet_lvgl_image_init(NULL, &texlet_texture_blank) == TEXLET_ERROR_NULL_POINTER);
    CHECK(texlet_lvgl_image_init(&source, NULL) == TEXLET_ERROR_NULL_POINTER);
    CHECK(texlet_lvgl_image_init(&source, &texture) == TEXLET_ERROR_UNINITIALIZED);
    CHECK(texlet_texture_init(&texture, &texlet_format_l8, TEXLET_MAX_SIZE, 1, twin.bytes,
                              TEXLET_MAX_SIZE) == TEXLET_OK);
    CHECK(texlet_lvgl_image_init(&source, &texture) == TEXLET_ERROR_TOO_LARGE);
    CHECK(texlet_texture_init(&texture, &texlet_format_bgra8, 4, 4, twin.bytes, 64) == TEXLET_OK);
    CHECK(texlet_texture_set_alpha_mode(&texture, TEXLET_ALPHA_PREMULTIPLIED) == TEXLET_OK);
    CHECK(texlet_lvgl_image_init(&source, &texture) == TEXLET_ERROR_PIPELINE_TOO_SMALL);
    CHECK(source.data == NULL);
    CHECK(texlet_lvgl_init_with(&texlet_pipeline_all, TEXLET_COLOR_LINEAR) == TEXLET_OK);
    CHECK(texlet_lvgl_image_init(&source, &texture) == TEXLET_OK);
}

void test_sharing(void) {
    paint_card(&card, true);
    test_effects();
    test_handing_back();
    test_other_decoders();
    test_edited_tasks();
    test_refusals();
}
