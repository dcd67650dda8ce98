/* Tests of the C interface that run unchanged on the host and as firmware. */
#ifndef SUITE_H
#define SUITE_H

#include <math.h>
#include <string.h>

#include "texlet.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whatever runs the suite defines this. */
void suite_fail(const char *file, int line, const char *what);

void test_bad_textures(void);
void test_bad_samplers_and_reads(void);
void test_bad_targets_and_draws(void);
void test_null_pointers(void);
void test_meshes(void);
void test_remaps(void);
void test_extras(void);
void test_overlaps(void);
void test_dds(void);
void test_reads(void);
void test_builders(void);
void test_cubes(void);
void test_stores(void);
void test_materials(void);
void test_by_value(void);

/* Each scene passes every field of some structs, so that one which is dropped or swapped shows. */
enum { SCENE_COUNT = 6, SCENE_SIDE = 32, SCENE_BYTES = SCENE_SIDE * SCENE_SIDE * 4 };
extern const texlet_format *const scene_formats[SCENE_COUNT];
extern const texlet_target_format *const scene_targets[SCENE_COUNT];
texlet_status draw_scene(uint32_t scene, uint8_t frame[SCENE_BYTES]);

/* A remap, a batch read and an exact one, in each of many formats and modes. */
enum { REMAP_FORMATS = 11, REMAP_CASES = 16 * REMAP_FORMATS };
enum { REMAP_WIDTH = 77, REMAP_HEIGHT = 3, REMAP_READS = 32 };
struct remap_output {
    uint32_t pixels[REMAP_WIDTH * REMAP_HEIGHT];
    uint8_t bytes[REMAP_READS][4];
    float color[4];
};
void remap_case(uint32_t index, struct remap_output *output);

/* Bytes that are the same everywhere and look random. */
const uint8_t *noise(void);
enum { NOISE_BYTES = 4096 };

void expect_status(const char *file, int line, texlet_status got, texlet_status wanted);
void remember(const void *output, size_t size);
void expect_unchanged(const char *file, int line, const void *output, size_t size);
int is_near(const float rgba[4], float red, float green, float blue, float alpha);

#ifdef __cplusplus
}
#endif

#define CHECK(condition) ((condition) ? (void)0 : suite_fail(__FILE__, __LINE__, #condition))
#define OK(call) expect_status(__FILE__, __LINE__, WITHIN_STACK(call), TEXLET_OK)

/* The most stack that any call may take, and how much of the stack is watched. */
enum { STACK_LIMIT = 2048, STACK_WORDS = 1024 };
#if defined(__arm__) || defined(__riscv) || defined(__XTENSA__)
#include "stack.h"
#define WITHIN_STACK(call)                                                                         \
    __extension__({                                                                                \
        const volatile uint32_t *stack_top = stack_paint(STACK_WORDS);                             \
        const texlet_status stack_status = (call);                                                 \
        CHECK(stack_top - stack_deepest(stack_top, STACK_WORDS) <= STACK_LIMIT / 4);               \
        stack_status;                                                                              \
    })
#else
#define WITHIN_STACK(call) (call)
#endif

/* The call fails with TEXLET_ERROR_`error`, and changes no byte of the variable `output`. */
#define REFUSED(error, output, call)                                                               \
    (remember(&(output), sizeof(output)),                                                          \
     expect_status(__FILE__, __LINE__, call, TEXLET_ERROR_##error),                                \
     expect_unchanged(__FILE__, __LINE__, &(output), sizeof(output)))

#endif
