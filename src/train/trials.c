#include "train/trials.h"

#include "support/error.h"
#include "support/memory.h"
#include "validate/metrics.h"

enum {
    DEGREE_FOLDS = 5,
    ROWS_FOR_ONE_DEGREE_FOLD = 20000,
    CURVE_POINTS = 5,
    FEWEST_CURVE_ROWS = 10
};

/* A higher degree must earn its terms. */
static const double LEAST_GAIN_OF_A_DEGREE = 0.002;

ts_trial ts_trial_of(const ts_metrics *training, const ts_metrics *held, int degree) {
    return (ts_trial){training->rows, degree,      training->loss, training->error,
                      held->loss,     held->error, held->macro_f1, held->pearson};
}

static bool measure(const ts_judge *judge, ts_rows rows, ts_metrics *metrics, ts_error *error) {
    ts_outcome *outcomes = ts_judge_rows(judge, rows, error);
    if (outcomes)
        ts_measure(judge->dataset, rows, outcomes, metrics);
    ts_table_free(outcomes);
    return outcomes != NULL;
}

static bool add_trial(ts_job job, ts_split rows, ts_trials *trials, ts_error *error) {
    job.rows = rows.kept;
    job.costs = NULL;
    ts_classify_options options = ts_classify_options_default();
    options.threads = job.info.options.threads;
    ts_metrics training, held;
    ts_judge judge = {0};
    ts_model *model = ts_fit(&job, error);
    bool ok = model && ts_judge_init(&judge, model, job.dataset, &options, error) &&
              measure(&judge, rows.kept, &training, error) &&
              measure(&judge, rows.held, &held, error) &&
              (TS_PUSH(*trials, ts_trial_of(&training, &held, job.info.options.degree)) ||
               ts_fail_memory(error));
    ts_judge_free(&judge);
    ts_model_free(model);
    return ok;
}

/* Tries the first `tried` of `count` folds. */
static bool add_folds(const ts_job *job, size_t count, size_t tried, ts_trials *trials,
                      ts_error *error) {
    bool ok = true;
    for (size_t index = 0; ok && index < tried; index++) {
        ts_split rows;
        ts_fold fold = {1.0 / (double)count, count, index, job->info.options.seed};
        ok = ts_split_rows(job->dataset, job->rows, fold, &rows, error) &&
             ((rows.kept.count > 0 && rows.held.count > 0) ||
              ts_fail(error, TS_ERROR_DATA,
                      "the %zu training rows are too few, or too alike, for %zu folds; add rows",
                      job->rows.count, count)) &&
             add_trial(*job, rows, trials, error);
        ts_split_free(&rows);
    }
    return ok;
}

bool ts_cross_validate(const ts_job *job, size_t fold_count, ts_trials *folds, ts_error *error) {
    ts_job each = *job;
    each.stage = "cross-validating";
    return add_folds(&each, fold_count, fold_count, folds, error);
}

static ts_trial mean_of(const ts_trials *trials) {
    ts_trial mean = {trials->at[0].training_rows, trials->at[0].degree, 0, 0, 0, 0, 0, 0};
    double n = (double)trials->count;
    for (const ts_trial *trial = trials->at; trial < trials->at + trials->count; trial++) {
        mean.training_loss += trial->training_loss / n;
        mean.training_error += trial->training_error / n;
        mean.loss += trial->loss / n;
        mean.error += trial->error / n;
        mean.macro_f1 += trial->macro_f1 / n;
        mean.pearson += trial->pearson / n;
    }
    return mean;
}

bool ts_choose_degree(ts_job *job, ts_trials *degrees, ts_error *error) {
    ts_job each = *job;
    each.stage = "choosing the degree";
    size_t tried = job->rows.count >= ROWS_FOR_ONE_DEGREE_FOLD ? 1 : DEGREE_FOLDS, best = 0;
    ts_polynomial polynomial;
    bool ok = true;
    for (int degree = 1; ok && degree <= TS_MAX_DEGREE; degree++) {
        if (!ts_polynomial_init(&polynomial, TS_MAX(2, job->dataset->class_count), degree))
            break;
        ts_trials folds = {0};
        each.info.options.degree = degree;
        ok = add_folds(&each, DEGREE_FOLDS, tried, &folds, error) &&
             (TS_PUSH(*degrees, mean_of(&folds)) || ts_fail_memory(error));
        free(folds.at);
        if (ok &&
            degrees->at[degree - 1].loss < degrees->at[best].loss * (1 - LEAST_GAIN_OF_A_DEGREE))
            best = (size_t)degree - 1;
    }
    job->info.options.degree = (int)best + 1;
    return ok;
}

bool ts_trace_learning_curve(const ts_job *job, ts_rows held, ts_trials *curve, ts_error *error) {
    ts_job each = *job;
    each.stage = "tracing the learning curve";
    bool ok = true;
    for (int halvings = CURVE_POINTS; ok && halvings > 0; halvings--) {
        ts_split parts;
        ts_fold fold = {1.0 / (1 << halvings), 1, 0, job->info.options.seed};
        ok = ts_split_rows(job->dataset, job->rows, fold, &parts, error) &&
             (parts.held.count < FEWEST_CURVE_ROWS ||
              add_trial(each, (ts_split){parts.held, held}, curve, error));
        ts_split_free(&parts);
    }
    return ok;
}
