#include "train/whitening.h"

#include "model/logistic.h"

#include <math.h>

enum { MOST_ROWS = 20000 }; /* a rough factor does as well as an exact one */

static const double LEAST_PIVOT = 1e-12;

static void add_products(const ts_regression *problem, double *products) {
    size_t terms = problem->polynomial.count, step = problem->row_count / MOST_ROWS + 1;
    double share = (double)step / (double)problem->row_count, x[TS_MAX_TERMS];
    for (size_t row = 0; row < problem->row_count; row += step) {
        ts_polynomial_expand(&problem->polynomial,
                             problem->variables + row * problem->variable_count, x);
        for (size_t i = 0; i < terms; i++)
            for (size_t j = 0; j <= i; j++)
                products[i * terms + j] += share * x[i] * x[j];
    }
}

/* By Cholesky's method. */
double *ts_whitening_factor(const ts_regression *problem) {
    size_t terms = problem->polynomial.count;
    double *factor = TS_NEW(double, terms *terms);
    if (!factor)
        return NULL;
    add_products(problem, factor);
    for (size_t i = 0; i < terms; i++) {
        double *row = factor + i * terms;
        row[i] += problem->penalty / (double)problem->row_count;
        for (size_t j = 0; j < i; j++)
            row[j] = (row[j] - ts_dot(row, factor + j * terms, j)) / factor[j * terms + j];
        row[i] = sqrt(fmax(row[i] - ts_dot(row, row, i), LEAST_PIVOT * (1 + row[i])));
    }
    return factor;
}

void ts_unwhiten_theta(const ts_regression *problem, const double *factor, double *values) {
    size_t terms = problem->polynomial.count;
    for (double *row = values; row < values + ts_theta_size(problem); row += terms)
        for (size_t i = terms; i-- > 0;) {
            row[i] /= factor[i * terms + i];
            for (size_t j = 0; j < i; j++)
                row[j] -= factor[i * terms + j] * row[i];
        }
}

void ts_whiten_gradient(const ts_regression *problem, const double *factor, double *values) {
    size_t terms = problem->polynomial.count;
    for (double *row = values; row < values + ts_theta_size(problem); row += terms)
        for (size_t i = 0; i < terms; i++)
            row[i] = (row[i] - ts_dot(factor + i * terms, row, i)) / factor[i * terms + i];
}
