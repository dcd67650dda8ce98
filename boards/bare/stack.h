/* Measures how deep a call goes, by painting the stack beforehand. These are always inlined, since
 * a frame of their own would lie in what they paint. */
#ifndef STACK_H
#define STACK_H

#include <stddef.h>
#include <stdint.h>

enum { STACK_UNTOUCHED = 0x5AC3A53C };

/* Xtensa keeps four of the caller's registers just under the stack pointer. */
#ifdef __XTENSA__
enum { STACK_RESERVED_WORDS = 4 };
#else
enum { STACK_RESERVED_WORDS = 0 };
#endif

/* Paints `words` below the stack pointer, and returns where the paint ends. */
__attribute__((always_inline)) static inline const volatile uint32_t *stack_paint(size_t words) {
    volatile uint32_t *top;
#ifdef __riscv
    __asm__ volatile("mv %0, sp" : "=r"(top));
#else
    __asm__ volatile("mov %0, sp" : "=r"(top));
#endif
    top -= STACK_RESERVED_WORDS;
    for (volatile uint32_t *word = top - words; word < top; word++) {
        *word = STACK_UNTOUCHED;
    }
    return top;
}

/* The lowest of the `words` painted below `top` that has been written since. */
__attribute__((always_inline)) static inline const volatile uint32_t *
stack_deepest(const volatile uint32_t *top, size_t words) {
    const volatile uint32_t *word = top - words;
    while (*word == STACK_UNTOUCHED) {
        word++;
    }
    return word;
}

#endif
