/* Two ways to minimise a cost over all rows at once. Both start from the theta they are given. */
#ifndef TS_TRAIN_SOLVERS_H
#define TS_TRAIN_SOLVERS_H

#include "tweetsent.h"

typedef struct {
    size_t size; /* of theta */
    bool (*cost_and_gradient)(void *context, const double *theta, double *cost, double *gradient,
                              ts_error *error);
    /* Hears the cost after each step, counted from 1. */
    bool (*after_step)(void *context, int step, double cost, ts_error *error);
    void *context;
} ts_objective;

/* Batch gradient descent. A cost that ends up above the first one is an error. */
bool ts_descend(const ts_objective *objective, double learning_rate, int steps, double *theta,
                ts_error *error);

/* L-BFGS, until three steps lower the cost by less than `tolerance` of itself. */
bool ts_minimize(const ts_objective *objective, double tolerance, int most_steps, double *theta,
                 ts_error *error);

#endif
