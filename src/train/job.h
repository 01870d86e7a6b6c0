/* One model to fit: its rows and settings, and where its progress goes. */
#ifndef TS_TRAIN_JOB_H
#define TS_TRAIN_JOB_H

#include "model/model.h"
#include "validate/report.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    ts_progress callback;
    void *context;
    pthread_t caller;
    double latest_call; /* in seconds */
    atomic_bool cancelled;
} ts_watcher;

typedef struct {
    const ts_dataset *dataset;
    ts_rows rows;
    ts_model_info info; /* the settings, classes and corpora of the model to be */
    ts_word_lists lists;
    ts_watcher *watcher;
    const char *stage;
    ts_costs *costs; /* or NULL */
} ts_job;

/* Any thread may call it. False once the user has cancelled. */
bool ts_note_progress(const ts_job *job, double done, ts_error *error);

/* What a row of each class counts for: 1, or under `balanced` the same in total for each class. */
void ts_class_weights(const ts_job *job, double weights[TS_MAX_CLASSES]);

/* Replaces TS_AUTO in the job's settings by what it chose. */
ts_model *ts_fit(ts_job *job, ts_error *error);
bool ts_fit_frequencies(ts_job *job, ts_model_draft *draft, ts_error *error);
bool ts_fit_ngrams(ts_job *job, ts_model_draft *draft, ts_error *error);

#endif
