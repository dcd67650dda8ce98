/* `board.h` on the host, so that one program runs on both: input and output are the standard ones.
 */
#include <stdarg.h>
#include <stdio.h>

#include "board.h"

void board_print(const char *text) { (void)fputs(text, stderr); }

void board_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
}

size_t board_read(void *bytes, size_t capacity) { return fread(bytes, 1, capacity, stdin); }

void board_write(const void *bytes, size_t count) { (void)fwrite(bytes, 1, count, stdout); }
