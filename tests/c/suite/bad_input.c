/* Each kind of bad input has its own error, and leaves every output as it was. */
#include "suite.h"

static const texlet_format *const rgba8 = &texlet_format_rgba8;
static const texlet_target_format *const rgb565 = &texlet_target_rgb565;
static const float identity[9] = {0.125F, 0, 0, 0, 0.125F, 0, 0, 0, 1};
static const float corners[8] = {0, 0, 8, 0, 8, 8, 0, 8};
static const texlet_vertex triangle[3] = {
    {{0, 0}, 1, {0, 0}}, {{8, 0}, 1, {1, 0}}, {{0, 8}, 1, {0, 1}}};
static const float pair[2] = {0, 0};

static uint8_t bytes[1024];
static uint16_t pixels[8 * 8], depths[8 * 8];
static texlet_texture texture;
static texlet_target target;
static texlet_depth_buffer depth;
static texlet_paint paint;
static texlet_sprite sprite;
static texlet_draw draw;

/* An 8x8 texture at the start of `bytes`, and a draw that would change every one of `pixels`. */
static void set_up(void) {
    memset(bytes, 0xff, sizeof bytes);
    memset(pixels, 0x11, sizeof pixels);
    OK(texlet_texture_init(&texture, rgba8, 8, 8, bytes, sizeof bytes));
    OK(texlet_target_init(&target, rgb565, 8, 8, pixels, sizeof pixels));
    OK(texlet_depth_buffer_init(&depth, 8, 8, 0.5F, 9, depths, 64));
    OK(texlet_depth_buffer_clear(&depth));
    paint = texlet_paint_default(rgb565);
    sprite = texlet_sprite_at(0, 0);
    OK(texlet_draw_init_affine(&draw, &texture, &paint, identity));
}

void test_bad_textures(void) {
    set_up();
    REFUSED(ZERO_SIZE, texture, texlet_texture_init(&texture, rgba8, 0, 4, bytes, 64));
    REFUSED(ZERO_SIZE, texture, texlet_texture_init(&texture, rgba8, 4, 0, bytes, 64));
    REFUSED(TOO_LARGE, texture,
            texlet_texture_init(&texture, rgba8, TEXLET_MAX_SIZE + 1, 1, bytes, 64));
    REFUSED(TOO_LARGE, texture, texlet_texture_init(&texture, rgba8, 1, UINT32_MAX, bytes, 64));
    REFUSED(TOO_LARGE, texture, texlet_texture_init(&texture, rgba8, 4, 4, bytes, SIZE_MAX));
    REFUSED(BUFFER_TOO_SHORT, texture, texlet_texture_init(&texture, rgba8, 4, 4, bytes, 63));
    REFUSED(PAYLOAD_LENGTH, texture,
            texlet_texture_init(&texture, &texlet_format_bc1, 5, 4, bytes, 15));
    REFUSED(PAYLOAD_LENGTH, texture,
            texlet_texture_init(&texture, &texlet_format_bc3, 4, 4, bytes, 17));
    REFUSED(LEVEL_COUNT, texture, texlet_texture_init_levels(&texture, rgba8, 4, 4, 0, bytes, 999));
    REFUSED(LEVEL_COUNT, texture, texlet_texture_init_levels(&texture, rgba8, 4, 4, 4, bytes, 999));
    REFUSED(BUFFER_TOO_SHORT, texture, texlet_texture_set_mips(&texture, 2, bytes + 256, 63));
    REFUSED(UNKNOWN_MODE, texture, texlet_texture_set_color_space(&texture, 2));
    REFUSED(UNKNOWN_MODE, texture, texlet_texture_set_alpha_mode(&texture, 4));
    REFUSED(UNKNOWN_MODE, texture, texlet_texture_set_alpha_mode(&texture, 256));

    texlet_planes planes = {&texlet_format_rgb565a8, 4, 4, bytes, 32, 7, bytes + 32, 15, 4};
    REFUSED(STRIDE, texture, texlet_texture_init_planes(&texture, &planes));
    planes.stride = 8;
    REFUSED(BUFFER_TOO_SHORT, texture, texlet_texture_init_planes(&texture, &planes));
    planes.extra = NULL;
    REFUSED(NULL_POINTER, texture, texlet_texture_init_planes(&texture, &planes));

    texlet_uv_transform transform = texlet_uv_transform_identity();
    transform.rotation = texlet_radians(INFINITY);
    REFUSED(NOT_FINITE, texture, texlet_texture_set_transform(&texture, &transform));
    transform.rotation.unit = 2;
    REFUSED(UNKNOWN_MODE, texture, texlet_texture_set_transform(&texture, &transform));

    uint8_t out[256] = {0};
    REFUSED(NO_SUCH_LEVEL, out, texlet_texture_fetch(&texture, 0, 0, 1, out));
    REFUSED(NO_SUCH_TEXEL, out, texlet_texture_fetch(&texture, 8, 0, 0, out));
    REFUSED(NO_SUCH_LEVEL, planes, texlet_texture_get_level(&texture, 1, &planes));
    REFUSED(BUFFER_TOO_SHORT, out, texlet_texture_decode(&texture, 0, out, 255));
    REFUSED(BUFFER_TOO_SHORT, out, texlet_texture_build_mips(&texture, out, 83));
    REFUSED(NOT_WRITABLE, out, texlet_format_encode(&texlet_format_bc1, bytes, 64, out, 256));
    OK(texlet_texture_init(&texture, &texlet_format_bc1, 8, 8, bytes, 32));
    REFUSED(NOT_WRITABLE, texture, texlet_texture_build_mips(&texture, out, sizeof out));

    memset(&texture, 0, sizeof texture);
    REFUSED(UNINITIALIZED, out, texlet_texture_fetch(&texture, 0, 0, 0, out));
    CHECK(strcmp(texlet_status_name(TEXLET_ERROR_STRIDE), "STRIDE") == 0);
    CHECK(strcmp(texlet_status_name(-1), "UNKNOWN_STATUS") == 0);
    CHECK(strcmp(texlet_status_name(TEXLET_OK), "OK") == 0);
}

