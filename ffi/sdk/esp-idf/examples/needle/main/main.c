/* Turns a needle once round, on the serial console. */
#include <stdio.h>
#include <unistd.h>

#include "needle.h"

static void print_line(const char *line) { (void)puts(line); }

void app_main(void) {
    for (int degrees = 0; degrees < 360; degrees += 30) {
        print_line(texlet_status_name(needle_print((float)degrees, print_line)));
        (void)usleep(250 * 1000);
    }
}
