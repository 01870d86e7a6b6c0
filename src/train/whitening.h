/* The sums of a tweet rise and fall together, and their powers more so, which leaves the cost a
 * long narrow valley. Solving for u = L' theta, where L L' is the mean of x x', makes it round. */
#ifndef TS_TRAIN_WHITENING_H
#define TS_TRAIN_WHITENING_H

#include "train/regression.h"

/* L, as term_count rows of term_count values; NULL when memory runs out. */
double *ts_whitening_factor(const ts_regression *problem);

/* Each works in place, on every score's row. */
void ts_unwhiten_theta(const ts_regression *problem, const double *factor, double *values);
void ts_whiten_gradient(const ts_regression *problem, const double *factor, double *values);

#endif
