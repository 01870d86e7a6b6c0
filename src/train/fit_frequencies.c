/* Frequency features from rows to theta: count the tokens, add up each row's counts, regress. */
#include "model/frequency.h"
#include "model/logistic.h"
#include "preprocess/frequencies.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/parallel.h"
#include "train/job.h"
#include "train/regression.h"
#include "train/solvers.h"
#include "train/whitening.h"

enum { DESCENT_STEPS = 1500, MOST_LBFGS_STEPS = 500 };

/* With so few weights, the penalty only has to keep theta finite when the classes separate. */
static const double DEFAULT_PENALTY = 0.01, TOLERANCE = 1e-7;

typedef struct {
    ts_job *job;
    ts_regression regression;
    double *factor, *theta; /* while L-BFGS works on the whitened problem */
} fitting;

static void choose_settings(ts_options *options) {
    if (options->solver == TS_SOLVER_AUTO)
        options->solver = options->learning_rate == TS_AUTO ? TS_SOLVER_LBFGS : TS_SOLVER_DESCENT;
    if (options->iterations == TS_AUTO)
        options->iterations = options->solver == TS_SOLVER_LBFGS ? MOST_LBFGS_STEPS : DESCENT_STEPS;
    if (options->penalty == TS_AUTO)
        options->penalty = DEFAULT_PENALTY;
}

static bool write_counts(const ts_dataset *dataset, const ts_frequencies *table, ts_bytes *out) {
    const ts_token_list *all = &dataset->vocabulary.list;
    size_t words = 2 * table->column_count;
    ts_token_list tokens = {0};
    ts_bytes counts = {0};
    bool ok = true;
    for (size_t id = 0; ok && id < all->tokens.count; id++)
        if (ts_token_frequency(table, id) > 0)
            ok = ts_token_list_add(&tokens, ts_token_text(all, id), all->tokens.at[id].hash, 0) &&
                 ts_bytes_append(&counts, table->counts + id * words, words * sizeof(uint32_t));
    ok = ok && ts_dictionary_write(&tokens, counts.at, words, out);
    ts_token_list_free(&tokens);
    free(counts.at);
    return ok;
}

/* Turns the table's counts into summands on the way. */
static void add_up_rows(const ts_job *job, ts_frequencies *table, double *sums, double *targets) {
    size_t width = table->column_count;
    int setting = job->info.options.sums;
    for (size_t i = 0; i < ts_term_count(job->dataset) * width; i++)
        table->counts[i] = ts_summand_of(table->counts[i], setting);
    double unit = ts_summand_unit(setting);
    for (size_t i = 0; i < job->rows.count; i++, sums += width) {
        ts_row row = ts_row_at(job->dataset, job->rows.at[i]);
        for (size_t column = 0; column < width; column++) {
            uint64_t sum = 0;
            uint32_t scope = 0;
            for (size_t t = 0; t < row.count; t++)
                sum += table->counts[ts_next_term(&scope, row.entries[t]) * width + column];
            sums[column] = (double)sum * unit;
        }
        targets[i] = job->dataset->targets.at[job->rows.at[i]];
    }
}

static bool cost_and_gradient(void *context, const double *theta, double *cost, double *gradient,
                              ts_error *error) {
    return ts_cost_and_gradient(&((fitting *)context)->regression, theta, cost, gradient, error);
}

static bool after_step(void *context, int step, double cost, ts_error *error) {
    const ts_job *job = ((fitting *)context)->job;
    return (!job->costs || TS_PUSH(*job->costs, cost) || ts_fail_memory(error)) &&
           ts_note_progress(job, (double)step / job->info.options.iterations, error);
}

static bool whitened_cost_and_gradient(void *context, const double *whitened, double *cost,
                                       double *gradient, ts_error *error) {
    fitting *fit = context;
    memcpy(fit->theta, whitened, ts_theta_size(&fit->regression) * sizeof *whitened);
    ts_unwhiten_theta(&fit->regression, fit->factor, fit->theta);
    bool ok = cost_and_gradient(fit, fit->theta, cost, gradient, error);
    ts_whiten_gradient(&fit->regression, fit->factor, gradient);
    return ok;
}

