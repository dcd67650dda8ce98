/* Cubes, stores and materials: what they give, and what they refuse. */
#include "suite.h"

static const texlet_sampler *const sampler = &texlet_sampler_default;
static uint8_t greys[6][4];
static texlet_texture faces[6];
static texlet_cube cube;
static float rgba[4];

/* Face n is 2x2 and linear, with grey 40n on its left and 40n + 20 on its right. */
static void set_up(void) {
    for (int face = 0; face < 6; face++) {
        for (int texel = 0; texel < 4; texel++) {
            greys[face][texel] = (uint8_t)(40 * face + 20 * (texel % 2));
        }
        OK(texlet_texture_init(&faces[face], &texlet_format_l8, 2, 2, greys[face], 4));
        OK(texlet_texture_set_color_space(&faces[face], TEXLET_COLOR_LINEAR));
    }
    OK(texlet_cube_init(&cube, faces, TEXLET_CUBE_SEEN_FROM_INSIDE));
}

static int grey_towards(float x, float y, float z) {
    const float direction[3] = {x, y, z};
    OK(texlet_cube_sample(&cube, sampler, direction, rgba));
    return (int)(rgba[0] * 255 + 0.5F);
}

static void unfit_faces(void) {
    REFUSED(NULL_POINTER, cube, texlet_cube_init(&cube, NULL, TEXLET_CUBE_SEEN_FROM_INSIDE));
    REFUSED(UNKNOWN_MODE, cube, texlet_cube_init(&cube, faces, 2));
    OK(texlet_texture_set_color_space(&faces[5], TEXLET_COLOR_SRGB));
    REFUSED(FACE_ENCODINGS, cube, texlet_cube_init(&cube, faces, 0));
    OK(texlet_texture_init(&faces[4], &texlet_format_r8, 2, 2, greys, 4));
    REFUSED(FACE_FORMATS, cube, texlet_cube_init(&cube, faces, 0));
    OK(texlet_texture_init(&faces[3], &texlet_format_l8, 1, 1, greys, 4));
    REFUSED(FACE_SIZES, cube, texlet_cube_init(&cube, faces, 0));
    OK(texlet_texture_init(&faces[0], &texlet_format_l8, 2, 1, greys, 4));
    REFUSED(FACE_NOT_SQUARE, cube, texlet_cube_init(&cube, faces, 0));
    memset(&faces[2], 0, sizeof faces[2]);
    REFUSED(UNINITIALIZED, cube, texlet_cube_init(&cube, faces, 0));
}

static void bad_skyboxes(texlet_target *on_a_face) {
    const texlet_paint paint = texlet_paint_default(&texlet_target_l8);
    texlet_view view = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1, {1, 1}};
    static texlet_skybox skybox;
    OK(texlet_skybox_init(&skybox, &cube, &paint, &view));
    REFUSED(OVERLAP, greys, texlet_skybox_render(&skybox, on_a_face));
    view.rotation[2][1] = NAN;
    REFUSED(NOT_FINITE, skybox, texlet_skybox_init(&skybox, &cube, &paint, &view));
}

void test_cubes(void) {
    set_up();
    CHECK(grey_towards(1, 0, -0.5F) == 0 && grey_towards(1, 0, 0.5F) == 20 &&
          grey_towards(1, 0, 1) == 90);
    OK(texlet_cube_set_edges(&cube, TEXLET_EDGES_HELD));
    CHECK(grey_towards(1, 0, 1) == 20);
    OK(texlet_cube_set_layout(&cube, TEXLET_CUBE_SEEN_FROM_OUTSIDE));
    CHECK(grey_towards(1, 0, 1) == 0);
    REFUSED(UNKNOWN_MODE, cube, texlet_cube_set_edges(&cube, 2));
    REFUSED(UNKNOWN_MODE, faces, texlet_cube_get_face(&cube, 6, faces));

    float forward[4] = {0}, up[4] = {0}, place[2];
    uint32_t face;
    OK(texlet_cube_face_axes(TEXLET_FACE_POSITIVE_Y, forward, up));
    CHECK(is_near(forward, 0, 1, 0, 0) && is_near(up, 0, 0, -1, 0));
    forward[2] = -0.5F;
    OK(texlet_cube_face_locate(forward, &face, place));
    CHECK(face == TEXLET_FACE_POSITIVE_Y && place[0] == 0.5F && place[1] == 0.25F);

    texlet_target targets[6];
    for (int at = 0; at < 6; at++) {
        OK(texlet_target_init(&targets[at], &texlet_target_l8, 2, 2, greys[at], 4));
    }
    OK(texlet_cube_init_targets(&cube, targets, TEXLET_COLOR_LINEAR));
    const int32_t whole[] = {-7, 0, 0, 0, 0, -9};
    float directions[8] = {-7, 0, 0, 0, 0, -9}, colors[8];
    uint8_t bytes[8];
    OK(texlet_cube_read_bytes(&cube, sampler, whole, 2, 0, bytes));
    OK(texlet_cube_sample_batch(&cube, sampler, directions, 2, 0, colors));
    OK(texlet_cube_sample_level(&cube, sampler, directions + 3, 3, rgba));
    CHECK(bytes[0] == 50 && bytes[4] == 210 && (int)(colors[4] * 255 + 0.5F) == 210 &&
          rgba[0] == colors[4]);
    REFUSED(OVERLAP, directions,
            texlet_cube_sample_batch(&cube, sampler, directions, 2, 0, directions));
    REFUSED(OVERLAP, greys, texlet_cube_read_bytes(&cube, sampler, whole, 1, 0, greys[5]));
    bad_skyboxes(&targets[3]);
    unfit_faces();
}

