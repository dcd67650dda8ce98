/* The emulated board that C and C++ test firmware runs on. It calls `int main(void)`, whose
 * result is QEMU's exit status. Any fault is a failure. An unaligned access faults on the M0+, on
 * Xtensa, and wherever the program is built with -mno-unaligned-access.
 */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Write to the host's console. `board_printf` takes no floats and at most 255 characters. */
void board_print(const char *text);
void board_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Reads the next bytes of the host's input, and returns how many there were. */
size_t board_read(void *bytes, size_t capacity);

/* Appends bytes to the output that the host collects. */
void board_write(const void *bytes, size_t count);

void board_exit(int status) __attribute__((noreturn));

/* Count the instructions between the two calls: up to 500 million, to within about 100. */
void board_count_start(void);
uint32_t board_count_stop(void);

#ifdef __XTENSA__
/* The cycle counter, which QEMU runs at 10 MHz, and the handler of its timer's interrupt. */
enum { BOARD_INSTRUCTIONS_PER_TICK = 100 };
uint32_t board_ticks(void);
extern void (*board_on_interrupt)(void);

/* Makes every access to these pages of 4 kB fault. Call it once. */
void board_guard_pages(const uintptr_t *pages, size_t count);
#endif

#ifdef __cplusplus
}
#endif

#endif
