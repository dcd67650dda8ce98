/* `rotate-bilinear` in a firmware that names nothing else: as a sprite or, with AFFINE, as a fill.
 */
#include "job.h"
#include "texlet.h"

static texlet_status rotate(const struct buffers *buffers) {
    job_mark_stack();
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
#ifdef AFFINE
    const float along = 0.8660254F / 384;
    const float across = 0.5F / 384;
    const float matrix[] = {along,   across, 0.5F - 120 * (along + across),
                            -across, along,  0.5F - 120 * (along - across)};
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_affine(&draw, &image, &paint, matrix));
    return texlet_draw_render(&draw, &screen);
#else
    const texlet_sprite sprite = {
        .position = {120, 120},
        .pivot = {128, 128},
        .angle = {30, TEXLET_DEGREES},
        .scale = {1.5F, 1.5F},
    };
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_sprite(&draw, &image, &paint, &sprite));
    return texlet_draw_render(&draw, &screen);
#endif
}

bool JOB_RUN(const struct job *job, struct buffers *buffers) {
    (void)job;
    return rotate(buffers) == TEXLET_OK;
}
