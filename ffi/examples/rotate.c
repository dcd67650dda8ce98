/* Bare-metal C: turns a DDS image and sends it out in strips, so the frame needs 7.5 kB of RAM.
 * On the emulated board, `board_read` stands in for flash and `board_write` for the panel. */
#include "board.h"
#include "texlet.h"

enum { WIDTH = 240, HEIGHT = 240, STRIP_ROWS = 16 };

static uint8_t flash[1024 * 1024];
static uint16_t pixels[STRIP_ROWS][WIDTH];

static texlet_status show(const void *dds, size_t size) {
    texlet_texture image;
    TEXLET_TRY(texlet_texture_init_dds(&image, dds, size));

    const texlet_paint paint = texlet_paint_default(&texlet_target_rgb565);
    texlet_sprite sprite = texlet_sprite_centered(&image, WIDTH / 2.0F, HEIGHT / 2.0F);
    sprite.angle = texlet_degrees(30);
    sprite.scale[0] = sprite.scale[1] = 0.75F;
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_sprite(&draw, &image, &paint, &sprite));

    const uint8_t black[4] = {0, 0, 0, 255};
    texlet_target strip;
    TEXLET_TRY(texlet_target_init(&strip, paint.target, WIDTH, STRIP_ROWS, pixels, sizeof pixels));
    for (int32_t y = 0; y < HEIGHT; y += STRIP_ROWS) {
        TEXLET_TRY(texlet_target_set_origin(&strip, 0, y));
        TEXLET_TRY(texlet_target_clear(&strip, black));
        TEXLET_TRY(texlet_draw_render(&draw, &strip));
        board_write(pixels, sizeof pixels);
    }
    return TEXLET_OK;
}

int main(void) {
    const texlet_status status = show(flash, board_read(flash, sizeof flash));
    board_print(texlet_status_name(status));
    return status != TEXLET_OK;
}
