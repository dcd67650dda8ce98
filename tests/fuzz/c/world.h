/* What the calls of one fuzz case work on, and the arguments that the fuzzer's bytes choose. */
#ifndef WORLD_H
#define WORLD_H

#include <stdbool.h>

#include "texlet.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Every struct starts zeroed, so calls also meet ones that were never initialised. */
extern struct world {
    texlet_texture textures[2], texture_slots[2];
    texlet_sampler samplers[2];
    texlet_target targets[2];
    texlet_depth_buffer depth;
    texlet_cube cube, sky_cube, cube_slots[1];
    /* The second of each pair is the first, prepared for `texlet_pipeline_general`. */
    texlet_draw draws[2];
    texlet_skybox skies[2];
    texlet_texture_store texture_store;
    texlet_cube_store cube_store;
    texlet_material material;
    texlet_mix mix;
} world;

/* Starts a case, and frees the buffers of the last. */
void begin_case(const uint8_t *bytes, size_t size);
bool case_goes_on(void);

/* Stops the process, so that the fuzzer keeps the case. */
void require(bool holds, const char *what);
#define REQUIRE(condition) require(condition, #condition)

/* Whether a call succeeded. If it did not, it must have changed no struct and no buffer. */
bool succeeded(texlet_status status, const char *call);
#define CALL(call) succeeded(call, #call)

/* As `CALL`, for one that reads a colour: each channel must be finite and not negative. */
void require_color(bool was_read, const float *rgba);
#define READ(rgba, call) require_color(CALL(call), rgba)

/* Notes the state that `succeeded` compares with, after a change that was no call's. */
void accept_changes(void);

/* Puts every buffer back as it was after the last call, and gives a hash of what they held. */
uint64_t undo_writes(void);
uint64_t hash_buffers(void);

uint8_t any_byte(void);
uint32_t below(uint32_t count);
bool one_in(uint32_t times);

/* Mostly `usual`; sometimes just off it, or at an end of the type's range. */
size_t about(size_t usual);
/* Mostly one of an enum's `count` values. */
uint32_t any_choice(uint32_t count);
int32_t any_coordinate(void);
/* Mostly within `reach` of zero; sometimes any bits at all. */
float any_float(float reach);
texlet_rect any_rect(void);
texlet_angle any_angle(void);

/* The pointer, or rarely null. */
#define MAYBE(pointer) (one_in(48) ? NULL : (pointer))

typedef struct buffer {
    void *bytes;
    size_t size;
} buffer;

/* Mostly a new block of about `size` bytes. Sometimes it is null or an earlier one, to overlap. */
buffer any_buffer(size_t size, size_t alignment);
/* A new block of just `size` bytes, so that the sanitizer sees any access beside it. */
void *output(size_t size);
#define OUT(type, count) MAYBE((type *)output(sizeof(type) * (count)))
const float *any_floats(size_t count, float reach);
/* A new block of the fuzzer's own bytes. */
buffer given_bytes(size_t size);

/* The order of `Format::ALL`. */
enum { FORMAT_COUNT = 18 };
extern const texlet_format *const formats[FORMAT_COUNT];
const texlet_format *any_format(void);
const texlet_target_format *any_target_format(void);
const texlet_texture *any_texture(void);
const texlet_sampler *any_sampler(void);
texlet_texture *texture_to_change(void);
texlet_sampler *sampler_to_change(void);
texlet_target *any_target(void);

/* Each makes one call, or a few that belong together. */
void view_step(void);
void build_step(void);
void sampler_step(void);
void read_step(void);
void target_step(void);
void draw_step(void);
void cube_step(void);
void store_step(void);
void material_step(void);

#endif
