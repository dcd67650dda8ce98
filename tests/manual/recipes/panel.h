/* The panel that the manual's pictures are drawn on, and the way that they reach the host. */
#ifndef PANEL_H
#define PANEL_H

#include "texlet.h"

enum { PANEL_SIDE = 240 };

/* RGB565, with the low byte first. */
extern uint16_t panel[PANEL_SIDE][PANEL_SIDE];

/* Takes RGB565 with the high byte first. While a recipe is counted, it does nothing. */
void panel_send(texlet_rect area, const uint16_t *data);

/* Writes the panel's top-left corner to the host, as bytes of red, green and blue. */
void panel_save(int width, int height);

/* Prints the recipe's name and its instructions in each colour space, and saves its picture in
 * sRGB. A recipe that fails ends the program. */
void panel_record(const char *name, texlet_status (*recipe)(texlet_color_space));

#endif
