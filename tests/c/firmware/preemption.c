/* Two threads draw from one texture at once: a timer interrupts each draw many times, and its
 * handler renders the same prepared draw into a target of its own. Neither may differ from a draw
 * made alone, so this finds shared state, and assembly that an interrupt would harm. */
#include "preemption.h"

#include <stdbool.h>

#include "board.h"
#include "suite.h"

#if defined(__arm__) || defined(__riscv) || defined(__XTENSA__)

enum { SIDE = 16, LEVELS = 5, WIDTH = 64, HEIGHT = 1, FILTERS = 4, FEWEST_INTERRUPTS = 3 };

static void start_timer(uint32_t ticks);
static void stop_timer(void);

static texlet_draw draw;
static const uint8_t *background;
static struct thread {
    texlet_target target;
    uint32_t pixels[WIDTH * HEIGHT];
} alone, interrupted, interrupting, *handler_thread;
static volatile uint32_t interrupts, wrong_in_interrupts, gap;

static bool draws_right(struct thread *thread) {
    memcpy(thread->pixels, background, sizeof thread->pixels);
    return texlet_draw_render(&draw, &thread->target) == TEXLET_OK &&
           memcmp(thread->pixels, alone.pixels, sizeof alone.pixels) == 0;
}

static void on_interrupt(void) {
    stop_timer();
    wrong_in_interrupts += !draws_right(handler_thread);
    interrupts++;
    /* In a shared target, one after the draw's last pixel would mend the harm of the rest. */
    if (handler_thread != &interrupted || interrupts < FEWEST_INTERRUPTS) {
        start_timer(gap);
    }
}

#ifdef __riscv

#define MTIME (*(volatile uint32_t *)0x0200BFF8)
#define MTIMECMP ((volatile uint32_t *)0x02004000)
enum { MACHINE_TIMER = 1 << 7, INTERRUPTS_ON = 1 << 3, INSTRUCTIONS_PER_TICK = 100 };

__asm__(".option arch, +zicsr");
static uintptr_t fault_handler;

__attribute__((interrupt("machine"), aligned(4))) static void on_trap(void) {
    intptr_t cause;
    __asm__ volatile("csrr %0, mcause" : "=r"(cause));
    if (cause >= 0) {
        ((void (*)(void))fault_handler)();
    }
    on_interrupt();
}

static void install_handler(void) {
    __asm__ volatile("csrrw %0, mtvec, %1" : "=r"(fault_handler) : "r"(on_trap));
    __asm__ volatile("csrs mstatus, %0" : : "r"(INTERRUPTS_ON));
}

static void start_timer(uint32_t ticks) {
    MTIMECMP[1] = 0;
    MTIMECMP[0] = MTIME + ticks;
    __asm__ volatile("csrs mie, %0" : : "r"(MACHINE_TIMER) : "memory");
}

static void stop_timer(void) { __asm__ volatile("csrc mie, %0" : : "r"(MACHINE_TIMER) : "memory"); }

#elif defined(__XTENSA__)

enum { TIMER_INTERRUPT = 1 << 6, INSTRUCTIONS_PER_TICK = BOARD_INSTRUCTIONS_PER_TICK };

static void install_handler(void) { board_on_interrupt = on_interrupt; }

static void start_timer(uint32_t ticks) {
    __asm__ volatile("wsr %0, ccompare0; wsr %1, intenable"
                     :
                     : "r"(board_ticks() + ticks), "r"(TIMER_INTERRUPT)
                     : "memory");
}

static void stop_timer(void) { __asm__ volatile("wsr %0, intenable" : : "r"(0) : "memory"); }

#else

#define SYSTICK ((volatile uint32_t *)0xE000E010)
#define ICSR (*(volatile uint32_t *)0xE000ED04)
#define VTOR (*(const uintptr_t *volatile *)0xE000ED08)
enum { CONTROL, RELOAD, CURRENT, RUN_AND_INTERRUPT = 7, UNPEND_SYSTICK = 1 << 25 };
enum { HARD_FAULT_VECTOR = 3, SYSTICK_VECTOR = 15, INSTRUCTIONS_PER_TICK = 40 };

