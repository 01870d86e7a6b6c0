#include "train/tuning.h"

#include "support/error.h"
#include "support/parallel.h"
#include "train/calibration.h"
#include "train/sparse_regression.h"

#include <math.h>

enum {
    INNER_FOLDS = 5,
    ENOUGH_HELD_ROWS = 3000, /* further folds cost more than they tell */
    FEWEST_ROWS_TO_TUNE = 50,
    FURTHEST_RUNG = 4, /* penalties are rungs of a ladder, with 1 at rung 0 */
    USUAL_FITS = 4,
    MOST_STEPS = 200
};

static const double RUNG_RATIO = 2.5, TUNING_TOLERANCE = 2e-3, FINAL_TOLERANCE = 6e-4;

typedef struct {
    ts_matrix matrix;
    size_t threads;
    int most_steps;
    size_t fold_count;
    ts_split folds[INNER_FOLDS]; /* rows of the matrix */
    ts_sparse_fit trials[INNER_FOLDS][TS_SCALINGS], finals[TS_SCALINGS];
    ts_rows all_rows;
    double penalty, progress;
} tuner;

/* Both are in ascending order. */
static void renumber(ts_rows part, ts_rows whole) {
    for (size_t i = 0, at = 0; i < part.count; i++) {
        while (whole.at[at] != part.at[i])
            at++;
        part.at[i] = (uint32_t)at;
    }
}

static bool make_folds(tuner *tune, const ts_job *job, ts_error *error) {
    size_t held = 0;
    for (size_t index = 0; index < INNER_FOLDS && held < ENOUGH_HELD_ROWS; index++) {
        ts_split *split = &tune->folds[tune->fold_count];
        ts_fold fold = {1.0 / INNER_FOLDS, INNER_FOLDS, index, job->info.options.seed};
        if (!ts_split_rows(job->dataset, job->rows, fold, split, error))
            return false;
        if (split->kept.count == 0 || split->held.count == 0) {
            ts_split_free(split);
            continue;
        }
        renumber(split->kept, job->rows);
        renumber(split->held, job->rows);
        held += split->held.count;
        tune->fold_count++;
    }
    return true;
}

static bool run_trial(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker;
    tuner *tune = context;
    size_t fold = task / TS_SCALINGS, scaling = task % TS_SCALINGS;
    ts_sparse_fit *fit = &tune->trials[fold][scaling];
    if (!fit->scales &&
        !ts_sparse_fit_init(fit, &tune->matrix, tune->folds[fold].kept, (ts_scaling)scaling, error))
        return false;
    fit->progress = tune->progress;
    return ts_sparse_minimize(fit, tune->penalty, TUNING_TOLERANCE, tune->most_steps, error);
}

/* How the average of the trials does on the rows that they held out. */
static bool judge_trials(const tuner *tune, ts_calibration *result) {
    const ts_matrix *matrix = &tune->matrix;
    size_t width = matrix->features->width, count = 0;
    ts_example *examples = TS_NEW(ts_example, matrix->row_count);
    double *means = TS_NEW(double, matrix->row_count *width);
    bool ok = examples && means;
    for (size_t fold = 0; ok && fold < tune->fold_count; fold++)
        for (size_t i = 0; i < tune->folds[fold].held.count; i++, count++) {
            size_t row = tune->folds[fold].held.at[i];
            examples[count] = matrix->examples[row];
            for (size_t scaling = 0; scaling < TS_SCALINGS; scaling++) {
                double outputs[TS_MAX_CLASSES];
                ts_sparse_outputs(&tune->trials[fold][scaling], row, outputs);
                for (size_t o = 0; o < width; o++)
                    means[count * width + o] += outputs[o] / TS_SCALINGS;
            }
        }
    if (ok)
        *result = ts_calibrate(matrix->features, examples, means, count);
    free(examples);
    free(means);
    return ok;
}

/* Each fit goes on from the last. `*best` is the rung with the lowest loss so far. */
static bool try_rung(tuner *tune, int rung, ts_calibration *results, int *best, ts_error *error) {
    tune->penalty = pow(RUNG_RATIO, rung);
    if (!ts_parallel(tune->threads, tune->fold_count * TS_SCALINGS, run_trial, tune, error))
        return false;
    tune->progress += (1 - tune->progress) / USUAL_FITS;
    if (!judge_trials(tune, &results[rung]))
        return ts_fail_memory(error);
    if (rung != *best && !(results[rung].loss < results[*best].loss))
        return true;
    *best = rung;
    for (size_t scaling = 0; scaling < TS_SCALINGS; scaling++) /* a head start for the last fit */
        memcpy(tune->finals[scaling].weights, tune->trials[0][scaling].weights,
               ts_sparse_weight_count(&tune->matrix) * sizeof(float));
    return true;
}