void test_bad_samplers_and_reads(void) {
    set_up();
    texlet_sampler sampler = texlet_sampler_default;
    REFUSED(ANISOTROPY, sampler, texlet_sampler_set_anisotropy(&sampler, 0));
    REFUSED(ANISOTROPY, sampler, texlet_sampler_set_anisotropy(&sampler, 17));
    REFUSED(UNKNOWN_MODE, sampler, texlet_sampler_set_wrap(&sampler, TEXLET_WRAP_CLAMP, 4));
    REFUSED(UNKNOWN_MODE, sampler,
            texlet_sampler_set_wrap(&sampler, UINT32_MAX, TEXLET_WRAP_CLAMP));
    REFUSED(UNKNOWN_MODE, sampler, texlet_sampler_set_filters(&sampler, 2, 0, 0));
    REFUSED(UNKNOWN_MODE, sampler, texlet_sampler_set_filters(&sampler, 0, 2, 0));
    REFUSED(UNKNOWN_MODE, sampler, texlet_sampler_set_filters(&sampler, 0, 0, 3));
    REFUSED(UNKNOWN_MODE, sampler, texlet_sampler_set_origin(&sampler, 2));
    REFUSED(NOT_FINITE, sampler, texlet_sampler_set_bias(&sampler, NAN));
    REFUSED(LEVEL_RANGE, sampler, texlet_sampler_set_level_range(&sampler, 2, 1));
    REFUSED(LEVEL_RANGE, sampler, texlet_sampler_set_level_range(&sampler, 0, NAN));

    float rgba[4] = {0};
    const texlet_footprint none = {0, 0, {0, 0}}, many = {17, 0, {0, 0}},
                           endless = {2, 0, {0, INFINITY}};
    REFUSED(TAPS, rgba, texlet_texture_sample_footprint(&texture, &sampler, 0, 0, &none, rgba));
    REFUSED(TAPS, rgba, texlet_texture_sample_footprint(&texture, &sampler, 0, 0, &many, rgba));
    REFUSED(NOT_FINITE, rgba,
            texlet_texture_sample_footprint(&texture, &sampler, 0, 0, &endless, rgba));
    memset(&sampler, 0, sizeof sampler);
    REFUSED(UNINITIALIZED, rgba, texlet_texture_sample(&texture, &sampler, 0, 0, rgba));
}

