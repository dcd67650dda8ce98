/* A small LVGL screen that can be drawn with texlet or without, and the pictures to put on it. */
#ifndef SCREEN_H
#define SCREEN_H

#include "texlet_lvgl.h"

enum { SIDE = 144, MOST_TEXELS = 128 * 32 };

/* Counts a failure, and prints it with the name of the case in hand. */
#define CHECK(condition) check((condition), #condition, __LINE__)
void check(bool holds, const char *condition, int line);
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

typedef enum { BY_LVGL, BY_TEXLET } renderer;

/* Starts LVGL afresh, builds the scene, and gives its widget. */
lv_obj_t *open_scene(const scene *scene, renderer renderer);
/* An `adjust` that turns antialiasing off. */
void sharpen(lv_obj_t *widget);
/* Repaints what has changed, and gives the whole screen. */
void refresh(frame *shown);
void show(const scene *scene, renderer renderer, frame *shown);

/* The greatest difference in any channel. */
int difference(const frame *a, const frame *b);
/* The same, where each pixel of `a` may be any blend of those within one pixel of it in `b`. */
int difference_within_a_pixel(const frame *a, const frame *b);

/* A tapering hand with soft edges and a hole, whose clear texels are black. */
void paint_hand(picture *hand);
/* Smooth colours, with no symmetry. It has clear parts if `has_alpha`. */
void paint_card(picture *card, bool has_alpha);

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

#endif
