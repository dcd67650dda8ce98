// The C++ wrapper gives what the C calls give.
#include "board.h"
#include "suite.h"
#include "texlet.hpp"

using namespace texlet;

namespace {

int failures;

static_assert(std::is_trivially_copyable_v<Draw> && sizeof(Draw) == sizeof(texlet_draw));
static_assert(!std::is_convertible_v<int, Wrap> && !std::is_convertible_v<Filter, MipFilter>);
static_assert(!std::is_convertible_v<const uint8_t *, Bytes>, "a view needs a size");
static_assert(!std::is_convertible_v<const uint8_t (&)[4], Buffer>, "a buffer is written");
static_assert(!std::is_convertible_v<std::array<uint8_t, 4>, Bytes>, "a temporary would dangle");
static_assert(!std::is_convertible_v<uint32_t (&)[4], Span<uint16_t>>);
static_assert(!std::is_copy_constructible_v<TextureStore<1>>, "a copy would share the slots");

std::array<uint8_t, SCENE_BYTES> from_c, frame;
std::array<uint8_t, 2048> buffer;

Status render(uint32_t scene, const Texture &image, Paint paint, Target &target) {
    const auto finish = [&](const Result<Draw> &draw) {
        CHECK(draw && draw->render_span(28, 4, 19, target));
        return draw->render(target);
    };
    switch (scene) {
    case 0:
        return finish(Draw::affine(image, paint, {0.03F, 0.02F, -0.3F, -0.02F, 0.05F, 0.1F}));
    case 1:
        paint.blend = Blend::replace;
        return finish(Draw::perspective(
            image, paint, {0.03F, 0.02F, -0.3F, -0.02F, 0.05F, 0.1F, 0.001F, 0.04F, 0.2F}));
    case 2:
        paint.opacity = 200;
        paint.tint = {255, 150, 90};
        return finish(Draw::sprite(
            image, paint,
            {{17.25F, 14.5F}, {8, 5}, radians(0.5F), {1.7F, 1}, {false, true}, Rect{2, 3, 12, 9}}));
    case 3:
        paint.dither = true;
        return finish(Draw::quad(image, paint, {3, 2, 30, 7, 25, 29, 1, 22}));
    case 4:
        return finish(Draw::triangle(
            image, paint,
            {{{{1, 3}, 1, {0, 0.2F}}, {{31, 9}, 2, {2, 0}}, {{9, 30}, 3, {0.5F, 1}}}}));
    default:
        const auto cube =
            Cube::make({image, image, image, image, image, image}, CubeLayout::seen_from_outside);
        return Skybox::make(*cube, paint,
                            {{{0.8F, 0, 0.6F}, {0, 1, 0}, {-0.6F, 0, 0.8F}}, 14, {15, 18}})
            ->render(target);
    }
}

void draws_match_c() {
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        const Format &format = *scene_formats[scene];
        const uint32_t levels = scene == 0 ? 1 : 5;
        size_t size = 0;
        OK(texlet_format_payload_bytes(&format, 16, 16, levels, &size));
        auto image = Texture::make(format, 16, 16, {noise(), size}, levels);
        auto target =
            Target::with_stride(*scene_targets[scene], SCENE_SIDE, SCENE_SIDE, 128, frame);
        Paint paint(*scene_targets[scene]);
        CHECK(image->set_color_space(scene % 2 != 0 ? ColorSpace::srgb : ColorSpace::linear));
        CHECK(paint.sampler.set_anisotropy(1 + scene));
        CHECK(target->set_origin(-2, 1) && target->clear({10, 90, 200, 255}) &&
              target->set_clip({1, 2, 29, 27}));
        CHECK(render(scene, *image, paint, *target));
        CHECK(draw_scene(scene, from_c.data()) == TEXLET_OK);
        CHECK(frame == from_c);
    }
}

