#include "cli/input.h"

#include "cli/messages.h"
#include "support/error.h"
#include "support/parallel.h"

#include <pthread.h>
#include <unistd.h>

enum { SMALL_BATCH_BYTES = 8192 };

typedef struct {
    input_batch batch;
    bool ready, ok;
    ts_error error;
} slot;

/* Batch n lives in slot n % slot_count. A worker that is done early leaves its batch there and
 * takes another; whoever completes the oldest batch finishes all that are ready. */
typedef struct {
    input_job *job;
    ts_reader *reader;
    slot *slots, *first; /* `first` is taken before the workers start */
    size_t slot_count;

    pthread_mutex_t reading; /* guards the reader and `ended` */
    bool ended;

    pthread_mutex_t lock; /* guards the slots' `ready` and the next four */
    size_t taken, finished;
    bool finishing, failed;
    pthread_cond_t slot_freed;

    size_t records, with_text, bad_bytes, first_bad_line; /* for whoever is finishing */
} pipeline;

ts_reader_options reading_options(const cli_options *options) {
    return (ts_reader_options){
        .format = options->format, .encoding = options->encoding, .text = options->text};
}

bool report_bad_record(input_job *job, const char *file, size_t line, const char *problem,
                       ts_error *error) {
    if (job->policy == BAD_RECORDS_STOP)
        return ts_fail(error, TS_ERROR_DATA, "%s:%zu: %s; mend it, or give --skip-bad-rows", file,
                       line, problem);
    message("%s:%zu: %s; skipped", file, line, problem);
    job->bad_records++;
    return true;
}

static bool finish_batch(pipeline *flow, const input_batch *batch, ts_error *error) {
    const ts_block *block = &batch->block;
    if (!flow->bad_bytes)
        flow->first_bad_line = block->first_bad_line;
    flow->bad_bytes += block->bad_bytes;
    for (size_t i = 0; i < block->records.count; i++) {
        const ts_record *record = &block->records.at[i];
        flow->records += !record->problem;
        flow->with_text += record->text.data != NULL;
        if (record->problem && !report_bad_record(flow->job, batch->layout->name, record->line,
                                                  record->problem, error))
            return false;
    }
    return !block->records.count || flow->job->finish(flow->job->context, batch, error);
}

/* Errors wait their turn too, so that the one reported does not depend on the threads. */
static bool hand_in(pipeline *flow, slot *done, ts_error *error) {
    bool ok = true;
    pthread_mutex_lock(&flow->lock);
    done->ready = true;
    for (slot *next; !flow->finishing && !flow->failed &&
                     (next = &flow->slots[flow->finished % flow->slot_count])->ready;) {
        flow->finishing = true;
        pthread_mutex_unlock(&flow->lock);
        ok = next->ok && finish_batch(flow, &next->batch, &next->error);
        if (!ok)
            *error = next->error;
        pthread_mutex_lock(&flow->lock);
        flow->finishing = next->ready = false;
        flow->failed = !ok;
        flow->finished++;
        pthread_cond_broadcast(&flow->slot_freed);
    }
    pthread_mutex_unlock(&flow->lock);
    return ok;
}

/* Called with `reading` held. NULL when there is nothing more to do. */
static slot *take_batch(pipeline *flow) {
    pthread_mutex_lock(&flow->lock);
    while (!flow->failed && !flow->ended && flow->taken - flow->finished == flow->slot_count)
        pthread_cond_wait(&flow->slot_freed, &flow->lock);
    slot *next =
        flow->failed || flow->ended ? NULL : &flow->slots[flow->taken++ % flow->slot_count];
    pthread_mutex_unlock(&flow->lock);
    if (next) {
        next->batch.layout = ts_reader_layout(flow->reader);
        next->batch.result.count = 0;
        next->ok = ts_reader_take(flow->reader, &next->batch.block, &next->error);
        flow->ended = !next->ok || !next->batch.block.records.count;
    }
    return next;
}

