/* One measured piece of work. `firmware/src/lib.rs` declares the same layout and explains it. */
#ifndef JOB_H
#define JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum task {
    TASK_SPRITE,
    TASK_AFFINE,
    TASK_PERSPECTIVE,
    TASK_SKYBOX,
    TASK_DECODE,
    TASK_BUILD_MIPS,
    TASK_READ,
    TASK_READ_LEVEL,
    TASK_READ_GRAD,
    TASK_READ_CUBE,
    TASK_SCREEN_SPRITE,
    TASK_SCREEN_QUAD,
    TASK_SCREEN_MESH,
    TASK_SCREEN_INDEXED,
    TASK_PICTURE,
    TASK_REMAP,
    TASK_READ_BYTES,
    TASK_AREA_SPRITE,
};

enum { MOST_STRIPS = 10, MOST_TRIANGLES = 1280, MESH_CELLS = 16 };

struct job {
    uint32_t task;
    uint32_t format, width, height, levels, color_space, alpha_mode;
    uint32_t wrap, filter, mip_filter, anisotropy, blend;
    uint32_t target_format, target_width, target_height, strip_rows;
    float shape[12];
    uint8_t tint[3], opacity;
    uint32_t dither;
    uint8_t recolor[4];
    uint32_t alpha_cutoff;
    uint32_t span_pixels;
};

struct buffers {
    const uint8_t *source;
    size_t source_bytes;
    const float (*points)[6];
    size_t point_count;
    uint8_t *output;
    size_t output_bytes;
};

/* The build names the function to measure. It returns whether it succeeded. */
#ifndef JOB_RUN
#define JOB_RUN job_run
#endif
bool JOB_RUN(const struct job *job, struct buffers *buffers);

/* Says that the calling function's frame, and those above it, are the user's and not the library's.
 */
void job_mark_stack(void);

/* The same, and says that what the job has done so far is not to be measured. */
void job_restart_count(void);

/* For a library that must be started first, or asked for its output. Neither is measured. */
void job_prepare(const struct job *job, struct buffers *buffers) __attribute__((weak));
void job_finish(const struct job *job, struct buffers *buffers) __attribute__((weak));

#endif