void extras() {
    const std::array<uint8_t, 2> texels{200, 100};
    std::array<uint8_t, 4> pixels{};
    auto image = Texture::make(texlet_format_l8, 2, 1, texels);
    auto target = Target::make(texlet_target_l8, 4, 1, pixels);
    CHECK(image->set_color_space(ColorSpace::linear));
    Paint paint(texlet_target_l8);
    const auto first_pixel = [&](const Result<Draw> &draw) {
        pixels.fill(10);
        CHECK(draw->render(*target));
        return pixels[0];
    };
    const Rect second{1, 0, 1, 1};
    CHECK(first_pixel(Draw::area_sprite(*image, paint, {{}, {}, {}, {0.5F, 1}})) == 150);
    CHECK(first_pixel(Draw::hard_sprite(*image, paint, {{0.6F, 0}})) == 10);
    CHECK(first_pixel(Draw::matrix_sprite(*image, paint, {1, 0, 0.5F, 0, 1, 0}, &second)) == 55);
    CHECK(first_pixel(Draw::smooth_quad(*image, paint, {0.5F, 0, 4, 0, 4, 1, 0.5F, 1})) == 105);
    paint.blend = Blend::add;
    paint.recolor = {30, 30, 30, 255};
    const auto added = Draw::hard_matrix_sprite(*image, paint, {1, 0, 0, 0, 1, 0});
    CHECK(target->set_rounded_clip({1, 0, 3, 1}, 0) && first_pixel(added) == 10);
    CHECK(target->remove_rounded_clip() && first_pixel(added) == 40);
}

void failures_are_values() {
    const uint16_t texels[3] = {};
    const auto image = Texture::make(texlet_format_rgb565, 2, 2, texels);
    CHECK(!image && image.status().code() == TEXLET_ERROR_BUFFER_TOO_SHORT);
    CHECK(image->fetch(0, 0).status().code() == TEXLET_ERROR_UNINITIALIZED);
    CHECK(strcmp(Texture::from_dds(buffer).status().name(), "NOT_DDS") == 0);
    CHECK(!Cube::from_dds(buffer) && Texture::make(texlet_format_rgb565, 3, 1, texels));
}

void reads_and_builders() {
    const float fractions[4] = {0, 1, 0.2F, 0.4F};
    auto table = Texture::from_fractions(2, 2, 1, fractions, buffer);
    Sampler sampler;
    CHECK(table->build_mips({&buffer[4], 1}) && (*table->fetch(0, 0, 1))[0] == 102);
    CHECK(sampler.set_wrap(Wrap::border, Wrap::mirror) && sampler.set_border({0, 0, 255, 255}));
    CHECK(is_near(table->sample(sampler, {-1, 0.25F})->data(), 0, 0, 1, 1));
    CHECK(is_near(table->sample(sampler, {0.5F, 0.5F}, 1)->data(), 0.4F, 0, 0, 1));
    CHECK(sampler.set_filters(Filter::nearest, Filter::linear, MipFilter::none) &&
          sampler.set_origin(Origin::bottom_left));
    CHECK(
        is_near(table->sample_grad(sampler, {0.1F, 0.1F}, {0, 0}, {0, 0})->data(), 0.2F, 0, 0, 1));
    CHECK(sampler.set_bias(1) && sampler.set_level_range(0, 2));
    const auto taps = table->footprint(sampler, {1, 0}, {0, 1});
    CHECK(taps->level == 2 && table->sample_footprint(sampler, {0, 0}, *taps));

    const auto opaque = table->ignoring_alpha({&buffer[8], 5});
    CHECK(opaque->info()->alpha_mode == TEXLET_ALPHA_IGNORED);
    CHECK(opaque->decompress({&buffer[16], 16}, Mips::none)->decode(0, {&buffer[32], 16}) &&
          buffer[36] == 255);
    CHECK(Material::make({}, {*opaque}, {})->sample({0.75F, 0.25F})->emissive[0] == 1);
    CHECK(Material::make({}, {*table}, {}).status().code() == TEXLET_ERROR_EMISSIVE_MAP);
    auto cube = Cube::make({*table, *table, *table, *table, *table, *table});
    CHECK(cube->set_edges(CubeEdges::held) &&
          is_near(cube->sample({}, {1, 0.9F, 0.9F})->data(), 1, 0, 0, 1));
}

