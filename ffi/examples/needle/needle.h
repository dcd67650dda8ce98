/* A turning needle, for each SDK's example. */
#ifndef NEEDLE_H
#define NEEDLE_H

#include "texlet.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Prepares a needle on a square screen, `degrees` clockwise from twelve o'clock. */
texlet_status needle_prepare(texlet_draw *draw, const texlet_target_format *format, uint32_t side,
                             float degrees);

/* Draws it as lines of text, for a board with no panel. */
texlet_status needle_print(float degrees, void (*print_line)(const char *line));

#ifdef __cplusplus
}
#endif

#endif
