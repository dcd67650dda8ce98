#include "panel.h"

#include <stdbool.h>
#include <string.h>

#include "board.h"

uint16_t panel[PANEL_SIDE][PANEL_SIDE];
static bool is_counting;

void panel_send(texlet_rect area, const uint16_t *data) {
    for (uint32_t y = 0; !is_counting && y < area.height; y++) {
        for (uint32_t x = 0; x < area.width; x++) {
            panel[area.y + y][area.x + x] = __builtin_bswap16(*data++);
        }
    }
}

void panel_save(int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t row[PANEL_SIDE][3];
        for (int x = 0; x < width; x++) {
            const int word = panel[y][x];
            row[x][0] = (uint8_t)((word >> 11) * 33 >> 2);
            row[x][1] = (uint8_t)((word >> 5 & 63) * 65 >> 4);
            row[x][2] = (uint8_t)((word & 31) * 33 >> 2);
        }
        board_write(row, width * sizeof row[0]);
    }
}

static unsigned long count(texlet_status (*recipe)(texlet_color_space), texlet_color_space space) {
    board_count_start();
    const texlet_status status = recipe(space);
    const uint32_t instructions = board_count_stop();
    if (status != TEXLET_OK) {
        board_printf("the next recipe gave status %d\n", (int)status);
        board_exit(1);
    }
    return instructions;
}

void panel_record(const char *name, texlet_status (*recipe)(texlet_color_space)) {
    is_counting = true;
    const unsigned long srgb = count(recipe, TEXLET_COLOR_SRGB);
    const unsigned long linear = count(recipe, TEXLET_COLOR_LINEAR);
    board_printf("%s %lu %lu\n", name, srgb, linear);

    is_counting = false;
    memset(panel, 0, sizeof panel);
    count(recipe, TEXLET_COLOR_SRGB);
    panel_save(PANEL_SIDE, PANEL_SIDE);
}
