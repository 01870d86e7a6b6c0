#include "model/logistic.h"

#include <math.h>

double ts_dot(const double *x, const double *theta, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += x[i] * theta[i];
    return sum;
}

void ts_linear_scores(size_t class_count, const double *x, const double *theta, size_t term_count,
                      double *scores) {
    for (size_t k = 0; k < ts_score_count(class_count); k++)
        scores[k] = ts_dot(x, theta + k * term_count, term_count);
}

double ts_sigmoid(double z) {
    double small = exp(-fabs(z)); /* never overflows */
    return (z >= 0 ? 1 : small) / (1 + small);
}

static double largest(const double *values, size_t count) {
    double most = values[0];
    for (size_t i = 1; i < count; i++)
        most = values[i] > most ? values[i] : most;
    return most;
}

static void softmax(const double *scores, size_t count, double *probabilities) {
    double most = largest(scores, count), total = 0;
    for (size_t k = 0; k < count; k++)
        total += probabilities[k] = exp(scores[k] - most);
    for (size_t k = 0; k < count; k++)
        probabilities[k] /= total;
}

void ts_probabilities(size_t class_count, const double *scores, double *probabilities) {
    if (class_count == 2) {
        probabilities[1] = ts_sigmoid(scores[0]);
        probabilities[0] = 1 - probabilities[1];
    } else {
        softmax(scores, class_count, probabilities);
    }
}

double ts_loss(size_t class_count, const double *scores, double target) {
    if (class_count == 0)
        return (scores[0] - target) * (scores[0] - target) / 2;
    if (class_count == 2) {
        /* -y log(h) - (1 - y) log(1 - h), rearranged so that h never rounds to 0 or 1 */
        double margin = (2 * target - 1) * scores[0];
        return log1p(exp(-fabs(margin))) + (fabs(margin) - margin) / 2;
    }
    double most = largest(scores, class_count), total = 0;
    for (size_t k = 0; k < class_count; k++)
        total += exp(scores[k] - most);
    return log(total) + (most - scores[(size_t)target]);
}

void ts_loss_gradient(size_t class_count, const double *scores, double target, double *gradient) {
    if (class_count == 0) {
        gradient[0] = scores[0] - target;
    } else if (class_count == 2) {
        gradient[0] = ts_sigmoid(scores[0]) - target;
    } else {
        softmax(scores, class_count, gradient);
        gradient[(size_t)target] -= 1;
    }
}

/* Contrast k sets class k against the mean of the classes before it. */
static double contrast_unit(size_t k) {
    return k == 1 ? 1 / sqrt(2) : k == 2 ? 1 / sqrt(6) : 1 / sqrt((double)(k * (k + 1)));
}

void ts_outputs_to_scores(size_t class_count, const double *outputs, double *scores) {
    if (class_count <= 2) {
        scores[0] = outputs[0];
        return;
    }
    double later = 0;
    for (size_t k = class_count - 1; k > 0; k--) {
        double contrast = outputs[k - 1] * contrast_unit(k);
        scores[k] = (double)k * contrast - later;
        later += contrast;
    }
    scores[0] = -later;
}

void ts_scores_to_outputs(size_t class_count, const double *scores, double *outputs) {
    double earlier = outputs[0] = scores[0];
    for (size_t k = 1; class_count > 2 && k < class_count; k++) {
        outputs[k - 1] = ((double)k * scores[k] - earlier) * contrast_unit(k);
        earlier += scores[k];
    }
}
