/* Links and runs only if the manual's CMake examples bring in texlet, an asset and the adapter. */
#include "dial.h"
#include "texlet_lvgl.h"

int main(void) {
    texlet_texture dial;
    lv_init();
    return dial_texture_init(&dial) != TEXLET_OK || texlet_lvgl_init() != TEXLET_OK;
}