static void texture_store(void) {
    static texlet_texture slots[2];
    const texlet_texture_id none = {0}, unknown = {3};
    texlet_texture_store store;
    texlet_texture_id first, second;
    texlet_texture got;
    uint8_t texel[4];
    OK(texlet_texture_store_init(&store, slots, 2));
    REFUSED(NULL_POINTER, store, texlet_texture_store_add(&store, &faces[0], NULL));
    OK(texlet_texture_store_add(&store, &faces[1], &first));
    OK(texlet_texture_store_add(&store, &faces[2], &second));
    REFUSED(STORE_FULL, second, texlet_texture_store_add(&store, &faces[3], &second));
    OK(texlet_texture_store_get(&store, none, &got));
    CHECK(texlet_texture_is_blank(&got));
    REFUSED(NO_SUCH_TEXTURE, got, texlet_texture_store_get(&store, unknown, &got));
    REFUSED(NO_SUCH_TEXTURE, slots, texlet_texture_store_replace(&store, none, &faces[4]));
    OK(texlet_texture_store_replace(&store, second, &faces[4]));
    OK(texlet_texture_store_get(&store, second, &got));
    OK(texlet_texture_fetch(&got, 0, 0, 0, texel));
    CHECK(texel[0] == 160);
    OK(texlet_texture_store_get(&store, first, &got));
    OK(texlet_texture_fetch(&got, 0, 0, 0, texel));
    CHECK(texel[0] == 40);
}

void test_stores(void) {
    static texlet_cube slots[1];
    const texlet_cube_id none = {0}, unknown = {2}, marker = texlet_cube_id_environment;
    texlet_cube_store store;
    texlet_cube_id sky;
    set_up();
    texture_store();
    OK(texlet_cube_store_init(&store, slots, 1));
    OK(texlet_cube_store_add(&store, &cube, &sky));
    REFUSED(STORE_FULL, sky, texlet_cube_store_add(&store, &cube, &sky));
    REFUSED(NO_CUBE, cube, texlet_cube_store_get(&store, none, &cube));
    REFUSED(UNRESOLVED_ENVIRONMENT, cube, texlet_cube_store_get(&store, marker, &cube));
    REFUSED(NO_SUCH_CUBE, cube, texlet_cube_store_get(&store, unknown, &cube));
    REFUSED(NO_SUCH_CUBE, slots, texlet_cube_store_replace(&store, unknown, &cube));
    CHECK(texlet_cube_id_resolve(unknown, sky).number == unknown.number);

    OK(texlet_cube_set_layout(&cube, TEXLET_CUBE_SEEN_FROM_OUTSIDE));
    OK(texlet_cube_store_replace(&store, sky, &cube));
    memset(&cube, 0, sizeof cube);
    OK(texlet_cube_store_get(&store, texlet_cube_id_resolve(marker, sky), &cube));
    CHECK(grey_towards(1, 0, -0.5F) == 20);
}

void test_materials(void) {
    static texlet_material material;
    static texlet_mix mix;
    const texlet_texture *blank = &texlet_texture_blank;
    texlet_texture *color = &faces[0], *emissive = &faces[1], *alpha = &faces[2];
    const float still[2] = {0, 0};
    texlet_surface surface;
    set_up();
    REFUSED(EMISSIVE_MAP, material,
            texlet_material_init(&material, color, sampler, emissive, sampler, blank, sampler));
    REFUSED(ALPHA_MAP, material,
            texlet_material_init(&material, color, sampler, blank, sampler, alpha, sampler));
    OK(texlet_texture_set_alpha_mode(emissive, TEXLET_ALPHA_IGNORED));
    OK(texlet_texture_set_alpha_mode(alpha, TEXLET_ALPHA_IGNORED));
    OK(texlet_material_init(&material, color, sampler, emissive, sampler, alpha, sampler));
    OK(texlet_material_sample(&material, 0.75F, 0.25F, &surface));
    const float read[4] = {surface.color[0], surface.emissive[2], surface.alpha, surface.color[3]};
    CHECK(is_near(read, 20 / 255.0F, 60 / 255.0F, 100 / 255.0F, 1));
    OK(texlet_material_sample_grad(&material, 0.25F, 0.75F, still, still, &surface));
    CHECK(fabsf(surface.alpha - 80 / 255.0F) < 0.001F);

    REFUSED(NOT_FINITE, mix, texlet_mix_init(&mix, color, sampler, blank, sampler, NAN));
    OK(texlet_mix_init(&mix, color, sampler, blank, sampler, 0.25F));
    OK(texlet_mix_sample(&mix, 0.25F, 0.75F, rgba));
    CHECK(is_near(rgba, 0.25F, 0.25F, 0.25F, 1));
    OK(texlet_mix_sample_grad(&mix, 0.75F, 0.25F, still, still, rgba));
    CHECK(fabsf(rgba[0] - 0.3088F) < 0.001F);

    texlet_uv_transform tiled = texlet_uv_transform_identity();
    tiled.repeat[0] = 2;
    OK(texlet_texture_set_transform(emissive, &tiled));
    REFUSED(MAP_TRANSFORMS, material,
            texlet_material_init(&material, color, sampler, emissive, sampler, alpha, sampler));
    OK(texlet_texture_set_color_space(alpha, TEXLET_COLOR_SRGB));
    REFUSED(ALPHA_MAP, material,
            texlet_material_init(&material, color, sampler, blank, sampler, alpha, sampler));
}
