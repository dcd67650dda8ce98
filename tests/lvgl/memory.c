/* A texture is drawn with next to no heap, and an image that is not drawn says so in the log. */
#include <string.h>

#include "lvgl_private.h"
#include "screen.h"

static picture card;
static image stored;

/* Enough for LVGL's tasks, and for under half of the card as ARGB8888. */
enum { SPARE_BYTES = 2400 };

static void starve_heap(void) {
    void *spare = lv_malloc(SPARE_BYTES);
    for (size_t size = LV_MEM_SIZE; size >= 16; size /= 2) {
        while (lv_malloc(size)) {
        }
    }
    lv_free(spare);
}

static size_t free_heap(void) {
    lv_mem_monitor_t heap;
    lv_mem_monitor(&heap);
    return heap.free_size;
}

#if LV_USE_LOG
static int lines_from_texlet;

static void count_line(lv_log_level_t level, const char *line) {
    lines_from_texlet += level >= LV_LOG_LEVEL_WARN && strstr(line, "texlet: ");
}
#endif

static void refresh_and_check_log(frame *shown, bool has_line) {
#if LV_USE_LOG
    lines_from_texlet = 0;
    lv_log_register_print_cb(count_line);
    refresh(shown);
    CHECK((lines_from_texlet > 0) == has_line);
#else
    LV_UNUSED(has_line);
    refresh(shown);
#endif
}

static void round_corners(lv_obj_t *widget) { lv_obj_set_style_radius(widget, 12, 0); }

static void tile(lv_obj_t *widget) {
    lv_obj_set_size(widget, SIDE, SIDE);
    lv_image_set_inner_align(widget, LV_IMAGE_ALIGN_TILE);
}

static void turn_and_recolor(lv_obj_t *widget) {
    lv_image_set_rotation(widget, 300);
    lv_obj_set_style_image_recolor_opa(widget, LV_OPA_50, 0);
}

static void turn_and_subtract(lv_obj_t *widget) {
    lv_image_set_rotation(widget, 300);
    lv_image_set_blend_mode(widget, LV_BLEND_MODE_SUBTRACTIVE);
}

static void turn_and_key_out(lv_obj_t *widget) {
    static const lv_image_colorkey_t key = {.low = {.blue = 165}, .high = {255, 255, 255}};
    lv_image_set_rotation(widget, 300);
    lv_obj_set_style_image_colorkey(widget, &key, 0);
}

static void test_small_heap(void) {
    static void (*const effects[])(lv_obj_t *) = {turn_and_recolor, turn_and_subtract,
                                                  turn_and_key_out, round_corners, tile};
    for (int at = 0; at < 8; at++) {
        CASE("a small heap, case %d", at);
        const bool is_palette = at >= 5;
        if (is_palette) {
            store(&card, LV_COLOR_FORMAT_I8, 0, &stored);
        } else {
            store_blocks(&card, &texlet_format_bc1, &stored);
        }
        const scene scene = {.source = &stored.source,
                             .texture = is_palette ? NULL : &stored.texture,
                             .background = 0xC0C0C0,
                             .strip_rows = 20,
                             .adjust = effects[at % 5]};
        show(&scene, BY_TEXLET, &theirs);
        CHECK(memcmp(theirs.pixels[SIDE / 2][SIDE / 2], theirs.pixels[0][0], 3) != 0);
        const size_t before = free_heap();
        check_nothing_is_stale(&theirs);
        CHECK(free_heap() == before);

        open_scene(&scene, BY_TEXLET);
        starve_heap();
        refresh_and_check_log(&ours, false);
        CHECK_AT_MOST(difference(&ours, &theirs), ONE_STEP);
    }
}

/* An arc reads its image through the decoder, all at once. */
static void show_in_an_arc(lv_obj_t *widget) {
    lv_obj_t *arc = lv_arc_create(lv_obj_get_parent(widget));
    lv_obj_set_size(arc, 30, 30);
    lv_obj_set_style_arc_width(arc, 8, 0);
    lv_obj_set_style_arc_image_src(arc, lv_image_get_src(widget), 0);
    lv_obj_add_flag(widget, LV_OBJ_FLAG_HIDDEN);
}

static void test_decoding(void) {
    static image twin;
    store_blocks(&card, &texlet_format_bc1, &stored);
    store_twin(&stored.texture, &twin);
    scene scene = {.source = &twin.source, .adjust = show_in_an_arc};
    show(&scene, BY_LVGL, &theirs);
    CHECK(ink_of(&theirs).area > 0);
    scene.texture = &stored.texture;

    /* The cache is off, then too small for the image, then large enough. */
    for (uint32_t cache = 0; cache < 9000; cache += 4000) {
        CASE("a cache of %d", (int)cache);
        open_scene(&scene, BY_TEXLET);
        lv_image_cache_resize(cache, true);
        const size_t at_first = free_heap();
        refresh(&ours);
        const size_t after_one = free_heap();
        CHECK((at_first > after_one + twin.source.data_size) == (cache > twin.source.data_size));
        CHECK(difference(&ours, &theirs) == 0);
        check_nothing_is_stale(&ours);
        CHECK(free_heap() == after_one);
    }

    CASE("no room to decode");
    open_scene(&scene, BY_TEXLET);
    starve_heap();
    refresh_and_check_log(&ours, true);
}

static void fade_in_a_layer(lv_obj_t *widget) { lv_obj_set_style_opa_layered(widget, 150, 0); }

/* The layer's only task is texlet's, and no memory will come. */
static void test_no_room_for_a_layer(void) {
    CASE("no room for a layer");
    store(&card, LV_COLOR_FORMAT_ARGB8888, 0, &stored);
    open_scene(&(scene){.source = &stored.source, .rotation = 300, .adjust = fade_in_a_layer},
               BY_TEXLET);
    starve_heap();
    refresh_and_check_log(&ours, true);
    CHECK(ink_of(&ours).area == 0);
}

void test_memory(void) {
    paint_card(&card, false);
    test_small_heap();
    test_decoding();
    test_no_room_for_a_layer();
}
