/* Running numbered tasks on several threads. */
#ifndef TS_SUPPORT_PARALLEL_H
#define TS_SUPPORT_PARALLEL_H

#include "tweetsent.h"

/* `requested`, or the available cores for TS_AUTO. */
size_t ts_thread_count(int requested);

/* `worker` is below the thread count, and 0 on the calling thread. */
typedef bool (*ts_task)(void *context, size_t task, size_t worker, ts_error *error);

/* Runs tasks 0 to count - 1, starting them in order. No task starts before every thread has, so
 * with count <= threads tasks may wait for each other. After a failure no further task starts,
 * and the error is that of the lowest task that failed. */
bool ts_parallel(size_t threads, size_t count, ts_task run, void *context, ts_error *error);

#endif
