/* One draw of each kind. `host.rs` makes the same ones from Rust. */
#include "suite.h"

const texlet_format *const scene_formats[SCENE_COUNT] = {
    &texlet_format_rgb565, &texlet_format_rgba8, &texlet_format_bgra8,
    &texlet_format_bc3,    &texlet_format_i4,    &texlet_format_rgb8};
const texlet_target_format *const scene_targets[SCENE_COUNT] = {
    &texlet_target_rgb565,    &texlet_target_rgba8, &texlet_target_bgrx8,
    &texlet_target_rgb565_be, &texlet_target_bgr8,  &texlet_target_l8};

static texlet_status render_skybox(const texlet_texture *image, const texlet_paint *paint,
                                   texlet_target *target) {
    const texlet_texture faces[6] = {*image, *image, *image, *image, *image, *image};
    const texlet_view view = {{{0.8F, 0, 0.6F}, {0, 1, 0}, {-0.6F, 0, 0.8F}}, 14, {15, 18}};
    texlet_cube cube;
    texlet_skybox skybox;
    TEXLET_TRY(texlet_cube_init(&cube, faces, TEXLET_CUBE_SEEN_FROM_OUTSIDE));
    TEXLET_TRY(texlet_skybox_init(&skybox, &cube, paint, &view));
    return texlet_skybox_render(&skybox, target);
}

static texlet_status prepare(texlet_draw *draw, uint32_t scene, const texlet_texture *image,
                             texlet_paint *paint) {
    const float matrix[9] = {0.03F, 0.02F, -0.3F, -0.02F, 0.05F, 0.1F, 0.001F, 0.04F, 0.2F};
    const float corners[8] = {3, 2, 30, 7, 25, 29, 1, 22};
    const texlet_vertex vertices[3] = {
        {{1, 3}, 1, {0, 0.2F}}, {{31, 9}, 2, {2, 0}}, {{9, 30}, 3, {0.5F, 1}}};
    const texlet_rect region = {2, 3, 12, 9};
    texlet_sprite sprite = texlet_sprite_centered(image, 17.25F, 14.5F);
    sprite.pivot[1] -= 3;
    sprite.angle = texlet_radians(0.5F);
    sprite.scale[0] = 1.7F;
    sprite.flip[1] = 1;
    sprite.region = &region;
    switch (scene) {
    case 0:
        return texlet_draw_init_affine(draw, image, paint, matrix);
    case 1:
        paint->blend = TEXLET_BLEND_REPLACE;
        return texlet_draw_init_perspective(draw, image, paint, matrix);
    case 2:
        paint->opacity = 200;
        paint->tint[1] = 150;
        paint->tint[2] = 90;
        return texlet_draw_init_sprite(draw, image, paint, &sprite);
    case 3:
        paint->dither = 1;
        return texlet_draw_init_quad(draw, image, paint, corners);
    default:
        return texlet_draw_init_triangle(draw, image, paint, vertices);
    }
}

texlet_status draw_scene(uint32_t scene, uint8_t frame[SCENE_BYTES]) {
    const uint8_t background[4] = {10, 90, 200, 255};
    const texlet_rect clip = {1, 2, 29, 27};
    texlet_sampler sampler = texlet_sampler_default;
    texlet_paint paint = texlet_paint_default(scene_targets[scene]);
    texlet_texture image;
    texlet_target target;
    texlet_draw draw;
    size_t size;

    const uint32_t levels = scene == 0 ? 1 : 5;
    TEXLET_TRY(texlet_format_payload_bytes(scene_formats[scene], 16, 16, levels, &size));
    TEXLET_TRY(
        texlet_texture_init_levels(&image, scene_formats[scene], 16, 16, levels, noise(), size));
    TEXLET_TRY(texlet_texture_set_color_space(&image,
                                              scene % 2 ? TEXLET_COLOR_SRGB : TEXLET_COLOR_LINEAR));
    TEXLET_TRY(texlet_sampler_set_anisotropy(&sampler, 1 + scene));
    paint.sampler = &sampler;
    TEXLET_TRY(texlet_target_init_stride(&target, scene_targets[scene], SCENE_SIDE, SCENE_SIDE,
                                         SCENE_BYTES / SCENE_SIDE, frame, SCENE_BYTES));
    TEXLET_TRY(texlet_target_set_origin(&target, -2, 1));
    TEXLET_TRY(texlet_target_clear(&target, background));
    TEXLET_TRY(texlet_target_set_clip(&target, clip));
    if (scene == 5) {
        return render_skybox(&image, &paint, &target);
    }
    TEXLET_TRY(prepare(&draw, scene, &image, &paint));
    TEXLET_TRY(texlet_draw_render_span(&draw, 28, 4, 19, &target));
    return texlet_draw_render(&draw, &target);
}
