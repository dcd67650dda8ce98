// Turns a needle on the serial monitor.
#include <texlet.h>

#include "needle.h"

static void print_line(const char *line) { Serial.println(line); }

void setup() { Serial.begin(115200); }

void loop() {
    for (int angle = 0; angle < 360; angle += 30) {
        print_line(texlet_status_name(needle_print(static_cast<float>(angle), print_line)));
        delay(250);
    }
}
