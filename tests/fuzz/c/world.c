#include "world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BLOCKS = 128, BLOCKS_IN_A_STEP = 16, MOST_BYTES = 1 << 14 };

struct world world;
static struct world accepted_world;

/* `accepted` holds a copy of `used`, which lies at the end of `allocation`. */
static struct block {
    uint8_t *allocation, *accepted;
    buffer used;
} blocks[MOST_BLOCKS];
static size_t block_count;

static const uint8_t *next_byte, *end_of_bytes;

void begin_case(const uint8_t *bytes, size_t size) {
    while (block_count > 0) {
        block_count--;
        free(blocks[block_count].allocation);
        free(blocks[block_count].accepted);
    }
    next_byte = bytes;
    end_of_bytes = bytes + size;
    memset(&world, 0, sizeof world);
    accept_changes();
}

bool case_goes_on(void) {
    return next_byte < end_of_bytes && block_count + BLOCKS_IN_A_STEP <= MOST_BLOCKS;
}

void require(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "failed: %s\n", what);
        abort();
    }
}

void accept_changes(void) {
    memcpy(&accepted_world, &world, sizeof world);
    for (struct block *block = blocks; block < blocks + block_count; block++) {
        memcpy(block->accepted, block->used.bytes, block->used.size);
    }
}

bool succeeded(texlet_status status, const char *call) {
    if (status == TEXLET_OK) {
        accept_changes();
        return true;
    }
    REQUIRE(status != TEXLET_ERROR_OTHER && texlet_status_name(status)[0] != 0);
    require(memcmp(&accepted_world, &world, sizeof world) == 0, call);
    for (struct block *block = blocks; block < blocks + block_count; block++) {
        require(memcmp(block->accepted, block->used.bytes, block->used.size) == 0, call);
    }
    return false;
}

uint64_t hash_buffers(void) {
    uint64_t hash = 0;
    for (struct block *block = blocks; block < blocks + block_count; block++) {
        const uint8_t *bytes = block->used.bytes;
        const bool changed = memcmp(block->accepted, bytes, block->used.size) != 0;
        for (size_t at = 0; changed && at < block->used.size; at++) {
            hash = (hash + bytes[at] + 1) * 0x100000001b3U;
        }
    }
    return hash;
}

uint64_t undo_writes(void) {
    const uint64_t hash = hash_buffers();
    for (struct block *block = blocks; block < blocks + block_count; block++) {
        memcpy(block->used.bytes, block->accepted, block->used.size);
    }
    return hash;
}

uint8_t any_byte(void) { return next_byte < end_of_bytes ? *next_byte++ : 0; }

uint32_t below(uint32_t count) { return any_byte() % count; }

bool one_in(uint32_t times) { return below(times) == times - 1; }

static uint32_t any_word(void) {
    uint32_t word = 0;
    for (int byte = 0; byte < 4; byte++) {
        word = word << 8 | any_byte();
    }
    return word;
}

size_t about(size_t usual) {
    if (!one_in(24)) {
        return usual;
    }
    const size_t power = (size_t)1 << below(8 * sizeof(size_t));
    const size_t others[] = {usual - 1, usual + 1, 0, power - 1, power, power + 1, SIZE_MAX};
    return others[below(COUNT(others))];
}

uint32_t any_choice(uint32_t count) { return (uint32_t)about(below(count)); }

int32_t any_coordinate(void) {
    const int32_t near = (int32_t)below(16) - 4;
    return one_in(8) ? (int32_t)(any_word() << below(32)) : near;
}

float any_float(float reach) {
    if (!one_in(16)) {
        return reach * (float)(any_byte() - 128) / 128;
    }
    const uint32_t bits = any_word();
    float any;
    memcpy(&any, &bits, sizeof any);
    return any;
}

texlet_rect any_rect(void) {
    return (texlet_rect){any_coordinate(), any_coordinate(), any_choice(16), any_choice(16)};
}

