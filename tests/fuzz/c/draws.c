/* The calls that make targets, and that prepare and render draws and skyboxes. */
#include <string.h>

#include "world.h"

static void make_target(texlet_target *target) {
    const texlet_target_format *format = any_target_format();
    const uint32_t width = (uint32_t)about(1 + below(24));
    const uint32_t height = one_in(2) ? (uint32_t)about(1 + below(8)) : width;
    size_t size = 0;
    CALL(texlet_target_format_buffer_bytes(format, width, height, MAYBE(&size)));
    if (one_in(2) && height > 0) {
        const size_t padding = about(below(8));
        const buffer pixels = any_buffer(size + padding * (height - 1), 1);
        CALL(texlet_target_init_stride(target, format, width, height, size / height + padding,
                                       pixels.bytes, pixels.size));
    } else {
        const buffer pixels = any_buffer(size, 1);
        CALL(texlet_target_init(target, format, width, height, pixels.bytes, pixels.size));
    }
}

static void make_depth_buffer(const texlet_target *target) {
    texlet_rect area = {0};
    CALL(texlet_target_get_area(target, MAYBE(&area)));
    const buffer values = any_buffer((size_t)2 * area.width * area.height, 2);
    CALL(texlet_depth_buffer_init(MAYBE(&world.depth), (uint32_t)about(area.width),
                                  (uint32_t)about(area.height), 1 + any_float(1), 9 + any_float(8),
                                  values.bytes, values.size / 2));
}

void target_step(void) {
    texlet_target *target = any_target();
    switch (below(10)) {
    case 0:
        make_target(target);
        break;
    case 1:
        make_depth_buffer(target);
        break;
    case 2:
        CALL(texlet_target_set_origin(target, any_coordinate(), any_coordinate()));
        break;
    case 3:
        CALL(texlet_target_set_clip(target, texlet_rect_union(any_rect(), any_rect())));
        break;
    case 4:
        CALL(texlet_target_clear(target, MAYBE(given_bytes(4).bytes)));
        break;
    case 5:
        CALL(texlet_target_fill(target, texlet_rect_intersection(any_rect(), any_rect()),
                                MAYBE(given_bytes(4).bytes)));
        break;
    case 6:
        CALL(texlet_depth_buffer_clear(MAYBE(&world.depth)));
        break;
    case 7:
        CALL(texlet_target_set_rounded_clip(target, any_rect(), (uint32_t)about(below(12))));
        break;
    case 8:
        CALL(texlet_target_remove_rounded_clip(target));
        break;
    default:
        CALL(texlet_depth_buffer_set_write(MAYBE(&world.depth), any_choice(2)));
    }
}

/* Any paint, then the same with `texlet_pipeline_general`. */
static void any_paints(texlet_paint paints[2]) {
    static const texlet_pipeline *const pipelines[] = {&texlet_pipeline_linear,
                                                       &texlet_pipeline_rgb565_nearest,
                                                       &texlet_pipeline_rgb565_bilinear, NULL};
    const texlet_target_format *target = any_target_format();
    texlet_paint paint = one_in(6) ? texlet_paint_with_pipeline(target, pipelines[below(4)])
                                   : texlet_paint_default(target);
    paint.sampler = any_sampler();
    paint.blend = any_choice(one_in(3) ? 4 : 2);
    if (one_in(6)) {
        memcpy(paint.recolor, (const uint8_t[]){any_byte(), any_byte(), 7, any_byte()}, 4);
        paint.alpha_cutoff = one_in(2) ? any_byte() : 0;
    }
    if (one_in(4)) {
        paint.opacity = any_byte();
        paint.tint[below(3)] = any_byte();
        paint.dither = any_choice(2);
    }
    paints[0] = paint;
    paint.pipeline = &texlet_pipeline_general;
    paints[1] = paint;
}

/* `call` succeeds with `twin` = 0 only if it does with 1. */
#define PREPARE_BOTH(call)                                                                         \
    for (int twin = 0; twin < 2; twin++) {                                                         \
        if (!CALL(call)) {                                                                         \
            REQUIRE(twin == 0);                                                                    \
            break;                                                                                 \
        }                                                                                          \
    }