static bool minimize(fitting *fit, double *theta, ts_error *error) {
    ts_objective objective = {ts_theta_size(&fit->regression), whitened_cost_and_gradient,
                              after_step, fit};
    fit->factor = ts_whitening_factor(&fit->regression);
    fit->theta = TS_NEW(double, objective.size);
    bool ok =
        fit->factor && fit->theta
            ? ts_minimize(&objective, TOLERANCE, fit->job->info.options.iterations, theta, error)
            : ts_fail_memory(error);
    if (ok)
        ts_unwhiten_theta(&fit->regression, fit->factor, theta);
    free(fit->factor);
    free(fit->theta);
    return ok;
}

/* Rewrites a linear theta so that it applies to the sums as they are. */
static void undo_standardizing(const ts_regression *regression, double *centre, double *spread,
                               double *theta) {
    size_t terms = regression->polynomial.count;
    for (size_t v = 0; v < regression->variable_count; v++) {
        for (double *row = theta; row < theta + ts_theta_size(regression); row += terms) {
            row[1 + v] /= spread[v];
            row[0] -= row[1 + v] * centre[v];
        }
        centre[v] = 0;
        spread[v] = 1;
    }
}

/* `numbers` takes each sum's centre, each sum's spread, and theta. */
static bool solve(fitting *fit, double *sums, double *numbers, ts_error *error) {
    const ts_options *options = &fit->job->info.options;
    const ts_regression *regression = &fit->regression;
    size_t width = regression->variable_count;
    double *centre = numbers, *spread = centre + width, *theta = spread + width;
    for (size_t v = 0; v < width; v++)
        spread[v] = 1;
    /* Descent on a linear model keeps the raw sums, as the textbook does. */
    if (options->solver == TS_SOLVER_LBFGS || options->degree > 1)
        ts_standardize(sums, regression->row_count, width, centre, spread);

    ts_objective objective = {ts_theta_size(regression), cost_and_gradient, after_step, fit};
    bool ok = options->solver == TS_SOLVER_LBFGS ? minimize(fit, theta, error)
                                                 : ts_descend(&objective, options->learning_rate,
                                                              options->iterations, theta, error);
    if (options->degree == 1)
        undo_standardizing(regression, centre, spread, theta);
    return ok;
}

static bool regress(ts_job *job, ts_frequencies *table, ts_bytes *out, ts_error *error) {
    const ts_options *options = &job->info.options;
    size_t width = table->column_count;
    double class_weights[TS_MAX_CLASSES];
    ts_class_weights(job, class_weights);
    fitting fit = {.job = job,
                   .regression = {.row_count = job->rows.count,
                                  .variable_count = width,
                                  .class_count = job->dataset->class_count,
                                  .class_weights = options->balanced ? class_weights : NULL,
                                  .penalty = options->penalty,
                                  .threads = ts_thread_count(options->threads)}};
    if (!ts_polynomial_init(&fit.regression.polynomial, width, options->degree))
        return ts_fail(error, TS_ERROR_LIMIT,
                       "degree %d of %zu sums makes more than %d terms; use a lower degree",
                       options->degree, width, TS_MAX_TERMS);

    size_t number_count = 2 * width + ts_theta_size(&fit.regression);
    double *numbers = TS_NEW(double, number_count);
    double *sums = TS_NEW(double, job->rows.count *width),
           *targets = TS_NEW(double, job->rows.count);
    bool ok = (numbers && sums && targets) || ts_fail_memory(error);
    if (ok) {
        add_up_rows(job, table, sums, targets);
        fit.regression.variables = sums;
        fit.regression.targets = targets;
        ok = solve(&fit, sums, numbers, error) &&
             (ts_bytes_append(out, numbers, number_count * sizeof *numbers) ||
              ts_fail_memory(error));
    }
    free(numbers);
    free(sums);
    free(targets);
    return ok;
}

bool ts_fit_frequencies(ts_job *job, ts_model_draft *draft, ts_error *error) {
    choose_settings(&job->info.options);
    ts_frequencies table;
    bool ok =
        ts_count_frequencies(job->dataset, job->rows, job->info.options.threads, &table, error) &&
        (write_counts(job->dataset, &table, &draft->sections[TS_SECTION_TOKENS]) ||
         ts_fail_memory(error)) &&
        regress(job, &table, &draft->sections[TS_SECTION_NUMBERS], error);
    ts_table_free(table.counts);
    return ok;
}
