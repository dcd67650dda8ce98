/* Debian's C library for Xtensa has another calling convention than the ESP32's. Rust's helpers
 * supply memory and arithmetic in its place, and this is the rest that test programs call. */
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "board.h"

size_t strlen(const char *text);

int strcmp(const char *first, const char *second) {
    for (; *first && *first == *second; first++) {
        second++;
    }
    return (unsigned char)*first - (unsigned char)*second;
}

/* Writes `value` backwards from `end`, and returns where it starts. */
static const char *digits(char *end, unsigned value, char conversion) {
    const bool is_negative = conversion == 'd' && (int)value < 0;
    const unsigned base = conversion == 'x' ? 16 : 10;
    value = is_negative ? 0 - value : value;
    *end = 0;
    do {
        *--end = "0123456789abcdef"[value % base];
    } while (value /= base);
    if (is_negative) {
        *--end = '-';
    }
    return end;
}

/* Takes %s, %d, %u and %x, with a width and the flag `-`. It returns the length that fitted. */
int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    char *out = text, *const end = text + size - 1;
    for (; *format && out < end; format++) {
        if (*format != '%' || *++format == '%') {
            *out++ = *format;
            continue;
        }
        const bool is_left = *format == '-';
        size_t width = 0;
        for (format += is_left; *format >= '0' && *format <= '9'; format++) {
            width = 10 * width + (size_t)(*format - '0');
        }
        format += *format == 'l' || *format == 'z';

        char number[12] = "";
        const char *field = *format == 's'
                                ? va_arg(arguments, const char *)
                                : digits(&number[11], va_arg(arguments, unsigned), *format);
        const size_t length = strlen(field), room = length < width ? width : length;
        const size_t start = is_left ? 0 : room - length;
        for (size_t at = 0; at < room && out < end; at++) {
            *out++ = (char)(at >= start && at < start + length ? field[at - start] : ' ');
        }
    }
    *out = 0;
    return (int)(out - text);
}

void _Exit(int status) { board_exit(status); }
