#include "train/calibration.h"

#include <math.h>

enum { BISECTIONS = 9 };

static const double SMALLEST_FACTOR = 0.25, LARGEST_FACTOR = 4;

/* Keeps a few rows that are all predicted rightly from driving the factor to its bound. */
static const double PULL_TOWARD_ONE = 2;

/* The total loss, or its derivative by the factor. */
static double measure(const ts_features *features, const ts_example *examples,
                      const double *outputs, size_t count, double factor, bool wants_slope) {
    double total = 0;
    for (size_t i = 0; i < count; i++, outputs += features->width) {
        double scaled[TS_MAX_CLASSES], gradient[TS_MAX_CLASSES], loss = 0;
        for (size_t o = 0; o < features->width; o++)
            scaled[o] = factor * outputs[o];
        ts_example_loss(features, &examples[i], scaled, wants_slope ? NULL : &loss,
                        wants_slope ? gradient : NULL);
        total += loss;
        for (size_t o = 0; wants_slope && o < features->width; o++)
            total += gradient[o] * outputs[o];
    }
    return total;
}

ts_calibration ts_calibrate(const ts_features *features, const ts_example *examples,
                            const double *outputs, size_t count) {
    double low = SMALLEST_FACTOR, high = LARGEST_FACTOR, factor = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double slope = measure(features, examples, outputs, count, factor, true) +
                       PULL_TOWARD_ONE * log(factor) / factor;
        *(slope > 0 ? &high : &low) = factor;
        factor = sqrt(low * high);
    }
    return (ts_calibration){factor, measure(features, examples, outputs, count, factor, false) /
                                        (double)TS_MAX(count, 1)};
}