/* `call` gives the same status and the same bytes with `twin` = 0 and 1. */
#define RENDER_BOTH(call)                                                                          \
    do {                                                                                           \
        texlet_status statuses[2];                                                                 \
        uint64_t hashes[2];                                                                        \
        for (int twin = 0; twin < 2; twin++) {                                                     \
            statuses[twin] = (call);                                                               \
            hashes[twin] = twin == 0 ? undo_writes() : hash_buffers();                             \
        }                                                                                          \
        require(statuses[0] == statuses[1] && hashes[0] == hashes[1], #call);                      \
        succeeded(statuses[1], #call);                                                             \
    } while (0)

static void prepare_sprite(const texlet_texture *texture, const texlet_paint paints[2]) {
    const texlet_rect region = any_rect();
    const float x = any_float(16), y = any_float(16);
    texlet_sprite any = one_in(2) ? texlet_sprite_at(x, y) : texlet_sprite_centered(texture, x, y);
    any.angle = any_angle();
    for (int axis = 0; axis < 2; axis++) {
        any.scale[axis] = any_float(4);
        any.flip[axis] = any_choice(2);
    }
    any.region = one_in(3) ? &region : NULL;
    const texlet_sprite *sprite = MAYBE(&any);
    CALL(texlet_sprite_bounds(sprite, texture, OUT(texlet_rect, 1)));
    typedef texlet_status (*init)(texlet_draw *, const texlet_texture *, const texlet_paint *,
                                  const texlet_sprite *);
    static const init kinds[] = {texlet_draw_init_sprite, texlet_draw_init_hard_sprite,
                                 texlet_draw_init_area_sprite};
    const init kind = kinds[below(3)];
    PREPARE_BOTH(kind(&world.draws[twin], texture, &paints[twin], sprite))
}

static void prepare_matrix_sprite(const texlet_texture *texture, const texlet_paint paints[2]) {
    const float *matrix = any_floats(6, 4);
    const texlet_rect cell = any_rect(), *region = one_in(3) ? &cell : NULL;
    const int is_hard = one_in(2);
    PREPARE_BOTH((is_hard ? texlet_draw_init_hard_matrix_sprite : texlet_draw_init_matrix_sprite)(
        &world.draws[twin], texture, &paints[twin], matrix, region))
}

/* A remap refers to its table, so it is drawn at once. */
static void draw_remap(const texlet_texture *texture, const texlet_paint paints[2]) {
    texlet_remap_table table = {any_rect(), (uint32_t)about((size_t)1 << below(4)), NULL, 0};
    table.area.width %= 40;
    table.area.height %= 12;
    uint32_t size[2] = {0};
    CALL(texlet_remap_grid_size(table.area.width, table.area.height, table.spacing, size));
    const buffer points = any_buffer((size_t)8 * size[0] * size[1], 4);
    table.points = points.bytes;
    table.point_count = points.size / 8;
    texlet_remap remaps[2] = {0};
    PREPARE_BOTH(texlet_remap_init(&remaps[twin], texture, &paints[twin], &table))
    texlet_target *target = any_target();
    RENDER_BOTH(texlet_remap_render(&remaps[twin], target));
    const size_t count = table.point_count % 16;
    CALL(texlet_texture_read_bytes(texture, any_sampler(), table.points, count, below(4),
                                   OUT(uint8_t, 4 * count)));
}

static void prepare_skybox(const texlet_paint paints[2]) {
    texlet_view any = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, any_float(32), {any_float(16), 4}};
    for (uint32_t changes = below(10); changes > 0; changes--) {
        any.rotation[below(3)][below(3)] = any_float(1);
    }
    /* A skybox refers to its cube, which must not change under it. */
    memset(world.skies, 0, sizeof world.skies);
    world.sky_cube = world.cube;
    accept_changes();
    const texlet_cube *cube = MAYBE(&world.sky_cube);
    const texlet_view *view = MAYBE(&any);
    PREPARE_BOTH(texlet_skybox_init(&world.skies[twin], cube, &paints[twin], view))
}

static void prepare(void) {
    const texlet_texture *texture = any_texture();
    texlet_paint paints[2];
    any_paints(paints);
    const void *shape;
    switch (below(9)) {
    case 0:
        shape = any_floats(6, 1);
        PREPARE_BOTH(texlet_draw_init_affine(&world.draws[twin], texture, &paints[twin], shape))
        break;
    case 1:
        shape = any_floats(9, 1);
        PREPARE_BOTH(
            texlet_draw_init_perspective(&world.draws[twin], texture, &paints[twin], shape))
        break;
    case 2:
        shape = any_floats(8, 32);
        PREPARE_BOTH(texlet_draw_init_quad(&world.draws[twin], texture, &paints[twin], shape))
        break;
    case 3:
        shape = any_floats(3 * sizeof(texlet_vertex) / sizeof(float), 16);
        PREPARE_BOTH(texlet_draw_init_triangle(&world.draws[twin], texture, &paints[twin], shape))
        break;
    case 4:
        prepare_sprite(texture, paints);
        break;
    case 5:
        prepare_matrix_sprite(texture, paints);
        break;
    case 6:
        shape = any_floats(8, 32);
        PREPARE_BOTH(
            texlet_draw_init_smooth_quad(&world.draws[twin], texture, &paints[twin], shape))
        break;
    case 7:
        draw_remap(texture, paints);
        break;
    default:
        prepare_skybox(paints);
    }
}

void draw_step(void) {
    if (!one_in(3)) {
        prepare();
    }
    texlet_target *target = any_target();
    texlet_depth_buffer *depth = MAYBE(&world.depth);
    const texlet_rect span = any_rect();
    switch (below(4)) {
    case 0:
        CALL(texlet_draw_get_bounds(MAYBE(world.draws), OUT(texlet_rect, 1)));
        RENDER_BOTH(texlet_draw_render(&world.draws[twin], target));
        break;
    case 1:
        RENDER_BOTH(texlet_draw_render_span(&world.draws[twin], span.y, span.x, (int32_t)span.width,
                                            target));
        break;
    case 2:
        RENDER_BOTH(texlet_draw_render_with_depth(&world.draws[twin], target, depth));
        break;
    default:
        RENDER_BOTH(texlet_skybox_render(&world.skies[twin], target));
    }
}
