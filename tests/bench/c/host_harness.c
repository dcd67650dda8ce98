/* The host's counterpart of harness.c. It reads the same input from standard input, and writes the
 * least CPU time of several runs, in microseconds, in place of an instruction count. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "job.h"

enum { LEAST_RUNS = 5, ALIGNMENT = 64 };

void job_mark_stack(void) {}

/* No job that is timed on the host leaves a part out. */
void job_restart_count(void) { abort(); }

/* Each part of the input starts with its length. */
static void *read_part(size_t *length_out) {
    uint32_t length = 0;
    void *part = NULL;
    if (fread(&length, sizeof length, 1, stdin) != 1 ||
        posix_memalign(&part, ALIGNMENT, length) != 0 || fread(part, 1, length, stdin) != length) {
        abort();
    }
    *length_out = length;
    return part;
}

int main(void) {
    size_t unused = 0;
    const struct job *job = read_part(&unused);
    struct buffers buffers = {0};
    buffers.source = read_part(&buffers.source_bytes);
    buffers.points = read_part(&unused);
    buffers.output = read_part(&buffers.output_bytes);
    if (job_prepare) {
        job_prepare(job, &buffers);
    }

    /* Runs blend over one another, so the first one's picture is the one to check. */
    void *picture = malloc(buffers.output_bytes);
    if (!picture || !JOB_RUN(job, &buffers)) {
        abort();
    }
    if (job_finish) {
        job_finish(job, &buffers);
    }
    memcpy(picture, buffers.output, buffers.output_bytes);

    clock_t least = 0;
    const clock_t end = clock() + CLOCKS_PER_SEC / 2;
    for (int run = 0; run < LEAST_RUNS || clock() < end; run++) {
        const clock_t start = clock();
        if (!JOB_RUN(job, &buffers)) {
            abort();
        }
        const clock_t taken = clock() - start;
        least = run == 0 || taken < least ? taken : least;
    }

    const uint32_t figures[] = {least * 1000000 / CLOCKS_PER_SEC, 0};
    const bool written = fwrite(figures, sizeof figures, 1, stdout) == 1 &&
                         fwrite(picture, buffers.output_bytes, 1, stdout) == 1;
    free(picture);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
