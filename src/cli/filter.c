#include "cli/filter.h"

#include "cli/commands.h"
#include "support/atomic_file.h"
#include "support/error.h"
#include "support/parallel.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    const cli_options *options;
    const ts_model *model;
    filter_steps steps;
    predictor *workers;
    ts_atomic_file output;
    bool headed;
} filter;

static bool write_bytes(filter *run, ts_bytes bytes, ts_error *error) {
    return ts_write_all(run->output.descriptor, run->output.path, bytes.at, bytes.count, error);
}

static bool write_heading(filter *run, const ts_layout *layout, ts_error *error) {
    if (run->headed || !run->steps.heading)
        return true;
    run->headed = true;
    ts_bytes heading = {0};
    bool ok = run->steps.heading(run->steps.context, layout, &heading, error) &&
              write_bytes(run, heading, error);
    free(heading.at);
    return ok;
}

static bool begin_file(void *context, const ts_layout *layout, ts_error *error) {
    filter *run = context;
    run->headed = false;
    return (!run->steps.begin || run->steps.begin(run->steps.context, layout, error)) &&
           (!layout->header.length || write_heading(run, layout, error));
}

static bool answer_batch(void *context, size_t worker, input_batch *batch, ts_error *error) {
    filter *run = context;
    return predictor_start(&run->workers[worker], run->model, run->options->classifying, error) &&
           run->steps.answer(run->steps.context, &run->workers[worker], batch, error);
}

static bool write_batch(void *context, const input_batch *batch, ts_error *error) {
    return write_heading(context, batch->layout, error) &&
           write_bytes(context, batch->result, error);
}

static bool filter_files(filter *run, input_job *job, ts_error *error) {
    const char *path = run->options->output;
    bool to_file = path && strcmp(path, "-") != 0;
    run->output = (ts_atomic_file){.descriptor = STDOUT_FILENO, .path = "stdout"};
    if (!check_outputs(run->options, error) ||
        (to_file && !ts_atomic_open(&run->output, path, error)))
        return false;
    bool ok = read_inputs(job, &run->options->operands, error);
    if (to_file && ok)
        return ts_atomic_commit(&run->output, error);
    if (to_file)
        ts_atomic_discard(&run->output);
    /* A closed pipe ends quietly even where SIGPIPE is ignored. */
    if (!ok && error->system_errno == EPIPE)
        error->message[0] = '\0';
    return ok;
}

bool run_filter(const cli_options *options, const ts_model *model, filter_steps steps,
                ts_error *error) {
    size_t count = ts_thread_count(options->settings.threads);
    filter run = {
        .options = options, .model = model, .steps = steps, .workers = TS_NEW(predictor, count)};
    if (!run.workers)
        return ts_fail_memory(error);
    input_job job = {.reading = reading_options(options),
                     .workers = count,
                     .policy = BAD_RECORDS_NAME,
                     .context = &run,
                     .begin = begin_file,
                     .work = answer_batch,
                     .finish = write_batch};
    /* The first classifier checks the options against the model before any input is awaited. */
    bool ok = predictor_start(&run.workers[0], model, options->classifying, error) &&
              filter_files(&run, &job, error);
    for (size_t i = 0; i < count; i++)
        predictor_free(&run.workers[i]);
    free(run.workers);
    return ok && (!job.bad_records ||
                  ts_fail(error, TS_ERROR_DATA, "%zu bad record%s skipped; the rest were answered",
                          job.bad_records, job.bad_records == 1 ? " was" : "s were"));
}
