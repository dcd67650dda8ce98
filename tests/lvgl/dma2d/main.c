/* Beside LVGL's DMA2D unit, texlet keeps textures and transforms, and DMA2D the rest. */
#include "../screen.h"
#include "registers.h"

/* The shared LVGL is built without this unit, so `lv_init` does not call it. */
void lv_draw_dma2d_init(void);

enum { FILLING = 3, ACCESSES_A_TRANSFER = 3 };

static mock_registers registers;
static int accesses, fills, copies;

static picture card;
static image blocks, plain;

/* Fills and copies RGB565, which is all that these scenes ask. */
static void transfer(void) {
    const bool is_fill = registers.CR >> DMA2D_CR_MODE_Pos == FILLING;
    const uint32_t width = registers.NLR >> DMA2D_NLR_PL_Pos, height = registers.NLR & 0xFFFF;
    uint16_t *to = (uint16_t *)(uintptr_t)registers.OMAR;
    const uint16_t *from = (const uint16_t *)(uintptr_t)registers.FGMAR;
    CHECK(is_fill || (const uint8_t *)from - plain.bytes < (ptrdiff_t)plain.source.data_size);
    CHECK(is_fill || (const uint8_t *)from >= plain.bytes);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            to[y * (width + registers.OOR) + x] =
                is_fill ? (uint16_t)registers.OCOLR : from[y * (width + registers.FGOR) + x];
        }
    }
    *(is_fill ? &fills : &copies) += 1;
}

mock_registers *access_registers(void) {
    if (registers.CR & DMA2D_CR_START && ++accesses % ACCESSES_A_TRANSFER == 0) {
        transfer();
        registers.CR = 0;
    }
    return &registers;
}

/* A plain image under the texture, and a turned one over it. */
static void add_neighbours(lv_obj_t *widget) {
    for (int at = 0; at < 2; at++) {
        lv_obj_t *neighbour = lv_image_create(lv_obj_get_parent(widget));
        lv_image_set_src(neighbour, &plain.source);
        lv_obj_align(neighbour, LV_ALIGN_CENTER, 40 * at - 20, 20 * at - 10);
        lv_image_set_rotation(neighbour, 300 * at);
        lv_obj_move_to_index(neighbour, 2 * at);
    }
}

int main(void) {
    paint_card(&card, false);
    store(&card, LV_COLOR_FORMAT_RGB565, 0, &plain);
    store_blocks(&card, &texlet_format_bc1, &blocks);
    const scene empty = {.background = 0x203040, .strip_rows = 20};
    scene scene = empty;
    scene.texture = &blocks.texture;
    scene.adjust = add_neighbours;
    show(&scene, BY_TEXLET, &theirs);

    /* `lv_init` registers DMA2D before texlet, but an application may add a unit after it. */
    for (int is_first = 0; is_first < 2; is_first++) {
        CASE("DMA2D first: %d", is_first);
        lv_obj_t *widget = open_scene(&empty, is_first ? BY_LVGL : BY_TEXLET);
        lv_draw_dma2d_init();
        CHECK(texlet_lvgl_init() == TEXLET_OK);
        CHECK(texlet_lvgl_image_init(&blocks.source, &blocks.texture) == TEXLET_OK);
        lv_image_set_src(widget, &blocks.source);
        add_neighbours(widget);
        fills = copies = 0;
        refresh(&ours);
        CHECK(fills > 0 && copies > 0);
        CHECK(difference(&ours, &theirs) == 0);
    }
    return failures != 0;
}
