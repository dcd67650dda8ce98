/* Each task through texlet's public C interface, from raw bytes to finished output.
 * Each task has a frame of its own, which holds all that the caller owns. */
#include <string.h>

#include "job.h"
#include "texlet.h"

#define OUT_OF_LINE __attribute__((noinline))
#define IN_LINE __attribute__((always_inline)) inline

/* A job's other modes are numbered as in texlet.h. */
static const uint32_t mip_filters[] = {TEXLET_MIP_NONE, TEXLET_MIP_NEAREST, TEXLET_MIP_LINEAR};

static const struct {
    const texlet_format *texture;
    const texlet_target_format *target;
} formats[] = {
    {&texlet_format_rgba8, &texlet_target_rgba8},
    {&texlet_format_bgra8, &texlet_target_bgra8},
    {&texlet_format_bgrx8, &texlet_target_bgrx8},
    {&texlet_format_rgb8, &texlet_target_rgb8},
    {&texlet_format_bgr8, &texlet_target_bgr8},
    {&texlet_format_rg8, NULL},
    {&texlet_format_r8, NULL},
    {&texlet_format_l8, &texlet_target_l8},
    {&texlet_format_a8, NULL},
    {&texlet_format_rgb565, &texlet_target_rgb565},
    {&texlet_format_rgb565_be, &texlet_target_rgb565_be},
    {&texlet_format_rgb565a8, NULL},
    {&texlet_format_i4, NULL},
    {&texlet_format_i8, NULL},
    {&texlet_format_bc1, NULL},
    {&texlet_format_bc1a, NULL},
    {&texlet_format_bc2, NULL},
    {&texlet_format_bc3, NULL},
};

static texlet_status init_texture(texlet_texture *texture, const struct job *job,
                                  const uint8_t *payload, size_t size) {
    TEXLET_TRY(texlet_texture_init_levels(texture, formats[job->format].texture, job->width,
                                          job->height, job->levels, payload, size));
    TEXLET_TRY(texlet_texture_set_color_space(texture, job->color_space));
    return texlet_texture_set_alpha_mode(texture, job->alpha_mode);
}

IN_LINE static texlet_status init_cube(texlet_cube *cube, const struct job *job,
                                       const struct buffers *buffers) {
    texlet_texture faces[6];
    const size_t size = buffers->source_bytes / 6;
    for (size_t face = 0; face < 6; face++) {
        TEXLET_TRY(init_texture(&faces[face], job, buffers->source + face * size, size));
    }
    return texlet_cube_init(cube, faces, TEXLET_CUBE_SEEN_FROM_INSIDE);
}

static texlet_status init_sampler(texlet_sampler *sampler, const struct job *job) {
    *sampler = texlet_sampler_default;
    TEXLET_TRY(texlet_sampler_set_wrap(sampler, job->wrap, job->wrap));
    TEXLET_TRY(texlet_sampler_set_filters(sampler, job->filter, job->filter,
                                          mip_filters[job->mip_filter]));
    return texlet_sampler_set_anisotropy(sampler, job->anisotropy);
}

IN_LINE static void init_blending(texlet_paint *paint, const struct job *job) {
    *paint = texlet_paint_default(formats[job->target_format].target);
    paint->blend = job->blend;
    paint->opacity = job->opacity;
    memcpy(paint->tint, job->tint, sizeof paint->tint);
    paint->dither = job->dither;
    memcpy(paint->recolor, job->recolor, sizeof paint->recolor);
    paint->alpha_cutoff = (uint8_t)job->alpha_cutoff;
}

static texlet_status init_paint(texlet_paint *paint, texlet_sampler *sampler,
                                const struct job *job) {
    init_blending(paint, job);
    paint->sampler = sampler;
    return init_sampler(sampler, job);
}

/* The part of the frame that starts at row `y`. */
static texlet_status init_strip(texlet_target *strip, const struct job *job,
                                const struct buffers *buffers, uint32_t y) {
    const size_t row_bytes = buffers->output_bytes / job->target_height;
    const uint32_t left = job->target_height - y;
    const uint32_t rows = left < job->strip_rows ? left : job->strip_rows;
    TEXLET_TRY(texlet_target_init(strip, formats[job->target_format].target, job->target_width,
                                  rows, buffers->output + y * row_bytes, rows * row_bytes));
    return texlet_target_set_origin(strip, 0, (int32_t)y);
}

