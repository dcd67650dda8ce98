/* Tests the draw unit against LVGL. The input is any number of watch hands, each as a byte of
 * width, a byte of height and RGBA texels. The output is a frame of each. */
#include "board.h"
#include "screen.h"

static void test_and_show(const picture *hand) {
    static image stored;
    static frame shown;
    test_hand(hand);
    store(hand, LV_COLOR_FORMAT_ARGB8888, 0, &stored);
    show(&(scene){.source = &stored.source, .rotation = 2345, .background = 0x80A0C0}, BY_TEXLET,
         &shown);
    board_write(&shown, sizeof shown);
}

int main(void) {
    static picture hand;
    paint_hand(&hand);
    test_and_show(&hand);
    uint8_t size[2];
    while (board_read(size, sizeof size) == sizeof size) {
        hand.width = size[0];
        hand.height = size[1];
        const size_t bytes = (size_t)4 * size[0] * size[1];
        if (bytes > sizeof hand.texels || board_read(hand.texels, bytes) != bytes) {
            board_print("a hand is cut short, or too large\n");
            return 1;
        }
        test_and_show(&hand);
    }
    test_formats();
    test_refresh();
    test_sharing();
    test_placement();
    test_effects();
    test_layers();
    test_memory();
    test_flush();
    /* One core is enough. On a 64-bit host, LVGL's renderer crashes on the demo's turned I1 image.
     */
#ifdef __ARM_ARCH_7EM__
    test_render_demo();
#endif
    return failures != 0;
}