texlet_angle any_angle(void) {
    texlet_angle angle = (one_in(2) ? texlet_radians : texlet_degrees)(any_float(360));
    angle.unit = (uint32_t)about(angle.unit);
    return angle;
}

static struct block *new_block(size_t size, size_t offset, uint32_t seed) {
    REQUIRE(block_count < MOST_BLOCKS);
    struct block *block = &blocks[block_count++];
    block->allocation = malloc(offset + size + (size == 0));
    block->accepted = malloc(size + 1);
    REQUIRE(block->allocation && block->accepted);
    for (size_t at = 0; at < size; at++) {
        seed = seed * 1664525U + 1013904223U;
        block->accepted[at] = (uint8_t)(seed >> 24);
    }
    block->used = (buffer){memcpy(block->allocation + offset, block->accepted, size), size};
    return block;
}

buffer any_buffer(size_t size, size_t alignment) {
    size = about(size) % MOST_BYTES;
    switch (below(24)) {
    case 21:
        return (buffer){NULL, size};
    case 22:
    case 23:
        if (block_count > 0) {
            const buffer earlier = blocks[below((uint32_t)block_count)].used;
            if ((uintptr_t)earlier.bytes % alignment == 0) {
                return earlier;
            }
        }
        return (buffer){NULL, 0};
    default:
        return new_block(size, one_in(4) ? alignment * below(4) : 0, any_byte())->used;
    }
}

void *output(size_t size) { return new_block(size, 0, 0)->used.bytes; }

const float *any_floats(size_t count, float reach) {
    struct block *block = new_block(count * sizeof(float), 0, 0);
    for (size_t at = 0; at < count; at++) {
        ((float *)block->used.bytes)[at] = any_float(reach);
    }
    memcpy(block->accepted, block->used.bytes, block->used.size);
    return MAYBE(block->used.bytes);
}

buffer given_bytes(size_t size) {
    struct block *block = new_block(size, 0, 0);
    for (size_t at = 0; at < size; at++) {
        ((uint8_t *)block->used.bytes)[at] = block->accepted[at] = any_byte();
    }
    return block->used;
}

const texlet_format *const formats[FORMAT_COUNT] = {
    &texlet_format_rgba8, &texlet_format_bgra8,  &texlet_format_bgrx8,     &texlet_format_rgb8,
    &texlet_format_bgr8,  &texlet_format_rg8,    &texlet_format_r8,        &texlet_format_l8,
    &texlet_format_a8,    &texlet_format_rgb565, &texlet_format_rgb565_be, &texlet_format_rgb565a8,
    &texlet_format_i4,    &texlet_format_i8,     &texlet_format_bc1,       &texlet_format_bc1a,
    &texlet_format_bc2,   &texlet_format_bc3,
};

const texlet_format *any_format(void) { return MAYBE(formats[below(FORMAT_COUNT)]); }

const texlet_target_format *any_target_format(void) {
    static const texlet_target_format *const all[] = {
        &texlet_target_rgb565_be, &texlet_target_rgb8,  &texlet_target_bgr8, &texlet_target_rgba8,
        &texlet_target_bgra8,     &texlet_target_bgrx8, &texlet_target_l8,   NULL,
    };
    return one_in(3) ? all[below(COUNT(all))] : &texlet_target_rgb565;
}

const texlet_texture *any_texture(void) {
    return one_in(16) ? &texlet_texture_blank : texture_to_change();
}

const texlet_sampler *any_sampler(void) {
    static const texlet_sampler *const constants[] = {
        &texlet_sampler_default, &texlet_sampler_bilinear, &texlet_sampler_nearest,
        &texlet_sampler_clamped, &texlet_sampler_data,
    };
    return one_in(2) ? sampler_to_change() : constants[below(COUNT(constants))];
}

texlet_texture *texture_to_change(void) { return MAYBE(&world.textures[one_in(4)]); }

texlet_sampler *sampler_to_change(void) { return MAYBE(&world.samplers[one_in(4)]); }

texlet_target *any_target(void) { return MAYBE(&world.targets[one_in(4)]); }