IN_LINE static texlet_status init_shape(texlet_draw *draw, const texlet_texture *texture,
                                        const texlet_paint *paint, const struct job *job) {
    if (job->task == TASK_AFFINE) {
        return texlet_draw_init_affine(draw, texture, paint, job->shape);
    }
    if (job->task == TASK_PERSPECTIVE) {
        return texlet_draw_init_perspective(draw, texture, paint, job->shape);
    }
    const texlet_sprite sprite = {
        .position = {job->shape[0], job->shape[1]},
        .pivot = {job->shape[2], job->shape[3]},
        .angle = texlet_degrees(job->shape[4]),
        .scale = {job->shape[5], job->shape[5]},
    };
    if (job->task == TASK_AREA_SPRITE) {
        return texlet_draw_init_area_sprite(draw, texture, paint, &sprite);
    }
    return texlet_draw_init_sprite(draw, texture, paint, &sprite);
}

/* Fills the strip that starts at row `top`. */
IN_LINE static texlet_status render_spans(const texlet_draw *prepared, texlet_target *strip,
                                          const struct job *job, uint32_t top) {
    const int32_t length = (int32_t)job->span_pixels;
    for (int32_t y = (int32_t)top; y < (int32_t)(top + job->strip_rows); y++) {
        for (int32_t x = 0; x < (int32_t)job->target_width; x += length) {
            TEXLET_TRY(texlet_draw_render_span(prepared, y, x, x + length, strip));
        }
    }
    return TEXLET_OK;
}

OUT_OF_LINE static texlet_status draw(const struct job *job, const struct buffers *buffers) {
    job_mark_stack();
    texlet_texture texture;
    texlet_sampler sampler;
    texlet_paint paint;
    texlet_draw prepared;
    TEXLET_TRY(init_texture(&texture, job, buffers->source, buffers->source_bytes));
    TEXLET_TRY(init_paint(&paint, &sampler, job));
    TEXLET_TRY(init_shape(&prepared, &texture, &paint, job));
    for (uint32_t y = 0; y < job->target_height; y += job->strip_rows) {
        texlet_target strip;
        TEXLET_TRY(init_strip(&strip, job, buffers, y));
        TEXLET_TRY(job->span_pixels == 0 ? texlet_draw_render(&prepared, &strip)
                                         : render_spans(&prepared, &strip, job, y));
    }
    return TEXLET_OK;
}

/* What a screen's firmware has ready before it draws. */
struct screen {
    texlet_texture texture;
    texlet_target strips[MOST_STRIPS];
};

static texlet_status init_screen(struct screen *screen, const struct job *job,
                                 const struct buffers *buffers) {
    for (uint32_t strip = 0; strip < MOST_STRIPS; strip++) {
        TEXLET_TRY(init_strip(&screen->strips[strip], job, buffers, strip * job->strip_rows));
    }
    return init_texture(&screen->texture, job, buffers->source, buffers->source_bytes);
}

IN_LINE static void init_screen_paint(texlet_paint *paint, const struct job *job) {
    init_blending(paint, job);
    paint->sampler = &texlet_sampler_clamped;
}

OUT_OF_LINE static texlet_status screen_draw(const struct job *job, const struct buffers *buffers) {
    struct screen screen;
    TEXLET_TRY(init_screen(&screen, job, buffers));
    job_restart_count();

    texlet_paint paint;
    texlet_draw prepared;
    texlet_rect bounds;
    init_screen_paint(&paint, job);
    if (job->task == TASK_SCREEN_QUAD) {
        TEXLET_TRY(texlet_draw_init_quad(&prepared, &screen.texture, &paint, job->shape));
    } else {
        texlet_sprite sprite =
            texlet_sprite_centered(&screen.texture, job->shape[0], job->shape[1]);
        sprite.angle = texlet_degrees(job->shape[4]);
        sprite.scale[0] = sprite.scale[1] = job->shape[5];
        TEXLET_TRY(texlet_draw_init_sprite(&prepared, &screen.texture, &paint, &sprite));
    }
    TEXLET_TRY(texlet_draw_get_bounds(&prepared, &bounds));
    const int32_t rows = (int32_t)job->strip_rows;
    const int32_t bottom = bounds.y + (int32_t)bounds.height;
    for (int32_t strip = 0; strip < MOST_STRIPS && strip * rows < bottom; strip++) {
        if ((strip + 1) * rows > bounds.y) {
            TEXLET_TRY(texlet_draw_render(&prepared, &screen.strips[strip]));
        }
    }
    return TEXLET_OK;
}

