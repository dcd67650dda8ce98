#include "picture.h"

int main(void) {
    texlet_texture picture;
    texlet_texture_info info;
    return picture_texture_init(&picture) != TEXLET_OK ||
           texlet_texture_get_info(&picture, &info) != TEXLET_OK || info.width != 48;
}
