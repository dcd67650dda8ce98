/* The pico-sdk example's panel on the host: it writes two frames to standard output, and exits. */
#include <stdio.h>
#include <stdlib.h>

#include "st7789.h"

void st7789_init(void) {}

void st7789_start_frame(void) {}

void st7789_send(const void *pixels, size_t size) { (void)fwrite(pixels, 1, size, stdout); }

void st7789_end_frame(void) {
    static int frames;
    if (++frames == 2) {
        exit(0);
    }
}
