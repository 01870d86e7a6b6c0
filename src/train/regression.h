/* Logistic, softmax and linear regression on a table of numbers, as in the textbook:
 *
 *     J(theta) = 1/m * sum of loss(x . theta, y)  +  penalty / 2m * sum of theta[j]^2 for j > 0
 */
#ifndef TS_TRAIN_REGRESSION_H
#define TS_TRAIN_REGRESSION_H

#include "model/polynomial.h"

typedef struct {
    size_t row_count, variable_count;
    const double *variables; /* [row][variable] */
    const double *targets;
    ts_polynomial polynomial;    /* turns a row's variables into its x */
    size_t class_count;          /* 0 for linear regression */
    const double *class_weights; /* or NULL */
    double penalty;
    size_t threads;
} ts_regression;

/* Theta has a value for each term of x and each score. */
size_t ts_theta_size(const ts_regression *problem);

bool ts_cost_and_gradient(const ts_regression *problem, const double *theta, double *cost,
                          double *gradient, ts_error *error);

/* Centres each variable and divides it by its standard deviation, and returns those two. */
void ts_standardize(double *variables, size_t row_count, size_t variable_count, double *centre,
                    double *spread);

#endif
