#include <stdlib.h>
#include <string.h>

#include "screen.h"

void paint_white(picture *block, int32_t width, int32_t height) {
    *block = (picture){.width = width, .height = height};
    memset(block->texels, 255, sizeof block->texels);
}

void paint_hand(picture *hand) {
    *hand = (picture){.width = 100, .height = 9};
    for (int at = 0; at < 900; at++) {
        const int x = at % 100;
        const int across = abs(at / 100 - 4);
        const int alpha = LV_CLAMP(0, 1100 - 7 * x - 255 * across, 255);
        if (alpha > 0 && abs(x - 4) + across > 1) {
            const uint8_t texel[4] = {255, (uint8_t)(240 - x), (uint8_t)(60 + x), (uint8_t)alpha};
            memcpy(hand->texels[at], texel, 4);
        }
    }
}

void paint_card(picture *card, bool has_alpha) {
    *card = (picture){.width = 45, .height = 30};
    for (int at = 0; at < 45 * 30; at++) {
        const int x = at % 45;
        const int y = at / 45;
        const int alpha = has_alpha ? LV_CLAMP(0, 12 * (x + y) - 150, 255) : 255;
        const uint8_t texel[4] = {(uint8_t)(30 + 5 * x), (uint8_t)(250 - 7 * y),
                                  x > 30 && y < 12 ? 250 : 80, (uint8_t)alpha};
        memcpy(card->texels[at], texel, 4);
    }
}

static const texlet_format *row_format(lv_color_format_t format) {
    switch (format) {
    case LV_COLOR_FORMAT_RGB565:
    case LV_COLOR_FORMAT_RGB565A8:
        return &texlet_format_rgb565;
    case LV_COLOR_FORMAT_RGB565_SWAPPED:
        return &texlet_format_rgb565_be;
    case LV_COLOR_FORMAT_RGB888:
        return &texlet_format_bgr8;
    case LV_COLOR_FORMAT_L8:
    case LV_COLOR_FORMAT_AL88:
        return &texlet_format_l8;
    case LV_COLOR_FORMAT_A8:
        return &texlet_format_a8;
    default:
        return &texlet_format_bgra8;
    }
}

void store_texel(const uint8_t rgba[4], lv_color_format_t format, uint8_t *to) {
    uint8_t texel[4];
    memcpy(texel, rgba, 4);
    for (int c = 0; c < 3 && format == LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED; c++) {
        texel[c] = (uint8_t)(texel[c] * texel[3] / 255);
    }
    CHECK(texlet_format_encode(row_format(format), texel, 4, to,
                               lv_color_format_get_size(format)) == TEXLET_OK);
    if (format == LV_COLOR_FORMAT_AL88) {
        to[1] = texel[3];
    }
}

/* A palette's entries are the last texels of a grid of cells over the picture. */
static void store_indices(const picture *from, int cells, int32_t stride, uint8_t *palette) {
    uint8_t *indices = palette + 4 * cells * cells;
    for (int32_t at = 0; at < from->width * from->height; at++) {
        const int32_t x = at % from->width;
        const int32_t y = at / from->width;
        const int32_t index = y * cells / from->height * cells + x * cells / from->width;
        CHECK(texlet_format_encode(&texlet_format_bgra8, from->texels[at], 4, palette + 4 * index,
                                   4) == TEXLET_OK);
        if (cells == 4) {
            indices[y * stride + x / 2] |= (uint8_t)(x % 2 ? index : index << 4);
        } else {
            indices[y * stride + x] = (uint8_t)index;
        }
    }
}

void store(const picture *from, lv_color_format_t format, int32_t padding, image *to) {
    const bool has_alpha_plane = format == LV_COLOR_FORMAT_RGB565A8;
    const int32_t bits = has_alpha_plane ? 16 : lv_color_format_get_bpp(format);
    const int32_t stride = (from->width * bits + 7) / 8 + padding;
    const int32_t plane = stride * from->height;
    const int32_t palette = 4 * LV_COLOR_INDEXED_PALETTE_SIZE(format);
    memset(to, 0, sizeof *to);
    to->source = (lv_image_dsc_t){
        .header = {.magic = LV_IMAGE_HEADER_MAGIC,
                   .cf = format,
                   .w = from->width,
                   .h = from->height,
                   .stride = stride},
        .data = to->bytes,
        .data_size = palette + plane + (has_alpha_plane ? plane / 2 : 0),
    };
    if (palette) {
        store_indices(from, bits == 4 ? 4 : 16, stride, to->bytes);
        return;
    }
    for (int32_t at = 0; at < from->width * from->height; at++) {
        const int32_t x = at % from->width;
        const int32_t y = at / from->width;
        store_texel(from->texels[at], format, to->bytes + y * stride + x * bits / 8);
        if (has_alpha_plane) {
            to->bytes[plane + y * stride / 2 + x] = from->texels[at][3];
        }
    }
}

void store_blocks(const picture *from, const texlet_format *format, image *to) {
    memset(to, 0, sizeof *to);
    uint8_t *block = to->bytes;
    for (int32_t y = 0; y < from->height; y += 4) {
        for (int32_t x = 0; x < from->width; x += 4) {
            const uint8_t *texel = from->texels[y * from->width + x];
            if (format == &texlet_format_bc3) {
                block[0] = texel[3];
                block += 8;
            }
            CHECK(texlet_format_encode(&texlet_format_rgb565, texel, 4, block, 2) == TEXLET_OK);
            block += 8;
        }
    }
    CHECK(texlet_texture_init(&to->texture, format, from->width, from->height, to->bytes,
                              block - to->bytes) == TEXLET_OK);
}

void store_twin(const texlet_texture *texture, image *to) {
    static picture decoded;
    texlet_texture_info info;
    CHECK(texlet_texture_get_info(texture, &info) == TEXLET_OK);
    decoded.width = (int32_t)info.width;
    decoded.height = (int32_t)info.height;
    CHECK(texlet_texture_decode(texture, 0, decoded.texels, sizeof decoded.texels) == TEXLET_OK);
    store(&decoded, LV_COLOR_FORMAT_ARGB8888, 0, to);
}
