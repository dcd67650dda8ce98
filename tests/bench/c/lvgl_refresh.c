/* The sprite task as a whole refresh of an LVGL screen with one image widget, in strips. With
 * WITH_TEXLET defined, texlet is registered as a draw unit. */
#include "job.h"
#include "texlet_lvgl.h"

static uint16_t *panel;

/* Stands for the transfer to the panel. */
static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    lv_memcpy(panel + area->y1 * lv_area_get_width(area), pixels,
              lv_area_get_size(area) * sizeof *panel);
    lv_display_flush_ready(display);
}

void job_prepare(const struct job *job, struct buffers *buffers) {
    lv_init();
#ifdef WITH_TEXLET
    texlet_lvgl_init();
#endif
    const int32_t width = (int32_t)job->target_width;
    lv_display_t *display = lv_display_create(width, (int32_t)job->target_height);
    lv_display_set_draw_buffers(
        display, lv_draw_buf_create(width, job->strip_rows, LV_COLOR_FORMAT_RGB565, 0), NULL);
    lv_display_set_flush_cb(display, flush);
    panel = (uint16_t *)buffers->output;
    lv_obj_set_style_bg_opa(lv_screen_active(), LV_OPA_COVER, 0);

    static lv_draw_buf_t image;
    lv_draw_buf_init(&image, job->width, job->height, LV_COLOR_FORMAT_RGB565, 0,
                     (void *)buffers->source, buffers->source_bytes);
    const lv_point_t pivot = {(int32_t)job->shape[2], (int32_t)job->shape[3]};
    lv_obj_t *widget = lv_image_create(lv_screen_active());
    lv_image_set_src(widget, &image);
    lv_obj_set_pos(widget, (int32_t)job->shape[0] - pivot.x, (int32_t)job->shape[1] - pivot.y);
    lv_image_set_pivot(widget, pivot.x, pivot.y);
    lv_image_set_rotation(widget, (int32_t)(job->shape[4] * 10));
    lv_image_set_scale(widget, (uint32_t)(job->shape[5] * LV_SCALE_NONE));
}

bool JOB_RUN(const struct job *job, struct buffers *buffers) {
    (void)job;
    (void)buffers;
    lv_refr_now(NULL);
    return true;
}
