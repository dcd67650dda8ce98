#include "sweep.h"

#include "board.h"
#include "stack.h"
#include "suite.h"

enum { WIDTH = 128, HEIGHT = 2, SIDE = 16, LEVELS = 5, SHAPES = 8, FILTERS = 4 };

static const texlet_format *const formats[] = {
    &texlet_format_rgba8, &texlet_format_bgra8,  &texlet_format_bgrx8,     &texlet_format_rgb8,
    &texlet_format_bgr8,  &texlet_format_rg8,    &texlet_format_r8,        &texlet_format_l8,
    &texlet_format_a8,    &texlet_format_rgb565, &texlet_format_rgb565_be, &texlet_format_rgb565a8,
    &texlet_format_i4,    &texlet_format_i8,     &texlet_format_bc1,       &texlet_format_bc1a,
    &texlet_format_bc2,   &texlet_format_bc3,
};
static const texlet_target_format *const targets[] = {
    &texlet_target_rgb565_be, &texlet_target_rgb8,  &texlet_target_bgr8, &texlet_target_rgba8,
    &texlet_target_bgra8,     &texlet_target_bgrx8, &texlet_target_l8,
};

static texlet_texture faces[6];
static texlet_cube cube;
static texlet_sampler samplers[FILTERS];
static texlet_paint paint;
static texlet_sprite sprite, upright;
static texlet_target target;
static texlet_depth_buffer depth;
static texlet_draw draw;
static texlet_skybox skybox;
static texlet_vertex vertices[3] = {
    {{-1, -9}, 1, {0, 0}}, {{300, 1}, 4, {9, 0}}, {{-1, 9}, 1, {0, 3}}};
static uint32_t pixels[WIDTH * HEIGHT];
static uint16_t depths[WIDTH * HEIGHT];

uint32_t divisions;

#ifdef COUNT_DIVISIONS
/* The linker's --wrap sends each call of a helper here. Every register but ip passes through. */
#define COUNTED(helper)                                                                            \
    __asm__(".pushsection .text\n.thumb_func\n.global __wrap_" helper "\n__wrap_" helper ":\n"     \
            "push {r0, r1}; ldr r0, =divisions; ldr r1, [r0]; add r1, #1; str r1, [r0]\n"          \
            "ldr r0, =__real_" helper "; mov ip, r0; pop {r0, r1}; bx ip\n.ltorg\n.popsection")
COUNTED("__aeabi_idiv");
COUNTED("__aeabi_idivmod");
COUNTED("__aeabi_uidiv");
COUNTED("__aeabi_uidivmod");
COUNTED("__aeabi_ldivmod");
COUNTED("__aeabi_uldivmod");
#endif

/* Each shape covers the whole target, from magnified at one end to minified at the other. */
static texlet_status draw_shape(int shape) {
    static const float matrix[9] = {0.011F, 0.1F, 0, -0.004F, 0.2F, 0.1F, -0.004F, 0.01F, 1};
    static const float corners[8] = {-9, -20, 140, -2, 135, 5, -3, 30};
    static const texlet_view view = {{{0.8F, 0, 0.6F}, {0, 1, 0}, {-0.6F, 0, 0.8F}}, 90, {64, 9}};
    switch (shape) {
    case 0:
        TEXLET_TRY(texlet_draw_init_affine(&draw, faces, &paint, matrix));
        return texlet_draw_render(&draw, &target);
    case 1:
        TEXLET_TRY(texlet_draw_init_perspective(&draw, faces, &paint, matrix));
        return texlet_draw_render(&draw, &target);
    case 2:
        TEXLET_TRY(texlet_draw_init_quad(&draw, faces, &paint, corners));
        return texlet_draw_render(&draw, &target);
    case 3:
        TEXLET_TRY(texlet_draw_init_triangle(&draw, faces, &paint, vertices));
        return texlet_draw_render_with_depth(&draw, &target, &depth);
    case 4:
        TEXLET_TRY(texlet_draw_init_sprite(&draw, faces, &paint, &sprite));
        return texlet_draw_render(&draw, &target);
    case 5:
        TEXLET_TRY(texlet_draw_init_smooth_quad(&draw, faces, &paint, corners));
        return texlet_draw_render(&draw, &target);
    case 6:
        TEXLET_TRY(texlet_draw_init_area_sprite(&draw, faces, &paint, &upright));
        return texlet_draw_render(&draw, &target);
    default:
        TEXLET_TRY(texlet_skybox_init(&skybox, &cube, &paint, &view));
        return texlet_skybox_render(&skybox, &target);
    }
}

