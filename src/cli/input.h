/* Reading files on several threads, with the results in input order. */
#ifndef TS_CLI_INPUT_H
#define TS_CLI_INPUT_H

#include "cli/options.h"
#include "records/reader.h"

typedef struct {
    const ts_layout *layout;
    ts_block block;  /* its records may have a `problem`, which has been dealt with: skip them */
    ts_bytes result; /* whatever `work` leaves for `finish`; empty when `work` starts */
} input_batch;

typedef enum {
    BAD_RECORDS_STOP, /* an error that names --skip-bad-rows */
    BAD_RECORDS_NAME  /* a message each, and a count in `bad_records` */
} bad_record_policy;

typedef struct {
    ts_reader_options reading; /* start from reading_options() */
    size_t workers;            /* see ts_thread_count() */
    bad_record_policy policy;

    /* `begin` and `work` may be NULL. Only `work` runs on several threads at once; the others see
     * files and batches in order, and may call message(). */
    void *context;
    bool (*begin)(void *context, const ts_layout *layout, ts_error *error);
    bool (*work)(void *context, size_t worker, input_batch *batch, ts_error *error);
    bool (*finish)(void *context, const input_batch *batch, ts_error *error);

    size_t bad_records;
} input_job;

/* --format, --encoding and --text. */
ts_reader_options reading_options(const cli_options *options);

/* Says on stderr which columns it chose, and how many bytes it could not decode. */
bool read_input(input_job *job, const char *path, ts_error *error);
/* Each file in turn, or stdin when there is none. Checks first that all of them can be read. */
bool read_inputs(input_job *job, const string_list *paths, ts_error *error);

/* Lets a missing file fail before the work on the others. `path` may be NULL. */
bool check_readable(const char *path, ts_error *error);
/* Applies the job's policy to a fault that `finish` has found. */
bool report_bad_record(input_job *job, const char *file, size_t line, const char *problem,
                       ts_error *error);

#endif
