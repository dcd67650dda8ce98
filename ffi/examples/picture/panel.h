/* Stands in for the driver of a 240x240 RGB565 panel. */
#ifndef PANEL_H
#define PANEL_H

#include <stddef.h>

enum { PANEL_SIDE = 240 };

void panel_init(void);

/* Sends the next rows, from the top down. */
void panel_send(const void *pixels, size_t size);

#endif
