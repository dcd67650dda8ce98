// Draws each generated C asset as `texlet warp --size 24x24 --rotate 30 --scale 0.6` does.
#include "all_assets.h"
#include "board.h"

enum { SIDE = 24 };

static texlet_status draw(const texlet_texture *texture) {
    uint8_t pixels[SIDE * SIDE * 4] = {0};
    texlet_target target;
    TEXLET_TRY(
        texlet_target_init(&target, &texlet_target_rgba8, SIDE, SIDE, pixels, sizeof pixels));
    const texlet_paint paint = texlet_paint_default(&texlet_target_rgba8);
    texlet_sprite sprite = texlet_sprite_centered(texture, SIDE / 2.0F, SIDE / 2.0F);
    sprite.angle = texlet_degrees(30);
    sprite.scale[0] = sprite.scale[1] = 0.6F;
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_sprite(&draw, texture, &paint, &sprite));
    TEXLET_TRY(texlet_draw_render(&draw, &target));
    board_write(pixels, sizeof pixels);
    return TEXLET_OK;
}

static texlet_status draw_all(void) {
    texlet_status (*const inits[])(texlet_texture *) = {ALL_INITS};
    texlet_texture texture;
    for (size_t index = 0; index < sizeof inits / sizeof *inits; index++) {
        TEXLET_TRY(inits[index](&texture));
        TEXLET_TRY(draw(&texture));
    }
    texlet_cube sky;
    TEXLET_TRY(sky_cube_init(&sky));
    for (uint32_t face = 0; face < 6; face++) {
        TEXLET_TRY(texlet_cube_get_face(&sky, face, &texture));
        TEXLET_TRY(draw(&texture));
    }
    return TEXLET_OK;
}

int main(void) { return (int)draw_all(); }