static void bad_shapes(float bad) {
    for (int at = 0; at < 9; at++) {
        float numbers[9];
        memcpy(numbers, identity, sizeof numbers);
        numbers[at] = bad;
        REFUSED(NOT_FINITE, draw, texlet_draw_init_perspective(&draw, &texture, &paint, numbers));
        numbers[at % 6] = bad;
        REFUSED(NOT_FINITE, draw, texlet_draw_init_affine(&draw, &texture, &paint, numbers));
        REFUSED(NOT_FINITE, draw, texlet_draw_init_quad(&draw, &texture, &paint, numbers));
    }
    texlet_vertex vertices[3];
    memcpy(vertices, triangle, sizeof vertices);
    vertices[2].uv[1] = bad;
    REFUSED(NOT_FINITE, draw, texlet_draw_init_triangle(&draw, &texture, &paint, vertices));
    texlet_sprite turned = sprite;
    turned.angle = texlet_degrees(bad);
    REFUSED(NOT_FINITE, draw, texlet_draw_init_sprite(&draw, &texture, &paint, &turned));
}

void test_bad_targets_and_draws(void) {
    set_up();
    REFUSED(ZERO_SIZE, target, texlet_target_init(&target, rgb565, 0, 8, pixels, 128));
    REFUSED(TOO_LARGE, target, texlet_target_init(&target, rgb565, UINT32_MAX, 1, pixels, 128));
    REFUSED(BUFFER_TOO_SHORT, target, texlet_target_init(&target, rgb565, 8, 8, pixels, 127));
    REFUSED(STRIDE, target, texlet_target_init_stride(&target, rgb565, 8, 8, 15, pixels, 128));
    REFUSED(TOO_LARGE, target,
            texlet_target_init_stride(&target, rgb565, 8, 8, SIZE_MAX / 2, pixels, 128));
    REFUSED(SCREEN_RANGE, target, texlet_target_set_origin(&target, INT32_MAX, 0));
    REFUSED(DEPTH_PLANES, depth, texlet_depth_buffer_init(&depth, 8, 8, 2, 1, depths, 64));
    REFUSED(BUFFER_TOO_SHORT, depth, texlet_depth_buffer_init(&depth, 8, 8, 1, 2, depths, 63));
    REFUSED(UNKNOWN_MODE, depth, texlet_depth_buffer_set_write(&depth, 2));
    bad_shapes(NAN);
    bad_shapes(-INFINITY);

    texlet_paint odd = paint;
    odd.blend = 4;
    REFUSED(UNKNOWN_MODE, draw, texlet_draw_init_affine(&draw, &texture, &odd, identity));
    odd = paint;
    odd.dither = 2;
    REFUSED(UNKNOWN_MODE, draw, texlet_draw_init_affine(&draw, &texture, &odd, identity));
    odd = texlet_paint_with_pipeline(rgb565, &texlet_pipeline_rgb565_bilinear);
    REFUSED(PIPELINE_TOO_SMALL, draw, texlet_draw_init_affine(&draw, &texture, &odd, identity));
    odd = texlet_paint_default(&texlet_target_l8);
    OK(texlet_draw_init_sprite(&draw, &texture, &odd, &sprite));
    REFUSED(TARGET_MISMATCH, pixels, texlet_draw_render(&draw, &target));
    OK(texlet_draw_init_sprite(&draw, &texture, &paint, &sprite));

    const texlet_rect outside = {4, 4, 5, 4};
    sprite.region = &outside;
    REFUSED(REGION, draw, texlet_draw_init_sprite(&draw, &texture, &paint, &sprite));
    sprite = texlet_sprite_at(0, 0);
    sprite.flip[1] = 2;
    REFUSED(UNKNOWN_MODE, draw, texlet_draw_init_sprite(&draw, &texture, &paint, &sprite));

    OK(texlet_draw_init_affine(&draw, &texture, &paint, identity));
    REFUSED(NO_DEPTH, pixels, texlet_draw_render_with_depth(&draw, &target, &depth));
    OK(texlet_draw_init_triangle(&draw, &texture, &paint, triangle));
    OK(texlet_depth_buffer_init(&depth, 8, 7, 0.5F, 9, depths, 64));
    REFUSED(DEPTH_MISMATCH, pixels, texlet_draw_render_with_depth(&draw, &target, &depth));
    memset(&draw, 0, sizeof draw);
    REFUSED(UNINITIALIZED, pixels, texlet_draw_render(&draw, &target));
}

#define NULL_REFUSED(output, call) REFUSED(NULL_POINTER, output, call)