static bool process(pipeline *flow, size_t worker, slot *taken, ts_error *error) {
    input_job *job = flow->job;
    input_batch *batch = &taken->batch;
    if (taken->ok && batch->block.records.count)
        taken->ok = ts_block_parse(flow->reader, &batch->block, &taken->error) &&
                    (!job->work || job->work(job->context, worker, batch, &taken->error));
    return hand_in(flow, taken, error);
}

/* Small batches are dealt with on the spot. A short input then starts no thread, and on a slow
 * pipe no worker is blocked in read() when another fails. */
static bool take_large_batch(pipeline *flow, size_t worker, slot **large, ts_error *error) {
    bool ok = true;
    pthread_mutex_lock(&flow->reading);
    while ((*large = take_batch(flow)) && (*large)->batch.block.bytes.count < SMALL_BATCH_BYTES)
        ok = process(flow, worker, *large, error);
    pthread_mutex_unlock(&flow->reading);
    return ok;
}

static bool run_worker(void *context, size_t task, size_t worker, ts_error *error) {
    pipeline *flow = context;
    slot *taken = task == 0 ? flow->first : NULL;
    do
        if ((taken && !process(flow, worker, taken, error)) ||
            !take_large_batch(flow, worker, &taken, error))
            return false;
    while (taken);
    return true;
}

static bool run_pipeline(pipeline *flow, ts_error *error) {
    size_t workers = flow->job->workers;
    flow->slot_count = 2 * workers - 1;
    flow->slots = TS_NEW(slot, flow->slot_count);
    if (!flow->slots)
        return ts_fail_memory(error);
    bool ok = take_large_batch(flow, 0, &flow->first, error) &&
              (!flow->first || ts_parallel(workers, workers, run_worker, flow, error));
    for (size_t i = 0; i < flow->slot_count; i++) {
        ts_block_free(&flow->slots[i].batch.block);
        free(flow->slots[i].batch.result.at);
    }
    free(flow->slots);
    return ok;
}

static bool sum_up(const pipeline *flow, const ts_layout *layout, ts_error *error) {
    const ts_reader_options *options = &flow->job->reading;
    if (flow->bad_bytes)
        message("%s:%zu: %zu byte%s not %s and became U+FFFD, the first in the record on this "
                "line; if the file has another encoding, such as windows-1252, give --encoding",
                layout->name, flow->first_bad_line, flow->bad_bytes,
                flow->bad_bytes == 1 ? " is" : "s are",
                options->encoding ? options->encoding : "UTF-8");
    if (!flow->records || flow->with_text)
        return true;
    if (options->text)
        return ts_fail(error, TS_ERROR_DATA, "%s: no record has text at '%s'; check --text",
                       layout->name, options->text);
    message("%s: no record has a usual text key; give its path with --text", layout->name);
    return true;
}

bool read_input(input_job *job, const char *path, ts_error *error) {
    pipeline flow = {.job = job,
                     .reader = ts_reader_open(path, &job->reading, error),
                     .reading = PTHREAD_MUTEX_INITIALIZER,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .slot_freed = PTHREAD_COND_INITIALIZER};
    if (!flow.reader)
        return false;
    const ts_layout *layout = ts_reader_layout(flow.reader);
    if (layout->choice)
        message("%s: %s", layout->name, layout->choice);
    bool ok = (!job->begin || job->begin(job->context, layout, error)) &&
              run_pipeline(&flow, error) && sum_up(&flow, layout, error);
    ts_reader_close(flow.reader);
    return ok;
}

bool check_readable(const char *path, ts_error *error) {
    return !path || strcmp(path, "-") == 0 || access(path, R_OK) == 0 ||
           ts_fail_system(error, "%s: cannot read", path);
}

bool read_inputs(input_job *job, const string_list *paths, ts_error *error) {
    for (size_t i = 0; i < paths->count; i++)
        if (!check_readable(paths->at[i], error))
            return false;
    for (size_t i = 0; i < paths->count; i++)
        if (!read_input(job, paths->at[i], error))
            return false;
    return paths->count || read_input(job, "-", error);
}
