/* `rotate-bilinear` in a firmware that names nothing else. */
#include "job.h"
#include "texlet.h"

static texlet_status rotate(const struct buffers *buffers) {
    texlet_texture image;
    texlet_target screen;
    TEXLET_TRY(texlet_texture_init(&image, &texlet_format_rgb565, 256, 256, buffers->source,
                                   buffers->source_bytes));
    TEXLET_TRY(texlet_texture_set_color_space(&image, TEXLET_COLOR_LINEAR));
    TEXLET_TRY(texlet_target_init(&screen, &texlet_target_rgb565, 240, 240, buffers->output,
                                  buffers->output_bytes));

    texlet_paint paint =
        texlet_paint_with_pipeline(&texlet_target_rgb565, &texlet_pipeline_rgb565_bilinear);
    paint.sampler = &texlet_sampler_bilinear;
    const texlet_sprite sprite = {
        .position = {120, 120},
        .pivot = {128, 128},
        .angle = {30, TEXLET_DEGREES},
        .scale = {1.5F, 1.5F},
    };
    return texlet_target_draw_sprite(&screen, &image, &paint, &sprite);
}

bool JOB_RUN(const struct job *job, struct buffers *buffers) {
    (void)job;
    return rotate(buffers) == TEXLET_OK;
}
