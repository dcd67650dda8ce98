/* A watch in LVGL, refreshed in strips. texlet draws its turning hands and its mipmapped dial.
 * On the emulated board, `board_write` stands in for the panel. */
#include "board.h"
#include "texlet_lvgl.h"

enum { SIDE = 240, STRIP_ROWS = 24, HAND_LENGTH = 100, HAND_WIDTH = 9, HUB = HAND_WIDTH / 2 };

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    board_write(pixels, lv_area_get_size(area) * sizeof(uint16_t));
    lv_display_flush_ready(display);
}

/* Any texture will do: one from `texlet convert`, or a DDS file in flash. */
static texlet_status add_dial(void) {
    static uint16_t texels[256 * 256 + TEXLET_MIP_TEXELS(256, 256)];
    static texlet_texture texture;
    static lv_image_dsc_t image;
    texlet_checkerboard board = texlet_checkerboard_default(256, 8);
    board.format = &texlet_format_rgb565;
    TEXLET_TRY(texlet_texture_init_checkerboard(&texture, &board, texels, sizeof texels, NULL));
    TEXLET_TRY(texlet_lvgl_image_init(&image, &texture));

    lv_obj_t *dial = lv_image_create(lv_screen_active());
    lv_image_set_src(dial, &image);
    lv_obj_center(dial);
    lv_image_set_scale(dial, 100);
    lv_image_set_rotation(dial, 450);
    return TEXLET_OK;
}

/* An ordinary LVGL image, in an ordinary widget. */
static void add_hand(int32_t degrees_from_twelve, uint32_t length) {
    static lv_color32_t texels[HAND_WIDTH][HAND_LENGTH];
    static const lv_image_dsc_t image = {
        .header = {.magic = LV_IMAGE_HEADER_MAGIC,
                   .cf = LV_COLOR_FORMAT_ARGB8888,
                   .w = HAND_LENGTH,
                   .h = HAND_WIDTH,
                   .stride = sizeof texels[0]},
        .data = (const uint8_t *)texels,
        .data_size = sizeof texels,
    };
    for (int y = 0; y < HAND_WIDTH; y++) {
        for (int x = 0; x < HAND_LENGTH; x++) {
            const int taper = 1200 - 9 * x - 255 * LV_ABS(y - HUB);
            texels[y][x] = lv_color32_make(255, 110, 20, (uint8_t)LV_CLAMP(0, taper, 255));
        }
    }
    lv_obj_t *hand = lv_image_create(lv_screen_active());
    lv_image_set_src(hand, &image);
    lv_obj_set_pos(hand, SIDE / 2 - HUB, SIDE / 2 - HUB);
    lv_image_set_pivot(hand, HUB, HUB);
    lv_image_set_scale_x(hand, length * LV_SCALE_NONE / HAND_LENGTH);
    lv_image_set_rotation(hand, 10 * (degrees_from_twelve - 90));
}

static texlet_status show(void) {
    lv_init();
    TEXLET_TRY(texlet_lvgl_init());

    static uint32_t strip[SIDE * STRIP_ROWS / 2];
    lv_display_t *display = lv_display_create(SIDE, SIDE);
    lv_display_set_buffers(display, strip, NULL, sizeof strip, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);
    lv_obj_set_style_bg_color(lv_screen_active(), lv_color_hex(0x102030), 0);
    lv_obj_set_style_bg_opa(lv_screen_active(), LV_OPA_COVER, 0);

    TEXLET_TRY(add_dial());
    add_hand(305, 80);
    add_hand(60, 115);
    lv_refr_now(display);
    return TEXLET_OK;
}

int main(void) {
    const texlet_status status = show();
    board_print(texlet_status_name(status));
    return status != TEXLET_OK;
}