OUT_OF_LINE static texlet_status screen_mesh(const struct job *job, const struct buffers *buffers) {
    struct screen screen;
    struct triangle {
        texlet_vertex corners[3];
        texlet_target *strip;
    } triangles[MOST_TRIANGLES];
    const struct triangle *end = triangles + buffers->point_count / 3;
    for (size_t index = 0; index < buffers->point_count; index++) {
        const float *point = buffers->points[index];
        memcpy(&triangles[index / 3].corners[index % 3], point, sizeof(texlet_vertex));
        triangles[index / 3].strip = &screen.strips[(size_t)point[5]];
    }
    TEXLET_TRY(init_screen(&screen, job, buffers));
    job_restart_count();

    texlet_paint paint;
    init_screen_paint(&paint, job);
    for (const struct triangle *triangle = triangles; triangle < end; triangle++) {
        texlet_draw prepared;
        TEXLET_TRY(
            texlet_draw_init_triangle(&prepared, &screen.texture, &paint, triangle->corners));
        TEXLET_TRY(texlet_draw_render(&prepared, triangle->strip));
    }
    return TEXLET_OK;
}

OUT_OF_LINE static texlet_status screen_indexed(const struct job *job,
                                                const struct buffers *buffers) {
    enum { SIDE = MESH_CELLS + 1, VERTICES = SIDE * SIDE, INDICES = 6 * MESH_CELLS * MESH_CELLS };
    static const uint16_t of_cell[6] = {0, 1, SIDE, SIDE + 1, 1, SIDE};
    struct screen screen;
    texlet_vertex vertices[VERTICES];
    uint16_t indices[INDICES];
    for (size_t index = 0; index < VERTICES; index++) {
        memcpy(&vertices[index], buffers->points[index], sizeof(texlet_vertex));
    }
    for (size_t index = 0; index < INDICES; index++) {
        const size_t cell = index / 6;
        indices[index] = (uint16_t)(cell + cell / MESH_CELLS + of_cell[index % 6]);
    }
    TEXLET_TRY(init_screen(&screen, job, buffers));
    job_restart_count();

    texlet_paint paint;
    texlet_mesh mesh;
    init_screen_paint(&paint, job);
    TEXLET_TRY(texlet_mesh_init(&mesh, vertices, VERTICES, indices, INDICES, TEXLET_CULL_NONE));
    for (size_t strip = 0; strip < MOST_STRIPS; strip++) {
        TEXLET_TRY(texlet_mesh_render(&mesh, &screen.texture, &paint, &screen.strips[strip]));
    }
    return TEXLET_OK;
}

OUT_OF_LINE static texlet_status skybox(const struct job *job, const struct buffers *buffers) {
    job_mark_stack();
    texlet_cube cube;
    texlet_sampler sampler;
    texlet_paint paint;
    texlet_view view;
    texlet_skybox prepared;
    memcpy(&view, job->shape, sizeof view);
    TEXLET_TRY(init_cube(&cube, job, buffers));
    TEXLET_TRY(init_paint(&paint, &sampler, job));
    TEXLET_TRY(texlet_skybox_init(&prepared, &cube, &paint, &view));
    for (uint32_t y = 0; y < job->target_height; y += job->strip_rows) {
        texlet_target strip;
        TEXLET_TRY(init_strip(&strip, job, buffers, y));
        TEXLET_TRY(texlet_skybox_render(&prepared, &strip));
    }
    return TEXLET_OK;
}

/* The fixed-point coordinates that follow the payload, whose length is the shape's first number. */
static const int32_t *points_after_payload(const struct job *job, const struct buffers *buffers,
                                           size_t *count) {
    const size_t payload_bytes = (size_t)job->shape[0];
    *count = (buffers->source_bytes - payload_bytes) / sizeof(int32_t[2]);
    return (const int32_t *)(buffers->source + payload_bytes);
}

OUT_OF_LINE static texlet_status remap(const struct job *job, const struct buffers *buffers) {
    job_mark_stack();
    texlet_texture texture;
    texlet_sampler sampler;
    texlet_paint paint;
    texlet_remap prepared;
    texlet_remap_table table = {.area = {0, 0, job->target_width, job->target_height},
                                .spacing = (uint32_t)job->shape[1]};
    table.points = points_after_payload(job, buffers, &table.point_count);
    TEXLET_TRY(init_texture(&texture, job, buffers->source, (size_t)job->shape[0]));
    TEXLET_TRY(init_paint(&paint, &sampler, job));
    TEXLET_TRY(texlet_remap_init(&prepared, &texture, &paint, &table));
    for (uint32_t y = 0; y < job->target_height; y += job->strip_rows) {
        texlet_target strip;
        TEXLET_TRY(init_strip(&strip, job, buffers, y));
        TEXLET_TRY(texlet_remap_render(&prepared, &strip));
    }
    return TEXLET_OK;
}

