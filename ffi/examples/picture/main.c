/* Turns a picture in flash and sends it to the panel in strips, so the frame needs 7.5 kB of RAM.
 */
#include "board.h"
#include "panel.h"
#include "picture.h" /* made by texlet_add_asset */

enum { STRIP_ROWS = 16 };

static texlet_status show(float degrees) {
    texlet_texture picture;
    TEXLET_TRY(picture_texture_init(&picture));

    const texlet_paint paint = texlet_paint_default(&texlet_target_rgb565);
    texlet_sprite sprite = texlet_sprite_centered(&picture, PANEL_SIDE / 2.0F, PANEL_SIDE / 2.0F);
    sprite.angle = texlet_degrees(degrees);
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_sprite(&draw, &picture, &paint, &sprite));

    static uint16_t pixels[STRIP_ROWS][PANEL_SIDE];
    const uint8_t background[4] = {16, 32, 48, 255};
    texlet_target strip;
    TEXLET_TRY(
        texlet_target_init(&strip, paint.target, PANEL_SIDE, STRIP_ROWS, pixels, sizeof pixels));
    for (int32_t y = 0; y < PANEL_SIDE; y += STRIP_ROWS) {
        TEXLET_TRY(texlet_target_set_origin(&strip, 0, y));
        TEXLET_TRY(texlet_target_clear(&strip, background));
        TEXLET_TRY(texlet_draw_render(&draw, &strip));
        panel_send(pixels, sizeof pixels);
    }
    return TEXLET_OK;
}

int main(void) {
    panel_init();
    const texlet_status status = show(30);
    board_printf("%s\n", texlet_status_name(status));
    return status != TEXLET_OK;
}
