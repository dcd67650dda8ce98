#include "needle.h"

enum { WIDTH = 3, LENGTH = 12, TEXT_SIDE = 24 };

/* Alpha alone, which the paint's tint colours. `texlet convert` makes such arrays from images. */
static const uint8_t alphas[LENGTH][WIDTH] = {
    {0, 120, 0},     {0, 200, 0},     {0, 255, 0},     {20, 255, 20},
    {50, 255, 50},   {80, 255, 80},   {110, 255, 110}, {140, 255, 140},
    {170, 255, 170}, {200, 255, 200}, {255, 255, 255}, {160, 255, 160},
};

texlet_status needle_prepare(texlet_draw *draw, const texlet_target_format *format, uint32_t side,
                             float degrees) {
    texlet_texture needle;
    TEXLET_TRY(
        texlet_texture_init(&needle, &texlet_format_a8, WIDTH, LENGTH, alphas, sizeof alphas));

    texlet_paint paint = texlet_paint_default(format);
    paint.tint[1] = 160;
    paint.tint[2] = 40;

    const float middle = (float)side / 2;
    texlet_sprite sprite = texlet_sprite_centered(&needle, middle, middle);
    sprite.pivot[1] = LENGTH - 1.5F;
    sprite.scale[0] = sprite.scale[1] = middle / LENGTH;
    sprite.angle = texlet_degrees(degrees);
    return texlet_draw_init_sprite(draw, &needle, &paint, &sprite);
}

texlet_status needle_print(float degrees, void (*print_line)(const char *line)) {
    static texlet_draw draw;
    TEXLET_TRY(needle_prepare(&draw, &texlet_target_l8, TEXT_SIDE, degrees));

    /* A strip is one row here. For a panel, draw taller ones in RGB565, and send each. */
    for (int32_t y = 0; y < TEXT_SIDE; y++) {
        uint8_t greys[TEXT_SIDE] = {0};
        texlet_target strip;
        TEXLET_TRY(
            texlet_target_init(&strip, &texlet_target_l8, TEXT_SIDE, 1, greys, sizeof greys));
        TEXLET_TRY(texlet_target_set_origin(&strip, 0, y));
        TEXLET_TRY(texlet_draw_render(&draw, &strip));

        /* A letter is about twice as tall as it is wide. */
        char line[2 * TEXT_SIDE + 1] = {0};
        for (int x = 0; x < 2 * TEXT_SIDE; x++) {
            line[x] = " .:+*##@"[greys[x / 2] / 32];
        }
        print_line(line);
    }
    return TEXLET_OK;
}