OUT_OF_LINE static texlet_status read_bytes(const struct job *job, const struct buffers *buffers) {
    job_mark_stack();
    texlet_texture texture;
    texlet_sampler sampler;
    size_t count;
    const int32_t *points = points_after_payload(job, buffers, &count);
    TEXLET_TRY(init_texture(&texture, job, buffers->source, (size_t)job->shape[0]));
    TEXLET_TRY(init_sampler(&sampler, job));
    return texlet_texture_read_bytes(&texture, &sampler, points, count, 0, buffers->output);
}

OUT_OF_LINE static texlet_status convert(const struct job *job, const struct buffers *buffers) {
    job_mark_stack();
    texlet_texture texture;
    TEXLET_TRY(init_texture(&texture, job, buffers->source, buffers->source_bytes));
    if (job->task == TASK_DECODE) {
        return texlet_texture_decode(&texture, 0, buffers->output, buffers->output_bytes);
    }
    return texlet_texture_build_mips(&texture, buffers->output, buffers->output_bytes);
}

OUT_OF_LINE static texlet_status read_texture(const struct job *job,
                                              const struct buffers *buffers) {
    job_mark_stack();
    texlet_texture texture;
    texlet_sampler sampler;
    TEXLET_TRY(init_texture(&texture, job, buffers->source, buffers->source_bytes));
    TEXLET_TRY(init_sampler(&sampler, job));
    float *color = (float *)buffers->output;
    for (size_t index = 0; index < buffers->point_count; index++, color += 4) {
        const float *at = buffers->points[index];
        if (job->task == TASK_READ) {
            TEXLET_TRY(texlet_texture_sample(&texture, &sampler, at[0], at[1], color));
        } else if (job->task == TASK_READ_LEVEL) {
            TEXLET_TRY(texlet_texture_sample_level(&texture, &sampler, at[0], at[1], at[2], color));
        } else {
            TEXLET_TRY(texlet_texture_sample_grad(&texture, &sampler, at[0], at[1], at + 2, at + 4,
                                                  color));
        }
    }
    return TEXLET_OK;
}

OUT_OF_LINE static texlet_status read_cube(const struct job *job, const struct buffers *buffers) {
    job_mark_stack();
    texlet_cube cube;
    texlet_sampler sampler;
    TEXLET_TRY(init_cube(&cube, job, buffers));
    TEXLET_TRY(init_sampler(&sampler, job));
    float *color = (float *)buffers->output;
    for (size_t index = 0; index < buffers->point_count; index++, color += 4) {
        TEXLET_TRY(texlet_cube_sample(&cube, &sampler, buffers->points[index], color));
    }
    return TEXLET_OK;
}

bool JOB_RUN(const struct job *job, struct buffers *buffers) {
    switch (job->task) {
    case TASK_SPRITE:
    case TASK_AREA_SPRITE:
    case TASK_AFFINE:
    case TASK_PERSPECTIVE:
        return draw(job, buffers) == TEXLET_OK;
    case TASK_SCREEN_SPRITE:
    case TASK_SCREEN_QUAD:
        return screen_draw(job, buffers) == TEXLET_OK;
    case TASK_SCREEN_INDEXED:
        return screen_indexed(job, buffers) == TEXLET_OK;
    case TASK_SCREEN_MESH:
        return screen_mesh(job, buffers) == TEXLET_OK;
    case TASK_PICTURE:
        return false;
    case TASK_REMAP:
        return remap(job, buffers) == TEXLET_OK;
    case TASK_READ_BYTES:
        return read_bytes(job, buffers) == TEXLET_OK;
    case TASK_SKYBOX:
        return skybox(job, buffers) == TEXLET_OK;
    case TASK_DECODE:
    case TASK_BUILD_MIPS:
        return convert(job, buffers) == TEXLET_OK;
    case TASK_READ_CUBE:
        return read_cube(job, buffers) == TEXLET_OK;
    default:
        return read_texture(job, buffers) == TEXLET_OK;
    }
}
