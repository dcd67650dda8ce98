/* The affine task, bilinear from RGBA8 to RGBA8, by pixman. */
#include <pixman.h>

#include "job.h"

static pixman_image_t *image(const uint8_t *pixels, uint32_t width, uint32_t height) {
    /* pixman's fast paths are for this order of channels, and filtering treats all four alike. */
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, (int)width, (int)height, (uint32_t *)pixels,
                                    (int)(4 * width));
}

bool JOB_RUN(const struct job *job, struct buffers *buffers) {
    pixman_transform_t to_texels;
    pixman_transform_init_identity(&to_texels);
    for (int column = 0; column < 3; column++) {
        to_texels.matrix[0][column] =
            pixman_double_to_fixed((double)job->shape[column] * job->width);
        to_texels.matrix[1][column] =
            pixman_double_to_fixed((double)job->shape[3 + column] * job->height);
    }
    pixman_image_t *source = image(buffers->source, job->width, job->height);
    pixman_image_t *target = image(buffers->output, job->target_width, job->target_height);
    pixman_image_set_transform(source, &to_texels);
    pixman_image_set_filter(source, PIXMAN_FILTER_BILINEAR, NULL, 0);
    pixman_image_composite32(PIXMAN_OP_SRC, source, NULL, target, 0, 0, 0, 0, 0, 0,
                             (int32_t)job->target_width, (int32_t)job->target_height);
    pixman_image_unref(source);
    pixman_image_unref(target);
    return true;
}