void test_null_pointers(void) {
    const texlet_sampler *sampler = &texlet_sampler_default;
    float rgba[4] = {0};
    set_up();
    NULL_REFUSED(bytes, texlet_texture_init(NULL, rgba8, 1, 1, bytes, 4));
    NULL_REFUSED(texture, texlet_texture_init(&texture, NULL, 1, 1, bytes, 4));
    NULL_REFUSED(texture, texlet_texture_init(&texture, rgba8, 1, 1, NULL, 4));
    NULL_REFUSED(texture, texlet_texture_init_planes(&texture, NULL));
    NULL_REFUSED(texture, texlet_texture_init_dds(&texture, NULL, 128));
    NULL_REFUSED(texture, texlet_texture_set_transform(&texture, NULL));
    NULL_REFUSED(texture, texlet_texture_build_mips(&texture, NULL, 999));
    NULL_REFUSED(texture, texlet_texture_get_info(&texture, NULL));
    NULL_REFUSED(texture, texlet_texture_fetch(&texture, 0, 0, 0, NULL));
    NULL_REFUSED(texture, texlet_texture_decode(&texture, 0, NULL, 256));
    NULL_REFUSED(texture, texlet_sampler_set_anisotropy(NULL, 2));
    NULL_REFUSED(rgba, texlet_texture_sample(NULL, sampler, 0, 0, rgba));
    NULL_REFUSED(rgba, texlet_texture_sample(&texture, NULL, 0, 0, rgba));
    NULL_REFUSED(rgba, texlet_texture_sample_level(&texture, sampler, 0, 0, 0, NULL));
    NULL_REFUSED(rgba, texlet_texture_sample_grad(&texture, sampler, 0, 0, pair, NULL, rgba));
    NULL_REFUSED(rgba, texlet_texture_sample_footprint(&texture, sampler, 0, 0, NULL, rgba));

    NULL_REFUSED(target, texlet_target_init(&target, NULL, 8, 8, pixels, 128));
    NULL_REFUSED(target, texlet_target_init(&target, rgb565, 8, 8, NULL, 128));
    NULL_REFUSED(pixels, texlet_target_clear(&target, NULL));
    NULL_REFUSED(depth, texlet_depth_buffer_init(&depth, 8, 8, 1, 2, NULL, 64));
    NULL_REFUSED(draw, texlet_draw_init_quad(NULL, &texture, &paint, corners));
    NULL_REFUSED(draw, texlet_draw_init_quad(&draw, NULL, &paint, corners));
    NULL_REFUSED(draw, texlet_draw_init_quad(&draw, &texture, NULL, corners));
    NULL_REFUSED(draw, texlet_draw_init_quad(&draw, &texture, &paint, NULL));
    NULL_REFUSED(draw, texlet_draw_init_sprite(&draw, &texture, &paint, NULL));
    NULL_REFUSED(pixels, texlet_draw_render(NULL, &target));
    NULL_REFUSED(pixels, texlet_draw_render(&draw, NULL));
    NULL_REFUSED(pixels, texlet_draw_render_with_depth(&draw, &target, NULL));
    for (int field = 0; field < 3; field++) {
        texlet_paint holed = paint;
        holed.target = field == 0 ? NULL : holed.target;
        holed.pipeline = field == 1 ? NULL : holed.pipeline;
        holed.sampler = field == 2 ? NULL : holed.sampler;
        NULL_REFUSED(draw, texlet_draw_init_sprite(&draw, &texture, &holed, &sprite));
    }

    /* With two outputs, a missing one must keep the other from being written. */
    const texlet_checkerboard board = texlet_checkerboard_default(4, 2);
    const float direction[3] = {1, 0, 0};
    uint32_t face = 9;
    NULL_REFUSED(bytes, texlet_texture_init_checkerboard(NULL, &board, bytes, sizeof bytes, NULL));
    NULL_REFUSED(face, texlet_cube_face_locate(direction, &face, NULL));
    NULL_REFUSED(rgba, texlet_cube_face_locate(direction, NULL, rgba));
    NULL_REFUSED(rgba, texlet_cube_face_axes(TEXLET_FACE_POSITIVE_X, rgba, NULL));
}

