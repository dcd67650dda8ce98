/* `cargo xtask bench-lvgl`: the instructions of LVGL refreshes, with texlet and without. */
#ifndef COSTS_H
#define COSTS_H

#include "../../lvgl/screen.h"

/* The one of two limits that is this core's. */
#ifdef __ARM_ARCH_6M__
#define BY_CORE(m4f, m0) (m0)
#else
#define BY_CORE(m4f, m0) (m4f)
#endif

/* Repaints `widget`, and counts the second time that it does. */
uint32_t count_refresh(lv_obj_t *widget, renderer renderer);

/* Prints a line for xtask. `counts` is by renderer, and `limit` is texlet's, in instructions. A row
 * with no `pixels` is a cell of the table of shares. */
void report(const char *name, const uint32_t counts[2], uint32_t pixels, uint32_t limit);

/* What may be taken where texlet has nothing to gain: a hundredth more than LVGL alone. */
static inline uint32_t with_allowance(uint32_t count) { return count + count / 100; }

typedef enum { GLYPH, TEXT, NEEDLE, DISC, PHOTO } art;

/* Not one of LVGL's formats: it stands for a DXT1 texture. */
#define DXT1 LV_COLOR_FORMAT_RAW

/* An image source, which lasts until the next call. */
const lv_image_dsc_t *paint_art(art art, int32_t width, int32_t height, lv_color_format_t format);

void count_cells(void);
void count_widgets(void);
void count_screens(void);
void count_flushes(void);
void count_render_demo(void);

#endif