/* Draws, and returns the bytes of stack that it took. */
static size_t draw_and_measure(int shape) {
#if defined(__arm__) || defined(__riscv) || defined(__XTENSA__)
    const volatile uint32_t *top = stack_paint(STACK_WORDS);
    const texlet_status status = draw_shape(shape);
    const volatile uint32_t *word = stack_deepest(top, STACK_WORDS);
    OK(status);
    return (size_t)(top - word) * sizeof *word;
#else
    OK(draw_shape(shape));
    return 0;
#endif
}

static void set_texture(const texlet_format *format, const uint8_t *texels, uint32_t color_space) {
    size_t size = 0;
    OK(texlet_format_payload_bytes(format, SIDE, SIDE, LEVELS, &size));
    OK(texlet_texture_init_levels(faces, format, SIDE, SIDE, LEVELS, texels, size));
    OK(texlet_texture_set_color_space(faces, color_space));
    for (int face = 1; face < 6; face++) {
        faces[face] = faces[0];
    }
    OK(texlet_cube_init(&cube, faces, TEXLET_CUBE_SEEN_FROM_INSIDE));
    sprite = texlet_sprite_centered(faces, WIDTH / 2.0F, 1);
    sprite.scale[0] = 9;
    sprite.scale[1] = 0.3F;
    upright = sprite;
    sprite.angle = texlet_degrees(0.4F);
}

void sweep(void) {
    const uint8_t *texels = noise();
    size_t deepest[SHAPES] = {0};
    uint32_t most_divisions = 0, over_ceiling = 0, count = 0;
    samplers[0] = texlet_sampler_nearest;
    samplers[1] = texlet_sampler_bilinear;
    samplers[2] = samplers[3] = texlet_sampler_default;
    OK(texlet_sampler_set_anisotropy(&samplers[3], 4));
    OK(texlet_depth_buffer_init(&depth, WIDTH, HEIGHT, 0.5F, 9, depths, sizeof depths / 2));

    for (size_t at = 0; at < 2 * (sizeof formats / sizeof formats[0]); at++) {
        set_texture(formats[at / 2], texels, at % 2);
        /* Some triangles are flat, which takes another way through their set-up. */
        vertices[1].w = at % 5 ? 4 : 1;
        for (int way = 0; way < SHAPES * FILTERS; way++, count++) {
            const int shape = way / FILTERS;
            paint = texlet_paint_default(count % 3 ? &texlet_target_rgb565 : targets[count % 7]);
            paint.sampler = &samplers[way % FILTERS];
            paint.pipeline = at / 2 % 2 ? paint.pipeline : &texlet_pipeline_general;
            memcpy(pixels, texels + 1, sizeof pixels);
            OK(texlet_target_init(&target, paint.target, WIDTH, HEIGHT, pixels, sizeof pixels));
            OK(texlet_depth_buffer_clear(&depth));

            divisions = 0;
            const size_t stack = draw_and_measure(shape);
            most_divisions = divisions > most_divisions ? divisions : most_divisions;
            deepest[shape] = stack > deepest[shape] ? stack : deepest[shape];
            over_ceiling += stack > STACK_LIMIT;
            CHECK(memcmp(pixels, texels + 1, sizeof pixels) != 0);
            board_write(pixels, sizeof pixels);
        }
    }

    board_print("stack of affine, perspective, quad, triangle, sprite, smooth quad, area, skybox:");
    for (int shape = 0; shape < SHAPES; shape++) {
        board_printf(" %u", (unsigned)deepest[shape]);
    }
    board_printf("; %u of %u draws are over the ceiling\n", (unsigned)over_ceiling,
                 (unsigned)count);
    CHECK(over_ceiling == 0);
#ifdef COUNT_DIVISIONS
    /* Set-up, rows and runs may divide; a pixel loop would make one call or more for each pixel. */
    board_printf("at most %u divisions for %d pixels\n", (unsigned)most_divisions, WIDTH * HEIGHT);
    CHECK(most_divisions < WIDTH * HEIGHT);
    divisions = 0;
    CHECK(count / (uint32_t)deepest[0] < count && divisions == 1);
#endif
}
