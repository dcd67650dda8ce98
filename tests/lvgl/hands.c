/* A watch hand lies where LVGL's own renderer puts it, but for its pivot, and has no dark fringe.
 */
#include <stdlib.h>
#include <string.h>

#include "screen.h"

static picture changed;
static image stored;

/* `hand` in white, with the given grey under its clear texels. */
static void store_in_white(const picture *hand, uint8_t hidden, lv_color_format_t format) {
    changed = *hand;
    for (int32_t at = 0; at < hand->width * hand->height; at++) {
        memset(changed.texels[at], hand->texels[at][3] ? 255 : hidden, 3);
    }
    store(&changed, format, 0, &stored);
}

/* Puts the pivot in the middle of the screen. */
static void mount(lv_obj_t *widget) { lv_obj_align(widget, LV_ALIGN_TOP_LEFT, 68, 68); }

static void test_pose(const picture *hand) {
    static const int32_t poses[][2] = {{1, 160},    {300, 160},  {900, 160},  {1350, 256},
                                       {1800, 160}, {2255, 256}, {3150, 256}, {450, 600},
                                       {0, 160},    {0, 600}};
    const lv_point_t pivot = {4, 4};
    store_in_white(hand, 255, LV_COLOR_FORMAT_ARGB8888);
    for (size_t pose = 0; pose < sizeof poses / sizeof *poses; pose++) {
        const scene scene = {.source = &stored.source,
                             .rotation = poses[pose][0],
                             .scale_x = poses[pose][1],
                             .scale_y = poses[pose][1],
                             .pivot = &pivot,
                             .strip_rows = 16,
                             .adjust = mount};
        CASE("hand of %d at %d, scale %d", (int)hand->width, (int)scene.rotation,
             (int)scene.scale_x);
        show(&scene, BY_TEXLET, &ours);
        show(&scene, BY_LVGL, &theirs);
        CHECK(difference(&ours, &theirs) > 0);
        /* LVGL's pivot is half a texel and half a pixel further on. */
        const lv_point_t size = {SIDE, SIDE};
        CHECK_AT_MOST(difference_of(ours.pixels[0][0], theirs.pixels[0][0], size, 2), 64);
        /* A shrunk line is so thin that its peak depends on where the pivot puts the samples. */
        CHECK_AT_MOST(difference_of(theirs.pixels[0][0], ours.pixels[0][0], size, 2), 72);
        /* Along the hand, the centroid tells more of how a filter shades the taper than of place.
         */
        const lv_point_t a = ink_of(&ours).middle;
        const lv_point_t b = ink_of(&theirs).middle;
        const int16_t degrees = (int16_t)(scene.rotation / 10);
        const int32_t across = (a.y + 50 - b.y) * lv_trigo_cos(degrees) -
                               (a.x + 50 - b.x) * lv_trigo_sin(degrees) -
                               50 * scene.scale_y / LV_SCALE_NONE * LV_TRIGO_SIN_MAX;
        CHECK(abs(across) < 25 * LV_TRIGO_SIN_MAX);
    }
}

static void test_fringe(const picture *hand, lv_color_format_t format) {
    static frame white;
    memset(&white, 255, sizeof white);
    CASE("fringe of the hand of %d in format %d", (int)hand->width, format);
    scene scene = {.source = &stored.source, .rotation = 330, .background = 0xFFFFFF};
    store_in_white(hand, 0, format);
    show(&scene, BY_TEXLET, &ours);
    CHECK(difference(&ours, &white) == 0);
    if (format == LV_COLOR_FORMAT_RGB565A8) {
        /* LVGL's fringe shows that this picture can have one. */
        show(&scene, BY_LVGL, &theirs);
        CHECK(difference(&theirs, &white) > 16);
    }

    scene.background = 0x4080C0;
    store(hand, format, 0, &stored);
    show(&scene, BY_TEXLET, &ours);
    changed = *hand;
    for (int32_t at = 0; at < hand->width * hand->height; at++) {
        changed.texels[at][1] ^= hand->texels[at][3] ? 0 : 255;
    }
    store(&changed, format, 0, &stored);
    show(&scene, BY_TEXLET, &theirs);
    CHECK(difference(&ours, &theirs) == 0);
}

void test_hand(const picture *hand) {
    test_pose(hand);
    test_fringe(hand, LV_COLOR_FORMAT_ARGB8888);
    test_fringe(hand, LV_COLOR_FORMAT_RGB565A8);
}
