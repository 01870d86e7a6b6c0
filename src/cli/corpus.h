/* Reading labelled tweets for train and validate. */
#ifndef TS_CLI_CORPUS_H
#define TS_CLI_CORPUS_H

#include "cli/options.h"

typedef struct corpus corpus;

/* Takes batches in order, one at a time, though not always on the calling thread. A target is a
 * score, or a number that corpus_classes() will name. */
typedef bool (*corpus_sink)(void *context, const ts_text *texts, const double *targets,
                            size_t count, ts_error *error);

typedef struct {
    ts_text text;
    const char *file;
    size_t line;
} corpus_row;

/* `model` is the one to validate, or NULL for training. Both arguments must outlast the corpus. */
corpus *corpus_new(const cli_options *options, const ts_model *model, ts_error *error);
void corpus_free(corpus *rows);

/* Reads the operands and each --class, or --validation. Either says on stderr what it skipped,
 * and refuses a file without rows, a mistyped label, and a label that the model or the training
 * rows lack (but "neutral" under --binary). Both share one numbering of the labels. */
bool corpus_read(corpus *rows, corpus_sink sink, void *context, ts_error *error);
bool corpus_read_validation(corpus *rows, corpus_sink sink, void *context, ts_error *error);

/* After reading: the name of each target, none for scores. Two targets may share a name. */
const char *const *corpus_classes(const corpus *rows, size_t *count);
/* The files of corpus_read(), with "stdin" for "-". Known from the start. */
const string_list *corpus_files(const corpus *rows);

typedef struct {
    size_t without_text, without_label, dropped /* by --labels */, bad;
} corpus_skips;

/* Over all files read so far. */
corpus_skips corpus_skipped(const corpus *rows);

/* Under --errors or --html only. `row` counts every row given to a sink, as in ts_mistake. */
corpus_row corpus_row_at(const corpus *rows, size_t row);

#endif
