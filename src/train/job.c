#include "train/job.h"

#include "support/clock.h"
#include "support/error.h"

static const double SECONDS_BETWEEN_CALLS = 0.05;

bool ts_note_progress(const ts_job *job, double done, ts_error *error) {
    ts_watcher *watcher = job->watcher;
    if (watcher->callback && !watcher->cancelled &&
        pthread_equal(pthread_self(), watcher->caller)) {
        double seconds = ts_seconds();
        if (seconds >= watcher->latest_call + SECONDS_BETWEEN_CALLS) {
            watcher->latest_call = seconds;
            watcher->cancelled = !watcher->callback(watcher->context, job->stage, done);
        }
    }
    return !watcher->cancelled || ts_fail(error, TS_ERROR_CANCELLED, "training was cancelled");
}

void ts_class_weights(const ts_job *job, double weights[TS_MAX_CLASSES]) {
    bool balanced = job->info.options.balanced;
    size_t sizes[TS_MAX_CLASSES] = {0};
    for (size_t i = 0; balanced && i < job->rows.count; i++)
        sizes[ts_class_of(job->dataset, job->rows.at[i])]++;
    for (size_t k = 0; k < TS_MAX_CLASSES; k++)
        weights[k] =
            sizes[k] ? (double)job->rows.count / (double)(job->dataset->class_count * sizes[k]) : 1;
}

ts_model *ts_fit(ts_job *job, ts_error *error) {
    ts_model_draft draft = {.lists = job->lists};
    bool is_ngram = job->info.options.features == TS_FEATURES_NGRAM;
    ts_model *model = NULL;
    if ((is_ngram ? ts_fit_ngrams : ts_fit_frequencies)(job, &draft, error)) {
        draft.info = job->info;
        draft.info.training_rows = job->rows.count;
        model = ts_model_from_draft(&draft, error);
    }
    ts_model_draft_free(&draft);
    return model;
}
