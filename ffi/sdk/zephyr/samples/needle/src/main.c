/* Turns a needle once round, on the console. */
#include <zephyr/kernel.h>

#include "needle.h"

static void print_line(const char *line) { printk("%s\n", line); }

int main(void) {
    for (int degrees = 0; degrees < 360; degrees += 30) {
        print_line(texlet_status_name(needle_print((float)degrees, print_line)));
        k_msleep(250);
    }
    return 0;
}
