/* Turns a needle on the panel, in strips, so the frame needs 7.5 kB of RAM. */
#include "needle.h"
#include "st7789.h"

enum { STRIP_ROWS = 16 };

static texlet_status show(float degrees) {
    static texlet_draw draw;
    static uint16_t pixels[STRIP_ROWS][ST7789_SIDE];
    const texlet_target_format *format = &texlet_target_rgb565_be;
    const uint8_t dial[4] = {16, 32, 48, 255};
    texlet_target strip;
    TEXLET_TRY(needle_prepare(&draw, format, ST7789_SIDE, degrees));
    TEXLET_TRY(texlet_target_init(&strip, format, ST7789_SIDE, STRIP_ROWS, pixels, sizeof pixels));

    st7789_start_frame();
    for (int32_t top = 0; top < ST7789_SIDE; top += STRIP_ROWS) {
        TEXLET_TRY(texlet_target_set_origin(&strip, 0, top));
        TEXLET_TRY(texlet_target_clear(&strip, dial));
        TEXLET_TRY(texlet_draw_render(&draw, &strip));
        st7789_send(pixels, sizeof pixels);
    }
    st7789_end_frame();
    return TEXLET_OK;
}

int main(void) {
    st7789_init();
    for (int degrees = 0; show((float)degrees) == TEXLET_OK; degrees = (degrees + 3) % 360) {
    }
    return 1;
}
