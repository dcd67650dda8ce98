#include "suite.h"

static uint8_t remembered[4096];

void expect_status(const char *file, int line, texlet_status got, texlet_status wanted) {
    if (got != wanted) {
        suite_fail(file, line, texlet_status_name(got));
    }
}

void remember(const void *output, size_t size) {
    CHECK(size <= sizeof remembered);
    memcpy(remembered, output, size <= sizeof remembered ? size : 0);
}

void expect_unchanged(const char *file, int line, const void *output, size_t size) {
    if (size > sizeof remembered || memcmp(remembered, output, size) != 0) {
        suite_fail(file, line, "a refused call changed its output");
    }
}

int is_near(const float rgba[4], float red, float green, float blue, float alpha) {
    return fabsf(rgba[0] - red) + fabsf(rgba[1] - green) + fabsf(rgba[2] - blue) +
               fabsf(rgba[3] - alpha) <
           0.002F;
}

const uint8_t *noise(void) {
    static uint8_t bytes[NOISE_BYTES];
    uint32_t state = 1;
    for (size_t at = 0; at < sizeof bytes; at++) {
        state = state * 1664525U + 1013904223U;
        bytes[at] = (uint8_t)(state >> 24);
    }
    return bytes;
}
