/* Start-up, semihosting and instruction counting for QEMU's MPS2, MPS3, RISC-V virt and Xtensa sim
 * machines. */
#include "board.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SYS_OPEN = 1, SYS_WRITE0 = 4, SYS_WRITE = 5, SYS_READ = 6, SYS_EXIT_EXTENDED = 0x20 };
enum { MODE_READ = 1, MODE_WRITE = 5, APPLICATION_EXIT = 0x20026, FAULT_STATUS = 3 };

int main(void);
void board_reset(void);
extern char board_stack_top[];
extern void (*const board_init_start[])(void), (*const board_init_end[])(void);

/* QEMU loads initialised data in place and hands over zeroed memory, so only constructors remain.
 */
__attribute__((used)) static void run_main(void) {
    for (void (*const *init)(void) = board_init_start; init != board_init_end; init++) {
        (*init)();
    }
    board_exit(main());
}

__attribute__((used)) static void report_fault(uintptr_t address) {
    char text[] = "fault at 0x00000000\n";
    for (int digit = 0; digit < 8; digit++) {
        text[18 - digit] = "0123456789abcdef"[(address >> (4 * digit)) & 15];
    }
    board_print(text);
    board_exit(FAULT_STATUS);
}

#ifdef __riscv

__asm__(".option arch, +zicsr\n"
        ".pushsection .entry, \"ax\"\n"
        ".global board_reset\n"
        "board_reset: la sp, board_stack_top; la t0, 1f; csrw mtvec, t0; tail run_main\n"
        ".balign 4\n"
        "1: csrr a0, mepc; tail report_fault\n"
        ".popsection");

static uintptr_t semihost(uintptr_t operation, const void *block) {
    register uintptr_t result __asm__("a0") = operation;
    register const void *argument __asm__("a1") = block;
    __asm__ volatile(".balign 16\n.option push\n.option norvc\n"
                     "slli zero, zero, 0x1f; ebreak; srai zero, zero, 7\n.option pop"
                     : "+r"(result)
                     : "r"(argument)
                     : "memory");
    return result;
}

static uint32_t count_base;

static uint32_t instructions_retired(void) {
    uint32_t count;
    __asm__ volatile("csrr %0, minstret" : "=r"(count) : : "memory");
    return count;
}

void board_count_start(void) { count_base = instructions_retired(); }

uint32_t board_count_stop(void) { return instructions_retired() - count_base; }

#elif defined(__XTENSA__)

enum { SIM_EXIT = 1, SIM_READ = 3, SIM_WRITE = 4, SIM_OPEN = 5, STANDARD_OUTPUT = 1 };
enum { INTERRUPT_CAUSE = 4, PAGE_BYTES = 4096, FULL_ACCESS = 3, NO_ACCESS = 15 };

/* In xtensa.S, which calls the next two. */
uintptr_t board_simcall(uintptr_t operation, uintptr_t first, uintptr_t second, uintptr_t third);
void board_start_paging(void);

void board_start(void) { run_main(); }

void (*board_on_interrupt)(void);

void board_trap(uint32_t cause, uintptr_t address) {
    if (cause != INTERRUPT_CAUSE) {
        report_fault(address);
    }
    board_on_interrupt();
}

void board_guard_pages(const uintptr_t *pages, size_t count) {
    extern char board_memory[];
    /* The table starts at address 0, and has a word for each page. */
    for (uintptr_t page = (uintptr_t)board_memory; page < (uintptr_t)board_stack_top;
         page += PAGE_BYTES) {
        *(volatile uint32_t *)(page / PAGE_BYTES * 4) = page | FULL_ACCESS;
    }
    for (size_t at = 0; at < count; at++) {
        *(volatile uint32_t *)(pages[at] / PAGE_BYTES * 4) = NO_ACCESS;
    }
    board_start_paging();
}

/* The simulator's own calls, under the names of Arm's. */
static uintptr_t semihost(uintptr_t operation, const void *block) {
    const uintptr_t *words = block;
    switch (operation) {
    case SYS_OPEN:
        return board_simcall(SIM_OPEN, words[0], words[1] == MODE_WRITE, 0);
    case SYS_WRITE0:
        return board_simcall(SIM_WRITE, STANDARD_OUTPUT, (uintptr_t)block, strlen(block));
    case SYS_WRITE:
        return words[2] - board_simcall(SIM_WRITE, words[0], words[1], words[2]);
    case SYS_READ:
        return words[2] - board_simcall(SIM_READ, words[0], words[1], words[2]);
    default:
        return board_simcall(SIM_EXIT, words[1], 0, 0);
    }
}

static uint32_t count_base;

uint32_t board_ticks(void) {
    uint32_t ticks;
    __asm__ volatile("rsr %0, ccount" : "=r"(ticks) : : "memory");
    return ticks;
}

void board_count_start(void) { count_base = board_ticks(); }

