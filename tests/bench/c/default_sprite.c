/* An RGB565A8 sprite with the default paint, in a firmware that names nothing else. */
#include "job.h"
#include "texlet.h"

static texlet_status draw_turned(const struct job *job, const struct buffers *buffers) {
    job_mark_stack();
    texlet_texture image;
    texlet_target screen;
    TEXLET_TRY(texlet_texture_init(&image, &texlet_format_rgb565a8, job->width, job->height,
                                   buffers->source, buffers->source_bytes));
    TEXLET_TRY(texlet_target_init(&screen, &texlet_target_rgb565, 240, 240, buffers->output,
                                  buffers->output_bytes));

    const texlet_paint paint = texlet_paint_default(&texlet_target_rgb565);
    texlet_sprite sprite = texlet_sprite_centered(&image, 120, 120);
    sprite.angle = texlet_degrees(job->shape[4]);
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_sprite(&draw, &image, &paint, &sprite));
    return texlet_draw_render(&draw, &screen);
}

bool JOB_RUN(const struct job *job, struct buffers *buffers) {
    return draw_turned(job, buffers) == TEXLET_OK;
}
