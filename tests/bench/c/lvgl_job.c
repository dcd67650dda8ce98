/* The sprite task by LVGL's software renderer, drawn straight to a canvas. */
#include "job.h"
#include "lvgl.h"

enum { FORMAT_BGRA8 = 1, FILTER_LINEAR = 1 };

static lv_obj_t *canvas;

void job_prepare(const struct job *job, struct buffers *buffers) {
    const int32_t width = (int32_t)job->target_width;
    const int32_t height = (int32_t)job->target_height;
    lv_init();
    lv_display_create(width, height);
    canvas = lv_canvas_create(lv_screen_active());
    lv_canvas_set_buffer(canvas, buffers->output, width, height, LV_COLOR_FORMAT_RGB565);
}

bool JOB_RUN(const struct job *job, struct buffers *buffers) {
    const lv_image_dsc_t image = {
        .header.magic = LV_IMAGE_HEADER_MAGIC,
        .header.cf =
            job->format == FORMAT_BGRA8 ? LV_COLOR_FORMAT_ARGB8888 : LV_COLOR_FORMAT_RGB565,
        .header.w = job->width,
        .header.h = job->height,
        .header.stride = buffers->source_bytes / job->height,
        .data = buffers->source,
        .data_size = buffers->source_bytes,
    };
    lv_draw_image_dsc_t sprite;
    lv_draw_image_dsc_init(&sprite);
    sprite.src = &image;
    sprite.pivot = (lv_point_t){(int32_t)job->shape[2], (int32_t)job->shape[3]};
    sprite.rotation = (int32_t)(job->shape[4] * 10);
    sprite.scale_x = sprite.scale_y = (int32_t)(job->shape[5] * LV_SCALE_NONE);
    sprite.antialias = job->filter == FILTER_LINEAR;

    lv_area_t area = {0, 0, (int32_t)job->width - 1, (int32_t)job->height - 1};
    lv_area_move(&area, (int32_t)job->shape[0] - sprite.pivot.x,
                 (int32_t)job->shape[1] - sprite.pivot.y);
    lv_layer_t layer;
    lv_canvas_init_layer(canvas, &layer);
    lv_draw_image(&layer, &sprite, &area);
    lv_canvas_finish_layer(canvas, &layer);
    return true;
}
