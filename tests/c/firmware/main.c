/* Runs the whole suite, then writes out pictures for the host to compare with its own. */
#include "board.h"
#include "preemption.h"
#include "suite.h"
#include "sweep.h"

static int failures;

void suite_fail(const char *file, int line, const char *what) {
    board_printf("%s:%d: %s\n", file, line, what);
    failures++;
}

#ifdef __riscv_flen
__attribute__((constructor)) static void enable_fpu(void) {
    __asm__ volatile("csrs mstatus, %0" : : "r"(1 << 13));
}
#endif

int main(void) {
    test_bad_textures();
    test_bad_samplers_and_reads();
    test_bad_targets_and_draws();
    test_null_pointers();
    test_meshes();
    test_remaps();
    test_extras();
    test_overlaps();
    test_dds();
    test_reads();
    test_builders();
    test_cubes();
    test_stores();
    test_materials();
    test_by_value();

    static uint8_t frame[SCENE_BYTES];
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        CHECK(draw_scene(scene, frame) == TEXLET_OK);
        board_write(frame, sizeof frame);
    }
    static struct remap_output remapped;
    for (uint32_t index = 0; index < REMAP_CASES; index++) {
        remap_case(index, &remapped);
        board_write(&remapped, sizeof remapped);
    }
    sweep();
    test_preemption();
    return failures != 0;
}
