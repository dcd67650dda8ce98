/* Does what its input names, so that the host can see whether the board reports it. */
#include <string.h>

#include "board.h"

enum { ROUNDS = 1000000, INSTRUCTIONS = 2 * ROUNDS, COUNT_ERROR = 500 };

static int count_known_loop(void) {
    uint32_t rounds = ROUNDS;
    board_count_start();
#if defined(__riscv) || defined(__XTENSA__)
    __asm__ volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(rounds));
#else
    __asm__ volatile(".syntax unified\n1: subs %0, #1; bne 1b" : "+l"(rounds) : : "cc");
#endif
    uint32_t counted = board_count_stop();
    board_printf("counted %lu of %d instructions\n", (unsigned long)counted, INSTRUCTIONS);
    return counted < INSTRUCTIONS - COUNT_ERROR || counted > INSTRUCTIONS + COUNT_ERROR;
}

int main(void) {
    static _Alignas(4) char input[16];
    board_write(input, board_read(input, sizeof input - 1));
    if (strcmp(input, "count") == 0) {
        return count_known_loop();
    }
    if (strcmp(input, "unaligned") == 0) {
        const char *volatile odd = input + 1;
        (void)*(const volatile uint32_t *)odd;
        return 0;
    }
    return 1;
}