static void install_handler(void) {
    static uintptr_t vectors[SYSTICK_VECTOR + 1] __attribute__((aligned(1024)));
    vectors[HARD_FAULT_VECTOR] = VTOR[HARD_FAULT_VECTOR];
    vectors[SYSTICK_VECTOR] = (uintptr_t)on_interrupt;
    VTOR = vectors;
}

static void start_timer(uint32_t ticks) {
    SYSTICK[RELOAD] = ticks;
    SYSTICK[CURRENT] = 0;
    SYSTICK[CONTROL] = RUN_AND_INTERRUPT;
    __asm__ volatile("" ::: "memory");
}

static void stop_timer(void) {
    __asm__ volatile("" ::: "memory");
    SYSTICK[CONTROL] = 0;
    ICSR = UNPEND_SYSTICK;
}

#endif

/* Whether both threads drew right, with interrupts about a tenth of a draw apart. */
static bool survives_interrupts(struct thread *handler) {
    memcpy(alone.pixels, background, sizeof alone.pixels);
    memcpy(interrupted.pixels, background, sizeof alone.pixels);
    board_count_start();
    CHECK(texlet_draw_render(&draw, &alone.target) == TEXLET_OK);
    gap = 1 + board_count_stop() / (10 * INSTRUCTIONS_PER_TICK);
    CHECK(memcmp(alone.pixels, background, sizeof alone.pixels) != 0);

    handler_thread = handler;
    interrupts = wrong_in_interrupts = 0;
    start_timer(gap);
    const texlet_status status = texlet_draw_render(&draw, &interrupted.target);
    stop_timer();
    OK(status);
    CHECK(interrupts >= FEWEST_INTERRUPTS);
    return wrong_in_interrupts == 0 &&
           memcmp(interrupted.pixels, alone.pixels, sizeof alone.pixels) == 0;
}

static void prepare(const texlet_format *format, uint32_t color_space, int filter,
                    const texlet_target_format *target) {
    static const float matrices[2][9] = {{0.012F, 0, 0.1F, 0.004F, 0.01F, 0.3F},
                                         {0.03F, 0, 0.1F, 0.01F, 0.11F, 0.1F, -0.004F, 0, 1}};
    texlet_texture texture;
    size_t size = 0;
    OK(texlet_format_payload_bytes(format, SIDE, SIDE, LEVELS, &size));
    OK(texlet_texture_init_levels(&texture, format, SIDE, SIDE, LEVELS, background + 4, size));
    OK(texlet_texture_set_color_space(&texture, color_space));

    texlet_sampler sampler = filter == 0 ? texlet_sampler_nearest : texlet_sampler_default;
    OK(texlet_sampler_set_anisotropy(&sampler, filter == FILTERS - 1 ? 4 : 1));
    texlet_paint paint = texlet_paint_default(target);
    paint.sampler = &sampler;
    OK(filter < 2 ? texlet_draw_init_affine(&draw, &texture, &paint, matrices[0])
                  : texlet_draw_init_perspective(&draw, &texture, &paint, matrices[1]));

    struct thread *const threads[] = {&alone, &interrupted, &interrupting};
    for (size_t at = 0; at < 3; at++) {
        OK(texlet_target_init(&threads[at]->target, target, WIDTH, HEIGHT, threads[at]->pixels,
                              sizeof alone.pixels));
    }
}

void test_preemption(void) {
    static const texlet_format *const formats[] = {
        &texlet_format_rgb565, &texlet_format_rgb565_be, &texlet_format_rgb565a8,
        &texlet_format_bc1,    &texlet_format_bc3,       &texlet_format_i8,
        &texlet_format_bgra8,  &texlet_format_rgba8,
    };
    static const texlet_target_format *const targets[] = {
        &texlet_target_rgba8, &texlet_target_rgb565_be, &texlet_target_rgb565};
    background = noise();
    install_handler();
    for (size_t at = 0; at < 2 * (sizeof formats / sizeof formats[0]); at++) {
        for (int way = 0; way < 3 * FILTERS; way++) {
            prepare(formats[at / 2], at % 2, way % FILTERS, targets[way / FILTERS]);
            CHECK(survives_interrupts(&interrupting));
        }
    }
    /* The check can fail: threads that share a target blend some pixels twice. */
    CHECK(!survives_interrupts(&interrupted));
}

#else

void test_preemption(void) {}

#endif
