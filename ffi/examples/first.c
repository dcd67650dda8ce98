#include "texlet.h"

// Draws a 32x32 RGB565 image, turned about its centre, in the middle of a 240x240 frame.
texlet_status draw_turned(uint16_t *frame, const uint16_t *texels, float degrees) {
    texlet_texture image;
    texlet_target screen;
    TEXLET_TRY(texlet_texture_init(&image, &texlet_format_rgb565, 32, 32, texels, 32 * 32 * 2));
    TEXLET_TRY(texlet_target_init(&screen, &texlet_target_rgb565, 240, 240, frame, 240 * 240 * 2));

    texlet_paint paint = texlet_paint_default(&texlet_target_rgb565);
    texlet_sprite sprite = texlet_sprite_centered(&image, 120, 120);
    sprite.angle = texlet_degrees(degrees);
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_sprite(&draw, &image, &paint, &sprite));
    return texlet_draw_render(&draw, &screen);
}
