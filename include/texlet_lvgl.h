// texlet as a draw unit of LVGL 9. MIT OR Apache-2.0.
//
//     lv_init();
//     texlet_lvgl_init();
//
// From then on texlet draws rotated and scaled images, and LVGL draws everything else. Compile
// texlet_lvgl.c with your lv_conf.h, and link libtexlet.a. Call these functions as you would
// LVGL's own: from its thread, or holding its lock.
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

#ifdef __cplusplus
}
#endif

#endif
