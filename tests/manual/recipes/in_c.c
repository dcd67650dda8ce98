/* Gives the C of docs/recipes.md its pictures, and records each recipe. */
#include "covers.h"
#include "dial.h"
#include "digits.h"
#include "hour.h"
#include "minute.h"
#include "panel.h"
#include "second.h"
#include "terrain.h"
#include "tiles.h"

#include "recipes.h" /* the page's C, as one file */

static const float BEND = 7e-6F;
static uint16_t camera_frame[CAMERA_HEIGHT][CAMERA_WIDTH];
static uint16_t upright_frame[SIDE][SIDE];

static texlet_status open_in(texlet_color_space space, texlet_status (*init)(texlet_texture *),
                             texlet_texture *texture) {
    TEXLET_TRY(init(texture));
    return texlet_texture_set_color_space(texture, space);
}

static texlet_status watch(texlet_color_space space) {
    texlet_texture dial;
    watch_hand hands[] = {{.length = 56, .degrees = 305},
                          {.length = 89, .degrees = 58},
                          {.length = 100, .degrees = 216}};
    TEXLET_TRY(open_in(space, dial_texture_init, &dial));
    TEXLET_TRY(open_in(space, hour_texture_init, &hands[0].picture));
    TEXLET_TRY(open_in(space, minute_texture_init, &hands[1].picture));
    TEXLET_TRY(open_in(space, second_texture_init, &hands[2].picture));
    return draw_watch(&dial, hands);
}

static texlet_status map(texlet_color_space space) {
    static const uint8_t town[MAP_SIDE][MAP_SIDE] = {
        {1, 1, 3, 1, 1}, {1, 1, 3, 1, 1}, {2, 2, 4, 2, 2}, {1, 1, 3, 0, 0}, {1, 1, 3, 0, 0}};
    texlet_texture atlas;
    TEXLET_TRY(open_in(space, terrain_texture_init, &atlas));
    return draw_map(&atlas, town, 166, 166, 25, 1.125F);
}

static texlet_status covers(texlet_color_space space) {
    enum { COVER = COVERS_TEXTURE_WIDTH, BYTES = 2 * COVER * COVER };
    texlet_texture row[5];
    for (size_t at = 0; at < 5; at++) {
        const uint8_t *texels = (const uint8_t *)covers_texture_data + at * BYTES;
        TEXLET_TRY(
            texlet_texture_init(&row[at], &texlet_format_rgb565, COVER, COVER, texels, BYTES));
        TEXLET_TRY(texlet_texture_set_color_space(&row[at], space));
    }
    return draw_covers(row, 0.1F);
}

static texlet_status text(texlet_color_space space) {
    texlet_texture font;
    TEXLET_TRY(open_in(space, digits_texture_init, &font));
    return draw_scale(&font);
}

/* A tiled floor, through the lens that `set_lens(BEND)` undoes. */
static texlet_status photograph(void) {
    texlet_texture floor;
    TEXLET_TRY(tiles_texture_init(&floor));
    for (int row = 0; row < CAMERA_HEIGHT; row++) {
        for (int column = 0; column < CAMERA_WIDTH; column++) {
            const float x = (float)column + 0.5F - CAMERA_WIDTH / 2.0F;
            const float y = (float)row + 0.5F - CAMERA_HEIGHT / 2.0F;
            float pull = 1;
            for (int round = 0; round < 8; round++) {
                /* The lens has no image in the frame's corners. */
                pull = fmaxf(0.7F, 1 - BEND * (x * x + y * y) / (pull * pull));
            }
            const int32_t uv[] = {(int32_t)(x / pull * 200), (int32_t)(y / pull * 200)};
            uint8_t color[4];
            TEXLET_TRY(
                texlet_texture_read_bytes(&floor, &texlet_sampler_bilinear, uv, 1, 0, color));
            TEXLET_TRY(texlet_format_encode(&texlet_format_rgb565, color, sizeof color,
                                            &camera_frame[row][column], sizeof(uint16_t)));
        }
    }
    return TEXLET_OK;
}

static texlet_status camera(texlet_color_space space) {
    return draw_preview(camera_frame[0], space);
}

static texlet_status turned(texlet_color_space space) {
    (void)space;
    for (int32_t y = 0; y < SIDE; y += STRIP_ROWS) {
        TEXLET_TRY(send_turned(upright_frame[y], y));
    }
    return TEXLET_OK;
}

int main(void) {
    set_lens(BEND);
    if (photograph() != TEXLET_OK) {
        return 1;
    }
    panel_record("watch", watch);
    memcpy(upright_frame, panel, sizeof panel);
    panel_record("map", map);
    panel_record("covers", covers);
    panel_record("text", text);
    panel_record("camera", camera);
    panel_record("turned", turned);
    return 0;
}