uint32_t board_count_stop(void) {
    return (board_ticks() - count_base) * BOARD_INSTRUCTIONS_PER_TICK;
}

#else

#define SYST_CSR (*(volatile uint32_t *)0xE000E010)
#define SYST_RVR (*(volatile uint32_t *)0xE000E014)
#define SYST_CVR (*(volatile uint32_t *)0xE000E018)
#define CCR (*(volatile uint32_t *)0xE000ED14)
#define CPACR (*(volatile uint32_t *)0xE000ED88)

enum { UNALIGN_TRP = 1 << 3, CP10_CP11 = 15 << 20, CORE_CLOCK_ENABLE = 5, TICK_MASK = 0xFFFFFF };
enum { CALIBRATION_INSTRUCTIONS = 200000 };

void board_reset(void) {
#ifndef __ARM_FEATURE_UNALIGNED
    CCR |= UNALIGN_TRP;
#endif
#ifndef __ARM_ARCH_6M__
    CPACR |= CP10_CP11;
#endif
    __asm__ volatile("dsb; isb" ::: "memory");
    run_main();
}

#if !defined(__ARM_FEATURE_UNALIGNED) && !defined(__ARM_ARCH_6M__)
/* newlib's makes unaligned accesses on these CPUs. */
void *memcpy(void *restrict to, const void *restrict from, size_t count) {
    for (size_t at = 0; at < count; at++) {
        ((volatile char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}
#endif

/* The faulting address is the seventh word of the exception frame. */
__attribute__((naked)) static void hard_fault(void) {
    __asm__("ldr r0, [sp, #24]; bl report_fault");
}

static const struct {
    void *stack;
    void (*handlers[3])(void);
} vectors __attribute__((used, section(".vectors"))) = {board_stack_top,
                                                        {board_reset, hard_fault, hard_fault}};

static uintptr_t semihost(uintptr_t operation, const void *block) {
    register uintptr_t result __asm__("r0") = operation;
    register const void *argument __asm__("r1") = block;
    __asm__ volatile("bkpt 0xAB" : "+r"(result) : "r"(argument) : "memory");
    return result;
}

static uint32_t calibration_ticks;

static void restart_ticks(void) {
    SYST_CSR = 0;
    SYST_RVR = TICK_MASK;
    SYST_CVR = 0;
    SYST_CSR = CORE_CLOCK_ENABLE;
}

static uint32_t ticks(void) { return (0 - SYST_CVR) & TICK_MASK; }

/* SysTick's rate differs by machine, so it is measured on a loop of known length. */
void board_count_start(void) {
    if (calibration_ticks == 0) {
        uint32_t rounds = CALIBRATION_INSTRUCTIONS / 2;
        restart_ticks();
        __asm__ volatile(".syntax unified\n1: subs %0, #1; bne 1b"
                         : "+l"(rounds)
                         :
                         : "cc", "memory");
        calibration_ticks = ticks();
    }
    restart_ticks();
}

uint32_t board_count_stop(void) {
    return (uint32_t)((uint64_t)ticks() * CALIBRATION_INSTRUCTIONS / calibration_ticks);
}

#endif

void board_print(const char *text) { semihost(SYS_WRITE0, text); }

void board_printf(const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
#ifdef __arm__
    /* newlib's formatting makes unaligned accesses. */
    const uint32_t traps = CCR;
    CCR = traps & ~UNALIGN_TRP;
#endif
    (void)vsnprintf(text, sizeof text, format, arguments);
#ifdef __arm__
    CCR = traps;
#endif
    va_end(arguments);
    board_print(text);
}

/* Handles are never 0, so 0 marks a file that is not open yet. */
static uintptr_t open_once(uintptr_t *handle, const char *name, uintptr_t mode) {
    if (*handle == 0) {
        const uintptr_t block[] = {(uintptr_t)name, mode, strlen(name)};
        *handle = semihost(SYS_OPEN, block);
    }
    return *handle;
}

size_t board_read(void *bytes, size_t capacity) {
    static uintptr_t handle;
    const uintptr_t block[] = {open_once(&handle, "input", MODE_READ), (uintptr_t)bytes, capacity};
    return capacity - semihost(SYS_READ, block);
}

void board_write(const void *bytes, size_t count) {
    static uintptr_t handle;
    const uintptr_t block[] = {open_once(&handle, "output", MODE_WRITE), (uintptr_t)bytes, count};
    semihost(SYS_WRITE, block);
}

/* The C library's ways out end here too. */
void _exit(int status) { board_exit(status); }

#ifndef __arm__
void abort(void) { board_exit(FAULT_STATUS); }
#endif

void board_exit(int status) {
    const uintptr_t block[] = {APPLICATION_EXIT, (uintptr_t)status};
    for (;;) {
        semihost(SYS_EXIT_EXTENDED, block);
    }
}
