/* The calls for what holds several textures: cubes, stores, materials and mixes. */
#include "world.h"

static void make_cube(texlet_cube *cube) {
    texlet_texture faces[6];
    texlet_target targets[6];
    const uint32_t odd_one = below(24);
    for (uint32_t face = 0; face < 6; face++) {
        faces[face] = world.textures[face == odd_one];
        targets[face] = world.targets[face == odd_one];
    }
    if (one_in(4)) {
        CALL(texlet_cube_init_targets(cube, MAYBE(targets), any_choice(2)));
    } else {
        CALL(texlet_cube_init(cube, MAYBE(faces), any_choice(2)));
    }
}

/* Directions of any bits, and room for a colour each. */
static size_t any_batch(buffer *directions, buffer *out, size_t color_bytes) {
    const size_t wanted = below(8);
    *directions = one_in(2) ? given_bytes(12 * wanted) : any_buffer(12 * wanted, 4);
    *out = any_buffer(color_bytes * wanted, color_bytes / 4);
    const size_t counts[] = {directions->size / 12, out->size / color_bytes};
    return counts[counts[1] < counts[0]];
}

void cube_step(void) {
    texlet_cube *cube = MAYBE(&world.cube);
    const texlet_sampler *sampler = any_sampler();
    float *rgba = OUT(float, 4);
    buffer directions, out;
    size_t count;
    switch (below(7)) {
    case 0:
        make_cube(cube);
        break;
    case 1:
        CALL(texlet_cube_set_layout(cube, any_choice(2)));
        CALL(texlet_cube_set_edges(cube, any_choice(2)));
        break;
    case 2:
        CALL(texlet_cube_get_face(cube, any_choice(6), texture_to_change()));
        break;
    case 3:
        CALL(texlet_cube_face_locate(any_floats(3, 1), OUT(uint32_t, 1), OUT(float, 2)));
        CALL(texlet_cube_face_axes(any_choice(6), OUT(float, 3), OUT(float, 3)));
        break;
    case 4:
        READ(rgba, texlet_cube_sample(cube, sampler, any_floats(3, 1), rgba));
        READ(rgba, texlet_cube_sample_level(cube, sampler, any_floats(3, 1), any_float(4), rgba));
        break;
    case 5:
        count = any_batch(&directions, &out, 16);
        CALL(texlet_cube_sample_batch(cube, sampler, directions.bytes, count, any_float(4),
                                      out.bytes));
        break;
    default:
        count = any_batch(&directions, &out, 4);
        CALL(texlet_cube_read_bytes(cube, sampler, directions.bytes, count, any_choice(6),
                                    out.bytes));
    }
}

void store_step(void) {
    texlet_texture_store *textures = MAYBE(&world.texture_store);
    texlet_cube_store *cubes = MAYBE(&world.cube_store);
    const texlet_texture_id texture_id = {any_choice(3)};
    const texlet_cube_id named = one_in(4) ? texlet_cube_id_environment : (texlet_cube_id){1};
    const texlet_cube_id cube_id = texlet_cube_id_resolve(named, (texlet_cube_id){any_choice(3)});
    switch (below(4)) {
    case 0:
        CALL(texlet_texture_store_init(textures, MAYBE(world.texture_slots),
                                       below(COUNT(world.texture_slots) + 1)));
        CALL(texlet_cube_store_init(cubes, MAYBE(world.cube_slots),
                                    below(COUNT(world.cube_slots) + 1)));
        break;
    case 1:
        CALL(texlet_texture_store_add(textures, any_texture(), OUT(texlet_texture_id, 1)));
        CALL(texlet_cube_store_add(cubes, MAYBE(&world.cube), OUT(texlet_cube_id, 1)));
        break;
    case 2:
        CALL(texlet_texture_store_replace(textures, texture_id, any_texture()));
        CALL(texlet_cube_store_replace(cubes, cube_id, MAYBE(&world.cube)));
        break;
    default:
        CALL(texlet_texture_store_get(textures, texture_id, texture_to_change()));
        CALL(texlet_cube_store_get(cubes, cube_id, MAYBE(&world.cube)));
    }
}

void material_step(void) {
    texlet_material *material = MAYBE(&world.material);
    texlet_mix *mix = MAYBE(&world.mix);
    const float u = any_float(2), v = any_float(2);
    const float *ddx = any_floats(2, 1), *ddy = any_floats(2, 1);
    float *rgba = OUT(float, 4);
    if (one_in(2)) {
        CALL(texlet_material_init(material, any_texture(), any_sampler(), any_texture(),
                                  any_sampler(), any_texture(), any_sampler()));
        CALL(texlet_material_sample(material, u, v, OUT(texlet_surface, 1)));
        CALL(texlet_material_sample_grad(material, u, v, ddx, ddy, OUT(texlet_surface, 1)));
    } else {
        CALL(texlet_mix_init(mix, any_texture(), any_sampler(), any_texture(), any_sampler(),
                             any_float(2)));
        READ(rgba, texlet_mix_sample(mix, u, v, rgba));
        READ(rgba, texlet_mix_sample_grad(mix, u, v, ddx, ddy, rgba));
    }
}
