// Stands in for as much of Arduino as the sketch uses, and runs its loop once.
#include "board.h"

static const struct {
    static void begin(int /*baud*/) {}
    static void println(const char *line) { board_printf("%s\n", line); }
} Serial;

static void delay(int /*milliseconds*/) {}

#include "Needle.ino"

int main() {
    setup();
    loop();
}
