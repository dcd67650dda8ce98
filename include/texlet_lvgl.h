// texlet as a draw unit of LVGL 9. MIT OR Apache-2.0.
//
//     lv_init();
//     texlet_lvgl_init();
//
// From then on texlet draws transformed images and widgets, and LVGL draws everything else.
// Compile texlet_lvgl.c with your lv_conf.h, and link libtexlet.a. Call these functions as you
// would LVGL's own: from its thread, or holding its lock.
#ifndef TEXLET_LVGL_H
#define TEXLET_LVGL_H

#include "lvgl.h"
#include "texlet.h"

#ifdef __cplusplus
extern "C" {
#endif

// Registers the draw unit, which lasts until `lv_deinit`. It draws in `TEXLET_COLOR_LINEAR`, as
// LVGL does. Before `lv_init` it gives `TEXLET_ERROR_UNINITIALIZED`.
texlet_status texlet_lvgl_init(void);

// As `texlet_lvgl_init`, but links only the given pipeline and draws in the given
// `texlet_color_space`. LVGL draws what the pipeline cannot. A later call replaces both.
texlet_status texlet_lvgl_init_with(const texlet_pipeline *pipeline, uint32_t color_space);

// Makes an image source of any texture, such as one with DXT blocks or mip levels. The image
// refers to `texture` itself, which must outlive it. Register the draw unit first.
texlet_status texlet_lvgl_image_init(lv_image_dsc_t *image, const texlet_texture *texture);

// For a flush callback, with its three arguments: turns the area by the display's rotation and
// stores it in the panel's format, in one pass. `texlet_target_rgb565_be` swaps RGB565's bytes.
// `out` gets rows with no padding, and must lie apart from `pixels`. `area_out` gets their place on
// the panel. A display in a format that texlet lacks gives `TEXLET_ERROR_TARGET_MISMATCH`.
texlet_status texlet_lvgl_rotate_for_panel(lv_display_t *display, const lv_area_t *area,
                                           const uint8_t *pixels,
                                           const texlet_target_format *panel_format, void *out,
                                           size_t out_size, lv_area_t *area_out);

#ifdef __cplusplus
}
#endif

#endif
