/* For pacing only: no result depends on the time. */
#ifndef TS_SUPPORT_CLOCK_H
#define TS_SUPPORT_CLOCK_H

#include <time.h>

static inline double ts_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