void targets_and_depth() {
    uint16_t pixels[4] = {}, depths[4];
    auto target = Target::make(texlet_target_rgb565, 2, 2, pixels);
    auto depth = DepthBuffer::make(2, 2, 0.1F, 100, depths);
    const Paint paint(texlet_target_rgb565);
    const Sprite dot = Sprite::centered(texlet_texture_blank, 1.5F, 0.5F);
    CHECK(dot.bounds(texlet_texture_blank)->x == 1 &&
          Draw::sprite(texlet_texture_blank, paint, dot)->render(*target));
    CHECK(target->fill({0, 1, 1, 1}, {255, 0, 0, 255}) && pixels[1] == 0xffff &&
          pixels[2] == 0xf800);
    CHECK(target->snapshot(ColorSpace::srgb, buffer)->info()->levels == 2);
    CHECK((*target->as_texture(ColorSpace::linear)->fetch(0, 1) == Color8{255, 0, 0, 255}));

    const auto draw = Draw::triangle(texlet_texture_blank, paint,
                                     {{{{0, 0}, 1, {}}, {{9, 0}, 1, {}}, {{0, 9}, 1, {}}}});
    CHECK(draw->bounds()->width >= 8 && depth->clear() && depth->set_write(true) &&
          draw->render(*target, *depth));
    CHECK((*depth->preview(buffer)->fetch(1, 1))[0] == 230);

    const Vertex vertices[3] = {{{0, 0}, 1, {}}, {{9, 0}, 1, {}}, {{0, 9}, 1, {}}};
    const uint16_t indices[3] = {0, 1, 2};
    auto culled = Mesh::make(vertices, indices, Cull::clockwise);
    CHECK(target->clear({0, 0, 0, 255}) && culled->render(texlet_texture_blank, paint, *target) &&
          pixels[0] == 0);
    CHECK(Mesh::make(vertices, indices)->render(texlet_texture_blank, paint, *target, *depth) &&
          pixels[0] == 0xffff);
}

void sizes_and_levels() {
    const uint8_t rgba[4] = {255, 0, 0, 255}, grey[2] = {0, 255}, mip[1] = {77};
    CHECK(*payload_bytes(texlet_format_l8, 4, 2, full_chain_levels(4, 2)) == 11);
    CHECK(*buffer_bytes(texlet_target_rgb565, 3, 2) == 12);
    CHECK(*buffer_bytes(texlet_checkerboard_default(2, 2)) == 20);
    CHECK(encode(texlet_format_rgb565_be, rgba, buffer) && buffer[0] == 0xf8);
    CHECK((*matrix(texlet_uv_transform_identity()))[4] == 1);
    auto ramp = Texture::make(texlet_format_l8, 2, 1, grey);
    CHECK(*ramp->mips_bytes() == 1 && ramp->set_mips(2, mip) && ramp->level(1)->pixels == mip);
    CHECK(*ramp->ignoring_alpha_bytes() == 3 && !ramp->is_blank());
    CHECK(Texture::from_dds(buffer, ColorSpace::srgb).status().code() == TEXLET_ERROR_NOT_DDS);
    CHECK(Cube::from_dds(buffer, ColorSpace::srgb).status().code() == TEXLET_ERROR_NOT_DDS);
}

