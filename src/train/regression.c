#include "train/regression.h"

#include "model/logistic.h"
#include "support/error.h"
#include "support/parallel.h"

#include <math.h>

/* Rows are summed in blocks of a fixed size, so that rounding does not depend on the threads. */
enum { BLOCK_ROWS = 1 << 15 };

typedef struct {
    const ts_regression *problem;
    const double *theta;
    double *sums; /* for each block, its gradient and then its loss */
    size_t stride;
} summing;

size_t ts_theta_size(const ts_regression *problem) {
    return ts_score_count(problem->class_count) * problem->polynomial.count;
}

/* Adds (h - y) * x to the gradient, and returns the row's loss. */
static double add_row(const ts_regression *problem, size_t row, const double *theta,
                      double *gradient) {
    size_t terms = problem->polynomial.count, score_count = ts_score_count(problem->class_count);
    double x[TS_MAX_TERMS], scores[TS_MAX_CLASSES], residuals[TS_MAX_CLASSES];
    double y = problem->targets[row];
    double weight = problem->class_weights ? problem->class_weights[(size_t)y] : 1;

    ts_polynomial_expand(&problem->polynomial, problem->variables + row * problem->variable_count,
                         x);
    ts_linear_scores(problem->class_count, x, theta, terms, scores);
    ts_loss_gradient(problem->class_count, scores, y, residuals);
    for (size_t k = 0; k < score_count; k++)
        for (size_t j = 0; j < terms; j++)
            gradient[k * terms + j] += weight * residuals[k] * x[j];
    return weight * ts_loss(problem->class_count, scores, y);
}

static bool sum_block(void *context, size_t block, size_t worker, ts_error *error) {
    (void)worker, (void)error;
    const summing *job = context;
    double *gradient = job->sums + block * job->stride, loss = 0;
    size_t end = TS_MIN((block + 1) * BLOCK_ROWS, job->problem->row_count);
    for (size_t row = block * BLOCK_ROWS; row < end; row++)
        loss += add_row(job->problem, row, job->theta, gradient);
    gradient[ts_theta_size(job->problem)] = loss;
    return true;
}

bool ts_cost_and_gradient(const ts_regression *problem, const double *theta, double *cost,
                          double *gradient, ts_error *error) {
    size_t size = ts_theta_size(problem), block_count = problem->row_count / BLOCK_ROWS + 1;
    size_t stride = size + 16; /* two blocks never share a cache line */
    summing job = {problem, theta, TS_NEW(double, block_count *stride), stride};
    if (!job.sums)
        return ts_fail_memory(error);
    bool ok = ts_parallel(problem->threads, block_count, sum_block, &job, error);
    for (size_t block = 1; block < block_count; block++)
        for (size_t i = 0; i <= size; i++)
            job.sums[i] += job.sums[block * stride + i];

    double m = (double)problem->row_count;
    *cost = job.sums[size] / m;
    for (size_t i = 0; i < size; i++) {
        double penalty = i % problem->polynomial.count == 0 ? 0 : problem->penalty; /* the bias */
        *cost += penalty * theta[i] * theta[i] / (2 * m);
        gradient[i] = (job.sums[i] + penalty * theta[i]) / m;
    }
    free(job.sums);
    return ok;
}

void ts_standardize(double *variables, size_t row_count, size_t variable_count, double *centre,
                    double *spread) {
    size_t end = row_count * variable_count;
    for (size_t v = 0; v < variable_count; v++) {
        double sum = 0, squares = 0;
        for (size_t at = v; at < end; at += variable_count)
            sum += variables[at];
        centre[v] = sum / (double)row_count;
        for (size_t at = v; at < end; at += variable_count)
            squares += (variables[at] - centre[v]) * (variables[at] - centre[v]);
        spread[v] = sqrt(squares / (double)row_count);
        if (spread[v] < 1e-6) /* a constant */
            spread[v] = 1;
        for (size_t at = v; at < end; at += variable_count)
            variables[at] = (variables[at] - centre[v]) / spread[v];
    }
}
