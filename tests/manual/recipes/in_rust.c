/* Records the recipe that only Rust has. */
#include <stdbool.h>

#include "panel.h"

/* In tests/manual/src/firmware.rs. */
bool graphics_recipe(uint16_t (*frame)[PANEL_SIDE][PANEL_SIDE], bool is_linear);

static texlet_status graphics(texlet_color_space space) {
    return graphics_recipe(&panel, space == TEXLET_COLOR_LINEAR) ? TEXLET_OK : TEXLET_ERROR_OTHER;
}

int main(void) {
    panel_record("graphics", graphics);
    return 0;
}
