/* Uses texlet beside the C runtime, and with NEIGHBOUR beside another Rust library. It is C and
 * C++ alike, and writes out a frame and then the layout of each struct. */
#include <math.h>
#include <string.h>

#include "board.h"
#include "texlet.h"

#ifdef __cplusplus
extern "C"
#endif
    uint32_t
    neighbour_prime(size_t index);

static uint16_t frame[32 * 32];
static volatile float two = 2;
static volatile uint64_t large = 1ULL << 40;

static texlet_status draw(void) {
    const texlet_paint paint = texlet_paint_default(&texlet_target_rgb565);
    texlet_sprite sprite = texlet_sprite_centered(&texlet_texture_blank, 16, 16);
    texlet_target target;
    float rgba[4];
    sprite.angle = texlet_radians(sqrtf(two) / floorf(two + 0.5F));
    sprite.scale[0] = sprite.scale[1] = (float)(uint32_t)(large / (large / 20));
    memset(frame, 1, (size_t)two);
    memcpy(frame + 1, frame, (size_t)two);
    TEXLET_TRY(texlet_texture_sample(&texlet_texture_blank, paint.sampler, two, two, rgba));
    sprite.position[0] += rgba[3];
    TEXLET_TRY(texlet_target_init(&target, paint.target, 32, 32, frame, sizeof frame));
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_sprite(&draw, &texlet_texture_blank, &paint, &sprite));
    return texlet_draw_render(&draw, &target);
}

#define LAYOUT(type) sizeof(type), __alignof__(type),

int main(void) {
#ifdef NEIGHBOUR
    if (neighbour_prime(2) != 5) {
        return 2;
    }
#endif
    const texlet_status status = draw();
    board_write(frame, sizeof frame);
#ifdef LAYOUTS
    const size_t layouts[] = {LAYOUTS};
    board_write(layouts, sizeof layouts);
#endif
    return status != TEXLET_OK;
}
