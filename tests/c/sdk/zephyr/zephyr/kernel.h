/* Stands in for as much of Zephyr's kernel as the sample uses. */
#ifndef ZEPHYR_KERNEL_H
#define ZEPHYR_KERNEL_H

#include <stdio.h>

#define printk printf

static inline void k_msleep(int milliseconds) { (void)milliseconds; }

#endif
