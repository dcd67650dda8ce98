/* Reads a job and its buffers from the host, runs it once, and writes back its instruction count,
 * its stack depth and its output. Every library is measured by this same program. */
#include "board.h"
#include "job.h"
#include "stack.h"

enum { STACK_WORDS = 4096 };

static struct job job;
static _Alignas(64) uint8_t source[1536 * 1024];
static _Alignas(64) uint8_t output[512 * 1024];
static float points[1024][6];

/* Where the job sees the source. The RP2040's emulator moves it into flash. */
const uint8_t *source_address = source;

static const volatile uint32_t *user_stack;

__attribute__((noinline)) void job_mark_stack(void) { user_stack = __builtin_dwarf_cfa(); }

/* Each part of the input starts with its length. */
static size_t read_part(void *part, size_t capacity) {
    uint32_t length = 0;
    board_read(&length, sizeof length);
    if (length > capacity || board_read(part, length) != length) {
        board_print("a part of the job is cut short, or too large for the harness\n");
        board_exit(1);
    }
    return length;
}

int main(void) {
    struct buffers buffers = {.source = source_address, .points = points, .output = output};
    read_part(&job, sizeof job);
    buffers.source_bytes = read_part(source, sizeof source);
    buffers.point_count = read_part(points, sizeof points) / sizeof points[0];
    buffers.output_bytes = read_part(output, sizeof output);
    if (job_prepare) {
        job_prepare(&job, &buffers);
    }

    const volatile uint32_t *stack = stack_paint(STACK_WORDS);
    user_stack = stack;
    board_count_start();
    const bool succeeded = JOB_RUN(&job, &buffers);
    const uint32_t instructions = board_count_stop();

    const volatile uint32_t *deepest = stack_deepest(stack, STACK_WORDS);
    if (!succeeded) {
        board_print("the library refused the job\n");
        return 1;
    }
    const uint32_t figures[] = {instructions, (user_stack - deepest) * sizeof *stack};
    board_write(figures, sizeof figures);
    board_write(output, buffers.output_bytes);
    return 0;
}
