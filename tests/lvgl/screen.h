/* A small LVGL screen that can be drawn with texlet or without, and the pictures to put on it. */
#ifndef SCREEN_H
#define SCREEN_H

#include "texlet_lvgl.h"

enum { SIDE = 144, MOST_TEXELS = 128 * 32 };
/* The screen of LVGL's `render` demo. */
enum { DEMO_WIDTH = 480, DEMO_HEIGHT = 272 };

/* Counts a failure, and prints it with the name of the case in hand. */
#define CHECK(condition) check((condition), #condition, __LINE__)
void check(bool holds, const char *condition, int line);
#define CHECK_AT_MOST(value, most) check_at_most((value), (most), #value, __LINE__)
void check_at_most(int value, int most, const char *what, int line);
#define CASE(...) lv_snprintf(case_name, sizeof case_name, __VA_ARGS__)
extern char case_name[80];
extern int failures;

/* Red, green, blue and straight alpha. */
typedef struct {
    int32_t width, height;
    uint8_t texels[MOST_TEXELS][4];
} picture;

/* Not to be copied: `source` points into it. */
typedef struct {
    lv_image_dsc_t source;
    texlet_texture texture;
    _Alignas(4) uint8_t bytes[1024 + 5 * MOST_TEXELS];
} image;

/* An image widget in the middle of the screen. A field left zero takes LVGL's default. */
typedef struct {
    const void *source;
    /* If set, it is shown in place of `source`, through `texlet_lvgl_image_init`. */
    const texlet_texture *texture;
    int32_t rotation, scale_x, scale_y;
    const lv_point_t *pivot;
    uint32_t background;
    lv_color_format_t screen_format;
    /* Rows of a partial refresh. */
    int32_t strip_rows;
    bool is_direct;
    /* Runs last, on the widget. */
    void (*adjust)(lv_obj_t *widget);
} scene;

typedef struct {
    uint8_t pixels[SIDE][SIDE][3];
} frame;

/* For any test to draw into. A core has no room for a pair in each file. */
extern frame ours, theirs;

typedef enum { BY_LVGL, BY_TEXLET } renderer;

/* Starts LVGL afresh with a display that is refreshed in strips, and gives its screen. The display
 * has no flush callback yet. */
lv_obj_t *open_display(int32_t width, int32_t height, int32_t strip_rows, lv_color_format_t format,
                       renderer renderer);
/* Starts LVGL afresh, builds the scene, and gives its widget. */
lv_obj_t *open_scene(const scene *scene, renderer renderer);
/* An `adjust` that turns antialiasing off. */
void sharpen(lv_obj_t *widget);
/* Repaints what has changed, and gives the whole screen. */
void refresh(frame *shown);
/* Checks that repainting the whole screen changes nothing of `shown`. */
void check_nothing_is_stale(const frame *shown);
void show(const scene *scene, renderer renderer, frame *shown);

/* The greatest difference in any channel of two pictures of three bytes a pixel, where each pixel
 * of `a` may be any blend of those within `reach` of it in `b`. */
int difference_of(const uint8_t *a, const uint8_t *b, lv_point_t size, int reach);
/* The greatest difference in any channel. */
int difference(const frame *a, const frame *b);
/* The same, where each pixel of `a` may be any blend of those within one pixel of it in `b`. */
int difference_within_a_pixel(const frame *a, const frame *b);

/* Of a frame's green, in hundredths of a pixel. */
typedef struct {
    int32_t area;
    lv_point_t middle;
} ink;
ink ink_of(const frame *shown);

/* texlet draws the scene, and within a pixel it differs from LVGL's by at most `tolerance`. The
 * pictures are left in `ours` and `theirs`, with LVGL's moved to texlet's pivot. */
void check_alike(const scene *scene, int tolerance);
/* LVGL's edges are harder than texlet's, and it mixes three texels where texlet mixes four. */
enum { ALIKE = 40, ONE_STEP = 9 };

/* Opaque white. */
void paint_white(picture *block, int32_t width, int32_t height);
/* A tapering hand with soft edges and a hole, whose clear texels are black. */
void paint_hand(picture *hand);
/* Smooth colours, with no symmetry. It has clear parts if `has_alpha`. */
void paint_card(picture *card, bool has_alpha);

/* Stores a texel in a format with no palette. Of RGB565A8, it stores only the colour. */
void store_texel(const uint8_t rgba[4], lv_color_format_t format, uint8_t *to);
/* Stores a picture as LVGL does, with `padding` bytes after each row. */
void store(const picture *from, lv_color_format_t format, int32_t padding, image *to);
/* Stores a picture as a texture of DXT1 or DXT5 blocks, each of one colour. */
void store_blocks(const picture *from, const texlet_format *format, image *to);
/* The ARGB8888 image that holds the same texels as a texture. */
void store_twin(const texlet_texture *texture, image *to);

void test_hand(const picture *hand);
void test_formats(void);
void test_refresh(void);
void test_sharing(void);
void test_placement(void);
void test_effects(void);
void test_layers(void);
void test_memory(void);
void test_flush(void);
void test_render_demo(void);

#endif
