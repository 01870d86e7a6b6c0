#include "support/parallel.h"

#include "support/array.h"
#include "support/error.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>

enum { STACK_BYTES = 1 << 20 }; /* the usual 8 MiB would eat a limited address space */

typedef struct {
    ts_task run;
    void *context;
    size_t count;
    pthread_mutex_t lock; /* guards the rest */
    size_t next_task, next_worker, failed_task;
    bool failed;
    ts_error error;
} job;

size_t ts_thread_count(int requested) {
    cpu_set_t cores;
    if (requested < 1)
        requested = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return (size_t)TS_MIN(requested, TS_MAX_THREADS);
}

/* Called and left with the lock held. */
static void run_tasks(job *work) {
    size_t worker = work->next_worker++;
    while (!work->failed && work->next_task < work->count) {
        size_t task = work->next_task++;
        ts_error error = {0};
        pthread_mutex_unlock(&work->lock);
        bool ok = work->run(work->context, task, worker, &error);
        pthread_mutex_lock(&work->lock);
        if (!ok && (!work->failed || task < work->failed_task)) {
            work->failed = true;
            work->failed_task = task;
            work->error = error;
        }
    }
}

static void *run_thread(void *argument) {
    job *work = argument;
    pthread_mutex_lock(&work->lock);
    run_tasks(work);
    pthread_mutex_unlock(&work->lock);
    return NULL;
}

bool ts_parallel(size_t threads, size_t count, ts_task run, void *context, ts_error *error) {
    job work = {.run = run, .context = context, .count = count, .lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_t others[TS_MAX_THREADS];
    size_t started = 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    pthread_mutex_lock(&work.lock);
    while (started + 1 < TS_MIN(threads, count) && !work.failed) {
        errno = pthread_create(&others[started], &attributes, run_thread, &work);
        if (errno)
            work.failed = !ts_fail_system(&work.error, "cannot start a thread; ask for fewer");
        else
            started++;
    }
    run_tasks(&work);
    pthread_mutex_unlock(&work.lock);

    for (size_t i = 0; i < started; i++)
        pthread_join(others[i], NULL);
    pthread_attr_destroy(&attributes);
    if (work.failed && error)
        *error = work.error;
    return !work.failed;
}
