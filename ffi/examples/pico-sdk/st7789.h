/* The 240x240 panel of Waveshare's Pico-LCD-1.3. It takes RGB565 with the high byte first. */
#ifndef ST7789_H
#define ST7789_H

#include <stddef.h>

enum { ST7789_SIDE = 240 };

void st7789_init(void);

/* A frame is sent from the top down, between its start and its end. */
void st7789_start_frame(void);
void st7789_send(const void *pixels, size_t size);
void st7789_end_frame(void);

#endif
