/* One fuzz case: any series of calls that keeps the header's contract. */
#include "world.h"

void run_calls(const uint8_t *bytes, size_t size);

void run_calls(const uint8_t *bytes, size_t size) {
    static void (*const steps[])(void) = {
        view_step, target_step, draw_step, build_step, sampler_step,
        read_step, cube_step,   draw_step, store_step, material_step,
    };
    begin_case(bytes, size);
    while (case_goes_on()) {
        steps[below(COUNT(steps))]();
    }
}
