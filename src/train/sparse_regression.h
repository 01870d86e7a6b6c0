/* The cost of regression.h on a sparse matrix, minimised by L-BFGS. */
#ifndef TS_TRAIN_SPARSE_REGRESSION_H
#define TS_TRAIN_SPARSE_REGRESSION_H

#include "train/scaling.h"

typedef struct {
    const ts_matrix *matrix;
    ts_rows rows; /* of the matrix */
    double penalty;
    double progress; /* to show while it runs */
    ts_costs *costs; /* or NULL */

    float *scales, *squares; /* of each column */
    float *weights; /* [column][output], then the bias; for columns as they are, unscaled */
    float *steps;   /* what a unit of each column's theta adds to its weights */
    float *column_gradient, *term_weights, *term_gradient;
} ts_sparse_fit;

/* Call ts_sparse_fit_free() whether or not it succeeds. The weights start at 0. */
bool ts_sparse_fit_init(ts_sparse_fit *fit, const ts_matrix *matrix, ts_rows rows,
                        ts_scaling scaling, ts_error *error);
void ts_sparse_fit_free(ts_sparse_fit *fit);

static inline size_t ts_sparse_weight_count(const ts_matrix *matrix) {
    return (matrix->columns.count + 1) * matrix->features->width;
}

/* Goes on from the current weights. */
bool ts_sparse_minimize(ts_sparse_fit *fit, double penalty, double tolerance, int most_steps,
                        ts_error *error);

/* The outputs for any row of the matrix, after ts_sparse_minimize(). */
void ts_sparse_outputs(const ts_sparse_fit *fit, size_t row, double *outputs);

/* The cost times the number of rows. Valid once ts_sparse_minimize() has set the steps. */
double ts_sparse_cost_and_gradient(ts_sparse_fit *fit, const double *theta, double *gradient);

#endif