void stores_and_mixes() {
    const uint8_t zero[1] = {};
    const auto black = Texture::make(texlet_format_l8, 1, 1, zero);
    TextureStore<1> store;
    const auto id = store.add(texlet_texture_blank);
    CHECK(store.add(*black).status().code() == TEXLET_ERROR_STORE_FULL);
    CHECK(store.replace(*id, *black) && !store.get(*id)->is_blank() && store.get({})->is_blank());

    const auto mix = Mix::make({*black}, {}, 0.25F);
    CHECK(is_near(mix->sample({0, 0})->data(), 0.25F, 0.25F, 0.25F, 1));
    CHECK(*mix->sample_grad({0, 0}, {1, 0}, {0, 1}) == *mix->sample({0, 0}));
    CHECK(Material::make({*black}, {}, {})->sample_grad({0, 0}, {1, 0}, {0, 1})->emissive[0] == 1);
}

void cubes_by_id_and_in_batches() {
    uint8_t pixels[6] = {0, 0, 255, 0, 0, 0};
    std::array<Target, 6> targets;
    for (size_t face = 0; face < targets.size(); face++) {
        targets[face] = *Target::make(texlet_target_l8, 1, 1, {&pixels[face], 1});
    }
    CHECK(targets[0].area()->width == 1);
    CubeStore<1> store;
    const auto id = store.add(*Cube::from_targets(targets, ColorSpace::linear));
    CHECK(!store.get(texlet_cube_id_environment));
    auto cube = store.get(resolve(texlet_cube_id_environment, *id));
    CHECK(cube->set_layout(CubeLayout::seen_from_outside) && store.replace(*id, *cube));
    CHECK(locate({0, 2, 1})->face == CubeFace::positive_y && locate({0, 2, 1})->place[1] == 0.75F);
    CHECK((*cube->face(CubeFace::positive_y)->fetch(0, 0))[0] == 255);

    const Vec3 directions[2] = {axes(CubeFace::positive_x)->up, {1, 0, 0}};
    const IntVec3 whole[2] = {{0, 9, 0}, {9, 0, 0}};
    Color colors[2] = {};
    Color8 bytes[2] = {};
    CHECK(cube->sample_batch({}, directions, colors) && colors[0][0] == 1 && colors[1][0] == 0);
    CHECK(cube->read_bytes({}, whole, bytes) && bytes[0][0] == 255 && bytes[1][0] == 0);
    CHECK(cube->read_bytes({}, whole, {bytes, 1}).code() == TEXLET_ERROR_BUFFER_TOO_SHORT);
}

void tables_of_coordinates() {
    const uint8_t steps[2] = {10, 20};
    const IntVec2 points[2] = {{3 * TEXLET_UV_ONE / 4, 0}, {TEXLET_UV_ONE / 4, 0}};
    uint8_t pixels[3] = {};
    const auto image = Texture::make(texlet_format_l8, 2, 1, steps);
    const Paint paint(texlet_target_l8);
    auto target = Target::make(texlet_target_l8, 3, 1, pixels);
    const auto remap = Remap::make(*image, paint, {1, 0, 2, 1}, points);
    CHECK(remap->render(*target) && remap->bounds()->x == 1 && pixels[1] == 20 && pixels[2] == 10);
    CHECK((*Remap::grid_size(320, 240, 16))[0] == 21);
    CHECK(Remap::make(*image, paint, {0, 0, 9, 1}, points, 4).status().code() ==
          TEXLET_ERROR_TABLE_LENGTH);

    Color8 bytes[2] = {};
    CHECK(image->read_bytes({}, points, bytes) && bytes[0][0] == 20 && bytes[1][0] == 10);
    CHECK(image->read_bytes({}, points, {bytes, 1}).code() == TEXLET_ERROR_BUFFER_TOO_SHORT);
}

} // namespace

void suite_fail(const char *file, int line, const char *what) {
    board_printf("%s:%d: %s\n", file, line, what);
    failures++;
}

int main() {
    draws_match_c();
    extras();
    failures_are_values();
    reads_and_builders();
    targets_and_depth();
    sizes_and_levels();
    stores_and_mixes();
    cubes_by_id_and_in_batches();
    tables_of_coordinates();
    return failures != 0 ? 1 : 0;
}
