/* The least firmware that calls a job, or with NO_JOB does not. The two differ in size by what the
 * job adds, helpers from libc and libgcc included. Neither is ever run. */
#include "job.h"

void job_mark_stack(void) {}

int main(void) {
#ifdef NO_JOB
    return 0;
#else
    return JOB_RUN(NULL, NULL);
#endif
}
