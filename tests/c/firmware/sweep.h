#ifndef SWEEP_H
#define SWEEP_H

/* Draws every format by every shape and filter, and writes out the pixels. As firmware it fails if
 * a call takes over 2 kB of stack, and with COUNT_DIVISIONS if a draw divides for each pixel. */
void sweep(void);

#endif
