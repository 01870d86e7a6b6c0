/* Corpora, models and random text that several suites use. Each fails the test on an error. */
#ifndef TS_TESTS_FIXTURES_H
#define TS_TESTS_FIXTURES_H

#include "support/array.h"
#include "support/text.h"
#include "tweetsent.h"

typedef struct {
    ts_bytes storage;
    TS_ARRAY(ts_text) texts;
    TS_ARRAY(double) targets; /* indexes into SENTIMENTS */
} corpus;

extern const char *const SENTIMENTS[3];

/* A file of label<TAB>text lines, by its path from the top of the source tree. */
corpus read_corpus(const char *path);
void free_corpus(corpus *rows);

/* The defaults, changed by settings such as "split=0 features=frequency". */
ts_options options_with(const char *settings);

/* NULL, with the error filled in, when the trainer refuses. `report` may be NULL. */
ts_model *try_training(const corpus *rows, const ts_options *options, ts_report **report,
                       ts_error *error);
ts_model *train_on(const char *path, const char *settings, ts_report **report);

ts_prediction predict(const ts_model *model, const char *text);

/* Appends a tweet of words, fragments of syntax and stray bytes. */
void append_random_text(uint64_t *random, ts_bytes *out);

#endif
