/* The pictures of the everyday rows, in LVGL's formats. */
#include <math.h>
#include <string.h>

#include "costs.h"

enum { MOST_BYTES = 320 * 240 * 4, PALETTE_BYTES = 256 * 4 };
static _Alignas(8) uint8_t bytes[MOST_BYTES];

/* How many texels inside the shape a point lies. (x, y) is from the middle of a w by h picture. */
static float inset(art art, float x, float y, float w, float h) {
    switch (art) {
    case GLYPH: {
        const float ring = w / 12 - fabsf(hypotf(x, y) - 0.38f * w);
        const float bar = fminf(w / 14 - fabsf(x), w / 4 - fabsf(y));
        return fmaxf(ring, bar);
    }
    case TEXT: {
        const float from_stroke = fmodf(x + w / 2 + (y + h / 2) / 4, 5.5f) - 2.75f;
        return fminf(1.1f - fabsf(from_stroke), 0.36f * h - fabsf(y));
    }
    case NEEDLE:
        return fminf(w / 2 - 1 - fabsf(x), (0.6f - 0.8f * x / w) * (h / 2 - 1) - fabsf(y));
    case DISC:
        return w / 2 - 1 - hypotf(x, y);
    default:
        return 1;
    }
}

static uint32_t state;

static uint32_t next_random(void) {
    state = state * 1664525 + 1013904223;
    return state;
}

/* Ramps with grain, since LVGL skips work where neighbours are alike. */
static void color_at(int32_t x, int32_t y, uint8_t rgba[4]) {
    const uint32_t grain = next_random() >> 17;
    rgba[0] = (uint8_t)(x + y + (grain & 31));
    rgba[1] = (uint8_t)(2 * y + (grain >> 5 & 31));
    rgba[2] = (uint8_t)(3 * x + (grain >> 10));
    rgba[3] = 255;
}

/* Each block has four colours, and random indices. */
static const lv_image_dsc_t *paint_blocks(int32_t width, int32_t height) {
    static texlet_texture texture;
    static lv_image_dsc_t image;
    uint8_t *block = bytes;
    for (int32_t at = 0; at < width * height / 16; at++, block += 8) {
        uint8_t rgba[2][4];
        uint16_t ends[2];
        const int32_t x = 4 * at % width, y = 4 * at / width * 4;
        color_at(x, y, rgba[0]);
        color_at(x + 3, y + 3, rgba[1]);
        CHECK(texlet_format_encode(&texlet_format_rgb565, rgba, 8, ends, 4) == TEXLET_OK);
        const uint16_t words[4] = {LV_MAX(ends[0], ends[1]), LV_MIN(ends[0], ends[1]),
                                   (uint16_t)(next_random() >> 16),
                                   (uint16_t)(next_random() >> 16)};
        memcpy(block, words, sizeof words);
    }
    CHECK(texlet_texture_init(&texture, &texlet_format_bc1, width, height, bytes, block - bytes) ==
          TEXLET_OK);
    CHECK(texlet_lvgl_image_init(&image, &texture) == TEXLET_OK);
    return &image;
}

const lv_image_dsc_t *paint_art(art art, int32_t width, int32_t height, lv_color_format_t format) {
    state = 1;
    if (format == DXT1) {
        return paint_blocks(width, height);
    }
    static lv_image_dsc_t image;
    const int32_t palette = format == LV_COLOR_FORMAT_I8 ? PALETTE_BYTES : 0;
    const int32_t size = lv_color_format_get_size(format), count = width * height;
    const lv_image_header_t header = {.magic = LV_IMAGE_HEADER_MAGIC,
                                      .cf = format,
                                      .w = width,
                                      .h = height,
                                      .stride = width * size};
    uint8_t rgba[4];
    for (int32_t at = 0; at < palette / 4; at++) {
        color_at(at, 5 * at, bytes + 4 * at);
    }
    for (int32_t at = 0; at < count; at++) {
        const int32_t x = at % width, y = at / width;
        color_at(x, y, rgba);
        if (art != PHOTO) {
            const float w = (float)width, h = (float)height;
            const float depth = inset(art, (float)x + 0.5f - w / 2, (float)y + 0.5f - h / 2, w, h);
            rgba[3] = (uint8_t)(255 * LV_CLAMP(0, depth + 0.5f, 1));
        }
        if (palette) {
            bytes[palette + at] = rgba[2];
        } else {
            store_texel(rgba, format, bytes + at * size);
        }
        if (format == LV_COLOR_FORMAT_RGB565A8) {
            bytes[count * size + at] = rgba[3];
        }
    }
    image = (lv_image_dsc_t){.header = header, .data = bytes, .data_size = sizeof bytes};
    return &image;
}
