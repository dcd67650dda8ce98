// Has LVGL itself draw each generated image and `.bin` file, from C++, and holds it to texlet's
// picture.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "all_assets.h"
#include "lvgl.h"

namespace {

// LVGL widens RGB565 by scaling, and blends with a shift.
constexpr int tolerance = 4;

// `source` is an image or the path of a file, and `side` its width and height.
bool matches(const void *source, int32_t side, const texlet_texture &texture) {
    lv_obj_t *canvas = lv_canvas_create(lv_screen_active());
    lv_canvas_set_draw_buf(canvas, lv_draw_buf_create(side, side, LV_COLOR_FORMAT_ARGB8888, 0));
    lv_canvas_fill_bg(canvas, lv_color_black(), LV_OPA_COVER);
    lv_layer_t layer;
    lv_canvas_init_layer(canvas, &layer);
    lv_draw_image_dsc_t draw;
    lv_draw_image_dsc_init(&draw);
    draw.src = source;
    // This is the colour that LVGL gives A8.
    draw.recolor = lv_color_white();
    const lv_area_t area = {0, 0, side - 1, side - 1};
    lv_draw_image(&layer, &draw, &area);
    lv_canvas_finish_layer(canvas, &layer);

    bool same = true;
    for (int32_t at = 0; at < side * side && same; at++) {
        uint8_t texel[4] = {};
        const lv_color32_t pixel = lv_canvas_get_px(canvas, at % side, at / side);
        const int drawn[3] = {pixel.red, pixel.green, pixel.blue};
        same = texlet_texture_fetch(&texture, at % side, at / side, 0, texel) == TEXLET_OK;
        for (int channel = 0; channel < 3; channel++) {
            same = same && std::abs(drawn[channel] - texel[channel] * texel[3] / 255) <= tolerance;
        }
    }
    lv_draw_buf_t *pixels = lv_canvas_get_draw_buf(canvas);
    lv_obj_delete(canvas);
    lv_draw_buf_destroy(pixels);
    return same;
}

std::vector<uint8_t> contents(const char *path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

// Lets LVGL read the host's files as drive A.
void add_drive() {
    static lv_fs_drv_t drive;
    lv_fs_drv_init(&drive);
    drive.letter = 'A';
    drive.open_cb = [](lv_fs_drv_t *, const char *path, lv_fs_mode_t) -> void * {
        return std::fopen(path, "rb");
    };
    drive.close_cb = [](lv_fs_drv_t *, void *file) {
        return std::fclose(static_cast<FILE *>(file)) == 0 ? LV_FS_RES_OK : LV_FS_RES_UNKNOWN;
    };
    drive.read_cb = [](lv_fs_drv_t *, void *file, void *out, uint32_t wanted, uint32_t *count) {
        *count = static_cast<uint32_t>(std::fread(out, 1, wanted, static_cast<FILE *>(file)));
        return LV_FS_RES_OK;
    };
    drive.seek_cb = [](lv_fs_drv_t *, void *file, uint32_t offset, lv_fs_whence_t whence) {
        const int from = whence == LV_FS_SEEK_END ? SEEK_END : SEEK_SET;
        const bool moved = std::fseek(static_cast<FILE *>(file), offset, from) == 0;
        return moved ? LV_FS_RES_OK : LV_FS_RES_UNKNOWN;
    };
    drive.tell_cb = [](lv_fs_drv_t *, void *file, uint32_t *offset) {
        *offset = static_cast<uint32_t>(std::ftell(static_cast<FILE *>(file)));
        return LV_FS_RES_OK;
    };
    lv_fs_drv_register(&drive);
}

// LVGL draws the `.bin` file as the picture in the DDS file, from its path and from memory.
bool file_matches(const char *bin, const char *dds) {
    const auto bytes = contents(bin);
    const auto picture = contents(dds);
    lv_image_dsc_t image = {};
    std::memcpy(&image.header, bytes.data(), sizeof image.header);
    image.data = bytes.data() + sizeof image.header;
    image.data_size = static_cast<uint32_t>(bytes.size() - sizeof image.header);
    const auto side = static_cast<int32_t>(image.header.w);
    // LVGL 9.5 has no code to load an uncompressed file of these two formats.
    const bool loads = (image.header.flags & LV_IMAGE_FLAGS_COMPRESSED) != 0 ||
                       (image.header.cf != LV_COLOR_FORMAT_L8 &&
                        image.header.cf != LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED);
    texlet_texture texture;
    return texlet_texture_init_dds(&texture, picture.data(), picture.size()) == TEXLET_OK &&
           matches(&image, side, texture) &&
           (!loads || matches((std::string("A:") + bin).c_str(), side, texture));
}

} // namespace

// The arguments are pairs of a `.bin` file and a DDS file.
int main(int count, char **arguments) {
    lv_init();
    lv_display_create(8, 8);
    const struct {
        lv_image_dsc_t image;
        texlet_status (*init)(texlet_texture *);
    } assets[] = {
        {BGRA8_LV_IMAGE, bgra8_texture_init},
        {BGRX8_LV_IMAGE, bgrx8_texture_init},
        {BGR8_LV_IMAGE, bgr8_texture_init},
        {RGB565_LV_IMAGE, rgb565_texture_init},
        {RGB565_BE_LV_IMAGE, rgb565_be_texture_init},
        {RGB565A8_LV_IMAGE, rgb565a8_texture_init},
        {L8_LV_IMAGE, l8_texture_init},
        {A8_LV_IMAGE, a8_texture_init},
        {I4_LV_IMAGE, i4_texture_init},
        {I8_LV_IMAGE, i8_texture_init},
    };
    int failures = 0;
    for (const auto &asset : assets) {
        texlet_texture texture;
        const auto side = static_cast<int32_t>(asset.image.header.w);
        if (asset.init(&texture) != TEXLET_OK || !matches(&asset.image, side, texture)) {
            std::printf("colour format %d differs\n", asset.image.header.cf);
            failures++;
        }
    }
    add_drive();
    for (int at = 1; at + 1 < count; at += 2) {
        if (!file_matches(arguments[at], arguments[at + 1])) {
            std::printf("%s differs\n", arguments[at]);
            failures++;
        }
    }
    return failures;
}
