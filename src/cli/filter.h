/* What classify and tokenize share: a model, a classifier a worker, and output in input order. */
#ifndef TS_CLI_FILTER_H
#define TS_CLI_FILTER_H

#include "cli/input.h"
#include "cli/predictor.h"

typedef struct {
    void *context;
    /* Both may be NULL. `begin` prepares for a file. `heading` follows once the file has shown a
     * header or a record, and appends what goes before its answers. */
    bool (*begin)(void *context, const ts_layout *layout, ts_error *error);
    bool (*heading)(void *context, const ts_layout *layout, ts_bytes *out, ts_error *error);
    /* Appends the answers to batch->result. Runs on several threads. */
    bool (*answer)(void *context, predictor *worker, input_batch *batch, ts_error *error);
} filter_steps;

/* A bad record is left out, except that a bad line gets a blank one, to keep the rows aligned. */
static inline bool has_answer(const ts_layout *layout, const ts_record *record) {
    return !record->problem || ts_is_lines(layout->format);
}

/* Reads the operands and writes to -o or stdout. Fails at the end if a record was bad. */
bool run_filter(const cli_options *options, const ts_model *model, filter_steps steps,
                ts_error *error);

#endif
