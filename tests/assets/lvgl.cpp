// Has LVGL itself draw each generated image, from C++, and holds it to texlet's reading of the
// bytes.
#include <cstdio>
#include <cstdlib>

#include "all_assets.h"
#include "lvgl.h"

namespace {

// LVGL widens RGB565 by scaling, and blends with a shift.
constexpr int tolerance = 4;

bool matches(const lv_image_dsc_t &image, texlet_status (*init)(texlet_texture *)) {
    texlet_texture texture;
    if (init(&texture) != TEXLET_OK) {
        return false;
    }
    lv_obj_t *canvas = lv_canvas_create(lv_screen_active());
    const auto side = static_cast<int32_t>(image.header.w);
    lv_canvas_set_draw_buf(canvas, lv_draw_buf_create(side, side, LV_COLOR_FORMAT_ARGB8888, 0));
    lv_canvas_fill_bg(canvas, lv_color_black(), LV_OPA_COVER);
    lv_layer_t layer;
    lv_canvas_init_layer(canvas, &layer);
    lv_draw_image_dsc_t draw;
    lv_draw_image_dsc_init(&draw);
    draw.src = &image;
    // This is the colour that LVGL gives A8.
    draw.recolor = lv_color_white();
    const lv_area_t area = {0, 0, side - 1, side - 1};
    lv_draw_image(&layer, &draw, &area);
    lv_canvas_finish_layer(canvas, &layer);

    for (int32_t at = 0; at < side * side; at++) {
        uint8_t texel[4] = {};
        const lv_color32_t pixel = lv_canvas_get_px(canvas, at % side, at / side);
        const int drawn[3] = {pixel.red, pixel.green, pixel.blue};
        bool same = texlet_texture_fetch(&texture, at % side, at / side, 0, texel) == TEXLET_OK;
        for (int channel = 0; channel < 3; channel++) {
            same = same && std::abs(drawn[channel] - texel[channel] * texel[3] / 255) <= tolerance;
        }
        if (!same) {
            std::printf("colour format %d differs at texel %d\n", image.header.cf, at);
            return false;
        }
    }
    return true;
}

} // namespace

int main() {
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
        failures += matches(asset.image, asset.init) ? 0 : 1;
    }
    return failures;
}
