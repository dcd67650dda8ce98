#ifndef PREEMPTION_H
#define PREEMPTION_H

/* Draws from one texture in an interrupt and beneath it. It does nothing on the host. */
void test_preemption(void);

#endif
