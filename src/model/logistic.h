/* The mathematics of one row: from scores to probabilities, loss and a label.
 * `class_count` is 0 for a model of scores, 2 for the sigmoid, and more for the softmax. */
#ifndef TS_MODEL_LOGISTIC_H
#define TS_MODEL_LOGISTIC_H

#include <stdbool.h>
#include <stddef.h>

static inline size_t ts_score_count(size_t class_count) {
    return class_count > 2 ? class_count : 1;
}

double ts_dot(const double *x, const double *theta, size_t count);

/* x . theta, for each score's row of theta. */
void ts_linear_scores(size_t class_count, const double *x, const double *theta, size_t term_count,
                      double *scores);

double ts_sigmoid(double z);

static inline bool ts_is_positive(double h, double threshold) {
    return h >= threshold;
}

void ts_probabilities(size_t class_count, const double *scores, double *probabilities);

/* -log of the probability of class `target`, or half the squared error. Finite at any margin. */
double ts_loss(size_t class_count, const double *scores, double target);
/* The derivative of that loss by each score: h - y. */
void ts_loss_gradient(size_t class_count, const double *scores, double target, double *gradient);

/* The softmax ignores a shift of all its scores, so K classes need only K - 1 weights a feature.
 * Those outputs are orthonormal (Helmert) contrasts, which leaves the L2 penalty as it is. */
static inline size_t ts_output_count(size_t class_count) {
    return class_count > 2 ? class_count - 1 : 1;
}

void ts_outputs_to_scores(size_t class_count, const double *outputs, double *scores);
/* The transpose, which carries a gradient back. */
void ts_scores_to_outputs(size_t class_count, const double *scores, double *outputs);

#endif