/* Climbs down the ladder, or else up, while the held rows gain. Then takes the lowest point of a
 * parabola through the best rung and its neighbours. */
static bool choose_penalty(tuner *tune, double *factor, ts_error *error) {
    ts_calibration ladder[2 * FURTHEST_RUNG + 1] = {{0}}, *results = ladder + FURTHEST_RUNG;
    int best = 0;
    if (!try_rung(tune, 0, results, &best, error))
        return false;
    for (int step = -1; step <= 1 && best == 0; step += 2)
        for (int rung = step; abs(rung) <= FURTHEST_RUNG && best == rung - step; rung += step)
            if (!try_rung(tune, rung, results, &best, error))
                return false;

    double offset = 0;
    *factor = results[best].factor;
    if (abs(best) < FURTHEST_RUNG) {
        double below = results[best - 1].loss - results[best].loss;
        double above = results[best + 1].loss - results[best].loss;
        offset = below + above > 0 ? (below - above) / (2 * (below + above)) : 0;
        *factor += fabs(offset) * (results[best + (offset > 0 ? 1 : -1)].factor - *factor);
    }
    tune->penalty = round(1000 * pow(RUNG_RATIO, best + offset)) / 1000;
    return true;
}

static bool start_final(void *context, size_t scaling, size_t worker, ts_error *error) {
    (void)worker;
    tuner *tune = context;
    return ts_sparse_fit_init(&tune->finals[scaling], &tune->matrix, tune->all_rows,
                              (ts_scaling)scaling, error);
}

static bool run_final(void *context, size_t scaling, size_t worker, ts_error *error) {
    (void)worker;
    tuner *tune = context;
    ts_sparse_fit *fit = &tune->finals[scaling];
    fit->costs = scaling == 0 ? tune->matrix.features->job->costs : NULL;
    fit->progress = tune->progress;
    return ts_sparse_minimize(fit, tune->penalty, FINAL_TOLERANCE, tune->most_steps, error);
}

static void average_finals(const tuner *tune, double factor, ts_features *features) {
    const ts_matrix *matrix = &tune->matrix;
    size_t width = features->width;
    float share = (float)(factor / TS_SCALINGS);
    for (size_t scaling = 0; scaling < TS_SCALINGS; scaling++) {
        const float *weights = tune->finals[scaling].weights;
        for (size_t column = 0; column < matrix->columns.count; column++, weights += width)
            for (size_t o = 0; o < width; o++)
                features->weights[matrix->columns.at[column] * features->stride + o] +=
                    share * weights[o];
        for (size_t o = 0; o < width; o++)
            features->bias[o] += share * weights[o];
    }
}

static void free_tuner(tuner *tune) {
    for (size_t scaling = 0; scaling < TS_SCALINGS; scaling++) {
        ts_sparse_fit_free(&tune->finals[scaling]);
        for (size_t fold = 0; fold < INNER_FOLDS; fold++)
            ts_sparse_fit_free(&tune->trials[fold][scaling]);
    }
    for (size_t fold = 0; fold < INNER_FOLDS; fold++)
        ts_split_free(&tune->folds[fold]);
    free(tune->all_rows.at);
    ts_matrix_free(&tune->matrix);
}

bool ts_train_tuned(ts_features *features, ts_options *chosen, ts_error *error) {
    const ts_job *job = features->job;
    tuner tune = {.threads = ts_thread_count(chosen->threads),
                  .most_steps = chosen->iterations == TS_AUTO ? MOST_STEPS : chosen->iterations,
                  .all_rows = {TS_NEW(uint32_t, job->rows.count), job->rows.count},
                  .penalty = chosen->penalty == TS_AUTO ? 1 : chosen->penalty};
    for (uint32_t row = 0; tune.all_rows.at && row < job->rows.count; row++)
        tune.all_rows.at[row] = row;
    bool wants_tuning = chosen->penalty == TS_AUTO && job->rows.count >= FEWEST_ROWS_TO_TUNE;
    double factor = 1;
    bool ok = (tune.all_rows.at || ts_fail_memory(error)) &&
              ts_matrix_build(&tune.matrix, features, error) &&
              ts_parallel(tune.threads, TS_SCALINGS, start_final, &tune, error) &&
              (!wants_tuning || make_folds(&tune, job, error)) &&
              (tune.fold_count == 0 || choose_penalty(&tune, &factor, error)) &&
              ts_parallel(tune.threads, TS_SCALINGS, run_final, &tune, error);
    if (ok)
        average_finals(&tune, factor, features);
    chosen->penalty = tune.penalty;
    chosen->iterations = tune.most_steps;
    free_tuner(&tune);
    return ok;
}
