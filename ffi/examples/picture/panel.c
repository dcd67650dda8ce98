/* Under QEMU the panel is a BMP file on the host: a header, then the pixels as they are sent. */
#include "panel.h"

#include "board.h"

enum { HEADER_BYTES = 66, PIXEL_BYTES = 2 * PANEL_SIDE * PANEL_SIDE, BIT_FIELDS = 3 };

void panel_init(void) {
    const int32_t file[] = {HEADER_BYTES + PIXEL_BYTES, 0, HEADER_BYTES};
    /* A negative height puts the top row first. There is one plane, of 16 bits. */
    const int32_t image[10] = {sizeof image, PANEL_SIDE, -PANEL_SIDE,
                               16 << 16 | 1, BIT_FIELDS, PIXEL_BYTES};
    const int32_t masks[] = {0xF800, 0x07E0, 0x001F};
    board_write("BM", 2);
    board_write(file, sizeof file);
    board_write(image, sizeof image);
    board_write(masks, sizeof masks);
}

void panel_send(const void *pixels, size_t size) { board_write(pixels, size); }
