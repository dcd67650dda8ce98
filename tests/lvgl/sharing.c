/* What texlet leaves to LVGL, what it takes from LVGL's decoders, and what it refuses. */
#include "lvgl_private.h"
#include "screen.h"

static picture card;
static image stored, twin;

static void check_left_to_lvgl(const scene *scene) {
    show(scene, BY_TEXLET, &ours);
    show(scene, BY_LVGL, &theirs);
    CHECK(difference(&ours, &theirs) == 0);
}

static void test_handing_back(void) {
    scene scene = {.source = &stored.source, .rotation = 300, .strip_rows = 10};
    CASE("no transform");
    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &stored);
    scene.rotation = 0;
    check_left_to_lvgl(&scene);
    scene.rotation = 300;

    CASE("a small pipeline");
    show(&scene, BY_LVGL, &theirs);
    open_scene(&scene, BY_LVGL);
    CHECK(texlet_lvgl_init_with(&texlet_pipeline_rgb565_bilinear, TEXLET_COLOR_LINEAR) ==
          TEXLET_OK);
    refresh(&ours);
    CHECK(difference(&ours, &theirs) == 0);

    CASE("a format that texlet lacks");
    store(&card, LV_COLOR_FORMAT_RGB565, 0, &stored);
    stored.source.header.cf = LV_COLOR_FORMAT_ARGB4444;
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
    test_handing_back();
    test_other_decoders();
    test_edited_tasks();
    test_refusals();
}
