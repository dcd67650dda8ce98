// Checks generated C on the host: the files that release 0.1 wrote, against the two DDS files that
// they came from, and the regions of an atlas.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "icons.h"
#include "rgba8.h"
#include "sky.h"
#include "stored.h"

// Whether level 0 of `image` lies at `region` of `texture`.
static bool holds(const texlet_texture *texture, texlet_rect region, const texlet_texture *image) {
    for (uint32_t y = 0; y < region.height; y++) {
        for (uint32_t x = 0; x < region.width; x++) {
            uint8_t got[4];
            uint8_t want[4];
            if (texlet_texture_fetch(texture, region.x + x, region.y + y, 0, got) != TEXLET_OK ||
                texlet_texture_fetch(image, x, y, 0, want) != TEXLET_OK ||
                memcmp(got, want, sizeof got) != 0) {
                return false;
            }
        }
    }
    return true;
}

static uint8_t file[512];

static size_t read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return 0;
    }
    const size_t size = fread(file, 1, sizeof file, stream);
    return fclose(stream) == 0 ? size : 0;
}

static bool texture_is_kept(const char *dds) {
    texlet_texture got;
    texlet_texture want;
    const texlet_rect whole = {0, 0, STORED_TEXTURE_WIDTH, STORED_TEXTURE_HEIGHT};
    return stored_texture_init(&got) == TEXLET_OK &&
           texlet_texture_init_dds(&want, file, read_file(dds)) == TEXLET_OK &&
           holds(&got, whole, &want);
}

static bool cube_is_kept(const char *dds) {
    texlet_cube cubes[2];
    bool same = sky_cube_init(&cubes[0]) == TEXLET_OK &&
                texlet_cube_init_dds(&cubes[1], file, read_file(dds)) == TEXLET_OK;
    const texlet_rect whole = {0, 0, SKY_CUBE_WIDTH, SKY_CUBE_HEIGHT};
    for (uint32_t face = 0; face < 6 && same; face++) {
        texlet_texture got;
        texlet_texture want;
        same = texlet_cube_get_face(&cubes[0], face, &got) == TEXLET_OK &&
               texlet_cube_get_face(&cubes[1], face, &want) == TEXLET_OK &&
               holds(&got, whole, &want);
    }
    return same;
}

static bool region_holds_its_image(void) {
    texlet_texture atlas;
    texlet_texture art;
    return icons_texture_init(&atlas) == TEXLET_OK && rgba8_texture_init(&art) == TEXLET_OK &&
           icons_art_region.width == RGBA8_TEXTURE_WIDTH && holds(&atlas, icons_art_region, &art);
}

// Each check that fails sets a bit of the status.
int main(int count, char **arguments) {
    if (count != 3) {
        return 8;
    }
    return (texture_is_kept(arguments[1]) ? 0 : 1) | (cube_is_kept(arguments[2]) ? 0 : 2) |
           (region_holds_its_image() ? 0 : 4);
}