void test_meshes(void) {
    static const uint16_t indices[3] = {0, 1, 2};
    static uint16_t singly[8 * 8];
    static texlet_vertex vertices[3];
    static texlet_mesh mesh;
    set_up();
    memcpy(vertices, triangle, sizeof vertices);
    REFUSED(UNINITIALIZED, pixels, texlet_mesh_render(&mesh, &texture, &paint, &target));
    REFUSED(INDEX_COUNT, mesh, texlet_mesh_init(&mesh, vertices, 3, indices, 2, 0));
    REFUSED(NO_SUCH_VERTEX, mesh, texlet_mesh_init(&mesh, vertices, 2, indices, 3, 0));
    REFUSED(UNKNOWN_MODE, mesh, texlet_mesh_init(&mesh, vertices, 3, indices, 3, 3));
    REFUSED(NULL_POINTER, mesh, texlet_mesh_init(&mesh, NULL, 3, indices, 3, 0));
    vertices[2].uv[1] = INFINITY;
    REFUSED(NOT_FINITE, mesh, texlet_mesh_init(&mesh, vertices, 3, indices, 3, 0));
    vertices[2] = triangle[2];

    OK(texlet_draw_init_triangle(&draw, &texture, &paint, triangle));
    OK(texlet_draw_render(&draw, &target));
    memcpy(singly, pixels, sizeof singly);
    set_up();
    OK(texlet_mesh_init(&mesh, vertices, 3, indices, 3, TEXLET_CULL_CLOCKWISE));
    OK(texlet_mesh_render(&mesh, &texture, &paint, &target));
    CHECK(pixels[0] == 0x1111);
    OK(texlet_mesh_init(&mesh, vertices, 3, indices, 3, TEXLET_CULL_COUNTER_CLOCKWISE));
    OK(texlet_mesh_render_with_depth(&mesh, &texture, &paint, &target, &depth));
    CHECK(memcmp(pixels, singly, sizeof singly) == 0 && depths[0] != UINT16_MAX);

    OK(texlet_target_init(&target, rgb565, 8, 8, depths, sizeof depths));
    REFUSED(OVERLAP, depths,
            texlet_mesh_render_with_depth(&mesh, &texture, &paint, &target, &depth));
    OK(texlet_target_init(&target, rgb565, 8, 8, bytes, 128));
    REFUSED(OVERLAP, bytes, texlet_mesh_render(&mesh, &texture, &paint, &target));
    OK(texlet_target_init(&target, rgb565, 2, 2, vertices, sizeof vertices));
    REFUSED(OVERLAP, vertices, texlet_mesh_render(&mesh, &texture, &paint, &target));
}

void test_overlaps(void) {
    set_up();
    REFUSED(OVERLAP, bytes, texlet_texture_decode(&texture, 0, bytes + 255, 256));
    REFUSED(OVERLAP, bytes, texlet_texture_build_mips(&texture, bytes + 255, 84));
    REFUSED(OVERLAP, bytes, texlet_format_encode(&texlet_format_l8, bytes, 16, bytes + 15, 4));
    REFUSED(OVERLAP, bytes,
            texlet_texture_init_ignoring_alpha(&texture, &texture, bytes + 9, 256, NULL));
    REFUSED(
        OVERLAP, pixels,
        texlet_texture_init_snapshot(&texture, &target, 0, TEXLET_MIPS_NONE, pixels, 128, NULL));
    REFUSED(OVERLAP, depths, texlet_texture_init_depth_preview(&texture, &depth, depths, 64, NULL));

    /* Level 0 is bytes 0 to 255 and its mips are 512 to 595. A target may touch either. */
    OK(texlet_texture_build_mips(&texture, bytes + 512, 84));
    OK(texlet_texture_build_mips(&texture, bytes + 512, 84));
    OK(texlet_draw_init_triangle(&draw, &texture, &paint, triangle));
    const size_t overlapping[] = {0, 255, 385, 595}, apart[] = {256, 384, 596, 597};
    for (int at = 0; at < 4; at++) {
        OK(texlet_target_init(&target, rgb565, 8, 8, bytes + overlapping[at], 128));
        REFUSED(OVERLAP, bytes, texlet_draw_render(&draw, &target));
        REFUSED(OVERLAP, bytes, texlet_draw_render_span(&draw, 0, 0, 8, &target));
        REFUSED(OVERLAP, bytes, texlet_draw_render_with_depth(&draw, &target, &depth));
        OK(texlet_target_init(&target, rgb565, 8, 8, bytes + apart[at], 128));
        OK(texlet_draw_render(&draw, &target));
    }
    OK(texlet_target_init(&target, rgb565, 8, 8, depths, sizeof depths));
    REFUSED(OVERLAP, depths, texlet_draw_render_with_depth(&draw, &target, &depth));

    const texlet_planes planes = {&texlet_format_rgb565a8, 4, 4, bytes, 32, 8, depths, 16, 4};
    OK(texlet_texture_init_planes(&texture, &planes));
    OK(texlet_draw_init_sprite(&draw, &texture, &paint, &sprite));
    REFUSED(OVERLAP, depths, texlet_draw_render(&draw, &target));
}
