/* Reads jobs and their buffers from the host, runs each once, and writes back its instruction
 * count, its stack depth and its output. Every library is measured by this same program. */
#include "board.h"
#include "job.h"
#include "stack.h"

enum { STACK_WORDS = 4096 };

static struct job job;
static _Alignas(64) uint8_t source[1536 * 1024];
static _Alignas(64) uint8_t output[512 * 1024];
static float points[3 * MOST_TRIANGLES][6];

/* Where the job sees the source. The RP2040's emulator moves it into flash. */
const uint8_t *source_address = source;

static const volatile uint32_t *user_stack, *painted_stack;

__attribute__((noinline)) void job_mark_stack(void) { user_stack = __builtin_dwarf_cfa(); }

__attribute__((noinline)) void job_restart_count(void) {
    user_stack = __builtin_dwarf_cfa();
    painted_stack = stack_paint(STACK_WORDS);
    board_count_start();
}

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

static bool measure_job(void) {
    struct buffers buffers = {.source = source_address, .points = points, .output = output};
    buffers.source_bytes = read_part(source, sizeof source);
    buffers.point_count = read_part(points, sizeof points) / sizeof points[0];
    buffers.output_bytes = read_part(output, sizeof output);
    if (job_prepare) {
        job_prepare(&job, &buffers);
    }

    user_stack = painted_stack = stack_paint(STACK_WORDS);
    board_count_start();
    const bool succeeded = JOB_RUN(&job, &buffers);
    const uint32_t instructions = board_count_stop();

    const volatile uint32_t *deepest = stack_deepest(painted_stack, STACK_WORDS);
    if (!succeeded) {
        board_print("the library refused the job\n");
        return false;
    }
    const uint32_t figures[] = {instructions, (user_stack - deepest) * sizeof *deepest};
    board_write(figures, sizeof figures);
    board_write(output, buffers.output_bytes);
    return true;
}

int main(void) {
    while (read_part(&job, sizeof job) != 0) {
        if (!measure_job()) {
            return 1;
        }
    }
    return 0;
}
